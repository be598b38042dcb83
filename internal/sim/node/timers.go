package node

import (
	"math"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

const maxDelay = 1<<31 - 1

var timeoutInternals = []string{"_idleTimeout", "_idlePrev", "_idleNext", "_idleStart", "_onTimeout", "_timerArgs", "_repeat", "_destroyed"}

// timersModule is the `timers` module: the JavaScript face of timers and immediates.
type timersModule struct {
	*loop
	timeoutPrototype, immediatePrototype *goja.Object
	timerOf                              map[*goja.Object]*timer
	immediateOf                          map[*goja.Object]*immediate
	// timerByID holds the timers that have been converted to a number.
	timerByID map[string]*timer
}

func newTimersModule(realm *engine.Realm) goja.Value {
	module := &timersModule{
		loop: loopOf(realm), timerOf: map[*goja.Object]*timer{}, immediateOf: map[*goja.Object]*immediate{}, timerByID: map[string]*timer{},
	}
	return realm.LazyExports(map[string]engine.Native{
		"setTimeout":     func(call goja.FunctionCall) goja.Value { return module.setTimer("setTimeout", call, false) },
		"setInterval":    func(call goja.FunctionCall) goja.Value { return module.setTimer("setInterval", call, true) },
		"setImmediate":   module.setImmediate,
		"clearTimeout":   module.clearTimer,
		"clearInterval":  module.clearTimer,
		"clearImmediate": module.clearImmediate,
	})
}

func (loop *loop) requireCallback(callback goja.Value) goja.Value {
	if !engine.IsFunction(callback) {
		panic(loop.modules.NewError("TypeError", loop.rules.CallbackErrorCode, `The "callback" argument must be of type function. Received %s`, loop.realm.Describe(callback)))
	}
	return callback
}

func (module *timersModule) setTimer(api string, call goja.FunctionCall, repeats bool) goja.Value {
	callback, asked := module.requireCallback(call.Argument(0)), call.Argument(1).ToFloat()
	job, delay := module.realm.Jobs.New(trace.Timer, api), asked
	if !(delay >= 1 && delay <= maxDelay) {
		delay = 1
		if asked == 0 || goja.IsUndefined(call.Argument(1)) {
			job.SetNote(trace.Because("node.zero-delay", nil))
		} else {
			job.SetNote(trace.Because("node.invalid-delay", nil))
		}
	} else if !module.rules.KeepsFractionalDelays {
		delay = math.Trunc(delay)
	}
	if module.timeoutPrototype == nil {
		module.makeTimeoutPrototype()
	}
	object := module.realm.VM.CreateObject(module.timeoutPrototype)
	created := &timer{task: task{callback: callback, this: object, arguments: engine.Rest(call, 2)}, delay: delay, repeats: repeats, isReferenced: true}
	module.timerOf[object] = created
	module.restart(created, job, module.readClockForTimer())
	return object
}

// restart schedules a timer afresh, as a new job.
func (loop *loop) restart(next *timer, job *engine.Job, start engine.Instant) {
	if next.list != nil {
		loop.realm.Jobs.Cancel(next.job)
		loop.timers.remove(next)
	}
	next.job = job
	loop.warm(timerCode)
	if loop.timers.byDelay[next.delay] == nil {
		loop.realm.Clock.Typically(typicalNewList)
	}
	loop.timers.insert(next, start)
	job.SetDeadline(engine.Duration(next.delay), next.deadline.At)
	loop.realm.Jobs.Enqueue(job)
	loop.realm.Stretches.Await(job, engine.Wait{
		Kind: engine.ForDeadline, Cost: engine.Cost{Least: wholeMilliseconds(next.delay), Most: wholeMilliseconds(math.Ceil(next.delay))},
		Lane: engine.Lane{Queue: trace.Timer, Delay: engine.Duration(next.delay)}, Repeats: next.repeats && next.beats > 0,
		DefersDrain: !loop.rules.DrainsAfterEachTimer,
	})
}

func (module *timersModule) clearTimer(call goja.FunctionCall) goja.Value {
	if object, ok := call.Argument(0).(*goja.Object); ok {
		module.clear(module.timerOf[object])
	} else {
		module.clear(module.timerByID[call.Argument(0).String()])
	}
	return nil
}

func (loop *loop) clear(old *timer) {
	if old == nil {
		return
	}
	if old.isCleared = true; old.list != nil {
		loop.realm.Jobs.Cancel(old.job)
		loop.timers.remove(old)
	} else {
		loop.realm.Stretches.Withdraw(old.job)
	}
}

func (loop *loop) setReferenced(changed *timer, isReferenced bool) {
	lists, timers := &loop.timers, changed.list
	if !isReferenced {
		loop.realm.Stretches.Abandon()
	}
	switch {
	case timers == nil || changed.isReferenced == isReferenced:
	case isReferenced:
		lists.referenced++
	case loop.rules.TimerListsHaveHandles:
		// Node 10 moves the timer to a libuv handle of its own.
		expiry := later(changed.deadline, loop.readClock())
		lists.remove(changed)
		changed.isReferenced = false
		lists.attach(changed, lists.newList(changed.delay, expiry))
	default:
		lists.referenced--
	}
	changed.isReferenced = isReferenced
}

// newClass makes the prototype of a class whose instances only the runtime makes.
func (module *timersModule) newClass(name string) *goja.Object {
	prototype := module.realm.VM.NewObject()
	constructor := module.realm.Function(name, func(goja.FunctionCall) goja.Value { return nil })
	engine.Hidden(constructor, "prototype", prototype)
	engine.Hidden(prototype, "constructor", constructor)
	return prototype
}

// onDispose has `using` pass an instance to the function that clears it.
func (module *timersModule) onDispose(prototype *goja.Object, release engine.Native) {
	dispose := module.realm.Function("[Symbol.dispose]", func(call goja.FunctionCall) goja.Value {
		return release(goja.FunctionCall{Arguments: []goja.Value{call.This}})
	})
	_ = prototype.DefineDataPropertySymbol(module.realm.Globals.Symbol("dispose"), dispose, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// addMethods gives a prototype its methods when one is first used. Most programs use none.
func addMethods[State any](realm *engine.Realm, prototype *goja.Object, stateOf map[*goja.Object]*State, methods map[string]func(*State) goja.Value) {
	realm.AddFallback(prototype, func(name string) bool { return methods[name] != nil }, func(name string) goja.Value {
		if methods[name] == nil {
			return nil
		}
		if name == "hasRef" && realm.Request.Model.LeavesOutNewerLanguage && realm.Places.IsUserCalling() {
			realm.StandIns.DropOut(".hasRef()")
		}
		method := realm.Function(name, func(call goja.FunctionCall) goja.Value {
			if state := stateOf[call.This.ToObject(realm.VM)]; state != nil {
				if result := methods[name](state); result != nil {
					return result
				}
			}
			return call.This
		})
		engine.Hidden(prototype, name, method)
		return method
	})
}

func (module *timersModule) makeTimeoutPrototype() {
	realm := module.realm
	module.timeoutPrototype = module.newClass("Timeout")
	addMethods(realm, module.timeoutPrototype, module.timerOf, map[string]func(*timer) goja.Value{
		"ref":    func(this *timer) goja.Value { module.setReferenced(this, true); return nil },
		"unref":  func(this *timer) goja.Value { module.setReferenced(this, false); return nil },
		"hasRef": func(this *timer) goja.Value { return realm.VM.ToValue(this.isReferenced) },
		"close":  func(this *timer) goja.Value { module.clear(this); return nil },
		"refresh": func(this *timer) goja.Value {
			realm.Stretches.Abandon()
			if !this.isCleared {
				module.restart(this, realm.Jobs.New(trace.Timer, "refresh"), module.readClockForTimer())
			}
			return nil
		},
	})
	module.onDispose(module.timeoutPrototype, module.clearTimer)
	isInternal := func(name string) bool { return slices.Contains(timeoutInternals, name) }
	realm.AddFallback(module.timeoutPrototype, isInternal, func(name string) goja.Value {
		if isInternal(name) {
			realm.Record.StopBecause(trace.Because("node.timeout-field", trace.With{"name": trace.Text(name)}))
		}
		return nil
	})
	_ = module.timeoutPrototype.DefineDataPropertySymbol(goja.SymToPrimitive, realm.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		this := module.timerOf[call.This.ToObject(realm.VM)]
		if this == nil {
			return goja.NaN()
		}
		if this.id == 0 {
			this.id = len(module.timerByID) + 2
			module.timerByID[strconv.Itoa(this.id)] = this
		}
		return realm.VM.ToValue(this.id)
	}), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

func (module *timersModule) setImmediate(call goja.FunctionCall) goja.Value {
	callback := module.requireCallback(call.Argument(0))
	if module.immediatePrototype == nil {
		module.immediatePrototype = module.newClass("Immediate")
		module.onDispose(module.immediatePrototype, module.clearImmediate)
		addMethods(module.realm, module.immediatePrototype, module.immediateOf, map[string]func(*immediate) goja.Value{
			"ref": func(this *immediate) goja.Value { module.immediates.setReferenced(this, true); return nil },
			"unref": func(this *immediate) goja.Value {
				module.realm.Stretches.Abandon()
				module.immediates.setReferenced(this, false)
				return nil
			},
			"hasRef": func(this *immediate) goja.Value { return module.realm.VM.ToValue(this.isReferenced) },
		})
	}
	object := module.realm.VM.CreateObject(module.immediatePrototype)
	module.immediateOf[object] = module.queueImmediate("setImmediate", task{callback: callback, this: object, arguments: engine.Rest(call, 1)})
	return object
}

func (module *timersModule) clearImmediate(call goja.FunctionCall) goja.Value {
	object, _ := call.Argument(0).(*goja.Object)
	if old := module.immediateOf[object]; old != nil && !old.isDone {
		module.realm.Jobs.Cancel(old.job)
		module.immediates.finish(old)
	} else if old != nil {
		module.realm.Stretches.Withdraw(old.job)
	}
	return nil
}
