package engine

import (
	"strings"
	"unicode/utf16"

	"github.com/dop251/goja"

	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// Errors gives the interpreter's errors their words, and describes those that nothing caught.
type Errors struct {
	realm *Realm
	// readsNull is set between NullishHook seeing a null and the error that follows.
	readsNull bool
}

// Failure is what is known about an error that nothing handled.
type Failure struct {
	Value goja.Value
	// MissingName is the undeclared name that the interpreter threw for, and MissingMethod the member
	// that it could not call.
	MissingName, MissingMethod string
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
	// goja points at the name's first character.
	failure := Failure{Value: thrown.Value(), MissingName: missingName(message.Plain(ending.Reason))}
	if callee, ok := strings.CutSuffix(message.Plain(ending.Reason), " is not a function"); ok && strings.Contains(callee, ".") {
		failure.MissingMethod = callee[strings.LastIndex(callee, ".")+1:]
	}
	ending.MissingName = failure.MissingName
	if name := failure.MissingName; name != "" && ending.Span.End.Column == ending.Span.Start.Column+1 {
		ending.Span.End.Column = ending.Span.Start.Column + len(utf16.Encode([]rune(name)))
	}
	if name := realm.Host.ForeignAPI(failure); name != "" {
		realm.Record.NoteForeignAPI(name, ending.Span)
	}
	return ending
}

// missingName returns the name that an error, as Describe gives it, says is not defined, or "".
func missingName(failure string) string {
	rest, isReferenceError := strings.CutPrefix(failure, "ReferenceError: ")
	if name, ok := strings.CutSuffix(rest, " is not defined"); ok && isReferenceError {
		return name
	}
	return ""
}
