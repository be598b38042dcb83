// Package browser models a page in Chromium: its event loop, its parser and its Web APIs.
package browser

import (
	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// loop is the event loop of a window and its frames, or of a worker.
type loop struct {
	realm *engine.Realm
	// worker is nil in the main thread.
	worker *worker

	tasks      taskQueues
	timers     timers
	frames     frames
	idle       idleCallbacks
	rejections rejections
	// scriptDepth counts the scripts and callbacks of the user's that are on the stack.
	scriptDepth int
	// libraryTasks and logs count those so far, and lastBody is the latest response body asked for.
	libraryTasks, logs int
	lastBody           *task

	// page is the top one, and subpages are those of its frames.
	page     *page
	subpages []*page
	code     markupCode
	tree     tree
	user     user
	modules  loaded
	// imageRequests counts those of each image. Only its latest gets an event.
	imageRequests map[*html.Node]int
}

// Run loads the page and then follows the HTML standard's processing model. As there, updating the
// rendering is a task, and as in Chromium an idle callback is one that yields to all others.
func (loop *loop) Run() {
	if loop.worker == nil {
		loop.navigate()
	} else {
		loop.runWorkerScript()
	}
	loop.realm.Idle()
	for loop.findWork() {
		loop.realm.Jobs.NextTurn()
		oldestTask := loop.takeTask()
		switch {
		case oldestTask == loop.frames.next:
			loop.realm.Jobs.Enter(trace.RenderPhase)
			loop.updateTheRendering()
		case oldestTask.priority == idlePriority:
			loop.realm.Jobs.Enter(trace.IdlePhase)
			loop.runTask(oldestTask)
		default:
			loop.realm.Jobs.Enter(trace.TaskPhase)
			loop.runTask(oldestTask)
		}
		loop.performMicrotaskCheckpoint()
		loop.timers.nestingLevel = 0
		loop.realm.Idle()
	}
	loop.noteIdleListeners()
}

// findWork gives other threads and the user their chance, and reports whether any task is left.
func (loop *loop) findWork() bool {
	if loop.worker != nil && loop.worker.isClosing {
		return false
	}
	loop.awaitMail()
	loop.queueUserAction()
	return loop.tasks.hasWork()
}

func (loop *loop) runTask(next *task) {
	if next.runsOwnJobs {
		next.steps()
	} else {
		loop.realm.Jobs.Run(next.job, next.steps)
	}
}

// stopEndless ends a run whose tasks keep coming. A listener that nothing fired may be what ends them.
func (loop *loop) stopEndless(span trace.Span, reason trace.Reason) {
	loop.noteIdleListeners()
	loop.realm.Record.Stop(trace.Ending{End: trace.Limit, Cause: trace.EndlessTasks, Reason: reason, Span: span})
}

func (loop *loop) performMicrotaskCheckpoint() {
	// A microtask is a script on the stack, so its listeners get no checkpoint of their own.
	loop.scriptDepth++
	loop.realm.Microtasks.Drain()
	loop.scriptDepth--
	loop.notifyAboutRejectedPromises()
}

// cleanUpAfterRunningScript is why microtasks run between the listeners of a real event, and not
// between those of an event that a script dispatches.
func (loop *loop) cleanUpAfterRunningScript() {
	if loop.scriptDepth == 0 {
		loop.performMicrotaskCheckpoint()
	}
}

// runScript runs the user's code and reports what it throws.
func (loop *loop) runScript(run func() *goja.Exception) {
	loop.scriptDepth++
	if thrown := run(); thrown != nil {
		loop.ReportError(thrown)
	}
	loop.scriptDepth--
}

// invoke is runScript for a callback.
func (loop *loop) invoke(callback, this goja.Value, arguments ...goja.Value) {
	loop.runScript(func() *goja.Exception {
		_, thrown := loop.realm.Call(callback, this, arguments...)
		return thrown
	})
}

// callLibrary calls the simulator's own JavaScript, which leaves the stack empty as far as
// microtasks are concerned.
func (loop *loop) callLibrary(callback goja.Value, arguments ...goja.Value) {
	if _, thrown := loop.realm.Call(callback, nil, arguments...); thrown != nil {
		loop.ReportError(thrown)
	}
}
