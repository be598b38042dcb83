package compare

import (
	"slices"

	"loop-lsp/internal/trace"
)

// This file adds to the orders that were found what a result's ranges say of the others.

// Extent returns the first and the last position that a site takes without a rare event.
func (placement *Placement) Extent() Spread {
	extent := placement.Spread
	for _, outcome := range placement.Outcomes {
		if len(outcome.Positions) > 0 {
			extent = extent.with(slices.Min(outcome.Positions), slices.Max(outcome.Positions))
		}
	}
	return extent
}

func (spread Spread) with(first, last int) Spread {
	if spread == (Spread{}) {
		return Spread{first, last}
	}
	return Spread{min(spread.First, first), max(spread.Last, last)}
}

// reach sums up the ranges of one call.
type reach struct {
	Spread
	moves, isRace bool
}

func (view *View) reaches() map[trace.Span]reach {
	reaches := map[trace.Span]reach{}
	for _, each := range view.Ranges {
		known := reaches[each.Call]
		reaches[each.Call] = reach{known.with(each.First, each.Last), known.moves || each.First < each.Last, known.isRace || each.IsRace && !view.ListsRaces}
	}
	return reaches
}

// Reach returns where a call's logs can land in any order, if they can move and the orders are not all listed.
func (view *View) Reach(call trace.Span) (Spread, bool) {
	reach := view.reaches()[call]
	return reach.Spread, reach.moves
}

// spreadOverRanges gives a race all the positions that it can take, rare ones too, and doubts any
// other call that an untried order could move.
func (view *View) spreadOverRanges() {
	for call, reach := range view.reaches() {
		switch placement := view.placements[LogSite(call)]; {
		case placement == nil || !reach.moves:
		case !reach.isRace && !placement.IsRace():
			placement.Unsure = true
		case len(placement.Outcomes[0].Positions) == 1 && len(placement.Outcomes) == reach.Last-reach.First+1:
			// Each of its positions has been found.
		default:
			placement.Spread, placement.Unsure = reach.Spread, placement.isAssumed
		}
	}
}

// rangedVariations judges a log of the usual order by the ranges alone.
func (view *View) rangedVariations() func(index int) Variation {
	reaches, isFixed := view.reaches(), map[int]bool{}
	for _, each := range view.Ranges {
		isFixed[each.First] = isFixed[each.First] || each.First == each.Last
	}
	return func(index int) Variation {
		switch reach := reaches[view.Usual().Logs[index].Span]; {
		case !reach.moves || isFixed[index+1]:
			return Steady
		case reach.isRace:
			return Racing
		}
		return Unsure
	}
}
