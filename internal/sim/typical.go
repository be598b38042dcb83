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
func putTypicalFirst(result *trace.Result, search *exploration) {
	hasRace := len(result.Orders) > 1 && !result.Orders[1].Rare || !result.ListsRaces && slices.ContainsFunc(result.Ranges, func(each trace.Range) bool { return each.IsRace })
	if result.IsEven = hasRace; !hasRace || result.Ranges != nil && !result.ListsRaces || search.first.Work > maxRepeatedWork {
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
	typical, fastest := search.found[leader], result.Orders[0]
	for _, race := range typical.Races {
		fastest.Races = append(fastest.Races, trace.Race{Kind: race.Kind, First: race.Second, Second: race.First, IsQuick: race.Kind != trace.TimerDue})
	}
	index := slices.IndexFunc(result.Orders, func(order trace.Order) bool { return slices.Equal(order.Choices, typical.Choices) })
	typical = result.Orders[index]
	copy(result.Orders[2:index+1], result.Orders[1:index])
	typical.Races = nil
	result.Orders[0], result.Orders[1] = typical, fastest
}

// isDecidedByNetwork reports whether an order comes from one request overtaking another. No machine is typical in that.
func isDecidedByNetwork(order trace.Order) bool {
	return !order.Rare && slices.ContainsFunc(order.Races, func(race trace.Race) bool { return race.First.API == "fetch" || race.Second.API == "fetch" })
}
