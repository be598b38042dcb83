package unknown

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/trace"
)

// callForBuiltIn is the place of a call of an unknown that a built-in or the loop makes.
func (world *World) callForBuiltIn(callee *Value) *probe.Probe {
	at := world.calls.current
	if strand := world.strand(); at == nil && strand != nil {
		at = strand.Probe
	}
	made := *cmp.Or(at, world.calls.last, world.Table.Probes[0])
	made.Text, made.Name, made.Use = callee.Name, callee.Key, probe.Kept
	return &made
}

// callOutside calls an unknown. A nil this constructs it.
func (world *World) callOutside(at *probe.Probe, callee *Value, this goja.Value, arguments []goja.Value) goja.Value {
	if result := world.callReal(at, callee, arguments); result != nil {
		return result
	}
	effect := Effect{Kind: CallsOutside, Probe: at, Callee: callee, Name: cmp.Or(at.Name, callee.Key)}
	if callee.Origin == Member {
		effect.Receiver = callee.Parent
	}
	sketch := Value{Name: at.Text + "()", Origin: Result, Parent: callee}
	for _, argument := range arguments {
		seen := world.snapshot(argument)
		world.keep(seen)
		effect.Arguments, sketch.operands = append(effect.Arguments, seen), append(sketch.operands, seen.Unknowns...)
	}
	if findingCallees.Has(effect.Name) && len(arguments) == 1 && effect.Arguments[0].Functions == 0 {
		found := world.derive(Derived, at.Text+"("+world.nameOf(arguments[0])+")", "find", callee.proxy, arguments[0])
		found.truthy = yes
		return found.proxy
	}
	if this == nil {
		sketch.Name, sketch.truthy, sketch.isSettled = "new "+sketch.Name, yes, at.Use != probe.Awaited
	}
	sketch.Name = cmp.Or(at.Bound, sketch.Name)
	result := world.fresh(at, sketch)
	effect.Result, effect.IsOwn = result, world.isOwn(callee.proxy)
	result.Call = world.note(effect)
	world.event(trace.OutsideCallSite, at.Locate(), at.Text)
	if callee.Parent != nil && callee.Parent == world.globals.process && callee.Key == "exit" && world.scenario.isCalling() {
		world.realm.Record.Stop(trace.Ending{End: trace.Done, Span: at.Locate(), Exited: true})
	}
	world.noteSetter(result.Call, arguments)
	world.handOverAll(result.Call, arguments)
	if world.plan.FailsFirst && at.ID == world.plan.Failing && world.actor() == firstCall && result.turn == world.plan.Spares {
		world.operationOf(at, result)
	}
	if passingCallees.Has(effect.Name) && len(arguments) > 0 {
		return arguments[0]
	}
	return result.proxy
}

// noteSetter counts a call of a state setter as a write.
func (world *World) noteSetter(call *Effect, arguments []goja.Value) {
	last := len(arguments) - 1
	if !world.plan.Watches || last < 0 || last > 1 || call.Probe.Use == probe.Awaited || !isSetter(call.Callee) || engine.IsFunction(world.known(arguments[last])) {
		return
	}
	cell := Cell{call.Callee.proxy, "\x00"}
	if last == 1 {
		cell.key += strconv.FormatUint(call.Arguments[0].Identity, 36)
	}
	world.note(Effect{Kind: Writes, Probe: call.Probe, Cell: cell, IsOwn: call.IsOwn, Callee: call.Callee, Content: call.Arguments[last]})
}

// handover is one function among the arguments of an outside call.
type handover struct {
	call *Effect
	// name is the event or the option that it is given for.
	name             string
	function, holder *goja.Object
	isListener       bool
}

// isAnswered reports whether the function is one that hears of the outcome of some work.
func (given handover) isAnswered() bool {
	if given.isListener || given.holder != nil {
		return outcomeEvents.Has(given.name)
	}
	return answeringCallees.Starts(given.call.Name)
}

// handoverDepth is how far into options and lists a function is looked for.
const handoverDepth = 4

func (world *World) handOverAll(call *Effect, arguments []goja.Value) {
	for index, argument := range arguments {
		if call.Arguments[index].Functions == 0 {
			continue
		}
		given := handover{call: call}
		if given.isListener = listeningMethods.Has(call.Name) && index > 0; given.isListener {
			given.name = call.Arguments[0].Text
		}
		world.findHandovers(given, argument, handoverDepth)
	}
}

