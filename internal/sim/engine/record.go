package engine

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// Outcome is what one run gives to the exploration.
type Outcome struct {
	// IsSelfContained and Entered are as in trace.Result.
	IsSelfContained   bool
	Entered           []trace.Span
	Order             trace.Order
	ModuleKind        trace.ModuleKind
	SyntaxError       *trace.Problem
	DirectiveProblems []trace.Problem
	// ConsoleCalls and Reachable are those of trace.Result, for this run.
	ConsoleCalls, Reachable []trace.Span

	Alternatives []Alternative
	// UnexploredFrom is the number of logs before the first alternative that was left out, or -1.
	UnexploredFrom int
	// Schedule is a hash of which task ran on which turn, and LogSchedule of which job printed where.
	Schedule, LogSchedule uint64
	// ReadClock is set when the program saw the time, which may then be in its logs.
	ReadClock bool
	// Work is the cost of the run, in steps.
	Work int
	// Course is nil unless the timing of every task is known, and Conduct is set for an Experiment.
	Course  *Course
	Conduct Conduct
}

// Record keeps what a run has shown, and ends it.
type Record struct {
	realm   *Realm
	outcome Outcome
	stopped bool
	// See reach.go.
	isInfluenced, hasExports bool
	onLog                    func(trace.Log)
	// jobs is kept when the request asks for more than the logs, and sequence orders their queueing and running.
	jobs     []*trace.Job
	sequence int
}

// Fail records an ending that does not stop the run, as an uncaught error in some hosts. The
// first one stands.
func (record *Record) Fail(ending trace.Ending) {
	if record.outcome.Order.End == trace.Done {
		record.outcome.Order.Ending = ending
	}
}

// NoteForeignAPI records that the run broke on an API of the other host. The first one stands.
func (record *Record) NoteForeignAPI(name string, span trace.Span) {
	if order := &record.outcome.Order; order.ForeignAPI == "" {
		order.ForeignAPI, order.ForeignSpan = name, span
	}
}

const maxAssumptions = 20

// Assume records that the program was given an invented value. Every later log becomes unsure.
func (record *Record) Assume(reason trace.Reason) {
	order := &record.outcome.Order
	isKnown := func(known trace.Assumption) bool { return known.Reason.Equal(reason) }
	if len(order.Assumptions) < maxAssumptions && !slices.ContainsFunc(order.Assumptions, isKnown) {
		order.Assumptions = append(order.Assumptions, trace.Assumption{Reason: reason, Span: record.realm.Places.Here(), FromLog: len(order.Logs)})
	}
}

// NoteIdleListener records a listener for a user's action that nothing fired.
func (record *Record) NoteIdleListener(listener trace.Listener) {
	record.outcome.Order.IdleListeners = append(record.outcome.Order.IdleListeners, listener)
}

// NoteMissingFile records that the program looked for a file that is not there.
func (record *Record) NoteMissingFile() { record.outcome.Order.MissesFile = true }

// NoteDirectiveProblem records a mistake in a `loop-lsp:` comment.
func (record *Record) NoteDirectiveProblem(problem trace.Problem) {
	record.outcome.DirectiveProblems = append(record.outcome.DirectiveProblems, problem)
}

func (record *Record) finish() *Outcome {
	record.outcome.Order.ReadsClock = record.outcome.ReadClock
	realm := record.realm
	outcome := record.outcome
	outcome.Work = realm.Budget.work()
	outcome.Course, outcome.Conduct = realm.Stretches.finish(&outcome.Order), realm.Watch.conduct
	if realm.Clock.machine != nil {
		outcome.Order.Choices = realm.Clock.delays
	}
	outcome.Order.Jobs = record.neededJobs()
	record.listConsoleCalls(&outcome)
	record.excuseComponent(&outcome.Order)
	return &outcome
}

type stopSignal struct{}

func (record *Record) untilStopped(run func()) {
	defer func() {
		switch problem := recover().(type) {
		case nil, stopSignal:
		case *goja.Exception:
			record.outcome.Order.Ending = Failed(problem.String())
		default:
			panic(problem)
		}
	}()
	run()
}

// Failed is the ending of a run that met a fault of the simulator's own.
func Failed(fault any) trace.Ending {
	return trace.Ending{End: trace.Unmodelled, Cause: trace.MissingModel, Reason: trace.Because("engine.failed", trace.With{"error": trace.Text(fmt.Sprint(fault))})}
}

// Stop ends the run at once. It does not return.
func (record *Record) Stop(ending trace.Ending) {
	if !record.stopped {
		record.stopped = true
		record.outcome.Order.Ending = ending
	}
	panic(stopSignal{})
}

// StopBecause ends the run as unmodelled, at the user's current call.
func (record *Record) StopBecause(reason trace.Reason) {
	record.StopAt(record.realm.Places.Here(), reason)
}

// StopAt does the same at another place.
func (record *Record) StopAt(span trace.Span, reason trace.Reason) {
	record.Stop(trace.Ending{End: trace.Unmodelled, Cause: trace.MissingModel, Reason: reason, Span: span})
}

// StopUnmodelled ends the run because it needs a real API that the model lacks. It takes the bare name.
func (record *Record) StopUnmodelled(name string) { record.StopBecause(NotModelled(name)) }

// NotModelled says that the API of that name has no model.
func NotModelled(name string) trace.Reason {
	return trace.Because("engine.not-modelled", trace.With{"name": trace.Text(name)})
}

// neededJobs returns the jobs that a log, event or step refers to, and those that led to them.
func (record *Record) neededJobs() []trace.Job {
	if len(record.jobs) == 0 {
		return nil
	}
	var wanted []int
	for _, log := range record.outcome.Order.Logs {
		wanted = append(wanted, log.Job)
	}
	for _, event := range record.outcome.Order.Events {
		wanted = append(wanted, event.Job)
	}
	for _, step := range record.outcome.Order.Steps {
		wanted = append(wanted, step.Job)
	}
	keep := make([]bool, len(record.jobs)+1)
	for len(wanted) > 0 {
		id := wanted[len(wanted)-1]
		wanted = wanted[:len(wanted)-1]
		if id != 0 && !keep[id] {
			keep[id] = true
			job := record.jobs[id-1]
			wanted = append(wanted, job.Creator, job.Trigger, job.Follows)
		}
	}
	var kept []trace.Job
	for _, job := range record.jobs {
		if keep[job.ID] {
			kept = append(kept, *job)
		}
	}
	return kept
}

// log records a log in the running thread.
func (record *Record) log(log trace.Log) {
	realm, order := record.realm, &record.outcome.Order
	realm.Threads.orderLog()
	log.Time = Milliseconds(realm.Clock.Now())
	record.Event(trace.Site{Kind: trace.LogSite, Span: log.Span}, "")
	order.Logs = append(order.Logs, log)
	realm.Watch.noteLog(log.Span)
	record.step(trace.Logged, realm.Jobs.current)
	if record.onLog != nil {
		record.onLog(log)
	}
}
