package sim_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/realtest"
	"loop-lsp/internal/testkit/simtest"
)

// ruler prints the count of microtasks that have run before each call of at().
const ruler = `let hops = 0; for (let i = 0, p = Promise.resolve(); i < 40; i++) p = p.then(() => hops++); globalThis.at = (name) => L(name + hops);`

// Each test holds what real Node 24 prints, and is checked against it where that is installed.
func TestModules(t *testing.T) {
	node, _ := realtest.Node24.Find()
	check := func(want string, namesAndTexts ...string) {
		t.Helper()
		expectFiles(t, model.Node, want, namesAndTexts...)
		if node == "" {
			return
		}
		if err := simtest.CompareFile(node, model.Node, simtest.Write(t, namesAndTexts...)); err != nil {
			t.Error(err)
		}
	}
	const kind = `Promise.resolve().then(() => L('promise')); process.nextTick(() => L('tick'));`
	check("promise tick", "a.js", kind, "package.json", `{"type": "module"}`)
	check("tick promise", "a.cjs", kind, "package.json", `{"type": "module"}`)
	check("promise tick", "a.js", kind+"import.meta.url")
	check("promise tick", "a.ts", kind+"import os from 'os'")
	check("undefined undefined undefined a.mjs", "a.mjs", `L(this, typeof require, typeof __dirname, import.meta.url.split('/').pop())`)

	check("0 1 1 undefined", "a.mjs", `import { n, up } from './b.mjs'; import * as b from './b.mjs'; L(n); const self = up(); L(({ n }).n, b.n, self)`,
		"b.mjs", `export let n = 0; export function up() { n++; return this }`)
	check("hoisted ReferenceError a", "a.mjs", `import './b.mjs'; export function f() { return 'hoisted' } export const c = 1; L('a')`,
		"b.mjs", `import { f, c } from './a.mjs'; L(f()); try { c } catch (error) { L(error.name) }`)
	check("a b,c,d,e f,from 1 2 4 5", "a.mjs", `import * as all from './b.mjs'; import from, { "e f" as e } from './c.mjs'; L('a', Object.keys(all).join(), all.b, all.c, from(), e)`,
		"b.mjs", `export * from './c.mjs'; export * as d from './c.mjs'; export { default as from } from './c.mjs'; export const b = 1`,
		"c.mjs", `export * from './b.mjs'; export const c = 2; export default () => 4; const five = 5; export { five as "e f" }`)
	check("import x from 'y';", "a.mjs", "L(`\nimport x from 'y';`.trim())")
	check("1 1 2", "a.mjs", `import b, { x } from './b.cjs'; import data from './c.json' with { type: 'json' }; L(b.x, x, data.y)`, "b.cjs", `exports.x = 1`, "c.json", `{"y": 2}`)
	check("b0 c0 d0 c1 b2 a3", "a.mjs", `import './r.mjs'; import './b.mjs'; import './c.mjs'; import './d.mjs'; at('a')`, "r.mjs", ruler,
		"b.mjs", `at('b'); await 0; await 0; at('b')`, "c.mjs", `at('c'); await 0; at('c')`, "d.mjs", `at('d')`)
	check("c7 b7 first13 again21 missing26", "a.js", ruler+`import('./b.mjs').then(() => { at('first'); return import('./b.mjs').then(() => { at('again'); import('./no.mjs').catch(() => at('missing')) }) })`,
		"b.mjs", `import './c.mjs'; at('b')`, "c.mjs", `at('c')`)
	check("exit4 [threw: 1]", "a.mjs", ruler+`process.on('exit', () => at('exit')); throw 1`)

	check("undefined 1 true false", "a.js", `exports.early = 1; const b = require('./b'); exports.late = 2; L(b.late, b.early, require.main === module, b.isMain)`,
		"b.js", `module.exports = { ...require('./a.js'), isMain: require.main === module }`)
	check("index 2 MODULE_NOT_FOUND", "a.js", `L(require('./lib'), require('./data').y); try { require('./no') } catch (error) { L(error.code) }`,
		"lib/index.js", `module.exports = 'index'`, "data.json", "\uFEFF"+`{"y": 2}`)
	check("1 ERR_REQUIRE_ASYNC_MODULE", "a.js", `L(require('./b.mjs').x); try { require('./c.mjs') } catch (error) { L(error.code) }`, "b.mjs", `export const x = 1`, "c.mjs", `await 0`)
	check("function", "a.js", `L(typeof require('wrapped'))`, "node_modules/wrapped/package.json", `{"main": "index.mjs"}`,
		"node_modules/wrapped/index.mjs", `export * from './inner.cjs'`, "node_modules/wrapped/inner.cjs", `module.exports = function () {}`)
	check("3", "a.ts", `import { add, type Sum } from './b.ts'; const sum: Sum = add(1); L(sum)`, "b.ts", `export type Sum = number; export const add = (n: number) => n + 2`)
	check("main required pattern private imported ERR_PACKAGE_PATH_NOT_EXPORTED",
		"a.js", `L(require('old'), require('@s/new'), require('@s/new/x/one'), require('#own')); import('@s/new').then((m) => L(m.default)).then(() => require('@s/new/r.js')).catch((error) => L(error.code))`,
		"package.json", `{"imports": {"#own": {"browser": "./no.js", "node": "./own.js"}}}`, "own.js", `module.exports = 'private'`,
		"node_modules/old/package.json", `{"main": "lib/main"}`, "node_modules/old/lib/main.js", `module.exports = 'main'`,
		"node_modules/@s/new/package.json", `{"exports": {".": {"types": "./no", "import": "./i.mjs", "default": "./r.js"}, "./x/*": "./parts/*.js"}}`,
		"node_modules/@s/new/i.mjs", `export default 'imported'`, "node_modules/@s/new/r.js", `module.exports = 'required'`, "node_modules/@s/new/parts/one.js", `module.exports = 'pattern'`)

	check("t1 t2 t3 t4 t5 t6 AbortError t7 t8", "a.js", `const stop = new AbortController();
		require('timers/promises').setTimeout(99, 0, { signal: stop.signal }).catch((error) => L(error.name));
		for (let i = 1, p = Promise.resolve(); i <= 8; i++) p = p.then(() => L('t' + i)); stop.abort()`)
}

func TestALogInAnotherFileIsAttributedToIt(t *testing.T) {
	logs := expectFiles(t, model.Node, "b a", "a.js", `require('./b'); L('a')`, "b.js", "\nL('b')").Orders[0].Logs
	if span := logs[0].Span; filepath.Base(span.File) != "b.js" || span.Start.Line != 2 {
		t.Errorf("got %+v", span)
	}
}

func TestRealPackagesPrintWhatNodePrints(t *testing.T) {
	node, npm, folder := realtest.Node24.Path(t), realtest.Npm.Path(t), t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/packages")); err != nil {
		t.Fatal(err)
	}
	install := exec.Command(npm, "install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", "--fetch-retries=1")
	if output, err := install.CombinedOutput(); err != nil {
		realtest.Missing(t, &exec.Error{Name: "npm install: " + string(output), Err: err})
	}
	for _, name := range []string{"p-limit.mjs", "async.js", "rxjs.js", "rxjs.mjs", "express-and-axios.js", "validators.mjs", "ws.js"} {
		if err := simtest.CompareFile(node, model.Node, filepath.Join(folder, name)); err != nil {
			t.Error(err)
		}
	}
}
