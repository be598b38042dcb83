// Package runner is where a simulation runs: in a guarded subprocess, or in this process.
package runner

import (
	"context"
	"fmt"
	"strings"
	"time"

	"loop-lsp/internal/message"
	"loop-lsp/internal/sim"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// Runner runs programs. It is safe for concurrent use.
type Runner interface {
	// SimulateAll runs a request under each of the models, in their order, in place of request.Model.
	// Whatever the program does gives a result. An error means that the text is too large
	// (document.ErrTooLarge), ctx was cancelled, or the runner cannot work. It calls files from the
	// calling goroutine only.
	SimulateAll(ctx context.Context, request trace.Request, models []trace.Model, files trace.Files) ([]trace.Result, error)
	// Size returns how many programs can run at once. Further ones wait.
	Size() int
	// Close ends the runner's work.
	Close()
}

// ErrClosed is returned for work that Close interrupted or that came after it.
var ErrClosed = message.Error(trace.Because("runner.closed", nil))

func init() {
	// goja takes its time zone from here, and a program's dates must not depend on the machine.
	time.Local = time.UTC
}

// simulate is replaced by tests that need a fault which no program is known to cause.
var simulate = sim.Simulate

// simulateContained turns a panic into a result that holds the logs so far. The cache behind the
// loader is not to be trusted after one.
func simulateContained(request trace.Request, loader engine.Loader, onLog func(trace.Log), logs func() []trace.Log) (result trace.Result, panicked bool) {
	defer func() {
		if fault := recover(); fault != nil {
			result, panicked = cutShort(request.Model, panicEnding(fault), logs()), true
		}
	}()
	return simulate(request, loader, onLog), false
}

func panicEnding(fault any) trace.Ending {
	words := fmt.Sprint(fault)
	// Go refuses an absurd size with a panic, before it tries to allocate.
	for _, symptom := range []string{"makeslice", "growslice", "Repeat output length overflow"} {
		if strings.Contains(words, symptom) {
			return limitEnding(trace.TooMuchMemory)
		}
	}
	return failureEnding(trace.Verbatim(words))
}
