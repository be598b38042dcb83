package lint

import (
	"context"

	"loop-lsp/internal/explain"
	"loop-lsp/internal/findings"
	"loop-lsp/internal/message"
	"loop-lsp/internal/session"
	"loop-lsp/internal/timeline"
	"loop-lsp/internal/trace"
)

// Witness draws the page that steps through the run which shows a bug.
func Witness(ctx context.Context, program *session.Program, bug findings.Finding, language message.Language) (timeline.Page, error) {
	replay := func(model trace.Model, _ trace.ModuleKind, detail trace.Detail, _ []trace.Choice) (trace.Result, error) {
		request := program.Request()
		request.Call, request.Choices, request.Detail = bug.Run.Call, bug.Run.Choices, detail
		results, err := program.Simulate(ctx, session.AtOnce, request, []trace.Model{model})
		if err != nil {
			return trace.Result{}, err
		}
		return results[0], nil
	}
	result, err := replay(bug.Run.Model, trace.AutomaticKind, trace.Steps, nil)
	if err != nil {
		return timeline.Page{}, err
	}
	return timeline.New(timeline.Source{
		Program: program.Program, Results: []trace.Result{result}, Replay: replay, Files: program.Files(), Language: language,
		Subject: &explain.Subject{Finding: bug.Reason},
	})
}
