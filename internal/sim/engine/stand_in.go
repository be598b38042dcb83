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

// StandIns takes the place of what the real runtime has and the model lacks.
type StandIns struct{ realm *Realm }

// Guard makes each member that the real runtime has in scope, and that the object lacks, end the
// run when it is used. Messages call it label.name.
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

// For stands for something real that the model lacks. A function or object can be tested,
// with typeof or for truth, and passed around; any other use ends the run. It is nil for Absent.
func (standIns *StandIns) For(name string, realType RealType) goja.Value {
	realm := standIns.realm
	stop := func() { realm.Record.StopUnmodelled(name) }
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
			realm.Record.StopUnmodelled(name + "." + property)
			return nil
		},
		Set:       func(*goja.Object, string, goja.Value, goja.Value) bool { stop(); return false },
		Has:       func(*goja.Object, string) bool { stop(); return false },
		OwnKeys:   func(*goja.Object) *goja.Object { stop(); return nil },
		Apply:     func(*goja.Object, goja.Value, []goja.Value) goja.Value { stop(); return nil },
		Construct: func(*goja.Object, []goja.Value, *goja.Object) *goja.Object { stop(); return nil },
	}))
}
