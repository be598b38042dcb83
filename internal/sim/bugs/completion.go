package bugs

import (
	"slices"

	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/trace"
)

// What a function is given to say that it is done.
const (
	callbackNames  words = "callback cb done"
	answeringVerbs words = "send json jsonp end redirect render sendStatus sendFile download"
)

// completion is a call that completes a callback or a response.
type completion struct {
	*effect
	isResponse bool
}

func completions(record *unknown.Record, actor int) (found []completion) {
	for _, call := range all(record.History, unknown.CallsOutside) {
		if call.Actor != actor || call.Callee == nil || !call.Callee.Eldest().IsGiven {
			continue
		}
		given := call.Callee.Eldest()
		isDirect := given == call.Callee
		switch {
		case isDirect && callbackNames.has(given.Key) && (succeeds(call) || call.Arguments[0].IsError):
			found = append(found, completion{call, false})
		case isDirect && given.Key == "next" && len(call.Arguments) == 1 && call.Arguments[0].IsError,
			!isDirect && unknown.IsResponse(given.Key) && answeringVerbs.has(call.Name):
			found = append(found, completion{call, true})
		}
	}
	return found
}

func succeeds(call *effect) bool { return len(call.Arguments) == 0 || call.Arguments[0].IsNullish }

func (hunt *hunt) completes() bool {
	return slices.ContainsFunc(hunt.Entry.Function.Parameters, func(name string) bool {
		name = unknown.PlainName(name)
		return callbackNames.has(name) || unknown.IsResponse(name)
	})
}

// completedTwice finds a run in which a callback or a response is completed a second time.
func (hunt *hunt) completedTwice() {
	if !hunt.completes() || hunt.Entry.Role == unknown.Test {
		return
	}
	records := slices.Concat(hunt.Paths, hunt.failures())
	if len(hunt.Paths) > 0 && hunt.Paths[0].UsesHost {
		records = append(records, hunt.vary(hunt.Paths[0], func(plan *unknown.Plan) { plan.Prefers = unknown.Timers }))
	}
	for _, record := range records {
		found := completions(record, 1)
		if len(found) < 2 {
			continue
		}
		once, again := found[0], found[1]
		if once.isResponse != again.isResponse || again.Name == "end" || again.Name == "next" && once.Name != "next" || mayExclude(record, once.effect, again.effect) ||
			once.Probe == again.Probe && once.Job == again.Job {
			continue
		}
		witness := []trace.WitnessStep{
			step(once.Probe, trace.Because("bug.completes", trace.With{"callee": text(once.Probe)})),
			step(again.Probe, trace.Because("bug.completes-again", trace.With{"callee": text(again.Probe)})),
		}
		if failure := first(before(record, once.effect), unknown.Fails, nil); failure != nil {
			witness = slices.Insert(witness, 0, step(failure.Probe, trace.Because("bug.fails", trace.With{"callee": text(failure.Probe)})))
		}
		hunt.report(trace.CompletedTwice, record, once.Probe,
			trace.Because("bug.completed-twice", trace.With{"callee": text(once.Probe), "again": text(again.Probe), "at": again.Probe.Locate()}), witness...)
		return
	}
}

// mayExclude reports whether a second completion is in a branch of its own, which unknown facts may
// keep apart from the first, or comes after a check of the response.
func mayExclude(record *unknown.Record, once, again *effect) bool {
	hasFailed := first(before(record, once), unknown.Fails, nil) != nil
	return first(between(record, once, again), unknown.Decides, func(decision *effect) bool {
		checksResponse := slices.ContainsFunc(decision.Subjects, func(subject *unknown.Value) bool { return unknown.IsResponse(subject.Root().Key) })
		return checksResponse || !hasFailed && !decision.Probe.IsMinor && decision.Outcome == decision.Probe.Enters
	}) != nil
}

// sometimesSynchronous finds a callback that hears of success before the function returns on one
// path, and afterwards on another.
func (hunt *hunt) sometimesSynchronous() {
	if !hunt.completes() || len(hunt.Paths) == 0 || hunt.Entry.Role != unknown.Overlaps {
		return
	}
	var atOnce, later *effect
	var shown *unknown.Record
	for _, record := range slices.Concat([]*unknown.Record{hunt.inSequence(hunt.Paths[0], true)}, hunt.Paths) {
		for _, call := range record.Calls {
			found := completions(record, call.Actor)
			switch {
			case len(found) != 1 || found[0].isResponse || !succeeds(found[0].effect):
			case found[0].Job != call.Strand.Job:
				later = found[0].effect
			case atOnce == nil && len(found[0].Arguments) > 1:
				atOnce, shown = found[0].effect, record
			}
		}
	}
	if atOnce != nil && later != nil {
		callback := text(atOnce.Probe)
		hunt.report(trace.SometimesSynchronous, shown, atOnce.Probe,
			trace.Because("bug.sometimes-synchronous", trace.With{"callee": callback, "function": hunt.name(), "at": later.Probe.Locate()}),
			step(later.Probe, trace.Because("bug.calls-later", trace.With{"callee": callback})),
			step(atOnce.Probe, trace.Because("bug.calls-at-once", trace.With{"callee": callback})))
	}
}
