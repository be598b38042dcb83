package engine

import (
	"reflect"

	"github.com/dop251/goja"
)

// forEach is `for (… of …)`, with V8's words for what cannot be iterated.
func (realm *Realm) forEach(iterable goja.Value, visit func(goja.Value)) {
	var method goja.Value
	if !IsNullish(iterable) {
		method = iterable.ToObject(realm.VM).GetSymbol(goja.SymIterator)
	}
	if !IsFunction(method) {
		panic(realm.NewError("TypeError", "%s%s", realm.typeAndValue(iterable), cannotIterate))
	}
	iterator, ok := realm.MustCall(method, iterable).(*goja.Object)
	if !ok {
		panic(realm.NewError("TypeError", "Result of the Symbol.iterator method is not an object"))
	}
	for next := Get(iterator, "next"); ; {
		value, done, thrown := realm.async.readIteratorResult(realm.MustCall(next, iterator), true)
		if thrown == nil && !done {
			if thrown = realm.Try(func() { visit(value) }); thrown != nil {
				realm.closeIterator(iterator)
			}
		}
		if thrown != nil {
			panic(thrown)
		}
		if done {
			return
		}
	}
}

// closeIterator is for when something has been thrown already, so it drops what the closing throws.
func (realm *Realm) closeIterator(iterator *goja.Object) {
	_ = realm.Try(func() {
		if method := iterator.Get("return"); !IsNullish(method) {
			realm.MustCall(method, iterator)
		}
	})
}

// typeAndValue names a value as V8's messages do where they have no source text for it.
func (realm *Realm) typeAndValue(value goja.Value) string {
	_, isObject := value.(*goja.Object)
	switch {
	case IsFunction(value):
		return "function"
	case isObject:
		return "object"
	case goja.IsNull(value):
		return "object null"
	case goja.IsNumber(value):
		return "number " + value.String()
	case goja.IsUndefined(value):
		return "undefined"
	case value.ExportType() == reflect.TypeFor[bool]():
		return "boolean " + value.String()
	}
	return realm.Describe(value)
}
