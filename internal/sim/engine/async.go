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

type asyncState struct {
	// pause and pauseMark are announced by a hook just before each `yield`.
	pause     pause
	pauseMark int64
	// awaitSite is the await whose operand is being turned into a promise.
	awaitSite *Site
	// linking is the module whose body the next async function to start is.
	linking *Module

	generatorPrototype *goja.Object
	generators         map[*goja.Object]*asyncGenerator
	disposals          map[*goja.Object]*disposal
}

func (realm *Realm) announce(kind pause) Native {
	return func(call goja.FunctionCall) goja.Value {
		realm.pause, realm.pauseMark = kind, call.Argument(0).ToInteger()
		return call.Argument(1)
	}
}

// coroutine is the body of an async function, which esbuild has turned into a plain generator.
type coroutine struct {
	realm     *Realm
	generator *goja.Object
}

// newCoroutine takes the arguments of esbuild's helpers: this, the arguments and a generator function.
func (realm *Realm) newCoroutine(call goja.FunctionCall) (coroutine, *goja.Exception) {
	var arguments []goja.Value
	if list, ok := call.Argument(1).(*goja.Object); ok {
		arguments = elements(list)
	}
	generator, thrown := realm.Call(call.Argument(2), call.Argument(0), arguments...)
	if thrown != nil {
		return coroutine{}, thrown
	}
	return coroutine{realm, generator.(*goja.Object)}, nil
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
	proceed = func(input goja.Value, isRejected bool) {
		if value, done, threw := body.resume(resumptionFor(isRejected), input); done {
			finish(value, threw)
		} else {
			body.realm.await(value, trace.AwaitAPI, body.realm.pauseSite(), proceed)
		}
	}
	proceed(goja.Undefined(), false)
}

func (realm *Realm) pauseSite() *Site {
	if site := realm.markSite(realm.pauseMark); site != nil {
		return site
	}
	return realm.here()
}

func (realm *Realm) startAsyncFunction(call goja.FunctionCall) goja.Value {
	body, thrown := realm.newCoroutine(call)
	if module := realm.linking; module != nil {
		module.body, realm.linking = body, nil
		return goja.Undefined()
	}
	promise := realm.NewPromise()
	if thrown != nil {
		promise.Reject(thrown.Value())
	} else {
		body.drive(promise.complete)
	}
	return promise.Object()
}

// await calls proceed from a microtask once value has settled.
func (realm *Realm) await(value goja.Value, api string, site *Site, proceed continuation) {
	object, isObject := value.(*goja.Object)
	if resources := realm.disposals[object]; resources != nil {
		delete(realm.disposals, object)
		resources.run(site, proceed)
		return
	}
	job := realm.newJobAt(trace.Microtask, api, site)
	if job.record != nil {
		job.record.Callback = site.span()
	}
	if !isObject {
		realm.EnqueueMicrotask(job, func() { proceed(value, false) })
		return
	}
	promise, thrown := realm.awaitable(value, site)
	if thrown != nil {
		proceed(thrown.Value(), true)
		return
	}
	promise.Subscribe(job, proceed)
}

// awaitable gives the promise that `await value` subscribes to. Before V8 7.3 that was always a new
// one, which takes two more microtasks to follow a promise.
func (realm *Realm) awaitable(value goja.Value, site *Site) (promise *Promise, thrown *goja.Exception) {
	// The body has left the stack, so an adoption that starts here cannot find its own place.
	realm.awaitSite = site
	defer func() { realm.awaitSite = nil }()
	if realm.LegacyAwait {
		promise = realm.NewPromise()
		promise.Resolve(value)
		return promise, nil
	}
	thrown = realm.Try(func() { promise = realm.promiseFor(value) })
	return promise, thrown
}

// disposal is the resources of a block with `using`, as esbuild lists them: [isAsync, dispose, value].
type disposal struct {
	realm     *Realm
	resources []goja.Value
	failure   goja.Value
}

// dispose ends a block with `using`. If a resource is async it returns a token, which the compiled
// code awaits and await recognises, so that each resource costs exactly one await.
func (realm *Realm) dispose(call goja.FunctionCall) goja.Value {
	block := &disposal{realm: realm, resources: elements(call.Argument(0).(*goja.Object))}
	if call.Argument(2).ToBoolean() {
		block.failure = call.Argument(1)
	}
	for _, resource := range block.resources {
		if Get(resource.(*goja.Object), "0").ToBoolean() {
			token := realm.VM.NewObject()
			if realm.disposals == nil {
				realm.disposals = map[*goja.Object]*disposal{}
			}
			realm.disposals[token] = block
			return token
		}
	}
	block.run(nil, func(failure goja.Value, failed bool) {
		if failed {
			panic(failure)
		}
	})
	return goja.Undefined()
}

func (block *disposal) run(site *Site, proceed continuation) {
	for len(block.resources) > 0 {
		resource := block.resources[len(block.resources)-1].(*goja.Object)
		block.resources = block.resources[:len(block.resources)-1]
		result := goja.Undefined()
		if method := Get(resource, "1"); IsFunction(method) {
			var thrown *goja.Exception
			if result, thrown = block.realm.Call(method, Get(resource, "2")); thrown != nil {
				block.fail(thrown.Value())
				continue
			}
		}
		if Get(resource, "0").ToBoolean() {
			block.realm.await(result, trace.AwaitAPI, site, func(value goja.Value, isRejected bool) {
				if isRejected {
					block.fail(value)
				}
				block.run(site, proceed)
			})
			return
		}
	}
	proceed(orUndefined(block.failure), block.failure != nil)
}

func (block *disposal) fail(failure goja.Value) {
	if block.failure != nil {
		suppressed := block.realm.NewError("Error", "An error was suppressed during disposal")
		Hidden(suppressed, "name", block.realm.VM.ToValue("SuppressedError"))
		Hidden(suppressed, "error", failure)
		Hidden(suppressed, "suppressed", block.failure)
		failure = suppressed
	}
	block.failure = failure
}
