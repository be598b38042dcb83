package engine

import (
	"reflect"
	"slices"
	"strings"
	"weak"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// noteNullish is NullishHook. goja's error would call a null undefined.
func (failures *Errors) noteNullish(call goja.FunctionCall) goja.Value {
	failures.readsNull = goja.IsNull(call.Argument(0))
	return call.Argument(0)
}

// reword sees a thrown value before the program can. An error of the interpreter's gets V8's words,
// or else a message that is an assumption when it is read.
func (failures *Errors) reword(thrown goja.Value) {
	realm, found := failures.realm, fault{nothing: "undefined"}
	if failures.readsNull {
		found.nothing, failures.readsNull = "null", false
	}
	failure, ok := thrown.(*goja.Object)
	if !ok || failure.ClassName() != "Error" || failure.Prototype() == nil {
		return
	}
	// The interpreter's error leads to its class without a lookup.
	for _, name := range interpreterClasses {
		if failure.Prototype() == prototypeOf(realm.Globals.intrinsic(name)) {
			realm.Globals.standard(name)
			failures.rewordOnce(failure, found)
			return
		}
	}
}

// interpreterClasses are the classes of the errors that the interpreter throws, commonest first.
var interpreterClasses = [...]string{"TypeError", "ReferenceError", "RangeError", "SyntaxError", "URIError"}

// settle reports whether the error's words were still open.
func (failures *Errors) settle(failure *goja.Object) (wasOpen bool) {
	if failures.settled == nil {
		failures.settled = map[weak.Pointer[goja.Object]]bool{}
	}
	key := weak.Make(failure)
	wasOpen, failures.settled[key] = !failures.settled[key], true
	return wasOpen
}

func (failures *Errors) rewordOnce(failure *goja.Object, found fault) {
	realm := failures.realm
	if !failures.settle(failure) {
		return
	}
	var known complaint
	known, found.argument = complaintIn(Get(failure, "message").String())
	found.errors = failures
	// What goes wrong inside a library would go wrong in other words inside the real one.
	isInLibrary := false
	if frames := realm.Throw(failure).Stack(); len(frames) > 0 {
		if script := realm.Places.scriptByName[frames[0].SrcName()]; script != nil {
			found.Subject = script.Locator.Subject(frames[0])
		} else if frames[0].SrcName() == nativeSource {
			found.native = frames[0].FuncName()
		} else {
			isInLibrary = frames[0].SrcName() != evalSource
		}
	}
	switch known.shape {
	case undeclaredShape:
		failures.remember(failure, Failure{MissingName: found.argument})
	case missingMemberShape:
		failures.remember(failure, Failure{MissingMethod: found.argument})
	}
	words := known.reword(found)
	if words != "" {
		Hidden(failure, "message", realm.VM.ToValue(strings.TrimPrefix(words, guess)))
	}
	if words == "" || strings.HasPrefix(words, guess) || isInLibrary {
		failures.doubtWords(failure)
	}
}

// evalSource is the file of a stack frame inside eval.
const evalSource = "<eval>"

// doubtWords makes it an assumption to read what an error says.
func (failures *Errors) doubtWords(failure *goja.Object) {
	failures.assumeOnRead(failure, "stack")
	failures.assumeOnRead(failure, "message")
}

func (failures *Errors) noteFrozen(value goja.Value) {
	const most = 200
	if object, ok := value.(*goja.Object); ok {
		failures.frozen = append(failures.frozen[max(len(failures.frozen)-most, 0):], object)
	}
}

// frozenWith names, as V8 does, the frozen or sealed objects that have a key. It is "" unless they
// all have the same name.
func (failures *Errors) frozenWith(key string) (name string) {
	for _, object := range failures.frozen {
		if object.ExportType() == reflect.TypeFor[goja.Proxy]() || !slices.Contains(object.GetOwnPropertyNames(), key) {
			continue
		}
		own := "[object Array]"
		if object.ClassName() != "Array" {
			class, _ := object.Get("constructor").(*goja.Object)
			if class == nil || object.ClassName() != "Object" {
				return ""
			}
			own = "#<" + Get(class, "name").String() + ">"
		}
		if name != "" && name != own {
			return ""
		}
		name = own
	}
	return name
}

func (failures *Errors) remember(failure *goja.Object, facts Failure) {
	const most = 1000
	if failures.facts == nil || len(failures.facts) == most {
		failures.facts = map[*goja.Object]Failure{}
	}
	failures.facts[failure] = facts
}

func (failures *Errors) assumeOnRead(failure *goja.Object, property string) {
	realm, value := failures.realm, failure.Get(property)
	realm.onAccess(failure, property, func(call goja.FunctionCall) goja.Value {
		if len(call.Arguments) > 0 {
			Hidden(failure, property, call.Argument(0))
		} else if !failures.isDescribing {
			realm.Record.Assume(trace.Because("engine.error-words", nil))
		}
		return value
	})
}
