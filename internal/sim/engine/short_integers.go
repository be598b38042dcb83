package engine

import (
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/dop251/goja"
)

// goja makes an Int8, a Uint8 or an Int16 of a number by way of an int64. Past 2⁶³, Go leaves that
// conversion to the processor, so one program would print different values on amd64, on arm64 and in
// WebAssembly. Each way into such a cell therefore reduces the number first.

var shortArrayClasses = []string{"Int8Array", "Uint8Array", "Int16Array"}

// reduced is a number that has the same lowest 16 bits, and that fits an int64.
func (realm *Realm) reduced(value goja.Value) goja.Value {
	value = value.ToNumber()
	if number := value.ToFloat(); math.Abs(number) >= 1<<63 {
		return realm.VM.ToValue(math.Mod(number, 1<<16))
	}
	return value
}

// cellKind is the kind of a typed array's cells, and reflect.Invalid for any other value.
func cellKind(value goja.Value) reflect.Kind {
	if object, ok := value.(*goja.Object); ok {
		if exported := object.ExportType(); exported != nil && exported.Kind() == reflect.Slice && exported.Elem().Kind() != reflect.Interface {
			return exported.Elem().Kind()
		}
	}
	return reflect.Invalid
}

func isShortArray(value goja.Value) bool {
	switch cellKind(value) {
	case reflect.Int8, reflect.Int16:
		return true
	case reflect.Uint8:
		return orUndefined(value.(*goja.Object).GetSymbol(goja.SymToStringTag)).String() != "Uint8ClampedArray"
	}
	return false
}

// mayHoldHugeNumbers reports whether a value is a list whose items are not known to be small integers.
func mayHoldHugeNumbers(value goja.Value) bool {
	object, isObject := value.(*goja.Object)
	kind := cellKind(value)
	return isObject && object.ExportType() != reflect.TypeFor[goja.ArrayBuffer]() && (kind == reflect.Invalid || kind == reflect.Float32 || kind == reflect.Float64)
}

// amendShortArray returns the class to take the place of one of shortArrayClasses.
func (globals *Globals) amendShortArray(original *goja.Object) *goja.Object {
	realm := globals.realm
	if !slices.ContainsFunc(shortArrayClasses, func(name string) bool { return globals.amended[name] != nil }) {
		globals.amendTypedArrays(original.Prototype())
	}
	name := original.Get("name").String()
	class := realm.replaceClass(original, func(call goja.ConstructorCall, construct func() *goja.Object) *goja.Object {
		if call.NewTarget == nil && realm.isCalledWithoutNew(name) {
			panic(realm.NewError("TypeError", "Constructor %s requires 'new'", name))
		}
		if mayHoldHugeNumbers(call.Argument(0)) {
			call.Arguments[0] = globals.newUint16Array(call.Argument(0))
		}
		return construct()
	})
	_ = class.SetPrototype(original.Prototype())
	_ = class.DefineDataProperty("BYTES_PER_ELEMENT", original.Get("BYTES_PER_ELEMENT"), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
	for _, method := range [...]string{"fromBase64", "fromHex"} {
		if function := original.Get(method); function != nil {
			Hidden(class, method, function)
		}
	}
	return class
}

// newUint16Array is a way round, since goja converts rightly for that class.
func (globals *Globals) newUint16Array(source goja.Value) *goja.Object {
	array, err := globals.realm.VM.New(globals.intrinsic("Uint16Array"), source)
	if thrown := globals.realm.exception(err); thrown != nil {
		panic(thrown)
	}
	return array
}

// amendTypedArrays amends the methods that all typed arrays inherit.
func (globals *Globals) amendTypedArrays(base *goja.Object) {
	realm, prototype := globals.realm, prototypeOf(base)
	isOnShortArray := func(call goja.FunctionCall) bool { return isShortArray(call.This) }
	realm.reduceArgument(prototype, "fill", 0, isOnShortArray)
	realm.reduceArgument(prototype, "with", 1, isOnShortArray)
	realm.wrap(prototype, "set", func(original Native, call goja.FunctionCall) goja.Value {
		if source := call.Argument(0); isShortArray(call.This) && mayHoldHugeNumbers(source) {
			// The class would iterate the source, which this method does not.
			copied := globals.newUint16Array(realm.VM.ToValue(max(Get(source.(*goja.Object), "length").ToInteger(), 0)))
			original(goja.FunctionCall{This: copied, Arguments: []goja.Value{source}})
			call.Arguments = append([]goja.Value{copied}, Rest(call, 1)...)
		}
		return original(call)
	})
	realm.wrap(prototype, "map", func(original Native, call goja.FunctionCall) goja.Value {
		if isShortArray(call.This) && IsFunction(call.Argument(0)) {
			call.Arguments = []goja.Value{realm.reducing(call.Argument(0)), call.Argument(1)}
		}
		return original(call)
	})
	isShortClass := func(value goja.Value) bool {
		class, _ := value.(*goja.Object)
		for ; class != nil; class = class.Prototype() {
			if slices.ContainsFunc(shortArrayClasses, func(name string) bool { return globals.amended[name] == class }) {
				return true
			}
		}
		return false
	}
	realm.wrap(base, "from", func(original Native, call goja.FunctionCall) goja.Value {
		if mapper := call.Argument(1); isShortClass(call.This) && (IsFunction(mapper) || goja.IsUndefined(mapper)) {
			call.Arguments = []goja.Value{call.Argument(0), realm.reducing(mapper), call.Argument(2)}
		}
		return original(call)
	})
	realm.wrap(base, "of", func(original Native, call goja.FunctionCall) goja.Value {
		if isShortClass(call.This) {
			call.Arguments = Rest(call, 0)
			for index, item := range call.Arguments {
				call.Arguments[index] = realm.reduced(item)
			}
		}
		return original(call)
	})
}

// reducing makes a mapper that reduces what the given one returns, or the item if that is undefined.
func (realm *Realm) reducing(mapper goja.Value) goja.Value {
	return realm.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		if goja.IsUndefined(mapper) {
			return realm.reduced(call.Argument(0))
		}
		return realm.reduced(realm.MustCall(mapper, call.This, call.Arguments...))
	})
}

