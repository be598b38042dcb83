package engine

import (
	"cmp"

	"github.com/dop251/goja"

	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// newPromiseModule makes the Promise constructor and its prototype.
func newPromiseModule(realm *Realm) goja.Value {
	vm := realm.VM
	realm.promises = map[*goja.Object]*Promise{}
	realm.constructor = vm.ToValue(realm.constructPromise).(*goja.Object)
	realm.rename(realm.constructor, "Promise")
	realm.prototype = realm.constructor.Get("prototype").(*goja.Object)
	realm.then = realm.Function("then", realm.promiseThen)

	Hidden(realm.prototype, "constructor", realm.constructor)
	Hidden(realm.prototype, "then", realm.then)
	Hidden(realm.prototype, "catch", realm.Function("catch", func(call goja.FunctionCall) goja.Value {
		return realm.invokeThen("catch", call.This, goja.Undefined(), call.Argument(0))
	}))
	Hidden(realm.prototype, "finally", realm.Function("finally", realm.promiseFinally))
	_ = realm.prototype.DefineDataPropertySymbol(goja.SymToStringTag, vm.ToValue("Promise"), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)

	species := vm.ToValue(func(call goja.FunctionCall) goja.Value { return call.This })
	_ = realm.constructor.DefineAccessorPropertySymbol(goja.SymSpecies, species, nil, goja.FLAG_TRUE, goja.FLAG_FALSE)
	Hidden(realm.constructor, "resolve", realm.Function("resolve", func(call goja.FunctionCall) goja.Value {
		return realm.promiseResolve(call.This, call.Argument(0))
	}))
	for _, name := range [...]string{"reject", "all", "allSettled", "any", "race", "withResolvers"} {
		Hidden(realm.constructor, name, realm.Function(name, func(call goja.FunctionCall) goja.Value {
			// A generator that a combinator iterates over may make calls of its own.
			defer func(outer string) { realm.thenAPI = outer }(realm.thenAPI)
			realm.thenAPI = "Promise." + name
			return realm.MustCall(realm.gojaPromise.Get(name), call.This, call.Arguments...)
		}))
	}
	Hidden(realm.constructor, "try", realm.Function("try", realm.promiseTry))
	exports := vm.NewObject()
	_ = exports.Set("Promise", realm.constructor)
	return exports
}

func (realm *Realm) constructPromise(call goja.ConstructorCall) *goja.Object {
	executor := call.Argument(0)
	if !IsFunction(executor) {
		panic(realm.VM.NewTypeError("Promise resolver %s is not a function", realm.Describe(executor)))
	}
	promise := realm.NewPromise()
	promise.attach(call.This)
	resolve, reject := promise.resolvingFunctions()
	if _, thrown := realm.Call(executor, nil, resolve, reject); thrown != nil {
		realm.MustCall(reject, nil, thrown.Value())
	}
	return call.This
}

// checkCallee is CalleeHook. goja does not tell a native constructor whether `new` was used.
func (realm *Realm) checkCallee(call goja.FunctionCall) goja.Value {
	if call.Argument(0) == goja.Value(realm.constructor) {
		panic(realm.VM.NewTypeError("Promise constructor cannot be invoked without 'new'"))
	}
	return call.Argument(0)
}

// newCapability makes a promise of any constructor, and the function that resolves or rejects it.
func (realm *Realm) newCapability(constructor goja.Value) (*goja.Object, continuation) {
	if constructor == goja.Value(realm.constructor) {
		promise := realm.NewPromise()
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

func (realm *Realm) speciesOf(promise *goja.Object) goja.Value {
	if constructor, ok := promise.Get("constructor").(*goja.Object); ok {
		if species := constructor.GetSymbol(goja.SymSpecies); !IsNullish(species) {
			return species
		}
	}
	return realm.constructor
}

func (realm *Realm) promiseResolve(constructor, value goja.Value) goja.Value {
	if _, ok := constructor.(*goja.Object); !ok {
		panic(realm.VM.NewTypeError("PromiseResolve called on non-object"))
	}
	if promise := realm.PromiseOf(value); promise != nil && promise.object.Get("constructor") == constructor {
		return value
	}
	object, complete := realm.newCapability(constructor)
	complete(value, false)
	return object
}

// promiseTry hands back a promise that its callback returns in Chromium. Node 24 resolves a new one
// with it, which takes two microtasks more.
func (realm *Realm) promiseTry(call goja.FunctionCall) goja.Value {
	run := func() (result goja.Value, isRejected bool) {
		result, thrown := realm.Call(call.Argument(0), nil, Rest(call, 1)...)
		if thrown != nil {
			return thrown.Value(), true
		}
		return result, false
	}
	if realm.Request.Model != model.Browser {
		object, complete := realm.newCapability(call.This)
		complete(run())
		return object
	}
	result, isRejected := run()
	if !isRejected {
		return realm.promiseResolve(call.This, result)
	}
	object, complete := realm.newCapability(call.This)
	complete(result, true)
	return object
}

func (realm *Realm) promiseThen(call goja.FunctionCall) goja.Value {
	promise := realm.PromiseOf(call.This)
	if promise == nil {
		panic(realm.VM.NewTypeError("Method Promise.prototype.then called on incompatible receiver %s", realm.Describe(call.This)))
	}
	onFulfilled, onRejected := call.Argument(0), call.Argument(1)
	job := realm.NewJob(trace.Microtask, cmp.Or(realm.thenAPI, "then"))
	// The object is most of what a promise costs, and that of a last `then` is never seen.
	derived, isUnseen := goja.Undefined(), realm.isResultDiscarded()
	var complete continuation
	if species := realm.speciesOf(promise.object); isUnseen && species == goja.Value(realm.constructor) {
		complete = realm.NewPromise().complete
	} else {
		derived, complete = realm.newCapability(species)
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

func (realm *Realm) invokeThen(api string, promise goja.Value, handlers ...goja.Value) goja.Value {
	defer func(outer string) { realm.thenAPI = outer }(realm.thenAPI)
	realm.thenAPI = api
	return realm.Invoke(promise, "then", handlers...)
}

func (realm *Realm) promiseFinally(call goja.FunctionCall) goja.Value {
	promise, onFinally := call.This.ToObject(realm.VM), call.Argument(0)
	constructor := realm.speciesOf(promise)
	if !IsFunction(onFinally) {
		return realm.invokeThen("finally", promise, onFinally, onFinally)
	}
	handler := func(isRejected bool) goja.Value {
		return realm.Function("", func(call goja.FunctionCall) goja.Value {
			value := call.Argument(0)
			finished := realm.promiseResolve(constructor, realm.MustCall(onFinally, nil))
			return realm.invokeThen("finally", finished, realm.Function("", func(goja.FunctionCall) goja.Value {
				if isRejected {
					panic(value)
				}
				return value
			}))
		})
	}
	return realm.invokeThen("finally", promise, handler(false), handler(true))
}
