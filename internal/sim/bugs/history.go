package bugs

import (
	"slices"

	"loop-lsp/internal/sim/unknown"
)

type (
	effect  = unknown.Effect
	history = []*unknown.Effect
)

// first returns the first effect of a kind that passes a test, or nil.
func first(effects history, kind unknown.EffectKind, test func(*effect) bool) *effect {
	for _, candidate := range effects {
		if candidate.Kind == kind && (test == nil || test(candidate)) {
			return candidate
		}
	}
	return nil
}

func last(effects history, kind unknown.EffectKind, test func(*effect) bool) *effect {
	for _, candidate := range slices.Backward(effects) {
		if candidate.Kind == kind && (test == nil || test(candidate)) {
			return candidate
		}
	}
	return nil
}

func all(effects history, kind unknown.EffectKind) (found history) {
	for _, candidate := range effects {
		if candidate.Kind == kind {
			found = append(found, candidate)
		}
	}
	return found
}

func before(record *unknown.Record, end *effect) history  { return record.History[:end.Index] }
func after(record *unknown.Record, start *effect) history { return record.History[start.Index+1:] }

func between(record *unknown.Record, start, end *effect) history {
	return record.History[min(start.Index+1, end.Index):end.Index]
}

// touching tests for an effect of one call on the cell of another effect.
func touching(other *effect, actor int) func(*effect) bool {
	return func(candidate *effect) bool { return candidate.Cell == other.Cell && candidate.Actor == actor }
}

// twin finds, in another run, the last time that a call passed an effect's probe.
func twin(record *unknown.Record, of *effect, actor int) *effect {
	return last(record.History, of.Kind, func(candidate *effect) bool { return candidate.Probe.ID == of.Probe.ID && candidate.Actor == actor })
}

func writesShared(candidate *effect) bool {
	return candidate.Kind == unknown.Writes && !candidate.IsOwn
}

// isWait tests for the end of a wait that surely takes a task.
func isWait(candidate *effect) bool {
	return candidate.Kind == unknown.Fires || candidate.Kind == unknown.Answers && candidate.Operation.IsSure
}

func lastWait(effects history) *effect {
	for _, candidate := range slices.Backward(effects) {
		if isWait(candidate) {
			return candidate
		}
	}
	return nil
}

// answerTo tests for the answer to one of a call's operations.
func answerTo(actor int) func(*unknown.Value) bool {
	return func(value *unknown.Value) bool {
		return value.Origin == unknown.Answer && value.Parent.Operation != nil && value.Parent.Operation.Actor == actor
	}
}

func is(value *unknown.Value) func(*unknown.Value) bool {
	return func(other *unknown.Value) bool { return other == value }
}

// belongsTo reports whether a value is another, or is reached from it by members and calls.
func belongsTo(value, owner *unknown.Value) bool {
	for ; value != nil; value = value.Parent {
		if value == owner {
			return true
		}
	}
	return false
}

// uses reports whether an outside call is made on a value, or is given it.
func uses(call *effect, value *unknown.Value) bool {
	return belongsTo(call.Callee, value) || slices.ContainsFunc(call.Arguments, func(argument unknown.Snapshot) bool {
		return slices.ContainsFunc(argument.Unknowns, func(given *unknown.Value) bool { return belongsTo(given, value) })
	})
}

// needs is like uses, but to be given only a member of the value, such as a process's pid, is not enough.
func needs(call *effect, value *unknown.Value) bool {
	return belongsTo(call.Callee, value) || slices.ContainsFunc(call.Arguments, func(argument unknown.Snapshot) bool { return argument.Holding(value) })
}
