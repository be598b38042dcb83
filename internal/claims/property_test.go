package claims

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/document"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// judgeAgainst judges a document as if each of its programs printed some texts in every model.
func judgeAgainst(t *testing.T, name, text string, printed []string) []Claim {
	t.Helper()
	order := trace.Order{Ending: trace.Ending{End: trace.Done}}
	for _, text := range printed {
		order.Logs = append(order.Logs, trace.Log{Text: text})
	}
	replay := func(model trace.Model, kind trace.ModuleKind, _ trace.Detail, _ []trace.Choice) (trace.Result, error) {
		return trace.Result{Model: model, ModuleKind: kind, Exhaustive: true, Orders: []trace.Order{order}}, nil
	}
	browser, _ := replay(model.Browser, trace.CommonJS, trace.Orders, nil)
	var all []Claim
	source := NewDocument(name, "", text)
	for _, program := range document.Programs(name, "", text) {
		claims, err := source.Judge(program, []trace.Result{browser}, replay)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, claims...)
	}
	return all
}

// What a run that the wall clock stopped has printed differs from one time to the next.
func TestNothingIsJudgedByARunThatTimedOut(t *testing.T) {
	const text = "slow();\n// 2, 1"
	order := trace.Order{Ending: trace.Ending{End: trace.Limit, Cause: trace.TooMuchTime}, Logs: []trace.Log{{Text: "1"}, {Text: "2"}}}
	claims, err := NewDocument("/a.js", "", text).Judge(document.Programs("/a.js", "", text)[0], []trace.Result{{Model: model.Node, Orders: []trace.Order{order}}}, nil)
	if err != nil || len(claims) != 1 || claims[0].Verdict != NotRun || !claims[0].IsMissed {
		t.Errorf("got %+v, %v", claims, err)
	}
}

// In any form, the real order is right, any other is wrong, and the fix makes it right.
func TestRandomClaims(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	texts := []string{"7", "42", "script start", "async2 end", "then", "Promise", "定时器", "🚀 go", "[ 'x', 'y' ]", "result: ok", "node", "-5"}
	for range 1000 {
		random.Shuffle(len(texts), func(a, b int) { texts[a], texts[b] = texts[b], texts[a] })
		printed := slices.Clone(texts[:2+random.IntN(6)])
		claimed, want := slices.Clone(printed), Right
		if random.IntN(2) == 0 {
			first := random.IntN(len(claimed) - 1)
			claimed[first], claimed[first+1], want = claimed[first+1], claimed[first], Wrong
		}
		label := pick("", "Output:", "输出：", "// prints", "Expected result:")
		code := "```js\nrun();\n"
		markdown := pick(
			code+"// "+label+" "+strings.Join(claimed, pick(", ", "，", " ", " -> ", " → "))+"\n```",
			code+"// "+label+"\n// "+strings.Join(claimed, "\n// ")+"\n```",
			code+"/* "+label+"\n * "+strings.Join(claimed, "\n * ")+"\n */\n```",
			code+"```\n\n"+label+"\n\n~~~\n"+strings.Join(claimed, "\n")+"\n~~~",
		)
		prefix := pick("", "> ", "  ")
		markdown = prefix + strings.ReplaceAll(markdown, "\n", pick("\n", "\r\n")+prefix)
		claims := judgeAgainst(t, "/a.md", markdown, printed)
		if verdictsOf(claims) != string(want) {
			t.Fatalf("%q is judged %q against %q, not %q", markdown, verdictsOf(claims), printed, want)
		}
		if want == Wrong {
			fixed := apply(markdown, claims[0].Fixes[0])
			if verdicts := verdictsOf(judgeAgainst(t, "/a.md", fixed, printed)); verdicts != string(Right) {
				t.Fatalf("%q is fixed as %q, which is judged %q", markdown, fixed, verdicts)
			}
		}
	}
}

// Whatever the text, a claim lies in the document, and its fixes leave the programs as many as they were.
func FuzzClaims(f *testing.F) {
	for _, seed := range []string{
		"// 1, 2, 3", "/*\r\n * Node 10 输出：\r\n * 1) 2 (x)\r\n * 2) 1\r\n * 3) 3\r\n */", "`${/[/*]/}`// 3 2 1 ...",
		"> ```js\n> x\n> ```\n> ESM:\n> ```\n> 3\n> 2\n> 1\n> ```", "<!-- 2 1 3 --><script>// 1 2 3</script>",
	} {
		f.Add(seed, "1|3|2")
	}
	f.Fuzz(func(t *testing.T, text, printed string) {
		text = strings.ToValidUTF8(text, "")
		for _, name := range []string{"/a.js", "/a.md", "/a.html"} {
			lines := document.NewText(text)
			for _, claim := range judgeAgainst(t, name, text, strings.Split(printed, "|")) {
				for _, position := range []trace.Position{claim.Span.Start, claim.Span.End} {
					if lines.Position(lines.Offset(position)) != position {
						t.Fatalf("%s: %v is no place in the text", name, position)
					}
				}
				for _, fix := range claim.Fixes {
					if len(document.Programs(name, "", apply(text, fix))) != len(document.Programs(name, "", text)) {
						t.Fatalf("%s: %q breaks the document", name, fix.Title.Code)
					}
				}
			}
		}
	})
}
