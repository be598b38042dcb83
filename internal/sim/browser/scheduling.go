package browser

import (
	"container/heap"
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
	// runningOrder is the order that the running task had in its queue.
	runningOrder int
	hasSlept     bool
	// overtakers are the tasks that Chromium may take at any moment, whatever else is ready.
	overtakers []overtaker
	reading    reading
}

type overtaker struct {
	*task
	// notBefore is the earliest time at which it could be ready.
	notBefore time.Duration
	// spares is the order up to which tasks stay ahead of it.
	spares int
	isRare bool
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
func (loop *loop) post(posted *task) {
	loop.considerOtherReading(posted)
	if !posted.runsOwnJobs {
		loop.realm.Jobs.Enqueue(posted.job)
	}
	loop.tasks.add(&loop.tasks.posted, posted)
}

// postAt queues a task that has to wait for a deadline.
func (loop *loop) postAt(delayed *task, deadline engine.Instant) {
	delayed.deadline = deadline
	loop.realm.Jobs.Enqueue(delayed.job)
	loop.tasks.add(&loop.tasks.waiting, delayed)
}

// expect makes a task wait for something outside the loop. It counts as queued when that arrives.
func (loop *loop) expect(awaited *task, arrival engine.Instant) *task {
	awaited.deadline, awaited.isArrival = arrival, true
	if awaited.job.Queue == trace.Network && !awaited.runsOwnJobs {
		loop.realm.Jobs.Expect(awaited.job)
	}
	loop.tasks.add(&loop.tasks.waiting, awaited)
	return awaited
}

func (loop *loop) letOvertake(next overtaker) {
	loop.tasks.overtakers = append(loop.tasks.overtakers, next)
}

func (loop *loop) cancel(cancelled *task) {
	if cancelled.leaveQueue() {
		loop.realm.Jobs.Cancel(cancelled.job)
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
	for loop.isHeldBackByLoading() {
		clock.SleepUntil(queues.waiting.first().deadline)
		loop.noticeDueTasks()
	}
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
	if later := queues.waiting.first(); next.queue == &queues.due && later != nil && later.order > next.order {
		// That one was not yet waiting when this one fell due.
		loop.considerOtherDeadlineFirst(next, later)
	}
	next.leaveQueue()
	queues.runningOrder = next.order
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
		if first.priority != idlePriority {
			queues.reading.lastDue = first
		}
		loop.realm.Jobs.NoteDue(first.job)
		loop.noteArrival(first)
	}
	queues.reading.missed = queues.waiting.first()
}

func (loop *loop) noteArrival(arrived *task) {
	if arrived.isArrival && (!arrived.runsOwnJobs || arrived.job.Queue == trace.Network) && arrived.priority != idlePriority {
		loop.realm.Jobs.Enqueue(arrived.job)
	}
}
