package lsp

import (
	"os"
	"strings"
	"testing"

	"loop-lsp/internal/document"
	"loop-lsp/internal/testkit/fakeeditor"
)

const staleSearch = `import { get } from './http.js';
export const state = {};
export async function search(text) {
  const found = await get(text);
  state.found = found;
}
`

// awaitBugs returns once the bugs of a buffer are published, since a request for fixes waits for them.
func awaitBugs(t testing.TB, editor *fakeeditor.Editor, buffer *fakeeditor.Buffer) {
	t.Helper()
	params := buffer.Params(object{"range": fakeeditor.Range{}, "context": object{"diagnostics": []any{}, "only": []string{"quickfix"}}})
	check(t, editor.Request("textDocument/codeAction", params).Wait(nil))
}

type shownBug struct {
	Code            string
	Range           fakeeditor.Range
	CodeDescription struct{ Href string }
}

func nextDiagnostics(t *testing.T, buffer *fakeeditor.Buffer) []shownBug {
	t.Helper()
	var published struct{ Diagnostics []shownBug }
	check(t, buffer.AwaitCurrent("textDocument/publishDiagnostics", &published))
	return published.Diagnostics
}

func TestBugsComeAfterTheHintsAndStayWhileTyping(t *testing.T) {
	editor := startEditor(t, fakeeditor.Options{})
	buffer := editor.Open("search.js", staleSearch)
	if first := nextDiagnostics(t, buffer); len(first) != 0 {
		t.Fatalf("the first diagnostics waited for the bugs: %v", first)
	}
	if second := nextDiagnostics(t, buffer); len(second) != 1 || second[0].Range.Start.Line != 4 {
		t.Fatalf("the second diagnostics are %v", second)
	}
	offset := 0
	for _, key := range []string{"\n", "f(", "x", ");", "\n"} {
		buffer.Replace(offset, offset, key)
		offset += len(key)
		shown := nextDiagnostics(t, buffer)
		if len(shown) != 1 || textOf(buffer, shown[0].Range) != "state.found = found" {
			t.Fatalf("after %q the diagnostics are %v", key, shown)
		}
	}
}

func TestABugLinksToItsPage(t *testing.T) {
	cache := t.TempDir()
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, cache)
	}
	editor := startEditor(t, fakeeditor.Options{Capabilities: object{"textDocument": object{"publishDiagnostics": object{"codeDescriptionSupport": true}}}})
	buffer := editor.Open("search.js", staleSearch)
	nextDiagnostics(t, buffer)
	path, _ := document.PathOfURI(nextDiagnostics(t, buffer)[0].CodeDescription.Href)
	page, err := os.ReadFile(document.SystemPath(path))
	check(t, err)
	if !strings.HasPrefix(string(page), "# stale-response") {
		t.Errorf("the page is\n%s", page)
	}
}

func TestTheWitnessOpensInTheTimeline(t *testing.T) {
	editor := startEditor(t, fakeeditor.Options{InitializationOptions: object{"timelineCommand": "own.timeline"}})
	buffer := editor.Open("search.js", staleSearch)
	line := fakeeditor.Position{Line: 4}
	var actions []struct{ Command *timelineCommand }
	params := buffer.Params(object{"range": fakeeditor.Range{Start: line, End: line}, "context": object{"diagnostics": []any{}, "only": []string{"quickfix"}}})
	check(t, editor.Request("textDocument/codeAction", params).Wait(&actions))
	if len(actions) == 0 || actions[0].Command == nil || actions[0].Command.Command != "own.timeline" {
		t.Fatalf("the actions are %+v", actions)
	}
	var page struct{ Data string }
	check(t, editor.Request("loopLsp/timeline", actions[0].Command.Arguments[0]).Wait(&page))
	if !strings.Contains(page.Data, "outside") {
		t.Errorf("no outside call is in %s", page.Data)
	}
	buffer.SetText(strings.Replace(staleSearch, "state.found =", "return", 1))
	if err := editor.Request("loopLsp/timeline", actions[0].Command.Arguments[0]).Wait(&page); err == nil || !strings.Contains(err.Error(), "no longer") {
		t.Errorf("the error for a bug that is gone is %v", err)
	}
}
