package render_test

import (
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
		{"require('express'); <a>", "stopped: the package express is not installed"},
		{"<a>; throw new Error('e')", "1 log · threw: Error: e"},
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
