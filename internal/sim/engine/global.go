package engine

import (
	"github.com/dop251/goja"
)

// RealType says what the real runtime has under a name.
type RealType byte

// The real types.
const (
	Absent       RealType = 0
	RealFunction RealType = 'f'
	RealObject   RealType = 'o'
	// RealValue is a primitive, or an accessor whose value is not known.
	RealValue RealType = 'v'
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

// Extend gives an object the exports of a module, which is loaded when a property is first missed.
func (realm *Realm) Extend(object *goja.Object, module string) {
	get := func(name string) goja.Value { return realm.Require(module).Get(name) }
	realm.AddFallback(object, func(name string) bool { return get(name) != nil }, get)
}

// Guard makes each member that the real runtime has in scope, and that the object lacks, end the
// run when it is used. Messages call it label.name.
func (realm *Realm) Guard(object *goja.Object, scope, label string) {
	inherited := object.Prototype()
	realType := func(name string) RealType {
		found := realm.Host.RealMember(scope, name)
		if found != Absent && inherited != nil && realm.hasProperty(inherited, name) {
			return Absent
		}
		return found
	}
	realm.AddFallback(object,
		func(name string) bool { return realType(name) != Absent },
		func(name string) goja.Value { return realm.Unmodelled(label+"."+name, realType(name)) })
}

func (realm *Realm) hasProperty(object *goja.Object, name string) bool {
	return realm.Invoke(realm.VM.Get("Reflect"), "has", object, realm.VM.ToValue(name)).ToBoolean()
}

// Unmodelled stands for something real that the model lacks. A function or object can be tested,
// with typeof or for truth, and passed around; any other use ends the run. It is nil for Absent.
func (realm *Realm) Unmodelled(name string, realType RealType) goja.Value {
	stop := func() { realm.StopUnmodelled(name) }
	var target *goja.Object
	switch realType {
	case Absent:
		return nil
	case RealValue:
		stop()
	case RealObject:
		target = realm.VM.NewObject()
	case RealFunction:
		target = realm.VM.ToValue(func(goja.ConstructorCall) *goja.Object { return nil }).(*goja.Object)
	}
	return realm.VM.ToValue(realm.VM.NewProxy(target, &goja.ProxyTrapConfig{
		Get: func(_ *goja.Object, property string, _ goja.Value) goja.Value {
			// A class may extend it, and instanceof may ask, without anything running.
			if property == "prototype" && realType == RealFunction {
				return target.Get(property)
			}
			realm.StopUnmodelled(name + "." + property)
			return nil
		},
		Set:       func(*goja.Object, string, goja.Value, goja.Value) bool { stop(); return false },
		Has:       func(*goja.Object, string) bool { stop(); return false },
		OwnKeys:   func(*goja.Object) *goja.Object { stop(); return nil },
		Apply:     func(*goja.Object, goja.Value, []goja.Value) goja.Value { stop(); return nil },
		Construct: func(*goja.Object, []goja.Value, *goja.Object) *goja.Object { stop(); return nil },
	}))
}

func (realm *Realm) installGlobals() {
	realm.libraries = append(realm.Host.Libraries(), languageLibrary())
	realm.builtins = map[string]*goja.Object{}
	global := realm.VM.GlobalObject()
	realm.gojaPromise = global.Get("Promise").(*goja.Object)
	_ = global.Delete("Promise")
	_ = global.Delete("GoError")
	Hidden(global, StepHook, realm.VM.ToValue(realm.step))
	realm.AddFallback(global, func(name string) bool {
		return realm.hook(name) != nil || realm.moduleOfGlobal(name) != "" || realm.Host.RealGlobal(name) != Absent
	}, func(name string) goja.Value {
		value := realm.buildGlobal(name)
		if value != nil && realm.Host.UseGlobal(name) {
			Hidden(global, name, value)
		}
		return value
	})
}

func (realm *Realm) moduleOfGlobal(name string) string {
	for _, library := range realm.libraries {
		if module := library.Globals[name]; module != "" {
			return module
		}
	}
	return ""
}

func (realm *Realm) buildGlobal(name string) goja.Value {
	if hook := realm.hook(name); hook != nil {
		return realm.VM.ToValue(hook)
	}
	if module := realm.moduleOfGlobal(name); module != "" {
		return realm.Require(module).Get(name)
	}
	return realm.Unmodelled(name, realm.Host.RealGlobal(name))
}

func (realm *Realm) hook(name string) Native {
	switch name {
	case SkipHook:
		return realm.skip
	case TotalHook:
		return realm.skippedTotal
	case AwaitHook:
		return realm.announce(awaiting)
	case YieldHook:
		return realm.announce(yielding)
	case DelegateHook:
		return realm.announce(delegating)
	case EndHook:
		return realm.announce(ending)
	case ImportHook:
		return realm.importDynamically
	case AsyncHook:
		return realm.startAsyncFunction
	case AsyncGeneratorHook:
		return realm.newAsyncGenerator
	case ForAwaitHook:
		return func(call goja.FunctionCall) goja.Value { return realm.asyncIterator(call.Argument(0)) }
	case CaughtHook:
		return func(call goja.FunctionCall) goja.Value {
			realm.reword(call.Argument(0))
			return goja.Undefined()
		}
	case CalleeHook:
		return realm.checkCallee
	case NullishHook:
		return realm.noteNullish
	case ReplacedHook:
		return realm.keepOriginal
	case DisposeHook:
		return realm.dispose
	}
	return nil
}
