package engine

import (
	"cmp"

	"github.com/dop251/goja"
)

// These make and change functions so that they look like the language's own.

// builtinFunction is Function with a length.
func (realm *Realm) builtinFunction(name string, length int, native Native) *goja.Object {
	function := realm.Function(name, native)
	realm.setLength(function, length)
	return function
}

func (realm *Realm) setLength(function *goja.Object, length int) {
	if length != 0 {
		_ = function.DefineDataProperty("length", realm.VM.ToValue(length), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	}
}

// define adds a method that enumeration skips.
func (realm *Realm) define(holder *goja.Object, name string, length int, native Native) {
	Hidden(holder, name, realm.builtinFunction(name, length, native))
}

// nativeOf gives the Go behind one of goja's own functions.
func nativeOf(function goja.Value) Native { return function.Export().(Native) }

// wrap replaces one of goja's own methods with one that may call it.
func (realm *Realm) wrap(holder *goja.Object, name string, wrapper func(original Native, call goja.FunctionCall) goja.Value) {
	method := holder.Get(name).(*goja.Object)
	original := nativeOf(method)
	realm.define(holder, name, int(method.Get("length").ToInteger()), func(call goja.FunctionCall) goja.Value { return wrapper(original, call) })
}

// onAccess makes a property call one function when it is read or assigned.
func (realm *Realm) onAccess(holder *goja.Object, name string, native Native) {
	function := realm.VM.ToValue(native)
	_ = holder.DefineAccessorProperty(name, function, function, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// newClass makes a constructor for a prototype.
func (realm *Realm) newClass(name string, length int, prototype *goja.Object, construct func(goja.ConstructorCall) *goja.Object) *goja.Object {
	class := realm.VM.ToValue(construct).(*goja.Object)
	realm.rename(class, name)
	realm.setLength(class, length)
	_ = class.DefineDataProperty("prototype", prototype, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
	Hidden(prototype, "constructor", class)
	return class
}

// replaceClass makes a constructor that takes the place of one of goja's, and may have that construct.
func (realm *Realm) replaceClass(original *goja.Object, wrapper func(call goja.ConstructorCall, construct func() *goja.Object) *goja.Object) *goja.Object {
	construct, _ := goja.AssertConstructor(original)
	return realm.newClass(original.Get("name").String(), int(original.Get("length").ToInteger()), prototypeOf(original), func(call goja.ConstructorCall) *goja.Object {
		return wrapper(call, func() *goja.Object {
			object, err := construct(cmp.Or(call.NewTarget, original), call.Arguments...)
			if thrown := realm.exception(err); thrown != nil {
				panic(thrown)
			}
			return object
		})
	})
}

// isCalledWithoutNew tells a running native constructor what goja does not: only a call gets a frame.
func (realm *Realm) isCalledWithoutNew(name string) bool {
	places := &realm.Places
	places.frames = realm.VM.CaptureCallStack(1, places.frames[:0])
	if len(places.frames) == 0 || places.frames[0].SrcName() != nativeSource {
		return false
	}
	caller := places.frames[0].FuncName()
	return caller == name || caller == "call" || caller == "apply"
}

func (realm *Realm) tag(prototype *goja.Object, name string) {
	_ = prototype.DefineDataPropertySymbol(goja.SymToStringTag, realm.VM.ToValue(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}
