package bugs

import (
	"slices"

	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/trace"
)

// oneTimeEvents are fired once, whether or not anything listens. A paused stream keeps its `end`.
const oneTimeEvents words = "close exit open connect connected ready online spawn listening load loadend success upgradeneeded secureConnect response done complete"

// listenerTooLate finds an emitter that lives through a wait before it gets the listener that the
// call then waits for.
func (hunt *hunt) listenerTooLate() {
	for _, path := range hunt.Paths {
		for _, listening := range all(path.History, unknown.Listens) {
			emitter := listening.Receiver
			if listening.Operation == nil || !oneTimeEvents.has(listening.Name) || emitter == nil || emitter.Origin != unknown.Result ||
				emitter.Call == nil || emitter.Call.Actor != listening.Actor || emitter.Call.Index >= listening.Index {
				continue
			}
			wait := lastWait(between(path, emitter.Call, listening))
			if wait == nil || wait.Operation != nil && wait.Operation.Call != nil && (uses(wait.Operation.Call, emitter) && !isGivenOnlyParts(wait.Operation.Call, emitter) || wait.Operation.Event != "") {
				continue
			}
			heardEarlier := first(before(path, wait), unknown.Listens, func(other *effect) bool { return other.Receiver == emitter && other.Name == listening.Name })
			if heardEarlier != nil || slices.ContainsFunc(after(path, wait), func(other *effect) bool { return other.Task == listening.Task && mayPrompt(other, emitter) }) {
				continue
			}
			made, event := emitter.Call.Probe, trace.Code(listening.Name)
			hunt.report(trace.ListenerTooLate, path, listening.Probe,
				trace.Because("bug.listener-too-late", trace.With{"event": event, "at": wait.Probe.Locate()}),
				step(made, trace.Because("bug.makes-emitter", trace.With{"callee": text(made)})),
				step(wait.Probe, trace.Because("bug.fires-unheard", trace.With{"event": event, "callee": text(wait.Probe)})),
				step(listening.Probe, trace.Because("bug.listens-late", nil)))
		}
	}
}

// isGivenOnlyParts reports whether a call gets only members of a value, such as a process's pid.
func isGivenOnlyParts(call *effect, value *unknown.Value) bool {
	return !belongsTo(call.Callee, value) && !slices.ContainsFunc(call.Arguments, func(argument unknown.Snapshot) bool { return argument.Holding(value) })
}

// mayPrompt reports whether an effect could be what brings the event about, or a check that it is still to come.
func mayPrompt(other *effect, emitter *unknown.Value) bool {
	switch other.Kind {
	case unknown.CallsOutside:
		return uses(other, emitter) && !words("on once add remove off").starts(other.Name)
	case unknown.Writes:
		return other.Receiver == emitter && other.Content.Functions == 0
	case unknown.Decides:
		return slices.ContainsFunc(other.Subjects, func(subject *unknown.Value) bool { return belongsTo(subject, emitter) })
	}
	return false
}
