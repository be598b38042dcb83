package recorder_test

import (
	"regexp"
	"strings"
	"testing"

	"loop-lsp/internal/testkit/realtest"
	"loop-lsp/internal/testkit/recorder"
	"loop-lsp/internal/testkit/simtest"
)

func TestRecordsEachRuntime(t *testing.T) {
	realtest.NewDriver(t)
	realtest.Node10.Path(t)
	records, err := recorder.Case(simtest.Write(t, "café 1.js", `// models: browser node node10
// races: node
// loop-lsp: click body > button
if (typeof document === 'undefined') console.log('<node>\nlines');
else document.body.appendChild(document.createElement('button')).onclick = () => console.log('click', 1);
throw new Error('the end');
`), 2)
	if err != nil {
		t.Fatal(err)
	}
	content, err := recorder.Encode(records)
	if err != nil {
		t.Fatal(err)
	}
	want := `{
 "browser": {"runtime":"chromium ","race":false,"orders":[{"count":2,"lines":["click 1"],"threw":true}]},
 "node": {"runtime":"node v","race":true,"orders":[{"count":2,"lines":["<node>","lines"],"threw":true}]},
 "node10": {"runtime":"node v","race":false,"orders":[{"count":2,"lines":["<node>","lines"],"threw":true}]}
}
`
	if got := regexp.MustCompile(`\d+(\.\d+)+`).ReplaceAllString(string(content), ""); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestRefusesABadCase(t *testing.T) {
	for source, want := range map[string]string{"1": "// models:", "// models: deno": `no model named "deno"`} {
		if _, err := recorder.Case(simtest.Write(t, "case.js", source), 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", source, err)
		}
	}
}
