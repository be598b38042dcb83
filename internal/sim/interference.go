package sim

import (
	"math/rand/v2"
	"slices"
	"time"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/precedence"
	"loop-lsp/internal/trace"
)

// The experiments on one program: one order is reversed, some are shuffled, and more put one stretch
// first or last.
const (
	shuffles       = 3
	maxExperiments = 24
)

// footprint is what a stretch may share with others.
type footprint struct {
	effects []*engine.Effects
	// observes is set when it runs code or prints, and so could see a changed object.
	mutates, observes bool
}

func footprintOf(stretch *engine.Stretch) *footprint {
	// Each other stretch moves the clock.
	shared := &footprint{mutates: stretch.Mutates || stretch.ReadsClock}
	for _, function := range stretch.Functions {
		effects := function.Script.Survey.Effects(function.Mark)
		shared.effects, shared.mutates = append(shared.effects, effects), shared.mutates || effects.Mutates
	}
	shared.observes = shared.mutates || len(shared.effects) > 0 || stretch.Printed > 0 || stretch.Kind == engine.ForArrival
	return shared
}

func (writer *footprint) affects(reader *footprint) bool {
	if writer.mutates {
		return reader.observes
	}
	for _, effects := range writer.effects {
		for _, name := range effects.Writes {
			if reader.mutates || slices.ContainsFunc(reader.effects, func(other *engine.Effects) bool { return other.Reads[name] }) {
				return true
			}
		}
	}
	return false
}

func conflictsAmong(course *engine.Course, pairs []precedence.Pair) (conflicts []precedence.Pair) {
	footprints := make([]*footprint, len(course.Stretches))
	of := func(index int) *footprint {
		if footprints[index] == nil {
			footprints[index] = footprintOf(&course.Stretches[index])
		}
		return footprints[index]
	}
	for _, pair := range pairs {
		if first, second := of(pair.Earlier), of(pair.Later); first.affects(second) || second.affects(first) {
			conflicts = append(conflicts, pair)
		}
	}
	return conflicts
}

// role is the code that a stretch starts in. Stretches of one role differ only in their data.
type role struct {
	function engine.Function
	resumes  *engine.Place
}

func roleOf(stretch *engine.Stretch) role {
	if len(stretch.Functions) == 0 {
		return role{}
	}
	return role{stretch.Functions[0], stretch.Resumes}
}

// trial is the experiments on stretches that share state, each of which runs them in another order and
// watches all that the program compares or branches on.
//
// If each job sees the same values there as before, the shared state is only passed along, and the
// ranges stand. If the values come in the same sequence, whichever job gets them, the jobs are
// interchangeable, as workers on one queue are, and each call keeps its positions.
type trial struct {
	*reduction
	stretches []engine.Stretch
	usual     *engine.Outcome
	// places holds, for each run, the turn that each stretch took, by its identity.
	places            []map[uint64]int
	byJob, inTurn     bool
	timerLateness     time.Duration
	decidesByIdentity map[uint64]bool
}

func (reduced *reduction) rangesDespiteConflicts() []trace.Range {
	if reduced.first.Work > maxRepeatedWork {
		return nil
	}
	test := &trial{reduction: reduced, stretches: reduced.first.Course.Stretches, byJob: true, decidesByIdentity: map[uint64]bool{}}
	test.usual = reduced.run(engine.Options{Experiment: &engine.Experiment{WatchesTests: true}})
	if test.usual.Course == nil || test.usual.Conduct.IsPartial || test.usual.Schedule != reduced.first.Schedule {
		return nil
	}
	test.notePlaces(test.usual)
	for _, stretch := range test.usual.Course.Stretches {
		test.decidesByIdentity[stretch.Identity] = stretch.Decides
	}
	test.timerLateness = reduced.first.Course.Stall
	untimed := test.orderOfOneRole()
	if test.inTurn = untimed != nil; test.inTurn {
		for _, delay := range test.usual.Conduct.Delays {
			test.timerLateness = max(test.timerLateness, 3*delay)
		}
	}
	count := float64(len(test.stretches))
	test.try(func(identity uint64) float64 { return 1 - float64(test.places[0][identity])/count })
	for seed := range uint64(shuffles) {
		test.try(func(identity uint64) float64 { return rand.New(rand.NewPCG(seed, identity)).Float64() })
	}
	switch {
	case test.inTurn && (!test.byJob || reduced.rare.Outputs(2) > 1) && len(test.turnsTaken()) > 1:
		return test.rangesByCall(untimed)
	case test.byJob && test.covers():
		return reduced.ranges
	}
	return nil
}

func (test *trial) notePlaces(outcome *engine.Outcome) {
	places := make(map[uint64]int, len(outcome.Course.Stretches))
	for index, stretch := range outcome.Course.Stretches {
		places[stretch.Identity] = index
	}
	test.places = append(test.places, places)
}

func (test *trial) try(lateness func(identity uint64) float64) {
	if !test.byJob && !test.inTurn {
		return
	}
	outcome := test.run(engine.Options{Experiment: &engine.Experiment{WatchesTests: true, Lateness: lateness, TimerLateness: test.timerLateness}})
	if outcome.Course == nil {
		test.byJob, test.inTurn = false, false
		return
	}
	test.notePlaces(outcome)
	test.byJob = test.byJob && outcome.Conduct.ByJob == test.usual.Conduct.ByJob
	test.inTurn = test.inTurn && outcome.Conduct.InTurn == test.usual.Conduct.InTurn
}

