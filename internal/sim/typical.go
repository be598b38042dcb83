package sim

import (
	"slices"
	"sync"
	"time"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// typicalMachines differ in speed, and in where the ticks of the clock fall. The first wins a tie.
var typicalMachines = []engine.Machine{
	{Phase: 500 * time.Microsecond, Wake: 500 * time.Microsecond, Pace: 1},
	{Phase: 100 * time.Microsecond, Wake: 850 * time.Microsecond, Pace: 1},
	{Phase: 800 * time.Microsecond, Wake: 150 * time.Microsecond, Pace: 0.6},
}

// putTypicalFirst makes the usual order of a race the one that most typical machines print. The
// exploration starts from the fastest machine instead, since a run can only add delays.
func putTypicalFirst(result *trace.Result, search *exploration, depth trace.Depth) {
	hasRace := len(result.Orders) > 1 && !result.Orders[1].Rare || !result.ListsRaces && slices.ContainsFunc(result.Ranges, func(each trace.Range) bool { return each.IsRace })
	if result.IsEven = hasRace; !hasRace || result.Ranges != nil && !result.ListsRaces || search.first.Work > maxRepeatedWork {
		return
	}
	typical := sync.OnceValue(search.typicalOrders)
	search.demoteQuickOrders(result.Model.FirstWrite.Short-result.Model.FirstWrite.Least, typical)
	for index := range result.Orders {
		result.Orders[index].Rare = search.found[indexAmong(search.found, &result.Orders[index])].Rare
	}
	sortRareLast(result.Orders)
	switch {
	case result.Orders[1].Rare:
		result.IsEven = false
	case depth == trace.PositionsOnly && areAlike(result.Orders):
		result.LacksUsual = true
	default:
		leader, isUnanimous := vote(typical(), indexAmong(search.found, &result.Orders[0]), result.Model)
		result.IsEven = !isUnanimous || slices.ContainsFunc(result.Orders, isDecidedByNetwork)
		index := indexAmong(result.Orders, &search.found[leader])
		usual := result.Orders[index]
		copy(result.Orders[1:index+1], result.Orders[:index])
		result.Orders[0] = usual
	}
	if usual := result.Orders[0].Races; len(usual) > 0 {
		for index := range result.Orders {
			result.Orders[index].Races = racesAgainst(usual, result.Orders[index].Races)
		}
	}
}

func indexAmong(orders []trace.Order, wanted *trace.Order) int {
	return slices.IndexFunc(orders, func(order trace.Order) bool { return slices.Equal(order.Choices, wanted.Choices) })
}

// raceIn runs the program, and finds what it prints among the orders that are not rare.
func (search *exploration) raceIn(options engine.Options) (index int, isFound bool) {
	index, isFound = search.find(search.fingerprints(search.run(options)))
	return index, isFound && !search.found[index].Rare
}

func (search *exploration) typicalOrders() (orders []int) {
	for index := range typicalMachines {
		if found, isFound := search.raceIn(engine.Options{Machine: &typicalMachines[index]}); isFound {
			orders = append(orders, found)
		}
	}
	return orders
}

// vote returns the order that most typical machines print, or else the given one.
func vote(typical []int, leader int, model trace.Model) (winner int, isUnanimous bool) {
	votes := map[int]int{}
	for _, order := range typical {
		// Where nothing was measured, the machines can only cast doubt on the fastest order.
		if votes[order]++; votes[order] > votes[leader] && model.TypicalLoopStart > 0 {
			leader = order
		}
	}
	return leader, votes[leader] == len(typicalMachines)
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
