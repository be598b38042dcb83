package browser

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"

	"loop-lsp/internal/message"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// rejections holds the standard's lists of rejected promises.
type rejections struct {
	aboutToBeNotified []*engine.Promise
	outstanding       map[*engine.Promise]bool
}

// ReportError is the standard's "report an exception". The page carries on.
func (loop *loop) ReportError(thrown *goja.Exception) {
	loop.reportErrorAt(thrown, loop.modules.NoteNodeImport(thrown.Value()))
}

// reportErrorAt takes the place of an error whose stack does not give it.
func (loop *loop) reportErrorAt(thrown *goja.Exception, span trace.Span) {
	ending := loop.realm.Errors.Uncaught(thrown)
	ending.Span = cmp.Or(span, ending.Span)
	loop.fail(ending, thrown.Value(), loop.realm.Describe(thrown.Value()))
}

// fail fires the error event. In a worker, an error that it does not cancel goes on to the parent.
func (loop *loop) fail(ending trace.Ending, value goja.Value, description string) {
	vm := loop.realm.VM
	if loop.worker == nil {
		loop.realm.Record.Fail(ending)
	}
	isUnhandled := loop.tellWindow("reportException", value, vm.ToValue(description),
		vm.ToValue(ending.Span.Start.Line), vm.ToValue(ending.Span.Start.Column), loop.documentsAt(ending.Span))
	if loop.worker != nil && isUnhandled.ToBoolean() {
		loop.passErrorUp(ending, description)
	} else if !isCancelled(isUnhandled) {
		loop.realm.Record.Report("Uncaught "+description, ending.Span)
	}
}

// isCancelled reads what tellWindow returns of an event.
func isCancelled(result goja.Value) bool { return !goja.IsUndefined(result) && !result.ToBoolean() }

func (loop *loop) TrackRejection(promise *engine.Promise, handled bool) {
	rejections := &loop.rejections
	if !handled {
		rejections.aboutToBeNotified = append(rejections.aboutToBeNotified, promise)
	} else if rejections.outstanding[promise] {
		delete(rejections.outstanding, promise)
		loop.post(&task{job: loop.realm.Jobs.New(trace.Event, "rejectionhandled"), steps: func() {
			loop.fireRejectionEvent("rejectionhandled", promise)
		}})
	}
}

func (loop *loop) notifyAboutRejectedPromises() {
	rejections := &loop.rejections
	promises := slices.DeleteFunc(rejections.aboutToBeNotified, (*engine.Promise).IsHandled)
	rejections.aboutToBeNotified = nil
	if len(promises) == 0 {
		return
	}
	if rejections.outstanding == nil {
		rejections.outstanding = map[*engine.Promise]bool{}
	}
	loop.post(&task{job: loop.realm.Jobs.NewAt(trace.Event, "unhandledrejection", promises[0].RejectedAt()), steps: func() {
		for _, promise := range promises {
			if !promise.IsHandled() {
				// It ends nothing, but it may show that the program is meant for Node.
				ending := loop.realm.Errors.Unhandled(promise)
				loop.modules.NoteNodeImport(promise.Value())
				if !isCancelled(loop.fireRejectionEvent("unhandledrejection", promise)) {
					loop.realm.Record.Report("Uncaught (in promise) "+message.Plain(ending.Reason), ending.Span)
				}
				rejections.outstanding[promise] = !promise.IsHandled()
			}
		}
	}})
}

func (loop *loop) fireRejectionEvent(name string, promise *engine.Promise) goja.Value {
	return loop.tellWindow("fireRejectionEvent", loop.realm.VM.ToValue(name), promise.Object(), promise.Value(), loop.documentsAt(promise.RejectedAt()))
}

// tellWindow calls a function of js/window.js. Until that is loaded, the window has no listeners.
func (loop *loop) tellWindow(function string, arguments ...goja.Value) goja.Value {
	if !loop.realm.Libraries.IsLoaded("window") {
		return goja.Undefined()
	}
	return loop.realm.Invoke(loop.realm.Libraries.Require("window"), function, arguments...)
}
