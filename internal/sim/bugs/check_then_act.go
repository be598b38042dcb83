package bugs

import (
	"slices"

	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/trace"
)

// checkThenAct finds two equal calls that both fill a slot, where one after the other only the first does.
func (hunt *hunt) checkThenAct() {
	for _, path := range hunt.overlapping(writesShared) {
		if hunt.IsComponent && raisesFlag(path) {
			continue
		}
		sequence := hunt.inSequence(path, true)
		// A test that only the second call makes, such as whether a token has expired, may go either way.
		isNew := func(decision unknown.Decision) bool {
			return decision.Actor == 2 && !slices.ContainsFunc(path.Decisions, func(other unknown.Decision) bool { return other.Probe == decision.Probe })
		}
		if index := slices.IndexFunc(sequence.Decisions, isNew); index >= 0 && countOperations(sequence, 2) >= len(path.Operations) {
			sequence = hunt.run(sequence.Plan.With(sequence.Decisions[index].Probe.ID, !sequence.Decisions[index].Outcome))
		}
		if len(sequence.Calls) < 2 || sequence.Calls[1].HasCrashed {
			continue
		}
		for _, record := range hunt.overlaps(path, unknown.InStep, true) {
			for _, write := range record.History {
				if write.Actor == 2 && writesShared(write) && twin(sequence, write, 2) == nil && hunt.reportSecondFill(record, sequence, write) {
					return
				}
			}
		}
	}
}

func (hunt *hunt) reportSecondFill(record, sequence *unknown.Record, write *effect) bool {
	filled := last(before(record, write), unknown.Writes, touching(write, 1))
	if filled == nil || filled.Probe != write.Probe {
		return false
	}
	check := last(before(record, filled), unknown.Reads, touching(write, 2))
	if check == nil || check.Task == write.Task {
		return false
	}
	repeated := first(between(record, check, write), unknown.CallsOutside, func(call *effect) bool {
		// To ask a question twice, and to note the same constant twice, does no harm.
		isQuestion := len(write.Content.Unknowns) == 0 && call.Result != nil && first(after(record, call), unknown.Decides, func(decision *effect) bool {
			return slices.ContainsFunc(decision.Subjects, func(subject *unknown.Value) bool { return subject.Parent == call.Result })
		}) != nil
		return call.Actor == 2 && call.Result != nil && !isQuestion && (call.Result.Operation != nil || isCalledBack(record, call)) &&
			twin(sequence, call, 1) != nil && twin(sequence, call, 2) == nil
	})
	if repeated == nil {
		return false
	}
	state, callee := cellName(check), text(repeated.Probe)
	hunt.report(trace.CheckThenAct, record, write.Probe,
		trace.Because("bug.check-then-act", trace.With{"function": hunt.name(), "state": state, "callee": callee}),
		step(check.Probe, trace.Because("bug.first-checks", trace.With{"state": state})),
		step(repeated.Probe, trace.Because("bug.first-asks", trace.With{"callee": callee})),
		step(check.Probe, trace.Because("bug.second-checks", trace.With{"state": state})),
		step(repeated.Probe, trace.Because("bug.second-repeats", trace.With{"callee": callee})),
		step(write.Probe, trace.Because("bug.both-fill", trace.With{"state": state})))
	return true
}

// raisesFlag reports whether a call sets a flag before it first waits. A template may disable a button by it.
func raisesFlag(path *unknown.Record) bool {
	return first(path.History, unknown.Writes, func(write *effect) bool {
		return writesShared(write) && write.Task == path.History[0].Task && write.Content.IsTrue
	}) != nil
}

func isCalledBack(record *unknown.Record, call *effect) bool {
	return slices.ContainsFunc(record.Operations, func(operation *unknown.Operation) bool { return operation.Call == call })
}

func countOperations(record *unknown.Record, actor int) int {
	return len(slices.DeleteFunc(slices.Clone(record.Operations), func(operation *unknown.Operation) bool { return operation.Actor != actor }))
}
