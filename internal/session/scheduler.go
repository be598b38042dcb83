package session

import (
	"cmp"
	"container/list"
	"context"
	"sync"
)

// Urgency says how soon a result is needed.
type Urgency int

const (
	// Afterwards is for slow work that must never delay a hint.
	Afterwards Urgency = iota
	// Soon is for what the hints need.
	Soon
	// AtOnce is for a short run that finishes an answer, such as a hover's replay.
	AtOnce
	urgencies
)

// scheduler decides which programs have the runner. Slow work goes last. Otherwise the document that
// was focused latest goes first, and within a document the more urgent work, and then the earlier.
//
// Work that outranks a running program does not wait for it either, if it is the focused document's
// and that has nothing as urgent running: the other is stopped, and starts again later. Runs are
// deterministic, so only time is lost.
type scheduler struct {
	size int

	mutex sync.Mutex
	// waiting holds the queues that have a turn waiting.
	waiting map[*queue]bool
	running map[*turn]bool
	// clock orders both the turns and the calls of focus.
	clock   int
	focused *queue
}

// queue holds the turns of one document.
type queue struct {
	focusedAt int
	// width bounds the turns of one urgency that run at once, so that a document never takes the whole
	// runner. It also makes a burst of edits run only the last.
	width   int
	waiting [urgencies]list.List
	running [urgencies]int
}

type turn struct {
	queue    *queue
	urgency  Urgency
	askedAt  int
	granted  chan struct{}
	stop     context.CancelFunc
	yielding bool
}

func newScheduler(size int) *scheduler {
	return &scheduler{size: size, waiting: map[*queue]bool{}, running: map[*turn]bool{}}
}

func (scheduler *scheduler) setProgramCount(queue *queue, count int) {
	scheduler.mutex.Lock()
	defer scheduler.mutex.Unlock()
	queue.width = max(1, min(count, scheduler.size/2))
}

func (scheduler *scheduler) focus(queue *queue) {
	scheduler.mutex.Lock()
	defer scheduler.mutex.Unlock()
	scheduler.clock++
	queue.focusedAt, scheduler.focused = scheduler.clock, queue
	scheduler.dispatch()
}

// do calls work in its turn, and again whenever it had to yield.
func (scheduler *scheduler) do(ctx context.Context, queue *queue, urgency Urgency, work func(context.Context) error) error {
	for {
		if yielded, err := scheduler.try(ctx, queue, urgency, work); err == nil || !yielded || ctx.Err() != nil {
			return err
		}
	}
}

func (scheduler *scheduler) try(ctx context.Context, queue *queue, urgency Urgency, work func(context.Context) error) (yielded bool, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	scheduler.mutex.Lock()
	scheduler.clock++
	turn := &turn{queue: queue, urgency: urgency, askedAt: scheduler.clock, granted: make(chan struct{}), stop: stop}
	place := queue.waiting[urgency].PushBack(turn)
	scheduler.waiting[queue] = true
	scheduler.dispatch()
	scheduler.mutex.Unlock()

	defer func() {
		scheduler.mutex.Lock()
		defer scheduler.mutex.Unlock()
		if scheduler.running[turn] {
			delete(scheduler.running, turn)
			queue.running[urgency]--
		} else {
			queue.waiting[urgency].Remove(place)
		}
		yielded = turn.yielding
		scheduler.dispatch()
	}()
	select {
	case <-turn.granted:
		return false, work(ctx)
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

// dispatch grants the turns that can run now. The caller holds the mutex.
func (scheduler *scheduler) dispatch() {
	for next := scheduler.next(); next != nil; next = scheduler.next() {
		if len(scheduler.running) == scheduler.size {
			scheduler.makeRoom(next)
			return
		}
		line := &next.queue.waiting[next.urgency]
		line.Remove(line.Front())
		next.queue.running[next.urgency]++
		scheduler.running[next] = true
		close(next.granted)
	}
}

// next returns the first of the turns that wait only for the runner, or nil.
func (scheduler *scheduler) next() (first *turn) {
	for queue := range scheduler.waiting {
		isEmpty := true
		for urgency := range urgencies {
			front := queue.waiting[urgency].Front()
			if front == nil {
				continue
			}
			isEmpty = false
			if candidate := front.Value.(*turn); queue.running[urgency] < queue.width && (first == nil || compareTurns(candidate, first) > 0) {
				first = candidate
			}
		}
		if isEmpty {
			delete(scheduler.waiting, queue)
		}
	}
	return first
}

func (scheduler *scheduler) makeRoom(next *turn) {
	if next.queue != scheduler.focused || next.urgency == Afterwards || next.queue.running[next.urgency] > 0 {
		return
	}
	var last *turn
	for running := range scheduler.running {
		if running.yielding {
			return
		}
		if last == nil || compareTurns(running, last) < 0 {
			last = running
		}
	}
	if last.queue != next.queue || last.urgency == Afterwards {
		last.yielding = true
		last.stop()
	}
}

// compareTurns is positive when the first goes before the second.
func compareTurns(a, b *turn) int {
	return cmp.Or(
		cmp.Compare(min(a.urgency, Soon), min(b.urgency, Soon)),
		cmp.Compare(a.queue.focusedAt, b.queue.focusedAt),
		cmp.Compare(a.urgency, b.urgency),
		cmp.Compare(b.askedAt, a.askedAt),
	)
}
