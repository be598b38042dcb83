package bugs

import (
	"slices"

	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/sim/unknown"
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

// slowly runs a path so that what was started first answers last, if it drops any work.
func (hunt *hunt) slowly(path *unknown.Record) *unknown.Record {
	if !slices.ContainsFunc(path.Strands, (*unknown.Strand).IsDropped) {
		return path
	}
	return hunt.vary(path, func(plan *unknown.Plan) { plan.Prefers = unknown.NewestAnswer })
}

// notWaitedFor finds dropped work whose caller goes on to close what it uses, or to end the test.
func (hunt *hunt) notWaitedFor() {
	for _, path := range hunt.Paths {
		record := hunt.slowly(path)
		for _, closing := range all(record.History, unknown.CallsOutside) {
			if closing.Receiver != nil && (closingVerbs.has(closing.Name) || closing.Probe.Text == "process.exit") && droppedAround(closing.Strand) == nil {
				hunt.closesUnderWork(record, closing)
				hunt.closesUnderCall(record, closing)
			}
		}
		if hunt.Entry.Role == unknown.Test {
			hunt.endsTestEarly(record)
		}
	}
}

func (hunt *hunt) closesUnderWork(record *unknown.Record, closing *effect) {
	isExit := closing.Name == "exit"
	var work *probe.Probe
	var dropped *unknown.Strand
	if late := first(after(record, closing), unknown.CallsOutside, func(call *effect) bool {
		strand := droppedAround(call.Strand)
		return strand != nil && strand.Start <= closing.Index && belongsTo(call.Callee, closing.Receiver) && !closingVerbs.has(call.Name)
	}); late != nil {
		work, dropped = late.Probe, droppedAround(late.Strand)
	}
	for _, operation := range record.Operations {
		strand := droppedAround(operation.Strand)
		isPending := first(before(record, closing), unknown.Answers, func(answer *effect) bool { return answer.Operation == operation }) == nil
		// To end, stop or cancel a thing is how pending work on it is meant to be brought to its end.
		isUsed := operation.Call != nil && belongsTo(operation.Call.Callee, closing.Receiver) && releasingVerbs.has(closing.Name) && strand != nil && strand.Function != nil
		if work == nil && strand != nil && isPending && operation.IsSure && operation.Strand.Start <= closing.Index && (isExit || isUsed) {
			work, dropped = operation.Probe, strand
		}
	}
	if work != nil {
		hunt.reportClosed(record, dropped.Probe, work, closing)
	}
}

// releasingVerbs take away what pending work needs.
const releasingVerbs words = "close commit release disconnect destroy quit dispose end"

// closesUnderCall finds the same for an outside call whose own promise is dropped.
func (hunt *hunt) closesUnderCall(record *unknown.Record, closing *effect) {
	call := last(before(record, closing), unknown.CallsOutside, func(candidate *effect) bool { return candidate.Receiver == closing.Receiver })
	if call == nil || call.Task != closing.Task || call.Result.Operation != nil || !releasingVerbs.has(closing.Name) || isCalledBack(record, call) ||
		closingVerbs.starts(call.Name) || words("on once emit write log set use add").starts(call.Name) || closing.Name == "end" {
		return
	}
	isRepeated := call.Probe.IsInLoop || call.Probe.Function != closing.Probe.Function && call.Probe.Function.Name == ""
	isDropped := call.Probe.Use == probe.Dropped || call.Probe.Use == probe.Returned && isRepeated
	if isDropped && (record.Table.IsAwaited(call.Probe) || isRepeated && record.Table.IsPromised(call.Probe)) {
		hunt.reportClosed(record, call.Probe, call.Probe, closing)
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
	if end == nil || slices.ContainsFunc(hunt.Entry.Function.Parameters, func(name string) bool { return callbackNames.has(name) }) {
		return
	}
	check := first(after(record, end), unknown.CallsOutside, func(call *effect) bool {
		return words("expect assert should").starts(firstWord(call.Probe.Text)) && droppedAround(call.Strand) != nil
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
	span := hunt.Entry.Function.Locate()
	span.Start = trace.Position{Line: span.End.Line, Column: span.End.Column - 1}
	return trace.WitnessStep{Span: span, Reason: reason}
}

func firstWord(text string) string {
	for index, character := range text {
		if character == '.' || character == '(' {
			return text[:index]
		}
	}
	return text
}
