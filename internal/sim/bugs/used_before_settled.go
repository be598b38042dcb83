package bugs

import (
	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/sim/words"
	"loop-lsp/internal/trace"
)

// usedBeforeSettled finds a promise that is tested or read as its value, and that nothing ever awaits.
func (hunt *hunt) usedBeforeSettled() {
	for _, path := range hunt.Paths {
		for _, use := range all(path.History, unknown.UsesPromise) {
			source := promiseSource(path, use)
			if source == nil || use.Probe.Kind == probe.Get && use.Probe.Use == probe.Tested && use.Promise != nil && use.Promise.Function == nil {
				continue
			}
			var reason trace.Reason
			switch {
			case use.Promise != nil && use.Promise.IsCallback && use.Probe == source:
				reason = trace.Because("bug.promise-as-verdict", trace.With{"callee": text(source)})
			case use.Probe.Kind == probe.Test:
				reason = trace.Because("bug.promise-tested", trace.With{"callee": text(source)})
			default:
				reason = trace.Because("bug.promise-read", trace.With{"callee": text(source)})
			}
			hunt.report(trace.UsedBeforeSettled, path, source, reason,
				step(source, trace.Because("bug.gives-promise", trace.With{"callee": text(source)})),
				step(use.Probe, trace.Because("bug.takes-promise", nil)))
		}
	}
}

// promiseSource returns the call that gave a promise which is never waited for, or nil.
func promiseSource(path *unknown.Record, use *effect) *probe.Probe {
	if strand := use.Promise; strand != nil {
		if strand.IsHandled() || strand.Actor != use.Actor {
			return nil
		}
		return strand.Probe
	}
	// Of an unknown, only the same call being awaited elsewhere is evidence enough. What has methods
	// may be a builder, and a function that was passed in may be either kind.
	call := use.Result.Call
	isPromised := path.Table.IsAwaited(call.Probe) && call.Callee != nil && call.Callee.Origin != unknown.Argument
	// A method that asks a store gives a promise if another of its methods does.
	asksStore := isQuestion(call.Name) && path.Table.HasAwaitedSibling(call.Probe)
	isPromised = isPromised || asksStore || use.Result.IsPromisedByPlatform()
	isBuilder := use.Probe.Kind == probe.Method && call.Probe.Text != "fetch" && use.Probe.Text != "JSON.parse" && !use.Result.IsPromisedByPlatform() || use.Probe.Kind == probe.Get && handleParts.Has(use.Probe.Name)
	// What is handed on may be awaited there, as a query is.
	isHandedOn := asksStore && first(after(path, call), unknown.CallsOutside, func(other *effect) bool { return needs(other, use.Result) }) != nil
	if !isPromised || isHandedOn || isBuilder || use.Result.Operation != nil || isCalledBack(path, call) || call.Probe.Kind == probe.New || use.Probe.Use == probe.Awaited {
		return nil
	}
	if first(after(path, use), unknown.Returns, func(returned *effect) bool { return returned.Content.Holding(use.Result) }) != nil || isChainedOn(call.Probe) {
		return nil
	}
	return call.Probe
}

// handleParts are what a promise for a process or a request may also have.
const handleParts words.Set = "stdin stdout stderr pid child request abort cancel rejects resolves not to should"

// isChainedOn reports whether a call's text says too little about it: `expect()`, or `a().b`.
func isChainedOn(call *probe.Probe) bool {
	return words.Set("expect require $ cy").Has(firstWord(call.Text))
}
