package sim

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"
	"sync"
	"unicode"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// The exploration stops at whichever of these it meets first. Work is counted in the engine's steps.
const (
	maxRuns   = 300
	maxWork   = 1_200_000
	maxOrders = 100
)

type effort struct{ runs, work, orders int }

// An exploration is exhaustive once it has tried every order with at most one stall. It goes on to
// those with two while it has taken few runs.
const (
	maxStalls           = 2
	maxRunsForTwoStalls = 150
)

// A search with few runs to go is finished, since that costs no more than to reason about it, and
// gives every order. Any other finds one more, for the hover, before it stops at the ranges.
const (
	fewCandidates = 8
	fewRuns       = 2
)

// candidate is a run that has yet to be tried.
type candidate struct {
	choices []trace.Choice
	// from is the first point at which it differs from the run that proposed it, and logs how many
	// logs they share.
	from, logs int
	// departures are the alternatives that led to it.
	departures []engine.Alternative
}

// stalls counts the places at which the run is held up. One stall may swap several callbacks.
func (next candidate) stalls() int {
	var points []int
	for _, departure := range next.departures {
		if departure.Race.Rare && !slices.Contains(points, departure.Stall) {
			points = append(points, departure.Stall)
		}
	}
	return len(points)
}

// exploration finds the orders of a program by running it again with other choices. Each run
// proposes the alternatives that it saw. They are tried breadth first, so fewest departures first,
// and races before anything rare.
type exploration struct {
	first *engine.Outcome
	run   runner
	limit effort
	// reduction is worked out when first asked for. With stopsEarly, it may end the search as isAbridged.
	reduction              func() *reduction
	stopsEarly, isAbridged bool
	// queues is indexed by the number of stalls.
	queues   [maxStalls + 1]engine.Fifo[candidate]
	proposed map[string]bool
	// schedules holds the runs whose alternatives are known, and outputs the index of each order found.
	schedules  map[uint64]bool
	outputs    map[uint64]int
	seed       maphash.Seed
	found      []trace.Order
	reachable  map[trace.Span]bool
	runs, work int
	// unexploredFrom is the number of logs that nothing left untried could change, or -1.
	unexploredFrom int
	leftOutRaces   bool
}

func newExploration(first *engine.Outcome, run runner) *exploration {
	return &exploration{
		first: first, run: run, limit: effort{maxRuns, maxWork, maxOrders},
		reduction: sync.OnceValue(func() *reduction { return newReduction(first, run) }),
		proposed:  map[string]bool{}, schedules: map[uint64]bool{}, outputs: map[uint64]int{},
		seed: maphash.MakeSeed(), reachable: map[trace.Span]bool{}, unexploredFrom: -1,
	}
}

func (search *exploration) explore() {
	first := search.first
	search.record(candidate{}, first)
	if len(first.Alternatives) > 0 && search.reduction().hasOneOutput() {
		search.unexploredFrom = -1
		return
	}
	for next, ok := search.next(); ok; next, ok = search.next() {
		isSpent := search.runs >= search.limit.runs || search.work+first.Work > search.limit.work || len(search.found) == search.limit.orders
		switch {
		case next.stalls() == maxStalls && (isSpent || search.isAbridged || search.runs >= maxRunsForTwoStalls):
			return
		case isSpent || search.knowsEnough(next):
			search.leaveOut(next.logs, next.stalls() == 0)
		default:
			search.record(next, search.run(engine.Options{Choices: next.choices, ExploreFrom: next.from}))
		}
	}
}

// knowsEnough reports whether the ranges make the next run, and all after it, needless.
func (search *exploration) knowsEnough(next candidate) bool {
	stalls := next.stalls()
	// One more rare order among logs that are in doubt already would change no label.
	search.isAbridged = search.isAbridged || search.stopsEarly && stalls > 0 && search.unexploredFrom >= 0 && search.unexploredFrom <= next.logs && search.reduction() == nil
	if !search.isAbridged && search.stopsEarly && stalls < maxStalls && search.runs >= fewRuns && search.runs+search.queues[stalls].Len() >= fewCandidates {
		search.isAbridged = search.reduction().isEnough(search.found, stalls == 0 || search.leftOutRaces)
	}
	return search.isAbridged
}

