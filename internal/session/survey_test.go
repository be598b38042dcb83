package session

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/render"
	"loop-lsp/internal/runner"
	"loop-lsp/internal/trace"
)

// surveyingRunner notes the functions that it calls, and dies as a worker would on the one named killer.
type surveyingRunner struct {
	runner.Runner
	mutex   sync.Mutex
	surveys int
	called  []string
}

func (spy *surveyingRunner) SimulateAll(ctx context.Context, request trace.Request, models []trace.Model, files trace.Files) ([]trace.Result, error) {
	results, err := spy.Runner.SimulateAll(ctx, request, models, files)
	if err != nil || request.Survey == nil {
		return results, err
	}
	spy.mutex.Lock()
	defer spy.mutex.Unlock()
	spy.surveys++
	for _, function := range results[0].Functions {
		if len(function.Paths) > 0 {
			if spy.called = append(spy.called, function.Name); function.Name == "killer" {
				ending := trace.Ending{End: trace.Limit, Cause: trace.TooMuchMemory, Reason: trace.Verbatim("out of memory")}
				return []trace.Result{{Model: models[0], Orders: []trace.Order{{Ending: ending}}}}, nil
			}
		}
	}
	return results, nil
}

func newSurveyFixture(t *testing.T) (*fixture, *surveyingRunner) {
	fixture := newFixture(t)
	spy := &surveyingRunner{Runner: fixture.counter.Runner}
	fixture.counter.Runner = spy
	return fixture, spy
}

func (fixture *fixture) summary(file *Document, name, text string) (Summary, string) {
	fixture.Helper()
	program := fixture.update(file, name, text)[0]
	summary, err := program.Summarise("", render.HintOptions{}).Wait(fixture.Context())
	if err != nil {
		fixture.Fatal(err)
	}
	var labels []string
	for _, hint := range render.WithMarks(summary.Hints, summary.Marks(), program.Program, message.Printer{}) {
		labels = append(labels, fmt.Sprintf("%d: %s", hint.Span.End.Line, hint.Label))
	}
	return summary, strings.Join(labels, "; ")
}

const service = `import { api, app } from 'services';
function helper() {
  console.log('helper');
}
export async function first(id) {
  helper();
  api.track(id).then((receipt) => {
    api.keep(receipt);
  });
  await api.get(id);
  console.log('first');
}
export function second() {
  console.log('second');
}
export function routes() {
  app.get('/a', async () => {
    console.log('a');
  });
  app.get('/b', async () => {
    console.log('b');
  });
}
export class Cart {
  async pay() {
    console.log('pay');
  }
}
`

func TestAnEditCallsOnlyWhatItTouched(t *testing.T) {
	for _, test := range []struct{ old, new, want string }{
		{"'second');", "'second');\n  api.get();", "second"},
		{"'helper');", "'helper');\n  api.get();", "first helper"},
		{"'a');", "'a');\n    api.get();", "app.get routes"},
		{"'services';", "'services';\n", "Cart.pay app.get app.get first helper routes second"},
	} {
		fixture, spy := newSurveyFixture(t)
		file := fixture.Open()
		fixture.summary(file, "service.js", service)
		spy.called = nil
		fixture.summary(file, "service.js", strings.Replace(service, test.old, test.new, 1))
		slices.Sort(spy.called)
		if got := strings.Join(spy.called, " "); got != test.want {
			t.Errorf("an edit at %s called %q, want %q", test.old, got, test.want)
		}
	}
}

func TestEditsGiveWhatAFreshSurveyDoes(t *testing.T) {
	lines := []string{
		"", "console.log('new');", "helper();", "second();", "return;", "setTimeout(() => {\n  console.log('timer');\n});",
		"app.post('/c', () => {\n  console.log('c');\n});", "}\nexport function split() {", "});\napp.put('/d', async () => {",
	}
	fixture, _ := newSurveyFixture(t)
	file, text, random := fixture.Open(), service, rand.New(rand.NewPCG(1, 2))
	for range 30 {
		current := document.NewText(text)
		line := 1 + random.IntN(current.LineCount()-1)
		start, end := current.Offset(trace.Position{Line: line, Column: 1}), current.Offset(trace.Position{Line: line + 1, Column: 1})
		edited := text[:end] + lines[random.IntN(len(lines))] + "\n" + text[end:]
		if random.IntN(3) == 0 {
			edited = text[:start] + text[end:]
		}
		other := fixture.Open()
		got, gotLabels := fixture.summary(file, "service.js", edited)
		want, wantLabels := fixture.summary(other, "service.js", edited)
		other.Close()
		if gotLabels != wantLabels || !reflect.DeepEqual(got.Functions, want.Functions) {
			t.Fatalf("from\n%s\nto\n%s\ngives %s\n%+v\nwant  %s\n%+v", text, edited, gotLabels, got.Functions, wantLabels, want.Functions)
		}
		if want.Parses && len(want.Functions) > 3 {
			text = edited
		}
	}
}

