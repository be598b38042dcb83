package claims

import (
	"os"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/project"
	"loop-lsp/internal/runner"
	"loop-lsp/internal/session"
	"loop-lsp/internal/settings"
	"loop-lsp/internal/trace"
)

var work *session.Session

func TestMain(m *testing.M) {
	work = session.New(runner.NewInProcess())
	code := m.Run()
	work.Close()
	os.Exit(code)
}

// The programs that the tests make claims about.
const (
	// steady prints 1, 3, 2 everywhere.
	steady = "console.log(1); setTimeout(() => console.log(2)); console.log(3);\n"
	// worded prints script start, script end, promise1 and timer.
	worded = "setTimeout(() => console.log('timer')); console.log('script start');\n" +
		"Promise.resolve().then(() => console.log('promise1')); console.log('script end');\n"
	// batched prints a, b, c, and on Node 10 a, c, b.
	batched = "setImmediate(() => { console.log('a'); process.nextTick(() => console.log('b')) }); setImmediate(() => console.log('c'));\n"
	racing  = "setTimeout(() => console.log('timeout')); setImmediate(() => console.log('immediate'));\n"
	// kinded prints tick, promise, and as an ES module promise, tick.
	kinded = "Promise.resolve().then(() => console.log('promise')); process.nextTick(() => console.log('tick'));\n"
	// hosted prints zero, one in the browser and one, zero in Node.
	hosted  = "setTimeout(() => console.log('one'), 1); setTimeout(() => console.log('zero'), 0);\n"
	signed  = "console.log('a+'); setTimeout(() => console.log('a-'));\n"
	chancy  = "setTimeout(() => console.log('a'), Math.random() * 100); setTimeout(() => console.log('b'), 50);\n"
	endless = "let count = 0; console.log('go'); setInterval(() => console.log(++count), 100);\n"
)

func fenced(tag, text string) string { return "```" + tag + "\n" + text + "```\n" }

// nameOf picks a file name by what a test's text looks like.
func nameOf(text string) string {
	switch {
	case strings.Contains(text, "```"):
		return "/project/a.md"
	case strings.HasPrefix(text, "<"):
		return "/project/a.html"
	}
	return "/project/a.js"
}

func open(t testing.TB, name, text string, models []trace.Model) (*Document, []*session.Program) {
	t.Helper()
	file, chosen := work.Open(), settings.Default()
	t.Cleanup(file.Close)
	chosen.Models = models
	programs, err := file.Update(t.Context(), session.Source{Path: name, Text: text, Root: &project.Root{}}, chosen)
	if err != nil {
		t.Fatal(err)
	}
	return NewDocument(name, "", text), programs
}

