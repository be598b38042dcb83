package bugs

import (
	"slices"

	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/sim/words"
	"loop-lsp/internal/trace"
)

// What a function is given to say that it is done.
const (
	callbackNames  words.Set = "callback cb done"
	answeringVerbs words.Set = "send json jsonp end redirect render sendStatus sendFile download"
)

// completion is a call that completes a callback or a response.
type completion struct {
	*effect
	isResponse bool
}

// isCallback knows a callback by its name, or by a call that gives it null and a result.
func (hunt *hunt) isCallback(parameter string) bool {
	return callbackNames.Has(parameter) || slices.ContainsFunc(hunt.Paths, func(path *unknown.Record) bool {
		return first(path.History, unknown.CallsOutside, func(call *effect) bool {
			return call.Callee != nil && call.Callee.IsGiven && call.Callee.Key == parameter && len(call.Arguments) > 1 && call.Arguments[0].IsNull
		}) != nil
	})
}

func (hunt *hunt) completions(record *unknown.Record, actor int) (found []completion) {
	for _, call := range all(record.History, unknown.CallsOutside) {
		if call.Actor != actor || call.Callee == nil || !call.Callee.Eldest().IsGiven {
			continue
		}
		given := call.Callee.Eldest()
		isDirect := given == call.Callee
		switch {
		case isDirect && hunt.isCallback(given.Key) && (succeeds(call) || call.Arguments[0].IsError):
			found = append(found, completion{call, false})
		case isDirect && given.Key == "next" && len(call.Arguments) == 1 && call.Arguments[0].IsError,
			!isDirect && unknown.IsResponse(given.Key) && answeringVerbs.Has(call.Name):
			found = append(found, completion{call, true})
		}
	}
	return found
}

func succeeds(call *effect) bool { return len(call.Arguments) == 0 || call.Arguments[0].IsNullish }

func (hunt *hunt) completes() bool {
	return slices.ContainsFunc(hunt.Entry.Function.Parameters, func(name string) bool {
		return hunt.isCallback(name) || unknown.IsResponse(name)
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
	if heard := hunt.calledBack(); heard != nil {
		records = append(records, heard, hunt.vary(heard, func(plan *unknown.Plan) { plan.Prefers = unknown.Timers }))
		records = append(records, hunt.failuresOf(heard)...)
	}
	for _, record := range records {
		found := hunt.completions(record, 1)
		index := 1
		for index < len(found) && !isSecondCompletion(record, found[index-1], found[index]) {
			index++
		}
		if index >= len(found) {
			continue
		}
		once, again := found[index-1], found[index]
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

func isSecondCompletion(record *unknown.Record, once, again completion) bool {
	return once.isResponse == again.isResponse && again.Name != "end" && (again.Name != "next" || once.Name == "next") &&
		(!record.Plan.CallsBack || bothCome(record, once.effect, again.effect)) && !mayExclude(record, once.effect, again.effect) && (once.Probe != again.Probe || once.Job != again.Job)
}

// bothCome reports whether two callbacks surely can both run: one is a timer's, or the second hears
// the `close` that follows every other event of an emitter. Nothing may have removed a listener.
func bothCome(record *unknown.Record, once, again *effect) bool {
	cause := func(of *effect) *effect {
		for _, candidate := range slices.Backward(before(record, of)) {
			if candidate.Kind == unknown.Fires || candidate.Kind == unknown.Answers || candidate.Kind == unknown.Fails {
				return candidate
			}
		}
		return nil
	}
	earlier, later := cause(once), cause(again)
	undoes := func(verbs words.Set) bool {
		return first(before(record, again), unknown.CallsOutside, func(call *effect) bool { return verbs.Starts(call.Name) }) != nil
	}
	switch {
	case earlier == nil || earlier == later || undoes("remove off"):
		return false
	case later.Kind == unknown.Fires:
		return true
	case earlier.Kind == unknown.Fires:
		return !undoes("destroy abort kill cancel close") || words.Set("error close exit").Has(later.Operation.Event)
	}
	return later.Operation.Event == "close" && earlier.Operation.Call != nil && earlier.Operation.Call.Receiver == later.Operation.Call.Receiver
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
	// A library that asks for such a function copes with both, and only such a one gives an async function a callback.
	if !hunt.completes() || len(hunt.Paths) == 0 || hunt.Entry.Role != unknown.Overlaps || hunt.Entry.IsHandedOver || hunt.Entry.Function.IsAsync {
		return
	}
	var atOnce, later *effect
	var shown *unknown.Record
	for _, record := range slices.Concat([]*unknown.Record{hunt.inSequence(hunt.Paths[0], true)}, hunt.Paths) {
		for _, call := range record.Calls {
			found := hunt.completions(record, call.Actor)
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
