package compare

import (
	"cmp"
	"maps"
	"slices"

	"loop-lsp/internal/trace"
)

// FewLogs is the most logs of one call that are worth telling apart.
const FewLogs = 6

// Placement is where one site lands in one model.
type Placement struct {
	// Outcomes holds the distinct outcomes of the orders that are not rare, the usual one first.
	Outcomes []Outcome
	// Unsure is set when a rare order, an assumption or an unexplored choice could move it.
	Unsure bool
	// Queue is the queue from which the site is always reached, or empty when there are several.
	Queue trace.Queue
	// Spread is set for a race whose outcomes are only examples.
	Spread Spread
	// IsCountOpen is set when the speed of the machine decides how often it is reached.
	IsCountOpen bool
	// isAssumed is the part of Unsure that no range can settle.
	isAssumed bool
}

// Spread is the first and the last position that any of a call's logs can take. The zero value is none.
type Spread struct{ First, Last int }

// Outcome is where one site lands in one order.
type Outcome struct {
	// Positions start at 1, and count in Order.Logs for a log and in Order.Events for any other site.
	// Each passage keeps its index from one outcome to the next, so two that swap give 1,2 and 2,1.
	Positions []int
	Order     *trace.Order
	// length and isCut describe the sequence that the positions count in.
	length int
	isCut  bool
}

// continuesAs reports whether a run that was cut could have gone on to give the other outcome.
func (own Outcome) continuesAs(other Outcome) bool {
	count := len(own.Positions)
	return own.isCut && count < len(other.Positions) &&
		other.Positions[count] > own.length && slices.Equal(own.Positions, other.Positions[:count])
}

func (own Outcome) agreesWith(other Outcome) bool {
	return slices.Equal(own.Positions, other.Positions) || own.continuesAs(other) || other.continuesAs(own)
}

// IsEndless reports whether the site was still being reached when a limit ended the run.
func (own Outcome) IsEndless() bool {
	if own.Order.End != trace.Limit || len(own.Positions) <= FewLogs {
		return false
	}
	return slices.Max(own.Positions) > own.length/2
}

// IsRace reports whether the site lands elsewhere in some order that is not rare.
func (placement *Placement) IsRace() bool {
	return len(placement.Outcomes) > 1 || placement.Spread != Spread{}
}

// IsReached reports whether the site is reached in an order that is not rare.
func (placement *Placement) IsReached() bool {
	return placement.IsRace() || len(placement.Outcomes[0].Positions) > 0
}

// Equals reports whether two models put a site in the same places.
func (placement *Placement) Equals(other *Placement) bool {
	if placement.IsCountOpen && other.IsCountOpen {
		return placement.Extent().First == other.Extent().First
	}
	if placement.Spread != (Spread{}) || other.Spread != (Spread{}) {
		return placement.IsRace() && other.IsRace() && placement.Extent() == other.Extent() &&
			len(placement.Outcomes[0].Positions) == len(other.Outcomes[0].Positions)
	}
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

// placeSites gives each shown model a placement for every site of the entry file that any model
// reached, and for every console call that could have printed.
func (comparison *Comparison) placeSites() {
	// The first order that reaches a site gives its passages their identity.
	texts := map[trace.Site][]string{}
	indexes := make([][]map[trace.Site][]int, len(comparison.Shown))
	for viewIndex, view := range comparison.Shown {
		for orderIndex := range view.Orders {
			order := &view.Orders[orderIndex]
			bySite := indexesBySite(order)
			indexes[viewIndex] = append(indexes[viewIndex], bySite)
			for site, passages := range bySite {
				if texts[site] == nil && comparison.IsInEntry(site.Span) {
					texts[site] = sequenceOf(order, site).texts(passages)
				}
			}
		}
		for _, call := range view.Reachable {
			if _, known := texts[LogSite(call)]; !known {
				texts[LogSite(call)] = nil
			}
		}
	}
	for viewIndex, view := range comparison.Shown {
		view.placements = make(map[trace.Site]*Placement, len(texts))
		for site, reference := range texts {
			view.placements[site] = view.place(site, reference, indexes[viewIndex])
		}
		view.spreadOverRanges()
	}
}

func (view *View) place(site trace.Site, reference []string, byOrder []map[trace.Site][]int) *Placement {
	placement := &Placement{}
	reached := false
	for orderIndex := range view.Orders {
		order := &view.Orders[orderIndex]
		sequence := sequenceOf(order, site)
		indexes := sequence.arrange(byOrder[orderIndex][site], reference)
		if !reached && len(indexes) > 0 {
			reached, reference, placement.Queue = true, sequence.texts(indexes), sequence.queue(indexes[0])
		}
		this, isDoubted := sequence.outcome(indexes), sequence.doubts(&view.Result)
		for _, index := range indexes {
			placement.isAssumed = placement.isAssumed || isDoubted(index)
			placement.Unsure = placement.isAssumed || placement.Unsure
			if sequence.queue(index) != placement.Queue {
				placement.Queue = ""
			}
		}
		if len(indexes) > 1 && !sequence.ofEvents && slices.ContainsFunc(order.Assumptions, func(assumption trace.Assumption) bool {
			return assumption.SetsCounts && assumption.FromLog <= indexes[len(indexes)-1]
		}) {
			placement.IsCountOpen = true
		}
		if len(indexes) == 0 && !this.isCut && (!view.Exhaustive && view.Ranges == nil || len(order.Assumptions) > 0) {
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

// Placement returns where a site lands in a shown model, or nil for one that Sites does not list.
func (view *View) Placement(site trace.Site) *Placement { return view.placements[site] }

// Sites returns the placed sites of the entry file, sorted by where they end. There are other kinds
// than logs only if the results were asked for with trace.Request.Sites.
func (comparison *Comparison) Sites() []trace.Site {
	if len(comparison.Shown) == 0 {
		return nil
	}
	return slices.SortedFunc(maps.Keys(comparison.Shown[0].placements), func(a, b trace.Site) int {
		if order := cmp.Or(a.Span.End.Compare(b.Span.End), a.Span.Start.Compare(b.Span.Start)); order != 0 {
			return order
		}
		return cmp.Compare(a.Kind, b.Kind)
	})
}