func simulate(t testing.TB, program *session.Program) []trace.Result {
	t.Helper()
	results, err := program.Results(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func judgeWith(t testing.TB, name, text string, models []trace.Model) []Claim {
	t.Helper()
	var all []Claim
	source, programs := open(t, name, text, models)
	for _, program := range programs {
		claims, err := source.Judge(program.Program, simulate(t, program), program.Replay(t.Context()))
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, claims...)
	}
	return all
}

func judgeText(t testing.TB, text string) []Claim {
	t.Helper()
	return judgeWith(t, nameOf(text), text, model.All())
}

func verdictsOf(claims []Claim) string {
	var verdicts []string
	for _, claim := range claims {
		if claim.Verdict.IsJudged() {
			verdicts = append(verdicts, string(claim.Verdict))
		}
	}
	return strings.Join(verdicts, " ")
}

func reasonsOf(claims []Claim) string {
	text := ""
	for _, claim := range claims {
		text += message.Plain(claim.Reason) + "\n"
	}
	return text
}

func apply(content string, fix Fix) string {
	text := document.NewText(content)
	for _, edit := range slices.Backward(fix.Edits) {
		text, _ = text.Replace(edit.Span.Start, edit.Span.End, edit.Text)
	}
	return text.String()
}

type verdictTest struct{ text, want string }

func expectVerdicts(t *testing.T, tests []verdictTest) {
	t.Helper()
	for _, test := range tests {
		claims := judgeText(t, test.text)
		if got := verdictsOf(claims); got != test.want {
			t.Errorf("%s\n got %q\nwant %q\n%s", test.text, got, test.want, reasonsOf(claims))
			continue
		}
		// Every fix must leave no diagnostic where there was one.
		for _, claim := range claims {
			for _, fix := range claim.Fixes {
				fixed := apply(test.text, fix)
				after := judgeText(t, fixed)
				if countDiagnostics(after) >= countDiagnostics(claims) || !strings.Contains(verdictsOf(after), "right") {
					t.Errorf("%q gives %q:\n%s", message.Plain(fix.Title), verdictsOf(after), fixed)
				}
			}
		}
	}
}

func countDiagnostics(claims []Claim) int {
	return len(slices.DeleteFunc(slices.Clone(claims), func(claim Claim) bool { _, found := claim.Finding(); return !found }))
}

func TestForms(t *testing.T) {
	expectVerdicts(t, []verdictTest{
		{steady + "// 1, 3, 2", "right"},
		{steady + "// 1, 2, 3", "wrong"},
		{steady + "//1 2 3", "wrong"},
		{steady + "// 1，2，3", "wrong"},
		{steady + "// 1、2、3。", "wrong"},
		{steady + "// 1 -> 2 -> 3", "wrong"},
		{steady + "// 1 → 3 → 2", "right"},
		{steady + "// => 1 => 2 => 3", "wrong"},
		{steady + "// Output: 1, 2, 3", "wrong"},
		{steady + "// 输出：1 2 3", "wrong"},
		{steady + "// 输出结果为1,3,2", "right"},
		{steady + "// This prints 1, 2, 3", "wrong"},
		{steady + "// Logs 1, then 2 and finally 3", "wrong"},
		{steady + "/* Result: 1 2 3 */", "wrong"},
		{"// 1, 2, 3\n" + steady, "wrong"},
		{"function main() { " + steady + "}\nmain(); // 1 2 3", "wrong"},
		{steady + "// 1\n// 3\n// 2", "right"},
		{steady + "// Output:\n// 1\n// 2\n// 3\n// That is because timers wait.", "wrong"},
		{steady + "/**\r\n * 输出：\r\n * 1\r\n * 2\r\n * 3\r\n */", "wrong"},
		{steady + "// 1. 1\n// 2. 2\n// 3. 3", "wrong"},
		{steady + "// 1\n// 2\n// (a moment later)\n// 3", "wrong"},
		{worded + "// script start, script end, promise1, timer", "right"},
		{worded + "// script start promise1 script end timer", "wrong"},
		{worded + "// 'Script Start', 'Script End', 'Promise 1', 'Timer'", "right"},
		{worded + "// - script start (sync)\n// - script end\n// - timer <- a task\n// - promise1 // a microtask", "wrong"},
		{"console.log([1, 2]); console.log({ a: -1 });\n// [1,2]\n// {a:-1}", "right"},
		{"console.log('你好'); setTimeout(() => console.log('🌍')); console.log('再见');\n// 你好 🌍 再见", "wrong"},
		{"console.log('a'); console.log('A');\n// A, a", "wrong"},
		{"console.log('result:', 1); console.log('result:', 2);\n// result: 2\n// result: 1", "wrong"},
		{"console.log('output', 1); console.log('output', 2);\n// Output: output 1, output 2", "right"},
		{signed + "// a+, a-", "right"},
		{signed + "// a-, a+", "wrong"},
		{signed + "// - a-\n// - a+", "wrong"},
		{signed + "// Output: a, a", ""},
		{"console.log('done'); console.log('done!');\n// done!, done", "wrong"},
		{"console.log('+a'); console.log('a+');\n// a+ +a", "wrong"},
		{steady + "// Output: 1, 2 (macro), 3 (sync)", "wrong"},
		{steady + "// 输出：1（同步），3，2（宏任务）", "right"},
		{steady + "// 1 (sync), 2 (macro), 3 (sync)", ""},
		{"<script>\n" + steady + "// 1 2 3\n</script>", "wrong"},
		{"<script>\n" + steady + "</script>\n<!-- Output: 1, 3, 2 -->", "right"},
		{endless + "// go, 1, 2, 3, ...", "right"},
		{endless + "// Output: 1, go, 2", "wrong"},
		{worded + "// Output: script start, promise1, script end", "wrong"},
	})
}

func TestFences(t *testing.T) {
	code := fenced("js", steady)
	expectVerdicts(t, []verdictTest{
		{code + fenced("", "1\n3\n2\n"), "right"},
		{code + "\n### Answer\n\n" + fenced("text", "1\n2\n3\n"), "wrong"},
		{code + fenced("console", "$ node a.js\n1\n2\n3\n"), "wrong"},
		{code + fenced("js", "// 1\n// 2\n// 3\n"), "wrong"},
		{code + fenced("", "1 2 3\n"), "wrong"},
		{code + fenced("", "1\n2\nundefined\n3\n"), "wrong"},
		{code + fenced("sh", "npm install\n"), ""},
		{code + fenced("", "1\n3\n2\nfour\n"), "unsure"},
		{code + fenced("js", steady+"// 1 3 2\n"), "right"},
		{code + "You might expect:\n" + fenced("", "1\n2\n3\n") + "It prints:\n" + fenced("", "1\n3\n2\n"), "right"},
		{code + "If we remove the timer, it prints:\n" + fenced("", "1\n2\n3\n"), ""},
		{fenced("js no-check", steady+"// 1 2 3\n"), ""},
		{"> 1. ```js\r\n>    " + strings.TrimSpace(steady) + "\r\n>    // 1\r\n>    // 2\r\n>    // 3\r\n>    ```\r\n", "wrong"},
		{fenced("js", "broken(\n// 1 2 3\n") + fenced("js", steady+"// 1 2 3\n"), "wrong"},
		{fenced("js", steady+"elided();\n// 1 2 3\n"), ""},
		{fenced("js", hosted) + "In the browser:\n" + fenced("", "zero\none\n") + "Unlike the browser, Node prints:\n" + fenced("", "one\nzero\n"), "right right"},
	})
}

func TestOrdinaryCommentsAreNoClaims(t *testing.T) {
	expectVerdicts(t, []verdictTest{
		{steady + "// Step 1 comes before 2 and 3", ""},
		{steady + "// 2, 1", ""},
		{steady + "// Output: 1, 2", ""},
		{steady + "// 1, 2, 3, 4", ""},
		{steady + "// A: 1 2 3\n// B: 3 2 1", ""},
		{steady + "// You might expect 1, 2, 3", ""},
		{steady + "// Source order: 1, 2, 3", ""},
		{steady + "// Steps:\n// 1\n// 2\n// 3", ""},
		{steady + "// In Firefox the output is: 1 2 3", ""},
		{"console.log(1); // 1\nsetTimeout(() => console.log(2)); // 2\nconsole.log(3); // 3", ""},
		{"// 1\nconsole.log(1);\n// 2\nsetTimeout(() => console.log(2));\n// 3\nconsole.log(3);", ""},
		{"// promise, tick\n" + kinded, ""},
		{"console.log('hello world'); // world hello", ""},
		{steady + "const text = `\n// 1 2 3\n${'`'}`, url = '// 1 2 3', pattern = /[/*]1 2 3*/;", ""},
	})
}

func TestVerdicts(t *testing.T) {
	expectVerdicts(t, []verdictTest{
		{batched + "// a c b", "node10-only"},
		{batched + "// Node: a c b", "node10-only"},
		{batched + "// Node 10: a c b\n// Node 11+: a b c", "right right"},
		{batched + "// before Node 11: a c b", "right"},
		{batched + "// node v8.9 输出：a c b", "right"},
		{batched + "// Node 11 之前：a c b", "right"},
		{batched + "// a c b (Node.js <= 10)", "right"},
		{batched + "// Node 10: a b c", "wrong"},
		{"## Node 10\n" + fenced("js", batched+"// a c b\n"), "right"},
		{"## Node 10\n" + fenced("js", batched+"// a b c\n"), "right"},
		{"## Node 10\n" + fenced("js", batched+"// Node 22: a c b\n"), "node10-only"},
		{racing + "// timeout, immediate", "race"},
		{racing + "// immediate\n// timeout", "race"},
		{racing + "// timeout, immediate (order may vary)", "right"},
		{racing + "// timeout, immediate\n// or\n// immediate, timeout", "right right"},
		{kinded + "// promise, tick", "one-module-kind"},
		{kinded + "// ESM: promise, tick\n// CommonJS: tick, promise", "right right"},
		{kinded + "// CommonJS: promise, tick", "wrong"},
		{fenced("mjs", kinded+"// tick, promise\n"), "wrong"},
		{hosted + "// zero, one", "one-runtime"},
		{hosted + "// Chrome: zero, one\n// Node: one, zero", "right right"},
		{hosted + "// 浏览器：one, zero", "wrong"},
		{chancy + "// a, b", "unsure"},
		{chancy + "// b, a", "unsure"},
		{steady + "console.log(Math.random() < 2);\n// 3, 1, true, 2", "wrong"},
		{batched + "// browser: b a c", "unsure"},
	})
}

func TestVerdictDoesNotDependOnTheModelsShown(t *testing.T) {
	if got := verdictsOf(judgeWith(t, "/project/a.js", batched+"// a c b", []trace.Model{model.Node})); got != "node10-only" {
		t.Errorf("got %q", got)
	}
}

func TestMessagesAndPlaces(t *testing.T) {
	for _, test := range []struct{ text, claimed, message string }{
		{steady + "/* 输出😀： 1 2 3 */", "1 2 3", "The claimed output is wrong. The browser and Node print 1, 3, 2."},
		{batched + "// a\n// c\n// b\n", "a\n// c\n// b", "The claimed output holds only on Node 10. Node prints a, b, c."},
		{hosted + "// zero one", "zero one", "The claimed output holds only in the browser. Node prints one, zero."},
		{kinded + "// promise tick", "promise tick", "The claimed output holds only as an ES module. Node prints tick, promise."},
	} {
		claim, text := judgeText(t, test.text)[0], document.NewText(test.text)
		if claimed := test.text[text.Offset(claim.Span.Start):text.Offset(claim.Span.End)]; claimed != test.claimed || message.Plain(claim.Reason) != test.message {
			t.Errorf("%s\ngot %q: %s", test.text, claimed, message.Plain(claim.Reason))
		}
	}
}

func TestFixKeepsTheForm(t *testing.T) {
	for _, test := range []struct{ program, before, after string }{
		{steady, "// Output: 1, 2, 3", "// Output: 1, 3, 2"},
		{steady, "// 输出：1，2，3", "// 输出：1，3，2"},
		{steady, "/* 3 -> 2 -> 1 */", "/* 1 -> 3 -> 2 */"},
		{steady, "// 1 2 3 (in Node)", "// 1 3 2 (in Node)"},
		{steady, "// 1) \"1\"\r\n// 2) \"2\" (task)\r\n// 3) \"3\"", "// 1) \"1\"\r\n// 2) \"3\"\r\n// 3) \"2\" (task)"},
		{worded, "// Output:\n//  script end\n//  script start", "// Output:\n//  script start\n//  script end\n//  promise1\n//  timer"},
		{steady, "// Output: 1, 2 (a task, later), 3 (sync)", "// Output: 1, 3 (sync), 2 (a task, later)"},
		{steady, "// Output: 2 (a task) 1 3 (in Node)", "// Output: 1 3 2 (a task) (in Node)"},
		{signed, "// a- -> a+", "// a+ -> a-"},
		{racing, "// timeout immediate", "// timeout immediate (the order may vary)"},
	} {
		claims := judgeText(t, test.program+test.before)
		if len(claims) != 1 || len(claims[0].Fixes) == 0 {
			t.Errorf("%q has no fix: %+v", test.before, claims)
		} else if got := strings.TrimPrefix(apply(test.program+test.before, claims[0].Fixes[0]), test.program); got != test.after {
			t.Errorf("%q\n got %q\nwant %q", test.before, got, test.after)
		}
	}
}

func TestInsertion(t *testing.T) {
	quoted := "> " + steady
	for _, test := range []struct{ text, want string }{
		{steady, steady + "\n// Output: 1, 3, 2\n"},
		{strings.TrimSpace(steady), steady + "\n// Output: 1, 3, 2\n"},
		{racing, racing + "\n// Output (the order may vary): timeout, immediate\n"},
		{hosted, hosted + "\n// Output in the browser: zero, one\n// Output in Node: one, zero\n"},
		{"console.log([1, 2]);\r\nconsole.log(3);\r\n", "console.log([1, 2]);\r\nconsole.log(3);\r\n\r\n// Output:\r\n// [ 1, 2 ]\r\n// 3\r\n"},
		{"> ```js\n" + quoted + "> ```\n", "> ```js\n" + quoted + ">\n> // Output: 1, 3, 2\n> ```\n"},
		{"<script>" + steady + "</script>\n", "<script>" + steady + "</script>\n\n<!-- Output: 1, 3, 2 -->\n"},
		{chancy, ""},
		{endless, ""},
		{"console.log('</script>'); console.log('*/')", ""},
		{"```js\n" + steady, ""},
	} {
		source, programs := open(t, nameOf(test.text), test.text, model.All())
		got := ""
		if fix, found := source.Insertion(programs[0].Program, simulate(t, programs[0]), message.Printer{}); found {
			got = apply(test.text, fix)
			if verdicts := verdictsOf(judgeText(t, got)); verdicts != "right" && verdicts != "right right" {
				t.Errorf("%q is judged %q", got, verdicts)
			}
		}
		if got != test.want {
			t.Errorf("%q\n got %q\nwant %q", test.text, got, test.want)
		}
	}
}
