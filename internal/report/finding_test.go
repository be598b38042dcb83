package report

import (
	"fmt"
	"strings"
	"testing"
)

func TestFindings(t *testing.T) {
	for _, test := range []struct{ source, want string }{
		{"<a>; setTimeout(() => <b>)", ""},
		{"setTimeout(() => <a>);\nsetImmediate(() => <b>)", "race 1 [2 1 2]"},
		{"setTimeout(() => {}); setImmediate(() => <b>)", ""},
		{"setTimeout(() => <a>, Math.random()); setImmediate(() => <b>)", ""},
		{"setTimeout(() => <a>);\nfunction spin() { queueMicrotask(spin) } spin()", "starvation 2 [1]"},
		{"setInterval(() => <a>, 10)", ""},
		{"setTimeout(() => <a>);\nPromise.reject(new Error('e'))", "fatal-error 2 [1]"},
		{"setTimeout(() => <a>);\nnull.x", "fatal-error 2 [1]"},
		{"<a>; null.x", ""},
		{"setImmediate(() => <a>); Promise.reject(new Error('e'))", ""},
		{"setTimeout(() => <a>); if (Math.random() < 2) null.x", ""},
		{"process.nextTick(() => <a>);\nrequestAnimationFrame(() => <b>)", "mixed-hosts 1 [2] mixed-hosts 2 [1]"},
		{"// loop-lsp: clik #a\n<a>", "directive 1 []"},
		{"<a>; (", ""},
	} {
		var got []string
		for _, finding := range simulate(t, "a.js", test.source).Findings() {
			lines := []int{}
			for _, related := range finding.Related {
				lines = append(lines, related.Span.Start.Line)
			}
			got = append(got, fmt.Sprint(finding.Code, " ", finding.Span.Start.Line, " ", lines))
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.source, got, test.want)
		}
	}
}

func TestBlockThatLeavesCodeOutIsQuiet(t *testing.T) {
	block := simulate(t, "a.md", "```js\nsetTimeout(() => <a>); <b>; elided()\n```")
	if hints, findings := block.Hints(), block.Findings(); len(hints)+len(findings) > 0 {
		t.Errorf("got %v and %v", hints, findings)
	}
	if hover := block.hoverAt("log", false); !strings.Contains(hover, "elided is not defined (line 2)") {
		t.Errorf("the hover does not say why:\n%s", hover)
	}
}

func TestStatus(t *testing.T) {
	for _, test := range []struct{ source, want string }{
		{"1", "no logs"},
		{"<a>; setTimeout(() => <b>)", "2 logs"},
		{"setTimeout(() => <a>); setImmediate(() => <b>)", "2 logs · 1 race"},
		{"setTimeout(() => <a>, 1); setTimeout(() => <b>, 0)", "2 logs · runtimes differ"},
		{"setImmediate(() => process.nextTick(() => <a>)); setImmediate(() => <b>)", "2 logs · Node 10 differs"},
		{"require('express'); <a>", "stopped: express is not modelled"},
		{"<a>; throw new Error('e')", "1 log · threw: Error: e"},
		{"\n)", "syntax error (line 2)"},
	} {
		if got := simulate(t, "a.js", test.source).Status().Text; got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.source, got, test.want)
		}
	}
	blocks := []*Report{simulate(t, "a.md", "```js\n<a>; <b>\n```").Report, simulate(t, "a.md", "```js\n)\n```").Report}
	if got, want := CombinedStatus(blocks).Text, "2 code blocks · 2 logs · 1 skipped"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
