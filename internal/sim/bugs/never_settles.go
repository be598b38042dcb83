package bugs

import (
	"slices"

	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/trace"
)

// neverSettles finds a call that finishes on one path, and on another still waits when every
// operation has answered.
func (hunt *hunt) neverSettles() {
	if len(hunt.Paths) == 0 || !hunt.Paths[0].Calls[0].IsFinished {
		return
	}
	if slices.ContainsFunc(hunt.Paths, func(path *unknown.Record) bool { return len(path.Promises) > 0 }) {
		for _, record := range hunt.failures() {
			if executor := stuckOn(record, 0); executor != nil && !isHeardOtherwise(record) && hunt.run(withoutFailure(record.Plan)).Calls[0].IsFinished {
				hunt.reportStuck(record, executor, trace.Because("bug.never-settles", trace.With{"callee": whatFailed(record), "at": executor.Strand.Probe.Locate()}))
				return
			}
		}
		hunt.stuckOnBranch()
	}
	hunt.stuckBehindFailure()
}

// isHeardOtherwise reports whether the thing that failed has a listener for its errors, which it may call too.
func isHeardOtherwise(record *unknown.Record) bool {
	failed := record.Calls[0].Failure.Call
	return failed != nil && first(record.History, unknown.Listens, func(listening *effect) bool {
		return listening.Name == "error" && listening.Receiver == failed.Receiver && listening.Operation != record.Calls[0].Failure
	}) != nil
}

// whatFailed names the call that failed, or the emitter whose listener heard of a failure.
func whatFailed(record *unknown.Record) trace.Code {
	failure := record.Calls[0].Failure
	if failure.Event != "" && failure.Call.Receiver != nil {
		return trace.Code(failure.Call.Receiver.Name)
	}
	return text(failure.Probe)
}

func withoutFailure(plan unknown.Plan) unknown.Plan {
	plan.Failing = 0
	return plan
}

// stuckOn returns the promise that a call is left waiting for, if the run simply ran dry.
func stuckOn(record *unknown.Record, index int) *unknown.Executor {
	order := &record.Outcome.Order
	if len(record.Calls) <= index || record.Calls[index].IsFinished || record.IsCut || order.Exited || order.End != trace.Done && !record.Calls[0].HasFailed {
		return nil
	}
	for _, executor := range record.Promises {
		if executor.IsPending() && executor.Strand.IsHandled() {
			return executor
		}
	}
	return nil
}

func (hunt *hunt) reportStuck(record *unknown.Record, executor *unknown.Executor, reason trace.Reason) {
	made, failed := executor.Strand.Probe, record.Calls[0].Failure.Probe
	hunt.report(trace.NeverSettles, record, failed, reason,
		step(made, trace.Because("bug.makes-promise", nil)),
		step(failed, trace.Because("bug.fails", trace.With{"callee": whatFailed(record)})),
		step(made, trace.Because("bug.stays-pending", nil)))
}

// stuckOnBranch needs an executor whose own operations are all over. A listener may be called again,
// and a function that was stored may be called by other code.
func (hunt *hunt) stuckOnBranch() {
	for _, path := range hunt.Paths[1:] {
		executor := stuckOn(path, 0)
		branch := last(path.History, unknown.Decides, nil)
		if executor == nil || branch == nil || !branch.Strand.IsWithin(executor.Strand) || path.HasLeftFunctions {
			continue
		}
		if slices.ContainsFunc(path.Operations, func(operation *unknown.Operation) bool { return !operation.CanFail || operation.Event != "" }) {
			continue
		}
		made, says := executor.Strand.Probe, path.Decisions[len(path.Decisions)-1].Says()
		hunt.report(trace.NeverSettles, path, branch.Probe, trace.Because("bug.never-settles-if", trace.With{"condition": says, "at": made.Locate()}),
			step(made, trace.Because("bug.makes-promise", nil)),
			step(branch.Probe, trace.Because("bug.takes-branch", trace.With{"condition": says})),
			step(made, trace.Because("bug.stays-pending", nil)))
		return
	}
}

// stuckBehindFailure finds a second call that waits for a first one which has failed: a lock that
// is not released, or waiters that are not told.
func (hunt *hunt) stuckBehindFailure() {
	for _, path := range hunt.Paths[:min(len(hunt.Paths), overlappedPaths)] {
		if !hunt.mayOverlap() || len(path.Operations) == 0 || !slices.ContainsFunc(path.History, writesShared) {
			continue
		}
		together := func(plan *unknown.Plan) { plan.Scenario, plan.SameArguments = unknown.InStep, true }
		sound := hunt.vary(path, together)
		if len(sound.Calls) < 2 || !sound.Calls[1].IsFinished || len(sound.Promises) == 0 {
			continue
		}
		for _, plan := range failingPlans(path) {
			together(&plan)
			record := hunt.run(plan)
			if executor := stuckOn(record, 1); executor != nil && record.Calls[0].Failure != nil {
				hunt.reportStuck(record, executor, trace.Because("bug.blocks-next", trace.With{"callee": text(record.Calls[0].Failure.Probe), "function": hunt.name()}))
				return
			}
		}
	}
}
