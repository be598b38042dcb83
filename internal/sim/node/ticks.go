package node

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// rejection is a promise that nothing handled, with the async context in which it was rejected.
type rejection struct {
	*engine.Promise
	context any
}

// rejections holds what Node reports once ticks and promises have drained.
type rejections struct {
	unhandled []rejection
	// reported are those that the program has been told of, and handledLate those of them that
	// have since got a handler.
	reported    map[*engine.Promise]bool
	handledLate []*engine.Promise
}

func (loop *loop) nextTick(api string, callback goja.Value, arguments []goja.Value) {
	job := loop.realm.Jobs.New(trace.NextTick, api)
	loop.realm.Jobs.Enqueue(job)
	loop.ticks.Push(task{job: job, callback: callback, arguments: arguments})
}

// drain is Node's processTicksAndRejections: all ticks, then all promise jobs, until both queues
// are empty. A tick that throws abandons it, even if the program handles the exception.
func (loop *loop) drain() {
	// A write queues a tick of Node's own.
	if loop.ticks.Len() > 0 || loop.process.hasWritten {
		loop.warm(tickCode)
	}
	for again := true; again; again = loop.ticks.Len() > 0 || loop.reportRejections() {
		for loop.ticks.Len() > 0 {
			if !loop.call(loop.ticks.Pop()) {
				return
			}
		}
		loop.realm.Microtasks.Drain()
	}
	loop.realm.Idle()
}

// undrainedJob returns the job that a drain would start with, or nil.
func (loop *loop) undrainedJob() *engine.Job {
	if loop.ticks.Len() > 0 {
		return loop.ticks.Front().job
	}
	return loop.realm.Microtasks.Next()
}

func (loop *loop) TrackRejection(promise *engine.Promise, handled bool) {
	if !handled {
		loop.rejections.unhandled = append(loop.rejections.unhandled, rejection{promise, loop.realm.Jobs.AsyncContext})
	} else if loop.rejections.reported[promise] {
		loop.rejections.handledLate = append(loop.rejections.handledLate, promise)
	}
}

// reportRejections returns whether it called anything, which may have queued more.
func (loop *loop) reportRejections() (reported bool) {
	state := &loop.rejections
	handledLate, unhandled := state.handledLate, state.unhandled
	state.handledLate, state.unhandled = nil, nil
	for _, promise := range handledLate {
		reported = true
		loop.emitOrReport("rejectionHandled", promise.Object())
	}
	jobs := &loop.realm.Jobs
	defer func(outer any) { jobs.AsyncContext = outer }(jobs.AsyncContext)
	for _, rejected := range unhandled {
		promise := rejected.Promise
		jobs.AsyncContext = rejected.context
		if promise.IsHandled() {
			continue
		}
		if state.reported == nil {
			state.reported = map[*engine.Promise]bool{}
		}
		reported, state.reported[promise] = true, true
		if loop.emitOrReport("unhandledRejection", promise.Value(), promise.Object()) {
			continue
		}
		if ending := loop.realm.Errors.Unhandled(promise); loop.rules.UnhandledRejectionIsFatal {
			loop.raise(loop.asError(promise.Value()), "unhandledRejection", func() trace.Ending { return ending })
		}
	}
	return reported
}

// asError wraps a reason that is no error, as Node does before it raises it.
func (loop *loop) asError(reason goja.Value) goja.Value {
	if object, ok := reason.(*goja.Object); ok && object.Get("stack") != nil {
		return reason
	}
	shown := "#<Object>"
	if _, isObject := reason.(*goja.Object); !isObject {
		shown = reason.String()
	}
	failure := loop.modules.NewError("Error", "ERR_UNHANDLED_REJECTION", "This error originated either by throwing inside of an async function without a catch block, "+
		`or by rejecting a promise which was not handled with .catch(). The promise rejected with the reason "%s".`, shown)
	engine.Hidden(failure, "name", loop.realm.VM.ToValue("UnhandledPromiseRejection"))
	return failure
}
