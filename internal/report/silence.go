package report

import (
	"slices"

	"loop-lsp/internal/trace"
)

// explainSilence says why a call prints in no order.
func (explanation *explanation) explainSilence() {
	views := explanation.mainViews()
	listener, isListener := explanation.IdleListenerAt(explanation.call.Start)
	switch {
	case len(views) == 0:
		explanation.add("No position", "the program cannot be simulated.")
	case isListener:
		explanation.add("", explanation.howToFire(listener))
	case slices.ContainsFunc(views, func(view *view) bool { return IsCut(view.usual()) }):
		explanation.add("No position", "the simulation stops before this log is reached.")
	case views[0].placements[explanation.call] == nil:
		explanation.add("No position", "nothing calls the function that this log is in.")
		explanation.addIdleListener()
	default:
		explanation.add("Not reached", explanation.whyNotReached(views[len(views)-1]))
		explanation.addIdleListener()
	}
	if len(views) > 0 {
		explanation.addList("", explanation.modelNotes(views))
	} else {
		explanation.addList("", explanation.modelNotes(explanation.views))
	}
	explanation.addList("Assumed", explanation.assumptionNotes(everyLog))
}

// addIdleListener points out a listener that might lead to the call.
func (explanation *explanation) addIdleListener() {
	browser := explanation.view(trace.Browser)
	if !slices.Contains(explanation.shown, browser) {
		return
	}
	if listeners := browser.usual().IdleListeners; len(listeners) > 0 {
		explanation.add("", explanation.howToFire(listeners[0]))
	}
}

// howToFire says how to make a listener run.
func (wording wording) howToFire(listener trace.Listener) string {
	text := wording.strong("Nothing fires the "+wording.code(listener.Event)+" listener"+wording.at(listener.Span)+".") + " "
	if !slices.Contains(clickEvents, listener.Event) || listener.Selector == "" {
		return text + "To run it, dispatch the event from the code: " + wording.code("target.dispatchEvent(new Event('"+Shorten(listener.Event, quotedWidth)+"'))") + "."
	}
	return text + "To simulate a user's click, add the comment " + wording.code("// loop-lsp: click "+listener.Selector)
}

// clickEvents lists the events that a user's click fires.
var clickEvents = []string{"click"}

// whyNotReached finds the callback that the call is written in, and says what became of it.
func (explanation *explanation) whyNotReached(view *view) string {
	const unknown = "the program never gets to this log. Its branch is not taken, its callback is never called, or a promise before it never settles."
	story := explanation.tell(&view.Result, explanation.replay, trace.Steps)
	if story.StepsCut {
		return unknown
	}
	for _, step := range story.Steps {
		job := story.job(step.Job)
		if step.Kind == trace.Cancelled && job != nil && job.Span.File == explanation.call.File && job.Span.Contains(explanation.call.Start) &&
			!slices.ContainsFunc(story.Jobs, func(other trace.Job) bool { return other.Span == job.Span && other.RanIndex > 0 }) {
			var canceller trace.Span
			if len(step.Stack) > 0 {
				canceller = step.Stack[0].Span
			}
			return story.name(job) + " is cancelled" + story.at(canceller) + " before it can run."
		}
	}
	if view.usual().Exited || view.usual().End == trace.Threw {
		return "the program ends before it gets here."
	}
	return unknown
}
