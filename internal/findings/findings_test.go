package findings_test

import (
	"fmt"
	"strings"
	"testing"

	"loop-lsp/internal/findings"
	"loop-lsp/internal/message"
	"loop-lsp/internal/render"
	"loop-lsp/internal/testkit/comparetest"
)

func TestFindings(t *testing.T) {
	for _, test := range []struct{ source, want string }{
		{"<a>; setTimeout(() => <b>)", ""},
		{"setTimeout(() => <a>);\nsetImmediate(() => <b>)", "race 1 [2 2 1]"},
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
		{"setTimeout(() => <a>); if (!process.env.KEY) throw new Error('e')", ""},
		{"if (Math.random() < 2) process.nextTick(() => <a>);\nrequestAnimationFrame(() => <b>)", ""},
		{"// loop-lsp: clik #a\n<a>", "directive 1 []"},
		{"<a>; (", ""},
	} {
		var got []string
		for _, finding := range findings.Of(comparetest.Simulate("a.js", test.source).Comparison) {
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

func TestAComponentIsLeftToItsFramework(t *testing.T) {
	for _, script := range []string{"setTimeout(() => <a>); null.x", "process.nextTick(() => <a>); requestAnimationFrame(() => <b>)"} {
		comparison := comparetest.Simulate("a.js", script).Comparison
		if len(findings.Of(comparison)) == 0 {
			t.Errorf("%s has no finding as a script", script)
		}
		if comparison.Program.Component = true; len(findings.Of(comparison)) > 0 {
			t.Errorf("%s has a finding as a component", script)
		}
	}
}

func TestBlockThatLeavesCodeOutIsQuiet(t *testing.T) {
	block := comparetest.Simulate("a.md", "```js\nsetTimeout(() => <a>); <b>; elided()\n```")
	if hints, found := render.Hints(block.Comparison, message.Printer{}, render.HintOptions{}), findings.Of(block.Comparison); len(hints)+len(found) > 0 {
		t.Errorf("got %v and %v", hints, found)
	}
	if hover := block.Hover("log", false); !strings.Contains(hover, "elided is not defined (line 2)") {
		t.Errorf("the hover does not say why:\n%s", hover)
	}
}
