// Package node models Node's event loop and its built-in modules. Where versions differ, the loop
// asks the model's rules.
package node

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// loop is libuv's loop, with what Node runs on top of it.
type loop struct {
	realm *engine.Realm
	rules *trace.Model

	ticks      engine.Fifo[task]
	rejections rejections
	timers     timerLists
	immediates immediates
	pending    engine.Fifo[task]
	operations operations
	closing    engine.Fifo[task]
	// holders are the servers, sockets and ports that keep the loop alive.
	holders []*engine.Job

	// thread is nil in the main thread, which counts the others.
	thread      *thread
	threadCount int
	hasThreads  bool

	output  *output
	process process
	modules loaded
	isWarm  [coldParts]bool
}

// task is a job with the callback that it calls.
type task struct {
	job       *engine.Job
	callback  goja.Value
	this      goja.Value
	arguments []goja.Value
}

// Run runs the entry file and then the loop, again for as long as beforeExit gives it work.
func (loop *loop) Run() {
	if loop.thread == nil {
		loop.runEntry()
		loop.realm.Clock.Typically(loop.rules.TypicalLoopStart)
	} else {
		loop.queueThreadEntry()
	}
	for again := true; again; again = loop.isAlive() {
		if loop.rules.TimersFollowPoll {
			loop.run()
		} else {
			loop.runTimersFirst()
		}
		loop.realm.Jobs.Enter(trace.ExitPhase)
		loop.emitBeforeExit()
	}
	loop.exitNaturally()
}

// run is uv_run since libuv 1.45.
func (loop *loop) run() {
	if !loop.isAlive() {
		return
	}
	// Timers run once before the first turn, and from then on at the end of each.
	loop.realm.Jobs.NextTurn()
	loop.runTimers()
	for again := true; again; again = loop.isAlive() {
		loop.runPending()
		loop.realm.Jobs.Enter(trace.PreparePhase)
		loop.poll()
		loop.runImmediates()
		loop.runClosing()
		loop.realm.Jobs.NextTurn()
		loop.runTimers()
	}
}

// runTimersFirst is uv_run before that, which asks whether it is alive before it looks at the timers.
func (loop *loop) runTimersFirst() {
	for loop.isAlive() {
		loop.realm.Jobs.NextTurn()
		loop.runTimers()
		loop.runPending()
		loop.realm.Jobs.Enter(trace.PreparePhase)
		loop.poll()
		loop.runImmediates()
		loop.runClosing()
	}
}

func (loop *loop) isAlive() bool {
	return loop.timers.referenced > 0 || loop.immediates.referenced > 0 || loop.operations.keepAlive() ||
		loop.pending.Len() > 0 || loop.closing.Len() > 0 || len(loop.holders) > 0
}

func (loop *loop) runPending() {
	loop.realm.Jobs.Enter(trace.PendingPhase)
	loop.runBatch(&loop.pending)
}

func (loop *loop) runClosing() {
	loop.realm.Jobs.Enter(trace.ClosePhase)
	// libuv keeps closing handles on a stack, so the last one closed is reported first.
	batch := make([]task, loop.closing.Len())
	for index := range batch {
		batch[len(batch)-1-index] = loop.closing.Pop()
	}
	for _, next := range batch {
		loop.callFromLibuv(next)
	}
}

// runBatch runs what is in a queue now. What those callbacks add waits for the next time.
func (loop *loop) runBatch(queue *engine.Fifo[task]) {
	for range queue.Len() {
		loop.callFromLibuv(queue.Pop())
	}
}

// callFromLibuv runs a callback that libuv calls by itself, so ticks and promises follow it in
// every version.
func (loop *loop) callFromLibuv(next task) {
	if loop.call(next) {
		loop.drain()
	}
}

// call runs a task and reports whether it returned. An exception that the program handles is over
// by then, and any other has ended the run.
func (loop *loop) call(next task) bool {
	var thrown *goja.Exception
	loop.realm.Jobs.Run(next.job, func() {
		if _, thrown = loop.realm.Call(next.callback, next.this, next.arguments...); thrown != nil {
			loop.ReportError(thrown)
		}
	})
	return thrown == nil
}

// readyJob returns a job that will run on this turn whatever the clock says, or nil.
func (loop *loop) readyJob() *engine.Job {
	switch {
	case loop.pending.Len() > 0:
		return loop.pending.Front().job
	case loop.immediates.next() != nil:
		return loop.immediates.next().job
	case loop.closing.Len() > 0:
		return loop.closing.Front().job
	}
	return nil
}
