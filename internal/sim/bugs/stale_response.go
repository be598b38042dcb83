package bugs

import (
	"slices"

	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/sim/words"
	"loop-lsp/internal/trace"
)

// staleResponse answers two different calls in reverse, and finds the older answer written last.
func (hunt *hunt) staleResponse() {
	// The other two say more exactly what is wrong with a slot that both calls write.
	if hunt.has(trace.CheckThenAct) || hunt.has(trace.LostUpdate) {
		return
	}
	writesAnswer := func(candidate *effect) bool { return writesShared(candidate) && candidate.Content.Stems(answerTo(1)) }
	for _, path := range hunt.overlapping(writesAnswer) {
		for _, record := range hunt.overlaps(path, unknown.SecondFirst, false) {
			for _, write := range record.History {
				if write.Actor == 1 && writesAnswer(write) && hunt.reportStale(path, record, write) {
					return
				}
			}
		}
	}
}

func (hunt *hunt) reportStale(path, record *unknown.Record, write *effect) bool {
	newer := last(before(record, write), unknown.Writes, touching(write, 2))
	if newer == nil || write.Cell.IsContent() || newer.Content.Identity == write.Content.Identity ||
		first(after(record, write), unknown.Writes, func(other *effect) bool { return other.Cell == write.Cell }) != nil {
		return false
	}
	answer := last(between(record, newer, write), unknown.Answers, func(candidate *effect) bool {
		return candidate.Actor == 1 && write.Content.Stems(is(candidate.Operation.Answer))
	})
	if answer == nil {
		return false
	}
	query := hunt.queryBehind(answer.Operation)
	// A write that builds on the cell adds to the newer one.
	buildsOn := first(between(record, answer, write), unknown.Reads, func(read *effect) bool { return touching(write, 1)(read) && read.Probe.Use != probe.Tested })
	// What is sent on before it is written is being saved, and not shown.
	isSaved := first(between(record, answer, write), unknown.Answers, func(later *effect) bool {
		return later.Actor == 1 && later.Operation.Call != nil && uses(later.Operation.Call, answer.Operation.Answer)
	}) != nil
	if query == nil || buildsOn != nil || write.Content.Stems(is(newer.Content.Unknown)) || isSaved || mayBeGuarded(record, write) || twin(hunt.inSequence(path, false), write, 2) == nil {
		return false
	}
	hunt.report(trace.StaleResponse, record, write.Probe,
		trace.Because("bug.stale-response", trace.With{"function": hunt.name(), "callee": text(query.Probe), "state": cellName(write)}),
		step(query.Probe, trace.Because("bug.first-asks", trace.With{"callee": text(query.Probe)})),
		step(query.Probe, trace.Because("bug.second-asks", trace.With{"callee": text(query.Probe)})),
		step(newer.Probe, trace.Because("bug.second-writes-first", trace.With{"state": cellName(newer)})),
		step(write.Probe, trace.Because("bug.first-overwrites", trace.With{"state": cellName(write)})))
	return true
}

// queryBehind finds the operation, an answer's own or one that it follows from, that asks for
// something else in each call. It gives nil if there is none, or if any of them changes something.
func (hunt *hunt) queryBehind(operation *unknown.Operation) (query *unknown.Operation) {
	changes := false
	operation.Answer.Sources(func(source *unknown.Value) bool {
		asking := source.Operation
		if asking == nil || asking.Call == nil || asking.Actor != 1 {
			return true
		}
		changes = changes || changingVerbs.Starts(asking.Call.Name) || isOrder(asking.Call)
		if query == nil && slices.ContainsFunc(asking.Call.Arguments, func(argument unknown.Snapshot) bool { return argument.Stems(hunt.varies) }) {
			query = asking
		}
		return true
	})
	if changes {
		return nil
	}
	return query
}

// isOrder reports whether a request names a method that changes something, or can be cancelled by
// whoever called the function.
func isOrder(call *effect) bool {
	return slices.ContainsFunc(call.Arguments, func(argument unknown.Snapshot) bool {
		return slices.ContainsFunc(argument.Words, words.Set("POST PUT PATCH DELETE post put patch delete").Has) ||
			slices.ContainsFunc(argument.Unknowns, func(part *unknown.Value) bool { return part.Key == "signal" || part.Key == "cancelToken" })
	})
}

// varies tests for a value that is another one when the function is called again.
func (hunt *hunt) varies(value *unknown.Value) bool {
	root := value.Root()
	switch {
	case root.Origin == unknown.Argument && root.IsGiven:
		return true
	case value.Origin != unknown.Member && value.Origin != unknown.Argument:
		return false
	case value.Key == "props" && value.Parent != nil && value.Parent.Key == "prototype":
		return true
	case hunt.Entry.Role != unknown.Overlaps:
		// What makes an effect or a watcher run again is a change in what it reads.
		return root.Origin != unknown.Ambient || root.Name == "this"
	}
	// Most of an object's state stays as it is between two calls. What a user types does not.
	return value.Key == "value" || root.Name == "this" && root == value.Parent && typedWords.InAny(value.Key)
}

// mayBeGuarded reports whether unknown state or an unknown call might be the cure.
func mayBeGuarded(record *unknown.Record, write *effect) bool {
	second := last(record.History, unknown.Starts, nil)
	for _, other := range before(record, write) {
		switch other.Kind {
		case unknown.Decides:
			isOutside := slices.ContainsFunc(other.Subjects, func(subject *unknown.Value) bool {
				root := subject.Root()
				return !subject.Stems(answerTo(1)) && (!root.IsGiven || subject.Key == "aborted") || len(other.Subjects) > 1
			})
			if other.Actor == 1 && other.Index > second.Index && !other.Probe.IsMinor && isOutside || testsOwnState(record, other) {
				return true
			}
		case unknown.CallsOutside:
			if other.Actor == 2 && (other.Name == "abort" || other.Name == "cancel") {
				return true
			}
		case unknown.Writes:
			if other.Probe.Name == "disabled" {
				return true
			}
		}
	}
	return false
}

// testsOwnState reports whether a decision is on a state hook whose setter the function calls. The
// next render would see the new value, which two calls of one closure do not.
func testsOwnState(record *unknown.Record, decision *effect) bool {
	return first(record.History, unknown.Writes, func(write *effect) bool {
		return write.Callee != nil && write.Callee.Key == "1" && write.Task == record.History[0].Task &&
			slices.ContainsFunc(decision.Subjects, func(subject *unknown.Value) bool { return belongsTo(subject, write.Callee.Parent) })
	}) != nil
}
