package sim_test

import (
	"strings"
	"testing"

	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// expect checks a program's summary. `L` stands for console.log, and a want that ends in … for a prefix.
func expect(t *testing.T, model trace.Model, source, want string) {
	t.Helper()
	expectFiles(t, model, want, "main.js", source)
}

func expectFiles(t *testing.T, model trace.Model, want string, namesAndTexts ...string) trace.Result {
	t.Helper()
	for index := 1; index < len(namesAndTexts); index += 2 {
		namesAndTexts[index] = strings.ReplaceAll(namesAndTexts[index], "L(", "console.log(")
	}
	result := simtest.File(t, model, simtest.Write(t, namesAndTexts...))
	got := simtest.Summary(result)
	if prefix, isPrefix := strings.CutSuffix(want, "…"); got != want && (!isPrefix || !strings.HasPrefix(got, prefix)) {
		t.Errorf("%s under %s\n got: %.500s\nwant: %s", namesAndTexts[1], model, got, want)
	}
	return result
}

func TestEndings(t *testing.T) {
	expect(t, model.Node, `L(1); nope(); L(2)`, "1 [threw: ReferenceError: nope is not defined]")
	expect(t, model.Node, `L(1); process.exitCode = 3`, "1 [threw: exit code 3]")
	expect(t, model.Node, `Promise.reject(new RangeError('far')); setTimeout(() => L(1), 99)`, "[threw: RangeError: far]")
	expect(t, model.Node, `L(1); await new Promise(() => {})`, "1 [threw: exit code 13: a top-level await never settles]")
	expect(t, model.Node, `L(1); let = = 2`, `[syntax-error: Unexpected "="]`)
	expect(t, model.Node, "", "")
	expect(t, model.Node, "// only a comment", "")
	expect(t, model.Node, "L(1); return; L(2)", "1")
}

func TestUnmodelledCannotBeCaughtButCanBeDetected(t *testing.T) {
	expect(t, model.Node, `try { new WebSocket('a') } catch { L(1) } finally { L(2) }`, "[unmodelled: WebSocket is not modelled]")
	expect(t, model.Node, `L(typeof WebAssembly, typeof WebSocket, typeof nope, 'WebSocket' in globalThis)`, "object function undefined true")
	expect(t, model.Node, `const { spawn } = require('child_process'); L(typeof spawn); spawn('ls')`, "function [unmodelled: child_process.spawn is not modelled]")
	expect(t, model.Node, `try { require('express') } catch { L(1) }`, "[unmodelled: the package express is not installed]")
	expect(t, model.Node, `L(eval('1 + 1'), new Function('return 3')())`, "2 3")
	expect(t, model.Node, `eval('(async () => { await 0; L(1) })()'); L(2)`, "[unmodelled: async code inside eval is not modelled]")
}

func TestAProgramsOwnClassesLeaveTheBuiltInsAlone(t *testing.T) {
	expect(t, model.Browser, `class Map {} function Set() {} class Promise {} scheduler.postTask(() => L({ a: [1] })); addEventListener('a', () => {})`, "{ a: [ 1 ] }")
}

func TestForeignAPIs(t *testing.T) {
	for _, test := range []struct {
		model        trace.Model
		source, want string
	}{
		{model.Node, `document.title`, "document"},
		{model.Node10, `Promise.resolve().then(() => requestAnimationFrame(() => {}))`, "requestAnimationFrame"},
		{model.Node, `try { document.title } catch {}`, ""},
		{model.Node, `docuemnt.title`, ""},
		{model.Node, `fetch('/api')`, "fetch with a relative URL"},
		{model.Browser, `setTimeout(() => {}).unref()`, "timeout.unref"},
		{model.Browser, `setTimeout(() => process.nextTick(() => {}))`, "process"},
	} {
		if got := simtest.Source(t, test.model, test.source).Orders[0].ForeignAPI; got != test.want {
			t.Errorf("%s: got %q, want %q", test.source, got, test.want)
		}
	}
}

func TestNode10DropsOutWithTheReason(t *testing.T) {
	expect(t, model.Node10, `L(1?.a)`, "[unmodelled: Node 10 has no ?.]")
	expect(t, model.Node10, `class A { b = 1 }`, "[unmodelled: Node 10 has no class fields]")
	expect(t, model.Node10, `class A {} L(A.name)`, "A")
	expect(t, model.Node10, `L(1); queueMicrotask(() => {})`, "1 [unmodelled: Node 10 has no queueMicrotask]")
	expect(t, model.Node10, `Promise.allSettled([])`, "[unmodelled: Node 10 has no .allSettled()]")
	expect(t, model.Node10, `export {}`, "[unmodelled: Node 10 has no ES modules]")
	expect(t, model.Node10, `require('node:fs')`, "[unmodelled: Node 10 has no node: prefix]")
}

func TestBudgets(t *testing.T) {
	for source, cause := range map[string]trace.Cause{
		`while (true) {}`: trace.EndlessLoop,
		`try { for (;;); } finally { console.log('never') }`:              trace.EndlessLoop,
		`(function spin() { Promise.resolve().then(spin) })()`:            trace.StarvedLoop,
		`(function spin() { process.nextTick(spin) })()`:                  trace.StarvedLoop,
		`(async () => { while (true) await 0 })()`:                        trace.StarvedLoop,
		`(async () => { for (let i = 0; i < 1e6; i++) await 0 })()`:       trace.EndlessTasks,
		`setInterval(() => {}, 1000)`:                                     trace.EndlessInterval,
		`(function again() { setImmediate(again) })()`:                    trace.EndlessTasks,
		`try { (function deep() { deep() })() } catch {}`:                 trace.DeepRecursion,
		`const line = 'x'.repeat(100000); while (true) console.log(line)`: trace.TooMuchOutput,
	} {
		order := simtest.Source(t, model.Node, "console.log('kept');\n"+source).Orders[0]
		if order.End != trace.Limit || order.Cause != cause || order.Span.Start.Line != 2 || order.Logs[0].Text != "kept" || order.Logs[len(order.Logs)-1].Text == "never" {
			t.Errorf("%s: got %+v, want %s on line 2", source, order.Ending, cause)
		}
	}
	expect(t, model.Node, `let n = 0; for (let i = 0; i < 100000; i++) Promise.resolve().then(() => n++); setImmediate(() => L(n))`, "100000")
	expect(t, model.Node, `let n = 0; for (let i = 0; i < 10000; i++) setTimeout(() => n++, i); setTimeout(() => L(n), 20000)`, "10000")
}

func TestBlockingTakesVirtualTime(t *testing.T) {
	const timers = `setTimeout(() => L('early'), 100); BLOCK; setTimeout(() => L('late'), 0)`
	for _, block := range []string{
		`for (const end = Date.now() + 3000; Date.now() < end; );`,
		`const start = new Date(); while (new Date() - start < 60000) {}`,
		`const start = performance.now(); do {} while (performance.now() - start < 500)`,
		`for (let i = 0; i < 1e9; i++) {}`,
		`let total = 0; for (let i = 0; i < 1e9; i++) total += i`,
		`let i = 0; while (i < 2 * 10 ** 9) { i += 1 }`,
	} {
		expect(t, model.Node, strings.Replace(timers, "BLOCK", block, 1), "early late")
	}
	expect(t, model.Node, `for (var i = 0; i <= 1e9; i++); L(i); for (i = 0.5; i < 3; i++); L(i); for (i = 0; i < 4.5; i++); L(i)`, "1000000001 3.5 5")
	expect(t, model.Node, `const wait = (ms) => { const start = Date.now(); while (Date.now() < start + ms); L(Date.now() - start) }; wait(1500); wait(5)`, "1500 5")
	expect(t, model.Node, `const stamps = []; for (let i = 0; i < 5000; i++) stamps.push(Date.now()); L(stamps.pop() - stamps[0])`, "0")
	expect(t, model.Node, `const end = Date.now() + 1000; (function poll() { Date.now() < end ? process.nextTick(poll) : L('over') })()`, "over")
}

func TestOnlyTheCalendarOfTodayIsAnAssumption(t *testing.T) {
	for source, want := range map[string]int{
		`console.log(new Date().getHours() < 12)`:                           1,
		`console.log(new Date(2020, 1, 1).getDay())`:                        0,
		`console.log(new Date().getSeconds(), new Date().toLocaleString())`: 0,
	} {
		if got := simtest.Source(t, model.Node, source).Orders[0].Assumptions; len(got) != want {
			t.Errorf("%s assumes %v", source, got)
		}
	}
}

func TestAsyncFunctionsKeepTheirSemantics(t *testing.T) {
	expect(t, model.Node, `const f = async (a = nope) => {}; f().catch(() => L('rejected')); L('returned')`, "returned rejected")
	expect(t, model.Node, `class A { async m() { return 1 } } class B extends A { async m() { await 0; return await super.m() + arguments[0] } } new B().m(2).then(console.log)`, "3")
	expect(t, model.Node, `L((async () => {}).constructor.name, (async function* () {})[Symbol.toStringTag], (() => {}).constructor === Function)`, "AsyncFunction AsyncGeneratorFunction true")
	expect(t, model.Node, `L('//# sourceMappingURL=data:,')`, "//# sourceMappingURL=data:,")
	expect(t, model.Node, `var __async = 'mine'; (async () => { await 0; L(__async) })()`, "mine")
	expect(t, model.Node, `Promise.any([Promise.reject(1)]).catch((error) => L(error.message))`, "All promises were rejected")
	expect(t, model.Node, `function f() { 'use strict'; return this } L(f())`, "undefined")
	expect(t, model.Node, `async () => { for (await using a = null; ; ); }`,
		`[unmodelled: syntax that the interpreter rejects ("await using" declarations are not allowed here) is not modelled]`)
	expect(t, model.Node, `{ using a = { [Symbol.dispose]() { L('disposed') } }; L('body') } L('after')`, "body disposed after")
}

func TestAnErrorInTheSimulatorsWordsIsAnAssumptionOnlyWhenRead(t *testing.T) {
	for source, isAssumed := range map[string]bool{
		`try { new Set(5) } catch (error) { console.log(error.name) }`:                                  false,
		`try { new Set(5) } catch (error) { console.log(/iterable/.test(error.message)) }`:              true,
		`try { new Set(5) } catch (error) { console.log(error) }`:                                       true,
		`try { new Set(5) } catch (error) { error.message = 'mine'; console.log(error.message) }`:       false,
		`try { throw new TypeError('Value is not an object: 5') } catch (error) { console.log(error) }`: false,
		`new Set(5)`: false,
	} {
		if got := simtest.Source(t, model.Node, source).Orders[0].Assumptions; (len(got) > 0) != isAssumed {
			t.Errorf("%s: assumes %v", source, got)
		}
	}
}

func TestOnlyTheInterpreterMissesAName(t *testing.T) {
	for source, want := range map[string]string{
		`document.title`: "document",
		`try { document } catch (error) { throw error }`:      "document",
		`throw new ReferenceError('document is not defined')`: "",
	} {
		if got := simtest.Source(t, model.Node, source).Orders[0]; got.MissingName != want || got.ForeignAPI != want {
			t.Errorf("%s: misses %q, and the foreign API is %q", source, got.MissingName, got.ForeignAPI)
		}
	}
}

func TestAnOlderModelDropsOutOnWhatIsReached(t *testing.T) {
	expect(t, model.Node10, `const own = { at: 1, any: 2 }; L(own.at + own.any); if (!own) [].flat()`, "3")
	expect(t, model.Node10, `L(1); [[]]['fl' + 'at']()`, "1 [unmodelled: Node 10 has no .flat()]")
	expect(t, model.Node10, `const { allSettled } = Promise`, "[unmodelled: Node 10 has no .allSettled()]")
	expect(t, model.Node10, `setTimeout(() => {}).hasRef()`, "[unmodelled: Node 10 has no .hasRef()]")
	expect(t, model.Node10, `class A { field = 1 }`, "[unmodelled: Node 10 has no class fields]")
}

func TestOnlyUsingAStandInEndsTheRun(t *testing.T) {
	const start = `const processes = require('child_process'), { fork } = processes;`
	expect(t, model.Node, start+`processes.fork = (...all) => { L('wrapped'); fork.apply(null, all) }; L(fork.name, {} instanceof fork); processes.fork()`,
		"fork false wrapped [unmodelled: child_process.fork is not modelled]")
	expect(t, model.Node, `const { compile } = WebAssembly; L(1); compile()`, "1 [unmodelled: WebAssembly.compile is not modelled]")
	expect(t, model.Node, `L(1); L(WebAssembly.unknown + 1)`, "1 [unmodelled: WebAssembly.unknown is not modelled]")
}

func TestThatAnObjectIsNoInstanceOfAStandInIsAnAssumption(t *testing.T) {
	const asking = `module.exports = (value) => value instanceof Performance`
	for source, isAssumed := range map[string]bool{
		`performance instanceof Performance`:                  true,
		`1 instanceof Performance`:                            false,
		`performance instanceof class extends Performance {}`: false,
		`require('asking')(performance)`:                      true,
		`require('asking')(new (class {})())`:                 false,
		`[[], new Error(), new Map(), new Date(), /a/, () => {}, Promise.resolve(), new Uint8Array(), new (class extends require('events') {})()].map(require('asking'))`: false,
		`require('asking')({})`: false,
	} {
		result := simtest.File(t, model.Node, simtest.Write(t, "main.js", "console.log("+source+")", "node_modules/asking/index.js", asking))
		if order := result.Orders[0]; order.End != trace.Done || (len(order.Assumptions) > 0) != isAssumed {
			t.Errorf("%s: ends as %s, assuming %v", source, order.End, order.Assumptions)
		}
	}
}

func TestRandomnessIsNoAssumptionWhileAPackageLoads(t *testing.T) {
	const keyed = `const draw = () => Math.random(); module.exports = { key: draw(), draw }`
	for source, isAssumed := range map[string]bool{`require('keyed').key`: false, `require('keyed').draw()`: true} {
		result := simtest.File(t, model.Node, simtest.Write(t, "main.js", source, "node_modules/keyed/index.js", keyed))
		if order := result.Orders[0]; order.End != trace.Done || (len(order.Assumptions) > 0) != isAssumed {
			t.Errorf("%s: ends as %s, assuming %v", source, order.End, order.Assumptions)
		}
	}
}
