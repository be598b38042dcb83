package render_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/message"
	"loop-lsp/internal/render"
	"loop-lsp/internal/testkit/comparetest"
	"loop-lsp/internal/trace"
)

var english message.Printer

func sketched(models string) *compare.Comparison {
	return compare.New(comparetest.Entry, comparetest.Sketch(models))
}

func labels(models string, options render.HintOptions) map[byte]string {
	byCall := map[byte]string{}
	for _, hint := range render.Hints(sketched(models), english, options) {
		byCall['a'+byte(hint.Span.Start.Line-1)] = hint.Label
	}
	return byCall
}

func TestLabelOfX(t *testing.T) {
	many := strings.Repeat
	for _, test := range []struct{ models, want string }{
		{"browser: a x; node: a x; node10: a x", "both #2 timer"},
		{"browser: x a; node: a x; node10: a x", "browser #1 · node #2"},
		{"browser: x a; node: x a; node10: a x", "both #1 · node10 #2"},
		{"browser: x a; node: x a; node10: a x UNMODELLED", "both #1 timer"},
		{"node10: a x", "node10 #2 timer"},
		{"browser: x a; node10: a x", "browser #1 · node10 #2"},

		{"browser: x; node: x; deno: x", "all #1 timer"},
		{"browser: a x; node: x a; deno: x a", "browser #2 · node,deno #1"},
		{"browser: FOREIGN; node: x; deno: x", "node,deno #1 timer"},
		{"node: x a b; old<node: a x b; new<node: a b x", "node #1 · old #2 · new #3"},
		{"browser: x a b; node: x a b; node10: a x b; node12<node: a b x", "both #1 · node10 #2"},
		{"browser: x a; old<browser: a x", "browser #1 · old #2"},
		{"old<node: x; node: FOREIGN; browser: a x", "browser #2 timer"},

		{"browser: a FOREIGN; node: a x", "node #2 timer"},
		{"browser: x; node: FOREIGN; node10: FOREIGN", "browser #1 timer"},
		{"browser: x FOREIGN; node: x a FOREIGN; node10: x a FOREIGN", "both #1 timer"},
		{"browser: UNMODELLED; node: x", "node #1 timer"},
		{"browser: FOREIGN REACHABLE; node: UNMODELLED REACHABLE", ""},

		{"node: x a | a x", "node #1 or #2 race"},
		{"node: a b x | b a x", "node #3 timer"},
		{"node: a x | a", "node #2 or never race"},
		{"node: x a | RARE a x", "node #1? timer"},
		{"browser: x a; node: x a | RARE a x", "both #1? timer"},
		{"browser: x a; node: x a | a x", "browser #1 · node #1 or #2"},
		{"browser: a x | x a; node: x a | a x", "both #1 or #2 race"},
		{"node: x a a a a a | a x a a a a | a a x a a a | a a a x a a | a a a a x a | a a a a a x", "node #1–6 race"},
		{"node: a x10ms | a x11ms", "node #2 timer"},
		{"node: x1 x2 | x2 x3", "node #1,2 timer"},
		{"node: x1 x2 | x2 x1", "node #1,2 or #2,1 race"},
		{"browser: x1 x2; node: x2 x1", "browser #1,2 · node #2,1"},
		{"browser: xBrowser a; node: xNode a", "both #1 timer"},

		{"node: x ASSUMED a", "node #1 timer"},
		{"node: a ASSUMED x", "node #2? timer"},
		{"node: a UNEXPLORED x", "node #2? timer"},

		{"browser: a x a x a x; node: a x a x a x", "both #2,4,6 timer"},
		{"browser: a" + many(" x", 100) + "; node: a" + many(" x", 100), "both #2… ×100"},
		{"browser: a" + many(" x", 100) + " LIMIT; node: a" + many(" x", 90) + " LIMIT", "both #2,3,4… timer"},
		{"browser: a" + many(" x", 100) + "; node:" + many(" x", 100), "browser #2… · node #1…"},

		{"browser: a x; node: a EXIT", "browser #2 · node exited"},
		{"browser: a x; node: a", "browser #2 · node not reached"},
		{"browser: a x; node: a LIMIT", "browser #2 · node cut off"},
		{"browser: a x; node: a UNMODELLED", "browser #2 · node unknown"},
		{"browser: a REACHABLE; node: a REACHABLE", "not reached"},
		{"browser: a REACHABLE; node: a REACHABLE LIMIT", ""},
		{"node: a ASSUMED REACHABLE", "not reached?"},
		{"node: a | RARE a x", "not reached?"},
		{"browser: a; node: a; node10: a x", "not reached · node10 #2"},
		{"browser: a; node: a", ""},

		{"browser:" + many(" a", 11) + " x; node:" + many(" a", 12) + " x; node10:" + many(" a", 13) + " x", "browser #12 · node #13"},
	} {
		if got := labels(test.models, render.HintOptions{})['x']; got != test.want {
			t.Errorf("%.120s\n got %q\nwant %q", test.models, got, test.want)
		}
	}
}

