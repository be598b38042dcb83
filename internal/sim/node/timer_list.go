package node

import (
	"container/heap"
	"container/list"
	"math"
	"time"

	"loop-lsp/internal/sim/engine"
)

// timer is one Timeout.
type timer struct {
	task
	// delay is in milliseconds. Only Node 10 keeps its fraction.
	delay                            float64
	repeats, isReferenced, isCleared bool
	beats, id                        int
	deadline                         engine.Instant
	list                             *timerList
	element                          *list.Element
}

// timerList holds the timers of one duration, in the order they were set. Since each was set no
// earlier than the one before, the first is always the first to fall due.
type timerList struct {
	delay  float64
	timers list.List
	// expiry is when to look at the list next, and id breaks ties.
	expiry engine.Instant
	id     int
	index  int
}

func (timers *timerList) first() *timer {
	if front := timers.timers.Front(); front != nil {
		return front.Value.(*timer)
	}
	return nil
}

func (timers *timerList) last() *timer { return timers.timers.Back().Value.(*timer) }

// timerLists is a priority queue of lists. Node picks the list that expires first and drains every
// due timer in it before it looks at another, so a late loop does not run timers by deadline.
type timerLists struct {
	byDelay    map[float64]*timerList
	queue      []*timerList
	nextID     int
	referenced int
	// running is the list being drained, which stays in the queue even when it is empty.
	running *timerList
	// notBefore holds back a list that fell due while others ran: Node asks libuv for at least 1 ms.
	notBefore engine.Instant
	// lastReading is libuv's cached time.
	lastReading engine.Instant
}

func (lists *timerLists) Len() int { return len(lists.queue) }

func (lists *timerLists) Less(left, right int) bool {
	return lists.queue[left].precedes(lists.queue[right])
}

func (timers *timerList) precedes(other *timerList) bool {
	if timers.expiry.At != other.expiry.At {
		return timers.expiry.At < other.expiry.At
	}
	return timers.id < other.id
}

func (lists *timerLists) Swap(left, right int) {
	lists.queue[left], lists.queue[right] = lists.queue[right], lists.queue[left]
	lists.queue[left].index, lists.queue[right].index = left, right
}

func (lists *timerLists) Push(item any) {
	item.(*timerList).index = len(lists.queue)
	lists.queue = append(lists.queue, item.(*timerList))
}

func (lists *timerLists) Pop() any {
	last := lists.queue[len(lists.queue)-1]
	lists.queue = lists.queue[:len(lists.queue)-1]
	return last
}

func (lists *timerLists) head() *timerList {
	if len(lists.queue) == 0 {
		return nil
	}
	return lists.queue[0]
}

// earliest returns the first list to expire among those that pass a test, or nil.
func (lists *timerLists) earliest(passes func(*timerList) bool) *timerList {
	var search func(index int) *timerList
	search = func(index int) *timerList {
		if index >= len(lists.queue) {
			return nil
		}
		if candidate := lists.queue[index]; candidate.first() != nil && passes(candidate) {
			return candidate
		}
		left, right := search(2*index+1), search(2*index+2)
		if left == nil || right != nil && right.precedes(left) {
			return right
		}
		return left
	}
	return search(0)
}

func (lists *timerLists) besides(timers *timerList) *timerList {
	return lists.earliest(func(other *timerList) bool { return other != timers })
}

func wholeMilliseconds(milliseconds float64) time.Duration {
	return time.Duration(milliseconds) * time.Millisecond
}

// insert puts a timer at the back of the list for its delay.
func (lists *timerLists) insert(next *timer, start engine.Instant) {
	timers := lists.byDelay[next.delay]
	if timers == nil {
		timers = lists.newList(next.delay, start.Add(wholeMilliseconds(next.delay)))
		lists.byDelay[next.delay] = timers
	}
	next.deadline = start.Add(wholeMilliseconds(math.Ceil(next.delay)))
	lists.attach(next, timers)
}

func (lists *timerLists) newList(delay float64, expiry engine.Instant) *timerList {
	lists.nextID++
	timers := &timerList{delay: delay, expiry: expiry, id: lists.nextID}
	heap.Push(lists, timers)
	return timers
}

func (lists *timerLists) attach(next *timer, timers *timerList) {
	next.list, next.element = timers, timers.timers.PushBack(next)
	if next.isReferenced {
		lists.referenced++
	}
}

func (lists *timerLists) remove(old *timer) {
	timers := old.list
	if timers == nil {
		return
	}
	timers.timers.Remove(old.element)
	old.list, old.element = nil, nil
	if old.isReferenced {
		lists.referenced--
	}
	if timers != lists.running {
		lists.dropIfEmpty(timers)
	}
}

func (lists *timerLists) dropIfEmpty(timers *timerList) {
	if timers.timers.Len() == 0 {
		heap.Remove(lists, timers.index)
		if lists.byDelay[timers.delay] == timers {
			delete(lists.byDelay, timers.delay)
		}
	}
}

// postpone gives a list a new expiry, behind others with the same one.
func (lists *timerLists) postpone(timers *timerList, expiry engine.Instant) {
	lists.nextID++
	timers.expiry, timers.id = expiry, lists.nextID
	heap.Fix(lists, timers.index)
}

func later(left, right engine.Instant) engine.Instant {
	if right.At > left.At {
		return right
	}
	return left
}

// wakeAt returns when libuv will next call Node for its timers.
func (lists *timerLists) wakeAt() (engine.Instant, bool) {
	if head := lists.head(); head != nil {
		return later(head.expiry, lists.notBefore), true
	}
	return engine.Instant{}, false
}