func (realm *Realm) reduceArgument(holder *goja.Object, method string, index int, applies func(goja.FunctionCall) bool) {
	realm.wrap(holder, method, func(original Native, call goja.FunctionCall) goja.Value {
		if index < len(call.Arguments) && applies(call) {
			call.Arguments = Rest(call, 0)
			call.Arguments[index] = realm.reduced(call.Arguments[index])
		}
		return original(call)
	})
}

func (realm *Realm) amendDataView(prototype *goja.Object) {
	for _, method := range [...]string{"setInt8", "setUint8", "setInt16"} {
		realm.reduceArgument(prototype, method, 1, func(goja.FunctionCall) bool { return true })
	}
}

func (realm *Realm) amendReflect(reflection *goja.Object) {
	realm.reduceArgument(reflection, "set", 2, func(call goja.FunctionCall) bool {
		key := call.Argument(1)
		return isShortArray(call.Argument(0)) && (goja.IsNumber(key) || goja.IsString(key) && !goja.IsNaN(key.ToNumber()))
	})
}

// shortCells stands for a short array on the left of an assignment.
type shortCells struct {
	array, proxy *goja.Object
}

// cellsOf is what TargetHook returns for a short array. A loop asks for the same one again and again.
func (globals *Globals) cellsOf(array *goja.Object) *goja.Object {
	if last := globals.lastCells; last.array == array {
		return last.proxy
	}
	realm := globals.realm
	proxy := realm.VM.NewProxy(array, &goja.ProxyTrapConfig{
		SetIdx: func(_ *goja.Object, index int, value, _ goja.Value) bool {
			return array.Set(strconv.Itoa(index), realm.reduced(value)) == nil
		},
		Set: func(_ *goja.Object, name string, value, _ goja.Value) bool { return array.Set(name, value) == nil },
		SetSym: func(_ *goja.Object, key *goja.Symbol, value, _ goja.Value) bool {
			return array.SetSymbol(key, value) == nil
		},
	})
	globals.lastCells = shortCells{array, realm.VM.ToValue(proxy).(*goja.Object)}
	return globals.lastCells.proxy
}
