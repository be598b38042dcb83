// Package sim runs a program under a model and explores its races.
package sim

import (
	"slices"

	"loop-lsp/internal/sim/browser"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/node"
	"loop-lsp/internal/trace"
)

// Simulate answers one request. It hands each log of the first run to onLog, if that is not nil,
// as soon as it is printed, so that the logs can outlive a worker that has to be killed.
func Simulate(request trace.Request, loader engine.Loader, onLog func(trace.Log)) trace.Result {
	switch {
	case request.Survey != nil:
		return newSurvey(request, loader).functions()
	case request.Call != "":
		return newSurvey(request, loader).replay()
	}
	newHost := hostOf(request.Model)
	first := engine.Run(engine.Options{Request: request, Loader: loader, Choices: request.Choices, OnLog: onLog}, newHost)
	var run runner = func(options engine.Options) *engine.Outcome {
		options.Request, options.Loader = request, loader
		return engine.Run(options, newHost)
	}
	if first.SyntaxError != nil || request.Detail != trace.Orders {
		return newExploration(first, nil).result(request.Model)
	}
	search := newExploration(first, run)
	search.stopsEarly = request.Depth < trace.AllOrders
	result := search.result(request.Model)
	doubtClock(&result, first, run.within(first))
	tryOtherValues(&result, first, run.within(first))
	putTypicalFirst(&result, search, request.Depth)
	return result
}

// runner runs the program again. It fills in the request and the loader.
type runner func(engine.Options) *engine.Outcome

// maxRepeatedWork is the longest run on which experiments are made, and maxExperimentWork what those
// of one kind may take together.
const (
	maxRepeatedWork   = 100_000
	maxExperimentWork = 600_000
)

// within returns a runner for one kind of experiment. Another value can make a program far longer, so
// its runs end at a limit, which leaves in doubt all that they did not reach.
func (run runner) within(first *engine.Outcome) runner {
	const spare = 30_000
	left := maxExperimentWork
	return func(options engine.Options) *engine.Outcome {
		options.MostWork = max(min(2*first.Work+spare, left), 1)
		outcome := run(options)
		left -= outcome.Work
		return outcome
	}
}

func hostOf(model trace.Model) func(*engine.Realm) engine.Host {
	if model.RunsPages() {
		return browser.New
	}
	return node.New
}

func (search *exploration) result(model trace.Model) trace.Result {
	first := search.first
	result := trace.Result{
		Model: model, ModuleKind: first.ModuleKind, SyntaxError: first.SyntaxError, Exhaustive: true,
		ConsoleCalls: first.ConsoleCalls, DirectiveProblems: first.DirectiveProblems,
		IsSelfContained: first.IsSelfContained, Entered: first.Entered,
	}
	if first.SyntaxError != nil {
		return result
	}
	search.explore()
	result.Orders, result.Runs = slices.Clone(search.found), search.runs
	sortRareLast(result.Orders)
	if search.unexploredFrom >= 0 {
		result.Exhaustive, result.CertainLogs = false, search.unexploredFrom
		result.ListsRaces, result.IsAbridged = !search.leftOutRaces && !search.reduction().hasManyRaces(), search.isAbridged
		result.Ranges = search.reduction().rangesFor(search.found)
	}
	result.Reachable = slices.DeleteFunc(slices.Clone(first.ConsoleCalls), func(call trace.Span) bool { return !search.reachable[call] })
	return result
}
