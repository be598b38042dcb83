package explain

import (
	"slices"

	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// Run is an order that was replayed with trace.Steps.
type Run struct {
	Model trace.Model
	Kind  trace.ModuleKind
	Order *trace.Order
}

// Divergence says why two models differ at a log, by the first of the user's callbacks that they run
// in another order. That also explains a log that keeps its place and prints another value. It is zero
// if they run the same callbacks up to that log.
func Divergence(this, that Run, log int) trace.Reason {
	these, those := this.callbacks(log), that.callbacks(log)
	for index := range min(len(these), len(those)) {
		if !isSameCallback(these[index], those[index]) {
			return message.Sentences(this.prefers(these[index], those[index]), that.prefers(those[index], these[index]))
		}
	}
	return trace.Reason{}
}

func (run Run) story() story { return story{run.Model, run.Kind, run.Order} }

func (story story) run() Run { return Run{story.model, story.kind, story.Order} }

func isSameCallback(this, that *trace.Job) bool {
	return this.Span == that.Span && this.Callback == that.Callback
}

// callbacks lists the jobs that run the user's code, in their order, as far as a log or else the end.
func (run Run) callbacks(log int) []*trace.Job {
	var jobs []*trace.Job
	for _, step := range run.Order.Steps {
		if step.Kind == trace.Logged && step.Log == log {
			break
		}
		if job := run.story().job(step.Job); step.Kind == trace.Started && job != nil && !job.Callback.IsZero() {
			jobs = append(jobs, job)
		}
	}
	return jobs
}

// prefers says why a run takes one job before the one that another run takes in its place.
func (run Run) prefers(job, othersChoice *trace.Job) trace.Reason {
	story := run.story()
	index := slices.IndexFunc(story.Jobs, func(rival trace.Job) bool {
		return rival.RanIndex > job.RanIndex && isSameCallback(&rival, othersChoice)
	})
	if index < 0 {
		return trace.Reason{}
	}
	rival := &story.Jobs[index]
	first, second := story.nameApart(job, rival)
	return message.Sentences(
		trace.Because("difference.runs-first", trace.With{"model": message.Model(run.Model), "first": first, "second": second}),
		pair{story, trace.Because("name.the-former", nil), trace.Because("name.the-latter", nil)}.whyJob(job, rival), story.wrappingAwait(job, rival),
	)
}
