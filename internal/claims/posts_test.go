package claims

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
)

// Each post is named for what is to be found in it: a claim that holds, one that fails, or none that fails.
func TestPosts(t *testing.T) {
	names, _ := filepath.Glob("testdata/posts/*")
	if len(names) == 0 {
		t.Fatal("no posts")
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		claims := judgeWith(t, "/project/"+filepath.Base(name), string(text), model.All())
		want, _, _ := strings.Cut(filepath.Base(name), "-")
		fails := slices.ContainsFunc(claims, func(claim Claim) bool { return claim.Verdict.Fails() })
		if fails != (want == "wrong") || want == "right" && !strings.Contains(verdictsOf(claims), "right") {
			t.Errorf("%s:\n%s", name, reasonsOf(claims))
		}
	}
}

// More programs for the tests.
const (
	// named prints script, promise, timer.
	named = "setTimeout(() => console.log('timer'));\nPromise.resolve().then(() => console.log('promise'));\nconsole.log('script');\n"
	// chinese prints 开始, 微任务, 宏任务.
	chinese  = "setTimeout(() => console.log('宏任务'));\nqueueMicrotask(() => console.log('微任务'));\nconsole.log('开始');\n"
	counting = "for (var i = 0; i < 3; i++) {\n  setTimeout(() => console.log(i));\n}\n"
	branched = "new Promise((ok, no) => { ok(); no(); })\n  .then(() => console.log('fulfilled'))\n  .catch(() => console.log('rejected'));\n"
	delayed  = "setTimeout(() => console.log('apple'), 2000);\nsetTimeout(() => console.log('pear'), 1000);\nconsole.log('fig');\n"
	valued   = "setTimeout(() => console.log('late'));\nconsole.log({ b: [1, 2], a: { c: 'x' } });\n"
	timed    = "const start = Date.now();\nsetTimeout(() => console.log(`took ${Date.now() - start}ms`), 1000);\nconsole.log('waiting');\n"
)

// expectBoth puts the real order of three logs into each form, which must be right, and then another.
func expectBoth(t *testing.T, program string, logs [3]string, forms ...string) {
	t.Helper()
	for _, form := range forms {
		fill := func(a, b, c string) string {
			return fenced("js", program) + "\n" + strings.NewReplacer("$1", a, "$2", b, "$3", c, "´", "`").Replace(form) + "\n"
		}
		expectVerdicts(t, []verdictTest{{fill(logs[0], logs[1], logs[2]), "right"}, {fill(logs[0], logs[2], logs[1]), "wrong"}})
	}
}

