package lsp

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/testkit/fakeeditor"
)

const racing = "setTimeout(() => console.log('a'))\nsetImmediate(() => console.log('b'))\n"

// change sends changes that the buffer itself does not follow.
func change(editor *fakeeditor.Editor, buffer *fakeeditor.Buffer, changes any) {
	buffer.Version++
	editor.Notify("textDocument/didChange", object{"textDocument": object{"uri": buffer.URI, "version": buffer.Version}, "contentChanges": changes})
}

func onLine(line, from, to int) fakeeditor.Range {
	return fakeeditor.Range{Start: fakeeditor.Position{Line: line, Character: from}, End: fakeeditor.Position{Line: line, Character: to}}
}

// Package document holds that the time is linear.
func TestReplaceAllOnTenThousandLines(t *testing.T) {
	t.Parallel()
	const lines = 10_000
	editor := startEditor(t, fakeeditor.Options{})
	buffer := editor.Open("a.js", "let n = 0\n"+strings.Repeat("// old\n", lines)+"if (n === 10000) console.log(n)\n")
	wantLabels(t, buffer, "not reached")
	var changes []object
	for line := lines; line > 0; line-- {
		changes = append(changes, object{"range": onLine(line, 0, len("// old")), "text": "n++"})
	}
	change(editor, buffer, changes)
	wantLabels(t, buffer, "both #1 sync")
}

func TestAnEditThatCannotBeAppliedLeavesNoHints(t *testing.T) {
	t.Parallel()
	editor := startEditor(t, fakeeditor.Options{InitializationOptions: object{"statusNotifications": true}})
	buffer := editor.Open("a.js", "")
	for _, faulty := range []any{
		[]object{{"range": onLine(-1, 0, 0), "text": "x"}},
		[]object{{"range": onLine(0, 0, 0), "text": "x"}, {"range": onLine(0, 0, 1)}},
		[]object{{"range": object{"start": object{}}, "text": "x"}},
		[]object{{"text": 5}},
		"everything",
	} {
		buffer.SetText(racing)
		change(editor, buffer, faulty)
		wantLabels(t, buffer, "")
		// What follows counts positions in a text that the server does not have.
		buffer.Replace(0, 0, oneLog)
		wantLabels(t, buffer, "")
		var published struct{ Diagnostics []any }
		var status statusParams
		check(t, buffer.AwaitCurrent("textDocument/publishDiagnostics", &published))
		check(t, buffer.AwaitCurrent("loopLsp/status", &status))
		if len(published.Diagnostics) > 0 || !strings.Contains(status.Detail, "could not be applied") {
			t.Errorf("after %v there is %v, and the status %q", faulty, published.Diagnostics, status.Detail)
		}
	}
	editor.Notify("textDocument/didSave", buffer.Params(object{"text": twoLogs}))
	wantLabels(t, buffer, twoHints)
	change(editor, buffer, nil)
	wantLabels(t, buffer, "")
	buffer.SetText(oneLog)
	wantLabels(t, buffer, "both #1 sync")
}

func TestTheServerEndsWithItsClientsProcess(t *testing.T) {
	t.Parallel()
	initialize := func(process *exec.Cmd) *fakeeditor.Connection {
		connection, err := fakeeditor.Connect(serverCommand(t))
		check(t, err)
		check(t, connection.Request("initialize", object{"processId": process.Process.Pid}).Wait(nil))
		return connection
	}
	// Any process can stand in for the client's. This one waits for its input.
	client, err := fakeeditor.Connect(serverCommand(t))
	check(t, err)
	orphan := initialize(client.Command)
	client.Hangup()
	// To this server the id means nothing, like that of an editor outside its container.
	contained := initialize(client.Command)
	if code, _ := orphan.WaitForExit(); code != 1 {
		t.Errorf("without its client, the server ends with code %d", code)
	}
	check(t, contained.Request("shutdown", nil).Wait(nil))
	contained.Hangup()
}

