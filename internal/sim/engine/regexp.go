package engine

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// legacyStatics are the members of RegExp that tell of the last match.
var legacyStatics = strings.Fields("$1 $2 $3 $4 $5 $6 $7 $8 $9 $_ $& $+ $` $' input lastMatch lastParen leftContext rightContext")

// wrapRegExp makes the RegExp that a program sees. It hands a pattern with the flag d or v, which goja
// lacks, to js/regexp-flags.js.
func wrapRegExp(realm *Realm, original *goja.Object) *goja.Object {
	prototype := prototypeOf(original)
	var class *goja.Object
	class = realm.replaceClass(original, func(call goja.ConstructorCall, construct func() *goja.Object) *goja.Object {
		pattern, flags := call.Argument(0), call.Argument(1)
		model, isObject := pattern.(*goja.Object)
		if isObject && model.ClassName() == "RegExp" && (Get(model, "hasIndices").ToBoolean() || Get(model, "unicodeSets").ToBoolean()) {
			if pattern = model.Get("source"); goja.IsUndefined(flags) {
				flags = model.Get("flags")
			}
		}
		if goja.IsString(flags) && strings.ContainsAny(flags.String(), "dv") {
			return realm.Invoke(realm.Libraries.Require("regexp-flags"), "create", pattern, flags).(*goja.Object)
		}
		if isObject && goja.IsUndefined(flags) && call.NewTarget == nil && model.Get("constructor") == goja.Value(class) && realm.isCalledWithoutNew("RegExp") {
			return model
		}
		return construct()
	})
	Hidden(class, "escape", original.Get("escape"))
	// goja's quick way to split a string needs its own class as the species.
	_ = class.DefineAccessorPropertySymbol(goja.SymSpecies, realm.Function("get [Symbol.species]", func(call goja.FunctionCall) goja.Value {
		if call.This == goja.Value(class) {
			return original
		}
		return call.This
	}), nil, goja.FLAG_TRUE, goja.FLAG_FALSE)
	never := realm.VM.ToValue(func(goja.FunctionCall) goja.Value { return realm.VM.ToValue(false) })
	for _, flag := range [...]string{"hasIndices", "unicodeSets"} {
		_ = prototype.DefineAccessorProperty(flag, never, nil, goja.FLAG_TRUE, goja.FLAG_FALSE)
	}
	isLegacy := func(name string) bool { return slices.Contains(legacyStatics, name) }
	realm.AddFallback(class, isLegacy, func(name string) goja.Value {
		if isLegacy(name) {
			realm.Record.StopUnmodelled("RegExp." + name)
		}
		return nil
	})
	return class
}
