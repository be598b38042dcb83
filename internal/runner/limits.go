package runner

import (
	"time"

	"loop-lsp/internal/trace"
)

// The guards around a worker. The engine's budgets, which count work, end most runaway programs long
// before one of these does.
const (
	// timeBudget is shared by the models of one program, and each leaves modelReserve to every model
	// after it. Time in which the machine was busy with something else does not count.
	timeBudget   = 1500 * time.Millisecond * slowdown
	modelReserve = 150 * time.Millisecond * slowdown
	// wedgedAfter is how long past its budget the parent kills a worker whose own watchdog has not spoken.
	wedgedAfter = 20 * timeBudget

	maxMemory = 256 << 20
	// collectAbove makes the collector work hard before maxMemory, so that garbage never reaches it.
	// A program that keeps nearly as much would leave it no time to run, so maxLiveMemory stops that.
	collectAbove  = 224 << 20
	maxLiveMemory = 176 << 20
	// collectEagerlyAbove takes its place while little is live.
	collectEagerlyAbove = 120 << 20
	// maxIdleMemory is what the parent and the workers that it keeps for the next program may hold together,
	// and leastIdleRoom what is left to those in any case. A new one starts sooner than a large one would shrink.
	maxIdleMemory = 168 << 20
	leastIdleRoom = 48 << 20
	// returnAbove is the size at which one that is kept gives memory back.
	returnAbove = 32 << 20
	// returnPreciousAbove takes its place for one that holds compiled packages.
	returnPreciousAbove = 96 << 20
	// returnAfter is longer than the pause between two keys, after which the memory would only be taken again.
	returnAfter = time.Second
	maxStack    = 32 << 20

	// The models of a batch run side by side until it has taken this much.
	takeTurnsAfter = 150 * time.Millisecond * slowdown
	takeTurnsAbove = 128 << 20
	// crowdedAfter is when they must all stand still, but for one.
	crowdedAfter = 2 * takeTurnsAfter
)

// crowded stops a worker in which one model takes the time of another. No result has this cause.
const crowded trace.Cause = "crowded"

// deadline returns when a model must end, counted from the start of its batch. A model that ended
// by itself has shown how long the program takes, so on a slow machine the budget stretches rather
// than cut the next one short at a place that depends on speed.
func deadline(budget, started, longestBefore time.Duration, modelsAfter int) time.Duration {
	share := budget - time.Duration(modelsAfter)*modelReserve
	return max(share, started+min(max(modelReserve, 2*longestBefore), timeBudget))
}

// idleRoom returns what the idle workers may hold beside a parent of some size.
func idleRoom(parent uint64) uint64 {
	return maxIdleMemory - min(parent, maxIdleMemory-leastIdleRoom)
}

// limitEnding names the guard that stopped a worker.
func limitEnding(cause trace.Cause) trace.Ending {
	ending := trace.Ending{End: trace.Limit, Cause: cause}
	switch cause {
	case trace.TooMuchMemory:
		ending.Reason = trace.Because("runner.too-much-memory", trace.With{"megabytes": trace.Number(maxMemory >> 20)})
	case trace.DeepRecursion:
		ending.Reason = trace.Because("runner.deep-recursion", nil)
	default:
		ending.Reason = trace.Because("runner.too-much-time", nil)
	}
	return ending
}

// failureEnding is for a fault of the simulator's own, which says nothing about the program.
func failureEnding(fault trace.Reason) trace.Ending {
	return trace.Ending{End: trace.Unmodelled, Cause: trace.MissingModel, Reason: trace.Because("runner.failed", trace.With{"fault": fault})}
}

// cutShort is the result of a run that never returned one. No race was explored, so only the logs
// of the script itself are certain.
func cutShort(model trace.Model, ending trace.Ending, logs []trace.Log) trace.Result {
	result := trace.Result{Model: model, Orders: []trace.Order{{Ending: ending, Logs: logs}}, Runs: 1}
	for result.CertainLogs < len(logs) && logs[result.CertainLogs].Queue == trace.Script {
		result.CertainLogs++
	}
	return result
}
