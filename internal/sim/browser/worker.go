package browser

import (
	"errors"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/web"
	"loop-lsp/internal/trace"
)

// worker is a dedicated worker: a thread with a loop like the page's, and no document.
type worker struct {
	parent *loop
	// thread is nil until the script has been fetched.
	thread *engine.Realm
	// owner is the Owner of js/native/dedicated-workers.d.ts, in the parent's runtime.
	owner *goja.Object
	job   *engine.Job

	source             engine.Source
	name, address      string
	isEnded, isClosing bool
}

// newWorkersModule is native/dedicated-workers.
func newWorkersModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	realm.Method(exports, "start", func(call goja.FunctionCall) goja.Value {
		return loop.startWorker(call.Argument(0).String(), call.Argument(1).ToObject(realm.VM))
	})
	if own := loop.worker; own != nil {
		_ = exports.Set("name", own.name)
		_ = exports.Set("address", own.address)
		realm.Method(exports, "send", func(call goja.FunctionCall) goja.Value {
			loop.send(own.parent.realm, call, func() *goja.Object { return own.owner })
			return nil
		})
		realm.Method(exports, "close", func(goja.FunctionCall) goja.Value { own.isClosing = true; return nil })
		realm.Method(exports, "importScript", func(call goja.FunctionCall) goja.Value {
			return realm.VM.ToValue(loop.importScript(call.Argument(0).String()))
		})
	}
	return exports
}

// startWorker has the page fetch the script, which is why a worker cannot start while the page is busy.
func (loop *loop) startWorker(address string, owner *goja.Object) goja.Value {
	realm := loop.realm
	started := &worker{parent: loop, owner: owner, job: realm.Jobs.New(trace.Script, "Worker"), name: owner.Get("name").String(), address: address}
	source, isFound := loop.readWorkerScript(address)
	if started.source = source; owner.Get("isModule").ToBoolean() {
		started.source.Kind = engine.ESModule
	}
	job := realm.Jobs.New(trace.Event, "Worker")
	loop.expect(&task{job: job, runsOwnJobs: true, steps: func() {
		if started.isEnded {
			return
		}
		if isFound {
			started.thread = realm.Threads.Start(workerStartUp, func(thread *engine.Realm) engine.Host { return newLoop(thread, started) })
		}
		loop.runNow(job, func() { realm.Invoke(owner, "fetched", realm.VM.ToValue(isFound)) })
	}}, realm.Clock.Expect(fileDelay))
	handle := realm.VM.NewObject()
	realm.Method(handle, "send", func(call goja.FunctionCall) goja.Value {
		loop.send(started.thread, call, func() *goja.Object { return started.thread.Libraries.Require("worker-scope") })
		return nil
	})
	realm.Method(handle, "terminate", func(goja.FunctionCall) goja.Value {
		if started.isEnded = true; started.thread != nil {
			started.thread.Threads.Terminate()
		}
		return nil
	})
	return handle
}

func (loop *loop) readWorkerScript(address string) (source engine.Source, isFound bool) {
	realm := loop.realm
	if inMemory(address) {
		text, _, isFound := loop.readMemory(address)
		return engine.Source{Path: loop.namelessFile("worker"), Text: string(text), Language: trace.JavaScript}, isFound
	}
	file := loop.fileAt(address, loop.page.path)
	if _, err := realm.Loader.Stat(file); file == "" || errors.Is(err, trace.ErrUnavailable) {
		realm.Record.StopBecause(trace.Because("browser.script-outside", trace.With{"address": trace.Text(address)}))
	}
	if !loop.isFile(file) {
		realm.Record.Assume(trace.Because("browser.missing-script", trace.With{"address": trace.Text(address)}))
		return source, false
	}
	return engine.Source{Path: file, Text: realm.Sources.Read(file), Language: realm.Sources.LanguageOf(file)}, true
}

// send carries a packet to another thread's receiver. One for the thread itself gets a task there.
func (loop *loop) send(to *engine.Realm, call goja.FunctionCall, receiver func() *goja.Object) {
	packet := call.Argument(0)
	receive := func() { to.Invoke(receiver(), "receive", web.Carry(packet, to.VM)) }
	loop.chargeLibraryTask()
	if !call.Argument(1).ToBoolean() {
		loop.realm.Threads.Send(to, receive)
		return
	}
	job := loop.realm.Jobs.New(trace.Message, "postMessage")
	loop.realm.Threads.Send(to, func() { loopOf(to).post(&task{job: job, steps: receive}) })
}

// runWorkerScript is navigate for a worker.
func (loop *loop) runWorkerScript() {
	own, realm := loop.worker, loop.realm
	realm.Libraries.Require("worker-scope")
	script := &scriptElement{isModule: own.source.Kind == engine.ESModule}
	script.compiled, script.problem = realm.Sources.Compile(own.source)
	loop.runNow(own.job, func() { loop.runScript(func() *goja.Exception { return loop.page.runInline(script) }) })
}

// importScript runs a classic script at once, and reports whether there was one.
func (loop *loop) importScript(address string) bool {
	source, isFound := loop.readWorkerScript(address)
	if !isFound {
		return false
	}
	loop.realm.Clock.Wait(fileDelay)
	if thrown := loop.page.runText(source.Path, source.Text); thrown != nil {
		panic(thrown)
	}
	return true
}

// passErrorUp tells the Worker object of an error that the worker has not handled. It is the page's
// failure only if no listener there cancels it either.
func (loop *loop) passErrorUp(ending trace.Ending, description string) {
	own, job := loop.worker, loop.realm.Jobs.NewAt(trace.Event, "error", ending.Span)
	parent, vm := own.parent, own.parent.realm.VM
	loop.realm.Threads.Send(parent.realm, func() {
		parent.post(&task{job: job, steps: func() {
			start := ending.Span.Start
			if parent.realm.Invoke(own.owner, "failed", vm.ToValue(description), vm.ToValue(start.Line), vm.ToValue(start.Column)).ToBoolean() {
				parent.fail(ending, goja.Null(), description)
			}
		}})
	})
}

// awaitMail waits, as long as no task is ready, for a message from another thread.
func (loop *loop) awaitMail() {
	threads := &loop.realm.Threads
	for threads.TakeMail(); !loop.tasks.hasReady(); {
		var deadline *engine.Instant
		if first := loop.tasks.waiting.first(); first != nil {
			deadline = &first.deadline
		}
		if !threads.AwaitMail(deadline) {
			return
		}
	}
}
