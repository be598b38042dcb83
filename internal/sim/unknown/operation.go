package unknown

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/trace"
)

// Operation is outside work that will answer: an unknown that is awaited or chained, or a callback
// that unknown code was given.
type Operation struct {
	// Probe is the call that started it, and Call that call's effect. Call is nil if the value that is
	// awaited is no call's result.
	Probe *probe.Probe
	Call  *Effect
	Actor int
	// Answer is the unknown that it settles with.
	Answer *Value
	// Strand holds its promise, or runs its callback.
	Strand *Strand
	// Event is what a listener waits for.
	Event string
	// IsSure is false where a value was only passed on, and might be no promise at all.
	IsSure bool
	// CanFail is false for a callback that has no way to hear of a failure.
	CanFail bool
	// IsOver is set once it has answered or been given up.
	IsOver bool

	promise *engine.Promise
	deliver func(failure goja.Value)
	// onlyFails is set for a callback that hears only of a failure.
	onlyFails bool
	// executor is the promise that waits for it. The listeners of one emitter answer in order.
	executor *Executor
	emitter  *Value
	signal   *goja.Object
	job      *engine.Job
	// answeredAt counts the events before its answer, and stretch the tasks.
	answeredAt, stretch int
}

type operations struct {
	pending []*Operation
	// hasFailed is set once the plan's failure has happened.
	hasFailed bool
	openings  []opening
	rejected  []*engine.Promise
	unhandled map[*engine.Promise]bool
	counts    map[uint32]int
}

// maxOperations is how many one probe may start. A poll that never ends stops there.
const maxOperations = 40

func (world *World) begin(operation *Operation) *Operation {
	all := &world.operations
	operation.Actor, operation.answeredAt = world.actor(), -1
	if all.counts == nil {
		all.counts = map[uint32]int{}
	}
	if all.counts[operation.Probe.ID]++; all.counts[operation.Probe.ID] > maxOperations {
		world.IsCut = true
		return operation
	}
	world.within(operation.Strand, func() {
		operation.job = world.realm.Jobs.NewAt(trace.Outside, operation.Probe.Text, operation.Probe.Locate())
	})
	world.realm.Jobs.Expect(operation.job)
	all.pending = append(all.pending, operation)
	if world.scenario.isCalling() {
		world.Operations = append(world.Operations, operation)
	}
	return operation
}

// operationOf makes an unknown a promise, if it is none yet.
func (world *World) operationOf(at *probe.Probe, value *Value) *Operation {
	if value.Operation == nil {
		world.offerAtOnce(world.newPromised(at, value, nil, true))
	}
	return value.Operation
}

// newPromised makes the operation of a value. It is fulfilled with content, or else with an unknown.
func (world *World) newPromised(at *probe.Probe, value *Value, content goja.Value, isSure bool) *Operation {
	operation := &Operation{Probe: cmp.Or(value.callProbe(), at), Call: value.Call, IsSure: isSure, CanFail: true, promise: world.realm.Promises.New()}
	operation.Answer = world.child(value, Answer, "answer", "await "+value.Name)
	operation.Answer.isSettled, operation.Strand, value.Operation = true, world.newStrand(operation.Probe), operation
	world.bind(operation.Strand, operation.promise.Object())
	if content == nil {
		content = operation.Answer.proxy
	}
	operation.deliver = func(failure goja.Value) {
		if failure != nil {
			operation.promise.Reject(failure)
		} else {
			operation.promise.Resolve(content)
		}
	}
	if value.Call != nil {
		operation.signal = world.signalAmong(value.Call.Arguments)
		// Aborting a request also ends the reading of its body.
		if response := value.Call.Receiver; operation.signal == nil && response != nil && response.Origin == Answer && response.Parent.Operation != nil {
			operation.signal = response.Parent.Operation.signal
		}
	}
	return world.begin(operation)
}

// thenOf is what the language finds under `then` when it resolves a promise with an unknown. Only a
// call's result may be a promise there, and even that may be a plain value.
func (world *World) thenOf(value *Value) goja.Value {
	if value.Operation == nil {
		if value.isSettled || value.callProbe() == nil {
			return goja.Undefined()
		}
		operation := world.newPromised(nil, value, nil, world.Table.IsPromised(value.callProbe()))
		if world.offerAtOnce(operation); operation.IsOver && !operation.promise.IsRejected() {
			return goja.Undefined()
		}
	}
	promised := value.Operation.promise.Object()
	return world.realm.Function("then", func(call goja.FunctionCall) goja.Value {
		return world.realm.Invoke(promised, "then", call.Arguments...)
	})
}

