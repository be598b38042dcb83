package bugs

import (
	"slices"

	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/sim/words"
	"loop-lsp/internal/trace"
)

// earlyRead finds a value that is used for the last time before the work that fills it. It is
// not-waited-for if that work is an async function, and used-before-settled if it is a callback.
func (hunt *hunt) earlyRead() {
	var records []*unknown.Record
	for _, path := range hunt.Paths {
		records = append(records, hunt.slowly(path))
	}
	if slices.ContainsFunc(hunt.Paths, dropsWork) {
		records = append(records, hunt.failures()...)
	}
	if heard := hunt.calledBack(); heard != nil && !slices.ContainsFunc(heard.History, mayCallBackAtOnce) {
		records = append(records, heard)
	}
	for _, record := range records {
		for _, write := range all(record.History, unknown.Writes) {
			if write.Callee != nil || write.Receiver != nil || write.Task == record.History[0].Task || words.Set("splice pop shift delete clear").Has(write.Probe.Name) {
				continue
			}
			// A parser often takes a callback in Node's style, and calls it at once.
			if use, branch := earlyUse(record, write); use != nil && !words.Set("parse").Starts(branch.Probe.Name) {
				hunt.reportEarly(record, write, use, branch)
			}
		}
	}
}

// mayCallBackAtOnce tests for a call that feeds an emitter, as of a parser, or makes a request synchronous.
func mayCallBackAtOnce(call *effect) bool {
	return call.Kind == unknown.CallsOutside && (words.Set("write parse emit dispatch trigger").Starts(call.Name) ||
		call.Name == "open" && len(call.Arguments) > 2 && !call.Arguments[2].IsTrue ||
		slices.ContainsFunc(call.Arguments, func(argument unknown.Snapshot) bool { return slices.Contains(argument.Keys, "async") }))
}

// earlyUse returns the use, and the strand that it did not wait for.
func earlyUse(record *unknown.Record, write *effect) (*effect, *unknown.Strand) {
	for _, use := range slices.Backward(record.History) {
		isRead := use.Kind == unknown.Reads && (use.Cell == write.Cell || write.IsOwn && use.Cell.IsContent() && use.Cell.SharesHolder(write.Cell))
		passed := passedOn(use, write)
		if !isRead && !passed {
			continue
		}
		branch := branchOf(write.Strand, use.Strand)
		switch {
		case branch == nil:
			continue
		case use.Index > write.Index || use.Index < branch.Start || !isUnawaited(branch, use):
		case passed:
			return use, branch
		case use.Content.IsEmpty && isMeant(use, write, branch):
			return use, branch
		}
		return nil, nil
	}
	return nil, nil
}

// passedOn reports whether an effect returns or hands over the call's own collection that a
// write goes to. An object that is filled later may be meant to be watched.
func passedOn(use, write *effect) bool {
	holds := func(seen unknown.Snapshot) bool { return seen.Holds(write.Cell) && seen.Functions == 0 }
	isPassed := use.Kind == unknown.Returns && holds(use.Content) || use.Kind == unknown.CallsOutside && slices.ContainsFunc(use.Arguments, holds)
	return write.IsOwn && isPassed &&
		(write.Cell.IsContent() || write.Probe.Kind == probe.Method || slices.ContainsFunc(ancestors(write.Strand), isLoopBody))
}

func isLoopBody(strand *unknown.Strand) bool { return strand.IsCallback && strand.Function != nil }

func ancestors(strand *unknown.Strand) (line []*unknown.Strand) {
	for ; strand != nil; strand = strand.Parent {
		line = append(line, strand)
	}
	return line
}

// branchOf returns the strand by which a writer branched off from a reader, or nil if it did not.
func branchOf(writer, reader *unknown.Strand) *unknown.Strand {
	for ; writer != nil; writer = writer.Parent {
		if writer.Parent == reader && reader != nil {
			return writer
		}
	}
	return nil
}

// isUnawaited reports whether the user of a value gave a strand no chance to fill it.
func isUnawaited(branch *unknown.Strand, use *effect) bool {
	if branch.HasPromise() {
		return branch.IsDropped()
	}
	return branch.Job == use.Job && branch.Probe != nil
}

// isMeant reports whether a read wants the value that the write gives. A flag is meant to be tested
// before it is set, and shared state is often returned while it is being refreshed.
func isMeant(read, write *effect, branch *unknown.Strand) bool {
	if read.Probe.Use == probe.Tested && len(write.Content.Unknowns) == 0 && !isLoopBody(branch) {
		return false
	}
	if !write.IsOwn {
		return branch.Function != nil && read.Content.IsNullish && read.Probe.Use == probe.Dereferenced
	}
	variable := read.Probe.Variable
	return variable == nil || !slices.ContainsFunc(variable.Readers, func(reader *probe.Function) bool {
		return reader != read.Probe.Function && reader != write.Probe.Function
	})
}

func (hunt *hunt) reportEarly(record *unknown.Record, write, use *effect, branch *unknown.Strand) {
	started, state := branch.Probe, cellName(write)
	used := step(use.Probe, trace.Because("bug.uses-early", trace.With{"state": state}))
	filled := step(write.Probe, trace.Because("bug.fills-late", trace.With{"state": state}))
	if branch.Function != nil {
		hunt.report(trace.NotWaitedFor, record, started,
			trace.Because("bug.read-under", trace.With{"dropped": text(started), "state": state, "at": use.Probe.Locate()}),
			step(started, trace.Because("bug.drops", trace.With{"dropped": text(started)})), used, filled)
		return
	}
	hunt.report(trace.UsedBeforeSettled, record, use.Probe,
		trace.Because("bug.read-before-callback", trace.With{"state": state, "at": write.Probe.Locate()}),
		step(started, trace.Because("bug.takes-callback", trace.With{"callee": text(started)})), used, filled)
}
