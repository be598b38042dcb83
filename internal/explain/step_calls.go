package explain

import (
	"slices"

	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// The steps of a run that calls a function with unknown values. Unknown code has no place in the
// loop: it answers whenever it likes, so no reason here names a queue, a phase or a number of ticks.

// calls knows which call each job of a run belongs to.
type calls struct {
	// made holds the jobs that make the calls. It is empty for a program's own run.
	made   []int
	owners map[int]trace.Reason
	// lastOwner is that of the job that ran last.
	lastOwner trace.Reason
	// isOffLoop is set while the last task was the outside's, which is in no phase.
	isOffLoop bool
	// answer is an operation that has stopped waiting, in order to answer in a microtask.
	answer      trace.Span
	answerFails bool
}

func isCall(job *trace.Job) bool { return job.Queue == trace.Script && job.API == trace.CallAPI }

func callsOf(order *trace.Order) calls {
	found, story := calls{owners: map[int]trace.Reason{}}, story{Order: order}
	for _, step := range order.Steps {
		if job := story.job(step.Job); step.Kind == trace.Started && job != nil && isCall(job) {
			found.made = append(found.made, job.ID)
		}
	}
	for _, job := range order.Jobs {
		switch index := slices.Index(found.made, job.ID); {
		case job.Thread > 0:
			found.owners[job.ID] = trace.Because("step.worker", trace.With{"number": trace.Number(job.Thread)})
		case index < 0 || len(found.made) == 1:
			found.owners[job.ID] = found.owners[job.Creator]
		case index == 0:
			found.owners[job.ID] = trace.Because("step.first-call", nil)
		case index == len(found.made)-1:
			found.owners[job.ID] = trace.Because("step.second-call", nil)
		default:
			found.owners[job.ID] = trace.Because("step.cleanup", nil)
		}
		if job.Thread == 0 && story.job(job.Creator) != nil && story.job(job.Creator).Thread > 0 {
			delete(found.owners, job.ID)
		}
	}
	return found
}

// Owners names the call or the worker that each job belongs to, by ID, in a run that has several.
func Owners(order *trace.Order) map[int]trace.Reason { return callsOf(order).owners }

func (narrator *narrator) ownerOf(step trace.Step) trace.Reason {
	// A call is found to be over just after the job that ended it.
	if step.Kind == trace.Passed && step.Job == 0 {
		return narrator.lastOwner
	}
	return narrator.owners[step.Job]
}

// placeInCall takes the phase from a step that follows from a task of the outside's.
func (narrator *narrator) placeInCall(step trace.Step) trace.Step {
	job := narrator.jobs[step.Job]
	switch {
	case step.Kind == trace.Entered:
		narrator.isOffLoop = false
	case step.Kind == trace.Started && job != nil:
		if narrator.lastOwner = narrator.owners[job.ID]; isTask(job) {
			narrator.isOffLoop = isCall(job) || job.Queue == trace.Outside
		}
	}
	if narrator.isOffLoop {
		step.Phase = trace.MainPhase
	}
	return step
}

// takeOutside is take for the steps of unknown code. It reports false for any other.
func (narrator *narrator) takeOutside(job *trace.Job, step, next trace.Step) (trace.Reason, bool) {
	call := callOf(job)
	if job.Queue == trace.Microtask && job.Span == narrator.answer && !job.Span.IsZero() && (step.Kind == trace.Queued || step.Kind == trace.Started) {
		if step.Kind == trace.Queued {
			return trace.Reason{}, true
		}
		narrator.answer, narrator.running = trace.Span{}, append(narrator.running, job)
		return trace.Because("step.answers", trace.With{"call": call, "fails": trace.Flag(narrator.answerFails)}), true
	}
	if job.Queue != trace.Outside {
		return trace.Reason{}, false
	}
	switch following := narrator.jobs[next.Job]; {
	case step.Kind == trace.Waiting:
		narrator.waiting[job.ID] = true
		return trace.Because("step.unanswered", trace.With{"call": call}), true
	case step.Kind == trace.Queued:
		return trace.Reason{}, true
	case step.Kind != trace.Cancelled:
		return trace.Reason{}, false
	case !narrator.dequeue(job):
		return trace.Reason{}, true
	case next.Kind == trace.Queued && following != nil && following.Queue == trace.Microtask && following.API == job.API && following.Span == job.Span:
		narrator.answer, narrator.answerFails = job.Span, job.Fails
		return trace.Because("step.answers-early", trace.With{"call": call}), true
	case narrator.previous.Kind == trace.Waiting && narrator.previous.Job == job.ID:
		return trace.Because("step.answered-already", trace.With{"call": call, "fails": trace.Flag(job.Fails)}), true
	}
	return trace.Because("step.answer-ignored", trace.With{"call": call}), true
}

func (narrator *narrator) callStarts(job *trace.Job) trace.Reason {
	name := FunctionName(trace.Function{Name: job.Function, IsAnonymous: job.Function == "", Span: job.Span})
	return trace.Because("step.call-starts", trace.With{"function": name})
}

func (narrator *narrator) passesSite(step trace.Step) trace.Reason {
	event := narrator.order.Events[step.Event]
	switch event.Kind {
	case trace.OutsideCallSite:
		return trace.Because("step.calls-outside", trace.With{"place": event.Span, "callee": trace.Code(event.Subject)})
	case trace.WriteSite:
		return trace.Because("step.writes", trace.With{"place": event.Span, "target": trace.Code(event.Subject)})
	}
	goesOn := false
	for _, jobs := range []map[int]bool{narrator.waiting, narrator.queued} {
		for id := range jobs {
			goesOn = goesOn || narrator.owners[id].Equal(narrator.ownerOf(step))
		}
	}
	return trace.Because("step.call-over", trace.With{"at": message.At(event.Span), "more": trace.Flag(goesOn), "fails": trace.Flag(step.Fails)})
}

func (narrator *narrator) callEnded() trace.Reason {
	if ending := CallEnding(narrator.model, narrator.order); !ending.IsZero() {
		return ending
	}
	if len(narrator.waiting) > 0 {
		return trace.Because("step.call-still-waits", nil)
	}
	return trace.Because("step.call-done", nil)
}
