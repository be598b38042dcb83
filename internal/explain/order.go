package explain

import (
	"slices"

	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// OrderLabel names one of a model's orders in a menu.
func OrderLabel(result *trace.Result, index int) trace.Reason {
	position, orders := trace.Number(index+1), trace.Number(len(result.Orders))
	switch {
	case orders == 1:
		return trace.Because("timeline.only-order", nil)
	case index == 0 && !result.IsEven:
		return trace.Because("timeline.usual-order", trace.With{"position": position, "orders": orders})
	case result.Orders[index].Rare:
		return trace.Because("timeline.rare-order", trace.With{"position": position, "orders": orders})
	}
	return trace.Because("timeline.racing-order", trace.With{"position": position, "orders": orders})
}

// Subject is the function that a timeline steps through, where that is not a whole program.
type Subject struct {
	Function trace.Function
	// Conditions are those of the path that is drawn.
	Conditions []trace.Condition
	// Finding is the sentence of the bug that the run shows, if it is a witness.
	Finding trace.Reason
}

// Headline says what a timeline of the subject shows.
func (subject *Subject) Headline() trace.Reason {
	if !subject.Finding.IsZero() {
		return subject.Finding
	}
	return trace.Because("timeline.one-call", trace.With{"function": FunctionName(subject.Function), "when": Conditions(subject.Conditions)})
}

// OrderNotes says what a reader must know before trusting the timeline of an order. Only the first
// `drawn` orders of the result have a timeline, and `when` is what brings this one about. The subject is nil for a program's own run.
func OrderNotes(result *trace.Result, index, drawn int, when trace.Reason, subject *Subject) []trace.Reason {
	order := &result.Orders[index]
	if subject != nil && !subject.Finding.IsZero() {
		return append([]trace.Reason{trace.Because("timeline.witness", nil), trace.Because("function.unknowns", nil)}, Assumed(order)...)
	}
	ending := Ending(result.Model, order)
	if subject != nil {
		ending = CallEnding(result.Model, order)
	}
	var notes []trace.Reason
	switch {
	case index > 0:
		notes = append(notes, trace.Because("timeline.comes-about", trace.With{"when": when}))
	case slices.ContainsFunc(result.Orders[1:], func(other trace.Order) bool { return !other.Rare }):
		notes = append(notes, trace.Because("timeline.one-side", nil))
	}
	if drawn < len(result.Orders) {
		notes = append(notes, trace.Because("timeline.more-orders", trace.With{"drawn": trace.Number(drawn), "orders": trace.Number(len(result.Orders))}))
	}
	if !result.Exhaustive {
		notes = append(notes, trace.Because("timeline.unexplored", nil))
	}
	if order.ForeignAPI != "" {
		notes = append(notes, trace.Because("timeline.foreign-api", trace.With{"call": API(order.ForeignAPI, order.ForeignSpan), "model": message.Model(result.Model)}))
	} else if !ending.IsZero() {
		notes = append(notes, trace.Because("timeline.ending", trace.With{"ending": ending}))
	}
	if subject != nil {
		notes = append(notes, trace.Because("timeline.called-once", nil), trace.Because("function.unknowns", nil))
	}
	return append(notes, Assumed(order)...)
}
