package model

import "time"

// LoopRules are the rules of the language and the event loop in which runtimes differ.
type LoopRules struct {
	// DrainsAfterEachTimer runs ticks and microtasks between two timers, and not only after the batch.
	DrainsAfterEachTimer bool
	// DrainsAfterEachImmediate is the same for the check phase.
	DrainsAfterEachImmediate bool
	// EntryErrorSkipsDrain leaves ticks and microtasks waiting after a handled exception in the entry file.
	EntryErrorSkipsDrain bool
	// UncaughtErrorIsFatal and UnhandledRejectionIsFatal end the program.
	UncaughtErrorIsFatal      bool
	UnhandledRejectionIsFatal bool

	// TimersFollowPoll is libuv since 1.45: timers run at the end of a turn, and once before the first.
	// What the poll phase defers runs right after it.
	TimersFollowPoll bool
	// TimerListsHaveHandles gives each list of timers, and each unreferenced timer, a libuv timer of its
	// own, which is set from a fresh reading of the clock.
	TimerListsHaveHandles bool
	// KeepsFractionalDelays puts timers of 1.1 and 1.2 ms in different lists.
	KeepsFractionalDelays bool
	// ThrowEndsInterval stops an interval whose callback threw, even if the program handles that.
	ThrowEndsInterval bool
	// CallbackErrorCode is the code of the error for a timer or tick whose callback is no function.
	CallbackErrorCode string

	FirstWrite FirstWrite
	// TypicalLoopStart lies between the end of a script and the first turn.
	TypicalLoopStart time.Duration

	// V8Version says which built-ins the language has: 136 is V8 13.6.
	V8Version int
	// HasStackTracePreparer gives Error.prepareStackTrace a function to start with.
	HasStackTracePreparer bool
	// AwaitWrapsPromises gives `await` the cost that it had before V8 7.3: three microtasks for a promise.
	AwaitWrapsPromises bool
	// EarlyAsyncIteration is the first form of async generators: they await at their end and on each
	// value of a yield*, and a rejected value leaves a synchronous iterator open.
	EarlyAsyncIteration bool
	// PromiseTryAdopts makes Promise.try resolve a new promise with one that its callback returns, which
	// takes two microtasks more than handing it back.
	PromiseTryAdopts bool

	Coverage
}

// FirstWrite is how long Node takes to set up standard output.
type FirstWrite struct {
	// Typical was measured with a pipe. Short and Long bound a race, and Least a rare order.
	Least, Short, Typical, Long time.Duration
}

// Coverage is what the model of an older runtime leaves out. It drops out of any program that needs
// such a thing. The zero value leaves nothing out.
type Coverage struct {
	// LeavesOutNewerLanguage covers syntax after ECMAScript 2018, and built-ins after the model's V8Version.
	LeavesOutNewerLanguage bool
	// NameList is the list, in package names, of the globals, modules and members that it has.
	NameList string
	// CoveredModules are the built-in modules whose old form is modelled, with spaces between them.
	CoveredModules string

	LacksESModules, LacksTypeScript, LacksNodePrefix bool
}

var (
	chromiumLoop = LoopRules{DrainsAfterEachTimer: true, V8Version: 156}
	node24Loop   = LoopRules{
		DrainsAfterEachTimer: true, DrainsAfterEachImmediate: true, UncaughtErrorIsFatal: true, UnhandledRejectionIsFatal: true,
		TimersFollowPoll: true, CallbackErrorCode: "ERR_INVALID_ARG_TYPE", PromiseTryAdopts: true,
		FirstWrite:       FirstWrite{Least: time.Millisecond, Short: 5 * time.Millisecond, Typical: 15 * time.Millisecond, Long: 15 * time.Millisecond},
		TypicalLoopStart: 250 * time.Microsecond, V8Version: 136, HasStackTracePreparer: true,
	}
	node10Loop = LoopRules{
		EntryErrorSkipsDrain: true, UncaughtErrorIsFatal: true,
		TimerListsHaveHandles: true, KeepsFractionalDelays: true, ThrowEndsInterval: true, CallbackErrorCode: "ERR_INVALID_CALLBACK",
		FirstWrite:       FirstWrite{Least: time.Millisecond, Short: time.Millisecond, Typical: 2400 * time.Microsecond, Long: 4 * time.Millisecond},
		TypicalLoopStart: 500 * time.Microsecond, V8Version: 68, AwaitWrapsPromises: true, EarlyAsyncIteration: true,
		Coverage: Coverage{
			LeavesOutNewerLanguage: true, NameList: "node10", LacksESModules: true, LacksTypeScript: true, LacksNodePrefix: true,
			CoveredModules: "assert buffer console crypto events fs os path perf_hooks process timers url util",
		},
	}
)
