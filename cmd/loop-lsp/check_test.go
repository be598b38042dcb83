package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

const oneThreeTwo = "console.log(1); setTimeout(() => console.log(2)); console.log(3);\n"

func TestCheck(t *testing.T) {
	inFolder(t,
		"good/a.js", oneThreeTwo+"// 1 3 2",
		"good/race.js", "setTimeout(() => console.log('a')); setImmediate(() => console.log('b'));\n// a b",
		"good/node_modules/wrong.js", oneThreeTwo+"// 1 2 3",
		"good/.cache/wrong.js", oneThreeTwo+"// 1 2 3",
		"good/notes.txt", oneThreeTwo+"// 1 2 3",
		"bundled/large.js", strings.Repeat(" ", 1<<20+1),
		"文章.md", "\uFEFF# 输出\r\n\r\n> ```js\r\n> "+oneThreeTwo+"> // 输出：1，2，3\r\n> ```",
		"old.js", "setImmediate(() => { console.log(1); process.nextTick(console.log, 2) }); setImmediate(console.log, 3);\n// 1 3 2",
	)
	expectInvocations(t, []invocation{
		{"check good/a.js good/../good/a.js", 0, "1 claim in 1 file: 1 right.\n"},
		{"check --all good/a.js", 0, "good/a.js:2:4: The claimed output is right in the browser and Node. [right]\n"},
		{"check good", 0, "good/race.js:2:4: The claimed output is one side of a race: "},
		{"check 文章.md", 1, "文章.md:5:9: The claimed output is wrong. The browser and Node print 1, 3, 2. [wrong]\n1 claim in 1 file: 1 wrong.\n"},
		{"check old.js", 1, "old.js:2:4: The claimed output holds only on Node 10. Node prints 1, 2, 3. [node10-only]\n"},
		{"check old.js --json", 1, `{"claims":[{"file":"old.js","line":2,"column":4,"verdict":"node10-only","fails":true,"message":"The claimed`},
		{"check bundled", 0, "loop-lsp: skipped bundled/large.js: is larger than the limit of 1 MB\n0 claims in 0 files. 1 file skipped.\n"},
		{"check bundled/large.js", 1, "loop-lsp: bundled/large.js: is larger"},
		{"check good/notes.txt", 1, "loop-lsp: good/notes.txt: is not a JavaScript"},
		{"check missing good/a.js", 1, "loop-lsp: missing: "},
		{"check", 2, "loop-lsp: check takes at least one"},
	})
}

func TestTheSummaryCountsTheClaimsOfABlockThatIsStopped(t *testing.T) {
	const block = "```js\nwhile (true);\nconsole.log('done');\n```\n\n"
	inFolder(t, "fence.md", block+"Output:\n\n```\ndone\n```\n", "prose.md", block+"Output: done\n", "none.md", block)
	const unjudged = "1 claim in 1 file: 1 could not be judged. 1 block could not be run.\n"
	for commandLine, want := range map[string]string{
		"check fence.md":        unjudged,
		"check prose.md":        unjudged,
		"check none.md":         "0 claims in 1 file. 1 block could not be run.\n",
		"check --json fence.md": `"claims":0,"failures":0,"verdicts":{},"passedOver":0,"notRun":1,"fixed":0,"unjudged":1}}` + "\n",
	} {
		if code, stdout, _ := invoke("", commandLine); code != 0 || !strings.HasSuffix(stdout, want) {
			t.Errorf("%s: exit code %d, and\n%s", commandLine, code, stdout)
		}
	}
}

func TestCheckNamesWhatItDoesNotJudge(t *testing.T) {
	inFolder(t,
		"posts/gbk.md", "\xca\xe4\xb3\xf6\n```js\n"+oneThreeTwo+"// 1 2 3\n```",
		"parts.md", "```js\nhelper();\n// Output: 1\n```\n```js\nother();\n```\n```js\n"+oneThreeTwo+"// You might expect: 1 2 3\n```",
	)
	expectInvocations(t, []invocation{
		{"check posts", 0, "loop-lsp: skipped posts/gbk.md: is not valid UTF-8"},
		{"check posts/gbk.md", 1, "loop-lsp: posts/gbk.md: is not valid UTF-8"},
		{"check parts.md", 0, "parts.md:1:1: The block could not be run, so no claim about it is checked: ReferenceError: helper is not defined. [not-run]\n" +
			"1 claim in 1 file: 1 could not be judged. 1 text passed over. 2 blocks could not be run.\n"},
		{"check --format yaml parts.md", 2, "loop-lsp: invalid value"},
	})
	if _, stdout, _ := invoke("", "check --all parts.md"); !strings.Contains(stdout, "parts.md:5:1: The block") || !strings.Contains(stdout, "parts.md:10:22: This text is passed over") {
		t.Error(stdout)
	}
}

