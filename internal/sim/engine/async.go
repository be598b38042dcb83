package engine

import (
	"strconv"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// pause says what a `yield` in a compiled async body stands for.
type pause uint8

const (
	awaiting pause = iota
	yielding
	delegating
	ending
)

// resumption is how a body is resumed. Its values are the names of a generator's methods.
type resumption string

const (
	resumeNext   resumption = "next"
	resumeThrow  resumption = "throw"
	resumeReturn resumption = "return"
)

func resumptionFor(isRejected bool) resumption {
	if isRejected {
		return resumeThrow
	}
	return resumeNext
}

// asyncDrivers run the bodies of async functions and async generators.
type asyncDrivers struct {
	realm *Realm
	// pause and pauseMark are announced by a hook just before each `yield`.
	pause     pause
	pauseMark int64
	// awaitPlace is the await whose operand is being turned into a promise.
	awaitPlace *Place
	// linking is the module whose body the next async function to start is.
	linking *Module

	generatorPrototype *goja.Object
	generators         map[*goja.Object]*asyncGenerator
	disposals          map[*goja.Object]*disposal
}

func (drivers *asyncDrivers) announce(kind pause) Native {
	return func(call goja.FunctionCall) goja.Value {
		drivers.pause, drivers.pauseMark = kind, call.Argument(0).ToInteger()
		return call.Argument(1)
	}
}

// coroutine is the body of an async function, which esbuild has turned into a plain generator.
type coroutine struct {
	realm     *Realm
	generator *goja.Object
	// mark is that of the function.
	mark int64
}

// newCoroutine takes the arguments of esbuild's helpers: this, the arguments and a generator function.
func (drivers *asyncDrivers) newCoroutine(call goja.FunctionCall) (coroutine, *goja.Exception) {
	// goja leaves a constructor's new.target in place for the functions that it calls.
	if class, isSet := call.Argument(4).(*goja.Object); isSet && drivers.realm.Functions.isAsync(class) {
		panic(drivers.realm.NewError("TypeError", "%s is not a constructor", Get(class, "name")))
	}
	var arguments []goja.Value
	if list, ok := call.Argument(1).(*goja.Object); ok {
		arguments = elements(list)
	}
	generator, thrown := drivers.realm.Call(call.Argument(2), call.Argument(0), arguments...)
	if thrown != nil {
		return coroutine{}, thrown
	}
	return coroutine{drivers.realm, generator.(*goja.Object), call.Argument(3).ToInteger()}, nil
}

func elements(list *goja.Object) []goja.Value {
	values := make([]goja.Value, Get(list, "length").ToInteger())
	for index := range values {
		values[index] = Get(list, strconv.Itoa(index))
	}
	return values
}

// resume runs the body to its next pause, or its end. If it threw, value is the exception.
func (body coroutine) resume(how resumption, input goja.Value) (value goja.Value, done, threw bool) {
	if script, index := body.realm.Places.mark(body.mark); script != nil {
		body.realm.Budget.enter(script, index)
	}
	result, thrown := body.realm.Call(body.generator.Get(string(how)), body.generator, input)
	if thrown != nil {
		return thrown.Value(), true, true
	}
	step := result.(*goja.Object)
	return Get(step, "value"), step.Get("done").ToBoolean(), false
}

// drive runs a body from await to await, and hands its result to finish.
func (body coroutine) drive(finish continuation) {
	var proceed continuation
	var await *Place
	proceed = func(input goja.Value, isRejected bool) {
		body.realm.Record.noteResumption(await)
		if value, done, threw := body.resume(resumptionFor(isRejected), input); done {
			finish(value, threw)
		} else {
			await = body.realm.Places.ofMark(body.realm.async.pauseMark)
			body.realm.async.await(value, trace.AwaitAPI, body.realm.async.pausePlace(), proceed)
		}
	}
	proceed(goja.Undefined(), false)
}

func (drivers *asyncDrivers) pausePlace() *Place {
	if place := drivers.realm.Places.ofMark(drivers.pauseMark); place != nil {
		return place
	}
	return drivers.borrowedPlace()
}

// borrowedPlace is the place of an await that the user did not write.
func (drivers *asyncDrivers) borrowedPlace() *Place {
	place := drivers.realm.Places.here()
	if place == nil || place.isBorrowed || drivers.realm.Request.Detail == trace.Orders {
		return place
	}
	borrowed := *place
	borrowed.isBorrowed = true
	return &borrowed
}

func (drivers *asyncDrivers) startFunction(call goja.FunctionCall) goja.Value {
	body, thrown := drivers.newCoroutine(call)
	if module := drivers.linking; module != nil {
		module.body, drivers.linking = body, nil
		return goja.Undefined()
	}
	promise := drivers.realm.Promises.New()
	if thrown != nil {
		promise.Reject(thrown.Value())
	} else {
		body.drive(promise.complete)
	}
	return promise.Object()
}

// await calls proceed from a microtask once value has settled.
func (drivers *asyncDrivers) await(value goja.Value, api string, place *Place, proceed continuation) {
	object, _ := value.(*goja.Object)
	if resources := drivers.disposals[object]; resources != nil {
		delete(drivers.disposals, object)
		resources.run(place, proceed)
		return
	}
	job := drivers.realm.Jobs.newAt(trace.Microtask, api, place)
	if job.record != nil && place != nil {
		// The function has left the stack by now, so only the place tells whose it is.
		if job.record.IsBuiltIn = place.isBorrowed; !place.isBorrowed {
			job.record.Callback, job.record.Function = place.Span, place.Function
		}
	}
	var thrown *goja.Exception
	drivers.realm.Record.whilePausing(place, func() { thrown = drivers.subscribe(job, value, place, proceed) })
	if thrown != nil {
		proceed(thrown.Value(), true)
	}
}

func (drivers *asyncDrivers) subscribe(job *Job, value goja.Value, place *Place, proceed continuation) *goja.Exception {
	if _, isObject := value.(*goja.Object); !isObject {
		drivers.realm.Microtasks.Enqueue(job, func() { proceed(value, false) })
		return nil
	}
	promise, thrown := drivers.awaitable(value, place)
	if thrown == nil {
		promise.Subscribe(job, proceed)
	}
	return thrown
}

// awaitable gives the promise that `await value` subscribes to. Before V8 7.3 that was always a new
// one, which takes two more microtasks to follow a promise.
func (drivers *asyncDrivers) awaitable(value goja.Value, place *Place) (promise *Promise, thrown *goja.Exception) {
	realm := drivers.realm
	// The body has left the stack, so an adoption that starts here cannot find its own place.
	drivers.awaitPlace = place
	defer func() { drivers.awaitPlace = nil }()
	if realm.Request.Model.AwaitWrapsPromises {
		promise = realm.Promises.New()
		promise.Resolve(value)
		return promise, nil
	}
	thrown = realm.Try(func() { promise = realm.Promises.promiseFor(value) })
	return promise, thrown
}
