// Package compare turns the orders of any number of models into facts: where each site lands, which
// orders race, and where models differ. It looks at traces only, never at the source, and has no words.
//
// Spans are in the program's own text.
package compare

import (
	"cmp"
	"slices"

	"loop-lsp/internal/document"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// Replay runs the same program again. With trace.Orders it explores, and takes no choices.
type Replay func(model trace.Model, kind trace.ModuleKind, detail trace.Detail, choices []trace.Choice) (trace.Result, error)

// Comparison is what the models make of one program. It never changes, so goroutines may share it.
type Comparison struct {
	Program document.Program
	// Results is in the order in which it was given, and Views in the order in which models are shown.
	Results []trace.Result
	Views   []*View
	// Shown holds the views that have not dropped out.
	Shown []*View
	// MixedHosts is set when every model fails on another host's API, so that none drops out.
	MixedHosts bool
}

// View is one model's result, with what has been worked out about it.
type View struct {
	trace.Result
	Dropped Drop
	// Baseline is set for a variant whose baseline is compared too. It is shown only where it differs.
	Baseline   *View
	placements map[trace.Site]*Placement
}

// Drop says why a model has no positions.
type Drop int

// The reasons to drop a model.
const (
	NotDropped Drop = iota
	DoesNotParse
	UsesForeignAPI
	IsUnmodelled
	IsIncomplete
	// FollowsBaseline drops a variant, which has nothing to differ from.
	FollowsBaseline
)

// New compares the results of one program, one per model.
func New(program document.Program, results []trace.Result) *Comparison {
	comparison := &Comparison{Program: program, Results: results}
	for _, result := range results {
		comparison.Views = append(comparison.Views, &View{Result: result})
	}
	slices.SortStableFunc(comparison.Views, func(a, b *View) int { return cmp.Compare(rank(a.Model), rank(b.Model)) })
	for _, view := range comparison.Views {
		for _, other := range comparison.Views {
			if other.Model.Name == view.Model.Baseline {
				view.Baseline = other
			}
		}
	}
	comparison.dropModels()
	if slices.ContainsFunc(comparison.Shown, comparison.needsOtherCode) {
		for _, view := range comparison.Shown {
			view.Dropped = IsIncomplete
		}
		comparison.Shown = nil
	}
	comparison.placeSites()
	return comparison
}

// rank puts the models that users can choose in their fixed order, and any other after them.
func rank(descriptor trace.Model) int {
	all := model.All()
	if index := slices.Index(all, descriptor); index >= 0 {
		return index
	}
	return len(all)
}

func (comparison *Comparison) dropModels() {
	comparison.MixedHosts = len(comparison.Views) > 0
	for _, view := range comparison.Views {
		view.Dropped = view.ownDrop()
		if view.Dropped != UsesForeignAPI && view.Baseline == nil {
			comparison.MixedHosts = false
		}
	}
	for _, view := range comparison.Views {
		if comparison.MixedHosts && view.Dropped == UsesForeignAPI {
			view.Dropped = NotDropped
		}
	}
	for _, view := range comparison.Views {
		if view.Dropped == NotDropped && view.Baseline != nil && view.Baseline.Dropped != NotDropped {
			view.Dropped = FollowsBaseline
		}
		if view.Dropped == NotDropped {
			comparison.Shown = append(comparison.Shown, view)
		}
	}
}

func (view *View) ownDrop() Drop {
	if len(view.Orders) == 0 {
		return DoesNotParse
	}
	usual := view.Usual()
	switch {
	case view.ForeignOrder() != nil:
		return UsesForeignAPI
	// A variant covers less than its baseline, and stops on what it does not have.
	case usual.End == trace.Unmodelled && (len(usual.Logs) == 0 || view.Model.Baseline != ""):
		return IsUnmodelled
	}
	return NotDropped
}

// View returns the view of a model, or nil.
func (comparison *Comparison) View(descriptor trace.Model) *View {
	for _, view := range comparison.Views {
		if view.Model == descriptor {
			return view
		}
	}
	return nil
}

// Main returns the shown models, without the variants that stand beside their baseline.
func (comparison *Comparison) Main() []*View {
	return slices.DeleteFunc(slices.Clone(comparison.Shown), func(view *View) bool { return view.Baseline != nil })
}

// Models returns the models of some views.
func Models(views []*View) []trace.Model {
	models := make([]trace.Model, len(views))
	for index, view := range views {
		models[index] = view.Model
	}
	return models
}

// LogCount counts the logs of the main model that usually prints most.
func (comparison *Comparison) LogCount() int {
	count := 0
	for _, view := range comparison.Main() {
		count = max(count, len(view.Usual().Logs))
	}
	return count
}

// RanThrough reports whether the program ran, and met nothing that is not modelled.
func (comparison *Comparison) RanThrough() bool {
	views := comparison.Main()
	return len(views) > 0 && !slices.ContainsFunc(views, func(view *View) bool { return view.Usual().End == trace.Unmodelled })
}

// SyntaxError returns the fault in a program that parses in no model, or else nil.
func (comparison *Comparison) SyntaxError() *trace.Problem {
	var problem *trace.Problem
	for _, view := range comparison.Views {
		switch {
		case view.SyntaxError != nil && problem == nil:
			problem = view.SyntaxError
		// A model that gave up at once says nothing about the syntax.
		case view.SyntaxError == nil && view.Dropped != IsUnmodelled:
			return nil
		}
	}
	return problem
}

// IsInEntry reports whether a span lies in the program's own file.
func (comparison *Comparison) IsInEntry(span trace.Span) bool {
	return !span.IsZero() && span.File == comparison.Program.Path
}

// Usual returns the first order. Only a model that does not parse the program has none.
func (view *View) Usual() *trace.Order { return &view.Orders[0] }

// ForeignOrder returns the first order that another host's API broke, or nil.
func (view *View) ForeignOrder() *trace.Order {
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

// OtherKind returns the module kind that a file did not run as.
func OtherKind(kind trace.ModuleKind) trace.ModuleKind {
	if kind == trace.ESModule {
		return trace.CommonJS
	}
	return trace.ESModule
}
