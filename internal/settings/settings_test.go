package settings

import (
	"reflect"
	"strings"
	"testing"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

func TestWith(t *testing.T) {
	unchanged := func(*Settings) {}
	for _, test := range []struct {
		object    string
		change    func(*Settings)
		complaint string
	}{
		{``, unchanged, ""},
		{`null`, unchanged, ""},
		{`[]`, unchanged, ""},
		{`{"loopLsp": [], "hints": false}`, unchanged, ""},
		{`{"serverPath": "x", "models": []}`, unchanged, ""},
		{`{"hints": false}`, func(s *Settings) { s.Hints = false }, ""},
		{`{"loopLsp": {"moduleKind": "module"}}`, func(s *Settings) { s.ModuleKind = "module" }, ""},
		{`{"findings": {"race": false}}`, func(s *Settings) { s.Findings.Race = false }, ""},
		{`{"models": ["node", "browser", "node"]}`, func(s *Settings) { s.Models = []trace.Model{model.Browser, model.Node} }, ""},
		{`{"models": ["deno", "node"]}`, func(s *Settings) { s.Models = []trace.Model{model.Node} }, `not "deno"`},
		{`{"models": "node"}`, unchanged, "loopLsp.models cannot be a JSON string"},
		{`{"moduleKind": "esm"}`, unchanged, `not "esm"`},
		{`{"hints": "no", "alwaysNameRuntimes": true}`, func(s *Settings) { s.AlwaysNameRuntimes = true }, "loopLsp.hints cannot be"},
	} {
		want := Default()
		test.change(&want)
		got, problems := Default().With([]byte(test.object))
		said := ""
		for _, problem := range problems {
			said += message.Plain(problem)
		}
		if !reflect.DeepEqual(got, want) || (said != "") != (test.complaint != "") || !strings.Contains(said, test.complaint) {
			t.Errorf("%s: got %+v, %s", test.object, got, said)
		}
	}
}
