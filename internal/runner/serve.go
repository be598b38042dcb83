package runner

import (
	"encoding/gob"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"loop-lsp/internal/analysis"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// workerArgument looks like a flag so that a test binary which forgot ServeIfAsked refuses it,
// instead of running its tests again.
const workerArgument = "--worker"

// ServeIfAsked turns this process into a worker, and never returns, if a Pool started it. Call it
// first in main, and in the TestMain of every package whose tests use a Pool.
func ServeIfAsked() {
	if len(os.Args) != 2 || os.Args[1] != workerArgument {
		return
	}
	limitAddressSpace()
	debug.SetMaxStack(maxStack)
	debug.SetMemoryLimit(collectAbove)
	debug.SetGCPercent(400) // Nearly all that a run allocates is garbage a millisecond later.

	child := &child{inbox: make(chan parentMessage, 1), parent: newSender(os.Stdout), cache: analysis.NewCache()}
	go child.listen()
	for message := range child.inbox {
		child.runBatch(message.Batch)
		for len(child.inbox) == 0 && child.cache.Stock.Refill() {
			continue
		}
	}
}

// child is the worker's side of the conversation.
type child struct {
	inbox chan parentMessage
	cache *analysis.Cache
	// returning gives memory back, unless another batch comes first and would only take it again.
	returning *time.Timer

	// mutex guards what the running program shares with the watchdog.
	mutex  sync.Mutex
	parent sender
	// results holds those not yet sent. logs holds the running model's, of which sentLogs are sent.
	results  []trace.Result
	logs     []trace.Log
	sentLogs int
	// stopwatch times the batch, and the running model must end by deadline.
	stopwatch stopwatch
	deadline  time.Duration
	// packageTime is what the batch may take beyond that, to compile the packages that it has read.
	packageTime time.Duration
	// watchdog is nil between batches, so that an idle worker uses no processor time.
	watchdog *time.Timer
}

// listen reads on even while a program runs, since a stuck worker would otherwise outlive its parent.
func (child *child) listen() {
	decoder := gob.NewDecoder(standardInput())
	for {
		var message parentMessage
		if decoder.Decode(&message) != nil {
			os.Exit(0)
		}
		child.inbox <- message
	}
}

func (child *child) runBatch(batch *batch) {
	// The loader remembers what it read, so every model sees the same workspace.
	loader := child.cache.Loader(parentFiles(child.ask))
	if child.returning != nil {
		child.returning.Stop()
	}
	child.mutex.Lock()
	child.stopwatch, child.watchdog = startStopwatch(), time.AfterFunc(firstWatch, child.watch)
	child.packageTime = 0
	var started, longest time.Duration
	var memory uint64
	for index, model := range batch.Models {
		child.deadline = deadline(batch.Budget, started, longest, len(batch.Models)-1-index)
		child.mutex.Unlock()

		request := batch.Request
		request.Model = model
		result := child.simulate(request, loader, batch.Careful)

		child.mutex.Lock()
		// One huge allocation takes no time, and whether it counts must not depend on the watchdog's beat.
		memory = max(memory, child.checkMemory())
		child.results, child.logs, child.sentLogs = append(child.results, result), nil, 0
		if batch.Careful || index == len(batch.Models)-1 {
			child.send(workerMessage{Bloated: memory > replaceAbove})
		}
		ended := child.stopwatch.elapsed()
		started, longest = ended, max(longest, ended-started)
	}
	child.watchdog.Stop()
	child.watchdog = nil
	child.mutex.Unlock()

	// Most of what such a worker holds is compiled packages, which the next edit needs.
	if memory > returnAbove && (child.packageTime < preciousAbove*timePerPackageByte || memory > collectAbove*3/4) {
		child.returning = time.AfterFunc(returnAfter, debug.FreeOSMemory)
	}
}

func (child *child) simulate(request trace.Request, loader engine.Loader, careful bool) trace.Result {
	result, panicked := simulateContained(request, loader, func(log trace.Log) {
		child.mutex.Lock()
		defer child.mutex.Unlock()
		if child.logs = append(child.logs, log); careful {
			child.send(workerMessage{})
		}
	}, func() []trace.Log { return child.logs })
	if panicked {
		child.cache = analysis.NewCache()
	}
	return result
}

func (child *child) ask(question fileQuestion) *fileAnswer {
	child.mutex.Lock()
	child.send(workerMessage{Question: &question})
	child.mutex.Unlock()
	answer := (<-child.inbox).Answer
	child.mutex.Lock()
	defer child.mutex.Unlock()
	child.packageTime = min(child.packageTime+time.Duration(question.packageBytes(answer))*timePerPackageByte, mostPackageTime)
	return answer
}

// send adds to a message all that the parent has not been told. The caller holds the mutex.
func (child *child) send(message workerMessage) {
	message.Results, message.Logs = child.results, child.logs[child.sentLogs:]
	child.results, child.sentLogs = nil, len(child.logs)
	if child.parent.send(&message) != nil {
		os.Exit(0)
	}
}
