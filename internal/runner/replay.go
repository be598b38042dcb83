package runner

import (
	"context"

	"loop-lsp/internal/trace"
)

// Replayer returns a function that runs a request again: under another model, as another module
// kind, or in more detail.
func (pool *Pool) Replayer(ctx context.Context, request trace.Request, files trace.Files) func(trace.Model, trace.ModuleKind, trace.Detail, []trace.Choice) (trace.Result, error) {
	return func(model trace.Model, kind trace.ModuleKind, detail trace.Detail, choices []trace.Choice) (trace.Result, error) {
		again := request
		again.Model, again.Detail, again.Choices = model, detail, choices
		if kind != trace.AutomaticKind {
			again.ModuleKind = kind
		}
		results, err := pool.SimulateAll(ctx, again, []trace.Model{model}, files)
		if err != nil {
			return trace.Result{}, err
		}
		return results[0], nil
	}
}
