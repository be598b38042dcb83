package timeline

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

func runOf(drawn *data, wanted trace.Model) run {
	return drawn.Runs[slices.IndexFunc(drawn.Runs, func(run run) bool { return run.Model == wanted })]
}

func TestOnlyTheCallbacksThatAreCalledAreShown(t *testing.T) {
	drawn := dataOf(t, sourceOf(t, "a.js", "function a() {} function b() {} function c() {}\nPromise.reject().then(a).catch(b).finally(c)"))
	var cards []string
	for _, job := range drawn.Runs[0].Jobs {
		if job.Queue == trace.Microtask && !job.PassesOn && job.API != trace.AdoptAPI && job.API != trace.ForwardAPI {
			cards = append(cards, job.API+" "+job.Function)
		}
	}
	if got := strings.Join(cards, ", "); got != "catch b, finally c" {
		t.Errorf("the callbacks are %s", got)
	}
}

func TestAFunctionKeepsItsFrameAndItsName(t *testing.T) {
	drawn := dataOf(t, sourceOf(t, "a.js", "(async function main() { await 0 })(); setTimeout(function tick() { console.log(1) })"))
	var stacks []string
	for _, step := range drawn.Runs[0].Steps {
		if len(step.Stack) > 0 {
			stacks = append(stacks, fmt.Sprint(step.Stack[0].Name, len(step.Stack)))
		}
	}
	if got := strings.Join(stacks, " "); got != "main2 1 tick1" {
		t.Errorf("the innermost frames and the depths are %s", got)
	}
}

func TestATimerThatWinsARaceIsDueAsItsPhaseBegins(t *testing.T) {
	drawn := dataOf(t, sourceOf(t, "testdata/race.js", ""))
	for _, run := range drawn.Runs {
		for index, step := range run.Steps {
			if step.Kind == trace.Entered && step.Phase == trace.TimersPhase && step.Time < 1 {
				t.Errorf("%s, %s: step %d runs the timers that are due at %v ms", run.Model, run.Label, index+1, step.Time)
			}
		}
	}
}

func TestRunsThatPrintAnotherValueDifferAndSayWhy(t *testing.T) {
	drawn := dataOf(t, sourceOf(t, "a.js", "let x = 0;\n(async () => { await Promise.resolve(); x++ })();\nPromise.resolve().then(() => console.log('x is', x));"))
	current, old := runOf(drawn, model.Node), slices.IndexFunc(drawn.Runs, func(run run) bool { return run.Model == model.Node10 })
	if why := current.Differences[old]; current.Partings[old] != 0 || !strings.Contains(why, "wraps even a promise") {
		t.Errorf("they differ at %d, because %q", current.Partings[old], why)
	}
}

func TestAnErrorIsALineOfTheConsoleUnlessThePageCancelsIt(t *testing.T) {
	for _, test := range []struct {
		model      trace.Model
		text, want string
	}{
		{model.Browser, "setTimeout(() => { throw new Error('a') }); setTimeout(() => { throw 2 })", "Uncaught Error: a|Uncaught 2"},
		{model.Browser, "Promise.reject(new Error('a'))", "Uncaught (in promise) Error: a"},
		{model.Browser, "addEventListener('error', () => {}); throw new Error('a')", "Uncaught Error: a"},
		{model.Browser, "onerror = () => true; throw new Error('a')", ""},
		{model.Browser, "addEventListener('unhandledrejection', (event) => event.preventDefault()); Promise.reject(1)", ""},
		{model.Node, "setTimeout(() => { throw new Error('a') })", "Error: a"},
		{model.Node, "process.on('uncaughtException', () => {}); throw 1", ""},
	} {
		var lines []string
		for _, step := range runOf(dataOf(t, sourceOf(t, "a.js", test.text)), test.model).Steps {
			if step.Text != "" {
				lines = append(lines, step.Text)
			}
		}
		if got := strings.Join(lines, "|"); got != test.want {
			t.Errorf("%s in %s shows %q, want %q", test.text, test.model, got, test.want)
		}
	}
}

func TestTheExamplesTeachTheirLessons(t *testing.T) {
	drawn := dataOf(t, sourceOf(t, "../../examples/click.html", ""))
	expectStory(t, drawn, drawn.Runs[0], "prints log #1", "the call stack is empty", "prints log #2", "calls the next listener", "prints log #3")

	drawn = dataOf(t, sourceOf(t, "a.js", "process.on('exit', () => console.log(1));\nprocess.on('exit', () => console.log(2));"))
	expectStory(t, drawn, runOf(drawn, model.Node), "prints log #1", "The next function (line 2) is called straight away", "prints log #2")
}

func TestEachOtherOrderSaysWhatSetsItApart(t *testing.T) {
	drawn := dataOf(t, sourceOf(t, "a.js", `setTimeout(() => console.log('a'));
setImmediate(() => console.log('b'));
setTimeout(() => console.log('c'), 10);
setTimeout(() => setTimeout(() => console.log('d'), 4), 5);`))
	usual, count := runOf(drawn, model.Node), 0
	for _, run := range drawn.Runs {
		if run.Model != model.Node || run.isUsual {
			continue
		}
		count++
		if startsOtherwise := run.Logs[0].Text != usual.Logs[0].Text; startsOtherwise != strings.Contains(run.Notes[0], "(line 1)") {
			t.Errorf("%v: %s", run.Logs, run.Notes[0])
		}
	}
	if count < 2 {
		t.Errorf("there are only %d other orders", count)
	}
}
