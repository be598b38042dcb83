package bugs

import (
	"slices"
	"strings"

	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/sim/words"
	"loop-lsp/internal/trace"
)

// oneTimeEvents are fired once, whether or not anything listens. So is one named in the past tense.
const oneTimeEvents words.Set = `close exit open connect ready online spawn listening load loadend success upgradeneeded secureConnect response done
	complete canplay canplaythrough loadedmetadata loadeddata`

// canFireUnheard reports whether an event may come by itself after some effects. A stream ends only once it flows.
func canFireUnheard(event string, emitter *unknown.Value, earlier history) bool {
	if event == "end" || event == "finish" {
		return first(earlier, unknown.CallsOutside, func(call *effect) bool { return words.Set("end pipe resume").Has(call.Name) && needs(call, emitter) }) != nil ||
			first(earlier, unknown.Listens, func(other *effect) bool { return other.Receiver == emitter && other.Name == "data" }) != nil
	}
	return oneTimeEvents.Has(event) || strings.HasSuffix(event, "ed")
}

// birthOf returns the call that gave an emitter, or the answer that did.
func birthOf(path *unknown.Record, emitter *unknown.Value) *effect {
	switch {
	case emitter == nil:
		return nil
	case emitter.Origin == unknown.Answer:
		return first(path.History, unknown.Answers, func(answer *effect) bool { return answer.Operation.Answer == emitter })
	}
	return first(path.History, unknown.CallsOutside, func(call *effect) bool { return call.Result == emitter })
}

// listenerTooLate finds an emitter that lives through a wait before it gets the listener that the
// call then waits for.
func (hunt *hunt) listenerTooLate() {
	for _, path := range hunt.Paths {
		for _, listening := range all(path.History, unknown.Listens) {
			emitter := listening.Receiver
			birth := birthOf(path, emitter)
			if listening.Operation == nil || birth == nil {
				continue
			}
			wait := lastWait(between(path, birth, listening))
			if wait == nil || !canFireUnheard(listening.Name, emitter, before(path, wait)) ||
				wait.Operation != nil && wait.Operation.Call != nil && (needs(wait.Operation.Call, emitter) || wait.Operation.Event != "") {
				continue
			}
			heardEarlier := first(before(path, wait), unknown.Listens, func(other *effect) bool { return other.Receiver == emitter && other.Name == listening.Name })
			if heardEarlier != nil || slices.ContainsFunc(after(path, wait), func(other *effect) bool { return other.Task == listening.Task && mayPrompt(other, emitter) }) {
				continue
			}
			made, event := birth.Probe, trace.Code(listening.Name)
			hunt.report(trace.ListenerTooLate, path, listening.Probe,
				trace.Because("bug.listener-too-late", trace.With{"event": event, "at": wait.Probe.Locate()}),
				step(made, trace.Because("bug.makes-emitter", trace.With{"callee": text(made)})),
				step(wait.Probe, trace.Because("bug.fires-unheard", trace.With{"event": event, "callee": text(wait.Probe)})),
				step(listening.Probe, trace.Because("bug.listens-late", nil)))
		}
	}
}

// mayPrompt reports whether an effect could be what brings the event about, or a check that it is still to come.
func mayPrompt(other *effect, emitter *unknown.Value) bool {
	switch other.Kind {
	case unknown.CallsOutside:
		return uses(other, emitter) && !words.Set("on once add remove off").Starts(other.Name)
	case unknown.Writes:
		return other.Receiver == emitter && other.Content.Functions == 0
	case unknown.Decides:
		return slices.ContainsFunc(other.Subjects, func(subject *unknown.Value) bool { return belongsTo(subject, emitter) })
	}
	return false
}
