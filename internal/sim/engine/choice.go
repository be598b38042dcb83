package engine

import (
	"slices"
	"time"

	"loop-lsp/internal/trace"
)

// MaxStall is how long a rare order may assume that the process stood still.
const MaxStall = 6 * time.Millisecond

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

// choiceState numbers the points at which a run can depart from the usual one: the readings of the
// clock and the calls of Choose. A choice's option is a delay in nanoseconds for the one, and
// negative for the other.
type choiceState struct {
	choices        []trace.Choice
	exploreFrom    int
	point          int
	visitedMoments int
}

func (realm *Realm) nextPoint() (point, option int) {
	realm.point++
	if len(realm.choices) > 0 && realm.choices[0].Point == realm.point {
		option, realm.choices = realm.choices[0].Option, realm.choices[1:]
	}
	return realm.point, option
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
func (realm *Realm) isExploring() bool {
	if realm.Request.Detail != trace.Orders || realm.point < realm.exploreFrom || realm.outcome.UnexploredFrom >= 0 {
		return false
	}
	if len(realm.outcome.Alternatives) >= maxAlternatives || realm.visitedMoments >= maxVisitedMoments {
		realm.outcome.UnexploredFrom = len(realm.outcome.Order.Logs)
		return false
	}
	return true
}

func (realm *Realm) propose(alternative Alternative) {
	alternative.Point, alternative.Logs = realm.point, len(realm.outcome.Order.Logs)
	realm.outcome.Alternatives = append(realm.outcome.Alternatives, alternative)
}

// Choose is a choice that a real machine leaves open. It returns 0 for the usual option, or n for
// others[n-1]. Ask only where the answer could change an order: each option costs a run.
func (realm *Realm) Choose(others ...Rivalry) int {
	if len(others) == 0 {
		return 0
	}
	point, option := realm.nextPoint()
	if option < 0 && -option <= len(others) {
		return -option
	}
	for index, other := range others {
		if realm.isExploring() {
			realm.propose(Alternative{Choices: []trace.Choice{{Point: point, Option: -index - 1}}, Race: other.race(), Stall: point})
		}
	}
	return 0
}

// branch lists the readings that led to from and not to other, latest first.
func (realm *Realm) branch(from, other *moment) []*moment {
	var gaps []*moment
	for from != other && realm.visitedMoments < maxVisitedMoments {
		realm.visitedMoments++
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
func (realm *Realm) CouldBeLate(late, other Instant, by time.Duration, rivalry Rivalry) {
	tick := realm.Clock.Granule
	if by <= 0 || by > late.moment.total+tick+realm.Clock.longestStall || late.moment == other.moment || !realm.isExploring() {
		return
	}
	gaps := realm.branch(late.moment, other.moment)
	// Where the delay falls decides which timers it moves, so try it before the start of each, and
	// wherever a stall is likeliest.
	for index, gap := range gaps {
		if index > 0 && !gap.startsTimer && gap.slowWrite == 0 && gap.delay == 0 {
			continue
		}
		realm.visitedMoments += len(gaps)
		placed := placeDelay(gaps, index, by)
		if !realm.isExploring() {
			return
		}
		if max(gap.delay-gap.slack, 0)+placed.unexplained > tick+max(MaxStall, gap.slowWrite) {
			continue
		}
		alternative := Alternative{Choices: placed.choices, Race: rivalry.race()}
		alternative.Race.SlowWrite = placed.slowWrite
		isTick := index == 0 && by+placed.earlier <= tick && rivalry.Kind != trace.TimersSplit
		if rivalry.Rare || placed.unexplained > 0 && !isTick {
			alternative.Race.Rare, alternative.Stall = true, gap.point
		}
		realm.propose(alternative)
		// A delay of whole ticks in an earlier gap carries every reading since then over the tick. The
		// tick can as well fall just before this one.
		if !alternative.Race.Rare && gap.sinceTick > 0 && gap.sinceTick < by && placed.choices[0].Point != gap.point {
			alternative.Choices = placeDelay(gaps, index, by-gap.sinceTick).choices
			realm.propose(alternative)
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
	slowWrite            bool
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
		placed.slowWrite = placed.slowWrite || gap.slowWrite > 0 && (index == last || spare > 0)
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
