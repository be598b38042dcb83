package explain

import (
	"slices"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// Silence says why a call prints in no order.
func (call *Call) Silence() []Point {
	views, noPosition := call.comparison.Main(), trace.Because("silence.no-position", nil)
	listener, isListener := call.comparison.IdleListenerAt(call.span.Start)
	var points []Point
	switch {
	case len(views) == 0:
		points, views = []Point{{Title: noPosition, Text: trace.Because("silence.no-model", nil)}}, call.comparison.Views
	case isListener:
		points = []Point{{Text: HowToFire(listener)}}
	case slices.ContainsFunc(views, func(view *compare.View) bool { return compare.IsCut(view.Usual()) }):
		points = []Point{{Title: noPosition, Text: trace.Because("silence.stops-before", nil)}}
	case views[0].Placement(compare.LogSite(call.span)) == nil:
		points = []Point{{Title: noPosition, Text: trace.Because("silence.never-called", nil)}, call.idleListener()}
	default:
		points = []Point{{Title: trace.Because("silence.not-reached", nil), Text: call.whyNotReached(views[len(views)-1])}, call.idleListener()}
	}
	return append(points, Point{Items: Outcomes(views)}, call.assumptions())
}

// idleListener points out a listener that might lead to the call.
func (call *Call) idleListener() Point {
	if listeners := compare.IdleListeners(call.comparison.Shown); len(listeners) > 0 {
		return Point{Text: HowToFire(listeners[0])}
	}
	return Point{}
}

// HowToFire says how to make a listener run.
func HowToFire(listener trace.Listener) trace.Reason {
	event, at := trace.Code(listener.Event), message.At(listener.Span)
	if listener.Event != "click" || listener.Selector == "" {
		code := trace.Code("target.dispatchEvent(new Event('" + message.Shorten(listener.Event, message.QuotedWidth) + "'))")
		return trace.Because("silence.dispatch-event", trace.With{"event": event, "at": at, "code": code})
	}
	return trace.Because("silence.add-click", trace.With{"event": event, "at": at, "code": trace.Code("// loop-lsp: click " + listener.Selector)})
}

// whyNotReached says what became of the callback that the call is written in.
func (call *Call) whyNotReached(view *compare.View) trace.Reason {
	story, usual := tell(view, call.replay, trace.Steps), view.Usual()
	holder, stuck := story.surroundings(call.span)
	cancelled := story.cancellation(holder)
	switch {
	case story.StepsCut:
	case !cancelled.IsZero():
		return cancelled
	case usual.Exited || usual.End == trace.Threw && view.Model.UncaughtErrorIsFatal:
		return trace.Because("silence.program-stops", nil)
	case holder != nil && holder.RanIndex == 0 && holder.Queue == trace.Microtask:
		return trace.Because("silence.never-settles", trace.With{"call": callOf(holder)})
	case holder != nil && holder.RanIndex == 0:
		return trace.Because("silence.program-ends", trace.With{"job": story.name(holder)})
	case holder != nil && (holder.API == "then" || holder.API == "catch") && !holder.Callback.Contains(call.span.Start):
		return trace.Because("silence.handler-skipped", trace.With{"call": callOf(holder)})
	case stuck != nil:
		return trace.Because("silence.await-stuck", trace.With{"at": message.At(stuck.Span)})
	case usual.End == trace.Threw:
		return trace.Because("silence.threw", nil)
	}
	return trace.Because("silence.unknown", nil)
}

// surroundings finds the innermost job whose call holds a span, and the last await above it that never resumed.
func (story story) surroundings(span trace.Span) (holder, stuck *trace.Job) {
	for index := range story.Jobs {
		job := &story.Jobs[index]
		switch {
		case job.Span.File != span.File || job.Queue == trace.Script || job.API == trace.AdoptAPI || job.API == trace.ForwardAPI:
		case job.API == trace.AwaitAPI:
			if job.QueuedIndex == 0 && job.Span.End.Compare(span.Start) <= 0 && (stuck == nil || job.Span.End.Compare(stuck.Span.End) > 0) {
				stuck = job
			}
		case job.Span.Contains(span.Start) && (holder == nil || job.Span.Start.Compare(holder.Span.Start) > 0 || job.Span == holder.Span && job.RanIndex > 0):
			holder = job
		}
	}
	return holder, stuck
}

// cancellation says where a job was cancelled before it ran. For any other job it is zero.
func (story story) cancellation(job *trace.Job) trace.Reason {
	if job == nil || job.RanIndex > 0 {
		return trace.Reason{}
	}
	switch index := slices.IndexFunc(story.Steps, func(step trace.Step) bool { return step.Kind == trace.Cancelled && step.Job == job.ID }); {
	case index < 0:
		return trace.Reason{}
	case len(story.Steps[index].Stack) > 0:
		return trace.Because("silence.cancelled-at", trace.With{"job": story.name(job), "place": story.Steps[index].Stack[0].Span})
	}
	return trace.Because("silence.cancelled", trace.With{"job": story.name(job)})
}
