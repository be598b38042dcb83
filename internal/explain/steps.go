package explain

import (
	"slices"

	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// Ended is the kind of a timeline's last step.
const Ended trace.StepKind = "ended"

// Step is one stop of the timeline.
type Step struct {
	trace.Step
	// Reason says what the step does and why.
	Reason trace.Reason
	// Owner names the call or the worker that the step belongs to, in a run that has several.
	Owner trace.Reason
	// Error is what the runtime prints as an error ends it.
	Error trace.Reason
}

// narrator walks through the steps of a run, and keeps what their reasons need to know.
type narrator struct {
	// entry is the path of the program's own file.
	entry string
	model trace.Model
	order *trace.Order
	jobs  map[int]*trace.Job

	// queued and waiting hold the jobs that are in a queue, and those that have yet to join one.
	queued, waiting map[int]bool
	sizes           map[trace.Queue]int
	running         []*trace.Job
	// finished is the job that ended last, and is empty once the loop or the program has moved on.
	finished trace.Job
	// passed holds the phases that the loop has left without running anything.
	passed []trace.Phase
	turn   int
	steps  []Step
	// previous is the step before the one being taken, whether or not that was worth a stop.
	previous trace.Step
	// hasReturned holds the running jobs whose code is off the stack.
	hasReturned map[int]bool
	// hasCaughtError is set once an uncaughtException listener has run.
	hasCaughtError bool
	calls
}

// Steps tells the story of an order that was replayed with trace.Steps. Phases in which nothing
// happens share the step of the next one in which something does.
func Steps(entry string, model trace.Model, order *trace.Order) []Step {
	narrator := &narrator{
		entry: entry, model: model, order: order,
		jobs: map[int]*trace.Job{}, queued: map[int]bool{}, waiting: map[int]bool{}, sizes: map[trace.Queue]int{},
		hasReturned: map[int]bool{}, calls: callsOf(order),
	}
	for index := range order.Jobs {
		narrator.jobs[order.Jobs[index].ID] = &order.Jobs[index]
	}
	last := trace.Step{Phase: trace.MainPhase}
	steps := narrator.withoutChores(order.Steps)
	if len(steps) == 0 {
		// Only the logs outlive a worker that had to be killed.
		for index, log := range order.Logs {
			steps = append(steps, trace.Step{Kind: trace.Logged, Log: index, Time: log.Time})
		}
	}
	for index, step := range steps {
		next := trace.Step{Kind: Ended}
		if index+1 < len(steps) {
			next = steps[index+1]
		}
		// The loop reads its clock as it enters the timers phase, and may have been held up just before.
		if step.Kind == trace.Entered && step.Phase == trace.TimersPhase && next.Kind == trace.Started {
			step.Time = next.Time
		}
		step = narrator.placeInCall(step)
		if reason := narrator.take(step, next); !reason.IsZero() {
			step.Span = narrator.spanOf(step)
			narrator.steps = append(narrator.steps, Step{Step: step, Reason: reason, Owner: narrator.ownerOf(step)})
			narrator.turn = step.Turn
		}
		last, narrator.previous = step, step
	}
	end := Step{Step: trace.Step{Kind: Ended, Time: last.Time, Turn: narrator.turn, Phase: last.Phase}, Reason: narrator.ended()}
	if !order.StepsCut {
		end.Span = order.Span
	}
	// An error that ends the process is the last line of its console.
	if isError := order.Cause == trace.UncaughtError || order.Cause == trace.UnhandledRejection; isError && model.UncaughtErrorIsFatal && !order.StepsCut {
		end.Error = order.Reason
	}
	return append(narrator.steps, end)
}

// withoutChores leaves out the runtime's own jobs that lead to nothing of the user's, such as a load
// event without listeners. It goes backwards, so that a job is judged after those that it queues.
func (narrator *narrator) withoutChores(steps []trace.Step) []trace.Step {
	matters := map[int]bool{0: true}
	for _, job := range narrator.jobs {
		matters[job.ID] = job.Queue == trace.Script || !job.Callback.IsZero() || !job.Span.IsZero() && job.Queue != trace.Event
	}
	for _, step := range slices.Backward(steps) {
		job := narrator.jobs[step.Job]
		if job == nil || step.Kind != trace.Logged && step.Kind != trace.Reported && !matters[job.ID] {
			continue
		}
		matters[job.ID] = true
		for _, cause := range []*trace.Job{narrator.jobs[job.Creator], narrator.jobs[job.Trigger]} {
			// One event of a user's action leads to the next, whether or not anything listens.
			if cause != nil && (cause.Queue != trace.Event || job.Queue != trace.Event) {
				matters[cause.ID] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(steps), func(step trace.Step) bool { return !matters[step.Job] })
}

// take follows one step, and returns its reason, or nothing for a step that is not worth a stop.
func (narrator *narrator) take(step, next trace.Step) trace.Reason {
	if step.Kind == trace.Entered || len(step.Stack) > 0 {
		narrator.finished = trace.Job{}
	}
	switch step.Kind {
	case trace.Entered:
		if next.Kind == trace.Entered || next.Kind == Ended {
			narrator.passed = append(narrator.passed, step.Phase)
			return trace.Reason{}
		}
		defer func() { narrator.passed = nil }()
		return narrator.entered(step)
	case trace.Waited:
		// How long unknown code takes is not known.
		if job := narrator.jobs[next.Job]; job != nil && (isCall(job) || job.Queue == trace.Outside) {
			return trace.Reason{}
		}
		return trace.Because("step.sleeps", trace.With{"time": trace.Milliseconds(step.Time)})
	case trace.Logged:
		return narrator.logged(step)
	case trace.Reported:
		if step.Text == "" {
			return trace.Because("step.no-handler-yet", trace.With{"at": message.At(step.Span), "fatal": trace.Flag(narrator.model.UnhandledRejectionIsFatal)})
		}
		return trace.Because("step.reported", trace.With{"at": message.At(step.Span)})
	case trace.Passed:
		return narrator.passesSite(step)
	}
	job := narrator.jobs[step.Job]
	if job == nil {
		return trace.Reason{}
	}
	if reason, isOutside := narrator.takeOutside(job, step, next); isOutside {
		return reason
	}
	switch step.Kind {
	case trace.Returned:
		// A task that ends here says so itself.
		if next.Kind != trace.Finished {
			narrator.hasReturned[job.ID] = true
			return narrator.listenerReturned(job)
		}
	case trace.Called:
		if narrator.hasReturned[job.ID] {
			delete(narrator.hasReturned, job.ID)
			return trace.Because("step.calls-next", trace.With{"at": message.At(step.Span), "event": trace.Flag(job.Queue != trace.Frame)})
		}
		return trace.Because("step.calls-at-once", trace.With{"at": message.At(step.Span)})
	case trace.Waiting:
		narrator.waiting[job.ID] = true
		return narrator.startsWaiting(job)
	case trace.Queued:
		// The host calls some jobs itself, and they pass through their queue only for the record.
		isCalled := (job.Queue == trace.Process || job.Queue == trace.Event) && next.Kind == trace.Started && next.Job == job.ID
		if job.Queue == trace.Script || isCalled {
			return trace.Reason{}
		}
		defer narrator.enqueue(job)
		return narrator.queuedWithNote(job, step)
	case trace.Cancelled:
		if narrator.dequeue(job) {
			return trace.Because("step.cancelled", trace.With{"job": subject(job)})
		}
	case trace.Started:
		narrator.dequeue(job)
		defer func() { narrator.running = append(narrator.running, job) }()
		return narrator.started(job)
	case trace.Finished:
		// An exception can end a nested job without a step of its own.
		if depth := slices.Index(narrator.running, job); depth >= 0 {
			narrator.running = narrator.running[:depth]
		}
		narrator.finished = *job
		return narrator.returned(job)
	}
	return trace.Reason{}
}

func (narrator *narrator) enqueue(job *trace.Job) {
	delete(narrator.waiting, job.ID)
	if !narrator.queued[job.ID] {
		narrator.queued[job.ID] = true
		narrator.sizes[job.Queue]++
	}
}

// dequeue reports whether the job was in a queue or waiting to join one.
func (narrator *narrator) dequeue(job *trace.Job) bool {
	wasQueued, wasWaiting := narrator.queued[job.ID], narrator.waiting[job.ID]
	if wasQueued {
		narrator.sizes[job.Queue]--
	}
	delete(narrator.queued, job.ID)
	delete(narrator.waiting, job.ID)
	return wasQueued || wasWaiting
}

func (narrator *narrator) spanOf(step trace.Step) trace.Span {
	job := narrator.jobs[step.Job]
	switch {
	case step.Kind == trace.Logged:
		return narrator.order.Logs[step.Log].Span
	case !step.Span.IsZero():
		return step.Span
	case job == nil || slices.Contains([]trace.StepKind{trace.Started, trace.Returned, trace.Finished, trace.Reported}, step.Kind):
		return trace.Span{}
	// Another call, such as resolve or clearTimeout, moves a job that was made earlier.
	case len(step.Stack) > 0 && job.API != trace.AwaitAPI:
		return step.Stack[0].Span
	}
	return job.Span
}
