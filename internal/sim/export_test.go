package sim

import (
	"math"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// BruteForce tries the orders with no reduction, and returns beside them what the reduction says from
// the first run alone.
func BruteForce(request trace.Request, loader engine.Loader, runs int) (all trace.Result, ranges []trace.Range, hasOneOutput bool) {
	run := func(options engine.Options) *engine.Outcome {
		options.Request, options.Loader = request, loader
		return engine.Run(options, hostOf(request.Model))
	}
	first := run(engine.Options{})
	reduced := newReduction(first, run)
	if ranges = reduced.rangesFor(nil); ranges == nil {
		return trace.Result{}, nil, false
	}
	search := newExploration(first, run)
	search.limit, search.reduction = effort{runs, math.MaxInt, math.MaxInt}, func() *reduction { return nil }
	return search.result(request.Model), ranges, reduced.hasOneOutput()
}
