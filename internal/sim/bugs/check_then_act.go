package bugs

import (
	"slices"

	"loop-lsp/internal/sim/probe"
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
		if index := slices.IndexFunc(sequence.Decisions, testsWhatFirstLeft); index >= 0 && countOperations(sequence, 2) >= len(path.Operations) {
			sequence = hunt.vary(sequence, func(plan *unknown.Plan) { plan.Doubted = sequence.Decisions[index].Probe.ID })
		}
		if len(sequence.Calls) < 2 || sequence.Calls[1].HasCrashed {
			continue
		}
		for _, record := range hunt.overlaps(path, unknown.InStep, true) {
			if hunt.reportUseWhileFilling(record, sequence) {
				return
			}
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
	// To clear or change a value twice is another matter than to fill a slot, or to spend a balance, twice.
	if held, written := check.Content.Unknown, write.Content.Unknown; held != nil && !held.IsFalsy() && (written == nil || !written.IsSum) {
		return false
	}
	if check.Content.Unknown == nil && check.Content.IsObject() && !check.Cell.IsContent() && sequence.Plan.Doubted == 0 {
		return false
	}
	repeated := first(between(record, check, write), unknown.CallsOutside, func(call *effect) bool {
		// To ask a question twice, and to note the same constant twice, does no harm.
		isQuestion := len(write.Content.Unknowns) == 0 && call.Result != nil && first(after(record, call), unknown.Decides, func(decision *effect) bool {
			isWritten := decision.Probe.Locate().Start.Line == write.Probe.Locate().Start.Line
			return slices.ContainsFunc(decision.Subjects, func(subject *unknown.Value) bool {
				return subject.Parent == call.Result || isWritten && subject.Stems(answerTo(2))
			})
		}) != nil
		// Code in callback style seldom shares a pending read, and loses only time by it.
		return call.Actor == 2 && call.Result != nil && !isQuestion && (call.Result.Operation != nil || isCalledBack(record, call) && changingVerbs.Starts(call.Name)) &&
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

// reportUseWhileFilling finds a second call that skips the filling of a slot, as a flag tells it to,
// and uses the slot without waiting for it.
func (hunt *hunt) reportUseWhileFilling(record, sequence *unknown.Record) bool {
	isEmptyObject := func(read *effect) bool {
		return read.Actor == 2 && !read.IsOwn && read.Content.IsNullish && read.Probe.Use == probe.Dereferenced
	}
	use := first(record.History, unknown.Reads, isEmptyObject)
	if use == nil || twin(record, use, 1) != nil && twin(record, use, 1).Index < use.Index || twin(sequence, use, 2) == nil || isEmptyObject(twin(sequence, use, 2)) {
		return false
	}
	filled := first(after(record, use), unknown.Writes, touching(use, 1))
	if filled == nil || lastWait(between(record, use, filled)) == nil {
		return false
	}
	state, wait := cellName(use), lastWait(between(record, use, filled)).Probe
	hunt.report(trace.UsedBeforeSettled, record, use.Probe,
		trace.Because("bug.used-while-filling", trace.With{"function": hunt.name(), "callee": text(wait), "state": state}),
		step(wait, trace.Because("bug.first-asks", trace.With{"callee": text(wait)})),
		step(use.Probe, trace.Because("bug.uses-early", trace.With{"state": state})),
		step(filled.Probe, trace.Because("bug.fills-late", trace.With{"state": state})))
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

// testsWhatFirstLeft reports whether the second call decides on something that the first call did not,
// and that is no answer of its own: whether the token has expired, or the balance is still enough.
func testsWhatFirstLeft(decision unknown.Decision) bool {
	return decision.Actor == 2 && !decision.Probe.IsMinor && !slices.ContainsFunc(decision.Subjects, func(subject *unknown.Value) bool { return subject.Stems(answerTo(2)) })
}
