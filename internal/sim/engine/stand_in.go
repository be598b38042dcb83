package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/project"
	"loop-lsp/internal/trace"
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

// StandIns takes the place of what the real runtime has and the model lacks.
//
// A stand-in can be read, tested, wrapped, patched and extended. Calling it ends the run, and so does
// listing or converting one that is no function. Where not even the type of a value is known, a test
// of it could go either way, so reading it is an assumption. So is the call of a package that is ready
// for it to fail, in a `try` while it loads: that one throws.
type StandIns struct {
	realm *Realm
	made  map[string]goja.Value
}

// Guard gives a stand-in for each member that the real runtime has in scope, and that the object
// lacks. Messages call it label.name.
func (standIns *StandIns) Guard(object *goja.Object, scope, label string) {
	inherited := object.Prototype()
	realType := func(name string) RealType {
		found := standIns.realm.Host.RealMember(scope, name)
		if found != Absent && inherited != nil && standIns.realm.hasProperty(inherited, name) {
			return Absent
		}
		return found
	}
	standIns.realm.AddFallback(object,
		func(name string) bool { return realType(name) != Absent },
		func(name string) goja.Value { return standIns.For(label+"."+name, realType(name)) })
}

// For returns the stand-in of a name, and nil for Absent.
func (standIns *StandIns) For(name string, realType RealType) goja.Value {
	if realType == Absent {
		return nil
	}
	if realType == RealValue {
		standIns.realm.Record.Assume(trace.Because("engine.unknown-value", trace.With{"name": trace.Text(name)}))
	}
	if standIns.made[name] == nil {
		if standIns.made == nil {
			standIns.made = map[string]goja.Value{}
		}
		standIns.made[name] = standIns.build(name, realType)
	}
	return standIns.made[name]
}

// FailIfTried throws for what has no model, if a loading package is ready for that. Otherwise it returns.
func (standIns *StandIns) FailIfTried(name string) {
	realm := standIns.realm
	if _, isTrying := realm.Places.IsLoadingPackage(); isTrying {
		realm.Record.Assume(trace.Because("engine.failed-trial", trace.With{"name": trace.Text(name)}))
		panic(realm.NewError("Error", "%s is not available", name))
	}
}

func (standIns *StandIns) build(name string, realType RealType) goja.Value {
	realm := standIns.realm
	stop := func() {
		standIns.FailIfTried(name)
		realm.Record.StopUnmodelled(name)
	}
	target := realm.VM.NewObject()
	if realType != RealObject {
		target = realm.VM.ToValue(func(goja.ConstructorCall) *goja.Object { return nil }).(*goja.Object)
		realm.rename(target, name[strings.LastIndex(name, ".")+1:])
	}
	if realType == RealFunction {
		standIns.Guard(prototypeOf(target), name, name)
	}
	member := func(key string) goja.Value {
		// A value that is not known is a function only so that it can be called.
		if realType == RealValue && slices.Contains(functionMembers, key) {
			stop()
		}
		if own := target.Get(key); own != nil || isProbe(key) {
			return own
		}
		known := cmp.Or(realm.Host.RealMember(name+".constructor", key), RealValue)
		if realType == RealObject {
			known = cmp.Or(realm.Host.RealMember(name, key), RealValue)
		}
		return standIns.For(name+"."+key, known)
	}
	standIn := realm.VM.ToValue(realm.VM.NewProxy(target, &goja.ProxyTrapConfig{
		Get: func(_ *goja.Object, key string, _ goja.Value) goja.Value { return orUndefined(member(key)) },
		Has: func(_ *goja.Object, key string) bool { return member(key) != nil },
		GetSym: func(_ *goja.Object, key *goja.Symbol, _ goja.Value) goja.Value {
			if realType != RealFunction && (key == goja.SymToPrimitive || key == goja.SymIterator || key == goja.SymAsyncIterator) {
				stop()
			}
			// goja's instanceof cannot ask a proxy.
			if key == goja.SymHasInstance && realType != RealObject {
				return realm.Function("[Symbol.hasInstance]", func(call goja.FunctionCall) goja.Value {
					return standIns.hasInstance(name, Get(call.This.ToObject(realm.VM), "prototype"), target, call.Argument(0))
				})
			}
			return orUndefined(target.GetSymbol(key))
		},
		OwnKeys: func(*goja.Object) *goja.Object {
			if realType != RealFunction {
				stop()
			}
			return realm.reflect("ownKeys", target).(*goja.Object)
		},
		Apply:     func(*goja.Object, goja.Value, []goja.Value) goja.Value { stop(); return nil },
		Construct: func(*goja.Object, []goja.Value, *goja.Object) *goja.Object { stop(); return nil },
	}))
	if realType == RealFunction {
		Hidden(prototypeOf(target), "constructor", standIn)
	}
	return standIn
}

// hasInstance answers instanceof for a stand-in, or for a class that extends it. A modelled object may really be
// of a class that has no model, so a no is an assumption. Packages try many classes on every value, and are spared
// it for objects that are not the host's.
func (standIns *StandIns) hasInstance(name string, prototype goja.Value, target *goja.Object, value goja.Value) goja.Value {
	realm := standIns.realm
	answer := realm.Invoke(prototype, "isPrototypeOf", value)
	object, isObject := value.(*goja.Object)
	if isObject && !answer.ToBoolean() && prototype.SameAs(prototypeOf(target)) &&
		realm.Places.IsUserCalling() && (isGuarded(object) || !project.IsInstalled(realm.Places.Here().File)) {
		realm.Record.Assume(trace.Because("engine.no-instance", trace.With{"name": trace.Text(name)}))
	}
	return answer
}

var functionMembers = []string{"name", "length", "toString", "valueOf", "toJSON"}

// isProbe reports whether a key is one that libraries try on anything, and that no built-in has.
func isProbe(key string) bool {
	return key == "" || strings.ContainsAny(key[:1], "_$@") ||
		slices.Contains([]string{"then", "default", "toJSON", "inspect", "displayName", "nodeType", "pipe"}, key)
}
