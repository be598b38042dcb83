package engine

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/message"
	"loop-lsp/internal/project"
	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/trace"
)

// Loader gives a run its code and its view of the workspace. Code is compiled during a run too, for
// require, import() and onclick="…".
type Loader interface {
	trace.Files
	// Compile fails with a *CompileError.
	Compile(source Source) (*Script, error)
	Project() *project.Project
	Stock() *Stock
	// Pause is called every so often, and may hold the run up in favour of another.
	Pause()
}

// SourceKind says what a text is compiled as, and so what running its program gives.
type SourceKind int

const (
	// ClassicScript runs in the global scope.
	ClassicScript SourceKind = iota
	// CommonJS gives a function of exports, require, module, __filename and __dirname.
	CommonJS
	// ESModule is run through Modules.New.
	ESModule
	// EventHandler is the text of an on… attribute, and gives a function of event.
	EventHandler
	// Builtin is the simulator's own JavaScript. It has neither positions nor a budget. It gives a
	// function of exports, require, module and host, and of Promise, Map and Set, which lessons like
	// to declare for themselves.
	Builtin
)

// Source is a text to compile.
type Source struct {
	Path     string
	Text     string
	Language trace.Language
	Kind     SourceKind
	// OrModule compiles the text as an ES module if its syntax needs that.
	OrModule bool
	Compiler project.Compiler
	// Component is set for the script of a Vue or Svelte file.
	Component bool
	// Observed is set for a file whose functions a Caller will call with unknown values.
	Observed bool
	// Generated is set for a text that the program has put together.
	Generated bool
	// Watched is set for a file that is to report its tests to an Experiment.
	Watched bool
	// Origin is where the text starts in its file, if not at the top.
	Origin trace.Position
}

// CompileError says why a text cannot run.
type CompileError struct {
	trace.Problem
	// Unmodelled is set for valid JavaScript that the interpreter cannot run.
	Unmodelled bool
}

func (failure *CompileError) Error() string { return message.Plain(failure.Reason) }

// The globals through which compiled code reaches the engine.
const (
	// StepHook(mark) counts a function entry or a loop turn.
	StepHook = "__loopStep"
	// SkipHook(from, to, total?, addend?) charges for the turns of a loop that only counts, or adds to a
	// total, and returns the counter. With no addend, the loop adds its counter. TotalHook() returns the total.
	SkipHook  = "__loopSkip"
	TotalHook = "__loopTotal"
	// AwaitHook(mark, value), YieldHook(mark, value) and DelegateHook(mark, value) return value and
	// tell the async driver what the `yield` around them stands for.
	AwaitHook    = "__loopAwait"
	YieldHook    = "__loopYield"
	DelegateHook = "__loopDelegate"
	// EndHook(mark) says that an async generator has run past its last statement.
	EndHook = "__loopEnd"
	// ImportHook(mark, specifier, options?) is import().
	ImportHook = "__loopImport"
	// CaughtHook(error) sees what a catch clause gets.
	CaughtHook = "__loopCaught"
	// TargetHook(object) sees what is about to be given a method or a computed item, and returns what to assign to.
	TargetHook = "__loopTarget"
	// AsyncKindHook(function) gives an async function its prototype, and returns it. AsyncMethodsHook(objects...)
	// does that for their methods, and returns the first.
	AsyncKindHook    = "__loopAsyncKind"
	AsyncMethodsHook = "__loopAsyncMethods"
	// RegExpHook(pattern, flags) is a literal with a flag that goja lacks.
	RegExpHook = "__loopRegExp"
	// LinkVariable holds an operand on its way to NullishHook.
	LinkVariable = "__loopLink"
	// NullishHook(value) sees what may be null and is about to have a property used, and returns it.
	NullishHook = "__loopNullish"
	// TestHook(site, value, kind) sees what a Watched script branches on, and OperandHook(site, value,
	// isSearched) what it compares. Both return the value.
	TestHook    = "__loopTest"
	OperandHook = "__loopOperand"
	// These take the place of esbuild's helpers, and their arguments. AsyncHook and AsyncGeneratorHook
	// may get the function's mark and its new.target as well.
	NameHook           = "__loopName"
	AsyncHook          = "__loopAsync"
	AsyncGeneratorHook = "__loopAsyncGenerator"
	ForAwaitHook       = "__loopForAwait"
	UsingHook          = "__loopUsing"
	DisposeHook        = "__loopDispose"
)

