package browser

import (
	"cmp"
	"container/heap"
	"slices"
	"time"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// maxDelayedInARow is how many tasks that fell due Chromium runs while a posted task waits.
const maxDelayedInARow = 3

// taskQueues is Chromium's scheduler. The standard lets a browser pick any task source; Chromium takes
// the most urgent ready task, and among those the oldest. A delayed task starts to age only when the
// loop notices, between two tasks, that it is due.
type taskQueues struct {
	// posted and due hold the ready tasks: those that never waited, and those that did.
	posted, due, waiting taskHeap
	order, delayedInARow int
	hasSlept             bool
	// overtakers are the tasks that Chromium may take at any moment, whatever else is ready.
	overtakers []overtaker
	reading    reading
}

type overtaker struct {
	*task
	// notBefore is the earliest time at which it could be ready.
	notBefore time.Duration
	isRare    bool
}

// reading is what the loop saw of its delayed tasks before the running task.
type reading struct {
	now engine.Instant
	// lastDue is the latest task to have fallen due, and missed the first that had not.
	lastDue, missed *task
}

func (queues *taskQueues) hasWork() bool { return queues.hasReady() || queues.waiting.Len() > 0 }

func (queues *taskQueues) hasReady() bool { return queues.posted.Len()+queues.due.Len() > 0 }

func (queues *taskQueues) add(queue *taskHeap, added *task) {
	queues.order++
	added.order = queues.order
	heap.Push(queue, added)
}

// post queues a task that is ready at once.
func (loop *loop) post(posted *task) *task {
	loop.considerOtherReading(posted)
	if !posted.runsOwnJobs {
		loop.realm.Enqueue(posted.job)
	}
	loop.tasks.add(&loop.tasks.posted, posted)
	return posted
}

// postAt queues a task that has to wait for a deadline.
func (loop *loop) postAt(delayed *task, deadline engine.Instant) *task {
	delayed.deadline = deadline
	loop.realm.Enqueue(delayed.job)
	loop.tasks.add(&loop.tasks.waiting, delayed)
	return delayed
}

// expect makes a task wait for something outside the loop. It counts as queued when that arrives.
func (loop *loop) expect(awaited *task, arrival engine.Instant) *task {
	awaited.deadline, awaited.isArrival = arrival, true
	if awaited.job.Queue == trace.Network && !awaited.runsOwnJobs {
		loop.realm.Expect(awaited.job)
	}
	loop.tasks.add(&loop.tasks.waiting, awaited)
	return awaited
}

func (loop *loop) letOvertake(next overtaker) {
	loop.tasks.overtakers = append(loop.tasks.overtakers, next)
}

func (loop *loop) cancel(cancelled *task) {
	if cancelled.leaveQueue() {
		loop.realm.Cancel(cancelled.job)
	}
}

// takeTask waits until a task is ready, and takes the one that runs next.
func (loop *loop) takeTask() *task {
	queues, clock := &loop.tasks, &loop.realm.Clock
	if !queues.hasReady() {
		if deadline := queues.waiting.first().deadline; deadline.At > clock.Now() {
			clock.SleepUntil(deadline)
			clock.Spend(wakeCost)
			queues.hasSlept = true
		}
	}
	loop.noticeDueTasks()
	if frame := loop.frames.next; frame != nil && clock.Now()-frame.deadline.At > frameStarvation {
		loop.favourRendering()
	}
	next := loop.chooseAgainst(loop.oldestReady())
	if rival := queues.posted.first(); next.queue == &queues.due && rival != nil && rival.priority == next.priority {
		queues.delayedInARow++
	} else {
		queues.delayedInARow = 0
	}
	if next.queue == &queues.waiting {
		loop.noteArrival(next)
	}
	next.leaveQueue()
	return next
}

func (loop *loop) oldestReady() *task {
	queues := &loop.tasks
	posted, due := queues.posted.first(), queues.due.first()
	switch {
	case posted == nil:
		return due
	case due == nil || posted.precedes(due):
		return posted
	case posted.priority == due.priority && queues.delayedInARow >= maxDelayedInARow:
		if !loop.browserTakesTurn(posted, due) {
			return posted
		}
		queues.delayedInARow = 0
	}
	return due
}

func (loop *loop) noticeDueTasks() {
	queues := &loop.tasks
	if queues.waiting.Len()+queues.due.Len() == 0 {
		queues.reading = reading{}
		return
	}
	queues.reading.now = loop.realm.Clock.Read()
	for first := queues.waiting.first(); first != nil && first.deadline.At <= queues.reading.now.At; first = queues.waiting.first() {
		loop.considerOtherDeadlineFirst(first, queues.waiting.second())
		first.leaveQueue()
		queues.add(&queues.due, first)
		queues.reading.lastDue = first
		loop.noteArrival(first)
	}
	queues.reading.missed = queues.waiting.first()
}

func (loop *loop) noteArrival(arrived *task) {
	if arrived.isArrival && !arrived.runsOwnJobs && arrived.priority != idlePriority {
		loop.realm.Enqueue(arrived.job)
	}
}

// The rest of this file tells the engine where a real browser could take another task.

// chooseAgainst returns the usual next task, or in another run one that overtakes it.
func (loop *loop) chooseAgainst(usual *task) *task {
	queues := &loop.tasks
	queues.overtakers = slices.DeleteFunc(queues.overtakers, func(other overtaker) bool { return other.queue == nil })
	options, rivalries := []*task{usual}, []engine.Rivalry(nil)
	for _, other := range queues.overtakers {
		if other.task != usual && other.notBefore <= loop.realm.Clock.Now() {
			options = append(options, other.task)
			rivalries = append(rivalries, engine.Rivalry{Kind: trace.Scheduling, Rare: other.isRare, First: other.job, Second: usual.job})
		}
	}
	return options[loop.realm.Choose(rivalries...)]
}

// browserTakesTurn reports whether the turn that is kept for posted tasks goes to one of the
// browser's own. It has plenty of those until the loop first sleeps.
func (loop *loop) browserTakesTurn(posted, due *task) bool {
	if !loop.tasks.hasSlept {
		return loop.realm.Choose(engine.Rivalry{Kind: trace.Scheduling, Rare: true, First: posted.job, Second: due.job}) == 0
	}
	return loop.realm.Choose(engine.Rivalry{Kind: trace.Scheduling, First: due.job, Second: posted.job}) > 0
}

// yieldsTo reports whether, in this run, the tasks that are ready get in before a job that usually
// follows at once.
func (loop *loop) yieldsTo(next *engine.Job, isRare bool) bool {
	ready := cmp.Or(loop.tasks.posted.first(), loop.tasks.due.first())
	if ready == nil || ready.priority == idlePriority || ready.job == next {
		return false
	}
	return loop.realm.Choose(engine.Rivalry{Kind: trace.Scheduling, Rare: isRare, First: ready.job, Second: next}) > 0
}

// rivalry describes the order in which first comes before second. Between timers its kind is given.
func rivalry(kind trace.RaceKind, first, second *task) engine.Rivalry {
	switch {
	case first.job.Queue == trace.Network || second.job.Queue == trace.Network:
		kind = trace.Completion
	case first.isArrival || second.isArrival:
		kind = trace.Scheduling
	}
	return engine.Rivalry{Kind: kind, First: first.job, Second: second.job}
}

// considerOtherDeadlineFirst: the task that falls due first would not, had it been started later.
func (loop *loop) considerOtherDeadlineFirst(first, second *task) {
	if second != nil {
		by := second.deadline.At - first.deadline.At + time.Nanosecond
		if second.priority > first.priority {
			// The less urgent task has to be noticed alone.
			by += 2 * wakeCost.Most
		}
		loop.realm.CouldBeLate(first.deadline, second.deadline, by, rivalry(trace.CloseDeadlines, second, first))
	}
}

// considerOtherReading: a posted task runs after the delayed tasks that were due before the running
// task began, and ahead of all others. So it matters which were.
func (loop *loop) considerOtherReading(posted *task) {
	seen := &loop.tasks.reading
	if missed := seen.missed; missed != nil && missed.queue != nil && missed.priority <= posted.priority {
		loop.realm.CouldBeLate(seen.now, missed.deadline, missed.deadline.At-seen.now.At, rivalry(trace.TimerDue, missed, posted))
		seen.missed = nil
	}
	if due := seen.lastDue; due != nil && due.queue != nil && due.priority <= posted.priority {
		by := seen.now.At - due.deadline.At + time.Nanosecond
		loop.realm.CouldBeLate(due.deadline, seen.now, by, rivalry(trace.TimersSplit, posted, due))
		seen.lastDue = nil
	}
}
