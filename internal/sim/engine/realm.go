// Package engine holds what all hosts share: the goja realm, promises, async drivers, the clock,
// choices, budgets and the console. It knows no host and holds nothing process-global.
package engine

import (
	"errors"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// Host is an event loop and its APIs.
type Host interface {
	// Run runs the entry file and then the loop, until it is dry.
	Run()
	// Libraries lists the host's APIs. An earlier library hides a later one, and the engine's.
	Libraries() []*Library
	// Adopt sees each of the user's scripts before it runs.
	Adopt(script *Script)
	// UseGlobal sees a global being looked up, and says whether it need not see that one again.
	UseGlobal(name string) (isSettled bool)
	// RealGlobal says what the real runtime has under a global name that no library models.
	RealGlobal(name string) RealType
	// RealMember does the same for a member of a module or prototype.
	RealMember(scope, name string) RealType
	// ForeignAPI names the other host's API that caused an error, or is "".
	ForeignAPI(failure Failure) string
	// BeforeOutput charges the time that a write takes.
	BeforeOutput(stream trace.Stream)
	// ReportError deals with an exception that nothing caught.
	ReportError(thrown *goja.Exception)
	// TrackRejection sees a promise rejected with no handler, and again if it gets one later.
	TrackRejection(promise *Promise, handled bool)
	// ResolveModule returns the module that a static import names, or throws.
	ResolveModule(specifier Specifier) *Module
	// ImportModule is import(). It settles result with the namespace.
	ImportModule(specifier Specifier, result *Promise)
	// FillImportMeta gives a module's import.meta its properties.
	FillImportMeta(meta *goja.Object, module *Module)
}

// Options describes one run.
type Options struct {
	Request trace.Request
	Loader  Loader
	// Choices is sorted by point. Alternatives are looked for from the point ExploreFrom on.
	Choices     []trace.Choice
	ExploreFrom int
	OnLog       func(trace.Log)
	// Caller is nil for a program that runs by itself.
	Caller Caller
	// Experiment and Machine are nil for a run of the exploration.
	Experiment *Experiment
	Machine    *Machine
	// SetUpDelay makes a set-up take that much longer. No choice records it, so the run is no order.
	SetUpDelay time.Duration
	// MostWork, unless it is zero, ends the run sooner than its budgets would.
	MostWork int
}

// Realm is one thread of one run: a fresh goja runtime, and the parts that the engine keeps
// beside it. Its own methods only make and call values.
//
// goja is only the interpreter. Promises, their job queue and the drivers of async functions are the
// engine's own, because goja's queue cannot be observed and it has no async generators.
//
// JavaScript exceptions travel as Go panics inside goja and come back from Call and Try as values.
// A run ends early by a panic that goja does not know, so no `catch` or `finally` sees it.
type Realm struct {
	VM      *goja.Runtime
	Host    Host
	Request trace.Request
	Loader  Loader
	Timing  model.Bounds

	*shared
	Clock      Clock
	Jobs       Jobs
	Microtasks Microtasks
	Promises   Promises
	Threads    Threads
	Sources    Sources
	Modules    Modules
	Libraries  Libraries
	Globals    Globals
	StandIns   StandIns
	Console    Console
	Errors     Errors
	Functions  Functions
	async      asyncDrivers
	skipper    loopSkipper
	caller     Caller
}

// shared is the parts that all threads of a run have in common. Their realm is the running one.
type shared struct {
	Record    Record
	Budget    Budget
	Choices   Choices
	Places    Places
	Stretches Stretches
	Watch     Watch
}

func (realm *Realm) becomeRunning() {
	realm.Record.realm, realm.Budget.realm, realm.Choices.realm, realm.Places.realm = realm, realm, realm, realm
	realm.Stretches.realm, realm.Watch.realm = realm, realm
	realm.Clock.chargedSteps = realm.Budget.steps
}

// newRealm does all that needs neither the program nor the host.
func newRealm(runtime trace.Model, common *shared) *Realm {
	realm := &Realm{}
	*realm = Realm{
		VM: goja.New(), Request: trace.Request{Model: runtime}, shared: common,
		Clock:      Clock{realm: realm, last: &moment{}},
		Jobs:       Jobs{realm: realm, phase: trace.MainPhase},
		Microtasks: Microtasks{realm: realm},
		Promises:   Promises{realm: realm},
		Threads:    Threads{realm: realm},
		Sources:    Sources{realm},
		Modules:    Modules{realm: realm},
		Libraries:  Libraries{realm: realm},
		Globals:    Globals{realm: realm},
		StandIns:   StandIns{realm: realm},
		Console:    Console{realm: realm},
		Errors:     Errors{realm: realm},
		Functions:  Functions{realm: realm},
		async:      asyncDrivers{realm: realm},
		skipper:    loopSkipper{realm: realm},
	}
	realm.configure()
	realm.Globals.prepare()
	realm.Promises.builtin()
	return realm
}

func (realm *Realm) serve(request trace.Request, loader Loader) {
	realm.Request, realm.Loader, realm.Timing = request, loader, request.Timing.Bounds()
	realm.Clock.longestStall = realm.Timing.Stall
}

// Run runs a program once under the host that newHost makes.
func Run(options Options, newHost func(*Realm) Host) *Outcome {
	outcome := Outcome{UnexploredFrom: -1, Order: trace.Order{Ending: trace.Ending{End: trace.Done}, Choices: options.Choices}}
	options.Loader.Pause()
	realm := options.Loader.Stock().take(options.Request.Model)
	realm.serve(options.Request, options.Loader)
	*realm.shared = shared{
		Record:    Record{onLog: options.OnLog, outcome: outcome},
		Choices:   Choices{remaining: options.Choices, exploreFrom: options.ExploreFrom},
		Stretches: Stretches{isOn: options.Request.Detail == trace.Orders && options.Caller == nil && !options.Request.Sites},
		Watch:     newWatch(options.Experiment),
		Budget:    Budget{allowance: options.MostWork},
	}
	realm.caller = options.Caller
	realm.Clock.machine, realm.Clock.setUpDelay = options.Machine, options.SetUpDelay
	realm.becomeRunning()
	defer realm.Threads.stopAll()
	realm.Record.untilStopped(func() { realm.runHost(newHost) })
	return realm.Record.finish()
}

func (realm *Realm) runHost(newHost func(*Realm) Host) {
	realm.Host = newHost(realm)
	realm.Libraries.install()
	realm.Globals.install()
	if realm.caller != nil {
		realm.caller.Attach(realm)
	}
	// One outer call keeps goja from dropping and regrowing its stack after every job.
	realm.MustCall(realm.VM.ToValue(func(goja.FunctionCall) goja.Value {
		realm.Host.Run()
		return goja.Undefined()
	}), nil)
}

func (realm *Realm) configure() {
	vm := realm.VM
	realm.Globals.replaceGlobalObject()
	vm.SetMaxCallStackSize(maxStackDepth)
	// Otherwise eval would read the file that a sourceMappingURL comment names.
	vm.SetParserOptions(parser.WithDisableSourceMaps)
	vm.SetTimeSource(realm.Clock.Date)
	vm.SetAsyncContextTracker(escapeTracker{realm})
	var random func() float64
	vm.SetRandSource(func() float64 {
		// What a package draws while it loads is a key or an id, on which no order rests.
		if isLoading, _ := realm.Places.IsLoadingPackage(); isLoading {
			realm.Record.NoteOutsideInfluence()
		} else {
			realm.Record.Assume(trace.Because("engine.seeded-random", nil))
		}
		realm.Stretches.NoteMutation()
		if random == nil {
			random = realm.Watch.newRandomSource()
		}
		return random()
	})
}

// escapeTracker notices async code that reached goja's own job queue, which only eval can make.
type escapeTracker struct{ realm *Realm }

func (tracker escapeTracker) Grab() any {
	tracker.realm.Record.StopBecause(trace.Because("engine.async-eval", nil))
	return nil
}
func (escapeTracker) Resumed(any) {}
func (escapeTracker) Exited()     {}

// Call calls a function and returns what it threw, if anything. A nil this is undefined.
func (realm *Realm) Call(function, this goja.Value, arguments ...goja.Value) (goja.Value, *goja.Exception) {
	callable, ok := goja.AssertFunction(function)
	if !ok {
		return nil, realm.Try(func() { panic(realm.NewError("TypeError", "%s is not a function", realm.Describe(function))) })
	}
	if this == nil {
		this = goja.Undefined()
	}
	result, err := callable(this, arguments...)
	return result, realm.exception(err)
}

// MustCall calls a function and lets its exception pass to the calling JavaScript.
func (realm *Realm) MustCall(function, this goja.Value, arguments ...goja.Value) goja.Value {
	result, thrown := realm.Call(function, this, arguments...)
	if thrown != nil {
		panic(thrown)
	}
	return result
}

// Invoke calls a method as MustCall does.
func (realm *Realm) Invoke(receiver goja.Value, method string, arguments ...goja.Value) goja.Value {
	return realm.MustCall(Get(receiver.ToObject(realm.VM), method), receiver, arguments...)
}

// Try runs Go code that may throw, such as a property read, and returns what it threw.
func (realm *Realm) Try(run func()) *goja.Exception {
	thrown := realm.VM.Try(run)
	if thrown != nil {
		realm.Errors.reword(thrown.Value())
	}
	return thrown
}

// exception sorts an error from goja. All but a JavaScript exception end the run.
func (realm *Realm) exception(err error) *goja.Exception {
	if err == nil {
		return nil
	}
	// errors.As would unwrap the exception, and that reads a property of the thrown value.
	if thrown, ok := err.(*goja.Exception); ok { //nolint:errorlint
		realm.Errors.reword(thrown.Value())
		return thrown
	}
	if overflow, ok := errors.AsType[*goja.StackOverflowError](err); ok {
		realm.Budget.stopTooDeep(overflow.Stack())
	}
	panic(err)
}
