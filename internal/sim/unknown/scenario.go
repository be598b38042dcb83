package unknown

import (
	"slices"
	"time"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/trace"
)

// The actors. The stages that prepare the calls count down from -1.
const (
	firstCall  = 1
	secondCall = 2
	maxStages  = 64
)

// betweenCalls is the time from one call to the next, so that a time stamp tells them apart.
const betweenCalls = 5 * time.Millisecond

// Call is one call of a function by the outside.
type Call struct {
	Function *probe.Function
	Actor    int
	Strand   *Strand
	// IsFinished is set once it has returned, and what it returned has settled. HasFailed is set if
	// it threw or rejected.
	IsFinished, HasFailed bool
	// HasCrashed is set if that was an error of the language, which real values might not have given.
	HasCrashed bool
	// Failure is the operation that the plan made fail during it, and FailedAt counts the events before that.
	Failure  *Operation
	FailedAt int
	// Cleanup is the function that undoes it, for an effect or a watcher.
	Cleanup *probe.Function

	result         goja.Value
	promise        *engine.Promise
	returnedAt     *probe.Probe
	answers        int
	isConstruction bool
}

func (call *Call) hasAnswers() bool { return call.answers > 0 }

type phase uint8

const (
	loading phase = iota
	preparing
	calling
)

// scenario takes a run from loading the module, through the calls that lead to the entry, to the
// calls that the plan is about.
type scenario struct {
	phase     phase
	isDriving bool
	tasks     int
	// route holds the entries that are yet to be called, the plan's last, and stage the running one.
	route    []*Entry
	stage    *Call
	stages   int
	branches map[uint32]bool
	// setUps holds the functions to call before a test.
	setUps   []callable
	isPrimed bool
	target   callable
	calls    []*Call
}

func (state *scenario) isCalling() bool { return state.phase == calling }

func (state *scenario) callOf(strand *Strand) *Call {
	if strand == nil || strand.Actor < firstCall || strand.Actor > len(state.calls) {
		return nil
	}
	return state.calls[strand.Actor-1]
}

func (state *scenario) noteFailure(operation *Operation, events int) {
	state.calls[0].Failure, state.calls[0].FailedAt = operation, events
}

// Idle is part of engine.Caller.
func (world *World) Idle() {
	state := &world.scenario
	world.noteFinishes()
	world.reportRejections()
	if state.tasks++; state.isDriving {
		return
	}
	state.isDriving = true
	for world.advance() {
	}
	state.isDriving = false
	if state.isCalling() {
		world.publishOffers()
	}
}

func (world *World) perform(job *engine.Job, action func()) {
	world.host.Perform(job, action)
	world.Idle()
}

// advance takes the next step, and reports whether there was one. Otherwise it is the host's turn.
func (world *World) advance() bool {
	state := &world.scenario
	switch state.phase {
	case loading:
		if !world.IsLoaded {
			return world.answerNext()
		}
		for entry := world.plan.Entry; entry != nil; entry = entry.Parent {
			state.route = slices.Insert(state.route, 0, entry)
		}
		world.offerTopLevel()
		state.phase = preparing
	case preparing:
		if world.answerNext() {
			return true
		}
		if state.stage != nil && !state.stage.IsFinished && world.host.IsBusy() {
			return false
		}
	case calling:
		if world.isSecondCallDue() {
			world.callAgain()
			return true
		}
		return world.answerNext()
	}
	world.startStage()
	return true
}

func (world *World) publishOffers() {
	world.Found = world.Found[:0]
	for _, offered := range world.entries.offered {
		offered.Parent, offered.Branches = world.plan.Entry, world.plan.Branches
		world.Found = append(world.Found, offered.Entry)
	}
}

// OutOfReach is why a run ends whose entry is handed over only by a timer, or after a failure.
func OutOfReach() trace.Reason { return trace.Because("condition.out-of-reach", nil) }

