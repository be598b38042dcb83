package explain

import (
	"slices"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// differences says where the main models part from the first of them, and what a variant or the
// other module kind would change.
func (call *Call) differences() []Point {
	var points []Point
	views := call.comparison.Main()
	for index, view := range views {
		if !slices.ContainsFunc(views[:index], view.AgreesWith) {
			points = append(points, call.parting(views[0], view))
		}
	}
	for _, view := range call.comparison.Shown {
		if view.Baseline != nil {
			points = append(points, call.variant(view), call.otherText(view.Baseline, view))
		} else if view != views[0] {
			points = append(points, call.otherText(views[0], view))
		}
	}
	return append(points, call.otherKind(views[len(views)-1]))
}

func (call *Call) moves(this, that *compare.View) bool {
	return compare.Moves(call.span, this.Usual(), that.Usual())
}

func (call *Call) parting(first, second *compare.View) Point {
	index, parts := first.PartsFrom(second)
	if !parts {
		return Point{}
	}
	title := trace.Because("difference.models", trace.With{
		"first": message.Model(first.Model), "second": message.Model(second.Model), "position": trace.Number(index + 1), "stays": trace.Flag(!call.moves(first, second)),
	})
	side := func(own, other *compare.View) trace.Reason {
		return trace.Because("difference.in-model", trace.With{"model": message.Model(own.Model), "branch": call.branch(own, other, index)})
	}
	return Point{Title: title, Items: []trace.Reason{side(first, second), side(second, first)}}
}

func (call *Call) variant(view *compare.View) Point {
	index, parts := view.Baseline.PartsFrom(view)
	if !parts || !call.moves(view.Baseline, view) {
		return Point{}
	}
	title := trace.Because("difference.variant", trace.With{"variant": message.Model(view.Model), "baseline": message.Model(view.Baseline.Model), "position": trace.Number(index + 1)})
	return Point{Title: title, Text: call.branch(view, view.Baseline, index)}
}

// otherText explains a log that two models print in one place with different texts, if the order of
// their callbacks accounts for that.
func (call *Call) otherText(first, second *compare.View) Point {
	logs := call.usualLogs(first)
	if !slices.Equal(logs, call.usualLogs(second)) {
		return Point{}
	}
	index := slices.IndexFunc(logs, func(log int) bool { return first.Usual().Logs[log].Text != second.Usual().Logs[log].Text })
	if index < 0 {
		return Point{}
	}
	run := func(view *compare.View) Run { return tell(view, call.replay, trace.Steps).run() }
	return Point{
		Title: trace.Because("difference.other-text", trace.With{"model": message.Model(second.Model), "text": Quoted(second.Usual().Logs[logs[index]])}),
		Text:  Divergence(run(first), run(second), logs[index]),
	}
}

// branch says what one run prints where two part, and why the other's log is not in that place.
func (call *Call) branch(own, other *compare.View, index int) trace.Reason {
	order, otherOrder := own.Usual(), other.Usual()
	ending := Ending(own.Model, order)
	switch {
	case index == len(order.Logs) && ending.IsZero():
		return trace.Because("difference.nothing-more", nil)
	case index == len(order.Logs):
		return ending
	case index == len(otherOrder.Logs):
		return trace.Because("difference.still-printed", trace.With{"log": Log(order.Logs[index])})
	}
	rival, isPrinted := compare.Counterpart(otherOrder, index, order)
	if !isPrinted {
		return trace.Because("difference.never-printed", trace.With{"log": Log(otherOrder.Logs[index]), "ending": ending})
	}
	story := call.story(own)
	first := trace.Because("difference.comes-before", trace.With{"log": Log(order.Logs[index]), "rival": Log(order.Logs[rival])})
	if call.explained[explanation{own, index, rival}] {
		return message.Sentences(first, story.wrappingAwait(story.jobOf(index), story.jobOf(rival)))
	}
	return message.Sentences(first, story.why(index, rival, trace.Span{}), story.wrappingAwait(story.jobOf(index), story.jobOf(rival)))
}

// wrappingAwait points out an await that held a job up only by the model's rule, so that another
// microtask passed it.
func (story story) wrappingAwait(passer, job *trace.Job) trace.Reason {
	if passer == nil || job == nil || passer.Queue != trace.Microtask || passer.Follows != job.Follows {
		return trace.Reason{}
	}
	ticks := story.ticks(job)
	for start := range ticks {
		if _, forAwait := adoption(ticks[start:]); forAwait && story.model.AwaitWrapsPromises {
			return trace.Because("difference.await-wraps", trace.With{"model": message.Model(story.model), "at": message.At(ticks[start].Span)})
		}
	}
	return trace.Reason{}
}

// otherKind says what would change if the file ran as the other module kind, if it can.
func (call *Call) otherKind(own *compare.View) Point {
	usual := own.Usual()
	if own.ModuleKind == trace.AutomaticKind || call.replay == nil || usual.End == trace.Limit && usual.Cause != trace.EndlessInterval {
		return Point{}
	}
	kind := compare.OtherKind(own.ModuleKind)
	result, err := call.replay(own.Model, kind, trace.Orders, nil)
	if err != nil || len(result.Orders) == 0 || result.Orders[0].End != usual.End || !result.Orders[0].Reason.Equal(usual.Reason) {
		return Point{}
	}
	other := &compare.View{Result: result}
	index, parts := own.PartsFrom(other)
	if !parts || !call.moves(own, other) {
		return Point{}
	}
	point, model, branch := Point{Title: Kind(own.Model, kind)}, message.Model(own.Model), call.branch(other, own, index)
	switch logs := call.usualLogs(other); {
	case len(logs) == 0:
		point.Text = trace.Because("difference.kind-silences", trace.With{"model": model, "branch": branch})
	case len(logs) > compare.FewLogs:
		point.Text = trace.Because("difference.kind-starts", trace.With{"position": trace.Number(logs[0] + 1), "model": model, "branch": branch})
	default:
		positions := trace.Because("difference.first-position", trace.With{"position": trace.Number(logs[0] + 1)})
		for _, log := range logs[1:] {
			positions = trace.Because("difference.next-position", trace.With{"most": positions, "position": trace.Number(log + 1)})
		}
		point.Text = trace.Because("difference.kind-moves", trace.With{"positions": positions, "model": model, "branch": branch})
	}
	return point
}
