package lsp

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"loop-lsp/internal/document"
	"loop-lsp/internal/testkit/fakeeditor"
)

const twoBlocks = "```js\nconsole.log('first')\n```\n\nProse.\n\n```js\nconsole.log('second')\n```\n"

type timelineCommand struct {
	Command   string `json:"command"`
	Arguments []any  `json:"arguments"`
}

// timelineCommandsAt returns the commands of the source actions on a line.
func timelineCommandsAt(t *testing.T, editor *fakeeditor.Editor, buffer *fakeeditor.Buffer, line int) (found []timelineCommand) {
	t.Helper()
	place := fakeeditor.Position{Line: line}
	params := buffer.Params(object{"range": fakeeditor.Range{Start: place, End: place}, "context": object{"diagnostics": []any{}, "only": []string{"source"}}})
	var actions []struct{ Command *timelineCommand }
	check(t, editor.Request("textDocument/codeAction", params).Wait(&actions))
	for _, action := range actions {
		if action.Command != nil {
			found = append(found, *action.Command)
		}
	}
	return found
}

func TestTheTimelineIsOfTheUnsavedBlockAtThePosition(t *testing.T) {
	editor := startEditor(t, fakeeditor.Options{})
	buffer := editor.Open("post.md", twoBlocks)
	var page struct{ HTML, Data string }
	request := func() error {
		return editor.Request("loopLsp/timeline", buffer.Params(object{"position": fakeeditor.Position{Line: 7}})).Wait(&page)
	}
	check(t, request())
	if !strings.Contains(page.Data, `"text":"second"`) || strings.Contains(page.Data, `"text":"first"`) || !strings.Contains(page.HTML, page.Data) {
		t.Errorf("the data is %s", page.Data)
	}
	for text, want := range map[string]string{"Prose.": "no js, ts or html code", "```js\nf(;\n```": "syntax error on line 2"} {
		buffer.SetText(text)
		if err := request(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error for %q is %v, want %q", text, err, want)
		}
	}
}

func TestTheTimelineActionSavesAndOpensThePage(t *testing.T) {
	cache := t.TempDir()
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, cache)
	}
	for method, capabilities := range map[string]object{
		"window/showDocument": {"textDocument": bareActions, "window": object{"showDocument": object{"support": true}}},
		"window/showMessage":  {"textDocument": bareActions},
	} {
		editor := startEditor(t, fakeeditor.Options{Capabilities: capabilities})
		editor.Answer("window/showDocument", object{"success": true})
		buffer := editor.Open("post.md", twoBlocks)
		if inProse := timelineCommandsAt(t, editor, buffer, 4); len(inProse) != 0 {
			t.Errorf("prose is offered %v", inProse)
		}
		var uri string
		check(t, editor.Request("workspace/executeCommand", timelineCommandsAt(t, editor, buffer, 7)[0]).Wait(&uri))
		path, _ := document.PathOfURI(uri)
		page, err := os.ReadFile(document.SystemPath(path))
		check(t, err)
		if !strings.HasPrefix(document.SystemPath(path), cache) || !strings.Contains(string(page), `"text":"second"`) {
			t.Errorf("%s is not the second block's page in the cache", uri)
		}
		message, err := editor.Await(method, nil)
		check(t, err)
		var told struct {
			URI, Message string
			External     bool
		}
		check(t, json.Unmarshal(message.Params, &told))
		if isShown := told.URI == uri && told.External; !isShown && !strings.HasSuffix(told.Message, document.SystemPath(path)) {
			t.Errorf("%s has the parameters %s", method, message.Params)
		}
	}
}

func TestTheTimelineActionRunsTheClientsOwnCommand(t *testing.T) {
	editor := startEditor(t, fakeeditor.Options{InitializationOptions: object{"timelineCommand": "own.show"}})
	if found := timelineCommandsAt(t, editor, editor.Open("a.js", "console.log(1)"), 0); len(found) != 1 || found[0].Command != "own.show" {
		t.Errorf("the commands are %v", found)
	}
	if found := timelineCommandsAt(t, editor, editor.Open("quiet.js", "let a = 1"), 0); len(found) != 0 {
		t.Errorf("a file that prints nothing is offered %v", found)
	}
}
