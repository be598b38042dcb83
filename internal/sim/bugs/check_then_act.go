package bugs

import (
	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/trace"
)

// checkThenAct finds two equal calls that both fill a slot, where one after the other only the first does.
func (hunt *hunt) checkThenAct() {
	for _, path := range hunt.overlapping(writesShared) {
		sequence := hunt.inSequence(path, true)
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
		return call.Actor == 2 && call.Result != nil && (call.Result.Operation != nil || isCalledBack(record, call)) &&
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

func isCalledBack(record *unknown.Record, call *effect) bool {
	for _, operation := range record.Operations {
		if operation.Call == call {
			return true
		}
	}
	return false
}
