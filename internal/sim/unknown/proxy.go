package unknown

import (
	"slices"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
)

// The proxy serves the code that has no probes: built-ins, patterns, spreads and loops.

func (world *World) newProxy(value *Value) *goja.Object {
	vm := world.realm.VM
	property := func(content goja.Value) goja.PropertyDescriptor {
		return goja.PropertyDescriptor{Value: content, Writable: goja.FLAG_TRUE, Enumerable: goja.FLAG_TRUE, Configurable: goja.FLAG_TRUE}
	}
	return vm.ToValue(vm.NewProxy(world.values.target, &goja.ProxyTrapConfig{
		Get: func(_ *goja.Object, key string, receiver goja.Value) goja.Value {
			return world.getForBuiltIn(value, key, receiver)
		},
		GetSym: func(_ *goja.Object, key *goja.Symbol, receiver goja.Value) goja.Value {
			return world.getSymbol(value, key, receiver)
		},
		Set: func(_ *goja.Object, key string, content, receiver goja.Value) bool {
			// An instance of a class that extends an unknown keeps its own properties.
			if heir, ok := receiver.(*goja.Object); ok && heir != value.proxy {
				return heir.DefineDataProperty(key, content, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE) == nil
			}
			value.store(key, content)
			return true
		},
		SetSym:            func(*goja.Object, *goja.Symbol, goja.Value, goja.Value) bool { return true },
		DefineProperty:    func(*goja.Object, string, goja.PropertyDescriptor) bool { return true },
		DeleteProperty:    func(*goja.Object, string) bool { return true },
		PreventExtensions: func(*goja.Object) bool { return false },
		SetPrototypeOf:    func(_, _ *goja.Object) bool { return true },
		OwnKeys: func(*goja.Object) *goja.Object {
			keys := []any{world.markOf(value)}
			for _, key := range value.written {
				keys = append(keys, key)
			}
			return vm.NewArray(keys...)
		},
		GetOwnPropertyDescriptor: func(_ *goja.Object, key string) (none goja.PropertyDescriptor) {
			if slices.Contains(value.written, key) {
				return property(value.members[key])
			}
			return none
		},
		GetOwnPropertyDescriptorSym: func(_ *goja.Object, key *goja.Symbol) (none goja.PropertyDescriptor) {
			if key == value.mark {
				return property(value.proxy)
			}
			return none
		},
		Apply: func(_ *goja.Object, this goja.Value, arguments []goja.Value) goja.Value {
			return world.callOutside(world.callForBuiltIn(value), value, this, slices.Clone(arguments))
		},
		Construct: func(_ *goja.Object, arguments []goja.Value, newTarget *goja.Object) *goja.Object {
			if prototype, ok := newTarget.Get("prototype").(*goja.Object); ok && newTarget != value.proxy {
				return vm.CreateObject(prototype)
			}
			return world.callOutside(world.callForBuiltIn(value), value, nil, slices.Clone(arguments)).(*goja.Object)
		},
	})).(*goja.Object)
}

func (value *Value) store(key string, content goja.Value) {
	if value.members == nil {
		value.members = map[string]goja.Value{}
	}
	if !slices.Contains(value.written, key) {
		value.written = append(value.written, key)
	}
	value.members[key] = content
}

func (world *World) getForBuiltIn(value *Value, key string, receiver goja.Value) goja.Value {
	isOwn := receiver == goja.Value(value.proxy)
	switch key {
	case "then":
		if isOwn {
			return world.thenOf(value)
		}
		return goja.Undefined()
	case "toJSON":
		if isOwn {
			return world.coercion(value)
		}
		return goja.Undefined()
	case "length":
		// A built-in that asks takes it for a list.
		if isOwn && world.calls.builtIn != nil {
			return world.realm.VM.ToValue(len(world.elementsOf(value)))
		}
	}
	return world.memberOf(value, key)
}

// coercion is the method by which a built-in turns an unknown into text. What the built-in then
// gives is unknown too.
func (world *World) coercion(value *Value) goja.Value {
	return world.realm.Function("", func(goja.FunctionCall) goja.Value {
		if running := world.calls.builtIn; running != nil {
			running.hasCoerced = true
		}
		return world.realm.VM.ToValue(value.shown())
	})
}

func (world *World) getSymbol(value *Value, key *goja.Symbol, receiver goja.Value) goja.Value {
	switch {
	case key == value.mark:
		return value.proxy
	case key == goja.SymToPrimitive || key.String() == "nodejs.util.inspect.custom":
		if receiver == goja.Value(value.proxy) {
			return world.coercion(value)
		}
	case key == goja.SymIterator:
		return world.realm.Function("", func(goja.FunctionCall) goja.Value {
			return world.realm.Invoke(world.array(world.elementsOf(value)), "values")
		})
	case key.String() == "Symbol.asyncIterator":
		return world.realm.Function("", func(goja.FunctionCall) goja.Value { return world.asyncIterator(value) })
	case key.String() == "Symbol.dispose" || key.String() == "Symbol.asyncDispose":
		return world.memberOf(value, "dispose")
	}
	return goja.Undefined()
}

// asyncIterator waits for each element, and for the end.
func (world *World) asyncIterator(list *Value) goja.Value {
	realm, elements := world.realm, world.elementsOf(list)
	iterator := realm.VM.NewObject()
	realm.Method(iterator, "next", func(goja.FunctionCall) goja.Value {
		step := realm.VM.NewObject()
		if _ = step.Set("done", len(elements) == 0); len(elements) > 0 {
			_ = step.Set("value", elements[0])
			elements = elements[1:]
		}
		at := world.calls.current
		result := world.fresh(at, Value{Name: list.Name, Origin: Result, Parent: list})
		return world.newPromised(at, result, step, true).promise.Object()
	})
	return iterator
}

func (world *World) markOf(value *Value) *goja.Symbol {
	if value.mark == nil {
		if world.values.byMark == nil {
			world.values.byMark = map[*goja.Symbol]*Value{}
		}
		value.mark = goja.NewSymbol("..." + value.Name)
		world.values.byMark[value.mark] = value
	}
	return value.mark
}

// spreadInto returns the last unknown that was spread into an object, or nil.
func (world *World) spreadInto(object *goja.Object) (source *Value) {
	if len(world.values.byMark) == 0 || world.values.byProxy[object] != nil {
		return nil
	}
	for _, symbol := range object.Symbols() {
		if marked := world.values.byMark[symbol]; marked != nil {
			source = marked
		}
	}
	return source
}

// open makes what an object lacks a member of an unknown.
func (world *World) open(object *goja.Object, source *Value) {
	inherited := object.Prototype()
	world.realm.AddFallback(object, func(string) bool { return false }, func(key string) goja.Value {
		if key == "then" || key == "toJSON" || inherited != nil && inherited.Get(key) != nil {
			return nil
		}
		return world.memberOf(source, key)
	})
}

// withoutUnknownDecorators keeps an unknown decorator from replacing what it decorates.
func (world *World) withoutUnknownDecorators(decorators goja.Value) goja.Value {
	if world.unknownOf(decorators) != nil {
		return world.realm.Function("", func(goja.FunctionCall) goja.Value { return nil })
	}
	list, ok := decorators.(*goja.Object)
	if !ok || engine.IsFunction(list) {
		return decorators
	}
	kept := world.items(list)
	for index, decorator := range kept {
		kept[index] = world.withoutUnknownDecorators(decorator)
	}
	return world.array(kept)
}