func TestCheckWritesSARIF(t *testing.T) {
	inFolder(t, "a b.js", oneThreeTwo+"// 1 2 3")
	code, stdout, _ := invoke("", "check --format sarif .")
	for _, want := range []string{`"ruleId": "claim/wrong"`, `"level": "error"`, `"uri": "a%20b.js"`, `"endColumn": 9`, `"relatedLocations"`} {
		if code != 1 || !strings.Contains(stdout, want) {
			t.Fatalf("exit %d without %s in\n%s", code, want, stdout)
		}
	}
}

func TestFixKeepsEncodingLineEndsAndMode(t *testing.T) {
	post := func(order string) string {
		return strings.ReplaceAll("# 输出\n\n```js\n"+oneThreeTwo+"```\n\n```\n"+order+"```\n", "\n", "\r\n")
	}
	for _, saved := range []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM)} {
		before, _ := saved.NewEncoder().String(post("2\n1\n"))
		want, _ := saved.NewEncoder().String(post("1\n3\n2\n"))
		inFolder(t, "a.md", before, "locked.md", before)
		if err := errors.Join(os.Chmod("a.md", 0o640), os.Chmod("locked.md", 0o444)); err != nil {
			t.Fatal(err)
		}
		mode := func() fs.FileMode { info, _ := os.Stat("a.md"); return info.Mode() }
		modeBefore := mode()
		expectInvocations(t, []invocation{
			{"check --fix a.md", 0, "a.md:8:1: The claimed output is wrong. The browser and Node print 1, 3, 2. [fixed]\n1 claim in 1 file: 1 right. 1 claim fixed.\n"},
			{"check --fix locked.md", 1, "loop-lsp: locked.md: permission denied"},
		})
		got, _ := os.ReadFile("a.md")
		locked, _ := os.ReadFile("locked.md")
		if left, _ := os.ReadDir("."); string(got) != want || string(locked) != before || mode() != modeBefore || len(left) != 2 {
			t.Errorf("%v: got %q with mode %v, among %v", saved, got, mode(), left)
		}
	}
}

func TestCheckReportsManyFilesInOrder(t *testing.T) {
	const count = 300
	var files []string
	for index := range count {
		files = append(files, fmt.Sprintf("%03d.js", index), oneThreeTwo+"// 3 2 1")
	}
	inFolder(t, files...)
	_, stdout, _ := invoke("", "check .")
	lines := strings.Split(stdout, "\n")
	if len(lines) != count+2 {
		t.Fatalf("%d lines", len(lines))
	}
	for index, line := range lines[:count] {
		if !strings.HasPrefix(line, fmt.Sprintf("%03d.js:2:4: ", index)) {
			t.Fatalf("line %d is %s", index, line)
		}
	}
}

func TestEveryClaimInTheExamplesIsRight(t *testing.T) {
	if code, stdout, stderr := invoke("", "check ../../examples"); code != 0 || stdout != "9 claims in 7 files: 9 right.\n" {
		t.Errorf("exit %d with\n%s%s", code, stdout, stderr)
	}
}

func TestTheManualShowsWhatTheExamplesPrint(t *testing.T) {
	t.Chdir("../..")
	manual, err := os.ReadFile("docs/cli.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, commandLine := range []string{"run examples/race.js", "lint examples/search.js"} {
		_, stdout, _ := invoke("", commandLine)
		if !strings.Contains(strings.ReplaceAll(string(manual), "\r", ""), "$ loop-lsp "+commandLine+"\n"+filepath.ToSlash(stdout)+"```") {
			t.Errorf("docs/cli.md does not show what %s prints:\n%s", commandLine, stdout)
		}
	}
}

func TestTheLessonsAreRight(t *testing.T) {
	t.Chdir("../..")
	for language, name := range map[string]string{"en": "docs/lesson.md", "zh": "docs/lesson.zh-CN.md"} {
		if _, stdout, stderr := invoke("", "check "+name); stdout != "3 claims in 1 file: 3 right.\n" {
			t.Errorf("%s: %s%s", name, stdout, stderr)
		}
		lesson, err := os.ReadFile(name)
		_, finding, _ := invoke("", "lint --lang "+language+" examples/search.js")
		if err != nil || !strings.Contains(strings.ReplaceAll(string(lesson), "\r", ""), filepath.ToSlash(finding)+"```") {
			t.Errorf("%s does not show what lint prints (%v):\n%s", name, err, finding)
		}
	}
}
