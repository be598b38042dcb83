package web

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/document"
	"loop-lsp/internal/model"
	"loop-lsp/internal/render"
	"loop-lsp/internal/settings"
	"loop-lsp/internal/testkit/fakeeditor"
	"loop-lsp/internal/testkit/realtest"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// startInChromium starts the playground's server, which then reads a folder of the disk.
func startInChromium(t *testing.T, folder string) *fakeeditor.Editor {
	t.Helper()
	command := exec.Command(realtest.Node24.Path(t), "drivers/stdio.driver.mjs", playground(t), folder)
	command.Env = append(os.Environ(), realtest.Chromium.Variable+"="+realtest.Chromium.Path(t))
	editor, err := fakeeditor.Start(command, fakeeditor.Options{Folder: folder})
	check(t, err)
	t.Cleanup(func() { check(t, editor.Stop()) })
	return editor
}

// choose sets the models, and spares the server the search for bugs.
func choose(editor *fakeeditor.Editor, models ...trace.Model) {
	chosen := settings.Default()
	chosen.Models, chosen.Findings, chosen.SiteHints = models, settings.Findings{}, settings.NoSites
	editor.Notify("workspace/didChangeConfiguration", fakeeditor.Object{"settings": fakeeditor.Object{settings.Section: chosen}})
}

func results(t *testing.T, editor *fakeeditor.Editor, buffer *fakeeditor.Buffer) map[trace.Model]trace.Result {
	t.Helper()
	var record render.Record
	check(t, editor.Request("loopLsp/record", buffer.Params(nil)).Wait(&record))
	byModel := map[trace.Model]trace.Result{}
	for _, recorded := range record.Models {
		var result trace.Result
		for _, order := range recorded.Orders {
			next := trace.Order{Ending: trace.Ending{End: order.End, Reason: trace.Verbatim(order.Message)}, Rare: order.Rare}
			for _, log := range order.Logs {
				next.Logs = append(next.Logs, trace.Log{Text: log.Text, Stream: log.Stream})
			}
			result.Orders = append(result.Orders, next)
		}
		byModel[recorded.Model] = result
	}
	return byModel
}

func TestTheServerInChromium(t *testing.T) {
	folder, err := filepath.Abs("../testdata/cases")
	check(t, err)
	editor := startInChromium(t, folder)
	t.Run("the recorded cases agree", func(t *testing.T) { testRecordedCases(t, editor) })
	t.Run("a guard replaces the worker and keeps its logs", func(t *testing.T) { testGuards(t, editor) })
}

func testRecordedCases(t *testing.T, editor *fakeeditor.Editor) {
	const sampled = 6
	for index, recorded := range simtest.Cases(t, editor.Folder) {
		if index%sampled != 0 && !*thorough {
			continue
		}
		t.Run(recorded.Name(), func(t *testing.T) {
			text, err := document.ReadFile(recorded.File)
			check(t, err)
			choose(editor, slices.Collect(maps.Keys(recorded.Records))...)
			buffer := editor.Open(recorded.File, text)
			defer buffer.Close()
			simulated := results(t, editor, buffer)
			for model, real := range recorded.Records {
				if fault := real.Fault(simulated[model]); fault != "" {
					t.Errorf("%s: %s\nsimulated: %.1000s", model, fault, simtest.Summary(simulated[model]))
				}
			}
		})
	}
}

func testGuards(t *testing.T, editor *fakeeditor.Editor) {
	choose(editor, model.Node)
	// Of a block that prints, no functions are surveyed, which would meet the same guard again.
	buffer := editor.Open("post.md", "")
	tests := []struct{ program, want string }{
		{"'x'.repeat(2 ** 29 - 100)", "too much memory"},
		{"const loop = {}; Object.setPrototypeOf(loop, new Proxy(loop, {})); loop.missing", "recursion"},
		{"const kept = []; for (;;) kept.push(new ArrayBuffer(2 ** 25))", "too much memory"},
		{`/^(?=(a+)+\1$)/.test('a'.repeat(60) + 'b')`, "too much time"},
	}
	if !*thorough {
		tests = tests[:2]
	}
	for _, test := range tests {
		buffer.SetText("```js\nconsole.log('before');\n" + test.program + "\n```")
		if got := simtest.Summary(results(t, editor, buffer)[model.Node]); !strings.HasPrefix(got, "before [limit") || !strings.Contains(got, test.want) {
			t.Errorf("%s gives %s, want %s", test.program, got, test.want)
		}
		buffer.SetText("```js\nconsole.log('after')\n```")
		if got := simtest.Summary(results(t, editor, buffer)[model.Node]); got != "after" {
			t.Errorf("after %s, a plain program gives %s", test.program, got)
		}
	}
}
