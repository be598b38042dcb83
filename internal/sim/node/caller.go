package node

import "loop-lsp/internal/sim/engine"

// Perform runs a task of the engine.Caller's as libuv would run a callback.
func (loop *loop) Perform(job *engine.Job, action func()) {
	loop.realm.Jobs.Run(job, action)
	loop.drain()
}

func (loop *loop) IsBusy() bool { return loop.isAlive() }
