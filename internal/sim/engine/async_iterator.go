package engine

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// asyncIterator gets the iterator for `for await` or yield*. It may throw.
func (drivers *asyncDrivers) asyncIterator(iterable goja.Value) *goja.Object {
	realm := drivers.realm
	iteratorOf := func(method goja.Value, symbol string) *goja.Object {
		iterator, ok := realm.MustCall(method, iterable).(*goja.Object)
		if !ok {
			panic(realm.NewError("TypeError", "Result of the Symbol.%s method is not an object", symbol))
		}
		return iterator
	}
	if !IsNullish(iterable) {
		object := iterable.ToObject(realm.VM)
		if method := object.GetSymbol(goja.SymAsyncIterator); !IsNullish(method) {
			return iteratorOf(method, "asyncIterator")
		}
		if method := object.GetSymbol(goja.SymIterator); !IsNullish(method) {
			return drivers.asyncFromSync(iteratorOf(method, "iterator"))
		}
	}
	if IsNullish(iterable) {
		panic(realm.NewError("TypeError", "Cannot read properties of %s (reading 'Symbol(Symbol.asyncIterator)')", iterable))
	}
	// V8 has the operand's source text here, so this is left as words of the interpreter's.
	panic(realm.VM.NewTypeError("Value is not async iterable: %s", realm.Describe(iterable)))
}

func (drivers *asyncDrivers) readIteratorResult(step goja.Value, skipsLastValue bool) (value goja.Value, done bool, thrown *goja.Exception) {
	thrown = drivers.realm.Try(func() {
		object, ok := step.(*goja.Object)
		if !ok {
			panic(drivers.realm.NewError("TypeError", "Iterator result %s is not an object", drivers.realm.Describe(step)))
		}
		if done = Get(object, "done").ToBoolean(); !done || !skipsLastValue {
			value = Get(object, "value")
		}
	})
	return value, done, thrown
}

// asyncFromSync is the standard's CreateAsyncFromSyncIterator: it awaits each value.
func (drivers *asyncDrivers) asyncFromSync(iterator *goja.Object) *goja.Object {
	realm := drivers.realm
	wrapper, next := realm.VM.NewObject(), Get(iterator, "next")
	// Early async iteration leaves the iterator open when a value is rejected.
	closeIterator := func() {
		if !realm.Request.Model.EarlyAsyncIteration {
			realm.closeIterator(iterator)
		}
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
					promise.Reject(realm.NewError("TypeError", "The iterator does not provide a 'throw' method"))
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
	value, done, thrown := drivers.readIteratorResult(step, false)
	if thrown != nil {
		panic(thrown)
	}
	drivers.await(value, trace.AwaitAPI, drivers.borrowedPlace(), func(result goja.Value, isRejected bool) {
		if !isRejected {
			result = drivers.iteratorResult(result, done)
		} else if !done {
			onRejectedValue()
		}
		promise.complete(result, isRejected)
	})
}
