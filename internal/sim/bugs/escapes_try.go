package bugs

import (
	"slices"

	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/sim/words"
	"loop-lsp/internal/trace"
)

// escapesTry finds a promise that is returned from a try block while it is pending. It reports the
// first of each try statement, since its other returns have the same cause and cure.
func (hunt *hunt) escapesTry() {
	type escape struct {
		path     *unknown.Record
		returned *effect
	}
	var escapes []escape
	for _, path := range hunt.Paths {
		for _, returned := range all(path.History, unknown.Returns) {
			isPromised := returned.Result != nil && returned.Result.Origin == unknown.Result && returned.Result.Call != nil &&
				path.Table.IsPromised(returned.Result.Call.Probe)
			if returned.Probe.Try != nil && (returned.Outcome || isPromised) {
				escapes = append(escapes, escape{path, returned})
			}
		}
	}
	slices.SortStableFunc(escapes, func(left, right escape) int {
		return left.returned.Probe.Locate().Start.Compare(right.returned.Probe.Locate().Start)
	})
	reported := map[*probe.Try]bool{}
	for _, next := range escapes {
		at := next.returned.Probe
		if reported[at.Try] {
			continue
		}
		bug := hunt.skipsCatch(next.path, next.returned)
		if bug == nil {
			bug = hunt.releasesEarly(next.path, next.returned)
		}
		if reported[at.Try] = bug != nil; bug != nil && at.Function.IsAsync {
			bug.AwaitAt = at.Subject.Locate().Start
		}
	}
}

// pendingAt lists the answers that a returned promise was still waiting for.
func pendingAt(path *unknown.Record, returned *effect) history {
	return slices.DeleteFunc(all(after(path, returned), unknown.Answers), func(answer *effect) bool {
		if returned.Result != nil {
			return answer.Operation != returned.Result.Operation
		}
		return !answer.Operation.Strand.IsWithin(returned.Strand)
	})
}

// skipsCatch fails what the promise waits for, and sees the function reject. A function that is not
// async has no `await` to add, and its `catch` is there for what is thrown at once.
func (hunt *hunt) skipsCatch(path *unknown.Record, returned *effect) *trace.Bug {
	if !returned.Probe.Try.HasCatch || !returned.Probe.Function.IsAsync {
		return nil
	}
	for _, answer := range pendingAt(path, returned) {
		record := hunt.vary(path, func(plan *unknown.Plan) { plan.Failing = answer.Probe.ID })
		again := twin(record, returned, 1)
		if again == nil || !again.Strand.IsRejected() || first(after(record, again), unknown.Fails, nil) == nil {
			continue
		}
		callee := text(answer.Probe)
		return hunt.report(trace.EscapesTry, record, returned.Probe, trace.Because("bug.skips-catch", trace.With{"callee": callee}),
			step(returned.Probe, trace.Because("bug.leaves-try", nil)),
			step(answer.Probe, trace.Because("bug.fails-past-catch", trace.With{"callee": callee})))
	}
	return nil
}

func (hunt *hunt) releasesEarly(path *unknown.Record, returned *effect) *trace.Bug {
	marking := func(name string) *effect {
		return first(after(path, returned), unknown.Finalises, func(mark *effect) bool { return mark.Probe.Try == returned.Probe.Try && mark.Probe.Name == name })
	}
	start, end, pending := marking("start"), marking("end"), pendingAt(path, returned)
	if start == nil || end == nil {
		return nil
	}
	pending = slices.DeleteFunc(pending, func(answer *effect) bool {
		return slices.Contains(between(path, start, end), answer.Operation.Call)
	})
	index := slices.IndexFunc(between(path, start, end), func(inside *effect) bool {
		return inside.Kind == unknown.CallsOutside && !words.Set("log logger console debug").InAny(inside.Probe.Text) || writesShared(inside)
	})
	var work *probe.Probe
	switch {
	case len(pending) > 0:
		work = pending[len(pending)-1].Probe
	case returned.Result != nil:
		work = returned.Result.Call.Probe
	}
	if index < 0 || work == nil {
		return nil
	}
	release := between(path, start, end)[index].Probe
	return hunt.report(trace.EscapesTry, path, returned.Probe,
		trace.Because("bug.releases-early", trace.With{"callee": text(work), "release": text(release)}),
		step(returned.Probe, trace.Because("bug.leaves-try", nil)),
		step(release, trace.Because("bug.finally-runs", trace.With{"release": text(release)})),
		step(work, trace.Because("bug.still-at-work", trace.With{"callee": text(work)})))
}
