// Package explain gives the rule behind a position or a step, as reasons. It reads the jobs of a
// replayed order, and asks a model for its host and its rules, never for its name.
package explain

import (
	"slices"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/trace"
)

// story is one of a model's orders, replayed with the jobs that led to its logs.
type story struct {
	model trace.Model
	kind  trace.ModuleKind
	*trace.Order
}

// tell replays the usual order of a view. If that fails, the story has only the logs.
func tell(view *compare.View, replay compare.Replay, detail trace.Detail) story {
	return tellOrder(view, view.Usual(), replay, detail)
}

func tellOrder(view *compare.View, order *trace.Order, replay compare.Replay, detail trace.Detail) story {
	story := story{model: view.Model, kind: view.ModuleKind, Order: order}
	// A run that had to be killed would be again, and leave no jobs.
	if replay == nil || order.Cause.IsGuard() {
		return story
	}
	again, err := replay(view.Model, view.ModuleKind, detail, order.Choices)
	if err == nil && len(again.Orders) > 0 &&
		slices.EqualFunc(again.Orders[0].Logs, order.Logs, func(a, b trace.Log) bool { return a.Span == b.Span }) {
		story.Order = &again.Orders[0]
	}
	return story
}

// job returns the job with an ID, or nil.
func (story story) job(id int) *trace.Job {
	if index, found := slices.BinarySearchFunc(story.Jobs, id, func(job trace.Job, id int) int { return job.ID - id }); found {
		return &story.Jobs[index]
	}
	return nil
}

func (story story) jobOf(log int) *trace.Job { return story.job(story.Logs[log].Job) }

// isTask tells a job that the loop runs from the ticks and microtasks that run between those.
func isTask(job *trace.Job) bool { return job.Queue.IsTask() }

// trigger returns the job that queued a job. It ran earlier, so no walk along triggers is endless.
func (story story) trigger(job *trace.Job) *trace.Job {
	if trigger := story.job(job.Trigger); trigger != nil && trigger.RanIndex < job.RanIndex {
		return trigger
	}
	return nil
}

func (story story) creator(job *trace.Job) *trace.Job {
	if job.Creator < job.ID {
		return story.job(job.Creator)
	}
	return nil
}

// origin returns the task that set off a tick or microtask, or the job itself if it is a task.
func (story story) origin(job *trace.Job) *trace.Job {
	for job != nil && !isTask(job) {
		job = story.trigger(job)
	}
	return job
}

// callsListeners reports whether a task dispatches an event, with microtasks after each listener.
func (story story) callsListeners(job *trace.Job) bool {
	return story.model.RunsPages() && (job.Queue == trace.Event || job.Queue == trace.Message)
}

// host returns the task after which a tick or microtask ran, or the job itself if it is a task.
func (story story) host(job *trace.Job) *trace.Job {
	if isTask(job) {
		return job
	}
	return story.job(job.Follows)
}

// descends reports whether a job would not have run without an ancestor, by one kind of link.
func descends(job, ancestor *trace.Job, parent func(*trace.Job) *trace.Job) bool {
	for job != nil && job != ancestor {
		job = parent(job)
	}
	return job != nil
}

// ticks returns the microtasks that had to run one after another for a job to run, itself last.
func (story story) ticks(job *trace.Job) []*trace.Job {
	var ticks []*trace.Job
	for ; job != nil && job.Queue == trace.Microtask; job = story.trigger(job) {
		ticks = append(ticks, job)
	}
	slices.Reverse(ticks)
	return ticks
}

// adoption counts the first ticks that go on one promise taking over another's result. An await
// that cannot use its operand as it is starts with those, and then its own tick is counted too.
func adoption(ticks []*trace.Job) (count int, forAwait bool) {
	if ticks[0].API != trace.AdoptAPI && ticks[0].API != trace.ForwardAPI {
		return 0, false
	}
	for count = 1; count < len(ticks) && ticks[count].API == trace.ForwardAPI; {
		count++
	}
	if count < len(ticks) && ticks[count].API == trace.AwaitAPI && ticks[count].Span == ticks[0].Span {
		return count + 1, true
	}
	return count, false
}

// isAwait reports whether a job resumes a function that paused.
func isAwait(job *trace.Job) bool { return job.API == trace.AwaitAPI || job.API == trace.YieldAPI }

// RunsInBatches reports whether a model keeps ticks and microtasks waiting between two jobs of a queue.
func RunsInBatches(model trace.Model, queue trace.Queue) bool {
	return queue == trace.Timer && !model.DrainsAfterEachTimer || queue == trace.Immediate && !model.DrainsAfterEachImmediate
}

// followsAnswer reports whether a job had to wait for unknown code, so that its time is not known.
func (story story) followsAnswer(job *trace.Job) bool {
	for ; job != nil; job = story.trigger(job) {
		if job.Queue == trace.Outside {
			return true
		}
	}
	return false
}

// root returns the job that all the makers of a job go back to.
func (story story) root(job *trace.Job) *trace.Job {
	for story.creator(job) != nil {
		job = story.creator(job)
	}
	return job
}