// isActive reports whether a stretch prints, decides or changes anything.
func (test *trial) isActive(index int) bool {
	stretch := &test.stretches[index]
	shared := footprintOf(stretch)
	return stretch.Printed > 0 || test.decidesByIdentity[stretch.Identity] || shared.mutates ||
		slices.ContainsFunc(shared.effects, func(effects *engine.Effects) bool { return len(effects.Writes) > 0 })
}

// orderOfOneRole returns the order by causes alone, if only stretches of one role can swap in it.
func (test *trial) orderOfOneRole() *precedence.Order {
	course := test.first.Course
	untimed := precedence.Of(course, precedence.AnyTiming)
	if untimed == nil || slices.ContainsFunc(course.Needs, func(pair [2]int) bool { return !untimed.Precedes(pair[0], pair[1]) }) {
		return nil
	}
	isActive := make([]bool, len(test.stretches))
	for index := range isActive {
		isActive[index] = test.isActive(index)
	}
	for _, pair := range untimed.Unordered {
		if isActive[pair.Earlier] && isActive[pair.Later] && roleOf(&test.stretches[pair.Earlier]) != roleOf(&test.stretches[pair.Later]) {
			return nil
		}
	}
	return untimed
}

// turnsTaken returns the runs that differ from the first in the turn of some stretch with a conflict.
func (test *trial) turnsTaken() []map[uint64]int {
	return slices.DeleteFunc(slices.Clone(test.places), func(places map[uint64]int) bool {
		return !slices.ContainsFunc(test.conflicts(), func(pair precedence.Pair) bool { return test.isSwapped(places, pair) })
	})
}

func (test *trial) isSwapped(places map[uint64]int, pair precedence.Pair) bool {
	earlier, isKnown := places[test.stretches[pair.Earlier].Identity]
	later, isAlsoKnown := places[test.stretches[pair.Later].Identity]
	return isKnown && isAlsoKnown && later < earlier
}

// rangesByCall lets the logs that can swap trade places only with others of their own call.
func (test *trial) rangesByCall(untimed *precedence.Order) []trace.Range {
	logs := test.first.Order.Logs
	ahead, behind := untimed.Ranges(len(logs))
	ranges, moving := slices.Clone(test.ranges), map[trace.Span]extent{}
	isRace := slices.ContainsFunc(ranges, func(each trace.Range) bool { return each.IsRace })
	for index, log := range logs {
		if known, isKnown := moving[log.Span]; ahead[index]+behind[index] > 0 && isKnown {
			moving[log.Span] = extent{first: known.first, last: index + 1}
		} else if ahead[index]+behind[index] > 0 {
			moving[log.Span] = extent{first: index + 1, last: index + 1}
		}
	}
	for index, log := range logs {
		ranges[index] = trace.Range{Call: log.Span, First: index + 1, Last: index + 1}
		if within := moving[log.Span]; ahead[index]+behind[index] > 0 && within.first < within.last {
			ranges[index] = trace.Range{Call: log.Span, First: within.first, Last: within.last, IsRace: isRace}
		}
	}
	return ranges
}

// covers tries further orders until each pair in conflict has run both ways round, and each stretch
// that decides something has run before all its rivals and after them all. One stretch stands for its role.
func (test *trial) covers() bool {
	rivals := map[int][]int{}
	for _, pair := range test.conflicts() {
		rivals[pair.Earlier], rivals[pair.Later] = append(rivals[pair.Earlier], pair.Later), append(rivals[pair.Later], pair.Earlier)
	}
	isCovered := map[role]bool{}
	for index := range test.stretches {
		stretch := &test.stretches[index]
		if len(rivals[index]) == 0 || !test.decidesByIdentity[stretch.Identity] || isCovered[roleOf(stretch)] {
			continue
		}
		if isCovered[roleOf(stretch)] = true; !test.hasRun(index, true, rivals[index]) || !test.hasRun(index, false, rivals[index]) {
			return false
		}
	}
	return !slices.ContainsFunc(test.conflicts(), func(pair precedence.Pair) bool {
		return roleOf(&test.stretches[pair.Earlier]) != roleOf(&test.stretches[pair.Later]) && !test.hasRun(pair.Later, true, []int{pair.Earlier})
	})
}

// hasRun reports whether a stretch has run before, or else after, all of some others, and tries that if not.
func (test *trial) hasRun(index int, isFirst bool, others []int) bool {
	own := test.stretches[index].Identity
	isShown := func(places map[uint64]int) bool {
		return !slices.ContainsFunc(others, func(other int) bool { return places[own] < places[test.stretches[other].Identity] != isFirst })
	}
	if slices.ContainsFunc(test.places, isShown) || len(test.places) > maxExperiments {
		return slices.ContainsFunc(test.places, isShown)
	}
	leadsToIt := map[uint64]bool{}
	for each := index; each > 0; each = test.stretches[each].Parent {
		leadsToIt[test.stretches[each].Identity] = true
	}
	test.try(func(identity uint64) float64 {
		if leadsToIt[identity] == isFirst {
			return 0
		}
		return 1
	})
	return test.byJob && isShown(test.places[len(test.places)-1])
}
