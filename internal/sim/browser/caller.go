package browser

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
)

// Perform runs a task of the engine.Caller's as the page would run a callback.
func (loop *loop) Perform(job *engine.Job, action func()) {
	loop.realm.Jobs.Run(job, func() {
		loop.runScript(func() *goja.Exception { return loop.realm.Try(action) })
	})
	loop.performMicrotaskCheckpoint()
}

func (loop *loop) IsBusy() bool { return loop.tasks.hasWork() }
