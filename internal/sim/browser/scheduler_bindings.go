package browser

import (
	"time"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// The priorities of scheduler.postTask. A continuation is one step more urgent.
var priorities = map[string]priority{"user-blocking": userBlocking, "user-visible": normalPriority, "background": background}

// newSchedulerModule is native/scheduler.
func newSchedulerModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	realm.Method(exports, "post", func(call goja.FunctionCall) goja.Value {
		loop.chargeLibraryTask()
		options, callback := call.Argument(2).ToObject(realm.VM), call.Argument(1)
		posted := &task{job: realm.Jobs.New(trace.Task, call.Argument(0).String()), steps: func() { loop.invoke(callback, nil) }}
		setPriority := func(name string) {
			chosen, note := priorities[name], trace.Because("browser.priority", trace.With{"priority": trace.Text(name)})
			if engine.Get(options, "isContinuation").ToBoolean() {
				chosen, note = chosen-1, trace.Because("browser.continuation", trace.With{"priority": trace.Text(name)})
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
	realm.Method(exports, "context", func(goja.FunctionCall) goja.Value { return realm.Jobs.Current().Context })
	realm.Method(exports, "setContext", func(call goja.FunctionCall) goja.Value {
		realm.Jobs.Current().Context = call.Argument(0)
		return nil
	})
	return exports
}
