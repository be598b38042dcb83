package engine

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// asyncIterator gets the iterator for `for await` or yield*. It may throw.
func (realm *Realm) asyncIterator(iterable goja.Value) *goja.Object {
	if !IsNullish(iterable) {
		object := iterable.ToObject(realm.VM)
		if method := object.GetSymbol(realm.asyncIteratorSymbol()); !IsNullish(method) {
			return realm.MustCall(method, iterable).ToObject(realm.VM)
		}
		if method := object.GetSymbol(goja.SymIterator); !IsNullish(method) {
			return realm.asyncFromSync(realm.MustCall(method, iterable).ToObject(realm.VM))
		}
	}
	panic(realm.VM.NewTypeError("%s is not async iterable", realm.Describe(iterable)))
}

func (realm *Realm) readIteratorResult(step goja.Value) (value goja.Value, done bool, thrown *goja.Exception) {
	thrown = realm.Try(func() {
		object, ok := step.(*goja.Object)
		if !ok {
			panic(realm.VM.NewTypeError("Iterator result %s is not an object", realm.Describe(step)))
		}
		done = Get(object, "done").ToBoolean()
		value = Get(object, "value")
	})
	return value, done, thrown
}

// asyncFromSync is the standard's CreateAsyncFromSyncIterator: it awaits each value.
func (realm *Realm) asyncFromSync(iterator *goja.Object) *goja.Object {
	wrapper, next := realm.VM.NewObject(), Get(iterator, "next")
	// Node 10 leaves the iterator open when a value is rejected.
	closeIterator := func() {
		_ = realm.Try(func() {
			if method := iterator.Get("return"); !realm.LegacyAwait && !IsNullish(method) {
				realm.MustCall(method, iterator)
			}
		})
	}
	for _, how := range [...]resumption{resumeNext, resumeReturn, resumeThrow} {
		realm.Method(wrapper, string(how), func(call goja.FunctionCall) goja.Value {
			promise := realm.NewPromise()
			if thrown := realm.Try(func() {
				method := next
				if how != resumeNext {
					method = Get(iterator, string(how))
				}
				switch {
				case how == resumeNext || !IsNullish(method):
					realm.awaitSyncStep(realm.MustCall(method, iterator, call.Arguments...), promise, func() {
						if how != resumeReturn {
							closeIterator()
						}
					})
				case how == resumeReturn:
					promise.Resolve(realm.iteratorResult(call.Argument(0), true))
				case realm.LegacyAwait:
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

func (realm *Realm) awaitSyncStep(step goja.Value, promise *Promise, onRejectedValue func()) {
	value, done, thrown := realm.readIteratorResult(step)
	if thrown != nil {
		panic(thrown)
	}
	realm.await(value, trace.AwaitAPI, realm.here(), func(result goja.Value, isRejected bool) {
		if !isRejected {
			result = realm.iteratorResult(result, done)
		} else if !done {
			onRejectedValue()
		}
		promise.complete(result, isRejected)
	})
}
