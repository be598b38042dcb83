package report

import (
	"slices"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// explainSilence says why a call prints in no order.
func (explanation *explanation) explainSilence() {
	views := explanation.mainViews()
	listener, isListener := explanation.IdleListenerAt(explanation.call.Start)
	switch {
	case len(views) == 0:
		explanation.add("No position", "no model can run this program.")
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
	browser := explanation.view(model.Browser)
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
	if listener.Event != "click" || listener.Selector == "" {
		return text + "To run it, dispatch the event from the code: " + wording.code("target.dispatchEvent(new Event('"+message.Shorten(listener.Event, quotedWidth)+"'))") + "."
	}
	return text + "To simulate a user's click, add the comment " + wording.code("// loop-lsp: click "+listener.Selector)
}

// whyNotReached finds the callback that the call is written in, and says what became of it.
func (explanation *explanation) whyNotReached(view *view) string {
	const unknown = "the program never gets here. A branch is not taken, or a callback is never called."
	story, call := explanation.tell(&view.Result, explanation.replay, trace.Steps), explanation.call
	endsEarly := view.usual().Exited || view.usual().End == trace.Threw && view.Model != model.Browser
	var holder, stuck *trace.Job
	for index := range story.Jobs {
		job := &story.Jobs[index]
		switch {
		case job.Span.File != call.File || job.Queue == trace.Script || job.API == trace.AdoptAPI || job.API == trace.ForwardAPI:
		case job.API == trace.AwaitAPI:
			if job.QueuedIndex == 0 && job.Span.End.Compare(call.Start) <= 0 && (stuck == nil || job.Span.End.Compare(stuck.Span.End) > 0) {
				stuck = job
			}
		case job.Span.Contains(call.Start) && (holder == nil || job.Span.Start.Compare(holder.Span.Start) > 0 || job.Span == holder.Span && job.RanIndex > 0):
			holder = job
		}
	}
	switch {
	case story.StepsCut:
		return unknown
	case holder != nil && story.cancellation(holder) != "":
		return story.name(holder) + " is cancelled" + story.cancellation(holder)
	case endsEarly:
		return "the program stops before it gets here."
	case holder != nil && holder.RanIndex == 0 && holder.Queue == trace.Microtask:
		return "the promise that " + story.code(holder.API) + story.at(holder.Span) + " waits for never settles."
	case holder != nil && holder.RanIndex == 0:
		return "the program ends before " + story.name(holder) + " gets its turn."
	case holder != nil && (holder.API == "then" || holder.API == "catch") && !holder.Callback.Contains(call.Start):
		return "the promise that " + story.code(holder.API) + story.at(holder.Span) + " waits for settles the other way, so this handler is skipped."
	case stuck != nil:
		return "the program never gets here. The promise at " + story.code("await") + story.at(stuck.Span) + " never settles."
	case view.usual().End == trace.Threw:
		return "the program never gets here."
	}
	return unknown
}

// cancellation ends a sentence on a job that was cancelled before it ran. For any other it is empty.
func (story story) cancellation(job *trace.Job) string {
	index := slices.IndexFunc(story.Steps, func(step trace.Step) bool { return step.Kind == trace.Cancelled && step.Job == job.ID })
	switch {
	case index < 0 || job.RanIndex > 0:
		return ""
	case len(story.Steps[index].Stack) > 0:
		return " at " + story.place(story.Steps[index].Stack[0].Span) + ", before it can run."
	}
	return " before it can run."
}