// FunctionTag, its mark and a semicolon are the text that goja has for one of the user's functions.
const FunctionTag = "function __loop"

// MarkBits is the width of the index in a hook's mark. The bits above it hold the script's Serial.
const MarkBits = 24

// Script is compiled code with what is known about it. It is shared by the runs of one loader.
type Script struct {
	// Serial is unique within a loader, and Name is what the script's stack frames are called.
	Serial  int
	Name    string
	Path    string
	Kind    SourceKind
	Program *goja.Program
	// Module is set for an ES module, also for one that is compiled to CommonJS.
	Module *ModuleShape
	Survey Survey
	// Variables lists the names that a classic script declares with a top-level `var`, or a component with `$:`.
	Variables []string
	// HasReactiveStatements is set for a component with Svelte's `$:`.
	HasReactiveStatements bool
	// Marks starts with the top level of the script.
	Marks        []Mark
	ConsoleCalls []ConsoleCall
	// Probes is set for a source that is Observed.
	Probes *probe.Table
	// Assigned holds the names that it assigns to, local ones too.
	Assigned map[string]bool
	// LiteralClasses names the classes of its literals, beyond those that every program has.
	LiteralClasses []string
	// NewerSyntax names something in the script that came after ECMAScript 2018.
	NewerSyntax trace.Argument
	Locator     Locator
}

// Locator maps compiled code back to the user's text.
type Locator interface {
	// Frame returns the call that a frame is making, or nil inside a compiler's helper.
	Frame(frame goja.StackFrame) *Place
	// Subject says what the code of a frame was using when it threw.
	Subject(frame goja.StackFrame) Subject
	Mark(index int) *Place
	// Text returns a function as the user wrote it, or "" where that is not known.
	Text(mark int) string
}

// Subject is what the code of a stack frame was using, as the user named it.
type Subject struct {
	Callee, AssignedMember, Variable string
	// Operand is what was being taken apart in the way that Use says, and FirstKey what a pattern wanted of it.
	Operand, FirstKey string
	Use               Use
}

// Use is a way of taking a value apart.
type Use uint8

// The uses. FirstKeyWithDefault is an object pattern whose first property has a default.
const (
	Iterated Use = iota + 1
	ArrayPattern
	ObjectPattern
	FirstKeyWithDefault
	SpreadArguments
	// Searched is the right side of `in`, and InstanceClass that of `instanceof`.
	Searched
	InstanceClass
	ObjectParameter
)

// Place is a place in the user's code.
type Place struct {
	Span trace.Span
	// Function names the function that the place is, or is in, if it has a name.
	Function string
	// Forwards is set on the console call of a helper that only passes its arguments on.
	Forwards bool
	// IsStatement is set on a call whose result is thrown away.
	IsStatement bool
	// IsTopLevel is set on code that is in no function.
	IsTopLevel bool
	// IsGuarded is set on a call whose exception a `catch` of the same function would get.
	IsGuarded bool
	// Callee is what a call calls, such as "list.push" or "new Map".
	Callee string
	// isBorrowed is set on the place that a library's await is given: that of the call which it serves.
	isBorrowed bool
}

func (place *Place) span() trace.Span {
	if place == nil {
		return trace.Span{}
	}
	return place.Span
}

// MarkKind says what a Mark stands on.
type MarkKind uint8

// The kinds of mark. An open loop is one that could be waiting for the clock.
const (
	FunctionMark MarkKind = iota
	CountedLoopMark
	OpenLoopMark
	ExpressionMark
)

// FunctionKind says what a function was before it was compiled.
type FunctionKind uint8

// The kinds of function.
const (
	PlainFunction FunctionKind = iota
	AsyncFunction
	AsyncGeneratorFunction
)

// Mark is a function, loop or await that reports to the engine.
type Mark struct {
	Kind MarkKind
	// HandedOverIn lists the functions that pass this one to some call, as indexes of marks.
	HandedOverIn []int
	Function     FunctionKind
	// Branches is set for a function that has a condition or a loop of its own.
	Branches bool
	// Source is the text that a function was compiled to.
	Source string
}

// ConsoleCall is a console call as written, and the index of the function that holds it.
type ConsoleCall struct {
	Span     trace.Span
	Function int
}
