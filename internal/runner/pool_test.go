package runner

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"loop-lsp/internal/analysis"
	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/project"
	"loop-lsp/internal/sim"
	"loop-lsp/internal/trace"
)

func TestResultsCrossTheWireUnchanged(t *testing.T) {
	request := script("setTimeout(() => console.log('事件 😀'))\nsetImmediate(async () => console.error(await 1))")
	for _, request.Detail = range []trace.Detail{trace.Orders, trace.Causes, trace.Steps} {
		got, err := simulateOne(t.Context(), newPool(t, 1), request, project.Root{})
		want := sim.Simulate(request, analysis.NewCache().Loader(project.Root{}), nil)
		// Printing makes an empty slice equal to none.
		if err != nil || len(got.Orders[0].Logs) != 2 || fmt.Sprintf("%+v", got) != fmt.Sprintf("%+v", want) {
			t.Errorf("got %+v, %v\nwant %+v", got, err, want)
		}
	}
}

func TestAFaultCostsOnlyItsModel(t *testing.T) {
	for text, want := range map[string]trace.Ending{
		"'panic'":    failureEnding(trace.Verbatim("a bug")),
		"'exit'":     failureEnding(trace.Because("runner.process-ended", trace.With{"state": trace.Text("exit status 7"), "words": trace.Text("")})),
		"'overflow'": limitEnding(trace.DeepRecursion),
		"'allocate'": limitEnding(trace.TooMuchMemory),
		"'absurd'":   limitEnding(trace.TooMuchMemory),
		"'grow'":     limitEnding(trace.TooMuchMemory),
		"'spin'":     limitEnding(trace.TooMuchTime),
	} {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			models := []trace.Model{model.Node, model.Browser, model.Node10}
			results, err := poolFor(t, timeBudget, want.Cause).SimulateAll(t.Context(), script(text), models, project.Root{})
			if err != nil {
				t.Fatal(err)
			}
			for index, result := range results {
				order := result.Orders[0]
				switch {
				case result.Model != models[index]:
					t.Errorf("result %d is for %s", index, result.Model)
				case result.Model != model.Browser && (order.End != trace.Done || len(order.Logs) > 0):
					t.Errorf("%s gives %+v", result.Model, order)
				case result.Model == model.Browser && (!reflect.DeepEqual(order.Ending, want) || !slices.Equal(textsOf(order), []string{"before"})):
					t.Errorf("got %+v, want %+v after one log", order, want)
				}
			}
		})
	}
}

func TestAStuckModelDoesNotTakeTheTimeOfAnEarlierOne(t *testing.T) {
	models := []trace.Model{model.Node, model.Browser}
	results, err := poolFor(t, timeBudget, trace.TooMuchTime).SimulateAll(t.Context(), script(starving), models, project.Root{})
	if err != nil || results[0].Orders[0].End != trace.Done || results[1].Orders[0].Cause != trace.TooMuchTime {
		t.Errorf("got %+v, %v", results, err)
	}
}

func TestDeadline(t *testing.T) {
	for _, test := range []struct {
		started, longestBefore time.Duration
		modelsAfter            int
		want                   time.Duration
	}{
		{0, 0, 0, timeBudget},
		{0, 0, 2, timeBudget - 2*modelReserve},
		{timeBudget, 0, 0, timeBudget + modelReserve},
		{timeBudget, timeBudget / 4, 0, timeBudget * 3 / 2},
		{timeBudget, timeBudget, 1, timeBudget * 2},
	} {
		if got := deadline(timeBudget, test.started, test.longestBefore, test.modelsAfter); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

// Each of these defeats a guard inside the process.
func TestAccidentsEndAsLimits(t *testing.T) {
	stack, memory, slow := trace.DeepRecursion, trace.TooMuchMemory, trace.TooMuchTime
	for text, causes := range map[string][]trace.Cause{
		"const e = new Error(); e.message = e; '' + e":                             {stack},
		"const a = []; a.push(a); a.flat(Infinity)":                                {stack},
		"function* g() { yield* g() } g().next()":                                  {stack},
		"function f() { f() } f()":                                                 {stack},
		"'x'.repeat(2 ** 40)":                                                      {memory},
		"new ArrayBuffer(2 ** 30)":                                                 {memory},
		"'x'.repeat(2 ** 45)":                                                      {memory},
		"Array(1e9).fill(0)":                                                       {trace.TooMuchData},
		"/^(a+)+(?=b)\\1$/.test('a'.repeat(60))":                                   {slow},
		"let o = {}; for (let i = 0; i < 1e5; i++) o = { o }; JSON.stringify(o)":   {stack, slow},
		"while (true) {}":                                                          {trace.EndlessLoop},
		"(function again() { Promise.resolve().then(again) })()":                   {trace.StarvedLoop},
		"(function again() { process.nextTick(again) })()":                         {trace.StarvedLoop},
		"setInterval(() => {}, 10)":                                                {trace.EndlessInterval},
		"for (;;) console.log('before')":                                           {trace.TooMuchOutput},
		"const kept = []; for (;;) kept.push(new Array(1e4).fill(kept.length))":    {memory, slow},
		"const kept = []; setInterval(() => kept.push('x'.repeat(1e7) + '.'), 10)": {memory},
	} {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			order := runAccident(t, "console.log('before');\n"+text, causes)
			if len(order.Logs) == 0 || order.Logs[0].Text != "before" {
				t.Errorf("the log before the accident is lost")
			}
		})
	}
}

