package lint

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"loop-lsp/internal/runner"
	"loop-lsp/internal/session"
	"loop-lsp/internal/settings"
	"loop-lsp/internal/trace"
)

// slowLine is a runner whose time guard stops each survey that takes in one line.
type slowLine struct {
	runner.Runner
	line int
}

func (slow slowLine) SimulateAll(ctx context.Context, request trace.Request, models []trace.Model, files trace.Files) ([]trace.Result, error) {
	if only := request.Survey.Only; len(only) == 0 || only[0].Contains(trace.Position{Line: slow.line, Column: 1}) {
		return []trace.Result{{Orders: []trace.Order{{Ending: trace.Ending{End: trace.Limit, Cause: trace.TooMuchTime}}}}}, nil
	}
	return slow.Runner.SimulateAll(ctx, request, models, files)
}

func TestALongFileThatMeetsTheGuardIsTakenInParts(t *testing.T) {
	text := "import { get } from './http.js';\nexport const state = {};\n"
	for index := range 3 {
		text += fmt.Sprintf("export async function load%d(key) { state.field%d = await get(key); }%s", index, index, strings.Repeat("\n", partLines))
	}
	for line, want := range map[int]int{0: 3, partLines + 3: 2} {
		work := session.New(slowLine{runner.NewInProcess(), line})
		defer work.Close()
		programs, err := work.Open().Update(t.Context(), session.Source{Path: "/long.js", Text: text}, settings.Default())
		if err != nil {
			t.Fatal(err)
		}
		hunt, err := Bugs(t.Context(), programs[0])
		if err != nil || len(hunt.Findings) != want || (hunt.Stop == nil) != (want == 3) {
			t.Errorf("with line %d slow: %d findings, stop %v, error %v", line, len(hunt.Findings), hunt.Stop, err)
		}
	}
}
