package bugs

import (
	"slices"
	"strings"

	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/sim/unknown"
	"loop-lsp/internal/trace"
)

// maxSiblings is how many other functions are called during one function's wait.
const maxSiblings = 4

// lostToSibling calls another function twice: before this one, and while this one waits. It finds
// that what the earlier call stored is kept or sent, and what the later one stored is simply gone.
func (hunt *hunt) lostToSibling() {
	if !hunt.mayOverlap() || !hunt.Entry.Function.MayWait || len(hunt.Paths) == 0 || takesLock(hunt.Paths[0]) {
		return
	}
	path := hunt.Paths[0]
	for _, sibling := range hunt.writersOf(path) {
		record := hunt.vary(path, func(plan *unknown.Plan) {
			plan.Scenario, plan.Sibling, plan.Primes = unknown.InStep, sibling.Function.ID, true
		})
		for _, stored := range all(record.History, unknown.Writes) {
			if stored.Actor == 2 && writesShared(stored) && stored.Content.Stems(givenTo(2)) && hunt.reportWiped(record, sibling, stored) {
				return
			}
		}
	}
}

// writersOf lists the other functions that are worth a run, since they name state that a path uses.
func (hunt *hunt) writersOf(path *unknown.Record) (writers []*unknown.Entry) {
	read := map[string]bool{}
	for _, reading := range slices.Concat(all(path.History, unknown.Reads), all(path.History, unknown.Writes)) {
		if !reading.IsOwn && reading.Receiver == nil {
			read[strings.TrimSuffix(string(cellName(reading)), ".length")] = true
		}
	}
	writing := map[*probe.Function]bool{}
	for _, at := range path.Table.Probes {
		switch at.Kind {
		case probe.Method:
			writing[at.Function] = writing[at.Function] || editingVerbs.Has(at.Name) && read[strings.TrimSuffix(at.Text, "."+at.Name)]
		case probe.Set:
			writing[at.Function] = writing[at.Function] || read[strings.Split(at.Text, "[")[0]]
		case probe.Write:
			writing[at.Function] = writing[at.Function] || read[at.Name]
		}
	}
	for _, sibling := range hunt.Siblings {
		if writing[sibling.Function] && sibling != hunt.Entry && sibling.Parent == hunt.Entry.Parent && sibling.Role == unknown.Overlaps && !sibling.IsConstructor {
			writers = append(writers, sibling)
		}
	}
	return writers[:min(len(writers), maxSiblings)]
}

func givenTo(actor int) func(*unknown.Value) bool {
	return func(value *unknown.Value) bool { return value.Giver == actor }
}

func givenEarlier(value *unknown.Value) bool { return value.Giver < 0 }

func passes(test func(*unknown.Value) bool) func(*effect) bool {
	return func(call *effect) bool {
		return call.Result != nil && slices.ContainsFunc(call.Arguments, func(argument unknown.Snapshot) bool { return argument.Stems(test) })
	}
}

func (hunt *hunt) reportWiped(record *unknown.Record, sibling *unknown.Entry, stored *effect) bool {
	var read *effect
	wipe := first(after(record, stored), unknown.Writes, func(write *effect) bool {
		read = last(before(record, write), unknown.Reads, func(other *effect) bool {
			return other.Actor == 1 && (other.Cell == write.Cell || other.Cell == stored.Cell)
		})
		return write.Actor == 1 && read != nil &&
			(write.Cell == stored.Cell || write.Cell.IsContent() && write.Cell.SharesHolder(stored.Cell) || read.Cell == write.Cell && read.Content.Holds(stored.Cell))
	})
	if wipe == nil || read.Index > stored.Index || wipe.Content.Stems(givenTo(2)) || mayBeGuarded(record, wipe) {
		return false
	}
	isAdded := stored.Cell != wipe.Cell || stored.Cell.IsContent()
	wasSent := first(before(record, stored), unknown.CallsOutside, passes(givenEarlier)) != nil
	isSentToo := first(record.History, unknown.CallsOutside, func(call *effect) bool { return passes(givenTo(2))(call) && call.Result.Operation != nil }) != nil
	wait := lastWait(between(record, stored, wipe))
	if wait == nil || !wipe.Content.Stems(givenEarlier) && (!isAdded || !wasSent || isSentToo || !wipe.Content.IsEmpty) {
		return false
	}
	state, other := cellName(stored), trace.Code(sibling.Name)
	hunt.report(trace.LostUpdate, record, wipe.Probe,
		trace.Because("bug.lost-to-sibling", trace.With{"other": other, "callee": text(wait.Probe), "state": state}),
		step(read.Probe, trace.Because("bug.first-reads", trace.With{"state": state})),
		step(stored.Probe, trace.Because("bug.sibling-writes", trace.With{"other": other, "state": state})),
		step(wipe.Probe, trace.Because("bug.first-wipes", trace.With{"state": state})))
	return true
}
