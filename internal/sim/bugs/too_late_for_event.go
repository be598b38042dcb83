package bugs

import (
	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/sim/words"
	"loop-lsp/internal/trace"
)

// tooLateForEvent finds a use of an event that has an effect only while it is being dispatched.
func (hunt *hunt) tooLateForEvent() {
	for _, path := range hunt.Paths {
		for _, use := range path.History {
			isCancel := use.Kind == unknown.CallsOutside && words.Set("preventDefault stopPropagation stopImmediatePropagation").Has(use.Name)
			isTarget := use.Kind == unknown.Reads && use.Probe.Name == "currentTarget"
			if !isCancel && !isTarget || use.Receiver == nil || !use.Receiver.IsGiven {
				continue
			}
			wait := lastWait(before(path, use))
			wasInTime := isCancel && first(before(path, use), use.Kind, func(other *effect) bool { return other.Name == use.Name }) != nil
			if wait == nil || wasInTime {
				continue
			}
			reason := trace.Because("bug.cancels-late", trace.With{"use": text(use.Probe), "callee": text(wait.Probe)})
			if isTarget {
				reason = trace.Because("bug.target-gone", trace.With{"use": text(use.Probe), "callee": text(wait.Probe)})
			}
			hunt.report(trace.TooLateForEvent, path, use.Probe, reason,
				step(wait.Probe, trace.Because("bug.dispatch-ends", trace.With{"callee": text(wait.Probe)})),
				step(use.Probe, trace.Because("bug.uses-event", trace.With{"use": text(use.Probe)})))
			break
		}
	}
}
