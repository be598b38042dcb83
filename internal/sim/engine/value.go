package engine

import (
	"fmt"
	"strings"
	"time"

	"github.com/dop251/goja"
)

// Native is a function written in Go. It may return nil for undefined.
type Native = func(call goja.FunctionCall) goja.Value

// Function makes a JavaScript function with a name of its own, instead of the Go symbol's.
func (realm *Realm) Function(name string, native Native) *goja.Object {
	function := realm.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		return orUndefined(native(call))
	}).(*goja.Object)
	realm.rename(function, name)
	return function
}

func (realm *Realm) rename(function *goja.Object, name string) {
	_ = function.DefineDataProperty("name", realm.VM.ToValue(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// Method adds a function to an object as an ordinary property.
func (realm *Realm) Method(object *goja.Object, name string, native Native) {
	_ = object.DefineDataProperty(name, realm.Function(name, native), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
}

// Hidden defines a property that enumeration skips, as the language's own methods are.
func Hidden(object *goja.Object, name string, value goja.Value) {
	_ = object.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// Get reads a property. A missing one is undefined, where goja gives nil.
func Get(object *goja.Object, name string) goja.Value { return orUndefined(object.Get(name)) }

func orUndefined(value goja.Value) goja.Value {
	if value == nil {
		return goja.Undefined()
	}
	return value
}

// IsFunction reports whether a value can be called.
func IsFunction(value goja.Value) bool {
	_, ok := goja.AssertFunction(value)
	return ok
}

// IsNullish reports whether a value is missing, undefined or null.
func IsNullish(value goja.Value) bool {
	return value == nil || goja.IsUndefined(value) || goja.IsNull(value)
}

// Rest copies a call's arguments from an index on. goja reuses the original after the call.
func Rest(call goja.FunctionCall, from int) []goja.Value {
	if from >= len(call.Arguments) {
		return nil
	}
	return append([]goja.Value(nil), call.Arguments[from:]...)
}

// Milliseconds converts a duration for JavaScript and for traces.
func Milliseconds(duration time.Duration) float64 {
	return float64(duration) / float64(time.Millisecond)
}

// Duration converts milliseconds from JavaScript. It gives at most 36 years, so that no sum overflows.
func Duration(milliseconds float64) time.Duration {
	return time.Duration(min(milliseconds*float64(time.Millisecond), 1<<60))
}

// NewError makes an error of a global class, such as "RangeError", in the real runtime's words. Throw it
// with panic. The words of goja's own NewTypeError are an assumption when they are read.
func (realm *Realm) NewError(class, format string, arguments ...any) *goja.Object {
	failure, err := realm.VM.New(realm.Globals.standard(class), realm.VM.ToValue(fmt.Sprintf(format, arguments...)))
	if thrown := realm.exception(err); thrown != nil {
		panic(thrown)
	}
	return failure
}

// Throw returns value as an exception, with the stack that an error was made on.
func (realm *Realm) Throw(value goja.Value) *goja.Exception {
	return realm.VM.Try(func() { panic(value) })
}

const maxDescription = 200

// Describe gives a thrown value as one short line, and never throws itself.
func (realm *Realm) Describe(value goja.Value) string {
	text := "an object"
	defer func(outer bool) { realm.Errors.isDescribing = outer }(realm.Errors.isDescribing)
	realm.Errors.isDescribing = true
	_ = realm.Try(func() {
		if object, ok := value.(*goja.Object); ok && object.ClassName() == "Error" {
			text = object.String()
		} else {
			text = realm.Console.Format(orUndefined(value))
		}
	})
	text = strings.Join(strings.Fields(text), " ")
	if runes := []rune(text); len(runes) > maxDescription {
		return string(runes[:maxDescription]) + "…"
	}
	return text
}

// LazyExports makes the exports of a native module, of which each function is made when it is first
// read. They cannot be listed.
func (realm *Realm) LazyExports(natives map[string]Native) *goja.Object {
	exports := realm.VM.NewObject()
	realm.AddFallback(exports, func(name string) bool { return natives[name] != nil }, func(name string) goja.Value {
		if natives[name] == nil {
			return nil
		}
		realm.Method(exports, name, natives[name])
		return exports.Get(name)
	})
	return exports
}
