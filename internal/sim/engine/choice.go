package engine

import (
	"slices"
	"time"

	"loop-lsp/internal/trace"
)

// One run looks no further than this many alternatives, or this many readings of the clock.
const (
	maxAlternatives   = 300
	maxVisitedMoments = 300_000
)

// Alternative is another way that a run could have gone.
type Alternative struct {
	// Choices is what to add to the run's own choices up to Point, where the two part.
	Choices []trace.Choice
	Point   int
	// Logs counts the logs before they part.
	Logs int
	Race trace.Race
	// Stall is, for a rare race, the point at which the process is held up.
	Stall int
}

// Choices numbers the points at which a run can depart from the usual one: the readings of the
// clock and the calls of Choose. A choice's option is a delay in nanoseconds for the one, and
// negative for the other.
type Choices struct {
	realm          *Realm
	remaining      []trace.Choice
	exploreFrom    int
	point          int
	visitedMoments int
}

func (choices *Choices) nextPoint() (point, option int) {
	choices.point++
	if len(choices.remaining) > 0 && choices.remaining[0].Point == choices.point {
		option, choices.remaining = choices.remaining[0].Option, choices.remaining[1:]
	}
	return choices.point, option
}

// Rivalry describes an alternative: in it, First runs before Second. Second may be nil.
type Rivalry struct {
	Kind          trace.RaceKind
	Rare          bool
	First, Second *Job
}

func (rivalry Rivalry) race() trace.Race {
	contender := func(job *Job) trace.Contender {
		if job == nil {
			return trace.Contender{}
		}
		return trace.Contender{API: job.API, Span: job.Span(), Delay: Milliseconds(job.delay)}
	}
	return trace.Race{Kind: rivalry.Kind, Rare: rivalry.Rare, First: contender(rivalry.First), Second: contender(rivalry.Second)}
}

// isExploring reports whether alternatives are wanted here, and notes when one has to be left out.
func (choices *Choices) isExploring() bool {
	realm := choices.realm
	if realm.Watch.Experiment != nil || realm.Clock.machine != nil {
		return false
	}
	if realm.Request.Detail != trace.Orders || choices.point < choices.exploreFrom || realm.Record.outcome.UnexploredFrom >= 0 {
		return false
	}
	if len(realm.Record.outcome.Alternatives) >= maxAlternatives || choices.visitedMoments >= maxVisitedMoments {
		realm.Record.outcome.UnexploredFrom = len(realm.Record.outcome.Order.Logs)
		return false
	}
	return true
}

func (choices *Choices) propose(alternative Alternative) {
	alternative.Point, alternative.Logs = choices.point, len(choices.realm.Record.outcome.Order.Logs)
	choices.realm.Record.outcome.Alternatives = append(choices.realm.Record.outcome.Alternatives, alternative)
}

// Choose is a choice that a real machine leaves open. It returns 0 for the usual option, or n for
// others[n-1]. Ask only where the answer could change an order: each option costs a run.
func (choices *Choices) Choose(others ...Rivalry) int {
	if len(others) == 0 {
		return 0
	}
	point, option := choices.nextPoint()
	if option < 0 && -option <= len(others) {
		return -option
	}
	if watch := &choices.realm.Watch; watch.Experiment != nil {
		return watch.choose(others)
	}
	for index, other := range others {
		if choices.isExploring() {
			choices.propose(Alternative{Choices: []trace.Choice{{Point: point, Option: -index - 1}}, Race: other.race(), Stall: point})
		}
	}
	return 0
}

// branch lists the readings that led to from and not to other, latest first.
func (choices *Choices) branch(from, other *moment) []*moment {
	var gaps []*moment
	for from != other && choices.visitedMoments < maxVisitedMoments {
		choices.visitedMoments++
		if from.point > other.point {
			gaps, from = append(gaps, from), from.parent
		} else {
			other = other.parent
		}
	}
	return gaps
}

// CouldBeLate tells the engine that the order would change if late came later by the given time
// while other stayed. The engine works out whether a real machine could do that, and if so has the
// exploration try it. Call it only where something else is waiting that would then run first.
//
// It is a race if the slack of the work between the two, or one tick of the clock, is enough. It is
// rare if it takes a stall, or a tick between two timers that are set one after the other.
func (choices *Choices) CouldBeLate(late, other Instant, by time.Duration, rivalry Rivalry) {
	tick := choices.realm.Clock.Granule
	if by <= 0 || by > late.moment.total+tick+choices.realm.Clock.longestStall || late.moment == other.moment || !choices.isExploring() {
		return
	}
	gaps := choices.branch(late.moment, other.moment)
	// Where the delay falls decides which timers it moves, so try it before the start of each, and
	// wherever a stall is likeliest.
	for index, gap := range gaps {
		if index > 0 && !gap.startsTimer && gap.slowSetUp == 0 && gap.delay == 0 {
			continue
		}
		choices.visitedMoments += len(gaps)
		placed := placeDelay(gaps, index, by)
		if !choices.isExploring() {
			return
		}
		if max(gap.delay-gap.slack, 0)+placed.unexplained > tick+max(choices.realm.Timing.Stall, gap.slowSetUp) {
			continue
		}
		alternative := Alternative{Choices: placed.choices, Race: rivalry.race()}
		alternative.Race.SlowSetUp = placed.slowSetUp
		isTick := index == 0 && by+placed.earlier <= tick && rivalry.Kind != trace.TimersSplit
		if rivalry.Rare || placed.unexplained > 0 && !isTick {
			alternative.Race.Rare, alternative.Stall = true, gap.point
		}
		choices.propose(alternative)
		// A delay of whole ticks in an earlier gap carries every reading since then over the tick. The
		// tick can as well fall just before this one.
		if !alternative.Race.Rare && gap.sinceTick > 0 && gap.sinceTick < by && placed.choices[0].Point != gap.point {
			alternative.Choices = placeDelay(gaps, index, by-gap.sinceTick).choices
			choices.propose(alternative)
		}
		if gap.isBesideLoop && index == 0 && len(placed.choices) == 1 && placed.unexplained == 0 {
			// It can be that late by itself, which moves nothing else.
			return
		}
	}
}

type placement struct {
	choices []trace.Choice
	// unexplained is the part of the delay that no slack accounts for, and earlier the sum of the
	// delays that the branch had already.
	unexplained, earlier time.Duration
	slowSetUp            bool
}

// placeDelay spreads a delay over gaps[last:]. Long gaps take what they can, and the rest goes
// just before gaps[last], where the slack of the short ones is pooled.
func placeDelay(gaps []*moment, last int, delay time.Duration) placement {
	var placed placement
	var pooled, own time.Duration
	// What happens beside the loop can be late by itself, and so leave the earlier order as it is.
	if gap := gaps[last]; gap.isBesideLoop {
		own = min(max(gap.slack-gap.delay, 0), delay)
		delay -= own
	}
	for index, gap := range gaps {
		placed.earlier += gap.delay
		spare := gap.slack - gap.delay
		if index < last {
			continue
		}
		placed.slowSetUp = placed.slowSetUp || gap.slowSetUp > 0 && (index == last || spare > 0)
		if index == last || spare < lateWake {
			pooled += spare
		} else if share := min(spare, delay); share > 0 {
			delay -= share
			placed.choices = append(placed.choices, trace.Choice{Point: gap.point, Option: int(share)})
		}
	}
	slices.Reverse(placed.choices)
	if delay += own; delay > 0 {
		placed.choices = append(placed.choices, trace.Choice{Point: gaps[last].point, Option: int(delay)})
		placed.unexplained = max(delay-max(pooled, 0), 0)
	}
	return placed
}
