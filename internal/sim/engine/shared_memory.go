package engine

import (
	"slices"
	"time"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// waiter is a thread in Atomics.wait.
type waiter struct {
	thread *Threads
	cell   *byte
	// notified is when another thread woke it, if one has.
	notified *Instant
}

var atomicCost = Cost{20 * time.Nanosecond, time.Microsecond}

// newAtomicsModule is native/atomics. See js/native/atomics.d.ts.
func newAtomicsModule(realm *Realm) goja.Value {
	threads, exports := &realm.Threads, realm.VM.NewObject()
	cellOf := func(call goja.FunctionCall) *byte {
		return &call.Argument(0).Export().(goja.ArrayBuffer).Bytes()[call.Argument(1).ToInteger()]
	}
	realm.Method(exports, "touchSharedMemory", func(goja.FunctionCall) goja.Value {
		realm.Clock.Spend(atomicCost)
		if threads.group != nil {
			realm.Record.Assume(trace.Because("engine.shared-memory", nil))
			threads.catchUp()
		}
		return nil
	})
	realm.Method(exports, "alias", func(call goja.FunctionCall) goja.Value {
		return realm.VM.ToValue(realm.VM.NewArrayBuffer(call.Argument(0).Export().(goja.ArrayBuffer).Bytes()))
	})
	realm.Method(exports, "wait", func(call goja.FunctionCall) goja.Value {
		return realm.VM.ToValue(threads.wait(cellOf(call), call.Argument(2).ToFloat()))
	})
	realm.Method(exports, "notify", func(call goja.FunctionCall) goja.Value {
		return realm.VM.ToValue(threads.notify(cellOf(call), call.Argument(2).ToFloat()))
	})
	return exports
}

func (threads *Threads) wait(cell *byte, milliseconds float64) (isNotified bool) {
	clock, waiting := &threads.realm.Clock, &waiter{thread: threads, cell: cell}
	deadline := clock.readExactly()
	if milliseconds < Milliseconds(never/2) {
		deadline.At += Duration(milliseconds)
	} else {
		deadline.At = never
	}
	if group := threads.group; group != nil {
		group.waiters = append(group.waiters, waiting)
		threads.block(deadline.At)
		group.waiters = slices.DeleteFunc(group.waiters, func(other *waiter) bool { return other == waiting })
	}
	if waiting.notified != nil {
		deadline = *waiting.notified
	} else if deadline.At == never {
		threads.realm.Record.StopBecause(trace.Because("engine.waits-for-ever", nil))
	}
	clock.SleepUntil(deadline)
	return waiting.notified != nil
}

func (threads *Threads) notify(cell *byte, most float64) (count int) {
	if threads.group == nil {
		return 0
	}
	threads.catchUp()
	for _, waiting := range threads.group.waiters {
		if waiting.cell == cell && waiting.notified == nil && !waiting.thread.isOver && float64(count) < most {
			woken := threads.realm.Clock.expectExactly(postageCost)
			waiting.notified, waiting.thread.wakeAt = &woken, woken.At
			count++
		}
	}
	return count
}
