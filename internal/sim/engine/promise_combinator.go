package engine

import (
	"github.com/dop251/goja"
)

// combination is a call of Promise.all, allSettled, any or race.
type combination struct {
	realm *Realm
	name  string
	resolvers
	results []any
	// remaining counts the inputs that have yet to settle, and one more until all are known.
	remaining int
	// identity and touches describe the stretch that goes on when all have.
	identity uint64
	touches  []touch
}

func (promises *Promises) combine(name string, call goja.FunctionCall) goja.Value {
	realm, inputs := promises.realm, call.Argument(0)
	if _, ok := call.This.(*goja.Object); !ok {
		panic(realm.NewError("TypeError", "Promise.%s called on non-object", name))
	}
	whole := &combination{realm: realm, name: name, resolvers: promises.newResolvers(call.This), remaining: 1}
	if thrown := realm.Try(func() {
		resolve := Get(call.This.(*goja.Object), "resolve")
		if !IsFunction(resolve) {
			panic(realm.NewError("TypeError", "Promise resolve or reject function is not callable"))
		}
		api := "Promise." + name
		realm.forEach(inputs, func(input goja.Value) {
			promise := realm.MustCall(resolve, call.This, input)
			onFulfilled, onRejected := whole.handlers()
			promises.invokeThen(api, promise, onFulfilled, onRejected)
		})
		if name != "race" {
			whole.identity = mix(realm.Jobs.lastMade, 1<<41)
			whole.countDown()
		}
	}); thrown != nil {
		realm.MustCall(whole.reject, nil, thrown.Value())
	}
	return whole.promise
}

// handlers makes the arguments of `then` for one more input.
func (whole *combination) handlers() (onFulfilled, onRejected goja.Value) {
	if whole.name == "race" {
		return whole.resolve, whole.reject
	}
	realm, index, isCalled := whole.realm, len(whole.results), false
	whole.results = append(whole.results, goja.Undefined())
	whole.remaining++
	store := func(status, key string) goja.Value {
		return realm.builtinFunction("", 1, func(call goja.FunctionCall) goja.Value {
			if isCalled {
				return nil
			}
			isCalled, whole.results[index] = true, call.Argument(0)
			if whole.name == "allSettled" {
				outcome := realm.VM.NewObject()
				_, _ = outcome.Set("status", status), outcome.Set(key, call.Argument(0))
				whole.results[index] = outcome
			}
			return whole.countDown()
		})
	}
	onFulfilled, onRejected = whole.resolve, whole.reject
	if whole.name != "any" {
		onFulfilled = store("fulfilled", "value")
	}
	if whole.name != "all" {
		onRejected = store("rejected", "reason")
	}
	return onFulfilled, onRejected
}

func (whole *combination) countDown() goja.Value {
	realm := whole.realm
	if touched := realm.Stretches.touch(); len(whole.touches) == 0 || whole.touches[len(whole.touches)-1].stretch != touched.stretch {
		whole.touches = append(whole.touches, touched)
	} else {
		whole.touches[len(whole.touches)-1] = touched
	}
	if whole.remaining--; whole.remaining > 0 {
		return nil
	}
	realm.Stretches.gather(whole.identity, whole.touches)
	results := realm.VM.NewArray(whole.results...)
	if whole.name != "any" {
		return realm.MustCall(whole.resolve, nil, results)
	}
	failure, _ := realm.VM.New(realm.Globals.standard("AggregateError"), results, realm.VM.ToValue("All promises were rejected"))
	return realm.MustCall(whole.reject, nil, failure)
}
