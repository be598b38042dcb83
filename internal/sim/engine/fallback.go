package engine

import (
	"reflect"

	"github.com/dop251/goja"
)

// fallback is an object in a prototype chain that answers for the properties which the object in
// front of it lacks.
type fallback struct {
	has func(name string) bool
	get func(name string) goja.Value
}

func (missing fallback) Has(name string) bool       { return missing.has(name) }
func (missing fallback) Get(name string) goja.Value { return missing.get(name) }
func (fallback) Set(string, goja.Value) bool        { return false }
func (fallback) Delete(string) bool                 { return true }
func (fallback) Keys() []string                     { return nil }

// AddFallback lets has and get answer for what an object lacks, ahead of its prototype. get returns
// nil for a name that it does not know.
func (realm *Realm) AddFallback(object *goja.Object, has func(string) bool, get func(string) goja.Value) {
	behind := realm.VM.NewDynamicObject(&fallback{has, get})
	_ = behind.SetPrototype(object.Prototype())
	_ = object.SetPrototype(behind)
}

// isGuarded reports whether an object or its own class has a fallback, as the host's do.
func isGuarded(object *goja.Object) bool {
	isFallback := func(holder *goja.Object) bool {
		return holder != nil && holder.ExportType() == reflect.TypeFor[*fallback]()
	}
	prototype := object.Prototype()
	return prototype != nil && (isFallback(prototype) || isFallback(prototype.Prototype()))
}

func (realm *Realm) hasProperty(object *goja.Object, name string) bool {
	return realm.reflect("has", object, realm.VM.ToValue(name)).ToBoolean()
}

// reflect calls a function of Reflect, for what goja's Go API lacks.
func (realm *Realm) reflect(function string, arguments ...goja.Value) goja.Value {
	return realm.Invoke(realm.Globals.intrinsic("Reflect"), function, arguments...)
}
