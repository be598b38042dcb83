package browser_test

import (
	"testing"

	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// prelude gives the scripts in these tests a short way to print.
const prelude = "const log = console.log, say = (text) => () => log(text), block = (time) => { for (const end = Date.now() + time; Date.now() < end;); };\n"

func script(t *testing.T, source string, files ...string) trace.Result {
	t.Helper()
	return simtest.File(t, model.Browser, simtest.Write(t, append([]string{"main.js", prelude + source}, files...)...))
}

func expect(t *testing.T, source, want string, files ...string) {
	t.Helper()
	if got := simtest.Summary(script(t, source, files...)); got != want {
		t.Errorf("%s\n got %.500s\nwant %s", source, got, want)
	}
}

func TestTimers(t *testing.T) {
	expect(t, `setTimeout(say(1), 1.9); setTimeout(say(2), 0.5); setTimeout(say(3), -5); setTimeout(say(4), 2 ** 31); setTimeout(say(5), 'x')`, "2 3 4 5 1")
	expect(t, `setTimeout('log(2)'); setTimeout(log(1)); setTimeout(null)`, "1 2")
	expect(t, `setTimeout(function () { 'use strict'; log(this === window) }); log(setTimeout(() => {}))`, "2 true")
	expect(t, `const id = setInterval(say('beat'), 50); setTimeout(() => clearInterval(id), 150)`, "beat beat beat")
	expect(t, `setTimeout(() => clearInterval(id), 150); const id = setInterval(say('beat'), 50)`, "beat beat")
	expect(t, `setTimeout()`, "[threw: TypeError: Failed to execute 'setTimeout' on 'Window': 1 argument required, but only 0 present.]")
}

func TestRaces(t *testing.T) {
	expect(t, `setTimeout(() => setTimeout(say('nested')), 0); setTimeout(say('late'), 1)`, "nested late | late nested")
	expect(t, `setTimeout(() => setTimeout(say('nested')), 20); setTimeout(say('twin'), 20)`, "twin nested ? nested twin")
	expect(t, `setTimeout(say(2), 2); setTimeout(say(1), 1)`, "1 2 ? 2 1")
	expect(t, `requestAnimationFrame(say('frame')); setTimeout(say('timer'), 10)`, "frame timer | timer frame")
	expect(t, `requestAnimationFrame(say('frame')); setTimeout(say('timer'), 100)`, "frame timer")
	expect(t, `requestAnimationFrame(say('frame')); setTimeout(say('timer')); block(200)`, "frame timer ? timer frame")
	expect(t, `requestIdleCallback(say('idle')); setTimeout(say('timer')); postMessage(0); onmessage = say('message')`, "timer message idle")
	expect(t, `requestIdleCallback(({ didTimeout }) => log(didTimeout), { timeout: 10 }); block(100)`, "true")
	expect(t, `fetch('https://example.com').then(say('fetch')); setTimeout(say('timer'), 0)`, "timer fetch")
	expect(t, `fetch('https://example.com').then(say('fetch')); setTimeout(say('timer'), 500)`, "fetch timer | timer fetch")
	expect(t, `requestIdleCallback(say('idle')); fetch('a.json').then((response) => response.json()).then(say('body'))`, "body idle | idle body", "a.json", "{}")
	expect(t, `fetch('a.json').then(say('fetch')); setTimeout(say('timer'), 500)`, "fetch timer", "a.json", "{}")
}

func TestProgramsWithNothingToChooseTakeOneRun(t *testing.T) {
	for _, source := range []string{
		`setTimeout(say(1)); setTimeout(say(2), 100); setTimeout(say(3), 50); Promise.resolve().then(say(4))`,
		`for (let index = 0; index < 50; index++) setTimeout(say(index), 10)`,
		`let left = 5; requestAnimationFrame(function draw() { if (left--) requestAnimationFrame(draw) })`,
		`onload = say(1); document.addEventListener('DOMContentLoaded', say(2))`,
	} {
		if runs := script(t, source).Runs; runs != 1 {
			t.Errorf("%s takes %d runs", source, runs)
		}
	}
}

func TestErrors(t *testing.T) {
	expect(t, `onerror = (message, file, line) => log(message, line); setTimeout(say('on')); throw new RangeError('x')`, "Uncaught RangeError: x 2 on [threw: RangeError: x]")
	expect(t, `onerror = () => { log('once'); throw 2 }; throw 1`, "once [threw: 1]")
	expect(t, `Promise.reject(1); setTimeout(say('on'))`, "on")
	expect(t, `window['on' + 'unhandledrejection'] = (event) => log(event.reason); Promise.reject(1)`, "1")
}

func TestWindow(t *testing.T) {
	expect(t, `log(name === ''); var name = 5; log(typeof name, this === self, String(window))`, "true string true [object Window]")
	expect(t, `var onmessage = 1; function addEventListener() { log('own') } addEventListener(); postMessage(0)`, "own")
	expect(t, `log(typeof Worker, typeof process, typeof nonsense, window.nonsense)`, "function undefined undefined undefined")
	expect(t, `class Promise {} scheduler.postTask(say(1)).then(say(2)); log(window instanceof EventTarget)`, "true 1 2")
	expect(t, `localStorage.count = 1; log(localStorage.getItem('count') + 1, localStorage.length, sessionStorage.getItem('count'))`, "11 1 null")
	if stream := script(t, `alert('a')`).Orders[0].Logs[0].Stream; stream != trace.Alert {
		t.Errorf("alert writes to %s", stream)
	}
}

func TestUnmodelledIsNamed(t *testing.T) {
	for source, name := range map[string]string{
		`try { new SharedWorker('a.js') } catch {}`:            "SharedWorker",
		`indexedDB.open('a')`:                                  "indexedDB.open",
		`document.body.offsetWidth > 0`:                        "HTMLElement.offsetWidth",
		`document.createElement('canvas').getContext('2d')`:    "HTMLCanvasElement.getContext",
		`document.querySelector('#video').play()`:              "HTMLMediaElement.play",
		`document.body.addEventListener('transitionend', log)`: "the transitionend event",
		`document.querySelector('a:hover')`:                    "the selector a:hover",
		`location.href = '/next'`:                              "navigation",
		`navigator.clipboard.readText()`:                       "navigator.clipboard.readText",
		`setTimeout(() => document.write('late'))`:             "document.write outside the parser",
	} {
		expect(t, source, "[unmodelled: "+name+" is not modelled]")
	}
}

func TestForeignAPIs(t *testing.T) {
	for source, want := range map[string]string{
		`require('fs')`:                               "require",
		`import 'node:fs'`:                            "node:fs",
		`import('fs')`:                                "fs",
		`(async () => process.nextTick(log))()`:       "process",
		`import('fs').catch(log)`:                     "",
		`try { setImmediate(log) } catch {} nonsense`: "",
	} {
		if order := script(t, source).Orders[0]; order.ForeignAPI != want || want != "" && order.ForeignSpan.Start.Line != 2 {
			t.Errorf("%s: got %q at %v, want %q", source, order.ForeignAPI, order.ForeignSpan, want)
		}
	}
}

func TestModules(t *testing.T) {
	expect(t, `import { a } from './a'; import b from './b.json' with { type: 'json' }; log(a, b.b)`, "1 2", "a.ts", "export const a: number = 1", "b.json", `{"b": 2}`)
	expect(t, `import('./a.js').then(({ a }) => log(a)); setTimeout(say('timer'))`, "timer 1", "a.js", "export const a = 1")
	expect(t, `import 'lodash'`, "[unmodelled: the package lodash is not installed]")
	expect(t, `import './absent.js'`, "[unmodelled: ./absent.js is not among the workspace's files]")
	expect(t, `setTimeout(say('on')); await null; throw 1`, "on [threw: 1]")
}

func TestXMLHttpRequest(t *testing.T) {
	const open = "const request = new XMLHttpRequest(); request.onload = () => log(request.status, request.response); request.onloadend = say('end');"
	expect(t, open+`request.open('GET', 'a.json'); request.responseType = 'json'; request.send()`, "200 { a: 1 } end", "a.json", `{"a": 1}`)
	expect(t, open+`request.open('GET', 'a.txt', false); request.send(); log('sent')`, "200 text end sent", "a.txt", "text")
	expect(t, open+`request.open('GET', 'a.txt'); request.send(); request.abort(); log(request.readyState)`, "end 0")
	expect(t, open+`request.open('GET', 'https://example.com'); request.timeout = 500; request.ontimeout = say('late'); request.send()`, "200 {} end | late end")
}

func TestEndlessProgramsMeetALimit(t *testing.T) {
	for source, want := range map[string]trace.Cause{
		`setInterval(() => {}, 1000)`:                                trace.EndlessInterval,
		`(function draw() { requestAnimationFrame(draw) })()`:        trace.EndlessTasks,
		`(function rest() { requestIdleCallback(rest) })()`:          trace.EndlessTasks,
		`onmessage = () => postMessage(0); postMessage(0)`:           trace.EndlessTasks,
		`for (;;) document.body.append(document.createElement('p'))`: trace.EndlessLoop,
		`const text = new Text(); new MutationObserver(() => text.data++).observe(text, { characterData: true }); text.data = 0`: trace.StarvedLoop,
	} {
		t.Run(source, func(t *testing.T) {
			t.Parallel()
			if ending := script(t, source).Orders[0].Ending; ending.End != trace.Limit || ending.Cause != want {
				t.Errorf("it ends as %+v", ending)
			}
		})
	}
}

func TestVariablesNamedAfterTheWindowsProperties(t *testing.T) {
	expect(t, `var top = 5, closed = true, history = [], length, parent = 1; log(typeof top, closed, Array.isArray(history), length, parent)`, "object false false 0 1")
}
