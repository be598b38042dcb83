package explain_test

import (
	"strings"
	"testing"

	"loop-lsp/internal/testkit/comparetest"
)

func expectExplanations(t *testing.T, tests []struct{ source, want string }) {
	t.Helper()
	for _, test := range tests {
		got := comparetest.Simulate("a.js", test.source).Hover("log('x')", false)
		if !strings.Contains(strings.ReplaceAll(got, " (line 1)", ""), test.want) {
			t.Errorf("%s\nwant %s\n got %s", test.source, test.want, got)
		}
	}
}

func TestWhyXFollowsTheLogBeforeIt(t *testing.T) {
	expectExplanations(t, []struct{ source, want string }{
		{"<x>", "Why first: The script runs before any callback"},
		{"<a>; <x>", `Why after "a": Synchronous code runs straight through`},
		{"setTimeout(() => { <a>; <x> })", "Both run in the setTimeout callback"},
		{"Promise.resolve().then(() => <x>); <a>", "A microtask waits until the script has run to its end."},
		{"(async () => { await 0; <x> })(); <a>", "The code after await is a microtask, and waits until the script"},
		{"(async () => { await 0; <a>; await 0; <x> })()", "await pauses the function"},
		{"queueMicrotask(() => <a>); queueMicrotask(() => <x>)", `first in, first out, and "a" joined it first.`},
		{"Promise.resolve().then(() => <a>).then(() => <x>)", "This log waits for a promise that cannot settle until the then callback has run."},
		{"Promise.resolve().then().then(() => <x>); Promise.resolve().then(() => <a>)", `"a" needs 1 pass, and this log needs 2.`},
		{"Promise.resolve().then(() => <x>); process.nextTick(() => <a>)", "Node empties the nextTick queue before it runs promise jobs"},
		{"Promise.resolve().then(() => <a>); process.nextTick(() => <x>); export {}", "An ES module's code itself runs as a microtask"},
		{"queueMicrotask(() => process.nextTick(() => <x>)); queueMicrotask(() => <a>)", "Once Node has started on the microtask queue"},
		{"setTimeout(() => <x>); <a>", "however short its delay"},
		{"setTimeout(() => <x>); queueMicrotask(() => <a>)", "Why after \"a\": The microtask queue is emptied before the event loop takes its next task."},
		{"setTimeout(() => <a>, 20); setTimeout(() => <x>, 20)", "Timers with the same delay fire in the order in which they were set."},
		{"setTimeout(() => <x>, 90); setTimeout(() => <a>, 20)", `Why after "a": The shorter delay ends first: 20 ms against 90 ms.`},
		{"setTimeout(() => <x>, 90); setTimeout(() => <a>)", `Why after "a": The shorter delay ends first: 0 ms against 90 ms.`},
		{"setTimeout(() => <x>, 90); setTimeout(() => { <b>; setTimeout(() => <a>, 30) }, 20)", `Why after "a": Timers fire by deadline: the 30 ms timer is due at about 50 ms`},
		{"setImmediate(() => { <a>; setImmediate(() => <x>) })", "waits for the next turn of the loop"},
		{"setTimeout(() => { setTimeout(() => <x>); setImmediate(() => <a>) }, 9)", "From there the loop reaches the check phase"},
		{"process.on('uncaughtException', () => <a>); process.nextTick(() => <x>); null.x", "after an uncaught error the nextTick queue is not emptied"},
		{"process.on('exit', () => <x>); setTimeout(() => <a>)", "The exit event comes last"},
		{"setTimeout(() => queueMicrotask(() => <a>), 9); setTimeout(() => queueMicrotask(() => <x>), 50)", `Why after "a": The shorter delay ends first`},
		{"const sleep = (ms) => new Promise((done) => setTimeout(done, ms)); sleep(90).then(() => <x>); sleep(20).then(() => <a>)", "right after the 20 ms timer, while this log has to wait for the 90 ms timer."},
		{"setTimeout(() => <a>); setImmediate(() => <x>); <b>", "Node's first console write comes in between"},
		{"setTimeout(() => <a>); setTimeout(() => <x>, 2 ** 31); process", "were set (an invalid delay becomes 1 ms)."},
		{"scheduler.postTask(() => <x>); scheduler.postTask(() => <a>, { priority: 'user-blocking' })", "goes ahead of other tasks (user-blocking priority)"},
		{"// loop-lsp: click body\nonclick = () => <x>; document.onclick = () => queueMicrotask(() => <a>)", "microtasks run before the next listener"},
		{"requestAnimationFrame(() => setTimeout(() => <x>)); requestAnimationFrame(() => <a>)", "all the callbacks of a frame"},
	})
}

