package engine

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// asyncGenerator follows the standard's AsyncGenerator operations, over a plain generator whose
// every pause is announced as an await, a yield or a yield*.
type asyncGenerator struct {
	realm    *Realm
	body     coroutine
	mark     int64
	requests Fifo[generatorRequest]
	// busy is set while the body runs or awaits. Requests made meanwhile only join the queue.
	busy, started, finished bool
	// place is the current pause, and delegate the iterator of the yield* that it is in.
	place        *Place
	delegate     *goja.Object
	delegateNext goja.Value
}

type generatorRequest struct {
	how     resumption
	value   goja.Value
	promise *Promise
}

func (drivers *asyncDrivers) newGenerator(call goja.FunctionCall) goja.Value {
	body, thrown := drivers.newCoroutine(call)
	if thrown != nil {
		panic(thrown)
	}
	object := drivers.realm.VM.CreateObject(drivers.realm.Functions.prototypeOfGenerator(call.Argument(3).ToInteger()))
	drivers.generators[object] = &asyncGenerator{realm: drivers.realm, body: body, mark: call.Argument(3).ToInteger()}
	return object
}

func (drivers *asyncDrivers) makeGeneratorPrototype() *goja.Object {
	realm := drivers.realm
	vm := realm.VM
	iteratorPrototype := vm.NewObject()
	self := realm.Function("[Symbol.asyncIterator]", func(call goja.FunctionCall) goja.Value { return call.This })
	_ = iteratorPrototype.DefineDataPropertySymbol(goja.SymAsyncIterator, self, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	dispose := realm.Function("[Symbol.asyncDispose]", realm.Libraries.deferred("disposable-stack", "disposeAsyncIterator"))
	_ = iteratorPrototype.DefineDataPropertySymbol(realm.Globals.Symbol("asyncDispose"), dispose, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	prototype := vm.CreateObject(iteratorPrototype)
	realm.tag(prototype, "AsyncGenerator")
	for _, how := range [...]resumption{resumeNext, resumeReturn, resumeThrow} {
		Hidden(prototype, string(how), realm.builtinFunction(string(how), 1, func(call goja.FunctionCall) goja.Value {
			promise := realm.Promises.New()
			object, _ := call.This.(*goja.Object)
			if generator := drivers.generators[object]; generator == nil {
				promise.Reject(realm.NewError("TypeError", "%s method called on incompatible receiver %s", how, realm.Describe(call.This)))
			} else {
				generator.requests.Push(generatorRequest{how, call.Argument(0), promise})
				generator.serve()
			}
			return promise.Object()
		}))
	}
	drivers.generatorPrototype, drivers.generators = prototype, map[*goja.Object]*asyncGenerator{}
	return prototype
}

func (drivers *asyncDrivers) iteratorResult(value goja.Value, done bool) goja.Value {
	result := drivers.realm.VM.NewObject()
	_ = result.Set("value", value)
	_ = result.Set("done", done)
	return result
}

// serve starts on the oldest request, unless one is being served.
func (generator *asyncGenerator) serve() {
	if generator.busy || generator.requests.Len() == 0 {
		return
	}
	generator.busy = true
	request := generator.requests.Front()
	if !generator.started && request.how != resumeNext {
		generator.finished = true
	}
	switch {
	case request.how == resumeReturn:
		generator.realm.async.await(request.value, trace.AwaitAPI, generator.realm.async.borrowedPlace(), func(value goja.Value, isRejected bool) {
			switch {
			case generator.finished:
				generator.answer(value, true, isRejected)
			case isRejected && generator.delegate != nil && !generator.realm.Request.Model.EarlyAsyncIteration:
				// The standard throws into the delegate here. V8 asks it for its next value.
				generator.resume(resumeNext, value)
			case isRejected:
				generator.resume(resumeThrow, value)
			default:
				generator.resume(resumeReturn, value)
			}
		})
	case !generator.finished:
		generator.started = true
		generator.resume(request.how, request.value)
	case request.how == resumeThrow:
		generator.answer(request.value, true, true)
	default:
		generator.answer(goja.Undefined(), true, false)
	}
}

// answer settles the oldest request and goes on to the next.
func (generator *asyncGenerator) answer(value goja.Value, done, isRejected bool) {
	if promise := generator.requests.Pop().promise; isRejected {
		promise.Reject(value)
	} else {
		promise.Resolve(generator.realm.async.iteratorResult(value, done))
	}
	generator.busy = false
	generator.serve()
}

func (generator *asyncGenerator) await(value goja.Value, api string, proceed continuation) {
	generator.realm.async.await(value, api, generator.place, proceed)
}

func (generator *asyncGenerator) resume(how resumption, input goja.Value) {
	if generator.delegate != nil {
		generator.forward(how, input)
		return
	}
	realm := generator.realm
	value, done, threw := generator.body.resume(how, input)
	if done && !threw && realm.Request.Model.EarlyAsyncIteration && realm.async.fellOffEnd() {
		generator.finished, generator.place = true, realm.Places.ofMark(generator.mark)
		generator.await(value, trace.AwaitAPI, func(goja.Value, bool) { generator.answer(value, true, false) })
		return
	}
	if done {
		generator.finished = true
		generator.answer(value, true, threw)
		return
	}
	generator.place = realm.async.pausePlace()
	switch realm.async.pause {
	case awaiting:
		await := realm.Places.ofMark(realm.async.pauseMark)
		generator.await(value, trace.AwaitAPI, func(result goja.Value, isRejected bool) {
			realm.Record.noteResumption(await)
			generator.resume(resumptionFor(isRejected), result)
		})
	case yielding:
		generator.yield(value)
	case delegating:
		if thrown := realm.Try(func() {
			iterator := realm.async.asyncIterator(value)
			generator.delegateNext, generator.delegate = Get(iterator, "next"), iterator
		}); thrown != nil {
			generator.resume(resumeThrow, thrown.Value())
		} else {
			generator.forward(resumeNext, goja.Undefined())
		}
	}
}

func (generator *asyncGenerator) yield(operand goja.Value) {
	generator.await(operand, trace.YieldAPI, func(value goja.Value, isRejected bool) {
		if isRejected {
			generator.resume(resumeThrow, value)
		} else {
			generator.answer(value, false, false)
		}
	})
}

// leaveDelegate ends a yield* and resumes the body after it.
func (generator *asyncGenerator) leaveDelegate(how resumption, value goja.Value) {
	generator.delegate = nil
	generator.resume(how, value)
}

// forward passes a request on to the iterator of a yield*.
func (generator *asyncGenerator) forward(how resumption, input goja.Value) {
	realm, iterator := generator.realm, generator.delegate
	var result goja.Value
	var lacksThrow bool
	thrown := realm.Try(func() {
		method := generator.delegateNext
		if how != resumeNext {
			method = iterator.Get(string(how))
		}
		if lacksThrow = how == resumeThrow && IsNullish(method); lacksThrow {
			if closer := iterator.Get("return"); !IsNullish(closer) {
				result = realm.MustCall(closer, iterator)
			}
		} else if how == resumeNext || !IsNullish(method) {
			result = realm.MustCall(method, iterator, input)
		}
	})
	noThrowMethod := func() goja.Value {
		return realm.NewError("TypeError", "The iterator does not provide a 'throw' method")
	}
	switch {
	case thrown != nil:
		generator.leaveDelegate(resumeThrow, thrown.Value())
	case result == nil && lacksThrow:
		generator.leaveDelegate(resumeThrow, noThrowMethod())
	case result == nil:
		generator.await(input, trace.AwaitAPI, func(value goja.Value, isRejected bool) {
			if isRejected {
				how = resumeThrow
			}
			generator.leaveDelegate(how, value)
		})
	default:
		generator.await(result, trace.AwaitAPI, func(step goja.Value, isRejected bool) {
			switch {
			case isRejected:
				generator.leaveDelegate(resumeThrow, step)
			case lacksThrow:
				generator.leaveDelegate(resumeThrow, noThrowMethod())
			default:
				generator.passOn(how, step)
			}
		})
	}
}

// passOn deals with what the iterator of a yield* answered.
func (generator *asyncGenerator) passOn(how resumption, step goja.Value) {
	value, done, thrown := generator.realm.async.readIteratorResult(step, false)
	switch {
	case thrown != nil:
		generator.leaveDelegate(resumeThrow, thrown.Value())
	case done && how == resumeReturn:
		generator.leaveDelegate(resumeReturn, value)
	case done:
		generator.leaveDelegate(resumeNext, value)
	case generator.realm.Request.Model.EarlyAsyncIteration:
		generator.yield(value)
	default:
		generator.answer(value, false, false)
	}
}

// fellOffEnd reports whether the body that just finished ran past its last statement, where
// early async iteration awaits undefined.
func (drivers *asyncDrivers) fellOffEnd() bool {
	fell := drivers.pause == ending
	drivers.pause = awaiting
	return fell
}
