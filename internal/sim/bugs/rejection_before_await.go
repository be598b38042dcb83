package bugs

import (
	"slices"

	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/sim/words"
	"loop-lsp/internal/trace"
)

// rejectionBeforeAwait fails an operation while the call waits for another, and finds that its
// handler comes a task too late. Only Node ends for that.
func (hunt *hunt) rejectionBeforeAwait() {
	if hunt.IsComponent || !hunt.Model.UnhandledRejectionIsFatal || hunt.Entry.Role == unknown.Test ||
		slices.ContainsFunc(hunt.Paths, func(path *unknown.Record) bool { return path.UsesPage }) {
		return
	}
	plans := failingPlans(slices.DeleteFunc(slices.Clone(hunt.Paths), func(path *unknown.Record) bool { return !waitsSideBySide(path) })...)
	// Of a list that is awaited in turn, it is the second that has to fail.
	for _, plan := range plans {
		plan.Spares = 1
		plans = append(plans, plan)
	}
	for _, plan := range plans {
		plan.FailsFirst = true
		record := hunt.run(plan)
		late := first(record.History, unknown.IsHandledLate, func(handled *effect) bool { return handled.Promise != nil && handled.Promise.Probe != nil })
		if late == nil || late.Probe == nil || record.Calls[0].Failure == nil || isQuery(record, record.Calls[0].Failure.Call) {
			continue
		}
		unhandled := first(record.History, unknown.GoesUnhandled, func(other *effect) bool { return other.Promise == late.Promise })
		// A timer that rejects is no failure of the plan's.
		if failure := last(before(record, unhandled), unknown.Fails, nil); failure == nil || lastWait(between(record, failure, unhandled)) != nil {
			continue
		}
		waiting := last(before(record, unhandled), unknown.Awaits, func(await *effect) bool { return await.Strand == late.Strand })
		if waiting == nil {
			waiting = last(before(record, unhandled), unknown.Awaits, func(await *effect) bool { return !await.Strand.IsWithin(late.Promise) })
		}
		if waiting == nil {
			continue
		}
		started, failed := late.Promise.Probe, record.Calls[0].Failure.Probe
		callee := text(started)
		if late.Promise.IsCallback {
			callee = text(failed)
		}
		hunt.report(trace.RejectionBeforeAwait, record, started,
			trace.Because("bug.rejection-before-await", trace.With{"callee": callee, "at": waiting.Probe.Locate()}),
			step(started, trace.Because("bug.starts-unhandled", trace.With{"callee": text(started)})),
			step(waiting.Probe, trace.Because("bug.waits-elsewhere", nil)),
			step(failed, trace.Because("bug.fails-unhandled", trace.With{"callee": text(failed)})),
			step(late.Probe, trace.Because("bug.handler-too-late", nil)))
	}
}

// isQuery reports whether a call's result is built upon. Such a query starts only when it is awaited.
func isQuery(record *unknown.Record, call *effect) bool {
	if call == nil || call.Result == nil {
		return false
	}
	return words.Set("where select from sort order limit skip populate lean").Starts(call.Name) && call.Receiver != nil && call.Receiver.Origin == unknown.Result ||
		first(record.History, unknown.CallsOutside, func(other *effect) bool { return other.Receiver == call.Result }) != nil
}

// waitsSideBySide reports whether a path starts something, and then waits for something else first.
func waitsSideBySide(path *unknown.Record) bool {
	for _, operation := range path.Operations {
		if operation.Call != nil && slices.ContainsFunc(path.History[min(operation.Call.Index, operation.Strand.Start):operation.Strand.Start], isWait) {
			return true
		}
	}
	for _, await := range all(path.History, unknown.Awaits) {
		if await.Promise != nil && await.Promise.Job != await.Job {
			return true
		}
	}
	return first(path.History, unknown.Joins, func(join *effect) bool { return join.Promise.Job != join.Job }) != nil
}
