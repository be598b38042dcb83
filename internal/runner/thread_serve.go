package runner

import (
	"context"
	"encoding/gob"
	"io"
	"runtime/debug"
	"runtime/metrics"

	"loop-lsp/internal/model"
	"loop-lsp/internal/project"
	"loop-lsp/internal/trace"
)

// ThreadMemory is the number of bytes by which a host may let a thread's memory grow.
const ThreadMemory = maxMemory

// threadLogs of a run are sent one by one, since a thread that has to be killed can say no more.
const threadLogs = 200

// rehearsal takes a new thread through the code that every program needs, which a browser compiles on first use.
var rehearsal = trace.Request{Path: "/rehearsal.js", Language: trace.JavaScript, Text: "setTimeout(async () => console.log(await 1, 'a'))"}

// ServeThread is the whole life of one of the threads of Threads. It returns when the link fails.
func ServeThread(link io.ReadWriter) {
	parent, decoder, runner := newSender(link), gob.NewDecoder(link), NewInProcess()
	// A link that has failed fails the next read too, which ends the thread.
	send := func(message workerMessage) { _ = parent.send(&message) }
	ask := func(question fileQuestion) *fileAnswer {
		send(workerMessage{Question: &question})
		var message parentMessage
		if decoder.Decode(&message) != nil {
			return question.answerFrom(project.Root{})
		}
		return message.Answer
	}
	onLog := func(logs []trace.Log) {
		if len(logs) <= threadLogs {
			send(workerMessage{Logs: logs[len(logs)-1:]})
		}
	}
	onResult := func(result trace.Result) {
		held := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
		metrics.Read(held)
		send(workerMessage{Results: []trace.Result{result}, Memory: held[0].Value.Uint64()})
	}

	// Neither call of the runner can fail: it is never closed, and the parent has checked the size.
	_, _ = runner.SimulateAll(context.Background(), rehearsal, model.All(), project.Root{})
	send(workerMessage{})
	for {
		var message parentMessage
		if decoder.Decode(&message) != nil {
			return
		}
		_ = runner.simulateEach(context.Background(), message.Batch.Request, message.Batch.Models, parentFiles(ask), onLog, onResult)
	}
}

// TuneThread sets Go's runtime up for a process that does nothing but ServeThread.
func TuneThread() {
	debug.SetMaxStack(maxStack)
	// The memory of WebAssembly never shrinks and has gaps, so the collector needs more room than in a process.
	debug.SetMemoryLimit(maxLiveMemory)
	debug.SetGCPercent(400)
}
