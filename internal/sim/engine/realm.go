// Package engine holds what all hosts share: the goja realm, promises, async drivers, the clock,
// choices, budgets and the console. It knows no host and holds nothing process-global.
package engine

import (
	"errors"
	"math/rand/v2"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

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
	// ForeignAPI names the other host's API that caused an error, given as Describe gives it, or is "".
	ForeignAPI(failure string) string
	// BeforeOutput charges the time that a write takes.
	BeforeOutput(stream trace.Stream)
	// ReportError deals with an exception that nothing caught.
	ReportError(thrown *goja.Exception)
	// TrackRejection sees a promise rejected with no handler, and again if it gets one later.
	TrackRejection(promise *Promise, handled bool)
	// ResolveModule returns the module that a static import names, or throws.
	ResolveModule(specifier, importer string) *Module
	// ImportModule is import(). It settles result with the namespace.
	ImportModule(specifier, importer string, result *Promise)
	// FillImportMeta gives a module's import.meta its properties.
	FillImportMeta(meta *goja.Object, path string)
}

// Options describes one run.
type Options struct {
	Request trace.Request
	Loader  Loader
	// Choices is sorted by point. Alternatives are looked for from the point ExploreFrom on.
	Choices     []trace.Choice
	ExploreFrom int
	OnLog       func(trace.Log)
}

// Realm is the state of one run: a fresh goja runtime and everything the engine keeps beside it.
//
// goja is only the interpreter. Promises, their job queue and the drivers of async functions are the
// engine's own, because goja's queue cannot be observed and it has no async generators.
//
// JavaScript exceptions travel as Go panics inside goja and come back from Call and Try as values.
// A run ends early by a panic that goja does not know, so no `catch` or `finally` sees it.
type Realm struct {
	VM      *goja.Runtime
	Host    Host
	Clock   Clock
	Request trace.Request
	Loader  Loader
	// LegacyAwait gives `await` the cost it had before V8 7.3.
	LegacyAwait bool

	outcome Outcome
	stopped bool
	// readsNull is set between NullishHook seeing a null and the error that follows.
	readsNull bool
	// skippedSum is kept between SkipHook and TotalHook.
	skippedSum goja.Value
	onLog      func(trace.Log)

	jobState
	budgetState
	siteState
	choiceState
	promiseState
	asyncState
	libraryState
	consoleState
	asyncModules int
}

// Run runs a program once under the host that newHost makes.
func Run(options Options, newHost func(*Realm) Host) *Outcome {
	realm := &Realm{VM: goja.New(), Request: options.Request, Loader: options.Loader, onLog: options.OnLog}
	realm.outcome.Order.End = trace.Done
	realm.outcome.Order.Choices = options.Choices
	realm.outcome.UnexploredFrom = -1
	realm.choiceState = choiceState{choices: options.Choices, exploreFrom: options.ExploreFrom}
	realm.phase = trace.MainPhase
	realm.Clock.start(realm)
	realm.configure()
	realm.untilStopped(func() {
		realm.Host = newHost(realm)
		realm.installGlobals()
		// One outer call keeps goja from dropping and regrowing its stack after every job.
		realm.MustCall(realm.VM.ToValue(func(goja.FunctionCall) goja.Value {
			realm.Host.Run()
			return goja.Undefined()
		}), nil)
	})
	return realm.finish()
}

func (realm *Realm) configure() {
	vm := realm.VM
	vm.SetMaxCallStackSize(maxStackDepth)
	// Otherwise eval would read the file that a sourceMappingURL comment names.
	vm.SetParserOptions(parser.WithDisableSourceMaps)
	vm.SetTimeSource(realm.Clock.Date)
	vm.SetAsyncContextTracker(escapeTracker{realm})
	random := rand.New(rand.NewPCG(1, 2))
	vm.SetRandSource(func() float64 {
		realm.Assume("Math.random() returns seeded values.")
		return random.Float64()
	})
}

// escapeTracker notices async code that reached goja's own job queue, which only eval and the
// Function constructor can make.
type escapeTracker struct{ realm *Realm }

func (tracker escapeTracker) Grab() any {
	tracker.realm.StopUnmodelled("async code inside eval or new Function")
	return nil
}
func (escapeTracker) Resumed(any) {}
func (escapeTracker) Exited()     {}

