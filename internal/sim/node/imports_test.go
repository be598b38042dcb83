package node_test

import (
	"fmt"
	"strings"
	"testing"

	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/realtest"
	"loop-lsp/internal/testkit/simtest"
)

func TestImportsThatNodeRefuses(t *testing.T) {
	for source, want := range map[string]string{
		"import data from './a.json' with { type: 'json' }":                                 "",
		"import data from './a.json' /* with { type: 'json' } */":                           "only with the attribute type: 'json'",
		"import { a } from './a.json' with { type: 'json' }":                                "does not provide an export named 'a'",
		"const name = './a.json'; import(name).catch(({ code }) => console.log(code))":      "ERR_IMPORT_ATTRIBUTE_MISSING",
		"const how = { with: { type: 'json' } }; import('./a.json', how).then(console.log)": "default",
		"import { a } from './hidden.cjs'":                                                  "Named export 'a' not found",
		"import './b'":                                                                      "only a bundler would load ./b",
	} {
		got := simtest.Summary(simtest.File(t, model.Node, simtest.Write(t, "main.mjs", source, "a.json", `{"a": 1}`, "b.js", "",
			"hidden.cjs", "const all = { a: 1 }; module.exports = all // exports.a = 1")))
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s\n got: %s\nwant: %s", source, got, want)
		}
	}
}

func TestTheNamesThatNodeFindsInCommonJS(t *testing.T) {
	files, wanted := []string{"main.mjs", "", "inner.cjs", "exports.inner = 1"}, []string{}
	for index, test := range [][2]string{
		{"exports.a = 1; module.exports['b'] = 2; exports['c' + ''] = 3; if (false) exports.d = 4", "a,b,d"},
		{"/* exports.a = 1 */ 'exports.b = 1'; (function (exports) { exports.c = 1 })({})", "c"},
		{"const a = 1; module.exports = { a, b: a, 'c': true, d() {}, e: a }", "a,b,c,d"},
		{"const a = 1; module.exports = { a: function () {}, b: a }", "a"},
		{"const a = 1; module.exports = { a, b: () => {}, c: a }", "a"},
		{"const a = 1; module.exports = { b: 1, a }", ""},
		{"const a = 1; module.exports = { ...require('./inner.cjs'), a }", "a,inner"},
		{"module.exports = require('./inner.cjs')", "inner"},
		{"module.exports = require('./inner.cjs'); module.exports = {}", ""},
		{"const __exportStar = () => {}; __exportStar(require('./inner.cjs'), exports)", "inner"},
		{"const a = 1; async function f() {} 0 && (module.exports = { a, f })", "a,f"},
		{"const o = {}; Object.defineProperty(exports, 'a', { value: 1 }); Object.defineProperty(exports, 'b', { enumerable: true, get: function () { return o.b } });" +
			"Object.defineProperty(exports, 'c', { enumerable: true, get: () => o.c })", "a,b"},
	} {
		files, wanted = append(files, fmt.Sprintf("f%d.cjs", index), test[0]), append(wanted, "("+test[1]+")")
		files[1] += fmt.Sprintf("import * as f%[1]d from './f%[1]d.cjs'; show(f%[1]d);\n", index)
	}
	files[1] += "function show(all) { console.log(`(${Object.keys(all).filter((name) => !/default|exports/.test(name))})`) }"
	main := simtest.Write(t, files...)
	if got, want := simtest.Summary(simtest.File(t, model.Node, main)), strings.Join(wanted, " "); got != want {
		t.Errorf(" got: %s\nwant: %s", got, want)
	}
	if err := simtest.CompareFile(realtest.Node24.Path(t), model.Node, main); err != nil {
		t.Error(err)
	}
}
