package engine

import (
	"slices"

	"github.com/dop251/goja"
)

// sharedClasses are those whose methods the libraries call.
var sharedClasses = [...]string{"Array", "Function", "String"}

// shieldFromPolyfill is TargetHook. A runtime's own code shields itself from a program's polyfill, so
// the libraries go on using the original.
func (libraries *Libraries) shieldFromPolyfill(call goja.FunctionCall) goja.Value {
	realm := libraries.realm
	if isShortArray(call.Argument(0)) {
		return realm.Globals.cellsOf(call.Argument(0).(*goja.Object))
	}
	if libraries.sharedPrototypes == nil {
		for _, class := range sharedClasses {
			libraries.sharedPrototypes = append(libraries.sharedPrototypes, prototypeOf(realm.Globals.intrinsic(class)))
		}
	}
	prototype, _ := call.Argument(0).(*goja.Object)
	if !slices.Contains(libraries.sharedPrototypes, prototype) {
		return realm.Errors.noteNullish(call)
	}
	return realm.VM.ToValue(realm.VM.NewProxy(prototype, &goja.ProxyTrapConfig{
		Set: func(_ *goja.Object, name string, replacement, _ goja.Value) bool {
			return prototype.Set(name, libraries.keepOriginal(prototype.Get(name), replacement)) == nil
		},
		SetSym: func(_ *goja.Object, key *goja.Symbol, value, _ goja.Value) bool {
			return prototype.SetSymbol(key, value) == nil
		},
	}))
}

func (libraries *Libraries) keepOriginal(original, replacement goja.Value) goja.Value {
	realm := libraries.realm
	if !IsFunction(original) || !IsFunction(replacement) || original == replacement {
		return replacement
	}
	return realm.Function(Get(replacement.ToObject(realm.VM), "name").String(), func(call goja.FunctionCall) goja.Value {
		if realm.Places.IsUserCalling() {
			return realm.MustCall(replacement, call.This, call.Arguments...)
		}
		return realm.MustCall(original, call.This, call.Arguments...)
	})
}
