package sim

import (
	"slices"
	"time"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// typicalMachines differ in speed, and in where the ticks of the clock fall. The first wins a tie.
var typicalMachines = []engine.Machine{
	{Phase: 500 * time.Microsecond, Wake: 500 * time.Microsecond, Pace: 1},
	{Phase: 100 * time.Microsecond, Wake: 850 * time.Microsecond, Pace: 1.5},
	{Phase: 700 * time.Microsecond, Wake: 150 * time.Microsecond, Pace: 0.6},
}

// putTypicalFirst makes the usual order of a race the one that most typical machines print. The
// exploration starts from the fastest machine instead, since a run can only add delays.
func putTypicalFirst(result *trace.Result, search *exploration, depth trace.Depth) {
	hasRace := len(result.Orders) > 1 && !result.Orders[1].Rare || !result.ListsRaces && slices.ContainsFunc(result.Ranges, func(each trace.Range) bool { return each.IsRace })
	if result.IsEven = hasRace; !hasRace || result.Ranges != nil && !result.ListsRaces || search.first.Work > maxRepeatedWork {
		return
	}
	if depth == trace.PositionsOnly && areAlike(result.Orders) {
		result.LacksUsual = true
		return
	}
	votes, leader := map[int]int{}, 0
	for index := range typicalMachines {
		found, isFound := search.find(search.fingerprints(search.run(engine.Options{Machine: &typicalMachines[index]})))
		if isFound && !search.found[found].Rare {
			// Where nothing was measured, the machines can only cast doubt on the fastest order.
			if votes[found]++; votes[found] > votes[leader] && result.Model.TypicalLoopStart > 0 {
				leader = found
			}
		}
	}
	result.IsEven = votes[leader] < len(typicalMachines) || slices.ContainsFunc(result.Orders, isDecidedByNetwork)
	if leader == 0 {
		return
	}
	index := slices.IndexFunc(result.Orders, func(order trace.Order) bool { return slices.Equal(order.Choices, search.found[leader].Choices) })
	typical := result.Orders[index]
	copy(result.Orders[1:index+1], result.Orders[:index])
	result.Orders[0] = typical
	for index := range result.Orders {
		result.Orders[index].Races = racesAgainst(typical.Races, result.Orders[index].Races)
	}
}

// racesAgainst restates the races in which an order departs from the fastest one, as departures from the
// typical one. A race that both have is none, and one that only the typical order has goes the other way.
func racesAgainst(typical, own []trace.Race) (races []trace.Race) {
	has := func(races []trace.Race, race trace.Race) bool {
		return slices.ContainsFunc(races, func(other trace.Race) bool { return other.First == race.First && other.Second == race.Second })
	}
	for _, race := range typical {
		if !has(own, race) {
			races = append(races, trace.Race{Kind: race.Kind, First: race.Second, Second: race.First, IsQuick: race.Kind != trace.TimerDue})
		}
	}
	for _, race := range own {
		if !has(typical, race) {
			races = append(races, race)
		}
	}
	return races
}

// areAlike reports whether the orders of a race differ only in where their logs land.
func areAlike(orders []trace.Order) bool {
	return !slices.ContainsFunc(orders, func(order trace.Order) bool {
		return !order.Rare && (order.End != trace.Done || len(order.Assumptions) > 0 || !haveSameCalls(&order, &orders[0]))
	})
}

// isDecidedByNetwork reports whether an order comes from one request overtaking another. No machine is typical in that.
func isDecidedByNetwork(order trace.Order) bool {
	return !order.Rare && slices.ContainsFunc(order.Races, func(race trace.Race) bool { return race.First.API == "fetch" || race.Second.API == "fetch" })
}
