package runner

import (
	"fmt"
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
	// returnAbove is the size at which a worker gives memory back between programs.
	returnAbove = 64 << 20
	maxStack    = 32 << 20
)

// deadline returns when a model must end, counted from the start of its batch. A model that ended
// by itself has shown how long the program takes, so on a slow machine the budget stretches rather
// than cut the next one short at a place that depends on speed.
func deadline(budget, started, longestBefore time.Duration, modelsAfter int) time.Duration {
	share := budget - time.Duration(modelsAfter)*modelReserve
	return max(share, started+min(max(modelReserve, 2*longestBefore), timeBudget))
}

// limitEnding words the guard that stopped a worker.
func limitEnding(cause trace.Cause) trace.Ending {
	ending := trace.Ending{End: trace.Limit, Cause: cause}
	switch cause {
	case trace.TooMuchMemory:
		ending.Reason = trace.Verbatim(fmt.Sprintf("too much memory: stopped at the limit of %d MB", maxMemory>>20))
	case trace.DeepRecursion:
		ending.Reason = trace.Verbatim("recursion too deep: stopped inside a built-in function or the parser")
	default:
		ending.Reason = trace.Verbatim("too much time: stopped while still running")
	}
	return ending
}

// failureEnding is for a fault of the simulator's own, which says nothing about the program.
func failureEnding(reason string) trace.Ending {
	return trace.Ending{End: trace.Unmodelled, Cause: trace.MissingModel, Reason: trace.Verbatim("the simulator failed: " + reason)}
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
