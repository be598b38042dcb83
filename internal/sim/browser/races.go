package browser

import (
	"cmp"
	"slices"
	"time"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// This file tells the engine where a real browser could take another task.

// chooseAgainst returns the usual next task, or in another run one that overtakes it.
func (loop *loop) chooseAgainst(usual *task) *task {
	queues := &loop.tasks
	queues.overtakers = slices.DeleteFunc(queues.overtakers, func(other overtaker) bool { return other.queue == nil })
	options, rivalries := []*task{usual}, []engine.Rivalry(nil)
	for _, other := range queues.overtakers {
		if other.task != usual && usual.order > other.spares && other.notBefore <= loop.realm.Clock.Now() {
			options = append(options, other.task)
			rivalries = append(rivalries, engine.Rivalry{Kind: trace.Scheduling, Rare: other.isRare, First: other.job, Second: usual.job})
		}
	}
	return options[loop.realm.Choices.Choose(rivalries...)]
}

// browserTakesTurn reports whether the turn that is kept for posted tasks goes to one of the
// browser's own. It has plenty of those until the loop first sleeps.
func (loop *loop) browserTakesTurn(posted, due *task) bool {
	if !loop.tasks.hasSlept {
		return loop.realm.Choices.Choose(engine.Rivalry{Kind: trace.Scheduling, Rare: true, First: posted.job, Second: due.job}) == 0
	}
	return loop.realm.Choices.Choose(engine.Rivalry{Kind: trace.Scheduling, First: due.job, Second: posted.job}) > 0
}

// isHeldBackByLoading reports whether, in this run, the browser's own work on a new page keeps a
// background task waiting until another has fallen due.
func (loop *loop) isHeldBackByLoading() bool {
	queues := &loop.tasks
	ready, next := queues.posted.first(), queues.waiting.first()
	if queues.due.Len() > 0 || ready == nil || next == nil || ready.priority <= normalPriority ||
		next.priority >= ready.priority || next.deadline.At > loadingWork {
		return false
	}
	return loop.realm.Choices.Choose(rivalry(trace.Scheduling, next, ready)) > 0
}

// yieldsTo reports whether, in this run, the tasks that are ready get in before a job that usually
// follows at once.
func (loop *loop) yieldsTo(next *engine.Job, isRare bool) bool {
	ready := cmp.Or(loop.tasks.posted.first(), loop.tasks.due.first())
	if ready == nil || ready.priority == idlePriority || ready.job == next {
		return false
	}
	return loop.realm.Choices.Choose(engine.Rivalry{Kind: trace.Scheduling, Rare: isRare, First: ready.job, Second: next}) > 0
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
		loop.realm.Choices.CouldBeLate(first.deadline, second.deadline, by, rivalry(trace.CloseDeadlines, second, first))
	}
}

// considerOtherReading: a posted task runs after the delayed tasks that were due before the running
// task began, and ahead of all others. So it matters which were.
func (loop *loop) considerOtherReading(posted *task) {
	seen := &loop.tasks.reading
	if missed := seen.missed; missed != nil && missed.queue != nil && missed.priority <= posted.priority {
		loop.realm.Choices.CouldBeLate(seen.now, missed.deadline, missed.deadline.At-seen.now.At, rivalry(trace.TimerDue, missed, posted))
		seen.missed = nil
	}
	if due := seen.lastDue; due != nil && due.queue != nil && due.priority <= posted.priority {
		by := seen.now.At - due.deadline.At + time.Nanosecond
		loop.realm.Choices.CouldBeLate(due.deadline, seen.now, by, rivalry(trace.TimersSplit, posted, due))
		seen.lastDue = nil
	}
}
