package unknown

import (
	"cmp"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
)

// Strand is a line of work that goes on across jobs: a call of the scenario, an async function, or
// the callback of a `then`, a timer or an operation. A job runs in the strand that asked for it.
type Strand struct {
	Parent *Strand
	Actor  int
	// Probe is the call that started it, and Function the async function that it is, if any.
	Probe    *probe.Probe
	Function *probe.Function
	// Start is its place in the history, and Job the job that started it.
	Start, Job int
	// IsCallback is set if a built-in, such as forEach, made the call.
	IsCallback bool
	// Before and Next link the strands of a chain of `then`s.
	Before, Next *Strand
	// IsKept is set once its promise is awaited, returned, stored or handed over.
	IsKept  bool
	promise *engine.Promise
	// executor is set for the strand of a `new Promise`.
	executor *Executor
}

// IsWithin reports whether the strand is another one, or was started from it.
func (strand *Strand) IsWithin(other *Strand) bool {
	for ; strand != nil; strand = strand.Parent {
		if strand == other {
			return true
		}
	}
	return false
}

// HasPromise is false for a timer's or an operation's callback.
func (strand *Strand) HasPromise() bool { return strand.promise != nil }

// IsRejected reports whether its promise ended up rejected.
func (strand *Strand) IsRejected() bool { return strand.promise != nil && strand.promise.IsRejected() }

// IsHandled reports whether anything subscribed to its promise, or might have.
func (strand *Strand) IsHandled() bool {
	return strand.IsKept || strand.promise != nil && strand.promise.IsHandled()
}

// IsDropped reports whether nothing ever waited for its promise, and the code does not say `void`.
func (strand *Strand) IsDropped() bool {
	switch {
	case strand.promise == nil || strand.IsKept || strand.Probe == nil || strand.Probe.Use == probe.Voided:
		return false
	case strand.Next != nil:
		return strand.Next.IsDropped()
	}
	return !strand.promise.IsHandled()
}

func (world *World) strand() *Strand {
	strand, _ := world.realm.Jobs.Strand.(*Strand)
	return strand
}

// actor says on whose behalf code runs: a call of the scenario, 0 for the module, or a negative
// number for a stage that prepares the calls.
func (world *World) actor() int {
	if strand := world.strand(); strand != nil {
		return strand.Actor
	}
	return 0
}

func (world *World) newStrand(at *probe.Probe) *Strand {
	strand := &Strand{Parent: world.strand(), Actor: world.actor(), Probe: at, Start: len(world.History), Job: world.realm.Jobs.Current().ID()}
	if world.scenario.isCalling() {
		world.Strands = append(world.Strands, strand)
	}
	return strand
}

// within runs action in a strand.
func (world *World) within(strand *Strand, action func()) {
	outer := world.realm.Jobs.Strand
	defer func() { world.realm.Jobs.Strand = outer }()
	world.realm.Jobs.Strand = strand
	action()
}

func (world *World) bind(strand *Strand, promised goja.Value) {
	if strand.promise = world.realm.Promises.Of(promised); strand.promise != nil {
		if world.calls.strands == nil {
			world.calls.strands = map[*engine.Promise]*Strand{}
		}
		world.calls.strands[strand.promise] = strand
	}
}

func (world *World) strandOf(value goja.Value) *Strand {
	return world.calls.strands[world.realm.Promises.Of(value)]
}

func (world *World) startAsync(at *probe.Probe, call goja.FunctionCall) (promised goja.Value) {
	strand := world.newStrand(world.calls.current)
	strand.Function, strand.IsCallback = at.Function, world.calls.builtIn != nil
	if strand.Parent != nil && strand.Parent.Job != strand.Job && strand.Probe == nil {
		// The loop entered it, so it goes on with what the strand around it was started for.
		strand.Probe = strand.Parent.Probe
	}
	world.within(strand, func() { promised = world.realm.StartAsyncFunction(call) })
	world.bind(strand, promised)
	return promised
}

// keep notes that the promises in a value may be waited for by someone.
func (world *World) keep(seen Snapshot) {
	for _, object := range seen.objects {
		if strand := world.strandOf(object); strand != nil {
			strand.IsKept = true
		}
	}
}

// noteUse notes that something which may be a promise is used as a plain value.
func (world *World) noteUse(at *probe.Probe, operand goja.Value) {
	if !world.plan.Watches {
		return
	}
	if strand := world.strandOf(operand); strand != nil {
		world.note(Effect{Kind: UsesPromise, Probe: at, Promise: strand})
	} else if value := world.unknownOf(operand); value != nil && value.Origin == Result && value.Call != nil && value.Operation == nil {
		world.note(Effect{Kind: UsesPromise, Probe: at, Result: value})
	}
}

func (world *World) await(at *probe.Probe, operand goja.Value) goja.Value {
	effect := Effect{Kind: Awaits, Probe: at, Promise: world.strandOf(operand)}
	if effect.Promise != nil {
		effect.Promise.IsKept = true
	}
	if value := world.unknownOf(operand); value != nil && !value.isSettled {
		effect.Operation = world.operationOf(at, value)
		operand = effect.Operation.promise.Object()
		effect.Operation.Answer.Name = cmp.Or(at.Bound, effect.Operation.Answer.Name)
	}
	world.note(effect)
	return operand
}

// leave sees what a return statement gives.
func (world *World) leave(at *probe.Probe, result goja.Value) goja.Value {
	strand, value := world.strand(), world.unknownOf(result)
	if call := world.scenario.callOf(strand); call != nil && at.Function == call.Function && (strand.Parent == nil || strand.Parent.Parent == nil) {
		call.returnedAt = at
		// What the outside gives at the very end holds nothing of this function up.
		if value != nil && value.Operation == nil && !world.Table.IsPromised(value.callProbe()) {
			value.isSettled = true
		}
	}
	if world.plan.Watches {
		effect := Effect{Kind: Returns, Probe: at, Content: world.snapshot(result), Result: value}
		if promise := world.realm.Promises.Of(result); promise != nil {
			effect.Promise, effect.Outcome = world.calls.strands[promise], promise.IsPending()
		}
		world.note(effect)
	}
	return result
}

// callProbe returns the call that gave a result, or nil.
func (value *Value) callProbe() *probe.Probe {
	if value.Origin != Result || value.Call == nil {
		return nil
	}
	return value.Call.Probe
}

// TrackRejection is part of engine.Caller. A rejection that nothing handles ends no call here, so
// that the run can show whether a handler was still to come.
func (world *World) TrackRejection(promise *engine.Promise, handled bool) {
	all := &world.operations
	if !handled {
		all.rejected = append(all.rejected, promise)
	} else if all.unhandled[promise] {
		world.note(Effect{Kind: IsHandledLate, Probe: world.lastProbe(), Promise: world.calls.strands[promise]})
	}
}

func (world *World) lastProbe() *probe.Probe {
	if count := len(world.History); count > 0 {
		return world.History[count-1].Probe
	}
	return nil
}

func (world *World) reportRejections() {
	all := &world.operations
	for _, promise := range all.rejected {
		if !promise.IsHandled() {
			if all.unhandled == nil {
				all.unhandled = map[*engine.Promise]bool{}
			}
			all.unhandled[promise] = true
			world.realm.Record.Report("", promise.RejectedAt())
			world.note(Effect{Kind: GoesUnhandled, Promise: world.calls.strands[promise]})
		}
	}
	all.rejected = nil
}
