package engine

import (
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

func (realm *Realm) hasProperty(object *goja.Object, name string) bool {
	return realm.Invoke(realm.VM.Get("Reflect"), "has", object, realm.VM.ToValue(name)).ToBoolean()
}

// Globals builds each global when it is first looked up.
type Globals struct{ realm *Realm }

func (globals *Globals) install() {
	realm := globals.realm
	realm.Libraries.all = append(realm.Host.Libraries(), languageLibrary())
	realm.Libraries.modules = map[string]*goja.Object{}
	global := realm.VM.GlobalObject()
	realm.Promises.gojaPromise = global.Get("Promise").(*goja.Object)
	_ = global.Delete("Promise")
	_ = global.Delete("GoError")
	Hidden(global, StepHook, realm.VM.ToValue(realm.Budget.step))
	realm.AddFallback(global, func(name string) bool {
		return globals.hook(name) != nil || realm.Libraries.moduleOfGlobal(name) != "" || realm.Host.RealGlobal(name) != Absent
	}, func(name string) goja.Value {
		value := globals.build(name)
		if value != nil && realm.Host.UseGlobal(name) {
			Hidden(global, name, value)
		}
		return value
	})
}

func (globals *Globals) build(name string) goja.Value {
	realm := globals.realm
	if hook := globals.hook(name); hook != nil {
		return realm.VM.ToValue(hook)
	}
	if module := realm.Libraries.moduleOfGlobal(name); module != "" {
		return realm.Libraries.Require(module).Get(name)
	}
	return realm.StandIns.For(name, realm.Host.RealGlobal(name))
}

func (globals *Globals) hook(name string) Native {
	realm := globals.realm
	switch name {
	case SkipHook:
		return realm.skipper.skip
	case TotalHook:
		return realm.skipper.total
	case AwaitHook:
		return realm.async.announce(awaiting)
	case YieldHook:
		return realm.async.announce(yielding)
	case DelegateHook:
		return realm.async.announce(delegating)
	case EndHook:
		return realm.async.announce(ending)
	case ImportHook:
		return realm.Modules.importDynamically
	case AsyncHook:
		return realm.async.startFunction
	case AsyncGeneratorHook:
		return realm.async.newGenerator
	case ForAwaitHook:
		return func(call goja.FunctionCall) goja.Value { return realm.async.asyncIterator(call.Argument(0)) }
	case CaughtHook:
		return func(call goja.FunctionCall) goja.Value {
			realm.Errors.reword(call.Argument(0))
			return goja.Undefined()
		}
	case CalleeHook:
		return realm.Promises.checkCallee
	case NullishHook:
		return realm.Errors.noteNullish
	case ReplacedHook:
		return realm.Libraries.keepOriginal
	case DisposeHook:
		return realm.async.dispose
	}
	return nil
}
