package engine

import (
	"slices"

	"loop-lsp/internal/trace"
)

// Outcome is what one run gives to the exploration.
type Outcome struct {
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
}

// Fail records an ending that does not stop the run, as an uncaught error in the browser. The
// first one stands.
func (realm *Realm) Fail(ending trace.Ending) {
	if realm.outcome.Order.End == trace.Done {
		realm.outcome.Order.Ending = ending
	}
}

// NoteForeignAPI records that the run broke on an API of the other host. The first one stands.
func (realm *Realm) NoteForeignAPI(name string, span trace.Span) {
	if order := &realm.outcome.Order; order.ForeignAPI == "" {
		order.ForeignAPI, order.ForeignSpan = name, span
	}
}

const maxAssumptions = 20

// Assume records that the program was given an invented value. Every later log becomes unsure.
func (realm *Realm) Assume(sentence string) { realm.assume(trace.Verbatim(sentence)) }

func (realm *Realm) assume(reason trace.Reason) {
	order := &realm.outcome.Order
	isKnown := func(known trace.Assumption) bool { return known.Reason.Equal(reason) }
	if len(order.Assumptions) < maxAssumptions && !slices.ContainsFunc(order.Assumptions, isKnown) {
		order.Assumptions = append(order.Assumptions, trace.Assumption{Reason: reason, Span: realm.Here(), FromLog: len(order.Logs)})
	}
}

// NoteIdleListener records a listener for a user's action that nothing fired.
func (realm *Realm) NoteIdleListener(listener trace.Listener) {
	realm.outcome.Order.IdleListeners = append(realm.outcome.Order.IdleListeners, listener)
}

// NoteDirectiveProblem records a mistake in a `loop-lsp:` comment.
func (realm *Realm) NoteDirectiveProblem(problem trace.Problem) {
	realm.outcome.DirectiveProblems = append(realm.outcome.DirectiveProblems, problem)
}

func (realm *Realm) finish() *Outcome {
	outcome := realm.outcome
	outcome.Work = realm.work()
	outcome.Order.Jobs = realm.recordedJobs()
	for _, loaded := range realm.scripts {
		if loaded.Path != realm.Request.Path {
			continue
		}
		for _, call := range loaded.ConsoleCalls {
			outcome.ConsoleCalls = append(outcome.ConsoleCalls, call.Span)
			if loaded.isReachable(call.Function, map[int]bool{}) {
				outcome.Reachable = append(outcome.Reachable, call.Span)
			}
		}
	}
	return &outcome
}
