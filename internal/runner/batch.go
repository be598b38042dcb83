package runner

import (
	"runtime/debug"
	"slices"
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
// until its turn, which is when those before it have ended. If one cannot, the batch is crowded.
type lane struct {
	engine.Loader
	takesTurns *atomic.Bool
	turn       chan struct{}
	result     chan trace.Result
	// isBusy is set while it takes time that nothing allows for.
	isBusy atomic.Bool
	// The child's mutex guards logs, of which sentLogs are sent.
	logs     []trace.Log
	sentLogs int
}

// Pause implements engine.Loader.
func (lane *lane) Pause() {
	if lane.takesTurns.Load() {
		lane.isBusy.Store(false)
		<-lane.turn
	}
	lane.isBusy.Store(true)
}

// Compile implements engine.Loader. It is not busy meanwhile, since it mostly waits for a file that all lanes need.
func (lane *lane) Compile(source engine.Source) (*engine.Script, error) {
	lane.isBusy.Store(false)
	defer lane.Pause()
	return lane.Loader.Compile(source)
}

// isCrowded reports whether a lane runs out of turn, as one does that is stuck in a built-in. The caller holds the mutex.
func (child *child) isCrowded() bool {
	return slices.ContainsFunc(child.later, func(lane *lane) bool { return lane.isBusy.Load() })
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
	lanes := child.startLanes(batch)
	for index, lane := range lanes {
		child.current, child.later = lane, lanes[index+1:]
		child.deadline = deadline(batch.Budget, started, longest, len(child.later))
		child.mutex.Unlock()

		close(lane.turn)
		result := <-lane.result

		child.mutex.Lock()
		// One huge allocation takes no time, and whether it counts must not depend on the watchdog's beat.
		memory = max(memory, child.checkMemory())
		child.results, lane.logs, lane.sentLogs = append(child.results, result), nil, 0
		if batch.Careful || len(child.later) == 0 {
			child.send(workerMessage{Memory: memory})
		}
		ended := child.stopwatch.elapsed()
		started, longest = ended, max(longest, ended-started)
	}
	child.watchdog.Stop()
	child.watchdog, child.current, child.later = nil, nil, nil
	child.mutex.Unlock()

	// Most of what such a worker holds is compiled packages, which the next edit needs.
	if memory > returnAbove && (child.packageTime < preciousAbove*timePerPackageByte || memory > returnPreciousAbove) {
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
	defer lane.isBusy.Store(false)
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
