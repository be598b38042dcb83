package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"loop-lsp/internal/render"
	"loop-lsp/internal/testkit/generate"
)

// inFolder makes a folder with some files, given as pairs of name and text, the current one.
func inFolder(t *testing.T, namesAndTexts ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for index := 0; index < len(namesAndTexts); index += 2 {
		name := namesAndTexts[index]
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(namesAndTexts[index+1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func invoke(stdin, commandLine string) (code int, stdout, stderr string) {
	var output, errors strings.Builder
	code = dispatch(strings.Fields(commandLine), strings.NewReader(stdin), &output, &errors)
	return code, output.String(), errors.String()
}

type invocation struct {
	commandLine string
	code        int
	// start is how the output starts: standard error's, or standard output's if that is empty.
	start string
}

func expectInvocations(t *testing.T, invocations []invocation) {
	t.Helper()
	for _, test := range invocations {
		code, stdout, stderr := invoke("", test.commandLine)
		if output := filepath.ToSlash(stderr + stdout); code != test.code || !strings.HasPrefix(output, test.start) {
			t.Errorf("%s: exit %d with\n%s\nwant exit %d with\n%s", test.commandLine, code, output, test.code, test.start)
		}
	}
}

func TestRunExitCodes(t *testing.T) {
	inFolder(t, "throws.js", "throw new Error('x')", "broken.js", "\n'你好'; let = = 1", "page.html", "<p>", "empty.md", "# Nothing",
		"large.js", strings.Repeat(" ", 1<<20+1), "folder/a.js", "", "-dash.js", "")
	expectInvocations(t, []invocation{
		{"run throws.js", 0, "Nothing is printed."},
		{"run -- -dash.js", 0, "Nothing is printed."},
		{"run empty.md", 0, "empty.md: no js, ts or html block to run\n"},
		{"run --help", 0, "Usage: loop-lsp run "},
		{"run broken.js", 1, "broken.js:2:13: syntax error: "},
		{"run missing.js", 1, "loop-lsp: missing.js: "},
		{"run folder", 1, "loop-lsp: folder: is a directory\n"},
		{"run large.js", 1, "loop-lsp: large.js: is larger than the limit of 1 MB\n"},
		{"run", 2, "loop-lsp: run takes one file"},
		{"run throws.js broken.js", 2, "loop-lsp: run takes one file"},
		{"run --model deno throws.js", 2, `loop-lsp: invalid value "deno"`},
		{"run --module-kind amd throws.js", 2, `loop-lsp: invalid value "amd"`},
		{"run --model node page.html", 2, "loop-lsp: only the browser model runs HTML"},
	})
}

func TestRunPrintsJSON(t *testing.T) {
	code, stdout, _ := invoke("'😀'; process.nextTick(() => console.error('<tick>'))", "run - --json --model node")
	want := `{"file":"-","line":1,"models":[{"model":"node","end":"done","message":"","exhaustive":true,"foreignApi":"","moduleKind":"commonjs",` +
		`"orders":[{"rare":false,"end":"done","message":"","when":"","assumptions":[],` +
		`"logs":[{"text":"<tick>","stream":"stderr","file":"-","line":1,"column":30,"queue":"nextTick"}]}]}]}` + "\n"
	if code != 0 || stdout != want {
		t.Errorf("exit %d with\n%swant\n%s", code, stdout, want)
	}
}

func TestRunPlacesLogsInMarkdownAndInOtherFiles(t *testing.T) {
	inFolder(t, "docs/post.md", "> ```js\r\n> oops(\r\n> ```\r\n\r\n- ```js\r\n  require('./lib/b.js'); console.log('a'); null.x\r\n  ```\r\n",
		"docs/lib/b.js", "\n console.log('b')")
	code, stdout, stderr := invoke("", "run --json --model node docs/post.md")
	var got []string
	for line := range strings.Lines(stdout) {
		var record render.Record
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatal(err)
		}
		model := record.Models[0]
		got = append(got, string(model.End), model.Message[strings.LastIndex(model.Message, "("):])
		for _, order := range model.Orders {
			for _, log := range order.Logs {
				got = append(got, filepath.ToSlash(log.String()))
			}
		}
	}
	if want := "syntax-error (line 3) threw (line 6) docs/lib/b.js:2:2 docs/post.md:6:26"; code != 0 || strings.Join(got, " ") != want {
		t.Errorf("exit %d with %q %s\nwant %s", code, got, stderr, want)
	}
}

func TestAnOrderIsPutDownToTheRaceThatCausesIt(t *testing.T) {
	inFolder(t, "a.js", generate.Timers.Program(18))
	_, table, _ := invoke("", "run --model node a.js")
	_, findings, _ := invoke("", "lint a.js")
	const quick = "when the machine is quick enough for the timer (line 7) to run before the 10 ms timer (line 2)."
	for _, want := range []string{
		`#11 "L3", #12 "L2"` + "\n    " + quick,
		`#5 "L7"` + "\n    when the timer (line 6) is already due as the loop reads its clock, and so runs before the setImmediate callback (line 3).",
	} {
		if !strings.Contains(table, want) {
			t.Errorf("the table lacks %s:\n%s", want, table)
		}
	}
	if !strings.Contains(findings, `"L1" or "L9" (line 7) can come first. The output changes `+quick) {
		t.Errorf("the findings are\n%s", findings)
	}
}

func TestRunAndTheTimelineNameTheSameRaces(t *testing.T) {
	const drawn = 8
	for _, seed := range []uint64{18, 23, 36} {
		inFolder(t, "a.js", generate.Timers.Program(seed))
		_, encoded, _ := invoke("", "run --json --model node a.js")
		_, table, _ := invoke("", "run --model node a.js")
		_, page, _ := invoke("", "timeline --model node -o - a.js")
		var record render.Record
		if err := json.Unmarshal([]byte(encoded), &record); err != nil {
			t.Fatal(err)
		}
		orders := record.Models[0].Orders
		for _, order := range orders[1:min(len(orders), drawn)] {
			if !strings.Contains(page, "when "+order.When+".") {
				t.Errorf("seed %d: only the JSON says %q", seed, order.When)
			}
		}
		for line := range strings.Lines(table) {
			if _, when, found := strings.Cut(strings.TrimSpace(line), "when "); found && !strings.Contains(page, "when "+when) {
				t.Errorf("seed %d: only the table says %q", seed, when)
			}
		}
	}
}
