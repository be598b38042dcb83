package report

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

const entry = "/project/a.js"

// callSpan places the call named by a letter on a line of its own.
func callSpan(name byte) trace.Span {
	line := int(name-'a') + 1
	return trace.Span{File: entry, Start: trace.Position{Line: line, Column: 1}, End: trace.Position{Line: line, Column: 9}}
}

// sketch makes results from "browser: a b; node: a b | b a". A log is the letter of its call and
// any further text. A word in capitals says something about the order, from that point on.
func sketch(models string) []trace.Result {
	var results []trace.Result
	for text := range strings.SplitSeq(models, ";") {
		name, orders, _ := strings.Cut(text, ":")
		runtime, _ := model.Named(strings.TrimSpace(name))
		result := trace.Result{Model: runtime, Exhaustive: true}
		for words := range strings.SplitSeq(orders, "|") {
			order := trace.Order{Ending: trace.Ending{End: trace.Done}}
			for word := range strings.FieldsSeq(words) {
				switch word {
				case "RARE":
					order.Rare = true
				case "LIMIT":
					order.Ending = trace.Ending{End: trace.Limit, Reason: trace.Verbatim("endless interval")}
				case "UNMODELLED":
					order.Ending = trace.Ending{End: trace.Unmodelled, Reason: trace.Verbatim("express is not modelled")}
				case "EXIT":
					order.Exited = true
				case "FOREIGN":
					order.End, order.ForeignAPI, order.ForeignSpan = trace.Threw, "other", callSpan('z')
				case "ASSUMED":
					order.Assumptions = []trace.Assumption{{Reason: trace.Verbatim("Random."), FromLog: len(order.Logs)}}
				case "UNEXPLORED":
					result.Exhaustive, result.CertainLogs = false, len(order.Logs)
				case "REACHABLE":
					result.Reachable = []trace.Span{callSpan('x')}
				default:
					order.Logs = append(order.Logs, trace.Log{Text: word, Span: callSpan(word[0]), Queue: trace.Timer})
				}
			}
			result.Orders = append(result.Orders, order)
		}
		results = append(results, result)
	}
	return results
}

func labels(models string, options Options) map[byte]string {
	options.Path = entry
	byCall := map[byte]string{}
	for _, hint := range New(sketch(models), options).Hints() {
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
		if got := labels(test.models, Options{})['x']; got != test.want {
			t.Errorf("%.120s\n got %q\nwant %q", test.models, got, test.want)
		}
	}
}

func TestRuntimesCanAlwaysBeNamed(t *testing.T) {
	if got, want := labels("browser: x; node: x", Options{AlwaysNameRuntimes: true})['x'], "browser #1 · node #1 timer"; got != want {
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
		for _, model := range model.All() {
			var orders []string
			for range 1 + random.IntN(3) {
				first, second := random.IntN(len(logs)), random.IntN(len(logs))
				logs[first], logs[second] = logs[second], logs[first]
				ending := []string{"", "", "", " LIMIT", " EXIT", " ASSUMED", " UNMODELLED"}[random.IntN(7)]
				orders = append(orders, strings.Join(logs[:len(logs)-random.IntN(2)], " ")+ending)
			}
			models = append(models, model.Name+": "+strings.Join(orders, " | "))
		}
		description := strings.Join(models, "; ")
		report := New(sketch(description), Options{Path: entry, AlwaysNameRuntimes: random.IntN(4) == 0})
		for _, hint := range report.Hints() {
			if utf8.RuneCountInString(hint.Label) > MaxLabelLength {
				t.Fatalf("%q is too long for %s", hint.Label, description)
			}
			if hover, found := report.Hover(hint.Span.End, nil, true); !found || hover.Span != hint.Span || hover.Text == "" {
				t.Fatalf("%q has no hover in %s", hint.Label, description)
			}
		}
		if report.Status().Text == "" || report.Table(TableOptions{Width: 40}) == "" {
			t.Fatalf("no status or table for %s", description)
		}
	}
}

func BenchmarkHintsOf100000Logs(b *testing.B) {
	logs := strings.Repeat(" a b c d", 25_000)
	results := sketch("browser:" + logs + "; node:" + logs + "; node10:" + logs)
	for b.Loop() {
		New(results, Options{Path: entry}).Hints()
	}
}
