package worker

import (
	"encoding/gob"
	"fmt"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"sync"
	"time"

	"loop-lsp/internal/analysis"
	"loop-lsp/internal/sim"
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
	debug.SetGCPercent(400)
	time.Local = time.UTC // The program's dates must not depend on the machine.

	child := &child{
		inbox:  make(chan parentMessage),
		parent: newSender(os.Stdout),
		cache:  analysis.NewCache(),
	}
	go child.listen()
	for message := range child.inbox {
		child.runBatch(message.Batch)
	}
}

// child is the worker's side of the conversation.
type child struct {
	inbox chan parentMessage
	cache *analysis.Cache

	// mutex guards what the watchdog shares with the running program.
	mutex  sync.Mutex
	parent sender
	unsent workerMessage
	// stopwatch times the batch, of which the running model may use allowance.
	stopwatch stopwatch
	allowance time.Duration
	watchdog  *time.Timer
}

// listen reads on even while a program runs, since a stuck worker would otherwise outlive its parent.
func (child *child) listen() {
	decoder := gob.NewDecoder(os.Stdin)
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
	child.update(false, func() {
		child.stopwatch = startStopwatch()
		child.watchdog = time.AfterFunc(watchInterval, child.watch)
		child.allowance = batch.Budget
	})
	for index, model := range batch.Models {
		later := len(batch.Models) - 1 - index
		child.update(false, func() {
			child.allowance = max(batch.Budget-time.Duration(later)*modelReserve, child.stopwatch.elapsed()+modelReserve)
		})
		request := batch.Request
		request.Model = model
		result := child.simulate(request, loader, batch.Careful)
		child.update(batch.Careful || later == 0, func() {
			child.unsent.Results, child.unsent.Logs = append(child.unsent.Results, result), nil
			if later == 0 {
				child.watchdog.Stop()
				child.watchdog = nil
			}
		})
	}
	if total, _ := memoryInUse(); total > returnAbove {
		debug.FreeOSMemory()
	}
}

func (child *child) simulate(request trace.Request, loader engine.Loader, careful bool) (result trace.Result) {
	var logs []trace.Log
	defer func() {
		if fault := recover(); fault != nil {
			child.cache = analysis.NewCache()
			result = cutShort(request.Model, panicEnding(fault), logs)
		}
	}()
	return simulate(request, loader, func(log trace.Log) {
		logs = append(logs, log)
		child.update(careful, func() { child.unsent.Logs = append(child.unsent.Logs, log) })
	})
}

// simulate is replaced by tests that need a fault which no program is known to cause.
var simulate = sim.Simulate

func panicEnding(fault any) trace.Ending {
	reason := fmt.Sprint(fault)
	// Go refuses an absurd size with a panic, before it tries to allocate.
	for _, symptom := range []string{"makeslice", "growslice", "Repeat output length overflow"} {
		if strings.Contains(reason, symptom) {
			return limitEnding(trace.TooMuchMemory)
		}
	}
	return failureEnding(reason)
}

func (child *child) ask(question fileQuestion) *fileAnswer {
	child.update(true, func() { child.unsent.Question = &question })
	return (<-child.inbox).Answer
}

// update makes a change under the mutex, and then sends what is unsent if told to.
func (child *child) update(send bool, change func()) {
	child.mutex.Lock()
	defer child.mutex.Unlock()
	change()
	if send {
		child.send()
	}
}

func (child *child) send() {
	if child.parent.send(&child.unsent) != nil {
		os.Exit(0)
	}
	child.unsent = workerMessage{}
}

// watch is the watchdog. It runs only during a batch, so an idle worker uses no processor time.
func (child *child) watch() {
	child.mutex.Lock()
	defer child.mutex.Unlock()
	if child.watchdog == nil {
		return
	}
	switch total, live := memoryInUse(); {
	case total > maxMemory || live > maxLiveMemory:
		child.unsent.Stop = trace.TooMuchMemory
	case child.stopwatch.elapsed() > child.allowance:
		child.unsent.Stop = trace.TooMuchTime
	}
	if child.unsent.Stop != "" {
		child.send()
		os.Exit(1)
	}
	if len(child.unsent.Logs)+len(child.unsent.Results) > 0 {
		child.send()
	}
	child.watchdog.Reset(watchInterval)
}

// memoryInUse returns what the process holds, and what the last collection found to be in use.
func memoryInUse() (total, live uint64) {
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}, {Name: "/gc/heap/live:bytes"},
	}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64(), samples[2].Value.Uint64()
}

// stopwatch takes the lesser of the time on the wall and on the processor. The first alone would
// change a result when the machine is busy, and the second counts the collector's threads too.
type stopwatch struct {
	wall      time.Time
	processor time.Duration
}

func startStopwatch() stopwatch { return stopwatch{time.Now(), processorTime()} }

func (stopwatch stopwatch) elapsed() time.Duration {
	return min(time.Since(stopwatch.wall), processorTime()-stopwatch.processor)
}
