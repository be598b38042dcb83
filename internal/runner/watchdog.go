package runner

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"loop-lsp/internal/trace"
)

const (
	// Most programs have ended by firstWatch, and none can fill the memory that soon.
	firstWatch    = 10 * time.Millisecond
	watchInterval = 2 * time.Millisecond
	// earlyLogs of a run are sent as it goes, in case the parent has to kill the worker. A flood is
	// not worth sending twice, and waits until the watchdog stops the run.
	earlyLogs = 1000
)

// watch ends the worker when the running program passes a limit.
func (child *child) watch() {
	child.mutex.Lock()
	defer child.mutex.Unlock()
	if child.watchdog == nil {
		return
	}
	memory, elapsed := child.checkMemory(), child.stopwatch.elapsed()
	if memory > takeTurnsAbove || elapsed > takeTurnsAfter {
		child.takesTurns.Store(true)
	}
	switch {
	case elapsed > crowdedAfter+child.packageTime && child.isCrowded():
		child.stop(crowded)
	case elapsed > child.deadline+child.packageTime:
		child.stop(trace.TooMuchTime)
	case len(child.results) > 0 || child.current.sentLogs < min(len(child.current.logs), earlyLogs):
		child.send(workerMessage{})
	}
	child.watchdog.Reset(watchInterval)
}

// checkMemory returns what the process holds, or stops it if that is too much.
func (child *child) checkMemory() uint64 {
	held, live := ownMemory()
	if held > maxMemory || live > maxLiveMemory {
		child.stop(trace.TooMuchMemory)
	}
	// The collector lets the heap grow fivefold, but not past what an idle worker may keep unless it must.
	if limit := int64(min(max(2*live, collectEagerlyAbove), collectAbove)); limit != child.memoryLimit {
		child.memoryLimit = limit
		debug.SetMemoryLimit(limit)
	}
	return held
}

func ownMemory() (held, live uint64) {
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}, {Name: "/gc/heap/live:bytes"},
	}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64(), samples[2].Value.Uint64()
}

func (child *child) stop(cause trace.Cause) {
	child.send(workerMessage{Stop: cause})
	os.Exit(1)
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
