package lint

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"testing"

	"loop-lsp/internal/runner"
	"loop-lsp/internal/session"
	"loop-lsp/internal/settings"
	"loop-lsp/internal/trace"
)

// slowRunner's time guard stops each hunt that takes in all functions, or one on a slow line.
// With hangs, it stops every request. It counts what it stops.
type slowRunner struct {
	runner.Runner
	isSlow func(line int) bool
	hangs  bool
	kills  int
}

func (slow *slowRunner) SimulateAll(ctx context.Context, request trace.Request, models []trace.Model, files trace.Files) ([]trace.Result, error) {
	isHunt := request.Survey != nil && request.Survey.Bugs
	if slow.hangs || isHunt && (len(request.Survey.Only) == 0 || slow.isSlow(request.Survey.Only[0].Start.Line)) {
		slow.kills++
		return []trace.Result{{Orders: []trace.Order{{Ending: trace.Ending{End: trace.Limit, Cause: trace.TooMuchTime}}}}}, nil
	}
	return slow.Runner.SimulateAll(ctx, request, models, files)
}

func (slow *slowRunner) hunt(t *testing.T, text string) Hunt {
	t.Helper()
	slow.Runner = runner.NewInProcess()
	work := session.New(slow)
	defer work.Close()
	programs, err := work.Open().Update(t.Context(), session.Source{Path: "/long.js", Text: text}, settings.Default())
	if err != nil {
		t.Fatal(err)
	}
	hunt, err := Bugs(t.Context(), programs[0])
	if err != nil {
		t.Fatal(err)
	}
	return hunt
}

func TestALongFunctionIsTakenInPartsToo(t *testing.T) {
	text := "import { app, get } from './http.js'; export const state = {};\nexport function routes() {\n"
	for index := range 3 {
		text += fmt.Sprintf("app.on('%d', async (key) => { state.field%d = await get(key); });%s", index, index, strings.Repeat("\n", 100))
	}
	slow := slowRunner{isSlow: func(line int) bool { return line/100 == 1 }}
	if hunt := slow.hunt(t, text+"}"); len(hunt.Findings) != 2 || hunt.Stop == nil || slow.kills != 2 {
		t.Errorf("%d findings after %d kills, stop %v", len(hunt.Findings), slow.kills, hunt.Stop)
	}
}

func TestAHuntThatMeetsTheGuardIsTakenInPartsAndGivenUpInTime(t *testing.T) {
	text := "import { get } from './http.js'; export const state = {};\n"
	for index := range 8 {
		text += fmt.Sprintf("export async function load%d(key) { state.field%d = await get(key); }\n", index, index)
	}
	for name, test := range map[string]struct {
		slow            slowRunner
		findings, kills int
		stopped         string
	}{
		"too long as a whole": {slowRunner{isSlow: func(int) bool { return false }}, 8, 1, "none"},
		"one function hangs":  {slowRunner{isSlow: func(line int) bool { return line == 3 }}, 7, 2, "load1"},
		"most functions hang": {slowRunner{isSlow: func(line int) bool { return line > 2 }}, 1, 5, "load1"},
		"the top level hangs": {slowRunner{hangs: true}, 0, 1, ""},
	} {
		hunt := test.slow.hunt(t, text)
		stopped := cmp.Or(hunt.Stop, &Stop{Function: "none"}).Function
		if len(hunt.Findings) != test.findings || test.slow.kills != test.kills || stopped != test.stopped {
			t.Errorf("%s: %d findings after %d kills, stopped in %q", name, len(hunt.Findings), test.slow.kills, stopped)
		}
	}
}
