package unknown

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/sim/words"
	"loop-lsp/internal/trace"
)

// timer is a callback that the host's own scheduler was given.
type timer struct {
	probe  *probe.Probe
	actor  int
	delay  float64
	handle goja.Value
	// value stands for the handle in the history.
	value *Value
	// firedAt counts the events before it first fired, or is -1.
	firedAt   int
	isOver    bool
	operation *Operation
}

type timers struct {
	all    []*timer
	counts map[*probe.Probe]int
}

// A timer that repeats fires twice, as a loop turns twice, and one that sets itself again a few times.
const (
	maxBeats     = 2
	maxRepeats   = 3
	maxPerTimers = 40
)

func (all *timers) waitsFor(actor int) bool {
	return slices.ContainsFunc(all.all, func(waiting *timer) bool {
		return waiting.actor == actor && !waiting.isOver && waiting.operation == nil
	})
}

func (all *timers) firstAfter(events int) (first *timer) {
	for _, candidate := range all.all {
		if candidate.firedAt >= events && (first == nil || candidate.firedAt < first.firedAt) {
			first = candidate
		}
	}
	return first
}

// scheduler wraps setTimeout or its like.
func (world *World) scheduler(name string, real goja.Value) goja.Value {
	return world.realm.Function(name, func(call goja.FunctionCall) goja.Value {
		at, arguments := world.callForBuiltIn(&Value{Name: name, Key: name}), slices.Clone(call.Arguments)
		if world.calls.current != nil {
			at = world.calls.current
		}
		if len(arguments) == 0 || !engine.IsFunction(arguments[0]) {
			return world.realm.MustCall(real, nil, arguments...)
		}
		started := &timer{probe: at, actor: world.actor(), firedAt: -1}
		started.value = world.fresh(at, Value{Name: name + "()", Origin: Result})
		started.value.truthy, started.value.isSettled, started.handle = yes, true, started.value.proxy
		started.value.Call = world.note(Effect{Kind: CallsOutside, Probe: at, Name: name, Result: started.value})
		switch hasDelay := name == "setTimeout" || name == "setInterval"; {
		case !world.scenario.isCalling() && world.isUsersFunction(arguments[0]):
			role := RunsOnce
			if name == "setInterval" {
				role = Overlaps
			}
			world.offer(arguments[0], nil, Entry{Name: name, Role: role})
			return started.handle
		case world.isRepeating(at):
			world.IsCut = true
			return started.handle
		case hasDelay && world.unknownOf(call.Argument(1)) != nil:
			world.startUnknownDelay(started, arguments)
		default:
			if hasDelay {
				started.delay = call.Argument(1).ToFloat()
			}
			world.startTimer(started, name, real, arguments)
		}
		world.timers.all = append(world.timers.all, started)
		return started.value.proxy
	})
}

// isRepeating reports whether a call has set enough timers, from their own callbacks or at all.
func (world *World) isRepeating(at *probe.Probe) bool {
	if world.timers.counts == nil {
		world.timers.counts = map[*probe.Probe]int{}
	}
	world.timers.counts[at]++
	repeats := 0
	for strand := world.strand(); strand != nil; strand = strand.Parent {
		if strand.Probe == at && strand.promise == nil {
			repeats++
		}
	}
	return repeats >= maxRepeats || world.timers.counts[at] > maxPerTimers
}

func (world *World) startTimer(started *timer, name string, real goja.Value, arguments []goja.Value) {
	callback, beats := arguments[0], 0
	world.UsesHost = true
	arguments[0] = world.realm.Function("", func(call goja.FunctionCall) goja.Value {
		if started.firedAt < 0 {
			started.firedAt = world.eventCount()
		}
		if beats++; name == "setInterval" && beats > maxBeats {
			world.IsCut = true
			world.clearTimer(started, "clearInterval")
			return nil
		}
		started.isOver = name != "setInterval"
		world.note(Effect{Kind: Fires, Probe: started.probe})
		return world.realm.MustCall(callback, call.This, call.Arguments...)
	})
	world.within(world.newStrand(started.probe), func() { started.handle = world.realm.MustCall(real, nil, arguments...) })
}

// startUnknownDelay makes an operation of a timer that could fire at any time.
func (world *World) startUnknownDelay(started *timer, arguments []goja.Value) {
	operation := &Operation{Probe: started.probe, Call: started.value.Call, Strand: world.newStrand(started.probe), Answer: started.value}
	operation.deliver = func(goja.Value) {
		started.isOver = true
		world.invoke(arguments[0], nil, arguments[2:]...)
	}
	started.operation = world.begin(operation)
}

// canceller wraps clearTimeout or its like.
func (world *World) canceller(name string) goja.Value {
	return world.realm.Function(name, func(call goja.FunctionCall) goja.Value {
		handle := world.unknownOf(call.Argument(0))
		if handle != nil {
			world.note(Effect{Kind: CallsOutside, Probe: world.calls.last, Name: name, Arguments: []Snapshot{world.snapshot(handle.proxy)}})
		}
		for _, started := range world.timers.all {
			if started.value == handle {
				world.clearTimer(started, name)
			}
		}
		return nil
	})
}

func (world *World) clearTimer(started *timer, canceller string) {
	if started.isOver = true; started.operation != nil {
		world.giveUp(started.operation)
	} else {
		world.realm.MustCall(world.realm.VM.Get(canceller), nil, started.handle)
	}
}

const (
	schedulers = words.Set("setTimeout setInterval setImmediate requestAnimationFrame requestIdleCallback")
	cancellers = words.Set("clearTimeout clearInterval clearImmediate cancelAnimationFrame cancelIdleCallback")
)

// stopForeign ends a run that needs an API of the other host.
func (world *World) stopForeign(name string, at *probe.Probe) {
	span := world.realm.Places.Here()
	if at != nil {
		span = at.Locate()
	}
	world.UsesHost = true
	world.realm.Record.NoteForeignAPI(name, span)
	reason := trace.Verbatim("ReferenceError: " + strings.TrimPrefix(name, "node:") + " is not defined")
	world.realm.Record.Stop(trace.Ending{End: trace.Threw, Cause: trace.UncaughtError, Reason: reason, Span: span})
}