func TestAccidentsOfTheCompilerEndAsLimits(t *testing.T) {
	for name, text := range map[string]string{
		"constant": "console.log(10n ** (10n ** 9n))",
		"blocks":   strings.Repeat("{ let a = 1;", 20_000) + "console.log(a)" + strings.Repeat("}", 20_000),
		"brackets": "console.log(" + strings.Repeat("[", 400_000) + strings.Repeat("]", 400_000) + ")",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			runAccident(t, text, []trace.Cause{trace.TooMuchTime, trace.TooMuchMemory, trace.DeepRecursion})
		})
	}
}

// poolFor has a time guard only if that is among the causes that may end the run.
func poolFor(t *testing.T, budget time.Duration, causes ...trace.Cause) *Pool {
	pool := newPool(t, 1)
	if slices.Contains(causes, trace.TooMuchTime) {
		pool.TimeBudget = budget
	}
	return pool
}

// runAccident checks that a program ends as a limit, and that the pool then works as before.
func runAccident(t *testing.T, text string, causes []trace.Cause) trace.Order {
	t.Helper()
	// One model has as long here as each of three has in a whole budget.
	pool := poolFor(t, timeBudget/3, causes...)
	result, err := simulateOne(t.Context(), pool, script(text), project.Root{})
	if err != nil || len(result.Orders) == 0 {
		t.Fatalf("got %+v, %v", result.SyntaxError, err)
	}
	order := result.Orders[0]
	if order.End != trace.Limit || !slices.Contains(causes, order.Cause) || message.Plain(order.Reason) == "" {
		t.Errorf("got %+v, want a limit of %v", order.Ending, causes)
	}
	wantWorking(t, pool)
	return order
}

func wantWorking(t *testing.T, pool *Pool) {
	t.Helper()
	result, err := simulateOne(t.Context(), pool, script("console.log('next')"), project.Root{})
	if err != nil || !slices.Equal(textsOf(result.Orders[0]), []string{"next"}) {
		t.Errorf("the next program gives %+v, %v", result, err)
	}
}

func TestAnOversizedTextIsRefusedWithoutAWorker(t *testing.T) {
	pool := newPool(t, 1)
	if _, err := simulateOne(t.Context(), pool, script(strings.Repeat(" ", 5<<20)), project.Root{}); !errors.Is(err, document.ErrTooLarge) || len(pool.idle) > 0 {
		t.Errorf("got %v, with %d workers", err, len(pool.idle))
	}
}

// watchedFiles tells a test that a program is running, by its question about a file.
type watchedFiles struct {
	project.Root
	asked func(path string)
}

func (files watchedFiles) ReadFile(path string) ([]byte, error) {
	files.asked(path)
	return []byte("console.log('required')"), nil
}

func (files watchedFiles) Stat(path string) (trace.FileInfo, error) {
	if path != "/required.js" {
		return files.Root.Stat(path)
	}
	return trace.FileInfo{Name: "required.js"}, nil
}

func whenRequired(act func()) trace.Files {
	return watchedFiles{asked: func(path string) {
		if path == "/required.js" {
			act()
		}
	}}
}

const requiresThenHangs = "require('./required.js'); 10n ** BigInt(3e8)"

