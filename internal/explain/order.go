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
	case index == 0:
		return trace.Because("timeline.usual-order", trace.With{"position": position, "orders": orders})
	case result.Orders[index].Rare:
		return trace.Because("timeline.rare-order", trace.With{"position": position, "orders": orders})
	}
	return trace.Because("timeline.racing-order", trace.With{"position": position, "orders": orders})
}

// OrderNotes says what a reader must know before trusting the timeline of an order. Only the first
// `drawn` orders of the result have a timeline.
func OrderNotes(result *trace.Result, index, drawn int) []trace.Reason {
	order := &result.Orders[index]
	var notes []trace.Reason
	switch {
	case index > 0:
		notes = append(notes, trace.Because("timeline.comes-about", trace.With{"when": Race(order)}))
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
	} else if ending := Ending(result.Model, order); !ending.IsZero() {
		notes = append(notes, trace.Because("timeline.ending", trace.With{"ending": ending}))
	}
	return append(notes, Assumed(order)...)
}
