package browser

import (
	"strings"
	"time"

	"github.com/andybalholm/cascadia"
	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// newTasksModule is native/tasks, which package web describes.
func newTasksModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	realm.Method(exports, "message", func(call goja.FunctionCall) goja.Value {
		loop.post(loop.newTask(trace.Message, call))
		return nil
	})
	realm.Method(exports, "network", func(call goja.FunctionCall) goja.Value {
		realm.Charge(10 * libraryTaskSteps)
		delay := networkDelay
		if strings.HasPrefix(call.Argument(2).String(), origin+"/") {
			delay = fileDelay
		}
		loop.expect(loop.newTask(trace.Network, call), realm.Clock.Expect(delay))
		return nil
	})
	realm.Method(exports, "body", func(call goja.FunctionCall) goja.Value {
		loop.expect(loop.newTask(trace.Network, call), realm.Clock.Expect(bodyDelay))
		return nil
	})
	realm.Method(exports, "timer", func(call goja.FunctionCall) goja.Value {
		loop.postAfter(loop.newTask(trace.Timer, call), engine.Duration(call.Argument(2).ToFloat()))
		return nil
	})
	// Nothing keeps a page alive, and nothing needs to.
	realm.Method(exports, "hold", func(goja.FunctionCall) goja.Value {
		return realm.Function("release", func(goja.FunctionCall) goja.Value { return nil })
	})
	return exports
}

// libraryTaskSteps is what the JavaScript behind one task, such as a message's, costs the run.
const libraryTaskSteps = 150

// newTask makes a task from the arguments api and callback.
func (loop *loop) newTask(queue trace.Queue, call goja.FunctionCall) *task {
	callback := call.Argument(1)
	loop.realm.Charge(libraryTaskSteps)
	return &task{job: loop.realm.NewJob(queue, call.Argument(0).String()), steps: func() { loop.callLibrary(callback) }}
}

func (loop *loop) postAfter(delayed *task, delay time.Duration) *task {
	clock := &loop.realm.Clock
	clock.Spend(setTimerCost)
	if delay <= 0 {
		return loop.post(delayed)
	}
	deadline := clock.ReadForTimer().Add(delay)
	delayed.job.SetDeadline(delay, deadline.At)
	return loop.postAt(delayed, deadline)
}

// The priorities of scheduler.postTask. A continuation is one step more urgent.
var priorities = map[string]priority{"user-blocking": userBlocking, "user-visible": normalPriority, "background": background}

// newSchedulerModule is native/scheduler.
//
//	post(api, callback, {priority, delay, isContinuation})  gives {cancel(), setPriority(name)}
//	context(), setContext(value)  what scheduler.yield inherits from the task that it stems from
func newSchedulerModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	realm.Method(exports, "post", func(call goja.FunctionCall) goja.Value {
		realm.Charge(libraryTaskSteps)
		options, callback := call.Argument(2).ToObject(realm.VM), call.Argument(1)
		posted := &task{job: realm.NewJob(trace.Task, call.Argument(0).String()), steps: func() { loop.invoke(callback, nil) }}
		setPriority := func(name string) {
			chosen, note := priorities[name], name+" priority"
			if engine.Get(options, "isContinuation").ToBoolean() {
				chosen, note = chosen-1, "it resumes ahead of other tasks of "+note
			}
			if posted.setPriority(chosen); chosen != normalPriority {
				posted.job.SetNote(note)
			}
		}
		setPriority(engine.Get(options, "priority").String())
		loop.postAfter(posted, time.Duration(engine.Get(options, "delay").ToInteger())*time.Millisecond)
		handle := realm.VM.NewObject()
		realm.Method(handle, "cancel", func(goja.FunctionCall) goja.Value { loop.cancel(posted); return nil })
		realm.Method(handle, "setPriority", func(call goja.FunctionCall) goja.Value { setPriority(call.Argument(0).String()); return nil })
		return handle
	})
	realm.Method(exports, "context", func(goja.FunctionCall) goja.Value {
		if current := realm.Current(); current.Queue == trace.Idle {
			return realm.VM.ToValue("background")
		}
		return realm.Current().Context
	})
	realm.Method(exports, "setContext", func(call goja.FunctionCall) goja.Value {
		realm.Current().Context = call.Argument(0)
		return nil
	})
	return exports
}

// newPageModule is native/page.
//
//	url, hasStandIns, readyState(), currentScript()
//	cleanUp()  runs the microtasks if no script is on the stack
//	noteListener(event, callback, element?)  gives the listener's id; element has it as an attribute
//	compileHandler(element, event)  gives the function of an attribute in the page's own source
//	insertScript(element), loadImage(element, address)
func newPageModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	page := &loop.page
	_ = exports.Set("url", loop.pageURL())
	_ = exports.Set("hasStandIns", page.hasStandIns)
	handlerOf := func(element, event goja.Value) (handlerAttribute, bool) {
		for _, handler := range page.handlers[loop.tree.nodeOf(element)] {
			if handler.event == event.String() {
				return handler, true
			}
		}
		return handlerAttribute{}, false
	}
	for name, native := range map[string]engine.Native{
		"readyState": func(goja.FunctionCall) goja.Value { return realm.VM.ToValue(page.readyState) },
		"currentScript": func(goja.FunctionCall) goja.Value {
			if script := page.currentScript; script == nil {
				return goja.Null()
			} else if script.node != nil {
				return loop.wrap(script.node)
			}
			return loop.wrap(cascadia.Query(loop.root(), cascadia.MustCompile("body > script")))
		},
		"cleanUp": func(goja.FunctionCall) goja.Value { loop.cleanUpAfterRunningScript(); return nil },
		"noteListener": func(call goja.FunctionCall) goja.Value {
			added := listener{event: call.Argument(0).String(), callback: call.Argument(1), span: realm.Here()}
			if handler, isAttribute := handlerOf(call.Argument(2), call.Argument(0)); isAttribute {
				added.span, added.isAttribute = handler.span, true
			}
			return realm.VM.ToValue(loop.user.addListener(added))
		},
		"compileHandler": func(call goja.FunctionCall) goja.Value {
			if handler, isAttribute := handlerOf(call.Argument(0), call.Argument(1)); isAttribute {
				return loop.compileHandler(handler)
			}
			return nil
		},
		"insertScript": func(call goja.FunctionCall) goja.Value {
			loop.insertScript(loop.tree.nodeOf(call.Argument(0)))
			return nil
		},
		"loadImage": func(call goja.FunctionCall) goja.Value {
			loop.loadImage(loop.tree.nodeOf(call.Argument(0)), call.Argument(1).String())
			return nil
		},
	} {
		realm.Method(exports, name, native)
	}
	return exports
}

func (loop *loop) pageURL() string {
	if request := loop.realm.Request; request.Language == trace.HTML {
		return loop.urlOf(request.Path)
	}
	return origin + "/"
}
