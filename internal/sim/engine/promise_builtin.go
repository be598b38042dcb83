package engine

import (
	"cmp"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// builtin returns the Promise constructor, which is made on first use.
func (promises *Promises) builtin() *goja.Object {
	if promises.constructor != nil {
		return promises.constructor
	}
	realm := promises.realm
	prototype := realm.VM.NewObject()
	class := realm.newClass("Promise", 1, prototype, promises.construct)
	promises.constructor, promises.prototype, promises.states = class, prototype, map[*goja.Object]*Promise{}
	promises.then = realm.builtinFunction("then", 2, promises.callThen)
	Hidden(prototype, "then", promises.then)
	realm.define(prototype, "catch", 1, func(call goja.FunctionCall) goja.Value {
		return promises.invokeThen("catch", call.This, goja.Undefined(), call.Argument(0))
	})
	realm.define(prototype, "finally", 1, promises.finally)
	realm.tag(prototype, "Promise")

	species := realm.Function("get [Symbol.species]", func(call goja.FunctionCall) goja.Value { return call.This })
	_ = class.DefineAccessorPropertySymbol(goja.SymSpecies, species, nil, goja.FLAG_TRUE, goja.FLAG_FALSE)
	for _, name := range [...]string{"all", "allSettled", "any", "race"} {
		realm.define(class, name, 1, func(call goja.FunctionCall) goja.Value { return promises.combine(name, call) })
	}
	realm.define(class, "resolve", 1, func(call goja.FunctionCall) goja.Value { return promises.resolve(call.This, call.Argument(0)) })
	realm.define(class, "reject", 1, func(call goja.FunctionCall) goja.Value {
		object, complete := promises.newCapability(call.This)
		complete(call.Argument(0), true)
		return object
	})
	realm.define(class, "withResolvers", 0, func(call goja.FunctionCall) goja.Value {
		made, result := promises.newResolvers(call.This), realm.VM.NewObject()
		_, _, _ = result.Set("promise", made.promise), result.Set("resolve", made.resolve), result.Set("reject", made.reject)
		return result
	})
	realm.define(class, "try", 1, promises.try)
	realm.Globals.leaveOutNewer("Promise", class)
	return class
}

func (promises *Promises) construct(call goja.ConstructorCall) *goja.Object {
	realm := promises.realm
	if call.NewTarget == nil && realm.isCalledWithoutNew("Promise") {
		panic(realm.NewError("TypeError", "Promise constructor cannot be invoked without 'new'"))
	}
	executor := call.Argument(0)
	if !IsFunction(executor) {
		panic(realm.NewError("TypeError", "Promise resolver %s is not a function", realm.Describe(executor)))
	}
	promise := promises.New()
	promise.attach(call.This)
	resolve, reject := promise.resolvingFunctions()
	if _, thrown := realm.Call(executor, nil, resolve, reject); thrown != nil {
		realm.MustCall(reject, nil, thrown.Value())
	}
	return call.This
}

// resolvers is the standard's PromiseCapability.
type resolvers struct {
	promise         *goja.Object
	resolve, reject goja.Value
}

func (promises *Promises) newResolvers(constructor goja.Value) resolvers {
	realm, made := promises.realm, resolvers{resolve: goja.Undefined(), reject: goja.Undefined()}
	if constructor == goja.Value(promises.constructor) {
		promise := promises.New()
		made.promise = promise.Object()
		made.resolve, made.reject = promise.resolvingFunctions()
		return made
	}
	construct, ok := goja.AssertConstructor(constructor)
	if !ok {
		panic(realm.NewError("TypeError", "%s is not a constructor", realm.Describe(constructor)))
	}
	var err error
	made.promise, err = construct(constructor.(*goja.Object), realm.builtinFunction("", 2, func(call goja.FunctionCall) goja.Value {
		if !goja.IsUndefined(made.resolve) || !goja.IsUndefined(made.reject) {
			panic(realm.NewError("TypeError", "Promise executor has already been invoked with non-undefined arguments"))
		}
		made.resolve, made.reject = call.Argument(0), call.Argument(1)
		return nil
	}))
	if thrown := realm.exception(err); thrown != nil {
		panic(thrown)
	}
	if !IsFunction(made.resolve) || !IsFunction(made.reject) {
		panic(realm.NewError("TypeError", "Promise resolve or reject function is not callable"))
	}
	return made
}

// newCapability makes a promise of any constructor, and the function that resolves or rejects it.
// That throws what a subclass's functions throw.
func (promises *Promises) newCapability(constructor goja.Value) (*goja.Object, continuation) {
	if constructor == goja.Value(promises.constructor) {
		promise := promises.New()
		return promise.Object(), promise.complete
	}
	made := promises.newResolvers(constructor)
	return made.promise, func(value goja.Value, isRejected bool) {
		settle := made.resolve
		if isRejected {
			settle = made.reject
		}
		promises.realm.MustCall(settle, nil, value)
	}
}

func (promises *Promises) speciesOf(promise *goja.Object) goja.Value {
	constructor := Get(promise, "constructor")
	if goja.IsUndefined(constructor) {
		return promises.constructor
	}
	class, ok := constructor.(*goja.Object)
	if !ok {
		panic(promises.realm.NewError("TypeError", "The .constructor property is not an object"))
	}
	species := class.GetSymbol(goja.SymSpecies)
	if IsNullish(species) || species == goja.Value(promises.constructor) {
		return promises.constructor
	}
	if _, ok := goja.AssertConstructor(species); !ok {
		panic(promises.realm.NewError("TypeError", "object.constructor[Symbol.species] is not a constructor"))
	}
	return species
}

// reporting is for a job, where nothing else would catch what a subclass's resolving functions throw.
func (promises *Promises) reporting(complete continuation) continuation {
	return func(value goja.Value, isRejected bool) {
		if thrown := promises.realm.Try(func() { complete(value, isRejected) }); thrown != nil {
			promises.realm.Host.ReportError(thrown)
		}
	}
}

func (promises *Promises) resolve(constructor, value goja.Value) goja.Value {
	if _, ok := constructor.(*goja.Object); !ok {
		panic(promises.realm.NewError("TypeError", "PromiseResolve called on non-object"))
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
		panic(realm.VM.NewTypeError("Method Promise.prototype.then called on incompatible receiver #<Object>"))
	}
	onFulfilled, onRejected := call.Argument(0), call.Argument(1)
	job := realm.Jobs.New(trace.Microtask, cmp.Or(promises.thenAPI, "then"))
	// The object is most of what a promise costs, and that of a last `then` is never seen.
	derived, isUnseen := goja.Undefined(), realm.Places.isResultDiscarded()
	var complete continuation
	if species := promises.speciesOf(promise.object); isUnseen && species == goja.Value(promises.constructor) {
		complete = promises.New().complete
	} else if derived, complete = promises.newCapability(species); species != goja.Value(promises.constructor) {
		complete = promises.reporting(complete)
	}
	promise.Subscribe(job, func(value goja.Value, isRejected bool) {
		handler := onFulfilled
		if isRejected {
			handler = onRejected
		}
		if !IsFunction(handler) {
			job.notePassing()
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
	promise, isObject := call.This.(*goja.Object)
	if !isObject {
		panic(realm.NewError("TypeError", "Promise.prototype.finally called on non-object"))
	}
	onFinally := call.Argument(0)
	constructor := promises.speciesOf(promise)
	if !IsFunction(onFinally) {
		return promises.invokeThen("finally", promise, onFinally, onFinally)
	}
	handler := func(isRejected bool) goja.Value {
		return realm.builtinFunction("", 1, func(call goja.FunctionCall) goja.Value {
			value := call.Argument(0)
			finished := promises.resolve(constructor, realm.MustCall(onFinally, nil))
			return promises.invokeThen("finally", finished, realm.Function("", func(goja.FunctionCall) goja.Value {
				realm.Jobs.current.notePassing()
				if isRejected {
					panic(value)
				}
				return value
			}))
		})
	}
	return promises.invokeThen("finally", promise, handler(false), handler(true))
}
