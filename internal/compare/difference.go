package compare

import (
	"slices"

	"loop-lsp/internal/trace"
)

// hasOrder reports whether a model can print an order without a rare event.
func (view *View) hasOrder(order *trace.Order) bool {
	return slices.ContainsFunc(view.CommonOrders(), func(own *trace.Order) bool { return sameOrder(own, order) })
}

// AgreesWith reports whether two models can print the same orders.
func (view *View) AgreesWith(other *View) bool {
	return !slices.ContainsFunc(view.CommonOrders(), func(order *trace.Order) bool { return !other.hasOrder(order) }) &&
		!slices.ContainsFunc(other.CommonOrders(), func(order *trace.Order) bool { return !view.hasOrder(order) })
}

// Distinct returns the shown models, without the variants that do as their baseline does.
func (comparison *Comparison) Distinct() []*View {
	return slices.DeleteFunc(slices.Clone(comparison.Shown), func(view *View) bool {
		return view.Baseline != nil && view.AgreesWith(view.Baseline)
	})
}

// RepeatsBaseline reports whether a variant puts a site where its baseline does.
func (view *View) RepeatsBaseline(site trace.Site) bool {
	return view.Baseline != nil && view.placements[site].Equals(view.Baseline.placements[site])
}

// Parting returns the index of the first log at which two orders differ. It reports false if they
// agree as far as both are known.
func Parting(this, that *trace.Order) (int, bool) {
	if sameOrder(this, that) {
		return 0, false
	}
	return parting(this, that)
}

// PartsFrom returns where two usual orders part. It reports false if one is merely the other side
// of the other's race.
func (view *View) PartsFrom(other *View) (int, bool) {
	index, parts := parting(view.Usual(), other.Usual())
	return index, parts && !view.hasOrder(other.Usual()) && !other.hasOrder(view.Usual())
}

// MainModelsDiffer reports whether any two of the main models part.
func (comparison *Comparison) MainModelsDiffer() bool {
	views := comparison.Main()
	for index, view := range views {
		for _, later := range views[index+1:] {
			if _, parts := view.PartsFrom(later); parts {
				return true
			}
		}
	}
	return false
}

// Moves reports whether two orders put the logs of a call in different places.
func Moves(call trace.Span, this, that *trace.Order) bool {
	reference := textsAt(this.Logs, LogsOf(this, call))
	return !outcomeOfCall(this, call, reference).agreesWith(outcomeOfCall(that, call, reference))
}

// Counterpart returns the index in that order of a log of this one, if that order prints it.
func Counterpart(this *trace.Order, index int, that *trace.Order) (int, bool) {
	pair := pairLogs(this.Logs, that.Logs)[index]
	return pair, pair != unmatched
}

// DifferingRows marks the positions, up to a count, at which the usual orders print different logs.
func DifferingRows(views []*View, rows int) []bool {
	differing := make([]bool, rows)
	first := views[0].Usual()
	for _, view := range views[1:] {
		other := view.Usual()
		pairs := pairLogs(first.Logs, other.Logs)
		for row := range differing {
			if row < len(pairs) {
				differing[row] = differing[row] || isMoved(row, pairs[row], other)
			} else {
				differing[row] = differing[row] || row < len(other.Logs) && !IsCut(first)
			}
		}
	}
	return differing
}

// Counterparts is Counterpart for each log of this order, with a negative index for one that has none.
func Counterparts(this, that *trace.Order) []int { return pairLogs(this.Logs, that.Logs) }
