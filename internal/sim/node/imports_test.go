package node_test

import (
	"strings"
	"testing"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/simtest"
)

func TestImportsThatNodeRefuses(t *testing.T) {
	for source, want := range map[string]string{
		"import data from './a.json' with { type: 'json' }":          "",
		"import data from './a.json'":                                `needs an import attribute of "type: json"`,
		"import { a } from './a.json' with { type: 'json' }":         "does not provide an export named 'a'",
		"import('./a.json').catch(({ code }) => console.log(code))":  "ERR_IMPORT_ATTRIBUTE_MISSING",
		"const name = './a.json'; import(name)":                      "The import of a.json has the attribute",
		"import all, { a, b, c } from './listed.cjs'":                "",
		"import { d } from './listed.cjs'":                           "Node finds the export d",
		"import { a } from './assigned.cjs'":                         "",
		"import './hidden.cjs'; import { a } from './hidden.cjs'; a": "Node finds the export a",
		"import * as all from './hidden.cjs'":                        "Each property of hidden.cjs",
	} {
		result := simtest.File(t, model.Node, simtest.Write(t, "main.mjs", source, "a.json", `{"a": 1}`,
			"listed.cjs", "const a = 1; module.exports = { a, b: a, c() {}, d: 1 }", "assigned.cjs", "exports.a = 1",
			"hidden.cjs", "const all = { a: 1 }; module.exports = all"))
		got := simtest.Summary(result)
		for _, assumption := range result.Orders[0].Assumptions {
			got += message.Plain(assumption.Reason)
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s\n got: %s\nwant: %s", source, got, want)
		}
	}
}