func TestClaimsInProse(t *testing.T) {
	expectBoth(t, named, [3]string{"script", "promise", "timer"},
		"This prints ´$1´, ´$2´, ´$3´.", "Run it. The console shows ´$1´, then ´$2´, and finally ´$3´. That is the event loop.",
		`It logs "$1" first, then "$2" and "$3" last.`, "The output is ´$1 $2 $3´.", "So the order is **$1 → $2 → $3**.",
		"The code above outputs ´$1´, ´$2´ and ´$3´, in that order, because timers do not jump the queue.",
		"You will see ´$1´,\n´$2´ and then\n´$3´.", "> **Output:** $1, $2, $3", "> Output:\n>\n> $1\n> $2\n> $3", "**Output**\n\n- $1\n- $2\n- $3",
		"It prints:\n\n1. ´$1´ comes out first.\n2. ´$2´ is next.\n3. ´$3´ ends it.", "Output:\n\n* ´$1´ - one thing\n* ´$2´ - another\n* ´$3´ - a third",
		"<details><summary>Answer</summary><code>$1</code>, <code>$2</code>, <code>$3</code></details>",
		"<details>\n<summary>Show me</summary>\n\n$1, $2, $3\n\n</details>", "<details>\n<summary>Click to see the output</summary>\n<p>$1<br>$2<br>$3</p>\n</details>",
		"### Output\n\n$1\n$2\n$3", "Output:\n\n    $1\n    $2\n    $3", "??? success \"Output\"\n\n    ```\n    $1\n    $2\n    $3\n    ```",
		"::: details Output\n$1, $2, $3\n:::", "Run it:\n\n```sh\nnode app.js\n```\n\n```\n$1\n$2\n$3\n```", "**Output:** ´$1 $2 $3´ — sync → microtask → task.", `Output: "$1" followed by "$2", and after a short delay "$3"`,
		"Result: ´[\"$1\", \"$2\", \"$3\"]´",
	)
	expectBoth(t, chinese, [3]string{"开始", "微任务", "宏任务"},
		"上面代码依次输出´$1´、´$2´、´$3´。", "运行结果为：$1，$2，$3", "先打印“$1”，然后打印“$2”，最后打印“$3”。", "执行顺序是 $1 -> $2 -> $3。", "> 输出：$1 $2 $3",
		"输出结果：\n\n1. $1\n2. $2\n3. $3", "<details>\n<summary>查看答案</summary>\n\n$1、$2、$3\n\n</details>", "答案是´$1´、´$2´和´$3´，因为定时器不会插队。",
	)
	code := fenced("js", named) + "\n"
	expectVerdicts(t, []verdictTest{
		{"The following code prints `script`, `timer`, `promise`:\n\n" + code, "wrong"},
		{code + "First `script` is printed. The queue then runs and gives `promise`. At the very end comes `timer`.", "right"},
		{code + "`timer` is printed after `script` and `promise`.", ""},
		{code + "It prints `timer` last, `script` first and then `promise`.", ""},
		{code + "The three logs:\n\n- `timer` is a task\n- `promise` is a microtask\n- `script` is neither", ""},
		{code + "They are registered in the order `timer`, `promise`, `script`.", ""},
		{code + "注册的顺序是`timer`、`promise`、`script`。", ""},
		{code + "## Another topic\n\nThis prints `timer`, `promise`, `script`.", ""},
		{code + "The next example prints `timer`, `promise`, `script`:\n\n" + fenced("js", "console.log('timer'); console.log('promise'); console.log('script');\n"), "right"},
		{code + "Now await the timer and swap the calls.\n\nIf we replace the promise, things change. It prints `script`, `timer`, `promise`.", ""},
		{code + "This prints `script`, `promise`, `timer`, `done`.", "unsure"},
		{fenced("js", racing) + "\nIt prints `timeout` and `immediate`.", ""},
	})
}

func TestQuizzes(t *testing.T) {
	question := fenced("js", named) + "\n"
	const wrong, right = "script, timer, promise", "script, promise, timer"
	for _, form := range []string{
		"A. $w\nB. $r\n\nAnswer: $k", "- **A)** `$w`\n- **B)** `$r`\n\nThe correct answer is **$k**. The other is wrong.",
		"(A) $w  (B) $r\n\n<details><summary>Answer</summary>\n\n$k\n\n</details>", "A、$w\nB、$r\n\n正确答案：$k。", "- A: $w\n- B: $r\n\n#### 答案：$k\n\n解析如下。",
		"A:\n```\n$w\n```\nB:\n```\n$r\n```\n\nOption $k is correct.", "a) $w\nb) $r\n\nAnswer: ($l)", "1. $w\n2. $r\n\n**Answer: $n**",
	} {
		fill := func(key, lower, number string) string {
			return question + strings.NewReplacer("$w", wrong, "$r", right, "$k", key, "$l", lower, "$n", number).Replace(form) + "\n"
		}
		expectVerdicts(t, []verdictTest{{fill("B", "b", "2"), "right"}, {fill("A", "a", "1"), "wrong"}})
	}
	expectVerdicts(t, []verdictTest{
		{question + "What does it print?\n\nA. " + wrong + "\nB. " + right, ""},
		{question + "What does it print?\n\n- " + wrong + "\n- " + right, ""},
		{question + "输出是什么？\n\n1. " + wrong + "\n2. timer, script, promise", ""},
		{question + "- [ ] " + wrong + "\n- [x] " + right, "right"},
		{question + "- [x] " + wrong + "\n- [ ] timer, script, promise", "wrong"},
		{question + "A. script, promise\nB. " + right + "\n\nAnswer: A", "wrong"},
		{question + "A. " + wrong + "\nB. " + right + "\n\nMany people answer A. The answer is B.", "right"},
		{named + "// A: " + wrong + "\n// B: " + right + "\n// Answer: A", "wrong"},
		{fenced("js", counting) + "\n- A: `0 1 2`\n- B: `3 3 3`\n\nAnswer: A", "wrong"},
	})
}

