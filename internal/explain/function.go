package explain

import (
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
func When(order compare.PathOrder) trace.Reason {
	clauses := ConditionList(order.Conditions)
	if !order.IsUsual {
		clauses = append(clauses, Race(order.Order))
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
		return trace.Because("function.throws", trace.With{"cause": Cause(order.Reason, order.Span)})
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
