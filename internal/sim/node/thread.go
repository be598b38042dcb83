package node

import (
	"errors"
	"io/fs"
	"time"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/web"
	"loop-lsp/internal/trace"
)

// threadStartCost is the time from `new Worker` to the thread's first line.
var threadStartCost = engine.Cost{Least: 10 * time.Millisecond, Most: 100 * time.Millisecond}

const (
	threadInside = "worker/inside"
	// stepsPerThread is about what loading a thread's own ports and streams costs the simulator.
	stepsPerThread = 8_000
)

// thread is what the loop of a Worker has besides. js/worker holds both ends of its link to the parent.
type thread struct {
	id     int
	parent *loop
	// receive is the parent's function for packets, and setUp is the first packet from it.
	receive, setUp goja.Value
	// The thread runs file, or else code as if it were that file.
	file      string
	code      goja.Value
	realm     *engine.Realm
	hasBegun  bool
	isStopped bool
	children  []*thread
}

// newThreadsModule is js/native/threads.d.ts.
func newThreadsModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	realm.Method(exports, "start", loop.startThread)
	realm.Method(exports, "takeMail", func(goja.FunctionCall) goja.Value {
		realm.Threads.TakeMail()
		return nil
	})
	if own := loop.thread; own != nil {
		parent, outer := realm.VM.NewObject(), own.parent.realm
		_ = parent.Set("id", own.id)
		_ = parent.Set("setUp", web.Carry(own.setUp, realm.VM))
		realm.Method(parent, "send", func(call goja.FunctionCall) goja.Value {
			packet := call.Argument(0)
			realm.Threads.Send(outer, func() { outer.MustCall(own.receive, nil, web.Carry(packet, outer.VM)) })
			return nil
		})
		_ = exports.Set("parent", parent)
	}
	return exports
}

func (loop *loop) startThread(call goja.FunctionCall) goja.Value {
	realm, root := loop.realm, loop
	for root.thread != nil {
		root = root.thread.parent
	}
	root.threadCount++
	realm.Budget.CountWork(stepsPerThread)
	started := &thread{id: root.threadCount, parent: loop, file: call.Argument(0).String(), code: call.Argument(1), setUp: call.Argument(2), receive: call.Argument(3)}
	if loop.hasThreads = true; loop.thread != nil {
		loop.thread.children = append(loop.thread.children, started)
	}
	inner := realm.Threads.Start(threadStartCost, func(inner *engine.Realm) engine.Host {
		created := newLoop(inner, loop.output)
		created.thread, created.hasThreads, started.hasBegun = started, true, true
		return created
	})
	started.realm = inner
	handle := realm.VM.NewObject()
	_ = handle.Set("id", started.id)
	realm.Method(handle, "send", func(call goja.FunctionCall) goja.Value {
		packet := call.Argument(0)
		realm.Threads.Send(inner, func() { inner.Invoke(inner.Libraries.Require(threadInside), "receive", web.Carry(packet, inner.VM)) })
		return nil
	})
	realm.Method(handle, "terminate", func(goja.FunctionCall) goja.Value {
		started.terminate()
		switch {
		case started.isStopped:
			return realm.VM.ToValue("over")
		case started.hasBegun:
			return realm.VM.ToValue("running")
		}
		return realm.VM.ToValue("starting")
	})
	return handle
}

// terminate ends a thread, and first those that it has started.
func (ended *thread) terminate() {
	for _, child := range ended.children {
		child.terminate()
	}
	ended.realm.Threads.Terminate()
}

// queueThreadEntry has the first poll phase run the thread's file, since the parent's order to do so is a message.
func (loop *loop) queueThreadEntry() {
	realm := loop.realm
	realm.Libraries.Require(threadInside)
	run := realm.Function("script", func(goja.FunctionCall) goja.Value {
		if script := loop.compileThreadEntry(); script.Kind == engine.ESModule {
			loop.runModuleEntry(script)
		} else {
			loop.modules.RunMain(script)
		}
		return nil
	})
	loop.submit(task{job: realm.Jobs.New(trace.Script, "Worker"), callback: run}, work{})
}

func (loop *loop) compileThreadEntry() *engine.Script {
	own, sources := loop.thread, &loop.realm.Sources
	if !engine.IsNullish(own.code) {
		source := sources.Describe(own.file, own.code.String(), engine.CommonJS)
		source.OrModule = true
		return sources.MustCompile(source)
	}
	if _, err := loop.realm.Loader.Stat(own.file); errors.Is(err, fs.ErrNotExist) && own.file != loop.realm.Request.Path {
		panic(loop.modules.NewError("Error", "MODULE_NOT_FOUND", "Cannot find module '%s'", own.file))
	}
	return sources.MustCompile(sources.ScriptOrModule(own.file, sources.Read(own.file), engine.CommonJS))
}

// end ends the run, or only this thread if it is a Worker's. failure is the error that nothing caught, if any.
func (loop *loop) end(ending trace.Ending, failure ...goja.Value) {
	realm := loop.realm
	if loop.thread == nil {
		realm.Record.Stop(ending)
	}
	realm.Invoke(realm.Libraries.Require(threadInside), "exit", append([]goja.Value{realm.VM.ToValue(loop.exitCode())}, failure...)...)
	loop.thread.isStopped = true
	loop.thread.terminate()
}

// awaitMail waits for another thread until a time, and reports whether it heard from one.
func (loop *loop) awaitMail(until time.Duration) bool {
	switch {
	case !loop.hasThreads:
		return false
	case until == never:
		return loop.realm.Threads.AwaitMail(nil)
	}
	return loop.realm.Threads.AwaitMail(&engine.Instant{At: until})
}
