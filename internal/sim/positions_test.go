package sim_test

import (
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/document"
	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

func textsOf(source string, spans []trace.Span) (texts []string) {
	text := document.NewText(source)
	for _, span := range spans {
		texts = append(texts, source[text.Offset(span.Start):text.Offset(span.End)])
	}
	return texts
}

// expectCalls checks that the logs of a program come from the calls between « and », in any order.
func expectCalls(t *testing.T, name, marked string) {
	t.Helper()
	var want []string
	for _, part := range strings.Split(marked, "«")[1:] {
		want = append(want, part[:strings.Index(part, "»")])
	}
	source := strings.NewReplacer("«", "", "»", "").Replace(marked)
	result := simtest.File(t, model.Node, simtest.Write(t, name, source))
	if len(result.Orders) == 0 {
		t.Fatalf("%s: %s", marked, simtest.Summary(result))
	}
	var spans []trace.Span
	for _, log := range result.Orders[0].Logs {
		spans = append(spans, log.Span)
	}
	slices.SortFunc(spans, func(left, right trace.Span) int { return left.Start.Compare(right.Start) })
	if got := textsOf(strings.TrimPrefix(source, "\uFEFF"), slices.Compact(spans)); !slices.Equal(got, want) {
		t.Errorf("%s\n got: %q\nwant: %q", marked, got, want)
	}
}

func TestEachLogHasItsCall(t *testing.T) {
	expectCalls(t, "a.js", "«console.log(1)»;«console.warn( 2 , (3) )»")
	expectCalls(t, "a.js", "«console\n  .log(\n    1,\n  )»")
	expectCalls(t, "a.js", "'你好😀'; /é😀/; «console.log('😀', /😀/)»; «console.log(`é${1}`)»")
	expectCalls(t, "a.js", "\uFEFF«console.log(1)»\r\n\r\n  «console.log(2)»\r«console.log(3)»")
	expectCalls(t, "a.js", "#!/usr/bin/env node\n«console.log(1)»")
	expectCalls(t, "a.js", "'\u2028'; /* \u2029 */ «console.log(1)»\n«console.log(2)»")
	expectCalls(t, "a.js", "\n«console.log(1)»\n//# sourceMappingURL=data:application/json;base64,eyJ2ZXJzaW9uIjozLCJzb3VyY2VzIjpbIngiXSwibmFtZXMiOltdLCJtYXBwaW5ncyI6IjtBQVVBIn0=")
	expectCalls(t, "a.js", "const { log } = console, say = console.log.bind(console); «log(1)»; «say(2)»; «console['log'](3)»; «console.log.call(null, 4)»")
	expectCalls(t, "a.js", "«console?.log(1)»; «console.log?.(2)»")
	expectCalls(t, "a.js", "Promise.resolve(1).«then(console.log)»; «setTimeout(console.log, 0, 2)»; «[3].forEach(console.log)»")
	expectCalls(t, "a.js", "Promise.reject(1).«catch(console.error)».then((value) => «console.log(value)»)")
	expectCalls(t, "a.js", "const log = (...all) => console.log(...all); «log(1)»; «setTimeout(log, 0, 2)»")
	expectCalls(t, "a.js", "function log() { console.log.apply(console, arguments) } «log(1)»; «log(2)»")
	expectCalls(t, "a.js", "function log(text) { «console.log('>', text)» } log(1); log(2)")
	expectCalls(t, "a.js", "(async function* () { «console.log(await 1)»; for await (const x of [1]) «console.log(x)» })().next()")
	expectCalls(t, "a.js", "class A { static x = «console.log(1)»; constructor(y = «console.log(2)») {} } new A()")
	expectCalls(t, "a.mjs", "import {\n createRequire } from 'module'; export const a = `😀\n`; «console.log(await a)»; const log = (x) => console.log(x); «log('é')»")
	expectCalls(t, "a.ts", "enum E { A } const n: number = E.A; «console.log(<number>n)»; «console.log(n as unknown)»")
	expectCalls(t, "a.tsx", "const React = { createElement: (tag: string) => tag }; «console.log(<p>😀</p>)»")
}

func TestReachableCalls(t *testing.T) {
	source := `
		clearTimeout(setTimeout(() => console.log('cleared')));
		function named() { console.log('named', 1) } new Promise(() => {}).then(named);
		(async () => { await new Promise(() => {}); console.log('stuck') })();
		function unused() { console.log('unused', 1); setTimeout(() => console.log('unused too')) }
		const forward = (text) => console.log(text);`
	result := simtest.Source(t, model.Node, source)
	want := []string{"console.log('cleared')", "console.log('named', 1)", "console.log('stuck')"}
	if got := textsOf(source, result.Reachable); !slices.Equal(got, want) || len(result.ConsoleCalls) != 5 {
		t.Errorf("got %q of %d calls", got, len(result.ConsoleCalls))
	}
}

func TestSyntaxErrorHasItsPlace(t *testing.T) {
	problem := simtest.Source(t, model.Node, "\r\n'😀'; )").SyntaxError
	if problem == nil || problem.Span.Start != (trace.Position{Line: 2, Column: 7}) {
		t.Errorf("got %+v", problem)
	}
}
