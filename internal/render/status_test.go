package render_test

import (
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/render"
	"loop-lsp/internal/testkit/comparetest"
)

func summarise(name, source string) render.Summary {
	return render.Summarise(comparetest.Simulate(name, source).Comparison)
}

func TestStatus(t *testing.T) {
	for _, test := range []struct{ source, want string }{
		{"1", "no logs"},
		{"<a>; setTimeout(() => <b>)", "2 logs"},
		{"setTimeout(() => <a>); setImmediate(() => <b>)", "2 logs · 1 race"},
		{"setTimeout(() => <a>, 1); setTimeout(() => <b>, 0)", "2 logs · runtimes differ"},
		{"setImmediate(() => process.nextTick(() => <a>)); setImmediate(() => <b>)", "2 logs · Node 10 differs"},
		{"require('express'); <a>", "stopped: the package express is not installed (line 1)"},
		{"<a>; throw new Error('e')", "1 log · threw: Error: e (line 1)"},
		{"<a>\nthrow new Error('e'.repeat(99))", "1 log · threw: Error: eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee… (line 2)"},
		{"<a>\nfor (;;);", "1 log · stopped: endless or very long loop (line 2)"},
		{"\n)", "syntax error (line 2)"},
	} {
		if got := render.StatusOf(english, summarise("a.js", test.source)).Text; got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.source, got, test.want)
		}
	}
	blocks := []render.Summary{summarise("a.md", "```js\n<a>; <b>\n```"), summarise("a.md", "```js\n)\n```")}
	if got, want := render.StatusOf(english, blocks...).Text, "2 code blocks · 2 logs · 1 skipped"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestASummaryFollowsItsProgram(t *testing.T) {
	summary := summarise("a.md", "```js\n)\n```")
	summary.LineOffset += 10
	if got, want := render.StatusOf(english, summary).Text, "syntax error (line 12)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAStatusSaysNothingTwice(t *testing.T) {
	for source, want := range map[string]string{
		"<a>": "Simulated in the browser, Node and Node 10.",
		"setTimeout(() => <a>); setImmediate(() => <b>)": "Node prints 2 logs, in one of 2 orders.\nThe browser: left out, because setImmediate (line 1) does not exist there.",
	} {
		if got := render.StatusOf(english, summarise("a.js", source)).Detail; got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestAnEndlessBlockIsNamedAmongMany(t *testing.T) {
	endless := summarise("a.md", "```js\n<a>; setInterval(() => {}, 9)\n```")
	endless.LineOffset += 90
	status := render.StatusOf(english, append(slices.Repeat([]render.Summary{summarise("a.md", "```js\n<a>\n```")}, 25), endless)...)
	if want := "26 code blocks · 26 logs · 1 stopped: endless interval (line 92)"; status.Text != want || !strings.Contains(status.Detail, "Block at line 92") {
		t.Errorf("got %v, want %s", status, want)
	}
}