func TestOrdersThatAreTakenBack(t *testing.T) {
	const wrong = "script\ntimer\npromise\n"
	code := fenced("js", named)
	expectVerdicts(t, []verdictTest{
		{code + "Output:\n" + fenced("", wrong) + "Hm. Let us run it:\n" + fenced("", "script\npromise\ntimer\n"), "right"},
		{code + "输出：\n" + fenced("", wrong) + "运行后得到 `script`、`promise`、`timer`。", "right"},
		{code + "It prints `script`, `timer`, `promise`. Just kidding: it prints `script`, `promise`, `timer`.", "right"},
		{code + "Output:\n" + fenced("", wrong) + "Only joking! Read on.", ""},
		{named + "// Output: script, timer, promise\n// Wrong! Microtasks go first.", ""},
		{named + "// 输出：script timer promise ❌", ""},
		{fenced("js", named+"// Output: script, timer, promise\n") + "The comment is incorrect.", ""},
		{code + "Output:\n" + fenced("", wrong) + "That is wrong. It prints:\n" + fenced("", "promise\nscript\ntimer\n"), "wrong"},
		{fenced("js", hosted) + "In Node:\n" + fenced("", "zero\none\n") + "In the browser:\n" + fenced("", "zero\none\n"), "wrong right"},
	})
}

func TestLayoutDoesNotCount(t *testing.T) {
	after := func(program, output string) string {
		return fenced("js", program) + "\nOutput:\n\n" + fenced("", output+"\n")
	}
	const throwing = "Promise.reject(new Error('no'));\nsetTimeout(() => console.log('b'));\nconsole.log('a');\n"
	const classed = "class Point { y = 2; x = 1 }\nsetTimeout(() => console.log(new Map([['k', [1]]])));\nconsole.log(new Point());\n"
	expectVerdicts(t, []verdictTest{
		{after(valued, `{"a":{"c":"x"},"b":[1,2]}`+"\nlate"), "right"},
		{after(valued, "Object {\n  a: {…},\n  b: Array(2)\n}\n\"late\""), "right"},
		{after(valued, "▶ {a: {c: 'x'}, b: (2) [1, 2]}  app.js:2\nlate  app.js:1"), "right"},
		{after(valued, "{ b: [...], ... }\nlate"), "right"},
		{after(valued, "late\n[object Object]"), "wrong"},
		{after(valued, "late\n{ … }"), "wrong"},
		{after(valued, "{ a: { c: 'x' }, b: [2, 1] }\nlate"), "wrong"},
		{after(classed, "{x: 1, y: 2}\nMap(1) {'k' => Array(1)}"), "right"},
		{after("console.log(function f() {}); console.log(1);\n", "ƒ f() {}\n1"), ""},
		{after(throwing, "VM12:3 a\nVM12:1 Uncaught (in promise) Error: no\n    at <anonymous>:1:16\nVM12:2 b"), "right"},
		{after(throwing, "b\nUncaught (in promise) Error: no\na"), "wrong"},
		{after(hosted, "one  index.html:7\nzero  index.html:8"), "wrong"},
		{after(named, "script\npromise\nUncaught Error: no\ntimer"), "unsure"},
		{after(delayed, "fig\n// 1 秒后输出\npear\n// 再过一秒\napple"), "right"},
		{after(delayed, "fig\n(1 second later)\napple\n... one more second passes ...\npear"), "wrong"},
		{delayed + "// Output:\n// fig (immediately)\n// After 1s: pear\n// After 2s: apple", "right"},
		{delayed + "// Prints fig, apple after 2 seconds and pear after 1 second", ""},
		{after(timed, "waiting\ntook 1004ms"), "right"},
		{after(timed, "took 1002 ms\nwaiting"), "wrong"},
		{after(timed, "waiting\ntook 3000ms"), "unsure"},
		{after("console.time('load'); setTimeout(() => console.timeEnd('load'), 1000); console.log('go');\n", "load: 1.003s\ngo"), "wrong"},
		{worded + "// Output: start, end, promise, timer", "right"},
		{worded + "// Output: start, promise, end, timer", "wrong"},
		{"setTimeout(() => console.log('1: setTimeout fired')); console.log('2: sync code');\n// 输出：1 2", "wrong"},
		{"setTimeout(() => console.log('setTimeout')); console.log('sync');\n// Output: timeout, sync", "wrong"},
	})
}

