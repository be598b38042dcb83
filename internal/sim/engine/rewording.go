package engine

import (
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

func (failures *Errors) rewordOnce(failure *goja.Object, found fault) {
	realm := failures.realm
	if _, isKnown := failures.facts[failure]; isKnown || failures.constructed[failure] {
		return
	}
	// Reading the property itself could run a getter.
	descriptor, ok := realm.reflect("getOwnPropertyDescriptor", failure, realm.VM.ToValue("message")).(*goja.Object)
	if !ok {
		return
	}
	known, argument := complaintIn(Get(descriptor, "value"))
	if known == nil {
		return
	}
	found.argument = argument
	if frames := realm.Throw(failure).Stack(); len(frames) > 0 {
		if script := realm.Places.scriptByName[frames[0].SrcName()]; script != nil {
			found.Subject = script.Locator.Subject(frames[0])
		} else if frames[0].SrcName() == nativeSource {
			found.native = frames[0].FuncName()
		}
	}
	facts, words := Failure{}, ""
	switch known.shape {
	case undeclaredShape:
		facts.MissingName = argument
	case missingMemberShape:
		facts.MissingMethod = argument
	}
	failures.remember(failure, facts)
	if known.reword != nil {
		words = known.reword(found)
	}
	if words != "" {
		Hidden(failure, "message", realm.VM.ToValue(words))
	} else {
		failures.assumeOnRead(failure, "stack")
		failures.assumeOnRead(failure, "message")
	}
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
