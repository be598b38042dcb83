package browser

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// newTasksModule is native/tasks, which package web describes.
func newTasksModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	realm.Method(exports, "message", func(call goja.FunctionCall) goja.Value {
		loop.post(loop.newTask(trace.Message, call))
		return nil
	})
	realm.Method(exports, "network", func(call goja.FunctionCall) goja.Value {
		loop.expect(loop.newTask(trace.Network, call), realm.Clock.Expect(networkDelay))
		return nil
	})
	// Nothing keeps a page alive, and nothing needs to.
	realm.Method(exports, "hold", func(goja.FunctionCall) goja.Value {
		return realm.Function("release", func(goja.FunctionCall) goja.Value { return nil })
	})
	return exports
}

// newTask makes a task from the arguments api and callback.
func (loop *loop) newTask(queue trace.Queue, call goja.FunctionCall) *task {
	callback := call.Argument(1)
	return &task{job: loop.realm.NewJob(queue, call.Argument(0).String()), steps: func() { loop.callLibrary(callback) }}
}
