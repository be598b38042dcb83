package node

import (
	"slices"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// process holds how the program ends. The object has only nextTick and exit at first; its other
// members, those of an EventEmitter among them, come from js/process-members.js on first use.
type process struct {
	object, environment   *goja.Object
	hasWritten, isExiting bool
}

const processMembers = "process-members"

// The exit codes that Node gives by itself.
const (
	exitUncaught       = 1
	exitUnsettledAwait = 13
)

func newGlobalsModule(realm *engine.Realm) goja.Value {
	loop, object := loopOf(realm), realm.VM.NewObject()
	loop.process.object = object
	realm.Method(object, "nextTick", func(call goja.FunctionCall) goja.Value {
		if callback := loop.requireCallback(call.Argument(0)); !loop.process.isExiting {
			loop.nextTick("process.nextTick", callback, engine.Rest(call, 1))
		}
		return nil
	})
	realm.Method(object, "exit", func(call goja.FunctionCall) goja.Value {
		if !engine.IsNullish(call.Argument(0)) {
			_ = object.Set("exitCode", call.Argument(0))
		}
		if thrown := loop.emitExit(); thrown != nil {
			panic(thrown)
		}
		// Packages replace this last step, to run code after the listeners.
		return realm.Invoke(object, "reallyExit", realm.VM.ToValue(loop.exitCode()))
	})
	realm.Method(object, "reallyExit", func(call goja.FunctionCall) goja.Value {
		_ = object.Set("exitCode", call.Argument(0))
		loop.stop(realm.Places.Here(), true)
		return nil
	})
	_ = object.Set("exitCode", goja.Undefined())
	_ = object.DefineDataPropertySymbol(goja.SymToStringTag, realm.VM.ToValue("process"), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	realm.StandIns.Guard(object, "process", "process")
	realm.Libraries.Extend(object, processMembers)
	exports := realm.VM.NewObject()
	_ = exports.Set("process", object)
	_ = exports.Set("global", realm.VM.GlobalObject())
	return exports
}

func (loop *loop) exitCode() int64 {
	if loop.process.object == nil {
		return 0
	}
	return engine.Get(loop.process.object, "exitCode").ToInteger()
}

func (loop *loop) setExitCode(code int) {
	loop.realm.Libraries.Require("native/globals")
	_ = loop.process.object.Set("exitCode", code)
}

// emit emits an event on process, as a job if anything listens or the program has replaced emit.
func (loop *loop) emit(event string, arguments ...goja.Value) (listened bool, thrown *goja.Exception) {
	realm, object := loop.realm, loop.process.object
	isReplaced := object != nil && slices.Contains(object.Keys(), "emit")
	if !isReplaced && !realm.Libraries.IsLoaded(processMembers) {
		return false, nil
	}
	name := realm.VM.ToValue(event)
	thrown = realm.Try(func() {
		if listened = realm.Invoke(object, "listenerCount", name).ToBoolean(); listened || isReplaced {
			realm.Jobs.RunNow(trace.Process, event, func() {
				listened = realm.Invoke(object, "emit", append([]goja.Value{name}, arguments...)...).ToBoolean()
			})
		}
	})
	return listened, thrown
}

func (loop *loop) emitOrReport(event string, arguments ...goja.Value) bool {
	listened, thrown := loop.emit(event, arguments...)
	if thrown != nil {
		loop.ReportError(thrown)
	}
	return listened
}

func (loop *loop) emitBeforeExit() {
	if loop.emitOrReport("beforeExit", loop.realm.VM.ToValue(loop.exitCode())) {
		loop.drain()
	}
}

func (loop *loop) emitExit() *goja.Exception {
	if loop.process.isExiting {
		return nil
	}
	loop.process.isExiting = true
	_, thrown := loop.emit("exit", loop.realm.VM.ToValue(loop.exitCode()))
	return thrown
}

func (loop *loop) exitNaturally() {
	if entry := loop.modules.entryResult; entry != nil && entry.IsPending() && loop.exitCode() == 0 {
		loop.setExitCode(exitUnsettledAwait)
	}
	if thrown := loop.emitExit(); thrown != nil {
		loop.ReportError(thrown)
	}
	// Ticks are refused by now, but V8 still runs its own queue.
	loop.realm.Microtasks.Drain()
	loop.stop(trace.Span{}, false)
}

func (loop *loop) stop(span trace.Span, isEarly bool) {
	ending := trace.Ending{End: trace.Done, Exited: isEarly}
	if code := loop.exitCode(); code != 0 {
		ending = trace.Ending{End: trace.Threw, Cause: trace.ExitCode, Span: span, Exited: isEarly}
		ending.Reason = trace.Because("node.exit-code", trace.With{"code": trace.Number(code)})
		if entry := loop.modules.entryResult; code == exitUnsettledAwait && entry != nil && entry.IsPending() {
			ending.Reason = trace.Because("node.unsettled-await", trace.With{"code": trace.Number(code)})
		}
	} else if isEarly {
		ending.Span = span
	}
	loop.end(ending)
}

func (loop *loop) dieBy(signal string) {
	reason := trace.Because("node.killed", trace.With{"signal": trace.Text(signal)})
	loop.realm.Record.Stop(trace.Ending{End: trace.Threw, Cause: trace.ExitCode, Reason: reason, Span: loop.realm.Places.Here(), Exited: true})
}

func (loop *loop) ReportError(thrown *goja.Exception) {
	loop.raise(thrown.Value(), "uncaughtException", func() trace.Ending { return loop.realm.Errors.Uncaught(thrown) })
}

// raise hands an error to the uncaughtException listeners, and without one ends the process.
func (loop *loop) raise(failure goja.Value, origin string, describe func() trace.Ending) {
	realm := loop.realm
	arguments := []goja.Value{failure, realm.VM.ToValue(origin)}
	listened, thrown := loop.emit("uncaughtExceptionMonitor", arguments...)
	if thrown == nil {
		listened, thrown = loop.emit("uncaughtException", arguments...)
	}
	var ending trace.Ending
	switch {
	case thrown != nil:
		ending, failure = realm.Errors.Uncaught(thrown), thrown.Value()
		loop.setExitCode(exitUncaught)
	case listened:
		// This makes sure of one more drain, for the ticks that the exception left behind.
		loop.queueImmediate("uncaughtException", task{callback: realm.Function("", func(goja.FunctionCall) goja.Value { return nil })})
		return
	default:
		ending = describe()
		loop.setExitCode(exitUncaught)
		// The first error is the one that ends the process, whatever an exit listener throws.
		_ = loop.emitExit()
	}
	ending.Exited = true
	loop.end(ending, failure)
}
