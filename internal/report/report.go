// Package report turns traces into what people read: labels, hovers, tables, a status line and
// findings. It looks at traces only, never at the source, and knows neither LSP nor the simulator.
//
// Spans that it returns are in the program's own text. Only the line numbers inside its sentences
// are moved, by Options.LineOffset, to count from the top of the document.
package report

import (
	"slices"

	"loop-lsp/internal/document"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// Options says which program a report is about and how to word it.
type Options struct {
	// Path is the entry file, as spans name it.
	Path string
	// LineOffset is the number of document lines above the program's first, as in Markdown.
	LineOffset int
	// Excerpt marks a block of a text, which may leave out code that it needs. Such a program is
	// passed over in silence when it stops on a name that is not defined.
	Excerpt bool
	// AlwaysNameRuntimes writes `browser #3 · node #3` in place of `both #3`.
	AlwaysNameRuntimes bool
}

// OptionsFor returns the options that follow from a program's place in its document.
func OptionsFor(program document.Program) Options {
	return Options{Path: program.Path, LineOffset: program.LineOffset, Excerpt: program.Excerpt}
}

// Replay runs the same program again. With trace.Orders it explores, and takes no choices.
type Replay func(model trace.Model, kind trace.ModuleKind, detail trace.Detail, choices []trace.Choice) (trace.Result, error)

// Report is what the models make of one program. It never changes, so goroutines may share it.
type Report struct {
	options Options
	views   []*view
	// shown holds the views that have not dropped out of the labels.
	shown []*view
	// mixedHosts is set when every model fails on the other host's API, so that none drops out.
	mixedHosts bool
}

// view is one model's result with what the report has worked out about it.
type view struct {
	trace.Result
	dropped    dropReason
	placements map[trace.Span]*placement
}

// dropReason says why a model is left out of the labels.
type dropReason int

const (
	notDropped dropReason = iota
	doesNotParse
	usesForeignAPI
	isUnmodelled
	isIncomplete
	// followsNode drops Node 10, which is only shown as a difference from Node.
	followsNode
)

// New makes the report of one program from its results, one per model.
func New(results []trace.Result, options Options) *Report {
	report := &Report{options: options}
	for _, model := range model.All() {
		if index := slices.IndexFunc(results, func(result trace.Result) bool { return result.Model == model }); index >= 0 {
			report.views = append(report.views, &view{Result: results[index]})
		}
	}
	report.dropModels()
	if slices.ContainsFunc(report.shown, report.needsOtherCode) {
		for _, view := range report.shown {
			view.dropped = isIncomplete
		}
		report.shown = nil
	}
	report.placeLogs()
	return report
}

func (report *Report) dropModels() {
	report.mixedHosts = len(report.views) > 0
	for _, view := range report.views {
		view.dropped = view.ownDropReason()
		if view.dropped != usesForeignAPI && !report.isFootnote(view) {
			report.mixedHosts = false
		}
	}
	for _, view := range report.views {
		if report.mixedHosts && view.dropped == usesForeignAPI {
			view.dropped = notDropped
		}
		if view.dropped == notDropped && report.isFootnote(view) && report.view(model.Node).dropped != notDropped {
			view.dropped = followsNode
		}
		if view.dropped == notDropped {
			report.shown = append(report.shown, view)
		}
	}
}

func (view *view) ownDropReason() dropReason {
	if len(view.Orders) == 0 {
		return doesNotParse
	}
	usual := view.usual()
	switch {
	case view.foreignOrder() != nil:
		return usesForeignAPI
	case usual.End == trace.Unmodelled && (len(usual.Logs) == 0 || view.Model == model.Node10):
		return isUnmodelled
	}
	return notDropped
}

// isFootnote reports whether a model is shown only where it differs from Node.
func (report *Report) isFootnote(view *view) bool {
	return view.Model == model.Node10 && report.view(model.Node) != nil
}

func (report *Report) view(model trace.Model) *view {
	for _, view := range report.views {
		if view.Model == model {
			return view
		}
	}
	return nil
}

// Shown returns the results of the models that the labels speak of.
func (report *Report) Shown() []trace.Result {
	results := make([]trace.Result, len(report.shown))
	for index, view := range report.shown {
		results[index] = view.Result
	}
	return results
}

// SyntaxError returns the fault in a program that parses in no model, or else nil.
func (report *Report) SyntaxError() *trace.Problem {
	var problem *trace.Problem
	for _, view := range report.views {
		switch {
		case view.SyntaxError != nil && problem == nil:
			problem = view.SyntaxError
		// A model that gave up at once says nothing about the syntax.
		case view.SyntaxError == nil && view.dropped != isUnmodelled:
			return nil
		}
	}
	return problem
}

func (view *view) usual() *trace.Order { return &view.Orders[0] }

// foreignOrder returns the first order that the other host's API broke, or nil.
func (view *view) foreignOrder() *trace.Order {
	for index := range view.Orders {
		if view.Orders[index].ForeignAPI != "" {
			return &view.Orders[index]
		}
	}
	return nil
}

// IsCut reports whether the real program would have gone on after the logs of an order.
func IsCut(order *trace.Order) bool {
	return order.End == trace.Limit || order.End == trace.Unmodelled
}

// SureLogs counts the first logs of an order that rest on no assumption and no unexplored choice.
func SureLogs(result *trace.Result, order *trace.Order) int {
	count := len(order.Logs)
	if !result.Exhaustive {
		count = min(count, result.CertainLogs)
	}
	for _, assumption := range order.Assumptions {
		count = min(count, assumption.FromLog)
	}
	return count
}
