package bugs

import (
	"slices"
	"strings"

	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/sim/words"
	"loop-lsp/internal/trace"
)

// lostUpdate finds a write that derives from a read which another write overtook.
func (hunt *hunt) lostUpdate() {
	for _, path := range hunt.Paths {
		hunt.lostWithinCall(path)
	}
	changes := func(candidate *effect) bool {
		return writesShared(candidate) || candidate.Kind == unknown.CallsOutside && writingVerbs.Starts(candidate.Name) && !candidate.IsOwn
	}
	hunt.lostToSibling()
	for _, path := range hunt.Paths {
		hunt.lostInRecord(path)
	}
	for _, path := range hunt.overlapping(changes) {
		for _, sameArguments := range []bool{false, true} {
			for _, record := range hunt.overlaps(path, unknown.InStep, sameArguments) {
				if hunt.lostInMemory(record, hunt.inSequence(path, sameArguments)) || hunt.lostOutside(record) {
					return
				}
			}
		}
	}
}

// overtaken finds the read behind a write, and the other write that came between them.
func overtaken(record *unknown.Record, write *effect, isSame func(*effect) bool) (read, other *effect) {
	read = last(before(record, write), unknown.Reads, func(candidate *effect) bool {
		return candidate.Cell == write.Cell && isSame(candidate) && candidate.Probe.Use != probe.Tested
	})
	if read == nil || read.Task == write.Task || write.Cell.IsContent() {
		return nil, nil
	}
	return read, last(between(record, read, write), unknown.Writes, func(candidate *effect) bool { return candidate.Cell == write.Cell && !isSame(candidate) })
}

// lostInMemory judges by the same calls in sequence: there, the second one writes something else.
func (hunt *hunt) lostInMemory(record, sequence *unknown.Record) bool {
	for _, write := range record.History {
		if write.Actor != 2 || !writesShared(write) {
			continue
		}
		read, other := overtaken(record, write, func(candidate *effect) bool { return candidate.Actor == 2 })
		inTurn := twin(sequence, write, 2)
		if other == nil || inTurn == nil || other.Probe != write.Probe || inTurn.Content.Identity == write.Content.Identity ||
			twin(record, write, 2) != write {
			continue
		}
		// The read must be what differs, and not some other state.
		if seen := twin(sequence, read, 2); seen != nil && seen.Content.Identity != read.Content.Identity {
			hunt.reportLost(record, read.Probe, write.Probe, cellName(write))
			return true
		}
	}
	return false
}

func (hunt *hunt) reportLost(record *unknown.Record, read, write *probe.Probe, state trace.Code) {
	hunt.report(trace.LostUpdate, record, write,
		trace.Because("bug.lost-update", trace.With{"function": hunt.name(), "state": state}),
		step(read, trace.Because("bug.first-reads", trace.With{"state": state})),
		step(read, trace.Because("bug.second-reads", trace.With{"state": state})),
		step(write, trace.Because("bug.first-writes", trace.With{"state": state})),
		step(write, trace.Because("bug.second-undoes", nil)))
}

// lostWithinCall finds `total += await …` in callbacks that one call runs side by side.
func (hunt *hunt) lostWithinCall(path *unknown.Record) {
	for _, write := range all(path.History, unknown.Writes) {
		read, other := overtaken(path, write, func(candidate *effect) bool { return candidate.Strand == write.Strand })
		if other == nil || other.Probe != write.Probe || read.Probe.Locate().Start.Line != write.Probe.Locate().Start.Line {
			continue
		}
		state := cellName(write)
		hunt.report(trace.LostUpdate, path, write.Probe, trace.Because("bug.lost-within", trace.With{"state": state}),
			step(read.Probe, trace.Because("bug.both-read", trace.With{"state": state})),
			step(other.Probe, trace.Because("bug.one-writes", trace.With{"state": state})),
			step(write.Probe, trace.Because("bug.other-undoes", nil)))
	}
}

// readBehind finds the outside read of the key that an outside write writes back in changed form.
func readBehind(record *unknown.Record, write *effect) *effect {
	if write.Callee == nil || write.IsOwn && write.Callee.Root().IsGiven || !writingVerbs.Starts(write.Name) || len(write.Arguments) == 0 {
		return nil
	}
	return last(before(record, write), unknown.CallsOutside, func(read *effect) bool {
		if read.Actor != write.Actor || read.Callee == nil || !readingVerbs.Starts(read.Name) || read.Callee.Parent != write.Callee.Parent ||
			!slices.Equal(noun(read.Name), noun(write.Name)) && len(noun(read.Name)) > 0 && len(noun(write.Name)) > 0 {
			return false
		}
		data := write.Arguments
		if len(read.Arguments) > 0 && !sharesField(read, write) {
			if data = data[1:]; read.Arguments[0].Identity != write.Arguments[0].Identity {
				return false
			}
		}
		return read.Task < write.Task && slices.ContainsFunc(data, func(argument unknown.Snapshot) bool { return isEdited(record, argument, read, write) })
	})
}

