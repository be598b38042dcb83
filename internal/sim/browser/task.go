package browser

import (
	"container/heap"

	"loop-lsp/internal/sim/engine"
)

// priority orders the ready tasks, the most urgent first. A continuation is what follows
// scheduler.yield().
type priority int

const (
	inputPriority priority = iota - 4
	blockingContinuation
	userBlocking
	visibleContinuation
	normalPriority
	backgroundContinuation
	background
	idlePriority
)

// task is a job and its steps, in one of the loop's queues.
type task struct {
	job      *engine.Job
	steps    func()
	priority priority
	// deadline is set for a task that has to wait: a timer, or an arrival from outside the loop.
	deadline  engine.Instant
	isArrival bool
	// runsOwnJobs is set when the steps run several jobs, of which job is the first.
	runsOwnJobs bool
	// repeats is set for the beats of an interval and for frames.
	repeats bool
	// order grows with the time at which tasks enter their present queue.
	order int
	queue *taskHeap
	index int
}

// taskHeap is a queue with its first task on top.
type taskHeap struct {
	tasks      []*task
	byDeadline bool
}

func (queue *taskHeap) Len() int { return len(queue.tasks) }

func (queue *taskHeap) Less(left, right int) bool {
	one, other := queue.tasks[left], queue.tasks[right]
	if !queue.byDeadline {
		return one.precedes(other)
	}
	if one.deadline.At != other.deadline.At {
		return one.deadline.At < other.deadline.At
	}
	return one.order < other.order
}

func (queue *taskHeap) Swap(left, right int) {
	tasks := queue.tasks
	tasks[left], tasks[right] = tasks[right], tasks[left]
	tasks[left].index, tasks[right].index = left, right
}

func (queue *taskHeap) Push(item any) {
	added := item.(*task)
	added.queue, added.index = queue, len(queue.tasks)
	queue.tasks = append(queue.tasks, added)
}

func (queue *taskHeap) Pop() any {
	last := queue.tasks[len(queue.tasks)-1]
	queue.tasks, last.queue = queue.tasks[:len(queue.tasks)-1], nil
	return last
}

// first returns the task on top, or nil.
func (queue *taskHeap) first() *task {
	if len(queue.tasks) == 0 {
		return nil
	}
	return queue.tasks[0]
}

// second returns the task that would come to the top next, or nil.
func (queue *taskHeap) second() *task {
	switch {
	case len(queue.tasks) < 2:
		return nil
	case len(queue.tasks) > 2 && queue.Less(2, 1):
		return queue.tasks[2]
	}
	return queue.tasks[1]
}

func (one *task) precedes(other *task) bool {
	if one.priority != other.priority {
		return one.priority < other.priority
	}
	return one.order < other.order
}

// leaveQueue takes the task out of its queue, and reports whether it was in one.
func (one *task) leaveQueue() bool {
	if one == nil || one.queue == nil {
		return false
	}
	heap.Remove(one.queue, one.index)
	return true
}

// setPriority changes the task's priority, and keeps its age.
func (one *task) setPriority(changed priority) {
	one.priority = changed
	if one.queue != nil {
		heap.Fix(one.queue, one.index)
	}
}
