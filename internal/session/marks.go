package session

import (
	"cmp"
	"context"
	"slices"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/render"
	"loop-lsp/internal/trace"
)

// needsSurvey reports whether calling a program's functions could show more than its own run has.
func needsSurvey(comparison *compare.Comparison, options render.HintOptions) bool {
	switch {
	case comparison.SyntaxError() != nil || comparison.Program.Excerpt && comparison.LogCount() > 0:
		return false
	case options.EverySite || !comparison.RanThrough():
		return true
	}
	return !slices.ContainsFunc(comparison.Main(), func(view *compare.View) bool { return view.IsSelfContained })
}

// inFittingModels returns the program without the models whose host its own run has shown to be the wrong one.
func (program *Program) inFittingModels(comparison *compare.Comparison) *Program {
	narrowed := *program
	narrowed.models = slices.DeleteFunc(slices.Clone(program.models), func(model trace.Model) bool {
		view := comparison.View(model)
		return view != nil && cmp.Or(view.Baseline, view).Dropped == compare.UsesForeignAPI
	})
	if len(narrowed.models) == 0 {
		return program
	}
	return &narrowed
}

// shownMarks returns the functions with the marks that are shown. A site belongs to the innermost
// function that has a mark for it, and code that the program's own run numbers keeps just its numbers.
func shownMarks(functions []Function, comparison *compare.Comparison, hints []render.Hint, options render.HintOptions) []Function {
	var numbered []trace.Span
	if comparison.RanThrough() && comparison.LogCount() > 0 {
		for _, view := range comparison.Main() {
			numbered = append(numbered, view.Entered...)
		}
	}
	owners := map[trace.Site]trace.Span{}
	for _, function := range functions {
		for _, mark := range function.Marks {
			if owner, isOwned := owners[mark.Site]; !isOwned || prefers(function, owner, functions) {
				owners[mark.Site] = function.Span
			}
		}
	}
	shown := slices.Clone(functions)
	for index, function := range shown {
		hasRun := slices.ContainsFunc(numbered, func(span trace.Span) bool { return span.End == function.Span.End })
		hasNumbers := slices.ContainsFunc(hints, func(hint render.Hint) bool { return compare.Holds(function.Span, hint.Span) })
		shown[index].Marks = slices.DeleteFunc(slices.Clone(function.Marks), func(mark render.Mark) bool {
			switch {
			case owners[mark.Site] != function.Span:
				return true
			case mark.Site.Kind == trace.LogSite:
				return hasRun || slices.ContainsFunc(hints, func(hint render.Hint) bool { return hint.Span.End == mark.Site.Span.End })
			}
			return options.OnlyLogs || !options.EverySite && (hasRun || hasNumbers)
		})
	}
	return shown
}

// prefers reports whether a function takes a site from the one around it. A callback that has no name
// and runs within the outer call does not: its place in that call is what a reader wants to know.
func prefers(inner Function, outer trace.Span, functions []Function) bool {
	index := slices.IndexFunc(functions, func(function Function) bool { return function.Span == outer })
	return compare.Holds(outer, inner.Span) && (!inner.IsAnonymous || !slices.Contains(functions[index].Ran, inner.Span))
}

// Marks returns those of all the program's functions.
func (summary Summary) Marks() (marks []render.Mark) {
	for _, function := range summary.Functions {
		marks = append(marks, function.Marks...)
	}
	return marks
}

// FunctionAt returns the innermost function around a position, or one that starts on its line. A
// callback that runs within the call of a function around it counts as part of that.
func FunctionAt(functions []Function, position trace.Position) (found Function, isFound bool) {
	for _, function := range functions {
		isAround := function.Span.Contains(position) || function.Span.Start.Line == position.Line
		if isAround && (!isFound || prefers(function, found.Span, functions) || !found.Span.Contains(position) && function.Span.Contains(position)) {
			found, isFound = function, true
		}
	}
	return found, isFound
}

// Hover explains what lies at a position: a mark of a function, or else a call of the program's own run.
func (program *Program) Hover(ctx context.Context, summary Summary, printer message.Printer, position trace.Position) (render.Hover, bool, error) {
	comparison, err := program.Compare(ctx)
	if err != nil {
		return render.Hover{}, false, err
	}
	if !slices.ContainsFunc(summary.Hints, func(hint render.Hint) bool { return hint.Span.Contains(position) }) {
		hover, isFound, err := program.inFittingModels(comparison).markHover(ctx, summary, printer, position)
		if listener, isIdle := comparison.IdleListenerAt(position); isFound && isIdle {
			hover.Text += "\n\n" + render.HowToFire(comparison, printer, listener)
		}
		if isFound || err != nil {
			return hover, isFound, err
		}
	}
	hover, isFound := render.HoverAt(comparison, printer, position, program.Replay(ctx))
	return hover, isFound, nil
}

func (program *Program) markHover(ctx context.Context, summary Summary, printer message.Printer, position trace.Position) (render.Hover, bool, error) {
	text := document.NewText(program.Text)
	var owner Function
	var marks []render.Mark
	for _, function := range summary.Functions {
		here := slices.DeleteFunc(slices.Clone(function.Marks), func(mark render.Mark) bool { return !mark.Place(text).Contains(position) })
		slices.Reverse(here)
		if len(here) > 0 && (marks == nil || compare.Holds(marks[0].Site.Span, here[0].Site.Span)) {
			owner, marks = function, here
		}
	}
	if marks == nil {
		return render.Hover{}, false, nil
	}
	// The same request as gave the marks gives the same paths.
	result, err := program.survey(ctx, AtOnce, trace.Survey{Thorough: summary.isThorough, Only: []trace.Span{owner.Span}})
	if err == nil && !slices.ContainsFunc(result.Functions, func(function trace.Function) bool { return function.Span == owner.Span }) {
		result, err = program.survey(ctx, AtOnce, trace.Survey{Call: owner.ID})
	}
	for _, function := range result.Functions {
		if function.Span == owner.Span {
			words, isFound := render.FunctionHover(compare.NewFunction(program.Program, function), marks, printer, program.ReplayCall(ctx, function))
			return render.Hover{Span: marks[0].Place(text), Text: words}, isFound, nil
		}
	}
	return render.Hover{}, false, err
}

// CallAt returns every path through the function at a position.
func (program *Program) CallAt(ctx context.Context, summary Summary, position trace.Position) (*compare.Function, error) {
	functions := summary.Functions
	if functions == nil {
		listed, err := program.Callable(ctx)
		if err != nil {
			return nil, err
		}
		for _, function := range listed {
			functions = append(functions, Function{Function: function})
		}
	}
	function, isFound := FunctionAt(functions, position)
	if !isFound {
		return nil, message.Error(trace.Because("function.none-here", nil))
	}
	_, called, err := Call(ctx, []*Program{program}, function.ID)
	return called, err
}