func TestRuntimesCanAlwaysBeNamed(t *testing.T) {
	if got, want := labels("browser: x; node: x", render.HintOptions{AlwaysNameRuntimes: true})['x'], "browser #1 · node #1 timer"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Whatever the orders, every label fits and has a hover.
func TestLabelsOfRandomOrders(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 1500 {
		logs := make([]string, 1+random.IntN([]int{4, 12, 300}[random.IntN(3)]))
		for index := range logs {
			logs[index] = fmt.Sprintf("%c%d", 'a'+random.IntN(5), random.IntN(3))
		}
		var models []string
		for _, name := range []string{"browser", "node", "node10", "deno", "old<browser"}[random.IntN(2) : 3+random.IntN(3)] {
			var orders []string
			for range 1 + random.IntN(3) {
				first, second := random.IntN(len(logs)), random.IntN(len(logs))
				logs[first], logs[second] = logs[second], logs[first]
				ending := []string{"", "", "", " LIMIT", " EXIT", " ASSUMED", " UNMODELLED"}[random.IntN(7)]
				orders = append(orders, strings.Join(logs[:len(logs)-random.IntN(2)], " ")+ending)
			}
			models = append(models, name+": "+strings.Join(orders, " | "))
		}
		description := strings.Join(models, "; ")
		comparison := sketched(description)
		for _, hint := range render.Hints(comparison, english, render.HintOptions{AlwaysNameRuntimes: random.IntN(4) == 0}) {
			if utf8.RuneCountInString(hint.Label) > render.MaxLabelLength {
				t.Fatalf("%q is too long for %s", hint.Label, description)
			}
			if hover, found := render.HoverAt(comparison, message.Printer{Markdown: true}, hint.Span.End, nil); !found || hover.Span != hint.Span || hover.Text == "" {
				t.Fatalf("%q has no hover in %s", hint.Label, description)
			}
		}
		if render.StatusOf(english, render.Summarise(comparison)).Text == "" || render.Table(comparison, english, render.TableOptions{Width: 40}, nil) == "" {
			t.Fatalf("no status or table for %s", description)
		}
	}
}

func BenchmarkHintsOf100000Logs(b *testing.B) {
	logs := strings.Repeat(" a b c d", 25_000)
	results := comparetest.Sketch("browser:" + logs + "; node:" + logs + "; node10:" + logs)
	for b.Loop() {
		render.Hints(compare.New(comparetest.Entry, results), english, render.HintOptions{})
	}
}

func BenchmarkHintsOf3000Calls(b *testing.B) {
	results := comparetest.Sketch("browser:; node:; node10:")
	for _, result := range results {
		for line := range 3000 {
			span := comparetest.CallSpan('a')
			span.Start.Line, span.End.Line = line+1, line+1
			result.Orders[0].Logs = append(result.Orders[0].Logs, trace.Log{Text: "a", Span: span, Queue: trace.Timer})
		}
	}
	for b.Loop() {
		render.Hints(compare.New(comparetest.Entry, results), english, render.HintOptions{})
	}
}
