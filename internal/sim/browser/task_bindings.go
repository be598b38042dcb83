package browser

import (
	"time"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// newTasksModule is native/tasks.
func newTasksModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	realm.Method(exports, "message", func(call goja.FunctionCall) goja.Value {
		loop.post(loop.newTask(trace.Message, call))
		return nil
	})
	realm.Method(exports, "network", loop.awaitResponse)
	realm.Method(exports, "body", loop.awaitBody)
	realm.Method(exports, "timer", func(call goja.FunctionCall) goja.Value {
		loop.postAfter(loop.newTask(trace.Timer, call), engine.Duration(call.Argument(2).ToFloat()))
		return nil
	})
	realm.Method(exports, "event", func(call goja.FunctionCall) goja.Value {
		posted := loop.newTask(trace.Event, call)
		loop.post(posted)
		return realm.Function("cancel", func(goja.FunctionCall) goja.Value { loop.cancel(posted); return nil })
	})
	realm.Method(exports, "arrive", func(call goja.FunctionCall) goja.Value {
		arrival := loop.newTask(trace.Queue(call.Argument(2).String()), call)
		loop.expect(arrival, realm.Clock.Expect(between(call.Argument(3).ToFloat(), call.Argument(4).ToFloat())))
		if since := call.Argument(5); !goja.IsUndefined(since) {
			loop.letOvertake(overtaker{task: arrival, spares: int(since.ToInteger())})
		}
		return nil
	})
	realm.Method(exports, "count", func(goja.FunctionCall) goja.Value { return realm.VM.ToValue(loop.tasks.order) })
	return exports
}

// A task that js/ queues, such as a message's, costs the run far more than a timer does.
const (
	libraryTaskSteps = 150
	maxLibraryTasks  = 10_000
)

func (loop *loop) chargeLibraryTask() {
	loop.realm.Budget.Charge(libraryTaskSteps)
	if loop.libraryTasks++; loop.libraryTasks > maxLibraryTasks {
		loop.stopEndless(loop.realm.Places.Here(), trace.Because("browser.endless-tasks", trace.With{"count": trace.Count(maxLibraryTasks)}))
	}
}

// newTask makes a task from the arguments api and callback.
func (loop *loop) newTask(queue trace.Queue, call goja.FunctionCall) *task {
	callback := call.Argument(1)
	loop.chargeLibraryTask()
	return &task{job: loop.realm.Jobs.New(queue, call.Argument(0).String()), steps: func() { loop.callLibrary(callback) }}
}

func (loop *loop) postAfter(delayed *task, delay time.Duration) {
	clock := &loop.realm.Clock
	clock.Spend(setTimerCost)
	if delay <= 0 {
		loop.post(delayed)
		return
	}
	deadline := clock.ReadForTimer().Add(delay)
	delayed.job.SetDeadline(delay, deadline.At)
	loop.postAt(delayed, deadline)
}
