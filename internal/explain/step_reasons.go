package explain

import (
	"slices"

	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// The reasons of the timeline. Each states only what the steps so far show: which queues hold
// something, and what ran last.

// subject names a job in a step.
func subject(job *trace.Job) trace.Reason {
	switch {
	case job.IsBuiltIn:
		return trace.Because("step.built-in", trace.With{"at": message.At(job.Span)})
	case job.Queue == trace.Timer:
		return trace.Because("step.timer", trace.With{"delay": message.Delay(job.Delay), "at": message.At(job.Span)})
	case isAwait(job):
		return trace.Because("step.continuation", trace.With{"api": trace.Code(job.API), "at": message.At(job.Span)})
	case job.API == trace.ForwardAPI:
		return trace.Because("step.forwarding", trace.With{"at": message.At(job.Span)})
	case job.PassesOn:
		return trace.Because("step.passing", trace.With{"call": callOf(job)})
	case job.Queue == trace.Event || job.Queue == trace.Process:
		return event(job)
	}
	return callback(job.API, job.Span)
}

// queueOf names the queue of a job, and for a tick or microtask says how many others are in it.
func (narrator *narrator) queueOf(job *trace.Job) trace.Reason {
	switch ahead := narrator.sizes[job.Queue]; {
	case job.Queue == trace.Frame:
		return trace.Because("step.frame-list", nil)
	case ahead > 0 && !isTask(job):
		return trace.Because("step.queue-behind", trace.With{"name": Queue(job.Queue), "count": trace.Number(ahead)})
	}
	return trace.Because("step.queue", trace.With{"name": Queue(job.Queue)})
}

func (narrator *narrator) startsWaiting(job *trace.Job) trace.Reason {
	switch {
	case job.IsBuiltIn:
		return trace.Because("step.built-in-waits", trace.With{"job": subject(job)})
	case job.API == trace.AwaitAPI && narrator.model.AwaitWrapsPromises:
		return trace.Because("step.await-wraps", trace.With{"call": callOf(job), "model": message.Model(narrator.model)})
	case isAwait(job):
		return trace.Because("step.await-pending", trace.With{"call": callOf(job)})
	case job.Queue == trace.Network:
		return trace.Because("step.waits-for-data", trace.With{"call": callOf(job)})
	case job.API == "import" && job.Span.IsZero():
		return trace.Because("step.top-level-await", nil)
	case job.API == trace.ForwardAPI:
		return trace.Because("step.followed-pending", nil)
	case job.PassesOn:
		return trace.Because("step.passing-pending", trace.With{"call": callOf(job)})
	}
	return trace.Because("step.then-pending", trace.With{"call": callOf(job)})
}

// queuedWithNote adds the rule, if any, that the host applied as it queued a job.
func (narrator *narrator) queuedWithNote(job *trace.Job, step trace.Step) trace.Reason {
	if job.Note.IsZero() {
		return narrator.joinsQueue(job, step)
	}
	return message.Sentences(narrator.joinsQueue(job, step), trace.Because("step.note", trace.With{"note": job.Note}))
}

func (narrator *narrator) joinsQueue(job *trace.Job, step trace.Step) trace.Reason {
	call, queue, due := callOf(job), narrator.queueOf(job), trace.Milliseconds(job.DueAt)
	switch {
	case job.Queue == trace.Timer && len(step.Stack) == 0 && narrator.isRepeat(job):
		return trace.Because("step.interval-repeats", trace.With{"at": message.At(job.Span), "time": due})
	case job.Queue == trace.Timer && job.Delay == 0:
		return trace.Because("step.sets-zero-timer", trace.With{"call": call})
	case job.Queue == trace.Timer:
		return trace.Because("step.sets-timer", trace.With{"call": call, "delay": message.Delay(job.Delay), "time": due})
	case job.Queue == trace.Event:
		return trace.Because("step.queues-event", trace.With{"job": subject(job)})
	case narrator.waiting[job.ID] && job.Queue == trace.Microtask:
		return trace.Because("step.settles", trace.With{"job": subject(job), "queue": queue})
	case job.IsBuiltIn:
		return trace.Because("step.built-in-joins", trace.With{"job": subject(job), "queue": queue})
	case isAwait(job):
		return trace.Because("step.await-ready", trace.With{"call": call, "queue": queue})
	case job.API == trace.AdoptAPI:
		return trace.Because("step.adopts", trace.With{"at": message.At(job.Span)})
	case job.API == trace.ForwardAPI:
		return trace.Because("step.followed-settled", nil)
	case job.PassesOn:
		return trace.Because("step.passing-settled", trace.With{"call": call, "queue": queue})
	case job.Queue == trace.Microtask && slices.Contains([]string{"then", "catch", "finally"}, job.API):
		return trace.Because("step.then-settled", trace.With{"call": call, "queue": queue})
	case job.API == "MutationObserver":
		return trace.Because("step.mutation", trace.With{"at": message.At(job.Span), "queue": queue})
	case job.Queue == trace.Network && narrator.model.RunsPages():
		return trace.Because("step.data-arrives", trace.With{"call": call})
	case job.Queue == trace.IO || job.Queue == trace.Network:
		return trace.Because("step.starts-work", trace.With{"call": call})
	case job.Span.IsZero():
		return trace.Because("step.host-queues", trace.With{"model": message.Model(narrator.model), "job": subject(job), "queue": queue})
	}
	return trace.Because("step.call-queues", trace.With{"call": call, "queue": queue})
}

func (narrator *narrator) isRepeat(job *trace.Job) bool {
	creator := narrator.jobs[job.Creator]
	return creator != nil && creator.Queue == trace.Timer && creator.Span == job.Span
}

func (narrator *narrator) started(job *trace.Job) trace.Reason {
	name := subject(job)
	switch job.Queue {
	case trace.Outside:
		return trace.Because("step.answers", trace.With{"call": callOf(job), "fails": trace.Flag(job.Fails)})
	case trace.Script:
		if isCall(job) {
			return narrator.callStarts(job)
		}
		return trace.Because("step.script-starts", trace.With{"at": narrator.scriptPlace(job)})
	case trace.Microtask:
		return message.Sentences(microtaskAction(job), narrator.whyMicrotask())
	case trace.NextTick:
		return message.Sentences(trace.Because("step.runs", trace.With{"job": name}), narrator.whyTick())
	case trace.Timer:
		return message.Sentences(trace.Because("step.timer-runs", trace.With{"job": name}), narrator.whyTask(job))
	case trace.Immediate:
		return message.Sentences(trace.Because("step.immediate-runs", trace.With{"job": name}), narrator.whyTask(job))
	case trace.IO, trace.Network:
		if job.Callback.IsZero() {
			return trace.Because("step.delivered", trace.With{"call": callOf(job)})
		}
		return trace.Because("step.work-done", trace.With{"job": name})
	case trace.Task:
		return trace.Because("step.posted-task-runs", trace.With{"job": name})
	case trace.Frame:
		return trace.Because("step.frame-runs", trace.With{"job": name})
	case trace.Idle:
		return trace.Because("step.idle-runs", trace.With{"job": name})
	case trace.Process:
		narrator.hasCaughtError = narrator.hasCaughtError || job.API == "uncaughtException"
		return trace.Because("step.node-emits", trace.With{"job": name})
	case trace.Event:
		if job.Callback.IsZero() {
			return trace.Because("step.dispatches", trace.With{"job": name})
		}
		return trace.Because("step.dispatches-to-listeners", trace.With{"job": name})
	}
	return trace.Because("step.leaves-queue", trace.With{"job": name, "queue": narrator.queueOf(job)})
}

// scriptPlace tells the scripts of a page apart.
func (narrator *narrator) scriptPlace(job *trace.Job) trace.Reason {
	if job.Span.File == narrator.entry && job.Span.Start.Line <= 1 {
		return trace.Reason{}
	}
	return message.At(job.Span)
}

func microtaskAction(job *trace.Job) trace.Reason {
	switch {
	case job.IsBuiltIn:
		return trace.Because("step.runs", trace.With{"job": subject(job)})
	case isAwait(job):
		return trace.Because("step.resumes", trace.With{"call": callOf(job)})
	case job.API == trace.AdoptAPI:
		return trace.Because("step.calls-then", trace.With{"at": message.At(job.Span)})
	case job.API == trace.ForwardAPI:
		return trace.Because("step.settles-outer", trace.With{"at": message.At(job.Span)})
	case job.PassesOn:
		return trace.Because("step.passes-on", trace.With{"call": callOf(job)})
	case job.Callback.IsZero():
		return trace.Because("step.microtask-runs", trace.With{"call": callOf(job)})
	}
	return trace.Because("step.runs", trace.With{"job": subject(job)})
}

func (narrator *narrator) whyMicrotask() trace.Reason {
	ticksWait := narrator.sizes[trace.NextTick] > 0
	switch last := narrator.finished.Queue; {
	case ticksWait && last == trace.Script:
		return trace.Because("step.module-is-microtask", nil)
	case ticksWait && last == trace.Microtask:
		return trace.Because("step.microtasks-finish", nil)
	case last == trace.Microtask:
		return trace.Because("step.next-microtask", trace.With{"kept": narrator.keptWaiting()})
	case last == trace.NextTick:
		return trace.Because("step.ticks-done", nil)
	case len(narrator.running) > 0:
		return trace.Because("step.microtasks-within-task", nil)
	}
	return trace.Because("step.first-microtask", trace.With{"kept": narrator.keptWaiting()})
}

func (narrator *narrator) whyTick() trace.Reason {
	switch last := narrator.finished.Queue; {
	case last == trace.Microtask:
		return trace.Because("step.microtasks-done", nil)
	case narrator.sizes[trace.Microtask] > 0:
		return trace.Because("step.ticks-first", nil)
	case last == trace.NextTick:
		return trace.Because("step.next-tick", trace.With{"kept": narrator.keptWaiting()})
	}
	return trace.Because("step.first-tick", trace.With{"kept": narrator.keptWaiting()})
}

// keptWaiting names a queue of tasks that holds something.
func (narrator *narrator) keptWaiting() trace.Reason {
	for _, queue := range []trace.Queue{trace.Timer, trace.Immediate, trace.Message} {
		if narrator.sizes[queue] > 0 {
			return Queue(queue)
		}
	}
	return trace.Reason{}
}

func (narrator *narrator) whyTask(job *trace.Job) trace.Reason {
	const noticeablyLate = 20
	jumpsAhead := narrator.sizes[trace.Microtask]+narrator.sizes[trace.NextTick] > 0
	switch late := job.RanAt - job.DueAt; {
	case jumpsAhead && RunsInBatches(narrator.model, job.Queue):
		return trace.Because("step.batch", trace.With{"model": message.Model(narrator.model)})
	case jumpsAhead && narrator.hasCaughtError:
		return trace.Because("step.held-by-error", nil)
	case job.Queue == trace.Timer && late >= noticeablyLate:
		return trace.Because("step.late", trace.With{"time": trace.Milliseconds(late)})
	}
	return trace.Reason{}
}

// listenerReturned tells of the stack emptying in the middle of a task.
func (narrator *narrator) listenerReturned(job *trace.Job) trace.Reason {
	return trace.Because("step.stack-empties", trace.With{
		"listener": trace.Flag(!job.Callback.IsZero()), "microtasks": trace.Flag(narrator.sizes[trace.Microtask] > 0),
	})
}

func (narrator *narrator) returned(job *trace.Job) trace.Reason {
	name := trace.Because("step.the-callback", nil)
	switch {
	case narrator.hasReturned[job.ID]:
		return trace.Because("step.task-over", nil)
	case isCall(job):
		name = trace.Because("step.the-function", nil)
	case job.Queue == trace.Script:
		name = trace.Because("step.the-script", nil)
	case job.Queue == trace.Microtask && (job.Callback.IsZero() || job.API == trace.AwaitAPI):
		name = trace.Because("step.the-microtask", nil)
	case job.Queue == trace.Event || job.Queue == trace.Network || job.Queue == trace.Outside && job.Callback.IsZero():
		name = trace.Because("step.the-task", nil)
	}
	ticks, microtasks := narrator.sizes[trace.NextTick], narrator.sizes[trace.Microtask]
	if depth := len(narrator.running); depth > 0 && (microtasks == 0 || !narrator.hasReturned[narrator.running[depth-1].ID]) {
		return trace.Because("step.nested-ends", trace.With{"job": name})
	}
	var queued trace.AllOf
	if ticks > 0 {
		queued = append(queued, trace.Because("step.ticks", trace.With{"count": trace.Number(ticks)}))
	}
	if microtasks > 0 {
		queued = append(queued, trace.Because("step.microtasks", trace.With{"count": trace.Number(microtasks)}))
	}
	if len(queued) == 0 && job.Phase == trace.ExitPhase {
		return trace.Because("step.ends-last", trace.With{"job": name})
	}
	if len(queued) == 0 {
		return trace.Because("step.ends", trace.With{"job": name})
	}
	return trace.Because("step.ends-with-queued", trace.With{"job": name, "queued": queued})
}

func (narrator *narrator) logged(step trace.Step) trace.Reason {
	place, position := narrator.order.Logs[step.Log].Span, trace.Number(step.Log+1)
	if place.IsZero() {
		return trace.Because("step.logged", trace.With{"position": position})
	}
	return trace.Because("step.logs", trace.With{"place": place, "position": position})
}

var phaseEntries = map[trace.Phase]trace.Reason{
	trace.TimersPhase:  trace.Because("step.timers-phase", nil),
	trace.PendingPhase: trace.Because("step.pending-phase", nil),
	trace.PreparePhase: trace.Because("step.prepare-phase", nil),
	trace.PollPhase:    trace.Because("step.poll-phase", nil),
	trace.CheckPhase:   trace.Because("step.check-phase", nil),
	trace.ClosePhase:   trace.Because("step.close-phase", nil),
}

func (narrator *narrator) entered(step trace.Step) trace.Reason {
	switch {
	case step.Phase == trace.MainPhase || step.Phase == trace.TaskPhase && len(narrator.steps) == 0:
		return trace.Reason{}
	case step.Phase == trace.ExitPhase:
		return trace.Because("step.prepares-exit", nil)
	case step.Phase == trace.TaskPhase:
		return trace.Because("step.next-task", nil)
	case step.Phase == trace.RenderPhase:
		return trace.Because("step.renders", nil)
	case step.Phase == trace.IdlePhase:
		return trace.Because("step.idles", nil)
	}
	phase := phaseEntries[step.Phase]
	reason := trace.Because("step.enters", trace.With{"phase": phase})
	if turns := step.Turn - max(narrator.turn, 1); turns > 1 {
		reason = trace.Because("step.enters-after-turns", trace.With{"turns": trace.Number(turns), "phase": phase})
	} else if len(narrator.passed) > 0 {
		reason = trace.Because("step.enters-after-phases", trace.With{"phase": phase})
	}
	return message.Sentences(reason, narrator.timersOnTheWay(step))
}

// timersOnTheWay squares the clock with what the loop made of the timers on its way to a phase.
func (narrator *narrator) timersOnTheWay(step trace.Step) trace.Reason {
	const noticeable = 0.1
	if step.Phase == trace.TimersPhase {
		if count := len(narrator.steps); count > 0 && step.Time-narrator.steps[count-1].Time >= noticeable {
			return trace.Because("step.held-up", trace.With{"time": trace.Milliseconds(step.Time)})
		}
		return trace.Reason{}
	}
	if !slices.Contains(narrator.passed, trace.TimersPhase) || narrator.sizes[trace.Timer] == 0 {
		return trace.Reason{}
	}
	for id := range narrator.queued {
		if job := narrator.jobs[id]; job.Queue == trace.Timer && job.DueAt <= step.Time {
			return trace.Because("step.due-since", nil)
		}
	}
	return trace.Because("step.no-timer-due", nil)
}

func (narrator *narrator) ended() trace.Reason {
	order, ending := narrator.order, Ending(narrator.model, narrator.order)
	reason := trace.Because("step.node-exits", nil)
	switch {
	case order.StepsCut:
		return trace.Because("step.cut", trace.With{"events": trace.Number(len(order.Steps))})
	case len(narrator.made) > 0:
		return narrator.callEnded()
	case order.End == trace.Threw && !order.Exited && !narrator.model.UncaughtErrorIsFatal:
		return trace.Because("step.done-after-error", trace.With{"cause": Cause(order.Reason, order.Span)})
	case !ending.IsZero():
		return ending
	case narrator.model.RunsPages():
		reason = trace.Because("step.page-waits", nil)
	case len(narrator.queued) > 0:
		reason = trace.Because("step.nothing-alive", nil)
	}
	if len(narrator.waiting) > 0 {
		return message.Sentences(reason, trace.Because("step.never-runs", nil))
	}
	return reason
}