func TestValuesThatAreNeverPrinted(t *testing.T) {
	expectVerdicts(t, []verdictTest{
		{counting + "// Output: 0 1 2", "wrong"},
		{counting + "// 输出：\n// 0\n// 1\n// 2", "wrong"},
		{counting + "// Output: 3, 3, 3 (not 0, 1, 2!)", "right"},
		{counting + "// Output: 0, 1, 2 (not 3, 3, 3)", "wrong"},
		{counting + "// 输出 3 个 3", "right"},
		{counting + "// 0 1 2", ""},
		{counting + "// You might expect: 0 1 2", ""},
		{counting + "// With let it prints: 0 1 2", ""},
		{fenced("js", counting) + "\nThis prints `3` three times.", "right"},
		{fenced("js", counting) + "\nThis prints `0`, `1`, `2`.", "wrong"},
		{strings.Replace(counting, "var", "let", 1) + "// Output: 3 3 3", "wrong"},
		{strings.Replace(counting, "log(i)", "log('i is', i)", 1) + "// Output:\n// i is 0\n// i is 1\n// i is 2", "wrong"},
		{branched + "\n// Output: rejected", "wrong"},
		{branched + "\n// Output: fulfilled", "right"},
		{fenced("js", branched) + "\n输出：\n" + fenced("", "fulfilled\nrejected\n"), "wrong"},
		{fenced("js", branched) + "\nThis prints `rejected`.", "wrong"},
		{fenced("js", branched) + "\nWhen the promise fails, the second handler prints `rejected`.", ""},
		{"let s = 'idle';\nsetTimeout(() => console.log('state:', s));\ns = 'busy';\n\n// Output: state: idle", "wrong"},
		{"const add = (a, b) => { console.log(a); return a + b };\nadd(2, 3); // Output: 5", ""},
		{"function greet() { console.log('hi') }\nconsole.log('x');\n\n// Output: hi", ""},
		{fenced("js", "console.log(3 + 4);\n") + "\nThe answer is 3 + 4 = 7.", ""},
		{fenced("js", "console.log(3 + 4);\n") + "\nAnd in PHP?\n\nA. 7 and 7\nB. 34 and 7\n\nAnswer: B", ""},
		{"console.log(Math.random());\n\n// Output: 0.123", "unsure"},
	})
}

