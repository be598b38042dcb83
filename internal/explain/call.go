package explain

import (
	"maps"
	"math"
	"reflect"
	"slices"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// Point is one thing to say of a call: a text or a list, under a title if it has one. A point with
// neither is not worth saying.
type Point struct {
	Title, Text trace.Reason
	Items       []trace.Reason
}

// Call explains one console call. It replays each model at most once, and one of them as the other
// module kind. Where that fails, the reasons that need the jobs are zero.
type Call struct {
	comparison *compare.Comparison
	span       trace.Span
	replay     compare.Replay
	stories    map[*compare.View]story
	// explained holds the pairs of logs whose order has been given a reason.
	explained map[explanation]bool
}

type explanation struct {
	view           *compare.View
	earlier, later int
}

// NewCall prepares to explain the call at a span. The replay may be nil.
func NewCall(comparison *compare.Comparison, span trace.Span, replay compare.Replay) *Call {
	return &Call{comparison: comparison, span: span, replay: replay, stories: map[*compare.View]story{}, explained: map[explanation]bool{}}
}

func (call *Call) story(view *compare.View) story {
	if _, told := call.stories[view]; !told {
		call.stories[view] = tell(view, call.replay, trace.Causes)
	}
	return call.stories[view]
}

// usualLogs returns the indexes of the logs that the call prints in a model's usual order.
func (call *Call) usualLogs(view *compare.View) []int { return compare.LogsOf(view.Usual(), call.span) }

// Whereabouts says where the loop is at the call's first log, in a model that usually prints it.
func (call *Call) Whereabouts(view *compare.View) trace.Reason {
	return call.story(view).whereabouts(call.usualLogs(view)[0])
}

// Position says why a call that prints lands where it does, and what could move it.
func (call *Call) Position() []Point {
	// The reasons come from the main models in which the call usually prints, or else from a variant.
	printing := call.comparison.Printing(call.span)
	told := slices.DeleteFunc(slices.Clone(printing), func(view *compare.View) bool {
		return len(call.usualLogs(view)) == 0 || view.Baseline != nil && view != printing[0]
	})
	var points []Point
	if len(told) > 0 {
		points = append(call.rules(told), call.origin(told[len(told)-1])...)
	}
	return slices.Concat(points, []Point{call.otherOrders()}, call.differences(), []Point{call.assumptions(), call.doubts()})
}

// rules says why each of the call's logs follows the log before it. It gives a reason once, however
// many logs or models it holds for.
func (call *Call) rules(views []*compare.View) []Point {
	const mostReasons, mostLogs = 8, 50
	// Node's first write to the console takes a millisecond, which is no other reason.
	const closeTimes = 2
	type rule struct {
		log, previous, text trace.Reason
		// kind is the text without the names of the logs.
		kind          trace.Reason
		usually, even bool
		models        []trace.Model
	}
	var rules []*rule
	for _, view := range views {
		story, logs := call.story(view), call.usualLogs(view)
		var kinds []trace.Reason
		for _, log := range logs[:min(len(logs), mostLogs)] {
			next := &rule{text: story.whyFirst()}
			if log > 0 {
				anyLog := trace.Because("name.this-log", nil)
				next.previous, next.text = Log(story.Logs[log-1]), story.why(log-1, log, call.span)
				next.kind = pair{story, anyLog, anyLog}.whyJob(story.jobOf(log-1), story.jobOf(log))
			}
			if len(kinds) == mostReasons || slices.ContainsFunc(kinds, func(kind trace.Reason) bool { return isAlike(kind, next.kind, math.Inf(1)) }) {
				continue
			}
			if log > 0 {
				call.explained[explanation{view, log - 1, log}] = true
			} else if job := story.jobOf(0); job != nil && job.Queue != trace.Script {
				call.explained[explanation{view, 0, story.firstRival()}] = true
			}
			if kinds = append(kinds, next.kind); len(logs) > 1 {
				next.log = trace.Because("hover.which-log", trace.With{"position": trace.Number(log + 1)})
			}
			index := slices.IndexFunc(rules, func(known *rule) bool {
				return known.log.Equal(next.log) && known.previous.Equal(next.previous) && isAlike(known.text, next.text, closeTimes)
			})
			if index < 0 {
				index, rules = len(rules), append(rules, next)
			}
			rules[index].models = append(rules[index].models, view.Model)
			rules[index].usually = rules[index].usually || view.Placement(compare.LogSite(call.span)).IsRace()
			rules[index].even = rules[index].even || view.IsEven && view.Placement(compare.LogSite(call.span)).IsRace()
		}
	}
	points := make([]Point, len(rules))
	for index, rule := range rules {
		var models trace.Argument = trace.Reason{}
		if len(rule.models) < len(views) || !slices.Equal(views, call.comparison.Main()) {
			models = message.Models(rule.models)
		}
		usually, even := trace.Flag(rule.usually), trace.Flag(rule.even)
		points[index] = Point{Title: trace.Because("hover.why-after", trace.With{"which": rule.log, "usually": usually, "even": even, "log": rule.previous, "model": models}), Text: rule.text}
		if rule.previous.IsZero() {
			points[index].Title = trace.Because("hover.why-first", trace.With{"which": rule.log, "usually": usually, "even": even, "model": models})
		}
	}
	return points
}

// isAlike reports whether two reasons are the same but for times that are within some milliseconds.
func isAlike(this, that trace.Reason, within float64) bool {
	return this.Equal(that) || this.Code == that.Code && maps.EqualFunc(this.Arguments, that.Arguments, func(one, other trace.Argument) bool {
		reason, isReason := one.(trace.Reason)
		if otherReason, isToo := other.(trace.Reason); isReason && isToo {
			return isAlike(reason, otherReason, within)
		}
		time, isTime := one.(trace.Milliseconds)
		if otherTime, isToo := other.(trace.Milliseconds); isTime && isToo && this.Code == "name.deadline" {
			return math.Abs(float64(time-otherTime)) <= within
		}
		return reflect.DeepEqual(one, other)
	})
}

// origin says what scheduled the callback that prints, and what that cost.
func (call *Call) origin(view *compare.View) []Point {
	story := call.story(view)
	job := story.jobOf(call.usualLogs(view)[0])
	if job == nil || job.Queue == trace.Script || job.Creator == 0 && job.Span.IsZero() {
		return nil
	}
	return []Point{
		{Title: trace.Because("hover.scheduled-by", nil), Text: message.Sentences(story.chain(job), story.settler(job))},
		{Title: trace.Because("hover.cost", nil), Text: story.tickCost(job)},
	}
}

// otherOrders lists the orders that move the call, each with its race.
func (call *Call) otherOrders() Point {
	const most = 3
	// Orders that differ only elsewhere, and models that agree, are one item.
	type item struct {
		logs, when trace.Reason
		rare       bool
		models     []trace.Model
	}
	var items []*item
	var more []trace.Reason
	for _, view := range call.comparison.Shown {
		if view.RepeatsBaseline(compare.LogSite(call.span)) {
			continue
		}
		moving := view.MovingOrders(call.span)
		for _, other := range moving[:min(len(moving), most)] {
			next := &item{logs: departureOf(call.span, view.Usual(), other), when: call.movingRace(view, other), rare: other.Rare}
			index := slices.IndexFunc(items, func(known *item) bool {
				return known.logs.Equal(next.logs) && known.when.Equal(next.when) && (known.rare == next.rare || slices.Contains(known.models, view.Model))
			})
			if index < 0 {
				index, items = len(items), append(items, next)
			}
			if !slices.Contains(items[index].models, view.Model) {
				items[index].models = append(items[index].models, view.Model)
			}
		}
		if reach, moves := view.Reach(call.span); moves {
			more = append(more, trace.Because("hover.unlisted-orders", trace.With{"model": Heading(view.Model), "first": trace.Number(reach.First), "last": trace.Number(reach.Last)}))
		} else if len(moving) > most {
			more = append(more, trace.Because("hover.more-orders", trace.With{"model": Heading(view.Model), "count": trace.Number(len(moving) - most)}))
		}
	}
	point := Point{Title: trace.Because("hover.other-orders", nil)}
	for _, item := range items {
		var models trace.AllOf
		for _, model := range item.models {
			models = append(models, Heading(model))
		}
		point.Items = append(point.Items, trace.Because("hover.other-order", trace.With{"model": models, "rare": trace.Flag(item.rare), "logs": item.logs, "when": item.when}))
	}
	point.Items = append(point.Items, more...)
	return point
}

// assumptions lists what was assumed before the call's last log.
func (call *Call) assumptions() Point {
	point := Point{Title: trace.Because("hover.assumed", nil)}
	for _, view := range call.comparison.Shown {
		last := len(view.Usual().Logs)
		if logs := call.usualLogs(view); len(logs) > 0 {
			last = logs[len(logs)-1]
		}
		point.Items = appendAssumptions(point.Items, view.Usual(), last)
	}
	return point
}

// doubts says what was left undone.
func (call *Call) doubts() Point {
	var notes notes
	for _, view := range call.comparison.Main() {
		logs := call.usualLogs(view)
		if len(logs) == 0 {
			continue
		}
		if compare.IsCut(view.Usual()) && view.Usual().Cause != trace.WaitsForPeople {
			notes.add(view, Ending(view.Model, view.Usual()))
		}
		if !view.Exhaustive && view.Ranges == nil && logs[len(logs)-1] >= view.CertainLogs {
			notes.add(view, trace.Because("outcome.unexplored", nil))
		}
	}
	return Point{Text: message.Sentences(notes.reasons()...)}
}
