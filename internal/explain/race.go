package explain

import (
	"slices"
	"strings"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// Race lists the races of an order, as a clause that follows "when". Not each of them need move a log,
// so whoever can afford a replay asks DecidingRaces.
func Race(order *trace.Order) trace.Reason {
	const most = 2
	var clauses []trace.Reason
	for _, race := range order.Races {
		clause := raceClause(race)
		if race.SlowSetUp {
			clause = trace.Because("race.slow-write", trace.With{"clause": clause})
		}
		clauses = message.AppendNew(clauses, clause)
	}
	if len(clauses) == 0 {
		return trace.Because("race.timing", nil)
	}
	if len(clauses) > most {
		clauses = append(clauses[:most], trace.Because("race.more-timing", nil))
	}
	return allOf(clauses)
}

func raceClause(race trace.Race) trace.Reason {
	first, second := contender(race.First), contender(race.Second)
	firstCall, secondCall := API(race.First.API, race.First.Span), API(race.Second.API, race.Second.Span)
	switch {
	case race.First.API == "":
		return trace.Because("race.program-ends", trace.With{"second": second})
	case isSite(race.Second):
		return trace.Because("race.answers-sooner", trace.With{"call": firstCall, "at": message.At(race.Second.Span)})
	case isSite(race.First):
		return trace.Because("race.answers-later", trace.With{"call": secondCall, "at": message.At(race.First.Span)})
	case race.IsQuick:
		return trace.Because("race.quick-machine", trace.With{"first": first, "second": second})
	case race.Second.API == "" && race.Kind == trace.TimerDue:
		return trace.Because("race.due-before-end", trace.With{"first": first})
	case race.Kind == trace.TimerDue && isTimer(race.First):
		return trace.Because("race.already-due", trace.With{"first": first, "second": second})
	case race.Kind == trace.TimerDue && isTimer(race.Second):
		return trace.Because("race.not-yet-due", trace.With{"first": first, "second": second})
	case race.Kind == trace.CloseDeadlines:
		return trace.Because("race.close-deadlines", trace.With{"first": first, "second": second})
	case race.Kind == trace.TimersSplit:
		return trace.Because("race.timers-split", trace.With{"first": first, "second": second})
	case race.Kind == trace.Completion && !isOperation(race.First):
		return trace.Because("race.slow-operation", trace.With{"call": secondCall, "first": first})
	case race.Kind == trace.Completion && race.First == race.Second:
		return trace.Because("race.same-operation", trace.With{"call": firstCall})
	case race.Kind == trace.Completion && isOperation(race.Second):
		return trace.Because("race.operations", trace.With{"first": firstCall, "second": secondCall})
	case race.Kind == trace.Completion:
		return trace.Because("race.quick-operation", trace.With{"call": firstCall, "second": second})
	case race.Kind == trace.Scheduling:
		return trace.Because("race.scheduling", trace.With{"first": first, "second": second})
	}
	return trace.Because("race.runs-before", trace.With{"first": first, "second": second})
}

// isSite reports whether a side of a race is just the code that ran next, which unknown code races.
func isSite(side trace.Contender) bool {
	kinds := []trace.SiteKind{trace.LogSite, trace.ResumptionSite, trace.CallbackSite, trace.OutsideCallSite, trace.WriteSite, trace.ReturnSite}
	return slices.Contains(kinds, trace.SiteKind(side.API))
}

func isTimer(side trace.Contender) bool {
	return strings.HasSuffix(side.API, "setTimeout") || strings.HasSuffix(side.API, "setInterval")
}

// isOperation reports whether a side of a race is work that takes time, and not a callback that waits for it.
func isOperation(side trace.Contender) bool {
	return side.API != "" && side.API != "setImmediate" && !isTimer(side)
}

func contender(side trace.Contender) trace.Reason {
	switch {
	case side.API == "":
		return trace.Because("name.end-of-program", nil)
	case isTimer(side):
		return timer(side.Delay, side.Span)
	}
	return callback(side.API, side.Span)
}

// Departure quotes the part of another order that differs from the usual one.
func Departure(usual, other *trace.Order) trace.Reason {
	start, end := compare.Departure(usual, other)
	switch {
	case len(other.Logs) == 0:
		return trace.Because("race.nothing-printed", nil)
	case start == end && len(other.Logs) < len(usual.Logs):
		return trace.Because("race.nothing-after", trace.With{"position": trace.Number(end)})
	case start == end:
		return trace.Because("race.same-logs", nil)
	}
	return quoteLogs(other, start, end)
}

// departureOf leaves out of a departure the logs that do not change places with those of a call.
func departureOf(call trace.Span, usual, other *trace.Order) trace.Reason {
	swaps := swapsOf(call, usual, other)
	if len(swaps) == 0 {
		return Departure(usual, other)
	}
	start, end := len(other.Logs), 0
	for _, swap := range swaps {
		start, end = min(start, swap[0]), max(end, swap[1]+1)
	}
	return quoteLogs(other, start, end)
}

func quoteLogs(other *trace.Order, start, end int) trace.Reason {
	const most = 8
	var quotes []trace.Reason
	for index := start; index < min(end, start+most); index++ {
		quotes = append(quotes, trace.Because("race.numbered-log", trace.With{"position": trace.Number(index + 1), "text": message.Quote(other.Logs[index].Text)}))
	}
	if end > start+most {
		quotes = append(quotes, message.Ellipsis())
	}
	return message.Series(quotes...)
}

// OtherText quotes the first log that another order prints in the same place with another text, if any.
func OtherText(usual, other *trace.Order) trace.Reason {
	for index, log := range other.Logs[:min(len(other.Logs), len(usual.Logs))] {
		if log.Span != usual.Logs[index].Span {
			break
		}
		if log.Text != usual.Logs[index].Text {
			return trace.Because("race.numbered-log", trace.With{"position": trace.Number(index + 1), "text": message.Quote(log.Text)})
		}
	}
	return trace.Reason{}
}
