package compare

import (
	"slices"

	"loop-lsp/internal/trace"
)

// Variation is how far the position of a log of the usual order can be relied on.
type Variation int

// The variations.
const (
	Steady Variation = iota
	Unsure
	Racing
)

// Variations judges each log of the usual order.
func (view *View) Variations() []Variation {
	usual := view.Usual()
	variations := make([]Variation, len(usual.Logs))
	isDoubted, ranged := sequence{order: usual}.doubts(&view.Result), view.rangedVariations()
	for index := range variations {
		if isDoubted(index) {
			variations[index] = Unsure
		}
		variations[index] = max(variations[index], ranged(index))
	}
	for _, other := range view.Orders[1:] {
		moved := Racing
		if other.Rare {
			moved = Unsure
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

// CommonOrders returns the orders that are not rare.
func (view *View) CommonOrders() []*trace.Order {
	var orders []*trace.Order
	for index := range view.Orders {
		if index == 0 || !view.Orders[index].Rare {
			orders = append(orders, &view.Orders[index])
		}
	}
	return orders
}

// Race is a point at which two orders of one model part.
type Race struct {
	Models       []trace.Model
	Usual, Other *trace.Order
	// First is what one order prints there, and Second what the other does, if anything.
	First  trace.Log
	Second *trace.Log
}

// Races returns one race for each call at which orders part.
func (comparison *Comparison) Races() []Race {
	var races []Race
	for _, view := range comparison.Main() {
		for _, other := range view.CommonOrders()[1:] {
			race, found := comparison.raceBetween(view.Usual(), other)
			if !found {
				continue
			}
			index := slices.IndexFunc(races, func(known Race) bool { return known.First.Span == race.First.Span })
			if index < 0 {
				index, races = len(races), append(races, race)
			}
			if !slices.Contains(races[index].Models, view.Model) {
				races[index].Models = append(races[index].Models, view.Model)
			}
		}
	}
	return races
}

func (comparison *Comparison) raceBetween(usual, other *trace.Order) (Race, bool) {
	index, parts := parting(usual, other)
	race := Race{Usual: usual, Other: other}
	switch {
	case !parts:
	case index == len(usual.Logs):
		race.First = other.Logs[index]
	case index == len(other.Logs):
		race.First = usual.Logs[index]
	default:
		// The race belongs to the log that is written first, whichever side a model usually takes.
		first, second := usual.Logs[index], other.Logs[index]
		if comparison.IsInEntry(second.Span) && (!comparison.IsInEntry(first.Span) || second.Span.Start.Compare(first.Span.Start) < 0) {
			first, second = second, first
		}
		race.First, race.Second = first, &second
	}
	return race, parts
}

// MovingOrders returns the first order for each other place that a call's logs can take.
func (view *View) MovingOrders(call trace.Span) []*trace.Order {
	usual := view.Usual()
	reference := textsAt(usual.Logs, LogsOf(usual, call))
	var seen []Outcome
	var orders []*trace.Order
	for index := range view.Orders {
		order := &view.Orders[index]
		this := outcomeOfCall(order, call, reference)
		if !slices.ContainsFunc(seen, this.agreesWith) {
			seen, orders = append(seen, this), append(orders, order)
		}
	}
	return orders[1:]
}

// Departure returns the range of another order's logs outside which it prints what the usual one does.
func Departure(usual, other *trace.Order) (start, end int) {
	same := func(a, b trace.Log) bool { return a.Span == b.Span && a.Text == b.Text }
	end = len(other.Logs)
	for start < min(end, len(usual.Logs)) && same(usual.Logs[start], other.Logs[start]) {
		start++
	}
	for len(usual.Logs) == len(other.Logs) && end > start && same(usual.Logs[end-1], other.Logs[end-1]) {
		end--
	}
	return start, end
}
