package engine

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// Microtasks is the one queue that the engine keeps. The host says when it drains.
type Microtasks struct {
	realm    *Realm
	queue    Fifo[*Job]
	draining bool
}

// Enqueue puts a job at the back of the microtask queue.
func (microtasks *Microtasks) Enqueue(job *Job, action func()) {
	job.action = action
	microtasks.realm.Jobs.Enqueue(job)
	microtasks.queue.Push(job)
}

// Next returns the microtask that would run next, or nil.
func (microtasks *Microtasks) Next() *Job {
	if microtasks.queue.Len() == 0 {
		return nil
	}
	return microtasks.queue.Front()
}

// Drain drains the microtask queue, unless it is being drained already.
func (microtasks *Microtasks) Drain() {
	if microtasks.draining {
		return
	}
	microtasks.draining = true
	microtasks.realm.Record.noteCheckpoint()
	for microtasks.queue.Len() > 0 {
		if caller := microtasks.realm.caller; caller != nil {
			caller.BeforeMicrotask()
		}
		job := microtasks.queue.Pop()
		action := job.action
		job.action = nil
		microtasks.realm.Jobs.Run(job, action)
	}
	microtasks.draining = false
}

func (microtasks *Microtasks) queueCallback(api string, callback goja.Value) {
	microtasks.Enqueue(microtasks.realm.Jobs.New(trace.Microtask, api), func() {
		if _, thrown := microtasks.realm.Call(callback, nil); thrown != nil {
			microtasks.realm.Host.ReportError(thrown)
		}
	})
}

func newMicrotaskModule(realm *Realm) goja.Value {
	exports := realm.VM.NewObject()
	realm.Method(exports, "queueMicrotask", func(call goja.FunctionCall) goja.Value {
		if !IsFunction(call.Argument(0)) {
			panic(realm.NewError("TypeError", `The "callback" argument must be of type function`))
		}
		realm.Microtasks.queueCallback("queueMicrotask", call.Argument(0))
		return nil
	})
	return exports
}
