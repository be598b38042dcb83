package report

import (
	"fmt"
	"slices"
	"strings"

	"loop-lsp/internal/trace"
)

// variation is how far the position of a log of the usual order can be relied on.
type variation int

const (
	steady variation = iota
	unsure
	racing
)

// variations judges each log of the usual order.
func (view *view) variations() []variation {
	usual := view.usual()
	variations := make([]variation, len(usual.Logs))
	for index := SureLogs(&view.Result, usual); index < len(variations); index++ {
		variations[index] = unsure
	}
	for _, other := range view.Orders[1:] {
		moved := racing
		if other.Rare {
			moved = unsure
		}
		for index, pair := range pairLogs(usual.Logs, other.Logs) {
			if isMoved(index, pair, &other) {
				variations[index] = max(variations[index], moved)
			}
		}
	}
	return variations
}

// isMoved reports whether another order, in which a log pairs as given, puts it elsewhere.
func isMoved(index, pair int, other *trace.Order) bool {
	return pair != index && (index < len(other.Logs) || !IsCut(other))
}

// parting returns the first index at which another order departs from the usual one. It reports
// false when they differ in text or ending only.
func parting(usual, other *trace.Order) (int, bool) {
	index := firstDifference(pairLogs(usual.Logs, other.Logs))
	if index >= len(usual.Logs) {
		return index, index < len(other.Logs) && !IsCut(usual)
	}
	return index, index < len(other.Logs) || !IsCut(other)
}

// commonOrders returns the orders that are not rare.
func (view *view) commonOrders() []*trace.Order {
	var orders []*trace.Order
	for index := range view.Orders {
		if index == 0 || !view.Orders[index].Rare {
			orders = append(orders, &view.Orders[index])
		}
	}
	return orders
}

// hasOrder reports whether a model can print an order without a rare event.
func (view *view) hasOrder(order *trace.Order) bool {
	return slices.ContainsFunc(view.commonOrders(), func(own *trace.Order) bool { return sameOrder(own, order) })
}

// agreesWith reports whether two models can print the same orders.
func (view *view) agreesWith(other *view) bool {
	return !slices.ContainsFunc(view.commonOrders(), func(order *trace.Order) bool { return !other.hasOrder(order) }) &&
		!slices.ContainsFunc(other.commonOrders(), func(order *trace.Order) bool { return !view.hasOrder(order) })
}

// RaceReason says what has to happen for an order to come about, as a clause that follows "when".
func (report *Report) RaceReason(order *trace.Order) string { return report.plain().raceReason(order) }

func (wording wording) raceReason(order *trace.Order) string {
	const most = 2
	var clauses []string
	for _, race := range order.Races {
		if clause := wording.raceClause(race); !slices.Contains(clauses, clause) {
			clauses = append(clauses, clause)
		}
	}
	if len(clauses) == 0 {
		return "the timing falls differently"
	}
	if len(clauses) > most {
		clauses = append(clauses[:most], "more of the timing falls differently")
	}
	return strings.Join(clauses, ", and ")
}

func (wording wording) raceClause(race trace.Race) string {
	first, second := wording.contender(race.First), wording.contender(race.Second)
	operation := func(contender trace.Contender) string {
		return wording.code(contender.API) + wording.at(contender.Span)
	}
	var clause string
	switch {
	case race.First.API == "":
		clause = "the program ends before " + second + " gets its turn"
	case race.Second.API == "" && race.Kind == trace.TimerDue:
		clause = first + " falls due before the program ends"
	case race.Kind == trace.TimerDue && isTimer(race.First.API):
		clause = first + " is already due as the loop reads its clock, and so runs before " + second
	case race.Kind == trace.TimerDue && isTimer(race.Second.API):
		clause = second + " is not yet due as the loop reads its clock, and so runs after " + first
	case race.Kind == trace.CloseDeadlines:
		clause = first + " falls due just before " + second
	case race.Kind == trace.TimersSplit:
		clause = "the clock ticks between the setting of two equal timers, so that " + first + " gets in before " + second
	case race.Kind == trace.Completion && (isTimer(race.First.API) || race.First.API == "setImmediate"):
		clause = operation(race.Second) + " takes long enough for " + first + " to run first"
	case race.Kind == trace.Completion && race.First == race.Second:
		clause = "two calls of " + operation(race.First) + " finish the other way round"
	case race.Kind == trace.Completion && !isTimer(race.Second.API) && race.Second.API != "setImmediate" && race.Second.API != "":
		clause = operation(race.First) + " finishes before " + operation(race.Second)
	case race.Kind == trace.Completion:
		clause = operation(race.First) + " finishes in time to run before " + second
	case race.Kind == trace.Scheduling:
		clause = "the browser gets to " + first + " before " + second
	default:
		clause = first + " runs before " + second
	}
	if race.SlowWrite {
		clause += " (Node's first console write can take several milliseconds)"
	}
	return clause
}

func isTimer(api string) bool {
	return strings.HasSuffix(api, "setTimeout") || strings.HasSuffix(api, "setInterval")
}

func (wording wording) contender(contender trace.Contender) string {
	switch {
	case contender.API == "":
		return "the end of the program"
	case isTimer(contender.API):
		return wording.timerName(contender.Delay, contender.Span)
	}
	return "the " + wording.code(contender.API) + " callback" + wording.at(contender.Span)
}

// timerName leaves out the shortest delays, which the host may have changed from what was written.
func (wording wording) timerName(delay float64, span trace.Span) string {
	if delay <= 1 {
		return "the timer" + wording.at(span)
	}
	return "the " + milliseconds(delay) + " timer" + wording.at(span)
}

// excerpt quotes the part of another order that differs from the usual one.
func (wording wording) excerpt(usual, other *trace.Order) string {
	const most = 8
	same := func(a, b trace.Log) bool { return a.Span == b.Span && a.Text == b.Text }
	start, end := 0, len(other.Logs)
	for start < min(end, len(usual.Logs)) && same(usual.Logs[start], other.Logs[start]) {
		start++
	}
	for len(usual.Logs) == len(other.Logs) && end > start && same(usual.Logs[end-1], other.Logs[end-1]) {
		end--
	}
	switch {
	case len(other.Logs) == 0:
		return "nothing is printed"
	case start == end && end < len(usual.Logs) && len(other.Logs) < len(usual.Logs):
		return fmt.Sprintf("nothing is printed after #%d", end)
	case start == end:
		return "the same logs"
	}
	var quotes []string
	for index := start; index < min(end, start+most); index++ {
		quotes = append(quotes, fmt.Sprintf("#%d %s", index+1, wording.quote(other.Logs[index].Text)))
	}
	if end > start+most {
		quotes = append(quotes, "…")
	}
	return strings.Join(quotes, ", ")
}
