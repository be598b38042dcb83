package engine

import (
	"cmp"
	"unicode/utf16"
	"weak"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// Errors gives the interpreter's errors their words, and describes those that nothing caught.
type Errors struct {
	realm *Realm
	// readsNull is set between NullishHook seeing a null and the error that follows.
	readsNull bool
	// settled holds the errors whose words stay: those that a program or a library has constructed,
	// and those of the interpreter's that have been reworded.
	settled map[weak.Pointer[goja.Object]]bool
	// frozen holds the latest objects that were frozen or sealed, which an error may be about.
	frozen []*goja.Object
	// facts holds what the latest errors of the interpreter and the libraries were about.
	facts map[*goja.Object]Failure
	// defaultPreparer is what Error.prepareStackTrace starts as.
	defaultPreparer goja.Value
	// isDescribing is set while the engine, and not the program, reads an error.
	isDescribing bool
}

// Failure is what is known about an error that nothing handled.
type Failure struct {
	Value goja.Value
	// MissingName is the undeclared name that the interpreter threw for, and MissingMethod the member
	// that it could not call.
	MissingName, MissingMethod string
	// foreignAPI is what a library has said that the error comes from.
	foreignAPI string
}

// Uncaught describes an exception that nothing caught, and notes whether it came from using an API
// of the other host. The host decides whether that ends the run.
func (failures *Errors) Uncaught(thrown *goja.Exception) trace.Ending {
	return failures.ending(trace.UncaughtError, thrown, failures.realm.Places.here())
}

// Unhandled does the same for a rejection.
func (failures *Errors) Unhandled(promise *Promise) trace.Ending {
	return failures.ending(trace.UnhandledRejection, failures.realm.Throw(promise.value), promise.rejectedAt)
}

func (failures *Errors) ending(cause trace.Cause, thrown *goja.Exception, fallback *Place) trace.Ending {
	realm := failures.realm
	place := realm.Places.first(thrown.Stack(), false)
	if place == nil {
		place = fallback
	}
	ending := trace.Ending{End: trace.Threw, Cause: cause, Reason: trace.Verbatim(realm.Describe(thrown.Value())), Span: place.span()}
	object, _ := thrown.Value().(*goja.Object)
	failure := failures.facts[object]
	failure.Value, ending.MissingName = thrown.Value(), failure.MissingName
	// goja points at the name's first character.
	if name := failure.MissingName; name != "" && ending.Span.End.Column == ending.Span.Start.Column+1 {
		ending.Span.End.Column = ending.Span.Start.Column + len(utf16.Encode([]rune(name)))
	}
	if name := cmp.Or(failure.foreignAPI, realm.Host.ForeignAPI(failure)); name != "" {
		realm.Record.NoteForeignAPI(name, ending.Span)
	}
	return ending
}

// wrapClass makes the error class that a program sees. The interpreter goes on using the original,
// which is how its errors are told from the program's.
func (failures *Errors) wrapClass(name string, original *goja.Object) *goja.Object {
	realm := failures.realm
	class := realm.replaceClass(original, func(call goja.ConstructorCall, construct func() *goja.Object) *goja.Object {
		failure := construct()
		failures.settle(failure)
		if Get(realm.Globals.standard("Error"), "prepareStackTrace") != failures.defaultPreparer {
			realm.Invoke(realm.Libraries.Require("stack-trace"), "captureStackTrace", failure, cmp.Or(call.NewTarget, original))
		}
		return failure
	})
	if name != "Error" {
		_ = class.SetPrototype(realm.Globals.standard("Error"))
		return class
	}
	Hidden(class, "isError", original.Get("isError"))
	realm.define(class, "captureStackTrace", 2, realm.Libraries.deferred("stack-trace", "captureStackTrace"))
	if failures.defaultPreparer = goja.Undefined(); realm.Request.Model.HasStackTracePreparer {
		failures.defaultPreparer = realm.builtinFunction("ErrorPrepareStackTrace", 2, realm.Libraries.deferred("stack-trace", "formatStack"))
		Hidden(class, "prepareStackTrace", failures.defaultPreparer)
	}
	_ = class.Set("stackTraceLimit", defaultStackTraceLimit)
	return class
}

const defaultStackTraceLimit = 10
