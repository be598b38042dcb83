package bugs

import (
	"iter"
	"slices"
	"strings"

	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/sim/words"
	"loop-lsp/internal/trace"
)

// cleanupRacesStart stops something while it is starting, and misses a release that stopping it
// afterwards makes.
func (hunt *hunt) cleanupRacesStart() {
	if len(hunt.Paths) == 0 || len(hunt.Paths[0].Operations) == 0 {
		return
	}
	path := hunt.Paths[0]
	for stopper, name := range hunt.stoppers(path) {
		sequence := hunt.vary(path, func(plan *unknown.Plan) { plan.Scenario, plan.Sibling = unknown.InSequence, stopper.ID })
		for _, release := range all(sequence.History, unknown.CallsOutside) {
			if resource := released(release); resource != nil && release.Actor == 2 && hunt.reportLeak(path, stopper, name, release, resource) {
				return
			}
		}
	}
}

// stoppers yields the functions that undo the entry, with their names.
func (hunt *hunt) stoppers(path *unknown.Record) iter.Seq2[*probe.Function, trace.Code] {
	return func(yield func(*probe.Function, trace.Code) bool) {
		if cleanup := path.Calls[0].Cleanup; cleanup != nil {
			yield(cleanup, "cleanup")
			return
		}
		owner, own := splitName(hunt.Entry.Name)
		if !startingVerbs.Starts(own) && !words.Set("mount mounted").InAny(own) {
			return
		}
		for _, sibling := range hunt.Siblings {
			other, name := splitName(sibling.Name)
			isStopper := sibling.Role == unknown.Cleanup || stoppingVerbs.Starts(name) && (len(noun(name)) < 2 || slices.Equal(noun(name), noun(own))) || words.Set("unmount unmounted").InAny(name)
			if isStopper && sibling.Parent == hunt.Entry.Parent && other == owner && !yield(sibling.Function, trace.Code(sibling.Name)) {
				return
			}
		}
	}
}

func splitName(name string) (owner, own string) {
	dot := strings.LastIndex(name, ".")
	return name[:max(dot, 0)], name[dot+1:]
}

// released returns what the first call got, and an outside call now lets go of.
func released(call *effect) *unknown.Value {
	isFirsts := func(value *unknown.Value) bool {
		return value != nil && (answerTo(1)(value) || value.Origin == unknown.Result && value.Call != nil && value.Call.Actor == 1)
	}
	switch {
	case isFirsts(call.Callee):
		return call.Callee
	case !closingVerbs.Starts(call.Name):
		return nil
	case call.Receiver != nil && isFirsts(call.Receiver.Root()):
		return call.Receiver.Root()
	}
	for owner := call.Receiver; owner != nil; owner = owner.Parent {
		if answerTo(1)(owner) {
			return owner
		}
	}
	for _, argument := range call.Arguments {
		if isFirsts(argument.Unknown) {
			return argument.Unknown
		}
	}
	return nil
}

func (hunt *hunt) reportLeak(path *unknown.Record, stopper *probe.Function, name trace.Code, release *effect, resource *unknown.Value) bool {
	record := hunt.vary(path, func(plan *unknown.Plan) { plan.Scenario, plan.Sibling = unknown.InStep, stopper.ID })
	stop := last(record.History, unknown.Starts, nil)
	if len(record.Calls) < 2 {
		return false
	}
	isResource := func(value *unknown.Value) bool { return value.Identity() == resource.Identity() }
	kept := first(after(record, stop), unknown.Writes, func(write *effect) bool { return write.Actor == 1 && write.Content.Stems(isResource) })
	isReleased := first(after(record, stop), unknown.CallsOutside, func(call *effect) bool {
		other := released(call)
		return other != nil && (other.Stems(isResource) || call.Name == release.Name)
	})
	wait := first(after(record, stop), unknown.Answers, nil)
	if kept == nil || isReleased != nil || wait == nil || mayBeGuarded(record, kept) {
		return false
	}
	hunt.report(trace.CleanupRacesStart, record, kept.Probe,
		trace.Because("bug.cleanup-races-start", trace.With{"stop": name, "callee": text(wait.Probe), "state": cellName(kept), "release": text(release.Probe)}),
		step(wait.Probe, trace.Because("bug.start-waits", trace.With{"callee": text(wait.Probe)})),
		trace.WitnessStep{Span: stopper.Locate(), Reason: trace.Because("bug.stop-finds-nothing", trace.With{"stop": name})},
		step(kept.Probe, trace.Because("bug.start-goes-on", trace.With{"state": cellName(kept)})))
	return true
}
