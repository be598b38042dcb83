package explain

import (
	"slices"

	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// pair is two logs of a story, by the names that a reason calls them.
type pair struct {
	story
	earlier, later trace.Reason
}

// why gives the rule that puts one log after another, or nothing if the jobs are not known.
// It calls a log of the hovered call "this log", unless both are.
func (story story) why(earlier, later int, hovered trace.Span) trace.Reason {
	pair := pair{story, Quoted(story.Logs[earlier]), Quoted(story.Logs[later])}
	if story.Logs[earlier].Span != story.Logs[later].Span {
		switch thisLog := trace.Because("name.this-log", nil); hovered {
		case story.Logs[earlier].Span:
			pair.earlier = thisLog
		case story.Logs[later].Span:
			pair.later = thisLog
		}
	}
	return pair.whyJob(story.jobOf(earlier), story.jobOf(later))
}

// whyJob gives the rule that runs the code of one job after that of another.
func (pair pair) whyJob(before, job *trace.Job) trace.Reason {
	switch story := pair.story; {
	case before == nil || job == nil:
		return trace.Reason{}
	case before == job && job.Queue == trace.Script:
		return trace.Because("why.same-script", nil)
	case before == job && (story.callsListeners(job) || job.Queue == trace.Process):
		return trace.Because("why.same-event", trace.With{"job": story.name(job)})
	case before != job && job.Queue == trace.Outside:
		return trace.Because("why.unknown-time", trace.With{"call": callOf(job)})
	case before.Thread != job.Thread:
		return trace.Because("why.threads", nil)
	case before == job:
		return trace.Because("why.same-callback", trace.With{"job": story.name(job)})
	case job.RanIndex < before.RanIndex && story.model.RunsPages() && !isTask(before):
		return trace.Because("why.between-listeners", nil)
	case job.RanIndex < before.RanIndex:
		return trace.Because("why.nested", trace.With{"before": story.name(before), "job": story.name(job)})
	case isTask(job):
		return pair.whyTask(before, job)
	case isTask(before) || before.Follows != job.Follows:
		return pair.whyAfterTask(before, job)
	case before.Queue != job.Queue:
		return pair.whyAcrossQueues(before, job)
	}
	return pair.whyInQueue(before, job)
}

// whyFirst says why no log comes before the first, and why the next that might have does not.
func (story story) whyFirst() trace.Reason {
	job := story.jobOf(0)
	switch {
	case job == nil:
		return trace.Reason{}
	case isCall(job):
		return trace.Because("why.first-in-call", nil)
	case job.Queue == trace.Script:
		return trace.Because("why.first-in-script", nil)
	}
	if rival := story.firstRival(); rival > 0 {
		return message.Sentences(story.why(0, rival, story.Logs[0].Span), trace.Because("why.first-before", trace.With{"later": Log(story.Logs[rival])}))
	}
	return trace.Because("why.first-callback", trace.With{"job": story.name(job)})
}

// firstRival returns the next log that might have come before the first, or a negative index.
func (story story) firstRival() int {
	const nearby = 20
	return slices.IndexFunc(story.Logs[:min(len(story.Logs), nearby)], func(log trace.Log) bool {
		other := story.job(log.Job)
		return other != nil && log.Span != story.Logs[0].Span && !descends(other, story.jobOf(0), story.creator)
	})
}

// whyAcrossQueues compares a tick and a microtask that run with no task between them.
func (pair pair) whyAcrossQueues(before, job *trace.Job) trace.Reason {
	// The head of the chain that led to the later job, as it stood when the earlier one ran.
	waiting := job
	for trigger := pair.trigger(job); trigger != nil && trigger.RanIndex > before.RanIndex; trigger = pair.trigger(trigger) {
		waiting = trigger
	}
	trigger := pair.trigger(waiting)
	switch {
	case before.Queue == trace.NextTick && waiting.Queue == trace.NextTick:
		return trace.Because("why.behind-tick", trace.With{"later": pair.later, "job": pair.name(waiting)})
	case before.Queue == trace.NextTick:
		return trace.Because("why.ticks-first", nil)
	case trigger != nil && trigger.Queue == trace.Script && pair.kind == trace.ESModule:
		return trace.Because("why.module-is-microtask", nil)
	}
	return trace.Because("why.microtasks-finish", nil)
}

// whyInQueue compares two ticks, or two microtasks, that run with no task between them.
func (pair pair) whyInQueue(before, job *trace.Job) trace.Reason {
	trigger, queue := pair.trigger(job), Queue(job.Queue)
	own, others := trace.Number(len(pair.ticks(job))), trace.Number(len(pair.ticks(before)))
	switch {
	case trigger == before && job.Creator == before.ID && job.API == trace.AwaitAPI:
		return trace.Because("why.await-pauses", trace.With{"at": message.At(job.Span)})
	case trigger == before && job.Creator == before.ID:
		return trace.Because("why.queued-by-earlier", trace.With{"before": pair.name(before), "queue": queue})
	case descends(job, before, pair.trigger) && job.Queue == trace.Microtask:
		return trace.Because("why.promise-waits", trace.With{"later": pair.later, "before": pair.name(before)})
	case descends(job, before, pair.trigger):
		return trace.Because("why.queued-as-result", trace.With{"later": pair.later, "before": pair.name(before)})
	case own > others && others > 0:
		return trace.Because("why.chains-take-turns", trace.With{"earlier": pair.earlier, "count": others, "later": pair.later, "passes": own})
	case job.QueuedIndex > before.RanIndex && trigger != nil:
		return trace.Because("why.queued-after", trace.With{"earlier": pair.earlier, "trigger": pair.name(trigger), "later": pair.later, "queue": queue})
	case own == others && own > 1:
		return trace.Because("why.chain-ahead", trace.With{"queue": queue, "earlier": pair.earlier, "passes": own})
	case trigger != nil && trigger != pair.trigger(before):
		return trace.Because("why.added-later", trace.With{"queue": queue, "earlier": pair.earlier, "later": pair.later, "trigger": pair.name(trigger)})
	}
	return trace.Because("why.first-in", trace.With{"queue": queue, "earlier": pair.earlier})
}

// whyAfterTask explains a tick or microtask that comes after a task, or after that task's own.
func (pair pair) whyAfterTask(before, job *trace.Job) trace.Reason {
	origin, earlierTask := pair.origin(job), pair.host(before)
	switch {
	case origin == nil || earlierTask == nil:
		return trace.Reason{}
	case origin.RanIndex > earlierTask.RanIndex && before != earlierTask && earlierTask.Queue != trace.Script:
		first, second := pair.nameApart(earlierTask, origin)
		tasks := trace.Because("why.after-own-tasks", trace.With{"earlier": pair.earlier, "before": first, "later": pair.later, "task": second})
		return message.Sentences(pair.whyTask(earlierTask, origin), tasks)
	case origin.RanIndex > earlierTask.RanIndex:
		waits := trace.Because("why.waits-for-task", trace.With{"later": pair.later, "task": pair.name(origin)})
		return message.Sentences(pair.whyTask(before, origin), waits)
	case origin == earlierTask:
		return pair.whyAfterOwnTask(origin, job)
	case !RunsInBatches(pair.model, earlierTask.Queue):
		return trace.Because("why.held-by-error", trace.With{"later": pair.later, "queue": Queue(job.Queue), "task": pair.name(earlierTask)})
	case earlierTask.Queue == trace.Timer:
		return trace.Because("why.timer-batch", trace.With{"model": message.Model(pair.model), "queue": Queue(job.Queue)})
	}
	return trace.Because("why.immediate-batch", trace.With{"model": message.Model(pair.model), "queue": Queue(job.Queue)})
}

// whyAfterOwnTask explains a tick or microtask that comes after the task that set it off.
func (story story) whyAfterOwnTask(origin, job *trace.Job) trace.Reason {
	waiter, await, task := trace.Because("why.a-microtask", nil), trace.Flag(job.API == trace.AwaitAPI), story.name(origin)
	if job.Queue == trace.NextTick {
		waiter = trace.Because("why.a-tick", nil)
	}
	switch {
	case isCall(origin):
		return trace.Because("why.after-call", trace.With{"waiter": waiter, "await": await})
	case origin.Queue == trace.Script:
		return trace.Because("why.after-script", trace.With{"waiter": waiter, "await": await})
	case origin.Queue == trace.Process:
		return trace.Because("why.after-listeners", trace.With{"waiter": waiter, "await": await, "task": task})
	case story.callsListeners(origin):
		return trace.Because("why.after-listener", trace.With{"waiter": waiter, "await": await})
	case RunsInBatches(story.model, origin.Queue):
		return trace.Because("why.after-batch", trace.With{"waiter": waiter, "await": await, "task": task})
	}
	return trace.Because("why.after-task", trace.With{"waiter": waiter, "await": await, "task": task})
}

var processRules = map[string]trace.Reason{
	"exit":               trace.Because("why.exit", nil),
	"beforeExit":         trace.Because("why.before-exit", nil),
	"uncaughtException":  trace.Because("why.uncaught-exception", nil),
	"unhandledRejection": trace.Because("why.unhandled-rejection", nil),
}

// whyTask explains a task that comes after any job.
func (pair pair) whyTask(before, job *trace.Job) trace.Reason {
	if rule, found := processRules[job.API]; found && job.Queue == trace.Process {
		return rule
	}
	if job.Queue == trace.Outside {
		return trace.Because("why.unknown-time", trace.With{"call": callOf(job)})
	}
	if isTask(before) {
		return pair.whyNextTask(before, job)
	}
	drain := trace.Because("why.drains", trace.With{"queue": Queue(before.Queue)})
	if earlierTask := pair.host(before); earlierTask == nil || earlierTask.Queue == trace.Script && job.Queue != trace.Script {
		return drain
	}
	if origin := pair.origin(before); origin != nil && job.Creator != before.ID && origin.RanIndex < job.RanIndex {
		stems := trace.Because("why.stems-from", trace.With{"earlier": pair.earlier, "task": pair.name(origin)})
		return message.Sentences(pair.whyNextTask(origin, job), stems, drain)
	}
	return drain
}
