package compare

import (
	"math"
	"slices"

	"loop-lsp/internal/trace"
)

// LogSite is the site of a console call.
func LogSite(call trace.Span) trace.Site { return trace.Site{Kind: trace.LogSite, Span: call} }

// sequence is an order as one kind of site is counted in it. A log has its position among the logs,
// and any other site among all the events.
type sequence struct {
	order    *trace.Order
	ofEvents bool
}

func sequenceOf(order *trace.Order, site trace.Site) sequence {
	return sequence{order, site.Kind != trace.LogSite}
}

// indexesBySite lists, for each site, its indexes in its own sequence.
func indexesBySite(order *trace.Order) map[trace.Site][]int {
	sites := map[trace.Site][]int{}
	for call, indexes := range logsByCall(order.Logs) {
		sites[LogSite(call)] = indexes
	}
	for index, event := range order.Events {
		if event.Kind != trace.LogSite {
			sites[event.Site] = append(sites[event.Site], index)
		}
	}
	return sites
}

func (sequence sequence) length() int {
	if sequence.ofEvents {
		return len(sequence.order.Events)
	}
	return len(sequence.order.Logs)
}

func (sequence sequence) isCut() bool {
	return IsCut(sequence.order) || sequence.ofEvents && sequence.order.EventsCut
}

func (sequence sequence) queue(index int) trace.Queue {
	if sequence.ofEvents {
		return sequence.order.Events[index].Queue
	}
	return sequence.order.Logs[index].Queue
}

// texts returns what tells some passages through one site apart.
func (sequence sequence) texts(indexes []int) []string {
	if !sequence.ofEvents {
		return textsAt(sequence.order.Logs, indexes)
	}
	texts := make([]string, len(indexes))
	for position, index := range indexes {
		texts[position] = sequence.order.Events[index].Subject
	}
	return texts
}

// sure counts the first items that rest on no assumption and no unexplored choice.
func (sequence sequence) sure(result *trace.Result) int {
	logs := firstDoubt(result, sequence.order)
	if !sequence.ofEvents {
		return min(logs, len(sequence.order.Logs))
	}
	// A doubt is dated by the logs before it, so an event since the last of those may have come after it.
	count, _ := slices.BinarySearchFunc(sequence.order.Events, logs, func(event trace.SiteEvent, logs int) int { return event.Logs - logs })
	return count
}

// doubts tells the items that an assumption or an unexplored choice could move. It is less wary than
// sure, which is also about what they print.
func (sequence sequence) doubts(result *trace.Result) func(index int) bool {
	order, sure := sequence.order, sequence.sure(result)
	if sequence.ofEvents {
		return func(index int) bool { return index >= sure }
	}
	assumed, unexplored := firstDoubt(&trace.Result{Exhaustive: true}, order), math.MaxInt
	if !result.Exhaustive && result.Ranges == nil {
		unexplored = result.CertainLogs
	}
	return func(index int) bool {
		return index >= unexplored || index >= assumed && (index >= len(order.Unmoved) || !order.Unmoved[index])
	}
}

// firstDoubt counts the logs before the first assumption or unexplored choice, if there is one.
func firstDoubt(result *trace.Result, order *trace.Order) int {
	count := math.MaxInt
	if !result.Exhaustive {
		count = result.CertainLogs
	}
	for _, assumption := range order.Assumptions {
		count = min(count, assumption.FromLog)
	}
	return count
}

// SureLogs counts the first logs of an order that rest on no assumption and no unexplored choice.
func SureLogs(result *trace.Result, order *trace.Order) int {
	return sequence{order: order}.sure(result)
}

// arrange sorts the passages through one site as the reference texts are sorted, if they are the same ones.
func (sequence sequence) arrange(indexes []int, reference []string) []int {
	if len(indexes) < 2 || len(indexes) != len(reference) {
		return indexes
	}
	arranged := pairTexts(reference, sequence.texts(indexes))
	for position, pair := range arranged {
		arranged[position] = indexes[pair]
	}
	return arranged
}

func (sequence sequence) outcome(indexes []int) Outcome {
	positions := make([]int, len(indexes))
	for position, index := range indexes {
		positions[position] = index + 1
	}
	return Outcome{Positions: positions, Order: sequence.order, length: sequence.length(), isCut: sequence.isCut()}
}

// outcomeOfCall returns where a call's logs land, each matched to one of some reference texts.
func outcomeOfCall(order *trace.Order, call trace.Span, reference []string) Outcome {
	logs := sequence{order: order}
	return logs.outcome(logs.arrange(LogsOf(order, call), reference))
}