func TestWhatElseAHoverSaysOfX(t *testing.T) {
	expectExplanations(t, []struct{ source, want string }{
		{"setTimeout(() => Promise.resolve().then(() => <x>))", "Scheduled by: script → setTimeout → then."},
		{"new Promise((resolve) => setTimeout(resolve)).then(() => <x>)", "It waits for a promise that is settled by the setTimeout callback."},
		{"(async () => { await new Promise((resolve) => setTimeout(resolve)); await 42; <x> })()", "Before it, await waits for a promise that is settled by"},
		{"(async () => Promise.resolve())().then(() => <x>)", "3 ticks (passes through the microtask queue): 2 for resolving a promise with another promise; 1 for then."},
		{"for (let i = 0; i < 3; i++) <x>", `Prints 3 times: "x", "x", "x"`},
		{"setTimeout(() => <x>); setImmediate(() => <a>)", "as the loop reads its clock"},
		{"setTimeout(() => <a>, 1); setTimeout(() => <x>, 0)", "The browser and Node differ from #1 on:\n- In the browser, \"x\" comes before \"a\".\n- In Node, \"a\" comes before \"x\".\n"},
		{"(async () => { await Promise.resolve(); <x> })(); Promise.resolve().then(() => <a>)", "Node 10's await wraps even a promise in a new one"},
		{"setImmediate(() => process.nextTick(() => <x>)); setImmediate(() => <a>)", "Node 10 runs all waiting immediates before it empties the nextTick queue."},
		{"Promise.resolve().then(() => <x>); process.nextTick(() => <a>)", "As an ES module: this log is #1 in Node"},
		{"<x>; setTimeout(() => <a>); null.b", "differ from #2 on, which does not move this log:\n- In the browser, \"a\" is still printed."},
		{"const f = () => { 0; <x> }; f(); queueMicrotask(f); setTimeout(f)", "Why #2 is after \"x\": A microtask waits until the script has run to its end.\n\nWhy #3 is after"},
		{"process.nextTick(() => <x>)", "Browser: left out, because process does not exist there."},
		{"setTimeout(() => <x>); Promise.reject(new Error('e'))", "Node: not printed. An unhandled rejection ends the process"},
		{"setTimeout(() => <x>, Math.random())", "Assumed:\n- Math.random()"},
	})
}

func TestWhyXHasNoPosition(t *testing.T) {
	expectExplanations(t, []struct{ source, want string }{
		{"function unused() { <x> }", "nothing calls the function"},
		{"require('express'); <x>", "the package express is not installed"},
		{"<a>; for (;;); <x>", "the simulation stops before this log is reached"},
		{"const timer = setTimeout(() => <x>);\nclearTimeout(timer)", "the setTimeout callback is cancelled at line 2"},
		{"new Promise(() => {}).then(() => <x>)", "the promise that then waits for never settles."},
		{"Promise.resolve().catch(() => <x>)", "settles the other way"},
		{"(async () => { await new Promise(() => {}); <x> })()", "The promise at await never settles."},
		{"setTimeout(() => <x>); process.exit()", "the program stops before it gets here."},
		{"describe('a', () => <x>)", "the code is not a whole program: ReferenceError: describe is not defined"},
		{"<a>; $(() => <x>)", "the code is not a whole program"},
		{"<a>; mistyped(); <x>", "Not reached"},
		{"if (false) <x>", "A branch is not taken"},
		{"// loop-lsp: html <b id=go></b>\ndocument.querySelector('b').onclick = () => <x>", "add the comment // loop-lsp: click #go"},
		{"document.addEventListener('keydown', () => <x>)", "Nothing fires the keydown listener."},
	})
}

func TestAnotherTextIsExplainedByTheOrderOfCallbacks(t *testing.T) {
	source := "let x = 0;\n(async () => { await Promise.resolve(); x++ })();\nPromise.resolve().then(() => console.log('x is', x));"
	got := comparetest.Simulate("a.js", source).Hover("log(", false)
	for _, want := range []string{`Node 10 prints "x is 0" here`, "In Node 10, the then callback (line 3) runs before the code after await (line 2).", "wraps even a promise"} {
		if !strings.Contains(got, want) {
			t.Errorf("want %s\n got %s", want, got)
		}
	}
}

func TestTheStatedRaceIsTheOneThatMovesTheLog(t *testing.T) {
	source := `const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
setTimeout(() => <t>);
setImmediate(() => <i>);
(async () => { await sleep(10); <x> })();
setTimeout(() => <a>, 10);`
	_, got, _ := strings.Cut(comparetest.Simulate("a.js", source).Hover("log('x')", false), "Node 10, rarely")
	if got, _, _ = strings.Cut(got, "\n"); strings.Contains(got, `"t"`) || !strings.Contains(got, "the clock ticks between the setting of two equal timers") || strings.Contains(got, "setImmediate") {
		t.Errorf("the rare order is explained as %q", got)
	}
}