// sharesField reports whether a write of one object holds a field that a read asked for by name.
func sharesField(read, write *effect) bool {
	asked := read.Arguments[0]
	return len(write.Arguments) == 1 && slices.ContainsFunc(write.Arguments[0].Keys, func(key string) bool {
		return slices.Contains(asked.Words, key) || slices.Contains(asked.Keys, key) && (len(asked.Unknowns) == 0 || key == "where" && writesFieldBack(write))
	})
}

// writesFieldBack reports whether a write computes a field from the field of that name in an answer.
func writesFieldBack(write *effect) bool {
	data := write.Arguments[0]
	return slices.ContainsFunc(data.Unknowns, func(part *unknown.Value) bool {
		return part.Stems(func(source *unknown.Value) bool {
			return (source != part || part.IsElement()) && source.Origin == unknown.Member && source.Parent.Origin == unknown.Answer &&
				source.Key != "id" && slices.Contains(data.Keys, source.Key)
		})
	})
}

// changesWithEachCall reports whether two calls have different changes to write. If not, neither loses one.
func (hunt *hunt) changesWithEachCall(write *effect) bool {
	return len(hunt.Entry.Function.Parameters) > 0 || passes(func(part *unknown.Value) bool { return part.IsSum || part.IsChanged() })(write)
}

func noun(name string) []string {
	return slices.DeleteFunc(words.Split(name)[1:], func(word string) bool { return word == "by" || word == "id" || word == "one" })
}

// isEdited reports whether data is what a read gave, with a change. To pass it on as it is, or to
// copy one of its fields, loses nothing.
func isEdited(record *unknown.Record, data unknown.Snapshot, read, write *effect) bool {
	return slices.ContainsFunc(data.Unknowns, func(part *unknown.Value) bool {
		isCopied := part.Origin == unknown.Member && !part.IsElement() || part == data.Unknown && part.Origin == unknown.Answer
		isChanged := part.IsChanged() || slices.ContainsFunc(between(record, read, write), func(edit *effect) bool {
			return edit.Actor == write.Actor && belongsTo(edit.Receiver, part) && (edit.Kind == unknown.Writes || edit.Kind == unknown.CallsOutside && editingVerbs.Has(edit.Name))
		})
		return part.StemsWithoutAsking(read.Result) && (!isCopied || isChanged)
	})
}

func (hunt *hunt) lostOutside(record *unknown.Record) bool {
	for _, write := range all(record.History, unknown.CallsOutside) {
		read := readBehind(record, write)
		// Two calls that edit the same file by name are rare outside a test.
		if write.Actor != 2 || read == nil || record.Plan.SameArguments && slices.Contains(noun(write.Name), "file") {
			continue
		}
		other := twin(record, write, 1)
		if other == nil || other.Index < read.Index || other.Callee != write.Callee || twin(record, read, 1) == nil || hasVersion(write) || !hunt.changesWithEachCall(write) {
			continue
		}
		// A function that reads again just before it writes has seen the other write.
		if again := last(before(record, write), unknown.CallsOutside, func(call *effect) bool { return call.Callee == read.Callee }); again.Index > other.Index {
			continue
		}
		if len(read.Arguments) == 0 || twin(record, read, 1).Arguments[0].Identity == read.Arguments[0].Identity {
			hunt.reportLost(record, read.Probe, write.Probe, text(read.Probe))
			return true
		}
	}
	return false
}

// lostInRecord finds a record that is read, has a field computed from its own old value, and is saved.
func (hunt *hunt) lostInRecord(path *unknown.Record) {
	if !hunt.mayOverlap() || takesLock(path) {
		return
	}
	for _, edit := range all(path.History, unknown.Writes) {
		loaded, content := edit.Receiver, edit.Content.Unknown
		if loaded == nil || content == nil || content.Origin != unknown.Derived || !answerTo(1)(loaded) ||
			!content.Stems(func(old *unknown.Value) bool {
				return old.Parent == loaded && strings.HasSuffix(edit.Probe.Text, "."+old.Key)
			}) {
			continue
		}
		read := loaded.Parent.Call
		save := first(after(path, edit), unknown.CallsOutside, func(call *effect) bool { return call.Name == "save" && needs(call, loaded) })
		if read == nil || save == nil || !readingVerbs.Starts(read.Name) || !content.IsSum {
			continue
		}
		for _, record := range hunt.overlaps(path, unknown.InStep, true) {
			if again, saved := twin(record, read, 2), twin(record, save, 1); again != nil && saved != nil && again.Index < saved.Index && twin(record, save, 2) != nil {
				hunt.reportLost(record, read.Probe, edit.Probe, text(edit.Probe))
				return
			}
		}
	}
}

// hasVersion reports whether a write tells the store what it expects to replace.
func hasVersion(write *effect) bool {
	return slices.ContainsFunc(write.Arguments, func(argument unknown.Snapshot) bool {
		return slices.ContainsFunc(argument.Unknowns, func(part *unknown.Value) bool { return words.Set("version etag rev revision cas").InAny(part.Key) })
	})
}