func TestValuesAfterALog(t *testing.T) {
	expectVerdicts(t, []verdictTest{
		{"let n = 0;\nsetTimeout(() => n++);\nconsole.log(n); // 0", "right"},
		{"let n = 0;\nsetTimeout(() => n++);\nconsole.log(n); // 1", "wrong"},
		{"let n = 0;\nprocess.nextTick(() => console.log(n)); // => 0\nn++;", "wrong"},
		{"let data;\nsetTimeout(() => { data = '好' });\nconsole.log(data); // 输出 '好'", "wrong"},
		{"const list = [];\nqueueMicrotask(() => list.push(1));\nlist.push(2);\nconsole.log(list);\n// [1, 2]", "wrong"},
		{"let done = false;\nPromise.resolve().then(() => { done = true });\nconsole.log('done:', done); // true (already)", "wrong"},
		{"console.log('sum:', 1 + 1); // 2, of course", "right"},
		{"console.log({ b: 1, a: 2 }); // { a: 2, b: 1 }", "right"},
		{"console.log([1, 2, 3].slice()); // [1, 2]", "wrong"},
		{"console.log(typeof 1); // number", "right"},
		{"for (var i = 0; i < 3; i++) setTimeout(() => console.log(i)); // 0, 1, 2", "wrong"},
		{"const a = 'x', b = 'y';\nsetTimeout(() => console.log(a)); // 2\nconsole.log(b); // 1", "right"},
		{"let a = 10;\nconsole.log(a); // 1\nsetTimeout(() => console.log(a + 1)); // 3\nconsole.log(a + 2); // 2", "right"},
		{"const n = 7;\nsetTimeout(() => console.log(n), 3000); // 3 seconds later", ""},
		{"console.log(1 / 3); // 0.33", ""},
		{"console.log(Promise.resolve(5)); // 5", ""},
		{"const start = Date.now();\nsetTimeout(() => console.log(Date.now() - start)); // 4", ""},
		{"function sum(n) { /* your code */ }\nconsole.log(sum(3)); // 3", ""},
		{"console.log(localStorage.getItem('name')); // 'Ada'", ""},
		{"console.log('a1'.match(/\\d/)); // ['1', index: 1]", ""},
		{"const o = {\n  get x() { console.log('reading'); return 1 }\n};\nconsole.log(o.x); // 'reading'", ""},
		{"function f() { return 1 }\nconsole.log(f()); // 1\nfunction f() { return 20 }\nconsole.log(f()); // 20", "right"},
	})
}

func TestWhatIsNotJudgedIsNamed(t *testing.T) {
	for _, test := range []struct {
		text     string
		verdict  Verdict
		isMissed bool
		reason   string
	}{
		{fenced("js", named) + "You might expect:\n" + fenced("", "timer\npromise\nscript\n"), PassedOver, false, `the words "you might expect:" suggest`},
		{fenced("js", named) + "Output:\n" + fenced("", "something else\n"), PassedOver, false, "other words or values"},
		{named + "\n// Output: script, timer", PassedOver, false, "only a part"},
		{fenced("js", "helper();\n// Output: 1\n"), NotRun, true, "helper is not defined"},
		{fenced("js", "console.log(1,,);\n"), NotRun, false, "does not parse"},
	} {
		claims := judgeText(t, test.text)
		if len(claims) != 1 || claims[0].Verdict != test.verdict || claims[0].IsMissed != test.isMissed || !strings.Contains(message.Plain(claims[0].Reason), test.reason) {
			t.Errorf("%s\n%s", test.text, reasonsOf(claims))
		}
	}
}

