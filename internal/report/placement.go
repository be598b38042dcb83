package report

import (
	"slices"

	"loop-lsp/internal/trace"
)

// placement is where the logs of one call land in one model.
type placement struct {
	// outcomes holds the distinct outcomes of the orders that are not rare, the usual one first.
	outcomes []outcome
	// unsure is set when a rare order, an assumption or an unexplored choice could move a log.
	unsure bool
	// queue is the queue that all the logs come from, or empty when they come from several.
	queue trace.Queue
}

// outcome is where the logs of one call land in one order.
type outcome struct {
	// positions start at 1. Each log keeps its index from one outcome to the next, so two logs of
	// the same call that swap give 1,2 and 2,1.
	positions []int
	order     *trace.Order
}

func newOutcome(order *trace.Order, indexes []int) outcome {
	positions := make([]int, len(indexes))
	for position, index := range indexes {
		positions[position] = index + 1
	}
	return outcome{positions: positions, order: order}
}

// continuesAs reports whether a run that was cut could have gone on to give the other outcome.
func (own outcome) continuesAs(other outcome) bool {
	count := len(own.positions)
	return IsCut(own.order) && count < len(other.positions) &&
		other.positions[count] > len(own.order.Logs) && slices.Equal(own.positions, other.positions[:count])
}

func (own outcome) agreesWith(other outcome) bool {
	return slices.Equal(own.positions, other.positions) || own.continuesAs(other) || other.continuesAs(own)
}

// isEndless reports whether the call was still printing when a limit ended the run.
func (own outcome) isEndless() bool {
	if own.order.End != trace.Limit || len(own.positions) <= longestList {
		return false
	}
	return slices.Max(own.positions) > len(own.order.Logs)/2
}

func (placement *placement) isRace() bool { return len(placement.outcomes) > 1 }

// prints reports whether the call prints in an order that is not rare.
func (placement *placement) prints() bool {
	return placement.isRace() || len(placement.outcomes[0].positions) > 0
}

// equals reports whether two models put a call's logs in the same places.
func (placement *placement) equals(other *placement) bool {
	if len(placement.outcomes) != len(other.outcomes) {
		return false
	}
	for _, this := range placement.outcomes {
		if !slices.ContainsFunc(other.outcomes, func(that outcome) bool {
			return slices.Equal(this.positions, that.positions) || this.isEndless() && that.isEndless() && this.agreesWith(that)
		}) {
			return false
		}
	}
	return true
}

// placeLogs gives each shown model a placement for every call of the entry file that printed in
// any model, or could have.
func (report *Report) placeLogs() {
	// The first order in which a call prints gives its logs their identity.
	texts := map[trace.Span][]string{}
	calls := make([][]map[trace.Span][]int, len(report.shown))
	for index, view := range report.shown {
		for _, order := range view.Orders {
			byCall := logsByCall(order.Logs)
			calls[index] = append(calls[index], byCall)
			for call, indexes := range byCall {
				if texts[call] == nil && report.isInEntry(call) {
					texts[call] = textsAt(order.Logs, indexes)
				}
			}
		}
		for _, call := range view.Reachable {
			if _, known := texts[call]; !known {
				texts[call] = nil
			}
		}
	}
	for index, view := range report.shown {
		view.placements = make(map[trace.Span]*placement, len(texts))
		for call, reference := range texts {
			view.placements[call] = view.place(call, reference, calls[index])
		}
	}
}

func (report *Report) isInEntry(span trace.Span) bool {
	return !span.IsZero() && span.File == report.options.Path
}

func (view *view) place(call trace.Span, reference []string, calls []map[trace.Span][]int) *placement {
	placement := &placement{}
	printed := false
	for orderIndex := range view.Orders {
		order := &view.Orders[orderIndex]
		indexes := arrange(order.Logs, calls[orderIndex][call], reference)
		if !printed && len(indexes) > 0 {
			printed, reference, placement.queue = true, textsAt(order.Logs, indexes), order.Logs[indexes[0]].Queue
		}
		this := newOutcome(order, indexes)
		sure := SureLogs(&view.Result, order)
		for _, index := range indexes {
			placement.unsure = placement.unsure || index >= sure
			if order.Logs[index].Queue != placement.queue {
				placement.queue = ""
			}
		}
		if len(indexes) == 0 && !IsCut(order) && (!view.Exhaustive || len(order.Assumptions) > 0) {
			placement.unsure = true
		}
		known := slices.IndexFunc(placement.outcomes, this.agreesWith)
		switch {
		case known >= 0:
			if !order.Rare && placement.outcomes[known].continuesAs(this) {
				placement.outcomes[known] = this
			}
		case order.Rare && orderIndex > 0:
			placement.unsure = true
		default:
			placement.outcomes = append(placement.outcomes, this)
		}
	}
	return placement
}

// arrange sorts the logs of one call as the reference texts are sorted, if they are the same logs.
func arrange(logs []trace.Log, indexes []int, reference []string) []int {
	if len(indexes) < 2 || len(indexes) != len(reference) {
		return indexes
	}
	arranged := pairTexts(reference, textsAt(logs, indexes))
	for position, pair := range arranged {
		arranged[position] = indexes[pair]
	}
	return arranged
}