func TestCancellingEndsAStuckRun(t *testing.T) {
	pool := newPool(t, 1)
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := simulateOne(ctx, pool, script(requiresThenHangs), whenRequired(cancel)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantWorking(t, pool)
}

func TestClosingEndsAStuckRun(t *testing.T) {
	pool := newPool(t, 1)
	for range 2 {
		if _, err := simulateOne(t.Context(), pool, script(requiresThenHangs), whenRequired(pool.Close)); !errors.Is(err, ErrClosed) {
			t.Errorf("got %v", err)
		}
	}
}

func TestAWorkerKilledFromOutsideIsReplaced(t *testing.T) {
	pool := newPool(t, 1)
	wantWorking(t, pool)
	_ = pool.idle[0].command.Process.Kill()
	wantWorking(t, pool)

	running := pool.idle[0].command.Process
	result, err := simulateOne(t.Context(), pool, script("console.log('first'); require('./required.js')"), whenRequired(func() { _ = running.Kill() }))
	if err != nil || result.Orders[0].End != trace.Done || !slices.Equal(textsOf(result.Orders[0]), []string{"first", "required"}) {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestAllIdleWorkersKilledCostNoResult(t *testing.T) {
	pool := newPool(t, 3)
	var workers []*process
	for range pool.Size() {
		worker, err := pool.acquire(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		workers = append(workers, worker)
	}
	for _, worker := range workers {
		pool.release(worker, true)
		_ = worker.command.Process.Kill()
	}
	wantWorking(t, pool)
}

func TestIdleWorkersFitTheirMemory(t *testing.T) {
	type held struct {
		megabytes  uint64
		isPrecious bool
	}
	for _, test := range []struct {
		parent         uint64
		released, kept []held
	}{
		{130, []held{{100, false}, {40, false}}, []held{{40, false}}},
		{500, []held{{40, false}}, []held{{40, false}}},
		{24, []held{{40, false}, {40, true}}, []held{{40, false}, {40, true}}},
		{24, []held{{130, false}, {40, false}}, []held{{40, false}}},
		{24, []held{{200, false}}, nil},
		{24, []held{{200, true}}, []held{{200, true}}},
		{24, []held{{130, true}, {120, true}, {135, true}}, []held{{120, true}}},
		{24, []held{{130, true}, {100, false}}, []held{{130, true}}},
	} {
		pool := newPool(t, len(test.released))
		pool.parentMemory = func() uint64 { return test.parent << 20 }
		var workers []*process
		for _, each := range test.released {
			worker, err := pool.acquire(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			if worker.memory = each.megabytes << 20; each.isPrecious {
				worker.packageBytes.Store(preciousAbove + 1)
			}
			workers = append(workers, worker)
		}
		for _, worker := range workers {
			pool.release(worker, true)
			worker.retirement.Stop()
		}
		var kept []held
		for _, worker := range pool.idle {
			kept = append(kept, held{worker.memory >> 20, worker.isPrecious()})
		}
		if !slices.Equal(kept, test.kept) {
			t.Errorf("of %v, kept %v", test.released, kept)
		}
	}
}

func TestEachFileIsAskedForOnce(t *testing.T) {
	asked := 0
	racing := script("require('./required.js'); setTimeout(() => console.log(1)); setImmediate(() => console.log(2))")
	results, err := newPool(t, 1).SimulateAll(t.Context(), racing, model.All(), whenRequired(func() { asked++ }))
	if err != nil || results[1].Runs < 2 || asked != 1 {
		t.Errorf("asked %d times for %+v, %v", asked, results, err)
	}
}

func TestManyCallersShareAFewWorkers(t *testing.T) {
	pool := newPool(t, 3)
	var callers sync.WaitGroup
	for caller := range 40 {
		callers.Go(func() {
			result, err := simulateOne(t.Context(), pool, script(fmt.Sprintf("console.log(%d)", caller)), project.Root{})
			if err != nil || !reflect.DeepEqual(textsOf(result.Orders[0]), []string{fmt.Sprint(caller)}) {
				t.Errorf("caller %d got %+v, %v", caller, result, err)
			}
		})
	}
	callers.Wait()
	if len(pool.idle) > 3 {
		t.Errorf("%d workers were started", len(pool.idle))
	}
	// Steady typing keeps one worker busy, which must not save the others.
	busy, err := pool.acquire(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, worker := range slices.Clone(pool.idle) {
		pool.retire(worker)
	}
	pool.release(busy, true)
	pool.retire(busy)
	if len(pool.idle) != 1 || pool.idle[0] != busy {
		t.Errorf("%d workers are left after retirement", len(pool.idle))
	}
	wantWorking(t, pool)
}
