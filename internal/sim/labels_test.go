package sim_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/render"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// labels gives the hints of a program under one model, as an editor asks for them, and the runs they took.
func labels(t *testing.T, runtime trace.Model, timing model.Timing, source string) (string, int) {
	t.Helper()
	request, err := simtest.Request(simtest.Write(t, "main.js", strings.ReplaceAll(source, "L(", "console.log(")), runtime)
	if err != nil {
		t.Fatal(err)
	}
	request.Depth, request.Timing = trace.UsualOrder, timing
	result := simtest.Simulate(request)
	comparison := compare.New(document.Programs(request.Path, "", request.Text)[0], []trace.Result{result})
	var all []string
	for _, hint := range render.Hints(comparison, message.Printer{}, render.HintOptions{AlwaysNameRuntimes: true}) {
		label := strings.TrimPrefix(hint.Label, runtime.Name+" ")
		for _, queue := range []trace.Queue{trace.Script, trace.Microtask, trace.Timer, trace.IO, trace.Immediate} {
			label = strings.TrimSuffix(label, " "+string(queue))
		}
		all = append(all, label)
	}
	return strings.Join(all, ", "), result.Runs
}

func expectLabels(t *testing.T, runtime trace.Model, source, want string) {
	t.Helper()
	if got, _ := labels(t, runtime, model.Idle, source); got != want {
		t.Errorf("%s under %s\n got: %s\nwant: %s", source, runtime, got, want)
	}
}

func TestEverydayConcurrencyTakesFewRuns(t *testing.T) {
	for _, test := range []struct {
		shape  string
		models []trace.Model
		want   string
	}{
		{"all-reads", []trace.Model{model.Node}, "#1"},
		{"all-fetches", []trace.Model{model.Browser, model.Node}, "#1"},
		{"logged-fetches", []trace.Model{model.Browser, model.Node}, "#1" + strings.Repeat(", #2–6 race", 5)},
		{"logged-reads", []trace.Model{model.Node, model.Node10}, "#1" + strings.Repeat(", #2–11 race", 10)},
		{"counted-reads", []trace.Model{model.Node, model.Node10}, "#1"},
		{"workers", model.All(), "#1… ×20 race, #21"},
		{"interval", model.All(), "#1,2,3…"},
	} {
		source, err := os.ReadFile("../../tools/benchmark/testdata/shapes/" + test.shape + ".js")
		if err != nil {
			t.Fatal(err)
		}
		for _, runtime := range test.models {
			if got, runs := labels(t, runtime, model.Idle, string(source)); got != test.want || runs > 5 {
				t.Errorf("%s under %s took %d runs\n got: %s\nwant: %s", test.shape, runtime, runs, got, test.want)
			}
		}
	}
}

func TestLongChainsOfJobsStillGetRanges(t *testing.T) {
	source, err := os.ReadFile("../../tools/benchmark/testdata/shapes/workers.js")
	if err != nil {
		t.Fatal(err)
	}
	for _, runtime := range model.All() {
		got, runs := labels(t, runtime, model.Idle, strings.Replace(string(source), "length: 20", "length: 200", 1))
		if got != "#1… ×200 race, #201" || runs > 5 {
			t.Errorf("%d runs under %s gave %s", runs, runtime, got)
		}
	}
}

func TestManyCloseTimersGetRanges(t *testing.T) {
	var source strings.Builder
	for index := range 30 {
		fmt.Fprintf(&source, "setTimeout(() => L(%d), %d);\n", index, index%10)
	}
	if got, runs := labels(t, model.Node, model.Idle, source.String()); strings.Contains(got, "?") || !strings.HasPrefix(got, "#1, #2, #3–") || runs > 5 {
		t.Errorf("%d runs gave %s", runs, got)
	}
}

// Each of these prints its last log only in an order that lies several swaps from the usual one.
func TestSharedStateThatDecidesKeepsItsDoubt(t *testing.T) {
	const reads = `let seen = '', first = true; const each = (act) => { for (const name of 'abcdeg') require('fs').stat(__filename, () => act(name)) };`
	for _, source := range []string{
		`each((name) => { if ((seen += name) === 'gedcba') L('reversed') })`,
		`each((name) => { seen += name; if (seen.endsWith('cba')) L('reversed') })`,
		`each((name) => { if (first && name === 'g') L('last is first'); first = false })`,
		`each(() => { first = false }); require('fs').readFile(__filename, () => { if (first) L('before all') })`,
	} {
		if got, _ := labels(t, model.Node, model.Idle, reads+source+`; setTimeout(() => L('end'), 500)`); strings.HasSuffix(got, "#1") {
			t.Errorf("%s is sure of %s", source, got)
		}
	}
}