func TestAFunctionThatKillsTheWorkerCostsTheOthersNothing(t *testing.T) {
	fixture, spy := newSurveyFixture(t)
	file, text := fixture.Open(), "export function killer() {\n  console.log(1);\n}\nexport function other() {\n  console.log(2);\n}\n"
	summary, labels := fixture.summary(file, "a.js", text)
	if labels != "5: other() #1" || summary.Functions[0].Unfinished.Cause != trace.TooMuchMemory {
		t.Errorf("got %q, and %+v", labels, summary.Functions[0])
	}
	spy.called = nil
	if _, labels := fixture.summary(file, "a.js", strings.Replace(text, "(2);", "(2);\n  console.log(3);", 1)); labels != "5: other() #1; 6: other() #2" || slices.Contains(spy.called, "killer") {
		t.Errorf("after an edit, got %q by calling %v", labels, spy.called)
	}
}

func TestAPuzzleIsNotSurveyed(t *testing.T) {
	for name, text := range map[string]string{
		"script.js":  "async function main() {\n  await 0;\n  console.log(1);\n}\nmain().catch(() => console.log(2));\n",
		"module.mjs": "const wait = () => new Promise((resolve) => setTimeout(resolve));\nawait wait();\nconsole.log(1);\n",
		"typed.ts":   "class A {\n  async run(): Promise<void> {\n    console.log(1);\n  }\n}\nnew A().run();\n",
		"notes.md":   blocks("function unused() {\n  console.log(1);\n}\nconsole.log(2);"),
	} {
		fixture, spy := newSurveyFixture(t)
		if _, labels := fixture.summary(fixture.Open(), name, text); labels == "" || spy.surveys > 0 {
			t.Errorf("%s has %q after %d surveys", name, labels, spy.surveys)
		}
	}
}

func TestAChangedFileEndsWhatWasKept(t *testing.T) {
	fixture, spy := newSurveyFixture(t)
	file := fixture.Open()
	fixture.summary(file, "service.ts", service)
	fixture.SetBuffer(fixture.root.Path+"/tsconfig.json", new(`{"compilerOptions": {"module": "commonjs"}}`))
	spy.called = nil
	if fixture.summary(file, "service.ts", strings.Replace(service, "'second'", "'edited'", 1)); !slices.Contains(spy.called, "first") {
		t.Errorf("only %v were called again", spy.called)
	}
}

// hangingRunner's time guard stops a program's own run, and its surveys too unless they load.
type hangingRunner struct {
	runner.Runner
	loads bool
	kills atomic.Int32
}

func (hanging *hangingRunner) SimulateAll(ctx context.Context, request trace.Request, models []trace.Model, files trace.Files) ([]trace.Result, error) {
	results, err := hanging.Runner.SimulateAll(ctx, request, models, files)
	if request.Survey == nil || !hanging.loads {
		hanging.kills.Add(1)
		for index, model := range models {
			results[index] = trace.Result{Model: model, Orders: []trace.Order{{Ending: trace.Ending{End: trace.Limit, Cause: trace.TooMuchTime}}}}
		}
	}
	return results, err
}

func TestAProgramThatHangsIsNotLoadedAgainAndAgain(t *testing.T) {
	const function, importing = "export function f() {\n  console.log(1);\n}\n", "import './slow.js';\n"
	for _, test := range []struct {
		text   string
		loads  bool
		kills  int32
		labels string
	}{
		{function, false, 1, ""},
		{function + importing, false, 2, ""},
		{function + importing, true, 1, "2: f() #1"},
	} {
		fixture := newFixture(t)
		hanging, file := &hangingRunner{Runner: fixture.counter.Runner, loads: test.loads}, fixture.Open()
		fixture.counter.Runner = hanging
		fixture.SetBuffer(fixture.root.Path+"/slow.js", new(""))
		_, labels := fixture.summary(file, "a.js", test.text)
		program := fixture.update(file, "a.js", test.text)[0]
		_, listError := program.Callable(t.Context())
		_, huntError := program.Survey(t.Context(), Afterwards, trace.Survey{Bugs: true})
		if kills := hanging.kills.Load(); labels != test.labels || kills != test.kills || listError != nil || huntError != nil {
			t.Errorf("%+v: %q after %d kills, errors %v and %v", test, labels, kills, listError, huntError)
		}
	}
}
