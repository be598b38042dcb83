package message

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/trace"
)

func line(file string, number, column int) trace.Span {
	return trace.Span{File: file, Start: trace.Position{Line: number, Column: column}}
}

func TestArguments(t *testing.T) {
	one, two, three := trace.Number(1), trace.Number(2), trace.Number(3)
	logs := func(count trace.Argument) trace.Reason {
		return trace.Because("status.logs", trace.With{"count": count})
	}
	for _, test := range []struct {
		argument        trace.Argument
		plain, markdown string
	}{
		{trace.Text("no such file, it says."), "no such file, it says.", ""},
		{trace.Text("see www.a.com or <b>"), "see www.a.com or <b>", "see `www.a.com` or `<b>`"},
		{trace.Text("a\n\x1b[2J"), `a\n\x1b[2J`, "`a\\n\\x1b[2J`"},
		{trace.Verbatim("{{.text}}"), "{{.text}}", "`{{.text}}`"},
		{trace.Code("fs.stat"), "fs.stat", "`fs.stat`"},
		{trace.Code("a`b"), "a`b", "`` a`b ``"},
		{trace.Output("done"), `"done"`, "`done`"},
		{trace.Output(" "), "a blank line", ""},
		{trace.Output(strings.Repeat("宽", 20)), `"` + strings.Repeat("宽", 15) + `…"`, "`" + strings.Repeat("宽", 15) + "…`"},
		{trace.Count(1234005), "1,234,005", ""},
		{trace.Number(1234), "1234", ""},
		{trace.Milliseconds(0.26), "0.3 ms", ""},
		{trace.Milliseconds(1.04), "1 ms", ""},
		{trace.Milliseconds(16.7), "17 ms", ""},
		{Delay(30.9), "30.9 ms", ""},
		{trace.AllOf{}, "", ""},
		{trace.AllOf{one}, "1", ""},
		{trace.AllOf{one, two, three}, "1, 2 and 3", ""},
		{trace.AnyOf{one, two}, "1 or 2", ""},
		{line("/p/a.md", 2, 1), "line 12", ""},
		{line("/p/b.js", 2, 1), "b.js:2", "`b.js:2`"},
		{At(line("/p/a.md", 2, 1)), " (line 12)", ""},
		{At(trace.Span{}), "", ""},
		{Written("#1,2"), "#1,2", ""},
		{logs(one), "1 log", ""},
		{logs(trace.Count(1000)), "1,000 logs", ""},
		{Sentences(trace.Reason{}, trace.Verbatim("A."), trace.Reason{}, trace.Verbatim("B.")), "A. B.", ""},
		{trace.Because("hover.list", trace.With{"title": trace.Verbatim("cost")}), "Cost:", "**Cost:**"},
		{trace.Because("step.note", trace.With{"note": trace.Verbatim("so it is.")}), "(So it is.)", ""},
		{trace.Because("general.no-such-entry", nil), "general.no-such-entry", ""},
	} {
		printer := Printer{Path: "/p/a.md", LineOffset: 10}
		if got := printer.Write(test.argument); got != test.plain {
			t.Errorf("%#v is %q, want %q", test.argument, got, test.plain)
		}
		if printer.Markdown = true; test.markdown == "" {
			test.markdown = test.plain
		}
		if got := printer.Write(test.argument); got != test.markdown {
			t.Errorf("%#v is %q in Markdown, want %q", test.argument, got, test.markdown)
		}
	}
}

func TestARememberingPrinterTellsEveryTypeOfArgumentApart(t *testing.T) {
	one, two := trace.Number(1), trace.Number(2)
	arguments := []trace.Argument{
		trace.Text("a"), trace.Text("b"), trace.Code("a"), trace.Code("b"), trace.Output("a b"), trace.Output("b"), Written("#"), Written("*"),
		trace.Count(1000), trace.Count(2), trace.Number(1000), two, trace.Milliseconds(1), trace.Milliseconds(1.2), trace.Flag(true), trace.Flag(false),
		trace.AllOf{one, two}, trace.AllOf{two, one}, trace.AnyOf{one, two}, trace.AnyOf{one}, line("a.js", 1, 1), line("a.js", 2, 1), line("b.js", 1, 1),
		trace.Verbatim("a"), trace.Verbatim("b"), trace.Reason{},
	}
	for _, kind := range trace.ArgumentTypes() {
		if !slices.ContainsFunc(arguments, func(argument trace.Argument) bool { return reflect.TypeOf(argument) == reflect.TypeOf(kind) }) {
			t.Errorf("%T is not tried", kind)
		}
	}
	printer := Printer{Markdown: true, Path: "a.js"}
	remembering := printer.Remembering()
	for _, argument := range slices.Repeat(arguments, 2) {
		reason := trace.Because("general.verbatim", trace.With{"text": argument})
		if got, want := remembering.Say(reason), printer.Say(reason); got != want {
			t.Errorf("%#v is %q, want %q", argument, got, want)
		}
	}
}

// Reasons are told apart by their arguments, so those must hold no more than is said.
func TestWhatReadsTheSameIsEqual(t *testing.T) {
	long := strings.Repeat("a", 100)
	if !At(line("a.js", 3, 1)).Equal(At(line("a.js", 3, 9))) || Time(20.1) != Time(20.4) || Quote(long+"1") != Quote(long+"2") {
		t.Error("arguments that read the same differ")
	}
	if At(line("a.js", 3, 1)).Equal(At(line("a.js", 4, 1))) || Time(1.1) == Time(1.4) || Quote("a") == Quote("b") {
		t.Error("arguments that read differently are equal")
	}
	if got, want := (Printer{}).Write(Quote("\n"+long)), (Printer{}).Write(trace.Output("\n"+long)); got != want {
		t.Errorf("a quote is %s, want %s", got, want)
	}
}