func TestFilesOnAShareImportEachOther(t *testing.T) {
	t.Parallel()
	connection, err := fakeeditor.Connect(serverCommand(t))
	check(t, err)
	defer connection.Hangup()
	folders := []object{{"uri": "file://wsl%24/Ubuntu/my%20app"}, {"uri": "file://server/share"}}
	check(t, connection.Request("initialize", object{"workspaceFolders": folders}).Wait(nil))
	editor := &fakeeditor.Editor{Connection: connection}
	for _, folder := range folders {
		imported := editor.OpenURI(fmt.Sprint(folder["uri"], "/first.mjs"), "", oneLog)
		importer := editor.OpenURI(fmt.Sprint(folder["uri"], "/main.mjs"), "", "import './first.mjs'\n"+oneLog)
		wantLabels(t, importer, "both #2 sync")
		imported.Replace(0, 0, oneLog)
		wantLabels(t, importer, "both #3 sync")
	}
}

func TestRelatedLocationsNeedTheirCapability(t *testing.T) {
	t.Parallel()
	for want, capabilities := range map[bool]object{true: fakeeditor.FullCapabilities(), false: {}} {
		var published struct {
			Diagnostics []struct{ RelatedInformation []any }
		}
		buffer := startEditor(t, fakeeditor.Options{Capabilities: capabilities}).Open("a.js", racing)
		check(t, buffer.AwaitCurrent("textDocument/publishDiagnostics", &published))
		if len(published.Diagnostics) == 0 || (len(published.Diagnostics[0].RelatedInformation) > 0) != want {
			t.Errorf("with %v, the diagnostics are %v", capabilities, published.Diagnostics)
		}
	}
}

func TestAClientWithoutCodeActionsGetsCommands(t *testing.T) {
	t.Parallel()
	for _, appliesEdits := range []bool{false, true} {
		editor := startEditor(t, fakeeditor.Options{Capabilities: object{"workspace": object{"applyEdit": appliesEdits}}})
		var commands []timelineCommand
		check(t, editor.Request("textDocument/codeAction", editor.Open("a.js", twoLogs).Params(object{"range": onLine(0, 0, 0)})).Wait(&commands))
		if last := len(commands) - 1; last < 0 || commands[last].Command != openTimelineCommand || (last > 0) != appliesEdits {
			t.Fatalf("the commands are %v", commands)
		}
		if appliesEdits {
			check(t, editor.Request("workspace/executeCommand", commands[0]).Wait(nil))
			request, err := editor.Await("workspace/applyEdit", nil)
			check(t, err)
			if !strings.Contains(string(request.Params), "// Output: a, b") {
				t.Errorf("the edit is %s", request.Params)
			}
		}
	}
}

func TestOnlyWhatProgramsReadIsWatched(t *testing.T) {
	t.Parallel()
	editor := startEditor(t, fakeeditor.Options{})
	type registration struct {
		ID              string
		RegisterOptions struct {
			Watchers []struct{ GlobPattern string }
		}
	}
	next := func() (id string, patterns []string) {
		request, err := editor.Await("client/registerCapability", nil)
		check(t, err)
		var params struct{ Registrations []registration }
		check(t, json.Unmarshal(request.Params, &params))
		for _, registered := range params.Registrations {
			for _, watcher := range registered.RegisterOptions.Watchers {
				id, patterns = registered.ID, append(patterns, watcher.GlobPattern)
			}
		}
		return id, patterns
	}
	if _, patterns := next(); !slices.Equal(patterns, []string{sourcePattern}) {
		t.Errorf("at the start, the patterns are %v", patterns)
	}

	writeFile(t, editor.Folder, "data/[a].txt", "")
	writeFile(t, editor.Folder, "posts/first.md", "")
	buffer := editor.Open("a.js", "const fs = require('fs'); fs.readFileSync(__dirname + '/data/[a].txt'); fs.readdirSync(__dirname + '/posts')")
	id, patterns := next()
	if want := []string{"**/?a?.txt", "**/data", "**/posts", "**/posts/*"}; !slices.Equal(patterns, want) {
		t.Errorf("the patterns are %v, want %v", patterns, want)
	}
	buffer.Close()
	request, err := editor.Await("client/unregisterCapability", nil)
	check(t, err)
	if !strings.Contains(string(request.Params), id) {
		t.Errorf("closing the file ends %s, want %s", request.Params, id)
	}
}