// startStage makes the next call on the way to the entry. What the stage before left waiting stays so.
func (world *World) startStage() {
	state := &world.scenario
	for _, operation := range world.operations.pending {
		world.giveUp(operation)
	}
	if len(state.route) == 0 {
		world.publishOffers()
		world.realm.Record.Stop(trace.Ending{End: trace.Done})
	}
	if state.stage == nil || !slices.ContainsFunc(state.setUps, func(setUp callable) bool { return setUp.Function == state.stage.Function }) {
		for _, offered := range world.entries.offered {
			if offered.Role == SetUp {
				state.setUps = append(state.setUps, offered)
			}
		}
	} else {
		state.setUps = state.setUps[1:]
	}
	next := state.route[0]
	target, isFound := world.entries.find(next.Function.ID)
	if state.stages++; !isFound || state.stages == maxStages {
		world.realm.Record.StopBecause(OutOfReach())
	}
	// Only the run that found it saw all the ways in which it is offered, but another model's run has its own compilation.
	asFound := *next
	asFound.Function, target.Entry = target.Function, &asFound
	world.entries.nextStage()
	switch {
	case next.Role == Test && len(state.setUps) > 0:
		world.start(state.setUps[0], -state.stages)
	case len(state.route) > 1:
		state.route, state.branches = state.route[1:], state.route[1].Branches
		world.start(target, -state.stages)
	case world.plan.Primes && !state.isPrimed:
		state.isPrimed = true
		world.start(world.sibling(), -state.stages)
	default:
		state.phase, state.target = calling, target
		world.realm.Record.Restart()
		world.start(target, firstCall)
	}
}

// isSecondCallDue reports whether the first call has got as far as the scenario lets it go alone.
func (world *World) isSecondCallDue() bool {
	if world.plan.Scenario == OneCall || len(world.Calls) > 1 {
		return false
	}
	if len(world.ready()) > 0 {
		return world.plan.Scenario != InSequence && world.Calls[0].answers >= world.plan.Lead
	}
	// An interval would keep the second call from ever being made.
	isWaiting := world.host.IsBusy() && (!world.Calls[0].IsFinished || world.plan.Sibling == 0 && world.timers.waitsFor(firstCall))
	return !isWaiting
}

// callAgain makes the second call: of a sibling, or of the same function after its cleanup.
func (world *World) callAgain() {
	state := &world.scenario
	world.realm.Clock.Wait(engine.Cost{Least: betweenCalls, Most: betweenCalls})
	if world.plan.Sibling != 0 {
		world.start(world.sibling(), secondCall)
		return
	}
	if cleanup := world.Calls[0].Cleanup; cleanup != nil {
		if undo, isFound := world.entries.find(cleanup.ID); isFound {
			world.runAs(&Strand{Actor: secondCall}, undo, func() { world.invoke(undo.function, nil) })
		}
	}
	world.start(state.target, secondCall)
}

func (world *World) sibling() callable {
	sibling, isFound := world.entries.find(world.plan.Sibling)
	if !isFound {
		world.realm.Record.StopBecause(OutOfReach())
	}
	return sibling
}

func (world *World) runAs(strand *Strand, target callable, action func()) {
	var job *engine.Job
	world.within(strand, func() { job = world.realm.Jobs.NewAt(trace.Script, trace.CallAPI, target.Function.Locate()) })
	world.realm.Jobs.Enqueue(job)
	world.perform(job, action)
}

