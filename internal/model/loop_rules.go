package model

// LoopRules are the rules of the language and the event loop in which runtimes differ.
type LoopRules struct {
	// DrainsAfterEachTimer runs ticks and microtasks between two timers, and not only after the batch.
	DrainsAfterEachTimer bool
	// DrainsAfterEachImmediate is the same for the check phase.
	DrainsAfterEachImmediate bool
	// AwaitWrapsPromises gives `await` the cost that it had before V8 7.3: three microtasks for a promise.
	AwaitWrapsPromises bool
	// UncaughtErrorIsFatal and UnhandledRejectionIsFatal end the program.
	UncaughtErrorIsFatal      bool
	UnhandledRejectionIsFatal bool
}

var (
	chromiumLoop = LoopRules{DrainsAfterEachTimer: true}
	node24Loop   = LoopRules{DrainsAfterEachTimer: true, DrainsAfterEachImmediate: true, UncaughtErrorIsFatal: true, UnhandledRejectionIsFatal: true}
	node10Loop   = LoopRules{AwaitWrapsPromises: true, UncaughtErrorIsFatal: true}
)
