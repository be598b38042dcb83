package node

import (
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

type immediate struct {
	task
	isReferenced, isDone bool
}

type immediates struct {
	queue      engine.Fifo[*immediate]
	referenced int
}

func (loop *loop) queueImmediate(api string, callback task) *immediate {
	loop.warm(immediateCode)
	callback.job = loop.realm.Jobs.New(trace.Immediate, api)
	loop.realm.Jobs.Enqueue(callback.job)
	loop.realm.Stretches.Await(callback.job, engine.Wait{
		Kind: engine.ForTurn, Lane: engine.Lane{Queue: trace.Immediate}, DefersDrain: !loop.rules.DrainsAfterEachImmediate,
	})
	created := &immediate{task: callback}
	loop.immediates.queue.Push(created)
	loop.immediates.setReferenced(created, true)
	return created
}

func (all *immediates) setReferenced(changed *immediate, isReferenced bool) {
	if changed.isDone || changed.isReferenced == isReferenced {
		return
	}
	if changed.isReferenced = isReferenced; isReferenced {
		all.referenced++
	} else {
		all.referenced--
	}
}

func (all *immediates) finish(old *immediate) {
	all.setReferenced(old, false)
	old.isDone = true
}

// next returns the oldest immediate that has not been cleared, or nil.
func (all *immediates) next() *immediate {
	for all.queue.Len() > 0 {
		if !all.queue.Front().isDone {
			return all.queue.Front()
		}
		all.queue.Pop()
	}
	return nil
}

// runImmediates is the check phase. It runs the immediates that were waiting when it began, with a
// drain after each, or in Node 10 after all. One that threw is not followed by a drain.
func (loop *loop) runImmediates() {
	loop.realm.Jobs.Enter(trace.CheckPhase)
	all := &loop.immediates
	// This finds something only after an exception that the program handled.
	if loop.rules.DrainsAfterEachImmediate && loop.undrainedJob() != nil {
		loop.drain()
	}
	if all.next() == nil {
		return
	}
	needsDrain := false
	for range all.queue.Len() {
		if needsDrain && loop.rules.DrainsAfterEachImmediate {
			loop.drain()
			needsDrain = false
		}
		if next := all.queue.Pop(); !next.isDone {
			all.finish(next)
			needsDrain = loop.call(next.task)
		}
	}
	loop.drain()
}
