package runner

import (
	"context"
	"os"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"loop-lsp/internal/model"
	"loop-lsp/internal/sim"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// faults stand in for bugs of the simulator's own. A program whose text is a key prints one log and
// then commits the fault, under the browser model only.
var faults = map[string]func(){
	"'panic'":    func() { panic("a bug") },
	"'exit'":     func() { os.Exit(7) },
	"'overflow'": func() { absurdSize = recurse(0) },
	"'allocate'": func() { sink = append(sink, make([]byte, 1<<40)) },
	"'absurd'":   func() { sink = append(sink, make([]byte, absurdSize)) },
	"'grow'": func() {
		for {
			sink = append(sink, make([]byte, 1<<20))
		}
	},
	"'spin'": func() {
		for absurdSize != 0 {
			sink = sink[:0]
		}
	},
}

var (
	sink       [][]byte
	absurdSize = 1 << 62
)

func recurse(depth int) int {
	if depth == -1 {
		return 0
	}
	return recurse(depth+1) + 1
}

// starving is a program that is stuck under the browser model, and under another does not end while that runs beside it.
const starving = "'starve'"

var isStarving atomic.Bool

func starve(request trace.Request, own *lane) {
	if request.Model == model.Browser {
		isStarving.Store(true)
		faults["'spin'"]()
	}
	for isStarving.Load() || !own.takesTurns.Load() {
		runtime.Gosched()
	}
}

func TestMain(m *testing.M) {
	simulate = func(request trace.Request, loader engine.Loader, onLog func(trace.Log)) trace.Result {
		if request.Text == starving {
			starve(request, loader.(*lane))
		}
		if fault := faults[request.Text]; fault != nil && request.Model == model.Browser {
			onLog(trace.Log{Text: "before", Queue: trace.Script})
			fault()
		}
		return sim.Simulate(request, loader, onLog)
	}
	ServeIfAsked()
	os.Exit(m.Run())
}

// newPool puts the time guard out of reach, so that what ends a run does not depend on the machine.
func newPool(t *testing.T, size int) *Pool {
	pool := NewPool(size)
	pool.TimeBudget = time.Minute
	t.Cleanup(pool.Close)
	return pool
}

func simulateOne(ctx context.Context, runner Runner, request trace.Request, files trace.Files) (trace.Result, error) {
	results, err := runner.SimulateAll(ctx, request, []trace.Model{request.Model}, files)
	if err != nil {
		return trace.Result{}, err
	}
	return results[0], nil
}

func script(text string) trace.Request {
	return trace.Request{Path: "/main.js", Text: text, Language: trace.JavaScript, Model: model.Node}
}

func textsOf(order trace.Order) []string {
	var texts []string
	for _, log := range order.Logs {
		texts = append(texts, log.Text)
	}
	return texts
}
