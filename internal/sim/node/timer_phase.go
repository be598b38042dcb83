package node

import (
	"time"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

func (loop *loop) readClock() engine.Instant {
	loop.timers.lastReading = loop.realm.Clock.Read()
	return loop.timers.lastReading
}

func (loop *loop) readClockForTimer() engine.Instant {
	loop.timers.lastReading = loop.realm.Clock.ReadForTimer()
	return loop.timers.lastReading
}

func (loop *loop) runTimers() {
	loop.realm.Jobs.Enter(trace.TimersPhase)
	if loop.timers.head() == nil {
		return
	}
	now := loop.readClock()
	if loop.rules.TimerListsHaveHandles {
		now = loop.runListsWithHandles()
	} else if wake, _ := loop.timers.wakeAt(); wake.At <= now.At {
		loop.runLists(now)
	}
	loop.considerLateReading(now)
}

// runLists is Node's processTimers. The whole pass goes by one reading of the clock, and ticks and
// promises drain before every timer but the first.
func (loop *loop) runLists(now engine.Instant) {
	lists, needsDrain := &loop.timers, false
	for head := lists.head(); head != nil && head.expiry.At <= now.At; head = lists.head() {
		if needsDrain {
			// The drain may clear timers, so look at the lists again.
			loop.drain()
			needsDrain = false
			continue
		}
		loop.considerOtherListFirst(head)
		needsDrain = loop.runList(head, now)
	}
	lists.notBefore = engine.Instant{}
	if head := lists.head(); head != nil && head.expiry.At <= lists.lastReading.At {
		lists.notBefore = lists.lastReading.Add(time.Millisecond)
	}
	loop.drain()
}

// runListsWithHandles is Node 10, where each list has a libuv timer of its own. Ticks and promises drain
// once per list, and libuv goes by a time that setting any timer brings up to date.
func (loop *loop) runListsWithHandles() engine.Instant {
	lists := &loop.timers
	for head := lists.head(); head != nil && head.expiry.At <= lists.lastReading.At; head = lists.head() {
		loop.considerOtherListFirst(head)
		loop.runList(head, loop.readClock())
		loop.drain()
	}
	return lists.lastReading
}

// runList runs the timers of one list that are due at now, and reports whether a drain is owed. After
// a timer that threw none is, so the next timer overtakes its ticks.
func (loop *loop) runList(timers *timerList, now engine.Instant) (needsDrain bool) {
	lists := &loop.timers
	lists.running = timers
	for isFirst := true; timers.first() != nil; isFirst = false {
		next := timers.first()
		if next.deadline.At > now.At {
			loop.considerListGoesOn(next, now)
			expiry := next.deadline
			if loop.rules.TimerListsHaveHandles {
				// On a tie, the expiry counts from this reading, since a delay here would move it too.
				expiry = later(loop.readClock().Add(time.Millisecond), expiry)
			}
			lists.postpone(timers, expiry)
			break
		}
		if needsDrain && loop.rules.DrainsAfterEachTimer {
			loop.drain()
			needsDrain = false
			continue
		}
		loop.considerNotYetDue(next, now, isFirst)
		needsDrain = loop.fire(next)
	}
	lists.running = nil
	lists.dropIfEmpty(timers)
	return needsDrain
}

// fire runs a timer and reports whether it returned. An interval counts its next beat from before
// its callback, but rejoins its list after it.
func (loop *loop) fire(due *timer) bool {
	loop.timers.remove(due)
	var start engine.Instant
	if due.repeats {
		isAlone := !loop.isAlive() && loop.timers.earliest(func(*timerList) bool { return true }) == nil
		if due.beats++; !loop.realm.Budget.AllowsBeat(due.beats, isAlone) {
			loop.realm.Budget.StopEndlessInterval(due.job, due.beats-1)
		}
		start = loop.readClockForTimer()
	}
	returned := loop.call(due.task)
	if !due.repeats || due.isCleared || loop.rules.ThrowEndsInterval && !returned {
		return returned
	}
	if loop.rules.TimerListsHaveHandles {
		// An overrun interval waits one more millisecond.
		start = later(start, loop.readClock().Add(time.Millisecond-wholeMilliseconds(due.delay)))
	}
	loop.restart(due, loop.realm.Jobs.Repeat(due.job), start)
	return returned
}
