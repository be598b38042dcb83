package main

import (
	"fmt"
	"strings"
	"testing"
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
	if code, stdout, stderr := invoke("", "check ../../examples"); code != 0 || stdout != "9 claims in 6 files: 9 right.\n" {
		t.Errorf("exit %d with\n%s%s", code, stdout, stderr)
	}
}
