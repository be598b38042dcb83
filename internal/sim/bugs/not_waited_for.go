package bugs

import (
	"slices"
	"strings"

	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/sim/words"
	"loop-lsp/internal/trace"
)

// droppedAround returns the outermost strand around an effect whose promise nothing waits for, or nil.
func droppedAround(strand *unknown.Strand) (dropped *unknown.Strand) {
	for ; strand != nil; strand = strand.Parent {
		if strand.IsDropped() {
			dropped = strand
		}
	}
	for dropped != nil && dropped.Before != nil && dropped.Before.Probe != nil {
		dropped = dropped.Before
	}
	return dropped
}

func dropsWork(path *unknown.Record) bool {
	return slices.ContainsFunc(path.Strands, (*unknown.Strand).IsDropped)
}

// slowly runs a path so that what was started first answers last, if it drops any work.
func (hunt *hunt) slowly(path *unknown.Record) *unknown.Record {
	if !dropsWork(path) {
		return path
	}
	return hunt.vary(path, func(plan *unknown.Plan) { plan.Prefers = unknown.NewestAnswer })
}

// notWaitedFor finds dropped work whose caller goes on to close what it uses, or to end the test.
func (hunt *hunt) notWaitedFor() {
	for _, path := range hunt.Paths {
		record := hunt.slowly(path)
		for _, closing := range all(record.History, unknown.CallsOutside) {
			if closing.Receiver != nil && (closingVerbs.Has(closing.Name) || closing.Probe.Text == "process.exit") && droppedAround(closing.Strand) == nil {
				hunt.closesUnderWork(record, closing)
				hunt.closesUnderCall(record, closing)
			}
			hunt.overtakesWrite(record, closing)
		}
		if hunt.Entry.Role == unknown.Test {
			hunt.endsTestEarly(record)
			hunt.dropsCheck(record)
		}
	}
}

func (hunt *hunt) closesUnderWork(record *unknown.Record, closing *effect) {
	isExit := closing.Name == "exit"
	var work *probe.Probe
	var dropped *unknown.Strand
	if late := first(after(record, closing), unknown.CallsOutside, func(call *effect) bool {
		strand := droppedAround(call.Strand)
		return strand != nil && strand.Start <= closing.Index && needs(call, closing.Receiver) && !closingVerbs.Has(call.Name)
	}); late != nil {
		work, dropped = late.Probe, droppedAround(late.Strand)
	}
	for _, operation := range record.Operations {
		strand := droppedAround(operation.Strand)
		isPending := first(before(record, closing), unknown.Answers, func(answer *effect) bool { return answer.Operation == operation }) == nil
		// To end, stop or cancel a thing is how pending work on it is meant to be brought to its end.
		isUsed := operation.Call != nil && needs(operation.Call, closing.Receiver) && releasingVerbs.Has(closing.Name) && strand != nil && strand.Function != nil
		if work == nil && strand != nil && isPending && operation.IsSure && operation.Strand.Start <= closing.Index && (isExit || isUsed) {
			work, dropped = operation.Probe, strand
		}
	}
	if work != nil {
		hunt.reportClosed(record, dropped.Probe, work, closing)
	}
}

// releasingVerbs take away what pending work needs.
const releasingVerbs words.Set = "close commit release disconnect destroy quit dispose end"

// closesUnderCall finds the same for an outside call whose own promise is dropped.
func (hunt *hunt) closesUnderCall(record *unknown.Record, closing *effect) {
	call := last(before(record, closing), unknown.CallsOutside, func(candidate *effect) bool { return candidate.Receiver == closing.Receiver })
	if call == nil || call.Task != closing.Task || call.Result.Operation != nil || !releasingVerbs.Has(closing.Name) || isCalledBack(record, call) ||
		closingVerbs.Starts(call.Name) || words.Set("on once emit write log set use add").Starts(call.Name) || closing.Name == "end" {
		return
	}
	isRepeated := call.Probe.IsInLoop || call.Probe.Function != closing.Probe.Function && call.Probe.Function.Name == ""
	isDropped := call.Probe.Use == probe.Dropped || call.Probe.Use == probe.Returned && isRepeated
	if isDropped && (record.Table.IsAwaited(call.Probe) || isRepeated && record.Table.IsPromised(call.Probe)) {
		hunt.reportClosed(record, call.Probe, call.Probe, closing)
	}
}

