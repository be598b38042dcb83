package runner

import (
	"encoding/gob"
	"os"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"loop-lsp/internal/analysis"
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
	go child.cache.WarmUp()
	// A command may have only the one program, and would wait for a worker that prepares for more.
	child.runBatch((<-child.inbox).Batch)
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
	// takesTurns holds up all lanes but the current one.
	takesTurns atomic.Bool

	// mutex guards what the running models share with the watchdog.
	mutex  sync.Mutex
	parent sender
	// results holds those not yet sent, and current is the first model that has none.
	results []trace.Result
	current *lane
	later   []*lane
	// stopwatch times the batch, and the current model must end by deadline.
	stopwatch stopwatch
	deadline  time.Duration
	// packageTime is what the batch may take beyond that, to compile the packages that it has read.
	packageTime time.Duration
	// memoryLimit is what the collector was last told.
	memoryLimit int64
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
	current := child.current
	message.Results, message.Logs = child.results, current.logs[current.sentLogs:]
	child.results, current.sentLogs = nil, len(current.logs)
	if child.parent.send(&message) != nil {
		os.Exit(0)
	}
}