func (world *World) findHandovers(given handover, value goja.Value, depth int) {
	object, isObject := world.known(value).(*goja.Object)
	switch {
	case !isObject || depth == 0:
	case engine.IsFunction(object):
		given.function = object
		world.handOver(given)
	default:
		keys, parts, _ := world.partsOf(object)
		for index, part := range parts {
			if given.holder = nil; index < len(keys) {
				given.name, given.holder = keys[index], object
			}
			world.findHandovers(given, part, depth-1)
		}
	}
}

// handOverMember sees `thing.onload = listener`.
func (world *World) handOverMember(at *probe.Probe, holder *Value, name string, content goja.Value) {
	if event, isListener := strings.CutPrefix(name, "on"); isListener && engine.IsFunction(world.known(content)) {
		call := &Effect{Kind: CallsOutside, Probe: at, Receiver: holder, Name: name, Actor: world.actor()}
		world.handOver(handover{call: call, name: strings.ToLower(event), function: content.(*goja.Object), isListener: true})
	} else {
		world.findHandovers(handover{call: &Effect{Probe: at, Name: "use"}, name: name}, content, 2)
	}
}

// handOver decides what becomes of a function that unknown code was given.
func (world *World) handOver(given handover) {
	call, function := given.call, world.functionOf(given.function)
	isErrorFirst := !given.isListener && given.holder == nil &&
		(function != nil && function.IsErrorFirst || function == nil && world.calls.builtIn != nil)
	// Only a promise that is being made, or a built-in such as events.once, waits for any other function.
	isRoute := function != nil && len(function.Parameters) > 1 && IsResponse(function.Parameters[1]) && !isErrorFirst
	isWaitedFor := world.executor() != nil && !isRoute || function == nil && world.calls.builtIn != nil
	mayCallBack := world.scenario.isCalling() && !isRoute && given.isAnswered()
	world.MayCallBack = world.MayCallBack || mayCallBack && !isErrorFirst && !isWaitedFor
	isWaitedFor = isWaitedFor || mayCallBack && world.plan.CallsBack
	var operation *Operation
	if (isErrorFirst || isWaitedFor) && call.Name != "removeListener" && call.Name != "off" && call.Name != "removeEventListener" {
		operation = world.newCalledBack(given, isErrorFirst)
	}
	if given.isListener {
		world.note(Effect{Kind: Listens, Probe: call.Probe, Receiver: call.Receiver, Name: given.name, Operation: operation})
	}
	if function == nil || operation != nil && world.scenario.isCalling() {
		return
	}
	role := roleGivenBy(call.Probe.Text, call.Name)
	entry := Entry{Name: cmp.Or(given.name, call.Probe.Text), Role: role, IsHandedOver: true}
	switch {
	case given.isListener && call.Name != "once" || given.holder != nil && role != Test:
		entry.Role = roleOfMethod(given.name)
	// A function that a call gave, such as a limiter, may keep apart what it is given, and one that is awaited runs it there and then.
	case call.Callee != nil && (call.Callee.Origin == Result || call.Probe.Use == probe.Awaited) && role == Overlaps && world.scenario.isCalling():
		entry.Role = Guarded
	case isErrorFirst && call.Name != "use":
		entry.Role = RunsOnce
	case role == Reaction && len(call.Arguments) > 1 && call.Arguments[1].IsEmpty:
		entry.Role, entry.HasCleanup = RunsOnce, true
	}
	if given.isListener {
		entry.Name = "on" + given.name
	} else if passingCallees.Has(call.Name) {
		entry.Name = cmp.Or(call.Probe.Bound, entry.Name)
	}
	entry.HasCleanup = entry.HasCleanup || entry.Role == Reaction
	world.offer(given.function, given.holder, entry)
	if function.Logs > 0 && world.scenario.isCalling() && !given.isListener && role != Test && role != SetUp &&
		role != Reaction && role != Watcher && role != Cleanup && !storingCallees.Has(call.Name) && call.Name != "describe" {
		world.realm.Record.Assume(trace.Because("condition.not-called", trace.With{"callee": trace.Code(call.Probe.Text)}))
	}
}