// overtakesWrite finds a call that reads, moves or removes what dropped work has yet to write. A
// connection keeps its requests in order, so that work must be on a file, or not even have asked yet.
func (hunt *hunt) overtakesWrite(record *unknown.Record, call *effect) {
	isRemoval := words.Set("rm rmdir").Starts(call.Name)
	if len(call.Arguments) == 0 || call.Callee == nil || droppedAround(call.Strand) != nil || !isRemoval && !readingVerbs.Starts(call.Name) && call.Name != "rename" {
		return
	}
	target := call.Arguments[0]
	for _, answer := range all(after(record, call), unknown.Answers) {
		write, dropped := answer.Operation.Call, droppedAround(answer.Operation.Strand)
		if write == nil || write.Callee == nil || len(write.Arguments) == 0 || dropped == nil || dropped.Function == nil || dropped.Start > call.Index ||
			write.Callee.Parent != call.Callee.Parent || !writingVerbs.Starts(write.Name) && !words.Set("copy append").Starts(write.Name) ||
			write.Index < call.Index && !words.Set("file").InAny(write.Name) {
			continue
		}
		isInside := isRemoval && target.Unknown != nil && passes(is(target.Unknown))(write)
		if isInside || write.Arguments[0].Identity == target.Identity {
			hunt.reportClosed(record, dropped.Probe, write.Probe, call)
		}
	}
}

// dropsCheck finds an assertion on a promise that the test neither awaits nor returns.
func (hunt *hunt) dropsCheck(record *unknown.Record) {
	for _, check := range all(record.History, unknown.CallsOutside) {
		parts := strings.Split(check.Probe.Text, ".")
		if check.Probe.Use == probe.Dropped && words.Set("expect assert").Has(firstWord(check.Probe.Text)) && !words.Set("notify then catch").Has(check.Name) &&
			slices.ContainsFunc(parts, words.Set("rejects resolves doesNotReject eventually").Has) {
			hunt.report(trace.NotWaitedFor, record, check.Probe,
				trace.Because("bug.check-dropped", trace.With{"dropped": text(check.Probe)}),
				step(check.Probe, trace.Because("bug.drops", trace.With{"dropped": text(check.Probe)})),
				hunt.endStep(trace.Because("bug.test-passes", nil)))
		}
	}
}

func (hunt *hunt) reportClosed(record *unknown.Record, dropped, work *probe.Probe, closing *effect) {
	hunt.report(trace.NotWaitedFor, record, dropped,
		trace.Because("bug.closed-under", trace.With{"dropped": text(dropped), "closing": text(closing.Probe), "callee": text(work)}),
		step(dropped, trace.Because("bug.drops", trace.With{"dropped": text(dropped)})),
		step(closing.Probe, trace.Because("bug.goes-on", trace.With{"closing": text(closing.Probe)})),
		step(work, trace.Because("bug.still-at-work", trace.With{"callee": text(work)})))
}

func (hunt *hunt) endsTestEarly(record *unknown.Record) {
	end := first(record.History, unknown.Finishes, nil)
	// A test that takes a callback ends when it calls that.
	if end == nil || slices.ContainsFunc(hunt.Entry.Function.Parameters, func(name string) bool { return callbackNames.Has(name) }) {
		return
	}
	check := first(after(record, end), unknown.CallsOutside, func(call *effect) bool {
		return words.Set("expect assert should").Starts(firstWord(call.Probe.Text)) && droppedAround(call.Strand) != nil
	})
	if check != nil {
		dropped := droppedAround(check.Strand).Probe
		hunt.report(trace.NotWaitedFor, record, dropped,
			trace.Because("bug.test-ends", trace.With{"dropped": text(dropped), "at": check.Probe.Locate()}),
			step(dropped, trace.Because("bug.drops", trace.With{"dropped": text(dropped)})),
			hunt.endStep(trace.Because("bug.test-passes", nil)),
			step(check.Probe, trace.Because("bug.checks-late", nil)))
	}
}

func (hunt *hunt) endStep(reason trace.Reason) trace.WitnessStep {
	return trace.WitnessStep{Span: hunt.Entry.Function.LocateEnd(), Reason: reason}
}

func firstWord(text string) string {
	if end := strings.IndexAny(text, ".("); end >= 0 {
		return text[:end]
	}
	return text
}