func TestOneFixIsEnough(t *testing.T) {
	const mixed = "console.log('start'); setTimeout(() => console.log('timeout')); setImmediate(() => console.log('immediate')); console.log('end');\n"
	const parted = hosted + "console.log('go');\n"
	for _, test := range []struct{ program, before, after string }{
		{"", "setTimeout(() => console.log('a')); // 2\nqueueMicrotask(() => console.log('b')); // 3\nconsole.log('c'); // 1", "setTimeout(() => console.log('a')); // 3\nqueueMicrotask(() => console.log('b')); // 2\nconsole.log('c'); // 1"},
		{"", "setTimeout(() => console.log('a')); // 2\nsetImmediate(() => console.log('b')); // 1", "setTimeout(() => console.log('a')); // 2\nsetImmediate(() => console.log('b')); // 1 (the order may vary)"},
		{parted, "// 输出：zero one go", "// 输出：go zero one（在浏览器中）"},
		{fenced("js", racing), "\n运行结果：\n\n```\ntimeout\nimmediate\n```\n", "\n运行结果（顺序不固定）：\n\n```\ntimeout\nimmediate\n```\n"},
		{kinded, "// 输出：promise tick", "// 输出：promise tick（作为 ES 模块）"},
		{parted, "// Output: zero, one, go", "// Output: go, zero, one (in the browser)"},
		{parted, "// Output:\n// one\n// zero\n// go", "// Output (in Node):\n// go\n// one\n// zero"},
		{mixed, "// end, start, timeout, immediate", "// start, end, timeout, immediate (the order may vary)"},
		{mixed, "// end, start, immediate, timeout", "// start, end, immediate, timeout (the order may vary)"},
		{named, `// ["timer", "promise", "script"]`, `// ["script", "promise", "timer"]`},
		{counting, "// Output: [0, 1, 2]", "// Output: [3, 3, 3]"},
		{valued, "// Output: 'late', {a: {...}, b: [1,2]}", "// Output: {a: {...}, b: [1,2]}, 'late'"},
		{"let s = 'a';\nsetTimeout(() => { s = 'b' });\n", `console.log(s); // "b" (set by now)`, `console.log(s); // "a" (set by now)`},
		{fenced("js", hosted), "\n**It prints:**\n\n```\nzero\none\n```\n", "\n**It prints (in the browser):**\n\n```\nzero\none\n```\n"},
		{fenced("js", racing), "\n> ```\n> timeout\n> immediate\n> ```\n", "\n> Output (the order may vary):\n>\n> ```\n> timeout\n> immediate\n> ```\n"},
		{fenced("js", racing), "\nThis prints `timeout`, `immediate`.\n", "\nThis prints `timeout`, `immediate` (the order may vary).\n"},
		{fenced("js", branched), "\nOutput:\n```\nfulfilled\nrejected\n```\n", "\nOutput:\n```\nfulfilled\n```\n"},
		{fenced("js", steady), "\nA. 1 2 3\nB. 1 3 2\n\nAnswer: A\n", "\nA. 1 2 3\nB. 1 3 2\n\nAnswer: B\n"},
	} {
		claims := judgeText(t, test.program+test.before)
		if len(claims) != 1 || len(claims[0].Fixes) == 0 {
			t.Errorf("%q has no fix: %s", test.before, reasonsOf(claims))
			continue
		}
		fixed := apply(test.program+test.before, claims[0].Fixes[0])
		if got := strings.TrimPrefix(fixed, test.program); got != test.after || verdictsOf(judgeText(t, fixed)) != "right" {
			t.Errorf("%q\n got %q, which is %s\nwant %q", test.before, got, verdictsOf(judgeText(t, fixed)), test.after)
		}
	}
}

func TestAFixCannotEndItsComment(t *testing.T) {
	for _, text := range []string{
		"<script>console.log('a'); console.log('b'); console.log('c --!' + '> d');</script>\n<!-- Output: b, a -->",
		"console.log('a'); console.log('b'); console.log('c *' + '/ d');\n/* Output: b, a */",
		"console.log('a*'); console.log('b');\n/* Output: b/a* */",
	} {
		for _, claim := range judgeText(t, text) {
			if len(claim.Fixes) > 0 {
				t.Errorf("%s becomes\n%s", text, apply(text, claim.Fixes[0]))
			}
		}
	}
}

