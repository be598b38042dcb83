package explain

import (
	"slices"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// FunctionName names a function in a sentence.
func FunctionName(function trace.Function) trace.Reason {
	if function.IsAnonymous {
		return trace.Because("function.anonymous", trace.With{"place": function.Span})
	}
	return trace.Because("function.named", trace.With{"name": trace.Code(function.Name + "()")})
}

// Conditions says what a path takes to be so, as a clause that follows "when". It is zero if there is nothing.
func Conditions(conditions []trace.Condition) trace.Reason {
	return allOf(ConditionList(conditions))
}

// ConditionList has a clause for each condition of a path.
func ConditionList(conditions []trace.Condition) []trace.Reason {
	clauses := make([]trace.Reason, len(conditions))
	for index, condition := range conditions {
		clauses[index] = Cause(condition.Reason, condition.Span)
	}
	return clauses
}

func allOf(clauses []trace.Reason) trace.Reason {
	return message.Join(clauses, func(most, last trace.Reason) trace.Reason {
		return trace.Because("race.clauses", trace.With{"most": most, "last": last})
	})
}

// When says what brings an order of a call about, as a clause that follows "when".
func When(order compare.PathOrder, replay compare.Replay) trace.Reason {
	clauses := ConditionList(order.Conditions)
	if order.Order != order.View.Usual() {
		clauses = append(clauses, DecidingRaces(order.View, replay)(order.Order))
	}
	return allOf(clauses)
}

// CallAssumptions says what every simulated call rests on.
func CallAssumptions(function trace.Function) []trace.Reason {
	return []trace.Reason{
		trace.Because("function.called-once", trace.With{"function": FunctionName(function)}),
		trace.Because("function.unknowns", nil),
	}
}

// CallEnding says how a call ended, unless it simply returned. An error goes to the caller, so
// nothing is known of what it does to the process.
func CallEnding(model trace.Model, order *trace.Order) trace.Reason {
	if order.End == trace.Threw && order.Cause == trace.UncaughtError {
		// An error that comes from outside has no place but the function's end.
		place := order.Span
		if slices.ContainsFunc(order.Events, func(event trace.SiteEvent) bool { return event.Site == trace.Site{Kind: trace.ReturnSite, Span: place} }) {
			place = trace.Span{}
		}
		return trace.Because("function.throws", trace.With{"cause": Cause(order.Reason, place)})
	}
	return Ending(model, order)
}

// Unfinished says why no call of a function came to an end. The fault may lie with the unknown
// values, so it does not blame the code.
func Unfinished(function trace.Function) trace.Reason {
	if function.Unfinished.End == "" {
		return trace.Reason{}
	}
	return trace.Because("function.unfinished", trace.With{
		"function": FunctionName(function), "cause": Cause(function.Unfinished.Reason, function.Unfinished.Span),
	})
}

// CallStep says what happens at an event of a call.
func CallStep(order *trace.Order, event trace.SiteEvent) trace.Reason {
	switch event.Kind {
	case trace.LogSite:
		if event.Logs < len(order.Logs) {
			return trace.Because("function.step-log", trace.With{"position": trace.Number(event.Logs + 1), "text": Quoted(order.Logs[event.Logs])})
		}
	case trace.OutsideCallSite:
		return trace.Because("function.step-call", trace.With{"callee": trace.Code(event.Subject)})
	case trace.WriteSite:
		return trace.Because("function.step-write", trace.With{"target": trace.Code(event.Subject)})
	case trace.ResumptionSite:
		return trace.Because("function.step-resumption", nil)
	case trace.CallbackSite:
		return trace.Because("function.step-callback", nil)
	case trace.ReturnSite:
		return trace.Because("function.step-return", nil)
	}
	return trace.Reason{}
}

// AssumedInCall is CallAssumptions with what one order assumed besides.
func AssumedInCall(function trace.Function, order *trace.Order) []trace.Reason {
	return append(CallAssumptions(function), appendAssumptions(nil, order, len(order.Logs))...)
}

// InCall is Position for a log in a call of a function. It counts no ticks, since unknown code
// takes any number of them.
func InCall(call *Call) []Point {
	views := slices.DeleteFunc(call.comparison.Printing(call.span), func(view *compare.View) bool { return len(call.usualLogs(view)) == 0 })
	var points []Point
	for _, view := range views {
		order, log := view.Usual(), call.usualLogs(view)[0]
		if rule := whyInCall(order, log); !rule.IsZero() {
			points = append(points, Point{Title: trace.Because("function.why", nil), Text: rule})
			break
		}
	}
	if len(points) == 0 && len(views) > 0 {
		points = call.rules(views)
	}
	return append(points, call.otherOrders(), call.doubts())
}

// whyInCall gives the reason for a log's position that holds whatever the unknowns do. It is zero if
// no unknown has answered before it, so that the rules of the loop decide alone.
func whyInCall(order *trace.Order, log int) trace.Reason {
	index := slices.IndexFunc(order.Events, func(event trace.SiteEvent) bool { return event.Kind == trace.LogSite && event.Logs == log })
	if index < 0 {
		return trace.Reason{}
	}
	events := order.Events[:index+1]
	start := events[slices.IndexFunc(events, func(event trace.SiteEvent) bool { return event.Job == events[index].Job })]
	switch {
	case start.Queue == trace.Script:
		return trace.Because("function.why-at-once", nil)
	case start.Queue != trace.Outside && !slices.ContainsFunc(events, func(event trace.SiteEvent) bool { return event.Kind == trace.OutsideCallSite }):
		return trace.Reason{}
	case start.Kind == trace.ResumptionSite:
		return trace.Because("function.why-resumed", trace.With{"place": start.Span})
	case start.Queue == trace.Outside:
		return trace.Because("function.why-answered", trace.With{"place": start.Span})
	case start.Queue == trace.Microtask:
		return trace.Because("function.why-reaction", trace.With{"place": start.Span})
	}
	return trace.Because("function.why-queued", trace.With{"place": start.Span, "queue": Queue(start.Queue)})
}

// SiteDeparture says how a site leaves the reading order, and why.
func SiteDeparture(function *compare.Function, departure compare.SiteDeparture) []Point {
	isAwait, other := trace.Flag(departure.Site.Kind == trace.ResumptionSite), departure.Other.Span
	name := FunctionName(function.Function)
	switch departure.Kind {
	case compare.AfterReturn:
		return []Point{{Text: trace.Because("function.after-return", trace.With{"await": isAwait, "function": name, "async": trace.Flag(function.IsAsync)})}}
	case compare.AfterLine:
		return []Point{{Text: trace.Because("function.after-line", trace.With{"await": isAwait, "other": other})}}
	}
	text := trace.Because("function.races", trace.With{"await": isAwait, "other": other})
	if departure.Other.Kind == trace.ReturnSite {
		text = trace.Because("function.races-return", trace.With{"await": isAwait, "function": name, "other": other})
	}
	return []Point{{Text: text}}
}