// start calls a function in a task of its own.
func (world *World) start(target callable, actor int) {
	state := &world.scenario
	call := &Call{isConstruction: target.IsConstructor, Function: target.Function, Actor: actor, Strand: &Strand{Actor: actor, Start: len(world.History)}}
	if state.stage = call; actor > 0 {
		state.calls = append(state.calls, call)
		world.Calls = state.calls
	}
	world.runAs(call.Strand, target, func() {
		giver := actor
		if world.plan.SameArguments {
			giver = min(actor, firstCall)
		}
		arguments := world.argumentsFor(target.Function, giver)
		if target.Function.IsErrorFirst && target.Role == RunsOnce {
			arguments[0] = goja.Null()
		}
		call.Strand.Job, world.calls.current = world.realm.Jobs.Current().ID(), nil
		world.note(Effect{Kind: Starts})
		thrown := world.realm.Try(func() { call.result = world.enter(target, arguments) })
		call.HasFailed, call.promise = thrown != nil, world.realm.Promises.Of(call.result)
		if thrown != nil {
			call.result = thrown.Value()
		}
		if strand := world.strandOf(call.result); strand != nil {
			strand.IsKept = true
		}
		world.noteFinishes()
		world.noteCleanup(call, target)
	})
}

func (world *World) enter(target callable, arguments []goja.Value) goja.Value {
	if target.IsConstructor {
		instance, err := world.realm.VM.New(target.function, arguments...)
		if err != nil {
			panic(err)
		}
		return instance
	}
	this := world.thisFor(target.holder)
	// A component's watchers are named after the state that they read.
	if target.Role == Watcher {
		this = world.ambient("this", "this").proxy
	}
	result := world.realm.MustCall(target.function, this, arguments...)
	if target.Function.IsGenerator {
		return world.support("exhaust", result)
	}
	return result
}

func (world *World) noteCleanup(call *Call, target callable) {
	if target.HasCleanup {
		call.Cleanup = world.functionOf(call.result)
	}
	for _, offered := range world.entries.offered {
		if offered.Role == Cleanup && call.Cleanup == nil {
			call.Cleanup = offered.Function
		}
	}
}

// noteFinishes notes the calls that have come to their end since it last looked.
func (world *World) noteFinishes() {
	state := &world.scenario
	calls := state.calls
	if !state.isCalling() && state.stage != nil {
		calls = []*Call{state.stage}
	}
	for _, call := range calls {
		if call.IsFinished || call.result == nil || call.promise != nil && call.promise.IsPending() {
			continue
		}
		if call.IsFinished = true; call.promise != nil {
			call.result, call.HasFailed = call.promise.Value(), call.promise.IsRejected()
		}
		world.finish(call)
	}
}

func (world *World) finish(call *Call) {
	span := call.Function.LocateEnd()
	if call.returnedAt != nil && !call.HasFailed {
		span = call.returnedAt.Locate()
	}
	seen := world.snapshot(call.result)
	world.keep(seen)
	if failure, ok := world.known(call.result).(*goja.Object); ok && call.HasFailed {
		name := engine.Get(failure, "name").String()
		call.HasCrashed = (name == "TypeError" || name == "ReferenceError") && world.heap.makers[failure] == 0
	}
	world.event(trace.ReturnSite, span, "")
	if call.HasFailed {
		world.realm.Record.NoteFailedCall()
	}
	world.note(Effect{Kind: Finishes, Actor: call.Actor, Probe: call.returnedAt, Content: seen})
	switch {
	case !call.HasFailed && call.Function.Inner == 0 && !call.isConstruction:
	case !call.HasFailed:
		returned := Entry{Name: call.Function.Name}
		if world.scenario.isCalling() && world.scenario.target.HasCleanup {
			returned = Entry{Name: "cleanup", Role: Cleanup}
		} else if world.plan.Entry != nil && world.plan.Entry.Role == Private && world.scenario.isCalling() {
			returned.Role = Private
		}
		world.offerWithin(call.result, nil, returned, offerDepth)
	case call.Actor == firstCall:
		ending := trace.Ending{End: trace.Threw, Cause: trace.UncaughtError, Span: span}
		if failure := world.unknownOf(call.result); failure != nil {
			ending.Reason = trace.Verbatim(failure.shown())
		} else {
			ending = world.realm.Errors.Uncaught(world.realm.Throw(call.result))
		}
		world.realm.Record.Fail(ending)
	}
}
