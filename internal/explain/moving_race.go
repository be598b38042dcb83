package explain

import (
	"slices"
	"sync"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/trace"
)

// movingRace says what moves the call's logs in another order, as a clause that follows "when". An
// order may come from races that have nothing to do with them. And the delay that decides one race
// can decide another in passing, which the order then does not list.
func (call *Call) movingRace(view *compare.View, other *trace.Order) trace.Reason {
	swaps := swapsOf(call.span, view.Usual(), other)
	if len(swaps) == 0 {
		return Race(other)
	}
	story := tellOrder(view, other, call.replay, trace.Causes)
	if len(story.Jobs) == 0 {
		return Race(other)
	}
	pairs := make([][2]*trace.Job, len(swaps))
	for index, swap := range swaps {
		pairs[index] = [2]*trace.Job{story.jobOf(swap[0]), story.jobOf(swap[1])}
	}
	return story.raceBehind(pairs, call.story(view), other)
}

// DecidingRace says what makes another order of a model leave its usual one, as a clause that follows
// "when". The races are those of the order as it was explored, which a replay does not list.
func DecidingRace(usual, other Run, explored *trace.Order) trace.Reason {
	story, these, those := other.story(), other.callbacks(-1), usual.callbacks(-1)
	var pairs [][2]*trace.Job
	const reach = 50
	for index := 0; index < min(len(these), len(those)) && len(pairs) < reach; index++ {
		passed := slices.IndexFunc(these[index:min(len(these), index+reach)], func(job *trace.Job) bool { return isSameCallback(job, those[index]) })
		if passed > 0 {
			pairs = append(pairs, [2]*trace.Job{these[index], these[index+passed]})
		}
	}
	if len(pairs) == 0 {
		return Race(explored)
	}
	// A later race must not stand for the first departure.
	first, all := story.raceBehind(pairs[:1], usual.story(), explored), story.racesBehind(pairs, usual.story(), explored)
	if len(story.racesBehind(pairs[:1], usual.story(), explored)) > 0 || len(all) == 0 || isCall(story.root(pairs[0][0])) {
		return story.raceBehind(pairs, usual.story(), explored)
	}
	return trace.Because("race.clauses", trace.With{"most": first, "last": Race(&trace.Order{Races: all})})
}

// DecidingRaces is DecidingRace for any of a model's other orders, which it replays when it is asked.
// Without a replay it can only list the races of the order.
func DecidingRaces(view *compare.View, replay compare.Replay) func(other *trace.Order) trace.Reason {
	run := func(order *trace.Order) Run { return tellOrder(view, order, replay, trace.Steps).run() }
	usual := sync.OnceValue(func() Run { return run(view.Usual()) })
	return func(other *trace.Order) trace.Reason {
		if len(other.Races) == 1 {
			return Race(other)
		}
		return DecidingRace(usual(), run(other), other)
	}
}

// racesBehind returns the races of an order that turn some pairs of its jobs round. Such a race has a side
// among the causes of each of the two, and its sides do not run as they usually do.
func (story story) racesBehind(pairs [][2]*trace.Job, usual story, explored *trace.Order) []trace.Race {
	return slices.DeleteFunc(slices.Clone(explored.Races), func(race trace.Race) bool {
		sides := story.sidesOf(race)
		isAsUsual := slices.ContainsFunc(sides, func(side trace.Contender) bool { return side != sides[0] }) && slices.Equal(sides, usual.sidesOf(race))
		return isAsUsual || !slices.ContainsFunc(pairs, func(pair [2]*trace.Job) bool { return story.stemsFrom(pair[0], race) && story.stemsFrom(pair[1], race) })
	})
}

// sidesOf lists the jobs of the calls that a race is between, as they ran.
func (story story) sidesOf(race trace.Race) (sides []trace.Contender) {
	var jobs []trace.Job
	for _, job := range story.Jobs {
		if job.RanIndex > 0 && (job.Span == race.First.Span || job.Span == race.Second.Span) {
			jobs = append(jobs, job)
		}
	}
	slices.SortFunc(jobs, func(a, b trace.Job) int { return a.RanIndex - b.RanIndex })
	for _, job := range jobs {
		sides = append(sides, trace.Contender{Span: job.Span, Delay: job.Delay})
	}
	return sides
}

// raceBehind names the races that turn some pairs of jobs round, or else the first pair itself.
func (story story) raceBehind(pairs [][2]*trace.Job, usual story, explored *trace.Order) trace.Reason {
	races, first, second := story.racesBehind(pairs, usual, explored), pairs[0][0], pairs[0][1]
	switch {
	case len(races) > 0 || first == nil || second == nil:
		return Race(&trace.Order{Races: races})
	// Unknown code that answers at once leaves no job to stem from, and no clock decides anything in passing.
	case slices.ContainsFunc(explored.Races, func(race trace.Race) bool { return race.Kind == trace.Completion }) && isCall(story.root(first)):
		return Race(explored)
	}
	earlier, later := story.nameApart(first, second)
	if one, another := story.origin(first), story.origin(second); one != nil && another != nil &&
		one.Queue == trace.Timer && another.Queue == trace.Timer && one.Delay == another.Delay && one.DueAt < another.DueAt {
		return trace.Because("race.timers-split", trace.With{"first": earlier, "second": later})
	}
	return trace.Because("race.timing-lets", trace.With{"first": earlier, "second": later})
}

// swapsOf lists the pairs of logs, one of them a call's, that another order prints the other way
// round. Each is two indexes in that order, the smaller first.
func swapsOf(call trace.Span, usual, other *trace.Order) [][2]int {
	const most = 20
	places := compare.Counterparts(other, usual)
	var swaps [][2]int
	own := compare.LogsOf(other, call)
	for _, log := range own[:min(len(own), most)] {
		for rival, place := range places {
			if place >= 0 && places[log] >= 0 && (rival < log) != (place < places[log]) && len(swaps) < most {
				swaps = append(swaps, [2]int{min(log, rival), max(log, rival)})
			}
		}
	}
	return swaps
}

// stemsFrom reports whether a side of a race is a job, or among those that made it or queued it.
func (story story) stemsFrom(job *trace.Job, race trace.Race) bool {
	seen := map[*trace.Job]bool{nil: true}
	for causes := []*trace.Job{job}; len(causes) > 0; causes = causes[1:] {
		if cause := causes[0]; !seen[cause] {
			if !cause.Span.IsZero() && (cause.Span == race.First.Span || cause.Span == race.Second.Span) {
				return true
			}
			seen[cause], causes = true, append(causes, story.creator(cause), story.trigger(cause))
		}
	}
	return false
}
