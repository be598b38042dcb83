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
	newHost := node.New
	if request.Model.RunsPages() {
		newHost = browser.New
	}
	first := engine.Run(engine.Options{Request: request, Loader: loader, Choices: request.Choices, OnLog: onLog}, newHost)
	result := trace.Result{
		Model: request.Model, ModuleKind: first.ModuleKind, SyntaxError: first.SyntaxError, Exhaustive: true,
		ConsoleCalls: first.ConsoleCalls, DirectiveProblems: first.DirectiveProblems,
	}
	if first.SyntaxError != nil {
		return result
	}
	search := explore(first, func(choices []trace.Choice, from int) *engine.Outcome {
		return engine.Run(engine.Options{Request: request, Loader: loader, Choices: choices, ExploreFrom: from}, newHost)
	})
	result.Orders, result.Runs = search.orders(), search.runs
	if search.unexploredFrom >= 0 {
		result.Exhaustive, result.CertainLogs = false, search.unexploredFrom
	}
	result.Reachable = slices.DeleteFunc(slices.Clone(first.ConsoleCalls), func(call trace.Span) bool { return !search.reachable[call] })
	return result
}
