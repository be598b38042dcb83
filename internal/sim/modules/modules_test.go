package modules_test

import (
	"testing"

	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/realtest"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// summary adds to simtest's the foreign API, and a question mark for a run with an assumption.
func summary(result trace.Result) string {
	text := simtest.Summary(result)
	if len(result.Orders) > 0 && result.Orders[0].ForeignAPI != "" {
		return "foreign " + result.Orders[0].ForeignAPI
	} else if len(result.Orders) > 0 && len(result.Orders[0].Assumptions) > 0 {
		text += "?"
	}
	return text
}

func expect(t *testing.T, model trace.Model, want string, namesAndTexts ...string) {
	t.Helper()
	if got := summary(simtest.File(t, model, simtest.Write(t, namesAndTexts...))); got != want {
		t.Errorf("%s under %s\n got: %s\nwant: %s", namesAndTexts[1], model, got, want)
	}
}

func expectInBoth(t *testing.T, want string, namesAndTexts ...string) {
	t.Helper()
	expect(t, model.Browser, want, namesAndTexts...)
	expect(t, model.Node, want, namesAndTexts...)
}

const vite = `{"devDependencies": {"vite": "7"}}`

func TestRequireAsNodeHasIt(t *testing.T) {
	files := []string{"main.js", `
		const fails = (load) => { try { load() } catch (error) { return error.code } };
		const names = (list) => list.map(({ filename }) => filename.split('/').pop()).join();
		console.log(require('optional'), fails(() => require('./throws')), fails(() => require('./cycle.mjs')));
		require('./data.json'); require('./child');
		console.log(names(module.children), names(require.cache[require.resolve('./child')].children));
		const marked = require('./default.mjs');
		console.log(marked === require('./default.mjs'), Object.keys(marked).join(), Object.keys(require('./named.mjs')).join(), require('./whole.mjs'));
		try { require('./none') } catch (error) { console.log(error.message.replaceAll(__dirname, '')) }`,
		"node_modules/optional/index.js", `try { require('missing') } catch (error) { module.exports = error.code }`,
		"throws.js", `throw { code: 'own' }`, "data.json", "1", "child.js", `require('./data.json')`,
		"cycle.mjs", `import './back.cjs'`, "back.cjs", `require('./cycle.mjs')`,
		"default.mjs", `export default 1`, "named.mjs", `export const a = 1`, "whole.mjs", `const all = 7; export { all as 'module.exports' }`,
	}
	expect(t, model.Node, "MODULE_NOT_FOUND own ERR_REQUIRE_CYCLE_MODULE index.js,data.json,child.js data.json "+
		"true __esModule,default a 7 Cannot find module './none'\nRequire stack:\n- /main.js", files...)
	if err := simtest.CompareFile(realtest.Node24.Path(t), model.Node, simtest.Write(t, files...)); err != nil {
		t.Error(err)
	}
}

func TestImportAsNodeHasIt(t *testing.T) {
	files := []string{"main.mjs", `
		import './url.mjs?a'; import './url.mjs?a'; import './url.mjs#b'; import { late } from './late.cjs'; import compiled from './compiled.cjs';
		const commented = /*
import nothing from "./none.mjs";
		*/ { import(name) { return name + 'import(' } };
		await 0;
		console.log(late, typeof compiled, commented.import('method '), import.meta.resolve('./none').endsWith('/none'));
		for (const name of ['./none.mjs', './folder', { toString: () => './late.cjs' }]) console.log(await import(await name).then(() => 'found', (error) => error.code))`,
		"url.mjs", `console.log(import.meta.url.split('.mjs')[1])`, "folder/index.js", "",
		"late.cjs", `exports.late = 1; queueMicrotask(() => exports.late = 2)`, "compiled.cjs", `exports.__esModule = true; exports.default = 1`,
	}
	expect(t, model.Node, "?a #b 1 object method import( true ERR_MODULE_NOT_FOUND ERR_UNSUPPORTED_DIR_IMPORT found?", files...)
	if err := simtest.CompareFile(realtest.Node24.Path(t), model.Node, simtest.Write(t, files...)); err != nil {
		t.Error(err)
	}
}

func TestValidCodeIsNotBlamed(t *testing.T) {
	const compiled = `{"compilerOptions": {"module": "commonjs"}}`
	expect(t, model.Node, "[unmodelled: ./made is not among the workspace's files]", "a.ts", `import './made'`, "tsconfig.json", compiled)
	expect(t, model.Node, "[unmodelled: the package left-out is not installed]", "a.js", `try { require('left-out') } catch {}`)
	expectInBoth(t, "[unmodelled: only the project's own build knows where @/store leads]", "a.js", `import '@/store'`)
	expectInBoth(t, "[unmodelled: A.vue is a component, which only its framework can compile]", "a.ts", `import './A.vue'`, "A.vue", "")
	expect(t, model.Node, "[unmodelled: ./auth is not among the workspace's files]", "a.md", "```js\nrequire('./auth')\n```")
	expect(t, model.Node, "1", "a.md", "```js\nexport {}; console.log(await 1)\n```", "package.json", `{"type": "commonjs"}`)
	// CommonJS could not be made of these, so tsc is not what runs them.
	expect(t, model.Node, "1", "a.ts", `console.log(await 1)`, "tsconfig.json", compiled)
	expect(t, model.Node, "string", "a.ts", `console.log(typeof import.meta.url)`, "tsconfig.json", compiled)
	expect(t, model.Node, "[syntax-error: import and export are only valid in an ES module]", "a.js", `export {}`, "package.json", `{"type": "commonjs"}`)
}

func TestBundledCode(t *testing.T) {
	expectInBoth(t, "title /logo.svg text 1 2 inner", "a.js", `import './a.css'; import styles from './a.module.scss'; import logo from './logo.svg';
		import text from './a.txt?raw'; import { one } from './data.json'; import two from './lib'; import inner from 'compiled';
		console.log(styles.title, logo, text, one, two, inner)`, "package.json", vite, "a.txt", "text", "data.json", `{"one": 1}`,
		"lib/index.ts", `export default 2 as number`, "node_modules/compiled/index.js", `exports.__esModule = true; exports.default = 'inner'`)
	expectInBoth(t, "b", "a.jsx", `export {}; console.log(<b />)`, "package.json", `{"dependencies": {"react": "19"}}`,
		"node_modules/react/package.json", `{"exports": {"./jsx-runtime": "./jsx.js"}}`, "node_modules/react/jsx.js", `exports.jsx = (tag) => tag`)
	expectInBoth(t, "b", "a.tsx", `const h = (tag: string) => tag; console.log(<b />)`, "tsconfig.json", `{"compilerOptions": {"jsx": "react", "jsxFactory": "h"}}`)

	library := []string{"node_modules/both/package.json", `{"main": "node.js", "browser": {"./node.js": "./page.js", "fs": false}}`,
		"node_modules/both/node.js", `exports.where = 'node'; exports.Server = class {}`,
		"node_modules/both/page.js", `exports.where = [typeof process, process.env.NODE_ENV, typeof require('fs')].join()`}
	expect(t, model.Browser, "undefined,development,object", append([]string{"a.js", `import { where } from 'both'; console.log(where)`}, library...)...)
	expect(t, model.Browser, "[unmodelled: the browser's build of both has no Server]", append([]string{"a.js", `import { Server } from 'both'; new Server()`}, library...)...)
	expect(t, model.Browser, "foreign fs", "a.js", `import 'server'`, "node_modules/server/index.js", `require('fs')`)
	expect(t, model.Browser, "1", "a.js", `console.log(require('./b'))`, "b.js", `module.exports = 1`, "package.json", vite)
	expect(t, model.Browser, "foreign require", "a.js", `require('./b')`, "b.js", "")
}

func TestImportMaps(t *testing.T) {
	expect(t, model.Browser, "top scoped top top", "a.html", `<script type="importmap">
		{"imports": {"name": "./top.js", "lib/": "/lib/", "./old.js": "./top.js"}, "scopes": {"/lib/": {"name": "./scoped.js"}}}</script>
		<script type="importmap">{"imports": {"name": "./scoped.js", "later": "./top.js"}}</script>
		<script type="module">import a from 'name'; import b from 'lib/b.js'; import c from './old.js'; import d from 'later'; console.log(a, b, c, d)</script>`,
		"top.js", `export default 'top'`, "scoped.js", `export default 'scoped'`, "lib/b.js", `export { default } from 'name'`)
	expect(t, model.Browser, "[unmodelled: a module at an address (\"https://cdn.test/a.js\") is not modelled]", "a.html",
		`<script type="importmap">{"imports": {"a": "https://cdn.test/a.js"}}</script><script type="module">import 'a'</script>`)
}

func TestAssumedValues(t *testing.T) {
	expectInBoth(t, "development true vite_url?", "a.js", `const { MODE, DEV } = import.meta.env; console.log(MODE, DEV, import.meta.env.VITE_URL.toLowerCase())`)
	expect(t, model.Browser, "development undefined?", "a.js", `document.title; console.log(process.env.NODE_ENV, typeof process)`)
	expect(t, model.Browser, "foreign process", "a.js", `console.log(process.env.PORT)`)
	expect(t, model.Browser, "foreign process", "a.js", `document.title; process.nextTick(() => {})`)

	expectInBoth(t, "v VERSION [ VERSION.major ]?", "a.ts", "declare const VERSION: string; declare function track(...all: unknown[]): void; track(1); console.log(`v ${VERSION}`, [VERSION.major])")
	expectInBoth(t, "1?", "a.ts", `new Ambient.Thing().start(() => console.log(2)); console.log(1)`, "tsconfig.json", "{}")
	expectInBoth(t, "undefined undefined", "a.ts", `declare const Deno: unknown; console.log(typeof Deno, globalThis.other)`)
	expectInBoth(t, "1 [unmodelled: load() is defined elsewhere, so nothing says when it settles]?", "a.ts", `declare function load(): Promise<1>; console.log(1); await load()`)
	expectInBoth(t, "[threw: ReferenceError: VERSION is not defined]", "a.ts", "// declare const VERSION: string\nconsole.log(VERSION)")
	expect(t, model.Node, "foreign document", "a.ts", `document.title`, "tsconfig.json", "{}")
}

func TestComponents(t *testing.T) {
	script := func(text string) string { return `<script setup lang="ts">` + text + `</script>` }
	expectInBoth(t, "2 1", "a.vue", script(`import B from './B.vue'; const props = defineProps<{ a: 1 }>(); setTimeout(() => console.log(1)); console.log(2)`), "B.vue", "")
	expectInBoth(t, "1?", "a.vue", script(`const { a } = withDefaults(defineProps(), {}); useHead({ title: a.trim() }); console.log(1)`))
	expectInBoth(t, "[unmodelled: its framework runs this script while it mounts the component, which is not modelled]", "a.vue", script(`import { ref } from 'vue'`))
	expectInBoth(t, "1", "a.svelte", `<script>let count = $state(0); count++; console.log(count)</script>`)
	expectInBoth(t, "first 4?", "a.svelte", `<script>let count = 1; $: double = count * 2; $: console.log(double); count++; console.log('first')</script>`)
	expectInBoth(t, "[unmodelled: without its props and its framework, this script stops at TypeError: Cannot read properties of undefined (reading 'id')]",
		"a.svelte", `<script>export let user; user.id</script>`)
}

func TestOnlyWhatCannotRunIsUnreached(t *testing.T) {
	const emitter = `const emitter = new (require('events'))(); emitter.on('a', () => console.log(1));`
	for _, test := range []struct {
		model       trace.Model
		source      string
		isUnreached bool
	}{
		{model.Node, `clearTimeout(setTimeout(() => console.log(1)))`, true},
		{model.Node, emitter, true},
		{model.Node, `export const a = 1; if (!a) console.log(1)`, true},
		{model.Node, emitter + `module.exports = emitter`, false},
		{model.Node, emitter + `exports.emitter = emitter`, false},
		{model.Node, `export function f(flag) { if (flag) console.log(1) } f()`, false},
		{model.Node, `if (process.env.DEBUG) console.log(1)`, false},
		{model.Node, `if (Date.now() > 2e12) console.log(1)`, false},
		{model.Node, `process.on('SIGINT', () => console.log(1))`, false},
		{model.Browser, `if (localStorage.getItem('token')) console.log(1)`, false},
		{model.Browser, `if (new Date().getDay() === 1) console.log(1)`, false},
		{model.Browser, `addEventListener('online', () => console.log(1))`, false},
	} {
		if got := len(simtest.Source(t, test.model, test.source).Reachable) > 0; got != test.isUnreached {
			t.Errorf("%s under %s: unreached is %v", test.source, test.model, got)
		}
	}
}
