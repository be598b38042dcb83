package engine

import (
	"cmp"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// newPromiseModule makes the Promise constructor and its prototype.
func newPromiseModule(realm *Realm) goja.Value {
	vm := realm.VM
	realm.Promises.states = map[*goja.Object]*Promise{}
	realm.Promises.constructor = vm.ToValue(realm.Promises.construct).(*goja.Object)
	realm.rename(realm.Promises.constructor, "Promise")
	realm.Promises.prototype = realm.Promises.constructor.Get("prototype").(*goja.Object)
	realm.Promises.then = realm.Function("then", realm.Promises.callThen)

	Hidden(realm.Promises.prototype, "constructor", realm.Promises.constructor)
	Hidden(realm.Promises.prototype, "then", realm.Promises.then)
	Hidden(realm.Promises.prototype, "catch", realm.Function("catch", func(call goja.FunctionCall) goja.Value {
		return realm.Promises.invokeThen("catch", call.This, goja.Undefined(), call.Argument(0))
	}))
	Hidden(realm.Promises.prototype, "finally", realm.Function("finally", realm.Promises.finally))
	_ = realm.Promises.prototype.DefineDataPropertySymbol(goja.SymToStringTag, vm.ToValue("Promise"), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)

	species := vm.ToValue(func(call goja.FunctionCall) goja.Value { return call.This })
	_ = realm.Promises.constructor.DefineAccessorPropertySymbol(goja.SymSpecies, species, nil, goja.FLAG_TRUE, goja.FLAG_FALSE)
	Hidden(realm.Promises.constructor, "resolve", realm.Function("resolve", func(call goja.FunctionCall) goja.Value {
		return realm.Promises.resolve(call.This, call.Argument(0))
	}))
	for _, name := range [...]string{"reject", "all", "allSettled", "any", "race", "withResolvers"} {
		Hidden(realm.Promises.constructor, name, realm.Function(name, func(call goja.FunctionCall) goja.Value {
			// A generator that a combinator iterates over may make calls of its own.
			defer func(outer string) { realm.Promises.thenAPI = outer }(realm.Promises.thenAPI)
			realm.Promises.thenAPI = "Promise." + name
			return realm.MustCall(realm.Promises.gojaPromise.Get(name), call.This, call.Arguments...)
		}))
	}
	Hidden(realm.Promises.constructor, "try", realm.Function("try", realm.Promises.try))
	exports := vm.NewObject()
	_ = exports.Set("Promise", realm.Promises.constructor)
	return exports
}

func (promises *Promises) construct(call goja.ConstructorCall) *goja.Object {
	realm := promises.realm
	executor := call.Argument(0)
	if !IsFunction(executor) {
		panic(realm.VM.NewTypeError("Promise resolver %s is not a function", realm.Describe(executor)))
	}
	promise := promises.New()
	promise.attach(call.This)
	resolve, reject := promise.resolvingFunctions()
	if _, thrown := realm.Call(executor, nil, resolve, reject); thrown != nil {
		realm.MustCall(reject, nil, thrown.Value())
	}
	return call.This
}

// checkCallee is CalleeHook. goja does not tell a native constructor whether `new` was used.
func (promises *Promises) checkCallee(call goja.FunctionCall) goja.Value {
	if call.Argument(0) == goja.Value(promises.constructor) {
		panic(promises.realm.VM.NewTypeError("Promise constructor cannot be invoked without 'new'"))
	}
	return call.Argument(0)
}

// newCapability makes a promise of any constructor, and the function that resolves or rejects it.
func (promises *Promises) newCapability(constructor goja.Value) (*goja.Object, continuation) {
	realm := promises.realm
	if constructor == goja.Value(promises.constructor) {
		promise := promises.New()
		return promise.Object(), promise.complete
	}
	var resolve, reject goja.Value
	object, err := realm.VM.New(constructor, realm.Function("", func(call goja.FunctionCall) goja.Value {
		resolve, reject = call.Argument(0), call.Argument(1)
		return nil
	}))
	if thrown := realm.exception(err); thrown != nil {
		panic(thrown)
	}
	if !IsFunction(resolve) || !IsFunction(reject) {
		panic(realm.VM.NewTypeError("Promise resolve or reject function is not callable"))
	}
	return object, func(value goja.Value, isRejected bool) {
		settle := resolve
		if isRejected {
			settle = reject
		}
		if _, thrown := realm.Call(settle, nil, value); thrown != nil {
			realm.Host.ReportError(thrown)
		}
	}
}

func (promises *Promises) speciesOf(promise *goja.Object) goja.Value {
	if constructor, ok := promise.Get("constructor").(*goja.Object); ok {
		if species := constructor.GetSymbol(goja.SymSpecies); !IsNullish(species) {
			return species
		}
	}
	return promises.constructor
}

func (promises *Promises) resolve(constructor, value goja.Value) goja.Value {
	if _, ok := constructor.(*goja.Object); !ok {
		panic(promises.realm.VM.NewTypeError("PromiseResolve called on non-object"))
	}
	if promise := promises.Of(value); promise != nil && promise.object.Get("constructor") == constructor {
		return value
	}
	object, complete := promises.newCapability(constructor)
	complete(value, false)
	return object
}

// try is Promise.try.
func (promises *Promises) try(call goja.FunctionCall) goja.Value {
	run := func() (result goja.Value, isRejected bool) {
		result, thrown := promises.realm.Call(call.Argument(0), nil, Rest(call, 1)...)
		if thrown != nil {
			return thrown.Value(), true
		}
		return result, false
	}
	if promises.realm.Request.Model.PromiseTryAdopts {
		object, complete := promises.newCapability(call.This)
		complete(run())
		return object
	}
	result, isRejected := run()
	if !isRejected {
		return promises.resolve(call.This, result)
	}
	object, complete := promises.newCapability(call.This)
	complete(result, true)
	return object
}

func (promises *Promises) callThen(call goja.FunctionCall) goja.Value {
	realm := promises.realm
	promise := promises.Of(call.This)
	if promise == nil {
		panic(realm.VM.NewTypeError("Method Promise.prototype.then called on incompatible receiver %s", realm.Describe(call.This)))
	}
	onFulfilled, onRejected := call.Argument(0), call.Argument(1)
	job := realm.Jobs.New(trace.Microtask, cmp.Or(promises.thenAPI, "then"))
	// The object is most of what a promise costs, and that of a last `then` is never seen.
	derived, isUnseen := goja.Undefined(), realm.Places.isResultDiscarded()
	var complete continuation
	if species := promises.speciesOf(promise.object); isUnseen && species == goja.Value(promises.constructor) {
		complete = promises.New().complete
	} else {
		derived, complete = promises.newCapability(species)
	}
	promise.Subscribe(job, func(value goja.Value, isRejected bool) {
		handler := onFulfilled
		if isRejected {
			handler = onRejected
		}
		if !IsFunction(handler) {
			complete(value, isRejected)
		} else if result, thrown := realm.Call(handler, nil, value); thrown != nil {
			complete(thrown.Value(), true)
		} else {
			complete(result, false)
		}
	})
	return derived
}

func (promises *Promises) invokeThen(api string, promise goja.Value, handlers ...goja.Value) goja.Value {
	defer func(outer string) { promises.thenAPI = outer }(promises.thenAPI)
	promises.thenAPI = api
	return promises.realm.Invoke(promise, "then", handlers...)
}

func (promises *Promises) finally(call goja.FunctionCall) goja.Value {
	realm := promises.realm
	promise, onFinally := call.This.ToObject(realm.VM), call.Argument(0)
	constructor := promises.speciesOf(promise)
	if !IsFunction(onFinally) {
		return promises.invokeThen("finally", promise, onFinally, onFinally)
	}
	handler := func(isRejected bool) goja.Value {
		return realm.Function("", func(call goja.FunctionCall) goja.Value {
			value := call.Argument(0)
			finished := promises.resolve(constructor, realm.MustCall(onFinally, nil))
			return promises.invokeThen("finally", finished, realm.Function("", func(goja.FunctionCall) goja.Value {
				if isRejected {
					panic(value)
				}
				return value
			}))
		})
	}
	return promises.invokeThen("finally", promise, handler(false), handler(true))
}
