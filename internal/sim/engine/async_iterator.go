package engine

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// asyncIterator gets the iterator for `for await` or yield*. It may throw.
func (drivers *asyncDrivers) asyncIterator(iterable goja.Value) *goja.Object {
	realm := drivers.realm
	if !IsNullish(iterable) {
		object := iterable.ToObject(realm.VM)
		if method := object.GetSymbol(drivers.asyncIteratorSymbol()); !IsNullish(method) {
			return realm.MustCall(method, iterable).ToObject(realm.VM)
		}
		if method := object.GetSymbol(goja.SymIterator); !IsNullish(method) {
			return drivers.asyncFromSync(realm.MustCall(method, iterable).ToObject(realm.VM))
		}
	}
	panic(realm.VM.NewTypeError("%s is not async iterable", realm.Describe(iterable)))
}

func (drivers *asyncDrivers) readIteratorResult(step goja.Value) (value goja.Value, done bool, thrown *goja.Exception) {
	thrown = drivers.realm.Try(func() {
		object, ok := step.(*goja.Object)
		if !ok {
			panic(drivers.realm.VM.NewTypeError("Iterator result %s is not an object", drivers.realm.Describe(step)))
		}
		done = Get(object, "done").ToBoolean()
		value = Get(object, "value")
	})
	return value, done, thrown
}

// asyncFromSync is the standard's CreateAsyncFromSyncIterator: it awaits each value.
func (drivers *asyncDrivers) asyncFromSync(iterator *goja.Object) *goja.Object {
	realm := drivers.realm
	wrapper, next := realm.VM.NewObject(), Get(iterator, "next")
	// Early async iteration leaves the iterator open when a value is rejected.
	closeIterator := func() {
		_ = realm.Try(func() {
			if method := iterator.Get("return"); !realm.Request.Model.EarlyAsyncIteration && !IsNullish(method) {
				realm.MustCall(method, iterator)
			}
		})
	}
	for _, how := range [...]resumption{resumeNext, resumeReturn, resumeThrow} {
		realm.Method(wrapper, string(how), func(call goja.FunctionCall) goja.Value {
			promise := realm.Promises.New()
			if thrown := realm.Try(func() {
				method := next
				if how != resumeNext {
					method = Get(iterator, string(how))
				}
				switch {
				case how == resumeNext || !IsNullish(method):
					drivers.awaitSyncStep(realm.MustCall(method, iterator, call.Arguments...), promise, func() {
						if how != resumeReturn {
							closeIterator()
						}
					})
				case how == resumeReturn:
					promise.Resolve(drivers.iteratorResult(call.Argument(0), true))
				case realm.Request.Model.EarlyAsyncIteration:
					promise.Reject(call.Argument(0))
				default:
					closeIterator()
					promise.Reject(realm.VM.NewTypeError("The iterator does not provide a 'throw' method"))
				}
			}); thrown != nil {
				promise.Reject(thrown.Value())
			}
			return promise.Object()
		})
	}
	return wrapper
}

func (drivers *asyncDrivers) awaitSyncStep(step goja.Value, promise *Promise, onRejectedValue func()) {
	value, done, thrown := drivers.readIteratorResult(step)
	if thrown != nil {
		panic(thrown)
	}
	drivers.await(value, trace.AwaitAPI, drivers.realm.Places.here(), func(result goja.Value, isRejected bool) {
		if !isRejected {
			result = drivers.iteratorResult(result, done)
		} else if !done {
			onRejectedValue()
		}
		promise.complete(result, isRejected)
	})
}
