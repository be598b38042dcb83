package analysis

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// pieces can be joined in any order. Most joins are valid, and the rest are what typing looks like.
var pieces = []string{
	"console.log(1);", "console.warn('😀', `é\n`);", "\n", "\r\n", "\r", "\t", "'\u2028';", "/* 你好 */", "// note\n", "/😀/;",
	"{ const f = async (a) => console.log(await a, 2); }", "(async function* () { yield* []; console.error(3); return 1; });",
	"for (let i = 0; i < 9; i++);", "while (console.info(4));", "(class { a = console.log(5); static async b() {} });",
	"await 0;", "import 'a';", "export {};", "import('b');", "{ using c = null; }", "var __async, __name;", "<p>{console.log(6)}</p>;", "(", "`", "}",
}

// checkCompile compiles any text. It must not panic, and every place it names must lie in the text.
func checkCompile(t *testing.T, text string, isTypeScript bool) {
	source := engine.Source{Path: "/a.js", Text: text, Language: trace.JavaScript, Kind: engine.CommonJS, OrModule: true}
	if isTypeScript {
		source.Language = trace.TSX
	}
	lines := document.NewText(text)
	script, err := compile(source, 1, &lowerer{})
	if failure, ok := errors.AsType[*engine.CompileError](err); ok {
		if start := failure.Span.Start; start.Line < 1 || start.Compare(lines.End()) > 0 {
			t.Fatalf("%q: %q is at %v", text, message.Plain(failure.Reason), start)
		}
		return
	}
	for _, call := range script.ConsoleCalls {
		if call.Span.End.Compare(lines.End()) > 0 || !strings.HasSuffix(text[:lines.Offset(call.Span.End)], ")") {
			t.Fatalf("%q: a call ends at %v", text, call.Span.End)
		}
		if rest := text[lines.Offset(call.Span.Start):]; !strings.HasPrefix(rest, "console") && !strings.Contains(text, `\`) {
			t.Fatalf("%q: a call starts at %q", text, rest)
		}
	}
}

func TestRandomTextsMapBackToTheirCalls(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 500 {
		var text strings.Builder
		for range 1 + random.IntN(8) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkCompile(t, text.String(), round%2 == 0)
	}
}

func FuzzCompile(f *testing.F) {
	for index, piece := range pieces {
		f.Add(piece+pieces[0], index%2 == 0)
	}
	f.Fuzz(func(t *testing.T, text string, isTypeScript bool) {
		checkCompile(t, strings.ToValidUTF8(text, "\uFFFD"), isTypeScript)
	})
}

func TestAnEditReplacesTheCachedVersion(t *testing.T) {
	cache, source := NewCache(), engine.Source{Path: "/a.js", Text: "1", Language: trace.JavaScript}
	first := cache.find(source)
	if cache.find(source) != first {
		t.Error("the same text was compiled twice")
	}
	source.Text = "2"
	if cache.find(source) == first || len(cache.entries) != 1 {
		t.Errorf("after an edit the cache has %d entries", len(cache.entries))
	}
}
