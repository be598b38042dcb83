package sim

import (
	"slices"
	"sync"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/precedence"
	"loop-lsp/internal/trace"
)

// reduction finds where each log can land without trying the orders.
//
// If every stretch of the first run does the same whenever it runs, the orders are the ways to line
// those stretches up, and a log lands between the logs that must precede it and those that must
// follow. That is certain when stretches that can swap share no state. Where they do share some,
// experiments show whether it reaches anything that the program decides: see interference.go.
type reduction struct {
	first *engine.Outcome
	run   runner
	// races and rare are the partial orders of those scopes.
	races, rare *precedence.Order
	// conflicts gives the unordered pairs of which one changes what the other may use. Finding them means
	// reading the program again, which a short search never needs.
	conflicts func() []precedence.Pair
	// ranges is nil once an order or an experiment has contradicted it.
	ranges  []trace.Range
	isTried bool
}

// newReduction returns nil for a run whose stretches could do something else in another order.
func newReduction(first *engine.Outcome, run runner) *reduction {
	course := first.Course
	if course == nil {
		return nil
	}
	rare := precedence.Of(course, precedence.RareOrders)
	if rare == nil || slices.ContainsFunc(course.Needs, func(pair [2]int) bool { return !rare.Precedes(pair[0], pair[1]) }) {
		return nil
	}
	races := rare
	if len(rare.Unordered) > 0 {
		if races = precedence.Of(course, precedence.Races); races == nil {
			return nil
		}
	}
	reduced := &reduction{first: first, run: run.within(first), races: races, rare: rare}
	reduced.conflicts = sync.OnceValue(func() []precedence.Pair { return conflictsAmong(course, rare.Unordered) })
	logs := first.Order.Logs
	ahead, behind := rare.Ranges(len(logs))
	oftenAhead, oftenBehind := races.Ranges(len(logs))
	reduced.ranges = make([]trace.Range, len(logs))
	for index, log := range logs {
		reduced.ranges[index] = trace.Range{
			Call: log.Span, First: index + 1 - ahead[index], Last: index + 1 + behind[index], IsRace: oftenAhead[index]+oftenBehind[index] > 0,
		}
	}
	return reduced
}

// hasOneOutput reports whether every order is sure to print just what the first did.
func (reduced *reduction) hasOneOutput() bool {
	return reduced != nil && reduced.rare.Outputs(2) == 1 && len(reduced.conflicts()) == 0
}

// isTight reports whether the ranges are about as narrow as trying all races would make them. The
// partial order knows nothing of the phases of a loop, nor of which timers share a batch.
func (reduced *reduction) isTight() bool {
	stretches := reduced.first.Course.Stretches
	isLoose := func(stretch *engine.Stretch) bool {
		return stretch.Kind == engine.ForTurn && stretch.Lane.Queue != trace.Timer || stretch.Kind == engine.ForDrain && stretch.Printed > 0
	}
	return !slices.ContainsFunc(reduced.races.Unordered, func(pair precedence.Pair) bool {
		return isLoose(&stretches[pair.Earlier]) || isLoose(&stretches[pair.Later])
	})
}

// hasManyRaces reports whether there are too many races to list. That counts a tick of the clock
// between two equal timers: it is rare between any two, but likely somewhere among many.
func (reduced *reduction) hasManyRaces() bool {
	return reduced != nil && reduced.races.Outputs(maxOrders) == maxOrders && reduced.isTight()
}

// isEnough reports whether trying more orders would tell no more about the positions, or too little
// for its cost.
func (reduced *reduction) isEnough(found []trace.Order, hasRacesLeft bool) bool {
	switch {
	case reduced == nil || reduced.ranges == nil:
		return false
	case !hasRacesLeft && reduced.rare.Outputs(maxOrders) == maxOrders:
	case reduced.hasManyRaces():
	case areReached(reduced.ranges, found):
	case len(reduced.conflicts()) > 0 && !reduced.isTried:
		// The experiments may find narrower ranges.
		return reduced.rangesFor(found) != nil && reduced.isEnough(found, hasRacesLeft)
	default:
		return false
	}
	return reduced.rangesFor(found) != nil
}

// rangesFor returns the ranges, unless an experiment or one of the orders contradicts them.
func (reduced *reduction) rangesFor(found []trace.Order) []trace.Range {
	if reduced == nil {
		return nil
	}
	if len(reduced.conflicts()) > 0 && !reduced.isTried && reduced.ranges != nil {
		reduced.isTried = true
		reduced.ranges = reduced.rangesDespiteConflicts()
	}
	wanted := extentsOf(reduced.ranges)
	for index := range found {
		if order := &found[index]; reduced.ranges != nil && !fits(order, wanted, len(reduced.ranges)) {
			reduced.ranges = nil
		}
	}
	return reduced.ranges
}

// extent is where the logs of one call land.
type extent struct {
	first, last, count int
	moves              bool
}

func extentsOf(ranges []trace.Range) map[trace.Span]extent {
	extents := map[trace.Span]extent{}
	for _, each := range ranges {
		known, isKnown := extents[each.Call]
		if !isKnown {
			known.first = each.First
		}
		extents[each.Call] = extent{min(known.first, each.First), max(known.last, each.Last), known.count + 1, known.moves || each.First != each.Last}
	}
	return extents
}

// fits reports whether an order keeps to the extents. One with two stalls may go past them.
func fits(order *trace.Order, extents map[trace.Span]extent, logs int) bool {
	if order.End != trace.Done || len(order.Logs) != logs {
		return false
	}
	stalls, counts := 0, map[trace.Span]int{}
	for _, race := range order.Races {
		if race.Rare {
			stalls++
		}
	}
	for index, log := range order.Logs {
		wanted := extents[log.Span]
		if counts[log.Span]++; counts[log.Span] > wanted.count || stalls < maxStalls && (index+1 < wanted.first || index+1 > wanted.last) {
			return false
		}
	}
	return true
}

// areReached reports whether races have taken each call that can move to both ends of its extent.
func areReached(ranges []trace.Range, found []trace.Order) bool {
	type end struct {
		call     trace.Span
		position int
	}
	isReached, isMoved := map[end]bool{}, map[trace.Span]bool{}
	for _, order := range found {
		for index, log := range order.Logs {
			if usual := found[0].Logs; !order.Rare {
				isReached[end{log.Span, index + 1}] = true
				isMoved[log.Span] = isMoved[log.Span] || index >= len(usual) || usual[index].Span != log.Span || usual[index].Text != log.Text
			}
		}
	}
	for call, wanted := range extentsOf(ranges) {
		if wanted.moves && (!isMoved[call] || !isReached[end{call, wanted.first}] || !isReached[end{call, wanted.last}]) {
			return false
		}
	}
	return true
}