func TestAssumedValuesMarkOnlyWhatTheyMove(t *testing.T) {
	const answer = `fetch('https://example.com').then((response) => response.json()).then((data) => `
	for source, want := range map[string]string{
		`const name = process.argv[2] || 'world'; L(1); setTimeout(() => L(name))`:                                            "#1, #2",
		`const loud = process.argv.includes('-v'); L(1); if (loud) L(2); L(3)`:                                                "#1, #2?",
		`const a = process.env.A === 'x', b = process.env.B === 'y'; L(1); if (a && b) L(2); L(3)`:                            "#1, #2?",
		`for (let turn = 0; turn < Number(process.env.TURNS ?? 0); turn++) L(1); L(2)`:                                        "#1?",
		`if (process.platform === 'freebsd') L(1); L(2)`:                                                                      "#1?",
		`const id = Math.random().toString(36); L(id); Promise.resolve().then(() => L(2))`:                                    "#1, #2",
		`const luck = Math.random(); L(1); if (luck > 0.4 && luck < 0.4001) L(2); L(3)`:                                       "#1, #2?",
		`L(1); switch (Math.floor(Math.random() * 1000)) { case 123: L(2) } L(3)`:                                             "#1, #2?",
		`if (Math.random() < 2) L(1); L(2)`:                                                                                   "#1?, #2?",
		`setTimeout(() => L(1), 100 + Math.random() * 100); setTimeout(() => L(2), 1000)`:                                     "#1, #2",
		`setTimeout(() => L(1), Math.random() * 1000); setTimeout(() => L(2), 990); L(3)`:                                     "#2?, #3?, #1",
		`(async () => { for (const n of [1, 2]) { await new Promise((go) => setTimeout(go, Math.random() * 99)); L(n) } })()`: "#1,2",
		answer + `{ L(data.title); L(2) })`:                                                                                   "#1, #2",
		answer + `{ L(1); (data.items ?? []).forEach((item) => L(item)); L(3) })`:                                             "#1, #2?",
		answer + `{ L(1); if (data.user && data.user.role === 'admin') L(2); L(3) })`:                                         "#1, #2?",
		`L(1); for (let turn = 0, sum = 0; turn < 10 ** (process.argv[2] ?? 0); turn++) sum ^= turn; L(2)`:                    "#1, #2?",
		`L(require('crypto').randomBytes(8).toString('hex')); L(2)`:                                                           "#1, #2",
		`L(1); require('os').freemem(); L(2)`:                                                                                 "#1, #2?",
	} {
		expectLabels(t, model.Node, source, want)
	}
}

func TestWhatTheClockDecides(t *testing.T) {
	for _, runtime := range []trace.Model{model.Browser, model.Node} {
		expectLabels(t, runtime, `L(1); if (Date.now() > new Date('2031-01-01')) L(2); L(3)`, "#1, #2?")
		expectLabels(t, runtime, `if (Date.now() > new Date('2020-01-01')) L(1); L(2)`, "#1, #2")
		expectLabels(t, runtime, `const start = Date.now(); while (Date.now() - start < 50); L(1); setTimeout(() => L(Date.now() - start), 100)`, "#1, #2")
		got, _ := labels(t, runtime, model.Idle, `L(1); const end = Date.now() + 50; while (Date.now() < end) L(2); L(3)`)
		if !strings.HasPrefix(got, "#1, #2…?, #") || !strings.HasSuffix(got, "?") {
			t.Errorf("a loop that the clock ends gives %s under %s", got, runtime)
		}
	}
}

func TestBuiltInsTakeTime(t *testing.T) {
	for _, work := range []string{`JSON.parse('"' + 'x'.repeat(1e6) + '"')`, `new Array(1e6).fill(0)`} {
		expectLabels(t, model.Browser, `setTimeout(() => L(1), 20); `+work+`; setTimeout(() => L(2), 1)`, "#1 or #2 race, #1 or #2 race")
	}
	result := simtest.Source(t, model.Node, `const text = '"' + 'x'.repeat(1e6) + '"'; for (let trip = 0; trip < 11; trip++) JSON.parse(text)`)
	if order := result.Orders[0]; order.End != trace.Limit || order.Cause != trace.TooMuchData {
		t.Errorf("eleven large parses end as %s", simtest.Summary(result))
	}
}

func TestOnlyTheLoadedProfileDoubtsALongGap(t *testing.T) {
	const source = `setTimeout(() => L('b'), 70); L('a'); setTimeout(() => L('c'), 20)`
	expectLabels(t, model.Node, source, "#3, #1, #2")
	if got, _ := labels(t, model.Node, model.Loaded, source); got != "#3?, #1, #2?" {
		t.Errorf("under load it gives %s", got)
	}
}

func TestWorkSplitOverTimersEnds(t *testing.T) {
	for _, test := range []string{"n % 1e6", "n % 1e6 != 0", "n % step !== 0"} {
		expect(t, model.Node, `let n = 0; const step = 1e6; (function count() { do { n++ } while (`+test+`); n === 1e8 ? L(n) : setTimeout(count) })()`, "100000000")
	}
	expect(t, model.Node, `let n = -2500; do { n++ } while (n % 1000); L(n); while (n % 7) n++; L(n)`, "-2000 -1995")
}

func TestIntervalThatCanStopGetsAllItsBeats(t *testing.T) {
	expect(t, model.Node, `let n = 0; const id = setInterval(() => n++, 1); setTimeout(() => { clearInterval(id); L('stopped') }, 2000)`, "stopped")
	expect(t, model.Browser, `let n = 0; const id = setInterval(() => { if (++n === 2000) { clearInterval(id); L(n) } }, 10)`, "2000")
}

func TestALateAnswerHoldsNoTimerUp(t *testing.T) {
	expectLabels(t, model.Browser, `fetch('https://example.com'); setTimeout(() => setTimeout(() => L(1), 10), 20); setTimeout(() => L(2), 100)`, "#1, #2")
}
