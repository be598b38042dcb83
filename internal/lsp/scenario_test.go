package lsp

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"loop-lsp/internal/testkit/fakeeditor"
)

var update = flag.Bool("update", false, "rewrite the scenarios with what the server says")

// TestScenarios plays each archive in testdata/scenarios against the real server.
//
// A section whose name starts with ">" is a step, and its content is what the step must show. Any
// other section writes a file of the workspace. A step names a file, which is opened on first use,
// and a place as the quoted text that starts there:
//
//	> hints FILE                  the text, with its «hints» spliced in
//	> hover FILE "PLACE"          the hover, under the text that it is about
//	> diagnostics FILE            each finding, with its related places
//	> status FILE
//	> order FILE ["PLACE"]
//	> commands FILE "PLACE"       the titles of the actions that show something
//	> actions FILE "PLACE"        the titles of the actions that edit
//	> apply FILE "PLACE" "TITLE"  the text after the action whose title starts so
//	> replace FILE "OLD" "NEW"    an incremental edit; retype sends the whole text
//	> open FILE, > save FILE, > close FILE
//	> settings "JSON"
//	> plain                       as the first step: an editor with no capability but code actions
//
// Every scenario is played a second time with CRLF line ends in a folder with an awkward name, and
// must show the same. `go test ./internal/lsp -run Scenarios -update` rewrites the steps' content.
func TestScenarios(t *testing.T) {
	names, err := filepath.Glob("testdata/scenarios/*.txtar")
	check(t, err)
	for _, name := range names {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(name)
			check(t, err)
			play(t, archive, "workspace", "\n", *update)
			if *update {
				check(t, os.WriteFile(name, txtar.Format(archive), 0o644))
			}
			if !t.Failed() {
				play(t, archive, "事件 循环 #1 (100%)", "\r\n", false)
			}
		})
	}
}

type scenario struct {
	*testing.T
	folder, lineBreak string
	editor            *fakeeditor.Editor
	buffers           map[string]*fakeeditor.Buffer
}

var wordPattern = regexp.MustCompile("\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`|\\S+")

func play(t *testing.T, archive *txtar.Archive, folderName, lineBreak string, record bool) {
	scenario := &scenario{T: t, folder: filepath.Join(t.TempDir(), folderName), lineBreak: lineBreak, buffers: map[string]*fakeeditor.Buffer{}}
	for index, section := range archive.Files {
		step, isStep := strings.CutPrefix(section.Name, ">")
		if !isStep {
			scenario.write(section.Name, strings.ReplaceAll(string(section.Data), "\n", lineBreak))
			continue
		}
		words := wordPattern.FindAllString(step, -1)
		for index, word := range words {
			if unquoted, err := strconv.Unquote(word); err == nil {
				words[index] = strings.ReplaceAll(unquoted, "\n", lineBreak)
			}
		}
		got := strings.ReplaceAll(scenario.step(words[0], words[1:]), "\r\n", "\n")
		got = strings.NewReplacer(scenario.editor.URI("."), "file:///workspace", filepath.ToSlash(scenario.folder), "/workspace").Replace(got)
		if got != "" && !strings.HasSuffix(got, "\n") {
			got += "\n"
		}
		if record {
			archive.Files[index].Data = []byte(got)
		} else if got != string(section.Data) {
			t.Errorf("%s, with %q line ends, shows\n%s\nwant\n%s", section.Name, lineBreak, got, section.Data)
		}
	}
}

func (scenario *scenario) write(name, content string) {
	writeFile(scenario, scenario.folder, name, content)
	if scenario.editor != nil {
		scenario.editor.Notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": scenario.editor.URI(name), "type": 2}}})
	}
}

