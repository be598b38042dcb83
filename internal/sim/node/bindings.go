package node

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/project"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/web"
	"loop-lsp/internal/trace"
)

// stepsPerOperation is about what the JavaScript around one operation costs the simulator.
const stepsPerOperation = 400

// newLoopModule is js/native/loop.d.ts.
func newLoopModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	loop.process.environment = realm.VM.NewObject()
	_ = exports.Set("environment", loop.process.environment)
	_ = exports.Set("entryPath", realm.Request.Path)
	realm.Method(exports, "tick", func(call goja.FunctionCall) goja.Value {
		loop.nextTick(call.Argument(0).String(), call.Argument(1), engine.Rest(call, 2))
		return nil
	})
	for name, phase := range map[string]struct {
		queue trace.Queue
		tasks *engine.Fifo[task]
	}{"pending": {trace.Pending, &loop.pending}, "close": {trace.Close, &loop.closing}} {
		realm.Method(exports, name, func(call goja.FunctionCall) goja.Value {
			next := loop.newTask(phase.queue, call)
			realm.Jobs.Enqueue(next.job)
			phase.tasks.Push(next)
			return nil
		})
	}
	realm.Method(exports, "submit", func(call goja.FunctionCall) goja.Value {
		realm.Budget.CountWork(stepsPerOperation)
		loop.submit(loop.newTask(trace.IO, call), readWork(call.Argument(2).ToObject(realm.VM)))
		return nil
	})
	realm.Method(exports, "context", func(goja.FunctionCall) goja.Value {
		context, _ := realm.Jobs.AsyncContext.(goja.Value)
		return context
	})
	realm.Method(exports, "setContext", func(call goja.FunctionCall) goja.Value {
		realm.Jobs.AsyncContext = call.Argument(0)
		return nil
	})
	realm.Method(exports, "isUserCalling", func(goja.FunctionCall) goja.Value { return realm.VM.ToValue(isCalledByProgram(realm)) })
	realm.Method(exports, "isPackageCalling", func(goja.FunctionCall) goja.Value {
		return realm.VM.ToValue(project.IsInstalled(realm.Places.Here().File))
	})
	realm.Method(exports, "isPackageLoading", func(goja.FunctionCall) goja.Value {
		isLoading, _ := realm.Places.IsLoadingPackage()
		return realm.VM.ToValue(isLoading)
	})
	realm.Method(exports, "dieBy", func(call goja.FunctionCall) goja.Value {
		loop.dieBy(call.Argument(0).String())
		return nil
	})
	realm.Method(exports, "hasMicrotasks", func(goja.FunctionCall) goja.Value { return realm.VM.ToValue(realm.Microtasks.Next() != nil) })
	realm.Method(exports, "countActive", func(goja.FunctionCall) goja.Value {
		return realm.VM.NewArray(len(loop.operations.running), len(loop.holders), loop.timers.referenced, loop.immediates.referenced)
	})
	realm.Method(exports, "polls", func(goja.FunctionCall) goja.Value { return realm.VM.ToValue(loop.operations.polls) })
	realm.Method(exports, "hold", func(call goja.FunctionCall) goja.Value { return loop.hold(call.Argument(0).String()) })
	return exports
}

// isCalledByProgram looks past a native function, and the module's function that called it.
func isCalledByProgram(realm *engine.Realm) bool {
	const own, depth = 2, 5
	frames := realm.VM.CaptureCallStack(depth, nil)
	for _, frame := range frames[min(own, len(frames)):] {
		if name := frame.SrcName(); name != "<native>" {
			return !strings.HasPrefix(name, "node:") && !strings.HasPrefix(name, web.Library.Name+":")
		}
	}
	return false
}

// newTasksModule is native/tasks, which package web describes.
func newTasksModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	// A poll phase drains the ports in the order they were made, so one that it has passed must wait.
	var reached struct{ poll, port int }
	realm.Method(exports, "message", func(call goja.FunctionCall) goja.Value {
		next, port := loop.newTask(trace.Message, call), int(call.Argument(2).ToInteger())
		deliver := next.callback
		next.callback = realm.Function("deliver", func(goja.FunctionCall) goja.Value {
			reached.poll, reached.port = loop.operations.polls, port
			return realm.MustCall(deliver, nil)
		})
		loop.submit(next, work{rank: port, joinsPoll: reached.poll != loop.operations.polls || port >= reached.port})
		return nil
	})
	realm.Method(exports, "network", func(call goja.FunctionCall) goja.Value {
		loop.submit(loop.newTask(trace.IO, call), work{onlyReads: true, steps: 3, least: engine.Duration(1), usual: engine.Duration(100), most: engine.Duration(2000)})
		return nil
	})
	realm.Method(exports, "hold", func(goja.FunctionCall) goja.Value { return loop.hold("MessagePort") })
	return exports
}

func (loop *loop) newTask(queue trace.Queue, call goja.FunctionCall) task {
	return task{job: loop.realm.Jobs.New(queue, call.Argument(0).String()), callback: call.Argument(1)}
}

func readWork(options *goja.Object) work {
	number := func(name string) float64 {
		if value := options.Get(name); !engine.IsNullish(value) {
			return value.ToFloat()
		}
		return 0
	}
	description := work{
		steps: int(number("steps")), rank: int(number("rank")),
		usesPool: number("usesPool") != 0, computes: number("computes") != 0, joinsPoll: number("joinsPoll") != 0,
		isUnreferenced: number("isUnreferenced") != 0, onlyReads: number("onlyReads") != 0,
		least: engine.Duration(number("least")), usual: engine.Duration(number("usual")), most: engine.Duration(number("most")),
	}
	if channel := options.Get("channel"); !engine.IsNullish(channel) {
		description.channel = channel.String()
	}
	return description
}

func (loop *loop) hold(api string) goja.Value {
	holder := loop.realm.Jobs.New(trace.IO, api)
	loop.holders = append(loop.holders, holder)
	return loop.realm.Function("release", func(goja.FunctionCall) goja.Value {
		loop.holders = slices.DeleteFunc(loop.holders, func(other *engine.Job) bool { return other == holder })
		return nil
	})
}