type stopSignal struct{}

func (realm *Realm) untilStopped(run func()) {
	defer func() {
		switch problem := recover().(type) {
		case nil, stopSignal:
		case *goja.Exception:
			realm.outcome.Order.Ending = trace.Ending{
				End: trace.Unmodelled, Cause: trace.MissingModel,
				Reason: trace.Verbatim("the simulator failed: " + problem.String()),
			}
		default:
			panic(problem)
		}
	}()
	run()
}

// Stop ends the run at once. It does not return.
func (realm *Realm) Stop(ending trace.Ending) {
	if !realm.stopped {
		realm.stopped = true
		realm.outcome.Order.Ending = ending
	}
	panic(stopSignal{})
}

// StopUnmodelled ends the run because it needs what, a real thing that the model lacks.
func (realm *Realm) StopUnmodelled(what string) { realm.StopBecause(what + " is not modelled") }

// StopBecause ends the run as unmodelled with a message of the caller's.
func (realm *Realm) StopBecause(message string) {
	realm.Stop(trace.Ending{End: trace.Unmodelled, Cause: trace.MissingModel, Reason: trace.Verbatim(message), Span: realm.Here()})
}

// Call calls a function and returns what it threw, if anything. A nil this is undefined.
func (realm *Realm) Call(function, this goja.Value, arguments ...goja.Value) (goja.Value, *goja.Exception) {
	callable, ok := goja.AssertFunction(function)
	if !ok {
		return nil, realm.Try(func() { panic(realm.VM.NewTypeError("%s is not a function", realm.Describe(function))) })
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
func (realm *Realm) Try(run func()) *goja.Exception { return realm.VM.Try(run) }

// exception sorts an error from goja. All but a JavaScript exception end the run.
func (realm *Realm) exception(err error) *goja.Exception {
	if err == nil {
		return nil
	}
	// errors.As would unwrap the exception, and that reads a property of the thrown value.
	if thrown, ok := err.(*goja.Exception); ok { //nolint:errorlint
		realm.reword(thrown.Value())
		return thrown
	}
	if overflow, ok := errors.AsType[*goja.StackOverflowError](err); ok {
		realm.stopTooDeep(overflow.Stack())
	}
	panic(err)
}

// Compile compiles the user's code. Code that the interpreter cannot run ends the run.
func (realm *Realm) Compile(source Source) (*Script, *trace.Problem) {
	script, err := realm.Loader.Compile(source)
	if failure, ok := errors.AsType[*CompileError](err); ok {
		if failure.Unmodelled {
			realm.Stop(trace.Ending{End: trace.Unmodelled, Cause: trace.MissingModel, Reason: failure.Reason, Span: failure.Span})
		}
		return nil, &failure.Problem
	}
	if strings.Contains(source.Text, "Map") || strings.Contains(source.Text, "Set") {
		realm.keepCollections()
	}
	realm.adopt(script)
	realm.Host.Adopt(script)
	realm.loadPolyfills(script)
	return script, nil
}

// CompileEntry compiles the entry file, or one script of it. A syntax error ends the run.
func (realm *Realm) CompileEntry(source Source) *Script {
	script, problem := realm.Compile(source)
	if problem != nil {
		realm.outcome.SyntaxError = problem
		realm.Stop(trace.Ending{End: trace.SyntaxError, Reason: problem.Reason, Span: problem.Span})
	}
	if realm.Request.Language != trace.HTML {
		realm.outcome.ModuleKind = trace.CommonJS
		if script.Kind == ESModule {
			realm.outcome.ModuleKind = trace.ESModule
		}
	}
	return script
}

// Evaluate runs a script's program. What that gives depends on the script's kind.
func (realm *Realm) Evaluate(script *Script) (goja.Value, *goja.Exception) {
	result, err := realm.VM.RunProgram(script.Program)
	return result, realm.exception(err)
}

// MustEvaluate is Evaluate for a program that only gives a function.
func (realm *Realm) MustEvaluate(script *Script) goja.Value {
	result, thrown := realm.Evaluate(script)
	if thrown != nil {
		panic(thrown)
	}
	return result
}
