package render_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/render"
	"loop-lsp/internal/testkit/comparetest"
	"loop-lsp/internal/trace"
)

func TestTable(t *testing.T) {
	results := comparetest.Sketch("browser: a你好 b c; node: a你好 c b | a你好 b c; node10: a你好 c b | a你好 b c")
	results[1].Orders[1].Races = []trace.Race{{
		Kind:   trace.TimerDue,
		First:  trace.Contender{API: "setTimeout", Span: comparetest.CallSpan('b'), Delay: 1},
		Second: trace.Contender{API: "setImmediate", Span: comparetest.CallSpan('c')},
	}}
	want := `  #  browser             node
  1  a你好    L1 timer   a你好  L1 timer
* 2  b        L2 timer   c      L3 timer race
* 3  c        L3 timer   b      L2 timer race

Node can also print
  #2 "b", #3 "c"
    when the timer (line 2) is already due as the loop reads its clock, and so runs before the setImmediate callback (line 3).

* The runtimes differ here.
Node 10 prints the same order as Node.
`
	comparison := compare.New(comparetest.Entry, results)
	if got := render.Table(comparison, english, render.TableOptions{}, nil); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if coloured := render.Table(comparison, english, render.TableOptions{Colour: true}, nil); !strings.Contains(coloured, "\x1b[33mb\x1b[0m") {
		t.Errorf("a difference has no colour:\n%q", coloured)
	}
}

func TestTableFitsItsWidthAndEscapesControls(t *testing.T) {
	results := comparetest.Sketch("browser: a; node: a")
	for _, result := range results {
		result.Orders[0].Logs[0].Text = "\x1b[2J\r\n" + strings.Repeat("宽😀x", 500)
	}
	table := render.Table(compare.New(comparetest.Entry, results), english, render.TableOptions{Width: 80}, nil)
	for line := range strings.Lines(table) {
		if uniseg.StringWidth(line) > 80 || strings.ContainsAny(line, "\x1b\r") {
			t.Errorf("bad line %q", line)
		}
	}
	if !strings.Contains(table, `\x1b[2J\r`) || !strings.Contains(table, "宽😀x") {
		t.Errorf("the text is missing:\n%s", table)
	}
}

func TestTableOfAnEndlessRunIsShort(t *testing.T) {
	table := render.Table(sketched("node:"+strings.Repeat(" a", 5000)+" LIMIT"), english, render.TableOptions{}, nil)
	if strings.Count(table, "\n") > 30 || !strings.Contains(table, "… and 4980 more") || !strings.Contains(table, "Endless interval") {
		t.Errorf("got\n%s", table)
	}
}

func TestANarrowTableKeepsEveryColumnAndWraps(t *testing.T) {
	const source = `setTimeout(() => { console.log('the first timer, whose text is rather long'); Promise.resolve().then(() => <promise>) }); setTimeout(() => <second>)`
	table := render.Table(comparetest.Simulate("a.js", source).Comparison, english, render.TableOptions{Width: 54, IsNarrow: true}, nil)
	rows, _, _ := strings.Cut(table, "\n\n")
	for line := range strings.SplitSeq(rows, "\n") {
		if uniseg.StringWidth(line) > 54 {
			t.Errorf("the line %q is too long", line)
		}
	}
	if heading, _, _ := strings.Cut(rows, "\n"); !slices.Equal(strings.Fields(heading), []string{"#", "both", "node10"}) || strings.Count(rows, "long") != 2 {
		t.Errorf("got\n%s", table)
	}
}

func TestATableTellsOfAVariantThatPrintsAnotherValue(t *testing.T) {
	const source = "let x = 0; (async () => { await Promise.resolve(); x++ })(); Promise.resolve().then(() => console.log('x is', x))"
	if table := render.Table(comparetest.Simulate("a.js", source).Comparison, english, render.TableOptions{}, nil); !strings.Contains(table, `as Node, but with #1 "x is 0".`) {
		t.Errorf("got\n%s", table)
	}
}
