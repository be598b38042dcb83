package session

import (
	"context"
	"slices"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/findings"
	"loop-lsp/internal/message"
	"loop-lsp/internal/render"
	"loop-lsp/internal/timeline"
	"loop-lsp/internal/trace"
)

// Compare returns what the models make of the program, side by side.
func (program *Program) Compare(ctx context.Context) (*compare.Comparison, error) {
	return program.compare(ctx, trace.UsualOrder)
}

// CompareOrders is Compare with all the orders that Results has.
func (program *Program) CompareOrders(ctx context.Context) (*compare.Comparison, error) {
	return program.compare(ctx, trace.AllOrders)
}

func (program *Program) compare(ctx context.Context, depth trace.Depth) (*compare.Comparison, error) {
	results, err := program.explore(ctx, depth)
	if err != nil {
		return nil, err
	}
	return compare.New(program.Program, results), nil
}

// Timeline draws the page that steps through the program's runs.
func (program *Program) Timeline(ctx context.Context, language message.Language) (timeline.Page, error) {
	results, err := program.Results(ctx)
	if err != nil {
		return timeline.Page{}, err
	}
	return timeline.New(timeline.Source{
		Program: program.Program, Results: results, Replay: program.Replay(ctx), Files: program.Files(), Language: language,
	})
}

// Summary is all that an editor shows of a program without being asked. It is small however much the
// program prints. Its spans are in the program's text, and Status needs the program's current LineOffset.
type Summary struct {
	Hints    []render.Hint
	Findings []findings.Finding
	Status   render.Summary
	Parses   bool
	Prints   bool
	// Functions is nil for a program whose own run shows all there is.
	Functions  []Function
	isThorough bool
}

// wording is what a summary depends on beside its program.
type wording struct {
	language message.Language
	options  render.HintOptions
}

// Summarise starts the program, unless its summary is known.
func (program *Program) Summarise(language message.Language, options render.HintOptions) Pending[Summary] {
	return Derive(program, wording{language, options}, func(ctx context.Context) (Summary, error) {
		comparison, err := program.compare(ctx, trace.PositionsOnly)
		if err != nil {
			return Summary{}, err
		}
		if allReach(comparison.Results, trace.AllOrders) {
			program.abridge(func(context.Context) ([]trace.Result, error) { return comparison.Results, nil })
		}
		summary := Summary{
			Hints:    render.Hints(comparison, message.Printer{Language: language}, options),
			Findings: findings.Of(comparison),
			Status:   render.Summarise(comparison),
			Parses:   comparison.SyntaxError() == nil,
			Prints: slices.ContainsFunc(comparison.Results, func(result trace.Result) bool {
				return len(result.Orders) > 0 && len(result.Orders[0].Logs) > 0
			}),
			isThorough: options.EverySite,
		}
		if !needsSurvey(comparison, options) {
			return summary, nil
		}
		if hang, err := program.hangOnLoading(ctx); hang != nil || err != nil {
			return summary, err
		}
		program := program.inFittingModels(comparison)
		functions, err := program.functions(ctx, wording{language, options})
		if len(functions) > 0 {
			summary.Functions = shownMarks(functions, comparison, summary.Hints, options)
			surveyed := make([]trace.Function, len(functions))
			for index, function := range functions {
				surveyed[index] = function.Function
			}
			summary.Status = summary.Status.WithFunctions(surveyed, len(summary.Marks()), options)
		}
		if err == nil && len(functions) == 0 {
			var surveyed trace.Result
			surveyed, err = program.survey(ctx, Soon, trace.Survey{Thorough: options.EverySite})
			if len(surveyed.Orders) > 0 {
				why := whyNoFunctions(surveyed, func(span trace.Span) trace.Span { return span })
				summary.Status = summary.Status.WithoutFunctions(why, surveyed.Orders[0].Ending)
			}
		}
		return summary, err
	})
}

// abridgedLogs is more than anyone writes down of a run that never ends.
const abridgedLogs = 500

// Abridged is Results with only the first logs of each order that a limit cut short. It serves what
// is needed after every keystroke, for which a flood is too large to keep and too slow to run again.
func (program *Program) Abridged(ctx context.Context) ([]trace.Result, error) {
	abridged, err := program.abridge(program.Results).Wait(ctx)
	if abridged == nil && err == nil {
		return program.Results(ctx)
	}
	return abridged, err
}

// abridge gives nil for results that lose nothing, so that they are not kept twice.
func (program *Program) abridge(whole func(context.Context) ([]trace.Result, error)) Pending[[]trace.Result] {
	type abridged struct{}
	return start(program.record, abridged{}, weigh, func(ctx context.Context) ([]trace.Result, error) {
		results, err := whole(ctx)
		results, isShorter := slices.Clone(results), false
		for index := range results {
			result := &results[index]
			result.Orders = slices.Clone(result.Orders)
			for index := range result.Orders {
				if order := &result.Orders[index]; order.End == trace.Limit && len(order.Logs) > abridgedLogs {
					order.Logs, isShorter = slices.Clone(order.Logs[:abridgedLogs]), true
				}
			}
		}
		if !isShorter {
			return nil, err
		}
		return results, nil
	})
}
