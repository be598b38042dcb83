package node

import (
	"time"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// This file tells the engine where a slightly different clock would change the order.

// nextBesidesTimers returns a job that would run between this timers phase and the next, or nil.
func (loop *loop) nextBesidesTimers() *engine.Job {
	if ready := loop.readyJob(); ready != nil {
		return ready
	}
	if len(loop.operations.running) > 0 {
		return loop.operations.running[0].job
	}
	return nil
}

// considerLateReading: a timer that was not due would have been, had the loop read the clock later.
func (loop *loop) considerLateReading(now engine.Instant) {
	rival := loop.nextBesidesTimers()
	if rival == nil && loop.isAlive() {
		return
	}
	missed := loop.timers.earliest(func(timers *timerList) bool { return !now.IsBehind(timers.expiry) })
	if missed != nil {
		loop.realm.Choices.CouldBeLate(now, missed.expiry, missed.expiry.At-now.At,
			engine.Rivalry{Kind: trace.TimerDue, First: missed.first().job, Second: rival})
	}
}

// considerListGoesOn: likewise for the next timer of the list being drained, which would then come
// before the other lists and, in Node 10, before the ticks and promises.
func (loop *loop) considerListGoesOn(next *timer, now engine.Instant) {
	rival := loop.rivalOfList(next)
	// Node 10 puts the list off from a later reading, so considerLateReading cannot bring it forward.
	// And the promises of a timer that joins this batch run before the timers of the next.
	if last := next.list.last(); rival == nil && (loop.rules.TimerListsHaveHandles || !loop.rules.DrainsAfterEachTimer) {
		if rival = loop.nextBesidesTimers(); rival == nil && last != next {
			rival = last.job
		}
	}
	if rival != nil {
		loop.realm.Choices.CouldBeLate(now, next.deadline, next.deadline.At-now.At,
			engine.Rivalry{Kind: trace.TimerDue, First: next.job, Second: rival})
	}
}

func (loop *loop) rivalOfList(next *timer) *engine.Job {
	if waiting := loop.undrainedJob(); waiting != nil && !loop.rules.DrainsAfterEachTimer {
		return waiting
	}
	if other := loop.timers.besides(next.list); other != nil && other.expiry.At <= next.deadline.At+time.Millisecond {
		return other.first().job
	}
	return nil
}

// considerNotYetDue: a timer that is due would not be, had it been set a little later.
func (loop *loop) considerNotYetDue(next *timer, now engine.Instant, isFirst bool) {
	rivalry := engine.Rivalry{Kind: trace.CloseDeadlines, First: loop.nextBesidesTimers(), Second: next.job}
	if !isFirst {
		rivalry.Kind = trace.TimersSplit
		if rival := loop.rivalOfList(next); rival != nil {
			rivalry.First = rival
		} else if last := next.list.last(); !loop.rules.DrainsAfterEachTimer && rivalry.First == nil && last.deadline.At > now.At {
			// In the next batch, it would have that timer run before its promises.
			rivalry.First = last.job
		}
	}
	if rivalry.First != nil || !next.isReferenced && !loop.isAlive() {
		loop.realm.Choices.CouldBeLate(next.deadline, now, now.At-next.deadline.At+time.Millisecond, rivalry)
	}
}

// considerOtherListFirst: the list that expires first would not, had it been started later.
func (loop *loop) considerOtherListFirst(head *timerList) {
	other := loop.timers.besides(head)
	if other == nil || head.first() == nil {
		return
	}
	by := other.expiry.At - head.expiry.At
	if head.id < other.id {
		by += time.Millisecond
	}
	loop.realm.Choices.CouldBeLate(head.expiry, other.expiry, by,
		engine.Rivalry{Kind: trace.CloseDeadlines, First: other.first().job, Second: head.first().job})
}
