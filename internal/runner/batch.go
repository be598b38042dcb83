package runner

import (
	"runtime/debug"
	"sync/atomic"
	"time"

	"loop-lsp/internal/analysis"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// lane is one model of a batch, on a goroutine of its own.
//
// Most programs take a few milliseconds, so their models run side by side. The guards judge one model
// at a time, and results leave in order. So once a batch has grown long or large, each lane stands still
// until its turn, which is when those before it have ended.
type lane struct {
	engine.Loader
	takesTurns *atomic.Bool
	turn       chan struct{}
	result     chan trace.Result
	// The child's mutex guards logs, of which sentLogs are sent.
	logs     []trace.Log
	sentLogs int
}

// Pause implements engine.Loader.
func (lane *lane) Pause() {
	if lane.takesTurns.Load() {
		<-lane.turn
	}
}

func (child *child) runBatch(batch *batch) {
	if child.returning != nil {
		child.returning.Stop()
	}
	child.mutex.Lock()
	child.stopwatch, child.watchdog = startStopwatch(), time.AfterFunc(firstWatch, child.watch)
	child.packageTime = 0
	child.takesTurns.Store(!batch.SideBySide)
	var started, longest time.Duration
	var memory uint64
	for index, lane := range child.startLanes(batch) {
		child.current, child.deadline = lane, deadline(batch.Budget, started, longest, len(batch.Models)-1-index)
		child.mutex.Unlock()

		close(lane.turn)
		result := <-lane.result

		child.mutex.Lock()
		// One huge allocation takes no time, and whether it counts must not depend on the watchdog's beat.
		memory = max(memory, child.checkMemory())
		child.results, lane.logs, lane.sentLogs = append(child.results, result), nil, 0
		if batch.Careful || index == len(batch.Models)-1 {
			child.send(workerMessage{Memory: memory})
		}
		ended := child.stopwatch.elapsed()
		started, longest = ended, max(longest, ended-started)
	}
	child.watchdog.Stop()
	child.watchdog, child.current = nil, nil
	child.mutex.Unlock()

	// Most of what such a worker holds is compiled packages, which the next edit needs.
	if memory > returnAbove && (child.packageTime < preciousAbove*timePerPackageByte || memory > collectAbove*3/4) {
		child.returning = time.AfterFunc(returnAfter, debug.FreeOSMemory)
	}
}

func (child *child) startLanes(batch *batch) (lanes []*lane) {
	for index, loader := range child.cache.Loaders(parentFiles(child.ask), len(batch.Models)) {
		lane := &lane{Loader: loader, takesTurns: &child.takesTurns, turn: make(chan struct{}), result: make(chan trace.Result, 1)}
		request := batch.Request
		request.Model, lanes = batch.Models[index], append(lanes, lane)
		go func() { lane.result <- child.simulate(request, lane, batch.Careful) }()
	}
	return lanes
}

func (child *child) simulate(request trace.Request, lane *lane, careful bool) trace.Result {
	lane.Pause()
	result, panicked := simulateContained(request, lane, func(log trace.Log) {
		child.mutex.Lock()
		defer child.mutex.Unlock()
		if lane.logs = append(lane.logs, log); careful {
			child.send(workerMessage{})
		}
	}, func() []trace.Log { return lane.logs })
	if panicked {
		child.mutex.Lock()
		defer child.mutex.Unlock()
		child.cache = analysis.NewCache()
	}
	return result
}
