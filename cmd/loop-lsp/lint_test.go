package main

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	staleSearch = `import { get } from './http.js';
export const state = {};
export async function search(text) {
  const found = await get(text);
  state.found = found;
}
`
	racingTimers = "setTimeout(() => console.log('a')); setImmediate(() => console.log('b'));\n"
)

func TestLint(t *testing.T) {
	ignoring := func(comment string) string { return strings.Replace(staleSearch, "= found;", "= found; "+comment, 1) }
	inFolder(t,
		"search.js", staleSearch,
		"windows.js", "\uFEFF"+strings.ReplaceAll(staleSearch, "\n", "\r\n"),
		"search.vue", "<template><p/></template>\n<script>\n"+staleSearch+"</script>",
		"post.md", "# Wrong\n\n```js\n"+staleSearch+"```\n",
		"race.js", racingTimers,
		"sound.js", "export const twice = (number) => 2 * number;",
		"broken.js", "\nlet = = 1",
		"throws.js", "export function never() {}\nthrow new Error('no')",
		"ignored.js", ignoring("// loop-lsp: ignore stale-response"),
		"misspelt.js", ignoring("// loop-lsp: ignore stale"),
		"notes.txt", staleSearch,
	)
	expectInvocations(t, []invocation{
		{"lint sound.js", 0, "0 findings in 1 file with 1 function.\n"},
		{"lint search.js", 1, "search.js:5:3: If search runs again before get has answered"},
		{"lint windows.js", 1, "windows.js:5:3: If search runs again"},
		{"lint search.vue", 1, "search.vue:7:3: If search runs again"},
		{"lint post.md", 1, "post.md:8:3: If search runs again"},
		{"lint race.js", 1, "race.js:1:18: Race in Node"},
		{"lint --disable race,stale-response race.js search.js", 0, "0 findings in 2 files"},
		{"lint ignored.js", 0, "0 findings in 1 file"},
		{"lint misspelt.js --disable stale-response", 1, "misspelt.js:5:27: “stale” is not the code"},
		{"lint broken.js", 0, "loop-lsp: could not finish broken.js: syntax error: "},
		{"lint throws.js", 0, "loop-lsp: could not finish throws.js: loading it stopped: "},
		{"lint --json sound.js", 0, `{"findings":[],"summary":{"files":1,"functions":1,"skipped":0,"findings":0}}` + "\n"},
		{"lint notes.txt", 1, "loop-lsp: notes.txt: is not a JavaScript"},
		{"lint missing sound.js", 1, "loop-lsp: missing: "},
		{"lint", 2, "loop-lsp: lint takes at least one"},
		{"lint --format xml .", 2, "loop-lsp: invalid value"},
		{"lint --disable stale .", 2, "loop-lsp: invalid value"},
	})
}

type lintOutput struct {
	Findings []struct {
		File, Code string
		Line       int
		Witness    []struct {
			File, Text   string
			Line, Column int
		}
	}
	Summary struct{ Files, Skipped, Findings int }
}

func lintAsJSON(t *testing.T, paths string) (output lintOutput, files []string) {
	t.Helper()
	_, stdout, stderr := invoke("", "lint --json "+paths)
	if err := json.Unmarshal([]byte(stdout), &output); err != nil {
		t.Fatal(err, stdout, stderr)
	}
	for _, finding := range output.Findings {
		files = append(files, filepath.ToSlash(finding.File))
	}
	return output, files
}

func TestLintTakesTheSourceFilesOfAFolder(t *testing.T) {
	inFolder(t,
		".git/info/exclude", "private.js\n",
		".gitignore", "/dist\n*.gen.js\r\nsrc/(old)/\nv?.js",
		"src/.gitignore", "!kept.gen.js\n/local.js",
		"dist/a.js", staleSearch, "private.js", staleSearch, "local.js", staleSearch, "v1.js", staleSearch,
		"src/dist/a.js", staleSearch, "src/a.gen.js", staleSearch, "src/kept.gen.js", staleSearch, "src/local.js", staleSearch,
		"src/(old)/a.js", staleSearch, "src/a.d.ts", "export const a: number", "src/a.min.js", staleSearch,
		"src/bundle.js", strings.ReplaceAll(staleSearch, "\n", strings.Repeat(" ", 500)), "src/post.md", "```js\n"+racingTimers+"```",
	)
	for paths, want := range map[string][]string{
		".":               {"local.js", "src/dist/a.js", "src/kept.gen.js"},
		"src":             {"src/dist/a.js", "src/kept.gen.js"},
		"dist private.js": {"dist/a.js", "private.js"},
	} {
		output, files := lintAsJSON(t, paths)
		if !slices.Equal(files, want) || output.Summary.Files != len(want) {
			t.Errorf("lint %s: findings in %v with %+v, want %v", paths, files, output.Summary, want)
		}
	}
}

func TestLintGivesTheWitnessInEveryFormat(t *testing.T) {
	inFolder(t, "search.js", staleSearch)
	output, _ := lintAsJSON(t, ".")
	witness := output.Findings[0].Witness
	if first := witness[0]; first.File != "search.js" || first.Line != 4 || first.Column != 17 || witness[len(witness)-1].Line != 5 {
		t.Fatalf("the witness is %+v", witness)
	}
	if _, text, _ := invoke("", "lint ."); !strings.Contains(text, "[stale-response]\n  1. "+witness[0].Text+" (search.js:4:17)\n") {
		t.Errorf("the text is\n%s", text)
	}
	var log struct {
		Runs []struct {
			Results []struct {
				RuleID    string
				CodeFlows []struct{ ThreadFlows []struct{ Locations []any } }
			}
		}
	}
	code, text, _ := invoke("", "lint --format sarif .")
	if err := json.Unmarshal([]byte(text), &log); err != nil || code != 1 {
		t.Fatal(code, err)
	}
	if result := log.Runs[0].Results[0]; result.RuleID != "stale-response" || len(result.CodeFlows[0].ThreadFlows[0].Locations) != len(witness) {
		t.Errorf("the result is %+v", result)
	}
}
