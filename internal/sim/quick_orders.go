package sim

import (
	"math"
	"slices"
	"time"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// demoteQuickOrders makes rare the orders that need a quicker set-up than a real machine was seen to
// have. Each is run again with a set-up that takes longer by the delay. That is whole ticks of the clock,
// so a race over a tick stays as it was.
func (search *exploration) demoteQuickOrders(delay time.Duration, typical func() []int) {
	restsOnSetUp := func(order trace.Order) bool {
		return !order.Rare && slices.ContainsFunc(order.Races, func(race trace.Race) bool { return race.SlowSetUp })
	}
	if delay == 0 || !slices.ContainsFunc(search.found, restsOnSetUp) {
		return
	}
	survivors := map[int]bool{}
	for _, index := range typical() {
		survivors[index] = true
	}
	for index, order := range search.found {
		var delayed time.Duration
		for _, choice := range order.Choices {
			delayed += time.Duration(max(choice.Option, 0))
		}
		switch {
		case order.Rare:
		case delayed >= delay:
			survivors[index] = true
		default:
			found, isFound := search.raceIn(engine.Options{Choices: order.Choices, ExploreFrom: math.MaxInt, SetUpDelay: delay})
			if !isFound {
				// The search has missed a race, so nothing can be said of this one.
				found = index
			}
			survivors[found] = true
		}
	}
	for index := range search.found {
		search.found[index].Rare = !survivors[index]
	}
}