// Each of these forms was misread in a public tutorial.
func TestFormsOfTutorials(t *testing.T) {
	const letters = "console.log('A'); setTimeout(() => console.log('B')); console.log('C');\n"
	const options = "\n- A) `A`, `B`, `C`\n- B) `A`, `C`, `B`\n\n"
	const global = "var name = 'x';\nsetTimeout(function () { console.log(this.name) });\n"
	code := fenced("js", named) + "\n"
	expectVerdicts(t, []verdictTest{
		{fenced("js", letters) + options + "**Answer: B) `A`, `C`, `B`**", "right"},
		{fenced("js", letters) + options + "**Answer: A) `A`, `B`, `C`**", "wrong"},
		{fenced("js", letters) + options + "Answer: A.\n\nCorrection. Answer: B.", "right"},
		{fenced("js", signed) + "\nA. nothing\nB. `a-` and `a+`\n\nAnswer: B", ""},
		{fenced("js", signed) + "\nA. `a+` and `a-`\nB. `a-` and `a+`\n\nAnswer: B", "wrong"},
		{"console.log([[1, 2]]); console.log(1);\n\n// Output: [Array[2]] 1", "right"},
		{"console.log([Promise.resolve(1), 2]); // [Promise, 2]", "right"},
		{"console.log(1); console.log(2 / 3);\n\n// Output: 1, 0.67", ""},
		{fenced("js", global) + "\nOutput: `x` (in a browser) or `undefined` (in Node).", "right"},
		{fenced("js", global) + "\nOutput: `x`", "one-runtime"},
		{fenced("js", global) + "\nHere `this` is `window`.\n\nOutput: `x`", "right"},
		{named + "// Output (inside a module's callback):\n// timer, script, promise", ""},
		{named + "// Output (in the browser, after 1 ms):\n// timer, script, promise", "wrong"},
		{"const start = Date.now();\nsetTimeout(() => { console.log('a', Date.now() - start); console.log('b') }, 1000);\n\n// Output: a 1001, b", "right"},
		{code + "The output of the three calls is script promise timer", "right"},
		{code + "在这个例子中，输出顺序将是“script”，“timer”，然后是“promise”。", "wrong"},
		{fenced("js", counting) + "\nThe number `3` will be printed three times.", "right"},
		{fenced("js", branched) + "\n打印结果是 fulfilled，原因写在代码的注释里。", "right"},
		{"setTimeout(() => console.log('[A] late')); console.log('[B] early');\n\n// Output: A, B", "wrong"},
		{"const a = 'x';\nqueueMicrotask(() => {\n  console.log(a);\n  // 2. 输出: 'x'\n});\nconsole.log(0);", "right"},
		{fenced("js", racing) + "\n" + fenced("", "情况一：\ntimeout\nimmediate\n\n情况二：\nimmediate\ntimeout\n"), "right right"},
		{"setTimeout(() => console.log([{ a: 1 }, { b: 2 }])); //>> [ { a: 1 },\n  //>> { b: 2 } ]\nconsole.log(0);", "right"},
		{racing + "// The output may be: setImmediate, setTimeout", "right"},
		{"setTimeout(() => console.log(1), 2000); setTimeout(() => console.log(2), 3000);\n\n// 2秒打印1，再过1秒打印2", "right"},
		{"const a = 'all done';\nsetTimeout(() => console.log(a)); // all done，这就是最后的结果\nconsole.log(0);", "right"},
		{"function f() { for (var i = 0; i < 2; i++) setTimeout(() => console.log('i is', i)) }\nconsole.log('go');\nf(); // Output: 2, 2", "right"},
		{"require('fs').readFile('a.txt', 'utf8', (error, text) => {\n  console.log([text]); // ['a']\n});", ""},
		{fenced("js", counting) + "\n循环结束之后它才同时打印出3 3 3", "right"},
		{"console.log('cafe\\u0301'.slice()); // 'café'", "right"},
		{"console.log(Number(new Date(2010, 0, 1))); // 1262275200000", ""},
		{"document.jar = 'a';\ndocument.jar = 'b';\nconsole.log(document.jar); // 'a; b'", ""},
		{"console.log([]); console.log(new Array(100)); console.log([[1, 2]]); console.log(1);\n\n// Output: [] [] [Array[2]] 1", "right"},
		{"const n = Math.random() * 0;\nsetTimeout(() => console.log(n)); // 0", "unsure"},
	})
}

func TestNumbersBesideTheCalls(t *testing.T) {
	numbered := func(timer, promise, script string) string {
		return "setTimeout(() => console.log('timer')); // " + timer + "\nqueueMicrotask(() => console.log('promise')); // " + promise + "\nconsole.log('script'); // " + script
	}
	expectVerdicts(t, []verdictTest{
		{numbered("3", "2", "1"), "right"},
		{numbered("3. a task", "2. a microtask", "1. at once"), "right"},
		{numbered("第3个", "第2个", "第1个"), "right"},
		{numbered("2", "3", "1"), "wrong"},
		{numbered("Runs third", "Runs second", "Runs first"), "right"},
		{numbered("2nd", "3rd (a microtask)", "1st"), "wrong"},
		{numbered("1", "2", "3"), ""},
		{numbered("2", "3", "3"), ""},
		{numbered("2 seconds", "3 seconds", "1 second"), ""},
		{fenced("js", numbered("2", "3", "1")+"\n") + "\nThat is wrong.", ""},
		{"let n = 5;\nconsole.log(n); // 2\nconsole.log(n + 1); // 1", ""},
		{"let n = 2;\nconsole.log(n); // 2\nconsole.log(n - 1); // 1", "right right"},
	})
}
