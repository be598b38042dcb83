// Package unknown runs a function that nothing calls. Its arguments, and whatever its file imports,
// are unknown values: each can be read, called, awaited, tested and iterated, and a Plan says how
// the tests come out and which operation fails.
//
// A World is the engine.Caller of one run. It loads the module, makes the calls of the plan's
// scenario, and answers their operations between the host's jobs.
package unknown

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/trace"
)

// stepsPerProbe is what a probe costs against the run's budget, which so allows 50,000 of them.
const stepsPerProbe = 40

// World is the state of one run.
type World struct {
	Record
	plan  Plan
	realm *engine.Realm
	host  engine.CallableHost

	values     values
	decisions  decisions
	operations operations
	scenario   scenario
	globals    globals
	entries    entries
	calls      calls
	timers     timers
	heap       heap
}

// Record is what a run showed beyond the engine's outcome.
type Record struct {
	Table *probe.Table
	// Outcome is set once the run is over.
	Outcome *engine.Outcome
	Plan    Plan
	// Found holds the functions that the last stage of the run made callable.
	Found []*Entry
	// Calls holds the calls of the scenario that were made.
	Calls      []*Call
	Decisions  []Decision
	Operations []*Operation
	// History is kept only if the plan watches.
	History []*Effect
	Strands []*Strand
	// Promises holds those that the calls made with `new Promise`.
	Promises []*Executor
	// IsLoaded is set once the module has run to its end.
	IsLoaded bool
	// UsesHost is set if the run met anything that differs between runtimes.
	UsesHost bool
	// UsesPage is set if the code is plainly meant for a browser.
	UsesPage bool
	// Entered holds the functions that ran.
	Entered map[*probe.Function]bool
	// HasLeftFunctions is set if a call stored a function, or gave one to a built-in, such as an emitter.
	HasLeftFunctions bool
	// MayCallBack is set if Plan.CallsBack would make a difference.
	MayCallBack bool
	// IsCut is set if a timer or an operation was left out because it kept coming back.
	IsCut bool
}

// Run carries out a plan. The options' choices are those of the engine alone.
func Run(plan Plan, options engine.Options, newHost func(*engine.Realm) engine.Host) *Record {
	world := &World{plan: plan}
	world.Entered = map[*probe.Function]bool{}
	world.Plan, options.Caller, options.Request.Sites = plan, world, true
	world.Outcome = engine.Run(options, newHost)
	world.Outcome.Order.Choices = append(plan.Choices(), options.Choices...)
	if world.isExploring() && options.Request.Detail == trace.Orders {
		world.proposeSchedules(options.ExploreFrom)
	}
	return &world.Record
}

// Attach is part of engine.Caller.
func (world *World) Attach(realm *engine.Realm) {
	world.realm, world.host = realm, realm.Host.(engine.CallableHost)
	engine.Hidden(realm.VM.GlobalObject(), probe.Hook, realm.VM.ToValue(world.observe))
}

// Adopt is part of engine.Caller.
func (world *World) Adopt(script *engine.Script) {
	if script.Probes != nil {
		world.Table = script.Probes
	}
}

// observe is probe.Hook.
func (world *World) observe(call goja.FunctionCall) goja.Value {
	at := world.Table.Probes[call.Arguments[0].ToInteger()]
	world.realm.Budget.Charge(stepsPerProbe)
	if at.Function != world.calls.reporting {
		world.calls.reporting, world.Entered[at.Function] = at.Function, true
	}
	if value := world.dispatch(at, call); value != nil {
		return value
	}
	return goja.Undefined()
}

func (world *World) dispatch(at *probe.Probe, call goja.FunctionCall) goja.Value {
	first, second := call.Argument(1), call.Argument(2)
	switch at.Kind {
	case probe.Frame:
		return world.made(at, world.realm.VM.CreateObject(nil))
	case probe.Read:
		return world.readVariable(at, first, second)
	case probe.Write:
		return world.writeVariable(at, first, second)
	case probe.Global:
		return world.global(at.Name, at)
	case probe.Import:
		return world.imported(at)
	case probe.Load:
		return world.load(at, first)
	case probe.Get:
		return world.get(at, first, second)
	case probe.Set:
		return world.set(at, first, second, call.Argument(3))
	case probe.Delete:
		return world.delete(at, first, second)
	case probe.Reference:
		return world.realm.VM.NewArray(first, second, world.get(at, first, second))
	case probe.Update:
		return world.update(at, first.(*goja.Object), engine.Rest(call, 2))
	case probe.Call:
		return world.call(at, first, goja.Undefined(), engine.Rest(call, 2))
	case probe.Method:
		return world.method(at, first, second, engine.Rest(call, 3))
	case probe.New:
		return world.construct(at, first, engine.Rest(call, 2))
	case probe.Operator:
		return world.operate(at, engine.Rest(call, 1))
	case probe.Previous:
		return world.values.stepped
	case probe.Template:
		return world.template(at, engine.Rest(call, 1))
	case probe.Test:
		return world.test(at, first)
	case probe.Nullish:
		return world.unlessNullish(at, first)
	case probe.Select:
		return world.selectSubject(at, first)
	case probe.Case:
		return world.matchCase(at, first)
	case probe.Await:
		return world.await(at, first)
	case probe.Return:
		return world.leave(at, first)
	case probe.Async:
		return world.startAsync(at, goja.FunctionCall{Arguments: call.Arguments[1:]})
	case probe.Finally:
		world.note(Effect{Kind: Finalises, Probe: at})
	case probe.Unpack:
		return world.unpack(at, first)
	case probe.Keys:
		return world.keysOf(first)
	case probe.Made:
		return world.made(at, first.(*goja.Object))
	case probe.Decorator:
		return world.withoutUnknownDecorators(first)
	case probe.Ready:
		world.IsLoaded, world.entries.topLevel = true, engine.Rest(call, 1)
	}
	return nil
}

// event records a passage through a site, if it belongs to the scenario's calls.
func (world *World) event(kind trace.SiteKind, span trace.Span, subject string) {
	if world.scenario.isCalling() {
		world.realm.Record.Event(trace.Site{Kind: kind, Span: span}, subject)
	}
}

func (world *World) eventCount() int { return len(world.realm.Record.Events()) }
