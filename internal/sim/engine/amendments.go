package engine

import (
	"strings"
	"time"
	"weak"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// amend makes one of goja's globals what V8's is. It returns the object, or one to take its place.
func (globals *Globals) amend(name string, object *goja.Object) *goja.Object {
	realm := globals.realm
	libraries := &realm.Libraries
	switch name {
	case "Array":
		realm.define(object, "fromAsync", 1, libraries.deferred("from-async", "fromAsync"))
	case "BigInt":
		realm.define(prototypeOf(object), "toLocaleString", 0, libraries.deferred("intl/methods", "numberToLocaleString"))
	case "Date":
		amendDate(realm, prototypeOf(object))
	case "Symbol":
		for _, symbol := range [...]string{"dispose", "asyncDispose"} {
			_ = object.DefineDataProperty(symbol, newerSymbols[symbol], goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
		}
		// Any iterator leads to this method, but only through the symbol.
		dispose := realm.Function("[Symbol.dispose]", libraries.deferred("disposable-stack", "disposeIterator"))
		_ = prototypeOf(globals.intrinsic("Iterator")).DefineDataPropertySymbol(globals.Symbol("dispose"), dispose, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	case "Object":
		for _, method := range [...]string{"getOwnPropertyDescriptor", "hasOwn"} {
			realm.wrap(object, method, func(original Native, call goja.FunctionCall) goja.Value {
				globals.settle(call.Argument(0), call.Argument(1))
				return original(call)
			})
		}
		for _, method := range [...]string{"freeze", "seal"} {
			realm.wrap(object, method, func(original Native, call goja.FunctionCall) goja.Value {
				realm.Errors.noteFrozen(call.Argument(0))
				return original(call)
			})
		}
	case "JSON":
		realm.wrap(object, "parse", func(original Native, call goja.FunctionCall) goja.Value { return parseJSON(realm, original, call) })
		realm.wrap(object, "stringify", func(original Native, call goja.FunctionCall) goja.Value { return stringifyJSON(realm, original, call) })
	case "RegExp":
		object = wrapRegExp(realm, object)
	case "Int8Array", "Uint8Array", "Int16Array":
		object = globals.amendShortArray(object)
	case "Reflect":
		realm.amendReflect(object)
	case "DataView":
		realm.amendDataView(prototypeOf(object))
	case "ArrayBuffer":
		for _, member := range [...]string{"resize", "resizable", "maxByteLength"} {
			realm.onAccess(prototypeOf(object), member, func(goja.FunctionCall) goja.Value {
				realm.Record.StopUnmodelled("ArrayBuffer." + member)
				return nil
			})
		}
	case "Error", "TypeError", "RangeError", "ReferenceError", "SyntaxError", "EvalError", "URIError", "AggregateError":
		object = realm.Errors.wrapClass(name, object)
	}
	globals.leaveOutNewer(name, object)
	return object
}

// amendLiterals amends the classes that any program reaches without looking them up.
func (globals *Globals) amendLiterals() {
	realm := globals.realm
	globals.standard("Array")
	// These two have nothing to amend but their prototypes, so their constructors need not be made.
	texts, numbers := realm.VM.ToValue("").ToObject(realm.VM).Prototype(), realm.VM.ToValue(0).ToObject(realm.VM).Prototype()
	realm.define(texts, "localeCompare", 1, realm.Libraries.deferred("intl/methods", "localeCompare"))
	realm.define(numbers, "toLocaleString", 0, realm.Libraries.deferred("intl/methods", "numberToLocaleString"))
	globals.leaveOutNewer("String.prototype", texts)
	realm.wrap(globals.intrinsics.Prototype(), "hasOwnProperty", func(original Native, call goja.FunctionCall) goja.Value {
		globals.settle(call.This, call.Argument(0))
		return original(call)
	})
	realm.chargeForData(prototypeOf(globals.standard("Array")), texts)
	realm.Functions.install()
}

// settle builds a global that the program asks the global object about.
func (globals *Globals) settle(holder, key goja.Value) {
	if global := globals.realm.VM.GlobalObject(); holder == goja.Value(global) && goja.IsString(key) {
		global.Get(key.String())
	}
}

func prototypeOf(class *goja.Object) *goja.Object { return class.Get("prototype").(*goja.Object) }

// amendDate makes a program that asks for the invented day of its start rest on an assumption.
// Minutes and seconds are left alone, since programs use them to measure time.
func amendDate(realm *Realm, prototype *goja.Object) {
	timeOf := nativeOf(prototype.Get("getTime"))
	for _, getter := range [...]string{
		"getFullYear", "getMonth", "getDate", "getDay", "getHours", "getUTCFullYear", "getUTCMonth", "getUTCDate", "getUTCDay", "getUTCHours",
	} {
		realm.wrap(prototype, getter, func(original Native, call goja.FunctionCall) goja.Value {
			result := original(call)
			if sinceStart := timeOf(call).ToFloat() - float64(Epoch().UnixMilli()); sinceStart >= 0 && sinceStart < Milliseconds(24*time.Hour) {
				realm.Record.Assume(trace.Because("engine.start-date", nil))
			}
			return result
		})
	}
	for _, method := range [...]string{"toString", "toTimeString"} {
		realm.wrap(prototype, method, func(original Native, call goja.FunctionCall) goja.Value {
			return realm.VM.ToValue(strings.Replace(original(call).String(), "(UTC)", "(Coordinated Universal Time)", 1))
		})
	}
	for _, method := range [...]string{"toLocaleString", "toLocaleDateString", "toLocaleTimeString"} {
		realm.define(prototype, method, 0, realm.Libraries.deferred("intl/methods", method))
	}
}

// parseJSON leaves to js/json.js what goja lacks: V8's words for a mistake, and a reviver's third argument.
func parseJSON(realm *Realm, original Native, call goja.FunctionCall) goja.Value {
	text, reviver := call.Argument(0).ToString(), call.Argument(1)
	if !goja.IsString(text) {
		text = realm.VM.ToValue(text.String())
	}
	if realm.Watch.ValueVariant() == 1 && text.String() == anyAnswer {
		return realm.Invoke(realm.Libraries.Require("assumed-values"), "anything")
	}
	realm.Budget.chargeWork(jsonWork, sizeOf(text))
	var value goja.Value
	if thrown := realm.Try(func() { value = original(goja.FunctionCall{Arguments: []goja.Value{text}}) }); thrown != nil {
		realm.Invoke(realm.Libraries.Require("json"), "complain", text)
		panic(thrown)
	}
	if !IsFunction(reviver) {
		return value
	}
	return realm.Invoke(realm.Libraries.Require("json"), "revive", text, value, reviver)
}

const mostIndentation = 10

func stringifyJSON(realm *Realm, original Native, call goja.FunctionCall) (text goja.Value) {
	value, hasReplacer := call.Argument(0), !IsNullish(call.Argument(1))
	// goja would convert a larger indentation to an int64, as short_integers.go explains.
	if goja.IsNumber(call.Argument(2)) && call.Argument(2).ToFloat() > mostIndentation {
		call.Arguments = []goja.Value{value, call.Argument(1), realm.VM.ToValue(mostIndentation)}
	}
	if thrown := realm.VM.Try(func() { text = original(call) }); thrown != nil {
		if failure, ok := thrown.Value().(*goja.Object); ok && !hasReplacer && !realm.Errors.settled[weak.Make(failure)] && Get(failure, "message").String() == circularJSON {
			realm.Invoke(realm.Libraries.Require("json"), "complainOfCircle", value)
		}
		panic(thrown)
	}
	realm.Budget.chargeWork(jsonWork, sizeOf(text))
	return text
}
