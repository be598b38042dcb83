package compare

import (
	"cmp"
	"maps"
	"slices"

	"loop-lsp/internal/trace"
)

// FewLogs is the most logs of one call that are worth telling apart.
const FewLogs = 6

// Placement is where the logs of one call land in one model.
type Placement struct {
	// Outcomes holds the distinct outcomes of the orders that are not rare, the usual one first.
	Outcomes []Outcome
	// Unsure is set when a rare order, an assumption or an unexplored choice could move a log.
	Unsure bool
	// Queue is the queue that all the logs come from, or empty when they come from several.
	Queue trace.Queue
}

// Outcome is where the logs of one call land in one order.
type Outcome struct {
	// Positions start at 1. Each log keeps its index from one outcome to the next, so two logs of
	// the same call that swap give 1,2 and 2,1.
	Positions []int
	Order     *trace.Order
}

func newOutcome(order *trace.Order, indexes []int) Outcome {
	positions := make([]int, len(indexes))
	for position, index := range indexes {
		positions[position] = index + 1
	}
	return Outcome{Positions: positions, Order: order}
}

// continuesAs reports whether a run that was cut could have gone on to give the other outcome.
func (own Outcome) continuesAs(other Outcome) bool {
	count := len(own.Positions)
	return IsCut(own.Order) && count < len(other.Positions) &&
		other.Positions[count] > len(own.Order.Logs) && slices.Equal(own.Positions, other.Positions[:count])
}

func (own Outcome) agreesWith(other Outcome) bool {
	return slices.Equal(own.Positions, other.Positions) || own.continuesAs(other) || other.continuesAs(own)
}

// IsEndless reports whether the call was still printing when a limit ended the run.
func (own Outcome) IsEndless() bool {
	if own.Order.End != trace.Limit || len(own.Positions) <= FewLogs {
		return false
	}
	return slices.Max(own.Positions) > len(own.Order.Logs)/2
}

// IsRace reports whether the site lands elsewhere in some order that is not rare.
func (placement *Placement) IsRace() bool { return len(placement.Outcomes) > 1 }

// Prints reports whether the call prints in an order that is not rare.
func (placement *Placement) Prints() bool {
	return placement.IsRace() || len(placement.Outcomes[0].Positions) > 0
}

// Equals reports whether two models put a call's logs in the same places.
func (placement *Placement) Equals(other *Placement) bool {
	if len(placement.Outcomes) != len(other.Outcomes) {
		return false
	}
	for _, this := range placement.Outcomes {
		if !slices.ContainsFunc(other.Outcomes, func(that Outcome) bool {
			return slices.Equal(this.Positions, that.Positions) || this.IsEndless() && that.IsEndless() && this.agreesWith(that)
		}) {
			return false
		}
	}
	return true
}

// placeSites gives each shown model a placement for every call of the entry file that printed in
// any model, or could have.
func (comparison *Comparison) placeSites() {
	// The first order in which a call prints gives its logs their identity.
	texts := map[trace.Span][]string{}
	calls := make([][]map[trace.Span][]int, len(comparison.Shown))
	for index, view := range comparison.Shown {
		for _, order := range view.Orders {
			byCall := logsByCall(order.Logs)
			calls[index] = append(calls[index], byCall)
			for call, indexes := range byCall {
				if texts[call] == nil && comparison.IsInEntry(call) {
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
	for index, view := range comparison.Shown {
		view.placements = make(map[trace.Span]*Placement, len(texts))
		for call, reference := range texts {
			view.placements[call] = view.place(call, reference, calls[index])
		}
	}
}

func (view *View) place(call trace.Span, reference []string, calls []map[trace.Span][]int) *Placement {
	placement := &Placement{}
	printed := false
	for orderIndex := range view.Orders {
		order := &view.Orders[orderIndex]
		indexes := arrange(order.Logs, calls[orderIndex][call], reference)
		if !printed && len(indexes) > 0 {
			printed, reference, placement.Queue = true, textsAt(order.Logs, indexes), order.Logs[indexes[0]].Queue
		}
		this := newOutcome(order, indexes)
		sure := SureLogs(&view.Result, order)
		for _, index := range indexes {
			placement.Unsure = placement.Unsure || index >= sure
			if order.Logs[index].Queue != placement.Queue {
				placement.Queue = ""
			}
		}
		if len(indexes) == 0 && !IsCut(order) && (!view.Exhaustive || len(order.Assumptions) > 0) {
			placement.Unsure = true
		}
		known := slices.IndexFunc(placement.Outcomes, this.agreesWith)
		switch {
		case known >= 0:
			if !order.Rare && placement.Outcomes[known].continuesAs(this) {
				placement.Outcomes[known] = this
			}
		case order.Rare && orderIndex > 0:
			placement.Unsure = true
		default:
			placement.Outcomes = append(placement.Outcomes, this)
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

// Placement returns where a site lands in a shown model, or nil for one that Sites does not list.
func (view *View) Placement(site trace.Span) *Placement { return view.placements[site] }

// Sites returns the placed sites of the entry file, sorted by where they end.
func (comparison *Comparison) Sites() []trace.Span {
	if len(comparison.Shown) == 0 {
		return nil
	}
	return slices.SortedFunc(maps.Keys(comparison.Shown[0].placements), func(a, b trace.Span) int {
		return cmp.Or(a.End.Compare(b.End), a.Start.Compare(b.Start))
	})
}

// CallAt returns the innermost console call around a position, placed or not, or else the zero span.
func (comparison *Comparison) CallAt(position trace.Position) trace.Span {
	calls := comparison.Sites()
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
		return view.placements[call] == nil || view.PrintingOrder(call) == nil
	})
}
