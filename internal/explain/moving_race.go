package explain

import (
	"slices"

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
	// A race matters if it has a side among the causes of each of two logs that change places.
	relevant := *other
	relevant.Races = slices.DeleteFunc(slices.Clone(other.Races), func(race trace.Race) bool {
		return !slices.ContainsFunc(swaps, func(swap [2]int) bool {
			return story.stemsFrom(story.jobOf(swap[0]), race) && story.stemsFrom(story.jobOf(swap[1]), race)
		})
	})
	first, second := story.jobOf(swaps[0][0]), story.jobOf(swaps[0][1])
	switch {
	case len(relevant.Races) > 0 || first == nil || second == nil:
		return Race(&relevant)
	// Unknown code that answers at once leaves no job to stem from, and no clock decides anything in passing.
	case slices.ContainsFunc(other.Races, func(race trace.Race) bool { return race.Kind == trace.Completion }) && isCall(story.root(first)):
		return Race(other)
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
