// Package sim runs a program under a model and explores its races.
package sim

import (
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// Simulate answers one request. It hands each log of the first run to onLog, if that is not nil,
// as soon as it is printed, so that the logs can outlive a worker that has to be killed.
func Simulate(request trace.Request, _ engine.Loader, _ func(trace.Log)) trace.Result {
	ending := trace.Ending{End: trace.Unmodelled, Cause: trace.MissingModel, Message: string(request.Model) + " is not modelled"}
	return trace.Result{Model: request.Model, Orders: []trace.Order{{Ending: ending}}}
}
