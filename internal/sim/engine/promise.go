package engine

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

type settlement uint8

const (
	pending settlement = iota
	fulfilled
	rejected
)

// Promise is the state of a promise, as the standard has it. Its JavaScript object is made only
// when a program can see it.
type Promise struct {
	realm      *Realm
	object     *goja.Object
	value      goja.Value
	reactions  []reaction
	rejectedAt *Place
	state      settlement
	handled    bool
	// touched is the latest subscription while it is pending, and then its settling.
	touched touch
}

// continuation takes the result of a promise.
type continuation = func(value goja.Value, isRejected bool)

type reaction struct {
	job *Job
	run continuation
}

// Promises holds the Promise constructor, and the state behind each promise object.
type Promises struct {
	realm       *Realm
	constructor *goja.Object
	prototype   *goja.Object
	then        *goja.Object
	states      map[*goja.Object]*Promise
	// thenAPI names the call on whose behalf `then` is being called, such as Promise.all.
	thenAPI string
}

// New makes a pending promise.
func (promises *Promises) New() *Promise { return &Promise{realm: promises.realm} }

// Of returns the state of a promise object, and nil for any other value.
func (promises *Promises) Of(value goja.Value) *Promise {
	object, _ := value.(*goja.Object)
	return promises.states[object]
}

// Object returns the promise as JavaScript sees it.
func (promise *Promise) Object() *goja.Object {
	if realm := promise.realm; promise.object == nil {
		realm.Promises.builtin()
		promise.attach(realm.VM.CreateObject(realm.Promises.prototype))
	}
	return promise.object
}

func (promise *Promise) attach(object *goja.Object) {
	realm := promise.realm
	if len(realm.Promises.states) == maxPromises {
		realm.Budget.stopAtLimit(trace.TooMuchMemory, trace.Because("limit.promises", trace.With{"count": trace.Count(maxPromises)}))
	}
	promise.object, realm.Promises.states[object] = object, promise
}

// Value returns what the promise was fulfilled or rejected with.
func (promise *Promise) Value() goja.Value { return promise.value }

// IsPending reports whether the promise has yet to settle.
func (promise *Promise) IsPending() bool { return promise.state == pending }

// IsRejected reports whether the promise was rejected.
func (promise *Promise) IsRejected() bool { return promise.state == rejected }

// RejectedAt returns the call that rejected a promise which had no handler.
func (promise *Promise) RejectedAt() trace.Span { return promise.rejectedAt.span() }

// IsHandled reports whether anything has subscribed to the promise.
func (promise *Promise) IsHandled() bool { return promise.handled }

// Resolve fulfils the promise, or makes it follow a thenable. Call it or Reject only once.
func (promise *Promise) Resolve(resolution goja.Value) {
	realm := promise.realm
	object, ok := resolution.(*goja.Object)
	if !ok {
		promise.settle(fulfilled, resolution)
		return
	}
	if object == promise.object {
		promise.Reject(realm.NewError("TypeError", "Chaining cycle detected for promise #<Promise>"))
		return
	}
	var then goja.Value
	if thrown := realm.Try(func() { then = object.Get("then") }); thrown != nil {
		promise.Reject(thrown.Value())
	} else if !IsFunction(then) {
		promise.settle(fulfilled, resolution)
	} else {
		place := realm.async.awaitPlace
		if place == nil {
			place = realm.Places.here()
		}
		realm.Microtasks.Enqueue(realm.Jobs.newAt(trace.Microtask, trace.AdoptAPI, place), func() { promise.adopt(object, then) })
	}
}

func (promise *Promise) adopt(thenable *goja.Object, then goja.Value) {
	realm := promise.realm
	// A plain promise needs neither resolving functions nor the promise that `then` returns.
	if other := realm.Promises.states[thenable]; other != nil && then == goja.Value(realm.Promises.then) && thenable.Prototype() == realm.Promises.prototype {
		other.Subscribe(realm.Jobs.newAt(trace.Microtask, trace.ForwardAPI, realm.Jobs.current.place), promise.complete)
		return
	}
	resolve, reject := promise.resolvingFunctions()
	if _, thrown := realm.Call(then, thenable, resolve, reject); thrown != nil {
		realm.MustCall(reject, nil, thrown.Value())
	}
}

// Reject rejects the promise.
func (promise *Promise) Reject(reason goja.Value) {
	promise.settle(rejected, reason)
	if !promise.handled {
		promise.rejectedAt = promise.realm.Places.here()
		promise.realm.trackRejection(promise, false)
	}
}

func (promise *Promise) complete(value goja.Value, isRejected bool) {
	if isRejected {
		promise.Reject(value)
	} else {
		promise.Resolve(value)
	}
}

func (promise *Promise) settle(state settlement, value goja.Value) {
	reactions := promise.reactions
	promise.state, promise.value, promise.reactions = state, value, nil
	stretches := &promise.realm.Stretches
	for _, waiting := range reactions {
		stretches.meet(waiting.job, promise.touched, state == rejected)
		promise.react(waiting)
	}
	promise.touched = stretches.touch()
	if running := stretches.running(); running != nil && running.jobs == 1 {
		running.settles = true
	}
}

func (promise *Promise) react(waiting reaction) {
	promise.realm.Microtasks.Enqueue(waiting.job, func() { waiting.run(promise.value, promise.state == rejected) })
}

// Subscribe has job call run once the promise has settled.
func (promise *Promise) Subscribe(job *Job, run func(value goja.Value, isRejected bool)) {
	wasHandled := promise.handled
	promise.handled = true
	stretches := &promise.realm.Stretches
	if promise.state == pending {
		stretches.follow(promise.touched)
		promise.touched = stretches.touch()
		promise.reactions = append(promise.reactions, reaction{job, run})
		promise.realm.Record.step(trace.Waiting, job)
		return
	}
	if promise.state == rejected && !wasHandled {
		promise.realm.trackRejection(promise, true)
	}
	stretches.meet(job, promise.touched, promise.state == rejected)
	promise.react(reaction{job, run})
}

// resolvingFunctions makes the resolve and reject of an executor, of which only the first call counts.
func (promise *Promise) resolvingFunctions() (resolve, reject goja.Value) {
	isResolved, resolvedAt := false, touch{}
	once := func(isRejected bool) goja.Value {
		return promise.realm.builtinFunction("", 1, func(call goja.FunctionCall) goja.Value {
			if isResolved {
				promise.realm.Stretches.follow(resolvedAt)
			} else {
				isResolved, resolvedAt = true, promise.realm.Stretches.touch()
				promise.complete(call.Argument(0), isRejected)
			}
			return nil
		})
	}
	return once(false), once(true)
}

// promiseFor is the standard's PromiseResolve for the built-in constructor. It may throw.
func (promises *Promises) promiseFor(value goja.Value) *Promise {
	if promise := promises.Of(value); promise != nil && promise.object.Get("constructor") == goja.Value(promises.constructor) {
		return promise
	}
	promise := promises.New()
	promise.Resolve(value)
	return promise
}