func (scenario *scenario) step(verb string, arguments []string) string {
	if scenario.editor == nil {
		options := fakeeditor.Options{Folder: scenario.folder, InitializationOptions: object{"statusNotifications": true}}
		if verb == "plain" {
			options.Capabilities = object{"textDocument": bareActions}
		}
		scenario.editor = startEditor(scenario, options)
	}
	switch verb {
	case "plain":
		return ""
	case "settings":
		scenario.editor.Notify("workspace/didChangeConfiguration", object{"settings": object{"loopLsp": json.RawMessage(arguments[0])}})
		return ""
	}

	name, buffer := arguments[0], scenario.open(arguments[0])
	offset := 0
	if len(arguments) > 1 {
		if offset = strings.Index(buffer.Text.String(), arguments[1]); offset < 0 {
			scenario.Fatalf("%s has no %q", name, arguments[1])
		}
	}
	switch verb {
	case "hints":
		return scenario.hints(buffer)
	case "hover":
		return scenario.hover(buffer, offset)
	case "diagnostics":
		return scenario.diagnostics(name)
	case "status":
		var status statusParams
		scenario.awaitFresh(name, "loopLsp/status", &status)
		return strings.TrimSpace(status.Text + "\n" + status.Detail)
	case "order":
		var order struct{ Text string }
		check(scenario, scenario.editor.Request("loopLsp/order", buffer.Params(object{"position": buffer.Position(offset)})).Wait(&order))
		return order.Text
	case "actions":
		var titles []string
		for _, action := range scenario.actions(buffer, offset) {
			titles = append(titles, action.Title)
		}
		return strings.Join(titles, "\n")
	case "commands":
		return scenario.commands(buffer, offset)
	case "apply":
		return scenario.apply(buffer, offset, arguments[2])
	case "replace":
		buffer.Replace(offset, offset+len(arguments[1]), arguments[2])
	case "retype":
		buffer.SetText(strings.Replace(buffer.Text.String(), arguments[1], arguments[2], 1))
	case "save":
		writeFile(scenario, scenario.folder, name, buffer.Text.String())
		scenario.editor.Notify("textDocument/didSave", buffer.Params(nil))
	case "close":
		buffer.Close()
		delete(scenario.buffers, name)
	case "open":
	default:
		scenario.Fatalf("unknown step %q", verb)
	}
	return ""
}

func (scenario *scenario) open(name string) *fakeeditor.Buffer {
	if scenario.buffers[name] == nil {
		content, err := os.ReadFile(filepath.Join(scenario.folder, name))
		check(scenario, err)
		scenario.buffers[name] = scenario.editor.Open(name, string(content))
	}
	return scenario.buffers[name]
}

// awaitFresh gets a notification about a document as it is now. One that follows a change of
// settings or of another file has the same version as the one before, so it makes an empty edit.
func (scenario *scenario) awaitFresh(name, method string, params any) {
	buffer := scenario.buffers[name]
	buffer.Replace(0, 0, "")
	check(scenario, buffer.AwaitCurrent(method, params))
}

func (scenario *scenario) hints(buffer *fakeeditor.Buffer) string {
	hints, err := buffer.Hints()
	check(scenario, err)
	if len(hints) == 0 {
		return "no hints"
	}
	text := buffer.Text.String()
	for _, hint := range slices.Backward(hints) {
		offset := buffer.Offset(hint.Position)
		if buffer.Position(offset) != hint.Position {
			scenario.Errorf("the hint %q is outside the text, at %v", hint.Label, hint.Position)
		}
		text = text[:offset] + "«" + hint.Label + "»" + text[offset:]
	}
	return text
}

func textOf(buffer *fakeeditor.Buffer, place fakeeditor.Range) string {
	return buffer.Text.String()[buffer.Offset(place.Start):buffer.Offset(place.End)]
}

func (scenario *scenario) hover(buffer *fakeeditor.Buffer, offset int) string {
	var hover *fakeeditor.Hover
	check(scenario, buffer.RequestHover(offset).Wait(&hover))
	if hover == nil {
		return "no hover"
	}
	return fmt.Sprintf("«%s» in %s\n%s", textOf(buffer, hover.Range), hover.Contents.Kind, hover.Contents.Value)
}

