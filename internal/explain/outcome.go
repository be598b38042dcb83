package explain

import (
	"slices"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// Cause adds its line to the reason of an ending or a problem. It is zero if the reason is.
func Cause(reason trace.Reason, span trace.Span) trace.Reason {
	if reason.IsZero() {
		return reason
	}
	return trace.Because("outcome.cause", trace.With{"reason": reason, "at": message.At(span)})
}

// Ending says how a run ended, unless it simply finished.
func Ending(model trace.Model, order *trace.Order) trace.Reason {
	cause := Cause(order.Reason, order.Span)
	switch {
	case order.End == trace.Unmodelled:
		return trace.Because("outcome.unmodelled", trace.With{"cause": cause})
	case order.End == trace.Limit:
		return trace.Because("outcome.limit", trace.With{"cause": cause})
	case order.End == trace.Done && order.Exited:
		return trace.Because("outcome.exits", trace.With{"at": message.At(order.Span)})
	case order.End == trace.Done:
		return trace.Reason{}
	case order.Cause == trace.ExitCode:
		return trace.Because("outcome.fails", trace.With{"cause": cause})
	case order.Cause == trace.UnhandledRejection && model.UnhandledRejectionIsFatal:
		return trace.Because("outcome.fatal-rejection", trace.With{"cause": cause})
	case !model.UncaughtErrorIsFatal:
		return trace.Because("outcome.error-reported", trace.With{"cause": cause})
	}
	return trace.Because("outcome.fatal-error", trace.With{"cause": cause})
}

// Dropped says why a model has no positions. It is zero where another model's reason covers it.
func Dropped(view *compare.View) trace.Reason {
	switch {
	case view.Baseline != nil && view.Baseline.Dropped != compare.NotDropped:
	case view.Dropped == compare.DoesNotParse && view.SyntaxError != nil:
		return trace.Because("outcome.dropped-syntax", trace.With{"cause": Cause(view.SyntaxError.Reason, view.SyntaxError.Span)})
	case view.Dropped == compare.UsesForeignAPI:
		order := view.ForeignOrder()
		return trace.Because("outcome.dropped-foreign", trace.With{"call": API(order.ForeignAPI, order.ForeignSpan)})
	case view.Dropped == compare.IsUnmodelled:
		return trace.Because("outcome.dropped-unmodelled", trace.With{"cause": Cause(view.Usual().Reason, view.Usual().Span)})
	case view.Dropped == compare.IsIncomplete && view.MissingName() != "":
		return trace.Because("outcome.dropped-incomplete", trace.With{"cause": Cause(view.Usual().Reason, view.Usual().Span)})
	}
	return trace.Reason{}
}

// Outcomes says which models are left out and why, and which runs did not simply finish.
func Outcomes(views []*compare.View) []trace.Reason {
	var notes notes
	for _, view := range views {
		if view.Dropped != compare.NotDropped {
			notes.add(view, Dropped(view))
		} else {
			notes.add(view, Ending(view.Model, view.Usual()))
		}
	}
	return notes.reasons()
}

// note is a reason that holds for some models.
type note struct {
	views  []*compare.View
	reason trace.Reason
}

// notes says once what holds for several models.
type notes []note

func (notes *notes) add(view *compare.View, reason trace.Reason) {
	switch index := slices.IndexFunc(*notes, func(note note) bool { return note.reason.Equal(reason) }); {
	case reason.IsZero():
	case index < 0:
		*notes = append(*notes, note{[]*compare.View{view}, reason})
	// A variant goes without saying where it does as its baseline does.
	case !slices.Contains((*notes)[index].views, view.Baseline):
		(*notes)[index].views = append((*notes)[index].views, view)
	}
}

func (notes *notes) reasons() []trace.Reason {
	reasons := make([]trace.Reason, len(*notes))
	for index, note := range *notes {
		reasons[index] = trace.Because("outcome.in-models", trace.With{"models": message.Models(compare.Models(note.views)), "note": note.reason})
	}
	return reasons
}

// mostAssumptions is how many assumptions are worth reading.
const mostAssumptions = 5

// appendAssumptions adds what an order assumed before one of its logs.
func appendAssumptions(reasons []trace.Reason, order *trace.Order, log int) []trace.Reason {
	for _, assumption := range order.Assumptions {
		if len(reasons) < mostAssumptions && assumption.FromLog <= log {
			reasons = message.AppendNew(reasons, trace.Because("outcome.assumption", trace.With{"reason": assumption.Reason, "at": message.At(assumption.Span)}))
		}
	}
	return reasons
}

// Assumed has a sentence for each of the first things that some orders assumed.
func Assumed(orders ...*trace.Order) []trace.Reason {
	var reasons []trace.Reason
	for _, order := range orders {
		reasons = appendAssumptions(reasons, order, len(order.Logs))
	}
	for index, reason := range reasons {
		reasons[index] = trace.Because("outcome.assumed", trace.With{"assumption": reason})
	}
	return reasons
}

// Caveats says what a reader of the usual orders must know: the outcomes, then what was assumed.
func Caveats(comparison *compare.Comparison) []trace.Reason {
	orders := make([]*trace.Order, len(comparison.Shown))
	for index, view := range comparison.Shown {
		orders[index] = view.Usual()
	}
	return append(Outcomes(comparison.Views), Assumed(orders...)...)
}
