package sim_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/generate"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

func TestRaces(t *testing.T) {
	expect(t, model.Node, `setTimeout(() => L('t')); setImmediate(() => L('i'))`, "t i | i t")
	expect(t, model.Node, `setTimeout(() => L('t')); setImmediate(() => { L(1); setImmediate(() => L(2)) })`, "t 1 2 | 1 t 2")
	expect(t, model.Node, `setTimeout(() => L('t'), 2); L('slow'); setImmediate(() => { L(1); setImmediate(() => L(2)) })`, "slow t 1 2 ? slow 1 2 t ? slow 1 t 2")
	expect(t, model.Node, `setTimeout(() => L('t'), 8); L('slow'); setImmediate(() => { L(1); setImmediate(() => L(2)) })`, "slow t 1 2 | slow 1 2 t | slow 1 t 2")
	expect(t, model.Node, `setTimeout(() => L('t'), 4); setImmediate(() => L('i'))`, "i t ? t i")
	expect(t, model.Node, `setTimeout(() => L('t'), 50); setImmediate(() => L('i'))`, "i t")
	expect(t, model.Node, `setTimeout(() => L('t'), 30); setImmediate(() => L('i')); L('slow')`, "slow i t ? slow t i")
	expect(t, model.Node, `setTimeout(() => L('t'), 50); setImmediate(() => L('i')); L('slow')`, "slow i t")
	expect(t, model.Node, `setTimeout(() => L(5), 5); L('slow'); setTimeout(() => L(0))`, "slow 5 0 ? slow 0 5")
	expect(t, model.Node, `setTimeout(() => L(9), 9); L('slow'); setTimeout(() => L(0))`, "slow 9 0 | slow 0 9")
	expect(t, model.Node, `setTimeout(() => L(2), 2); L('slow'); setTimeout(() => L(0)); setImmediate(() => L('i'))`, "slow 2 0 i | slow 2 i 0 ? slow i 2 0")
	expect(t, model.Node, `L('slow'); setTimeout(() => L(5), 5); setTimeout(() => L(0))`, "slow 0 5 ? slow 5 0")
	expect(t, model.Node, `setTimeout(() => { setTimeout(() => L('t')); setImmediate(() => L('i')) }, 9)`, "i t")
	expect(t, model.Node10, `setTimeout(() => { L('a'); process.nextTick(() => L('tick')) }, 9); setTimeout(() => L('b'), 9)`, "a b tick ? a tick b")
	expect(t, model.Node10, `setTimeout(() => L('a')); L('slow'); setTimeout(() => L('b')); setImmediate(() => L('i'))`, "slow a b i | slow a i b")
	expect(t, model.Node10, `setTimeout(() => L('a')); L('slow'); setTimeout(() => L('b')); setTimeout(() => L('c'), 2)`, "slow a b c | slow a c b")
}

func TestNothingToChooseTakesOneRun(t *testing.T) {
	for _, source := range []string{
		`Promise.resolve().then(() => console.log(1)); process.nextTick(console.log, 2); setImmediate(console.log, 3)`,
		`for (let i = 0; i < 100; i++) setTimeout(console.log, 0, i); console.log('set')`,
		`for (let i = 0; i < 100; i++) setTimeout(console.log, 100 * i, i)`,
		`let beats = 0; const id = setInterval(() => ++beats === 500 && clearInterval(id), 10)`,
	} {
		if result := simtest.Source(t, model.Node, source); result.Runs != 1 || !result.Exhaustive {
			t.Errorf("%s took %d runs", source, result.Runs)
		}
	}
}

func TestManyRacingTimersAreCutShortHonestly(t *testing.T) {
	result := simtest.Source(t, model.Node, `console.log('sure'); for (let delay = 20; delay > 0; delay--) setTimeout(console.log, delay, delay)`)
	if result.Exhaustive || result.CertainLogs != 1 || result.Runs > 300 || len(result.Orders) < 20 {
		t.Errorf("exhaustive %v, %d certain logs, %d runs, %d orders", result.Exhaustive, result.CertainLogs, result.Runs, len(result.Orders))
	}
}

func TestPrintedTimesAreNoRace(t *testing.T) {
	expect(t, model.Node, `const start = Date.now(); setImmediate(() => {}); setTimeout(() => L(Date.now() - start), 1)`, "1")
}

func TestExplorationIsDeterministicAndEveryOrderReplays(t *testing.T) {
	for seed := range uint64(40) {
		model := []trace.Model{model.Node, model.Node10}[seed%2]
		request, err := simtest.Request(simtest.Write(t, "main.js", generate.Timers.Program(seed)), model)
		if err != nil {
			t.Fatal(err)
		}
		result := simtest.Simulate(request)
		if !reflect.DeepEqual(result, simtest.Simulate(request)) {
			t.Fatalf("seed %d gave two results", seed)
		}
		for _, order := range result.Orders {
			request.Detail, request.Choices = trace.Steps, order.Choices
			replayed := simtest.Simulate(request).Orders[0]
			if !slices.Equal(replayed.Logs, order.Logs) {
				t.Fatalf("seed %d: %v replays as %v", seed, simtest.Printed(order), simtest.Printed(replayed))
			}
			if fault := checkSteps(replayed); fault != "" {
				t.Fatalf("seed %d: %s", seed, fault)
			}
		}
	}
}

// checkSteps checks that time only moves on, and that each job is queued, starts and finishes in turn.
func checkSteps(order trace.Order) string {
	states := map[int]trace.StepKind{}
	needs := map[trace.StepKind]trace.StepKind{trace.Queued: "", trace.Started: trace.Queued, trace.Cancelled: trace.Queued, trace.Finished: trace.Started}
	for index, step := range order.Steps {
		if index > 0 && step.Time < order.Steps[index-1].Time {
			return fmt.Sprintf("time runs backwards at step %d", index)
		}
		if before, changesState := needs[step.Kind]; changesState {
			if states[step.Job] != before {
				return fmt.Sprintf("job %d is %s after %q", step.Job, step.Kind, states[step.Job])
			}
			states[step.Job] = step.Kind
		}
	}
	return ""
}
