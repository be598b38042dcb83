package engine

import (
	"slices"

	"loop-lsp/internal/trace"
)

func (record *Record) keepsSteps() bool {
	return record.realm.Request.Detail == trace.Steps && !record.outcome.Order.StepsCut
}

// step records a step of the timeline and returns it, or nil if steps are not being kept.
func (record *Record) step(kind trace.StepKind, job *Job) *trace.Step {
	realm := record.realm
	order := &record.outcome.Order
	if !record.keepsSteps() {
		return nil
	}
	if len(order.Steps) >= trace.MaxSteps {
		order.StepsCut = true
		return nil
	}
	step := trace.Step{Kind: kind, Job: job.ID(), Time: Milliseconds(realm.Clock.Now()), Turn: realm.Jobs.turn, Phase: realm.Jobs.phase}
	switch kind {
	case trace.Logged:
		step.Log, step.Stack = len(order.Logs)-1, realm.Places.stack()
	case trace.Waiting, trace.Queued, trace.Cancelled, trace.Passed:
		step.Stack = realm.Places.stack()
	}
	// The code of an on… attribute does not announce itself, nor does a generator that built-in code
	// resumes. Each is known by its first call.
	current := realm.Jobs.current
	if len(step.Stack) > 0 && current != nil && (current.Queue == trace.Event || current.record.IsBuiltIn) && (current.record.Callback.IsZero() || current.hasReturned) {
		outermost := step.Stack[len(step.Stack)-1]
		record.noteCall(current, &Place{Span: outermost.Span, Function: outermost.Function})
	}
	order.Steps = append(order.Steps, step)
	return &order.Steps[len(order.Steps)-1]
}

// Report records that the console shows an error which nothing handled. That is no log, and has no number.
func (record *Record) Report(text string, span trace.Span) {
	if step := record.step(trace.Reported, record.realm.Jobs.current); step != nil {
		step.Text, step.Span = text, span
	}
}

// noteCheckpoint sees microtasks about to run. Within a task, that is because its code has returned.
func (record *Record) noteCheckpoint() {
	if job := record.realm.Jobs.current; job != nil && job.record != nil && !job.hasReturned {
		job.hasReturned = true
		record.step(trace.Returned, job)
	}
}

// noteCall sees a job that is being recorded enter one of the user's functions.
func (record *Record) noteCall(job *Job, function *Place) {
	if job.record.Callback.IsZero() {
		job.record.Callback, job.record.Function = function.Span, function.Function
	}
	isNext := job.hasReturned || job.called != nil
	if job.called, job.hasReturned = function, false; isNext {
		if step := record.step(trace.Called, job); step != nil {
			step.Span, step.Stack = function.Span, []trace.StackFrame{{Function: function.Function, Span: function.Span}}
		}
	}
}

// notePassing sees a promise's job that has no callback to call.
func (job *Job) notePassing() {
	if job != nil && job.record != nil {
		job.record.PassesOn = true
	}
}

// whilePausing runs the work of an await. The interpreter has taken the function off its stack by then,
// and the language has not, so the steps of that work get its frame back.
func (record *Record) whilePausing(await *Place, work func()) {
	if record.realm.Request.Detail != trace.Steps || await == nil || await.isBorrowed {
		work()
		return
	}
	order := &record.outcome.Order
	from, depth := len(order.Steps), len(record.realm.Places.stack())
	work()
	for index := min(from, len(order.Steps)); index < len(order.Steps); index++ {
		if step := &order.Steps[index]; len(step.Stack) >= depth && len(step.Stack) < maxRecordedFrames {
			step.Stack = slices.Insert(step.Stack, len(step.Stack)-depth, trace.StackFrame{Function: await.Function, Span: await.Span})
		}
	}
}

// NoteFailure records that a job of unknown code answers with an error.
func (job *Job) NoteFailure() {
	if job != nil && job.record != nil {
		job.record.Fails = true
	}
}

// NoteFailedCall records that the call whose return was just passed has thrown or rejected.
func (record *Record) NoteFailedCall() {
	if steps := record.outcome.Order.Steps; len(steps) > 0 && steps[len(steps)-1].Kind == trace.Passed {
		steps[len(steps)-1].Fails = true
	}
}