func (scenario *scenario) diagnostics(name string) string {
	var published struct {
		Diagnostics []struct {
			Range              fakeeditor.Range
			Severity           int
			Code, Message      string
			RelatedInformation []struct {
				Message  string
				Location struct {
					URI   string
					Range fakeeditor.Range
				}
			}
		}
	}
	awaitBugs(scenario, scenario.editor, scenario.buffers[name])
	scenario.awaitFresh(name, "textDocument/publishDiagnostics", &published)
	if len(published.Diagnostics) == 0 {
		return "no diagnostics"
	}
	buffer := scenario.buffers[name]
	var text strings.Builder
	for _, diagnostic := range published.Diagnostics {
		severity := []string{"", "error", "warning", "information", "hint"}[diagnostic.Severity]
		fmt.Fprintf(&text, "line %d «%s» %s %s\n  %s\n",
			diagnostic.Range.Start.Line+1, textOf(buffer, diagnostic.Range), severity, diagnostic.Code, diagnostic.Message)
		for _, related := range diagnostic.RelatedInformation {
			place := related.Location.URI
			if place == buffer.URI {
				place = "«" + textOf(buffer, related.Location.Range) + "»"
			}
			fmt.Fprintf(&text, "  see line %d %s: %s\n", related.Location.Range.Start.Line+1, place, related.Message)
		}
	}
	return text.String()
}

type textEdit struct {
	Range   fakeeditor.Range
	NewText string
}

type editingAction struct {
	Title string
	Edit  *struct {
		Changes         map[string][]textEdit
		DocumentChanges []struct {
			TextDocument struct {
				URI     string
				Version int
			}
			Edits []textEdit
		}
	}
}

func (scenario *scenario) actions(buffer *fakeeditor.Buffer, offset int) []editingAction {
	awaitBugs(scenario, scenario.editor, buffer)
	cursor := fakeeditor.Range{Start: buffer.Position(offset), End: buffer.Position(offset)}
	params := buffer.Params(object{"range": cursor, "context": object{"diagnostics": []any{}}})
	var actions []editingAction
	check(scenario, scenario.editor.Request("textDocument/codeAction", params).Wait(&actions))
	return slices.DeleteFunc(actions, func(action editingAction) bool { return action.Edit == nil })
}

func (scenario *scenario) apply(buffer *fakeeditor.Buffer, offset int, title string) string {
	actions := scenario.actions(buffer, offset)
	index := slices.IndexFunc(actions, func(action editingAction) bool { return strings.HasPrefix(action.Title, title) })
	if index < 0 {
		scenario.Fatalf("no action starts with %q among %v", title, actions)
	}
	edits := actions[index].Edit.Changes[buffer.URI]
	for _, change := range actions[index].Edit.DocumentChanges {
		if change.TextDocument.URI != buffer.URI || change.TextDocument.Version != buffer.Version {
			scenario.Errorf("the edit is for %v", change.TextDocument)
		}
		edits = change.Edits
	}
	for _, edit := range slices.Backward(edits) {
		buffer.Replace(buffer.Offset(edit.Range.Start), buffer.Offset(edit.Range.End), edit.NewText)
	}
	if text := buffer.Text.String(); strings.Count(text, "\n") != strings.Count(text, scenario.lineBreak) {
		scenario.Errorf("the edit mixed line ends: %q", text)
	}
	return buffer.Text.String()
}

func (scenario *scenario) commands(buffer *fakeeditor.Buffer, offset int) (titles string) {
	cursor := fakeeditor.Range{Start: buffer.Position(offset), End: buffer.Position(offset)}
	params := buffer.Params(object{"range": cursor, "context": object{"diagnostics": []any{}, "only": []string{"source"}}})
	var actions []struct{ Title string }
	check(scenario, scenario.editor.Request("textDocument/codeAction", params).Wait(&actions))
	for _, action := range actions {
		titles += action.Title + "\n"
	}
	return titles
}
