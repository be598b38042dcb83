package compare

import (
	"slices"

	"loop-lsp/internal/trace"
)

// Calls returns the placed console calls of the entry file, sorted by where they end.
func (comparison *Comparison) Calls() []trace.Span {
	var calls []trace.Span
	for _, site := range comparison.Sites() {
		if site.Kind == trace.LogSite {
			calls = append(calls, site.Span)
		}
	}
	return calls
}

// CallAt returns the innermost console call around a position, placed or not, or else the zero span.
func (comparison *Comparison) CallAt(position trace.Position) trace.Span {
	calls := comparison.Calls()
	for _, view := range comparison.Views {
		calls = append(calls, view.ConsoleCalls...)
	}
	var innermost trace.Span
	for _, call := range calls {
		if call.Contains(position) && call.Start.Compare(innermost.Start) > 0 {
			innermost = call
		}
	}
	return innermost
}

// LogsOf returns the indexes of the logs that a call prints in an order.
func LogsOf(order *trace.Order, call trace.Span) []int {
	var indexes []int
	for index := range order.Logs {
		if order.Logs[index].Span == call {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

// PrintingOrder returns the first order in which a call prints, or nil.
func (view *View) PrintingOrder(call trace.Span) *trace.Order {
	for index := range view.Orders {
		if len(LogsOf(&view.Orders[index], call)) > 0 {
			return &view.Orders[index]
		}
	}
	return nil
}

// Printing returns the shown models in which a call prints in some order.
func (comparison *Comparison) Printing(call trace.Span) []*View {
	return slices.DeleteFunc(slices.Clone(comparison.Shown), func(view *View) bool {
		return view.placements[LogSite(call)] == nil || view.PrintingOrder(call) == nil
	})
}