// newCalledBack makes the operation that calls a function once, later.
func (world *World) newCalledBack(given handover, isErrorFirst bool) *Operation {
	call, function := given.call, world.functionOf(given.function)
	operation := &Operation{Probe: call.Probe, Call: call, IsSure: true, CanFail: isErrorFirst, Strand: world.newStrand(call.Probe)}
	if !isErrorFirst {
		operation.executor, operation.emitter, operation.Event = world.executor(), call.Receiver, given.name
		operation.onlyFails = world.calls.rejecters[given.function] || reportsFailure(given.name)
		operation.CanFail = operation.onlyFails
	}
	source := world.fresh(call.Probe, Value{Name: call.Probe.Text + "()", Origin: Result, Parent: call.Result, Call: call})
	source.Operation, operation.Answer = operation, world.child(source, Answer, "answer", source.Name)
	operation.deliver = func(failure goja.Value) {
		names := []string{"error", "result"}
		if function != nil {
			names = function.Parameters
		}
		var arguments []goja.Value
		for index, name := range names {
			content := goja.Value(world.child(operation.Answer, Member, name, name).proxy)
			switch {
			case index == 0 && failure != nil:
				content = failure
			case index == 0 && isErrorFirst:
				content = goja.Null()
			}
			arguments = append(arguments, content)
		}
		if function != nil && function.Logs > 0 && !isErrorFirst {
			world.realm.Record.Assume(trace.Because("condition.called-once", trace.With{"callee": trace.Code(call.Probe.Text)}))
		}
		world.invoke(given.function, world.thisFor(given.holder), arguments...)
	}
	return world.begin(operation)
}

// invoke calls a function from the loop.
func (world *World) invoke(function, this goja.Value, arguments ...goja.Value) {
	if _, thrown := world.realm.Call(function, this, arguments...); thrown != nil {
		world.realm.Host.ReportError(thrown)
	}
}

// signalAmong finds the real AbortSignal that an outside call was given.
func (world *World) signalAmong(arguments []Snapshot) *goja.Object {
	for _, argument := range arguments {
		for _, object := range argument.objects {
			if tag := object.GetSymbol(goja.SymToStringTag); tag != nil && strings.HasPrefix(tag.String(), "AbortSignal") {
				return object
			}
		}
	}
	return nil
}

// mayFail reports whether the plan's failure is this operation's.
func (world *World) mayFail(operation *Operation) bool {
	return operation.CanFail && operation.Probe.ID == world.plan.Failing && operation.Actor == firstCall && !world.operations.hasFailed &&
		(operation.Call == nil || operation.Call.Result == nil || operation.Call.Result.turn >= world.plan.Spares)
}

// ready lists the operations that could answer now, oldest first.
func (world *World) ready() (ready []*Operation) {
	all := &world.operations
	all.pending = slices.DeleteFunc(all.pending, func(operation *Operation) bool {
		// A promise that has settled waits for none of its other listeners.
		if executor := operation.executor; executor != nil && executor.Strand.promise != nil && !executor.IsPending() {
			world.giveUp(operation)
		}
		return operation.IsOver
	})
	for _, operation := range all.pending {
		isBehind := func(other *Operation) bool {
			return other.emitter == operation.emitter && other.Actor == operation.Actor
		}
		switch {
		case world.mayFail(operation) && (operation.onlyFails || world.plan.FailsFirst):
			return []*Operation{operation}
		case !operation.onlyFails && (operation.emitter == nil || !slices.ContainsFunc(ready, isBehind)):
			ready = append(ready, operation)
		}
	}
	return ready
}

func (world *World) giveUp(operation *Operation) {
	if !operation.IsOver && operation.job != nil {
		world.realm.Jobs.Cancel(operation.job)
	}
	operation.IsOver = true
}

// settle answers an operation, within the running job.
func (world *World) settle(operation *Operation) {
	operation.IsOver, operation.answeredAt, operation.stretch = true, world.eventCount(), world.scenario.tasks
	effect := Effect{Kind: Answers, Probe: operation.Probe, Operation: operation, Actor: operation.Actor}
	var failure goja.Value
	if signal := operation.signal; signal != nil && engine.Get(signal, "aborted").ToBoolean() {
		failure = engine.Get(signal, "reason")
	} else if world.mayFail(operation) {
		world.operations.hasFailed = true
		reason := world.child(operation.Answer, Answer, "failure", "error")
		reason.truthy, reason.isSettled, failure = yes, true, reason.proxy
		world.scenario.noteFailure(operation, world.eventCount())
		for _, other := range world.operations.pending {
			if operation.onlyFails && other.emitter == operation.emitter && successEvents.Has(other.Event) {
				world.giveUp(other)
			}
		}
	}
	if failure != nil {
		effect.Kind = Fails
		operation.job.NoteFailure()
	}
	if call := world.scenario.callOf(operation.Strand); call != nil {
		call.answers++
	}
	world.note(effect)
	operation.deliver(failure)
}

// answer settles an operation in a task of its own.
func (world *World) answer(operation *Operation) {
	world.realm.Jobs.Enqueue(operation.job)
	world.perform(operation.job, func() { world.settle(operation) })
}