func (search *exploration) next() (candidate, bool) {
	for stalls := range search.queues {
		if queue := &search.queues[stalls]; queue.Len() > 0 {
			return queue.Pop(), true
		}
	}
	return candidate{}, false
}

func (search *exploration) leaveOut(logs int, mayBeRace bool) {
	search.leftOutRaces = search.leftOutRaces || mayBeRace
	if search.unexploredFrom < 0 || logs < search.unexploredFrom {
		search.unexploredFrom = logs
	}
}

func (search *exploration) record(tried candidate, outcome *engine.Outcome) {
	search.runs++
	search.work += outcome.Work
	for _, call := range outcome.Reachable {
		search.reachable[call] = true
	}
	order := outcome.Order
	order.Rare = tried.stalls() > 0
	for _, departure := range tried.departures {
		order.Races = append(order.Races, departure.Race)
	}
	exact, loose := search.fingerprints(outcome)
	index, isFound := search.find(exact, loose)
	if !isFound {
		search.found = append(search.found, order)
	}
	search.outputs[exact], search.outputs[loose] = index, index
	if search.schedules[outcome.Schedule] {
		return
	}
	search.schedules[outcome.Schedule] = true
	if outcome.UnexploredFrom >= 0 && tried.stalls() < maxStalls {
		search.leaveOut(outcome.UnexploredFrom, tried.stalls() == 0)
	}
	for _, alternative := range outcome.Alternatives {
		search.propose(tried, alternative)
	}
}

// find gives the index of the order with either fingerprint, or else the index that a new one would get.
func (search *exploration) find(exact, loose uint64) (index int, isFound bool) {
	for _, fingerprint := range [...]uint64{exact, loose} {
		if index, isFound = search.outputs[fingerprint]; isFound {
			return index, true
		}
	}
	return len(search.found), false
}

// fingerprints identifies what a run printed, and the sites that it passed if those were asked for.
// A program that read the clock may print the time, which is no new order, so the loose one leaves
// the digits out where the same jobs printed.
func (search *exploration) fingerprints(outcome *engine.Outcome) (exact, loose uint64) {
	hash := func(clean func(string) string) uint64 {
		var state maphash.Hash
		state.SetSeed(search.seed)
		for _, log := range outcome.Order.Logs {
			maphash.WriteComparable(&state, log.Span)
			maphash.WriteComparable(&state, clean(log.Text))
		}
		for _, event := range outcome.Order.Events {
			maphash.WriteComparable(&state, event.Site)
			maphash.WriteComparable(&state, event.Subject)
		}
		maphash.WriteComparable(&state, outcome.Order.End)
		return state.Sum64()
	}
	exact = hash(func(text string) string { return text })
	if !outcome.ReadClock {
		return exact, exact
	}
	return exact, outcome.LogSchedule ^ hash(withoutNumbers)
}

func withoutNumbers(text string) string {
	return strings.Map(func(character rune) rune {
		if unicode.IsDigit(character) || character == '.' {
			return -1
		}
		return character
	}, text)
}

// propose queues the run that follows parent up to an alternative and then takes it.
func (search *exploration) propose(parent candidate, alternative engine.Alternative) {
	next := candidate{from: alternative.Choices[0].Point, logs: alternative.Logs}
	for _, choice := range parent.choices {
		if choice.Point <= alternative.Point {
			next.choices = append(next.choices, choice)
		}
	}
	for _, choice := range alternative.Choices {
		index, isKnown := slices.BinarySearchFunc(next.choices, choice, func(left, right trace.Choice) int { return cmp.Compare(left.Point, right.Point) })
		if isKnown {
			next.choices[index].Option += choice.Option
		} else {
			next.choices = slices.Insert(next.choices, index, choice)
		}
	}
	for _, departure := range parent.departures {
		if departure.Choices[0].Point <= alternative.Point {
			next.departures = append(next.departures, departure)
		}
	}
	next.departures = append(next.departures, alternative)
	stalls := next.stalls()
	key := fmt.Sprint(next.choices, stalls)
	if stalls > maxStalls || search.proposed[key] {
		return
	}
	search.proposed[key] = true
	search.queues[stalls].Push(next)
}

// sortRareLast leaves the usual order first, and the races after it.
func sortRareLast(orders []trace.Order) {
	rank := func(order trace.Order) int {
		if order.Rare {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(orders, func(left, right trace.Order) int { return rank(left) - rank(right) })
}
