package session

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/explain"
	"loop-lsp/internal/message"
	"loop-lsp/internal/render"
	"loop-lsp/internal/timeline"
	"loop-lsp/internal/trace"
)

// noFunction is a name that no function has.
const noFunction = "@"

// Callable lists the functions that Call accepts.
func (program *Program) Callable(ctx context.Context) ([]trace.Function, error) {
	if hang, err := program.hangOnLoading(ctx); hang != nil || err != nil {
		return nil, err
	}
	result, err := program.survey(ctx, Soon, trace.Survey{Call: noFunction})
	if err == nil && wasKilled(result) {
		result, err = program.survey(ctx, Soon, trace.Survey{Lists: true})
	}
	return result.Functions, err
}

// Call returns every path through the function that a name, an ID or a line of the document means,
// in whichever of a document's programs has it first.
func Call(ctx context.Context, programs []*Program, name string) (*Program, *compare.Function, error) {
	var names trace.AnyOf
	why := trace.Because("function.none", nil)
	for _, program := range programs {
		wanted := name
		if line, err := strconv.Atoi(name); err == nil {
			wanted = strconv.Itoa(line - program.LineOffset)
		}
		result, err := program.survey(ctx, AtOnce, trace.Survey{Call: wanted})
		if err != nil {
			return nil, nil, err
		}
		if index := slices.IndexFunc(result.Functions, func(function trace.Function) bool { return len(function.Paths) > 0 }); index >= 0 {
			return program, compare.NewFunction(program.Program, result.Functions[index]), nil
		}
		names = append(names, render.CallNames(result.Functions, program.LineOffset)...)
		if problem := whyNoFunctions(result, program.SpanToDocument); len(programs) == 1 && !problem.IsZero() {
			why = problem
		}
	}
	if len(names) > 0 {
		why = trace.Because("function.no-match", trace.With{"name": trace.Text(strconv.Quote(name)), "names": names})
	}
	return nil, nil, message.Error(why)
}

// whyNoFunctions says what kept a survey from its functions, if anything did.
func whyNoFunctions(result trace.Result, place func(trace.Span) trace.Span) trace.Reason {
	switch {
	case result.SyntaxError != nil:
		return trace.Because("function.does-not-parse", trace.With{"cause": explain.Cause(result.SyntaxError.Reason, place(result.SyntaxError.Span))})
	case len(result.Functions) == 0 && len(result.Orders) > 0 && !result.Orders[0].Reason.IsZero():
		return trace.Because("function.not-loaded", trace.With{"cause": explain.Cause(result.Orders[0].Reason, place(result.Orders[0].Span))})
	}
	return trace.Reason{}
}

// ReplayCall is Replay for a call of one of the program's functions, which has one module kind.
func (program *Program) ReplayCall(ctx context.Context, function trace.Function) compare.Replay {
	called := *program
	called.request.Call = function.ID
	replay := called.Replay(ctx)
	return func(model trace.Model, kind trace.ModuleKind, detail trace.Detail, choices []trace.Choice) (trace.Result, error) {
		if detail == trace.Orders {
			return trace.Result{}, errors.ErrUnsupported
		}
		return replay(model, kind, detail, choices)
	}
}

// CallTimeline draws the page that steps through one path of a function.
func (program *Program) CallTimeline(ctx context.Context, function *compare.Function, path compare.Path, language message.Language) (timeline.Page, error) {
	return timeline.New(timeline.Source{
		Program: program.Program, Results: path.Results, Replay: program.ReplayCall(ctx, function.Function), Files: program.Files(), Language: language,
		Subject: &explain.Subject{Function: function.Function, Conditions: path.Conditions},
	})
}
