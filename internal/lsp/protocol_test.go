package lsp

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/testkit/fakeeditor"
	"loop-lsp/internal/trace"
)

const (
	oneLog   = "console.log('a')\n"
	twoLogs  = "setTimeout(() => console.log('b'))\nconsole.log('a')\n"
	twoHints = "both #2 timer | both #1 sync"
	// stuck runs until the worker's own guard ends it, since no budget can count inside one operation.
	stuck = "console.log('a')\n10n ** BigInt(3e8)\n"
)

func TestExitCodes(t *testing.T) {
	for script, want := range map[string]int{
		"initialize shutdown exit":   0,
		"initialize shutdown hangup": 0,
		"initialize exit":            1,
		"initialize hangup":          1,
		"exit":                       1,
	} {
		connection, err := fakeeditor.Connect(serverCommand(t))
		check(t, err)
		var code int
		for _, method := range strings.Fields(script) {
			switch method {
			case "exit":
				connection.Notify(method, nil)
				code, _ = connection.WaitForExit()
			case "hangup":
				code, _ = connection.Hangup()
			default:
				check(t, connection.Request(method, object{}).Wait(nil))
			}
		}
		if code != want {
			t.Errorf("%s: the exit code is %d, want %d", script, code, want)
		}
	}
}

func TestErrorCodes(t *testing.T) {
	connection, err := fakeeditor.Connect(serverCommand(t))
	check(t, err)
	defer connection.Hangup()
	closed := object{"textDocument": object{"uri": "file:///closed.js"}}
	for _, test := range []struct {
		method string
		params any
		want   int
	}{
		{"textDocument/hover", closed, -32002},
		{"shutdown", nil, -32002},
		{"initialize", object{"capabilities": object{"workspace": []any{}}}, 0},
		{"initialize", object{}, -32600},
		{"textDocument/definition", closed, -32601},
		{"$/unknown", nil, -32601},
		{"textDocument/hover", object{"position": "here"}, -32602},
		{"textDocument/inlayHint", []int{1}, -32602},
		{"textDocument/hover", closed, 0},
		{"textDocument/inlayHint", closed, 0},
		{"textDocument/codeAction", closed, 0},
		{"loopLsp/order", closed, -32803},
		{"workspace/executeCommand", object{"command": "unknown"}, -32803},
		{"shutdown", nil, 0},
		{"textDocument/hover", closed, -32600},
	} {
		if got := errorCode(t, connection.Request(test.method, test.params).Wait(nil)); got != test.want {
			t.Errorf("%s %v: the code is %d, want %d", test.method, test.params, got, test.want)
		}
	}
}

func TestMalformedMessagesAreAnswered(t *testing.T) {
	editor := startEditor(t, fakeeditor.Options{})
	for body, want := range map[string]int{
		`{"id": 1, "method"`:           -32700,
		``:                             -32700,
		`{} trailing`:                  -32700,
		`{}`:                           -32600,
		`null`:                         -32600,
		`[]`:                           -32600,
		`[{"id": 1, "method": "x"}]`:   -32600,
		`{"id": {}, "method": "exit"}`: -32600,
	} {
		editor.SendBody([]byte(body))
		answer, err := editor.Await("", nil)
		check(t, err)
		if answer.Error.Code != want || string(answer.ID) != "null" {
			t.Errorf("%s: the answer is %v for id %s, want code %d", body, answer.Error, answer.ID, want)
		}
	}
	editor.Notify("$/unknown", nil)
	wantLabels(t, editor.Open("a.js", twoLogs), twoHints)
}

func TestBrokenFramingIsReported(t *testing.T) {
	command := serverCommand(t)
	command.Stdin = strings.NewReader("Content-Length: many\r\n\r\n{}")
	if output, err := command.CombinedOutput(); err == nil || !strings.Contains(string(output), "Content-Length") {
		t.Errorf("the server said %q and ended with %v", output, err)
	}
}

func TestRequestsAreAnsweredBeforeShutdown(t *testing.T) {
	editor, err := fakeeditor.Start(serverCommand(t), fakeeditor.Options{Folder: t.TempDir()})
	check(t, err)
	pending := editor.Open("a.js", twoLogs).RequestHints()
	check(t, editor.Stop())
	// A slow machine may have to give up on the request, but never in silence.
	if code := errorCode(t, pending.Wait(nil)); code != 0 && code != codeRequestCancelled {
		t.Errorf("the code is %d", code)
	}
}

func TestCancelledAndOutdatedRequests(t *testing.T) {
	editor := startEditor(t, fakeeditor.Options{})
	buffer := editor.Open("a.js", stuck)
	cancelled, outdated := buffer.RequestHints(), buffer.RequestHover(0)
	cancelled.Cancel()
	if code := errorCode(t, cancelled.Wait(nil)); code != codeRequestCancelled {
		t.Errorf("a cancelled request has code %d", code)
	}
	buffer.SetText(twoLogs)
	if code := errorCode(t, outdated.Wait(nil)); code != codeContentModified {
		t.Errorf("an outdated request has code %d", code)
	}
	wantLabels(t, buffer, twoHints)
}

func TestHintsKeepToTheRange(t *testing.T) {
	editor := startEditor(t, fakeeditor.Options{})
	buffer := editor.Open("a.js", strings.Repeat(oneLog, 4))
	lines := fakeeditor.Range{Start: fakeeditor.Position{Line: 1}, End: fakeeditor.Position{Line: 3}}
	var hints []fakeeditor.Hint
	check(t, editor.Request("textDocument/inlayHint", buffer.Params(object{"range": lines})).Wait(&hints))
	if len(hints) != 2 || hints[0].Position.Line != 1 || hints[1].Position.Line != 2 {
		t.Errorf("the hints are %v", hints)
	}
}

func TestAHintResolvesToItsHover(t *testing.T) {
	editor := startEditor(t, fakeeditor.Options{})
	editor.Open("other.js", oneLog)
	buffer := editor.Open("a.js", twoLogs)
	hints, err := buffer.Hints()
	check(t, err)
	var resolved, outdated fakeeditor.Hint
	var hover fakeeditor.Hover
	check(t, editor.Request("inlayHint/resolve", hints[0]).Wait(&resolved))
	check(t, buffer.RequestHover(strings.Index(twoLogs, "console")).Wait(&hover))
	if resolved.Tooltip == nil || *resolved.Tooltip != hover.Contents || resolved.Label != hints[0].Label {
		t.Errorf("the hint resolves to %+v, want the tooltip %v", resolved, hover.Contents)
	}

	buffer.Replace(0, 0, "")
	check(t, editor.Request("inlayHint/resolve", hints[0]).Wait(&outdated))
	if outdated.Tooltip != nil {
		t.Errorf("a hint of an older version resolves to %v", outdated.Tooltip)
	}
}

func TestChangesInOneNotificationApplyInOrder(t *testing.T) {
	editor := startEditor(t, fakeeditor.Options{})
	buffer := editor.Open("a.js", "")
	at := func(line, character int) fakeeditor.Range {
		position := fakeeditor.Position{Line: line, Character: character}
		return fakeeditor.Range{Start: position, End: position}
	}
	editor.Notify("textDocument/didChange", object{
		"textDocument": object{"uri": buffer.URI, "version": 2},
		"contentChanges": []object{
			{"text": "setTimeout(() => console.log('😀')"},
			{"range": at(0, 1<<31-1), "text": ")"},
			{"range": at(9, 0), "text": "\nconsole.log('a')"},
		},
	})
	buffer.Text = editor.Open("same.js", twoLogs).Text
	wantLabels(t, buffer, twoHints)
}

func TestDocumentsOfEveryOrigin(t *testing.T) {
	editor := startEditor(t, fakeeditor.Options{})
	writeFile(t, editor.Folder, "first.js", oneLog)
	elsewhere := t.TempDir()
	writeFile(t, elsewhere, "first.js", oneLog)
	const importer = "require('./first.js')\nconsole.log('b')\n"
	for _, test := range []struct{ uri, languageID, text, want string }{
		{"untitled:Untitled-1", "javascript", twoLogs, twoHints},
		{"untitled:Untitled-2", "typescript", "const a: number = 1\n" + twoLogs, twoHints},
		{"untitled:Untitled-3", "markdown", "```js\n" + twoLogs + "```\n", twoHints},
		{"untitled:Untitled-4", "javascript", importer, "node #2 sync"},
		{editor.URI(filepath.Join(elsewhere, "a.js")), "javascript", importer, "node #2 sync"},
		{"git:/repository/a.js?%7B%22ref%22%3A%22HEAD%22%7D", "javascript", twoLogs, twoHints},
		{"file:///c%3A/Program%20Files/%E4%BA%8B%E4%BB%B6.js", "javascript", twoLogs, twoHints},
		{editor.URI("no-extension"), "javascript", "#!/usr/bin/env node\n" + twoLogs, twoHints},
		{editor.URI("marked.js"), "js", "\uFEFF" + twoLogs, twoHints},
		{editor.URI("notes.txt"), "plaintext", twoLogs, ""},
		{editor.URI("empty.js"), "javascript", "", ""},
	} {
		t.Run(test.uri, func(t *testing.T) { wantLabels(t, editor.OpenURI(test.uri, test.languageID, test.text), test.want) })
	}
}

func TestAnOversizedDocumentIsRefusedWithAReason(t *testing.T) {
	large := twoLogs + strings.Repeat(" ", trace.MaxSourceBytes)
	for method, options := range map[string]any{"loopLsp/status": object{"statusNotifications": true}, "window/logMessage": nil} {
		editor := startEditor(t, fakeeditor.Options{InitializationOptions: options})
		buffer := editor.Open("large.js", large)
		wantLabels(t, buffer, "")
		message, err := editor.Await(method, nil)
		check(t, err)
		if !strings.Contains(string(message.Params), "large.js is larger than the limit of 1 MB") {
			t.Errorf("%s says %s", method, message.Params)
		}
		var hover fakeeditor.Hover
		check(t, buffer.RequestHover(strings.Index(twoLogs, "console")).Wait(&hover))
		if !strings.Contains(hover.Contents.Value, "larger than the limit of 1 MB") {
			t.Errorf("the hover says %q", hover.Contents.Value)
		}
		buffer.Replace(len(twoLogs), len(large), "")
		wantLabels(t, buffer, twoHints)
	}
}

func TestSettingsFromEverySource(t *testing.T) {
	nodeOnly := object{"models": []string{"node"}}
	for _, options := range []any{nodeOnly, object{"loopLsp": nodeOnly}} {
		editor := startEditor(t, fakeeditor.Options{InitializationOptions: options})
		wantLabels(t, editor.Open("a.js", oneLog), "node #1 sync")
	}

	editor := startEditor(t, fakeeditor.Options{})
	buffer := editor.Open("a.js", oneLog)
	wantLabels(t, buffer, "both #1 sync")
	for _, test := range []struct {
		sent, asked any
		want        string
	}{
		{object{"loopLsp": nodeOnly}, nil, "node #1 sync"},
		{nil, object{"hints": false}, ""},
		{object{"otherServer": object{}}, object{"models": []string{"browser"}}, "browser #1 sync"},
		{nodeOnly, nil, "node #1 sync"},
		{object{"loopLsp": object{}}, nodeOnly, "both #1 sync"},
	} {
		editor.Answer("workspace/configuration", []any{test.asked})
		editor.Notify("workspace/didChangeConfiguration", object{"settings": test.sent})
		_, err := editor.Await("workspace/inlayHint/refresh", nil)
		check(t, err)
		wantLabels(t, buffer, test.want)
	}
}

func TestAWrongSettingIsNamedAndTheOthersApply(t *testing.T) {
	editor := startEditor(t, fakeeditor.Options{InitializationOptions: object{"models": []string{"node", "deno"}}})
	message, err := editor.Await("window/showMessage", nil)
	check(t, err)
	if !strings.Contains(string(message.Params), "deno") {
		t.Errorf("the message is %s", message.Params)
	}
	wantLabels(t, editor.Open("a.js", oneLog), "node #1 sync")
}

func TestAPlainClientIsAskedNothing(t *testing.T) {
	editor, err := fakeeditor.Start(serverCommand(t), fakeeditor.Options{Folder: t.TempDir(), Capabilities: object{}})
	check(t, err)
	buffer := editor.Open("a.js", oneLog)
	wantLabels(t, buffer, "both #1 sync")
	editor.Notify("workspace/didChangeConfiguration", object{"settings": object{"models": []string{"node"}}})
	wantLabels(t, buffer, "node #1 sync")
	check(t, editor.Stop())
	for _, message := range editor.TakeReceived() {
		if message.Method != "textDocument/publishDiagnostics" {
			t.Errorf("the server sent %s", message.Method)
		}
	}
}

func TestEditingAnImportRefreshesItsImporter(t *testing.T) {
	editor := startEditor(t, fakeeditor.Options{})
	imported, importer := editor.Open("first.mjs", oneLog), editor.Open("main.mjs", "import './first.mjs'\n"+oneLog)
	wantLabels(t, importer, "both #2 sync")
	imported.Replace(0, 0, oneLog)
	_, err := editor.Await("workspace/inlayHint/refresh", nil)
	check(t, err)
	wantLabels(t, importer, "both #3 sync")
}

func TestANewWorkspaceFolderWidensTheRoot(t *testing.T) {
	editor := startEditor(t, fakeeditor.Options{})
	added := t.TempDir()
	writeFile(t, added, "first.mjs", oneLog)
	writeFile(t, added, "inner/package.json", "{}")
	buffer := editor.Open(filepath.Join(added, "inner/main.mjs"), "import '../first.mjs'\n"+oneLog)
	wantLabels(t, buffer, "")
	editor.Notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": []object{{"uri": editor.URI(added)}}}})
	wantLabels(t, buffer, "both #2 sync")
}

func TestClosingClearsDiagnostics(t *testing.T) {
	editor := startEditor(t, fakeeditor.Options{})
	buffer := editor.Open("a.js", "setTimeout(() => console.log('a'))\nsetImmediate(() => console.log('b'))\n")
	var counts []int
	for range 2 {
		message, err := editor.Await("textDocument/publishDiagnostics", nil)
		check(t, err)
		var published struct{ Diagnostics []any }
		check(t, json.Unmarshal(message.Params, &published))
		if counts = append(counts, len(published.Diagnostics)); len(counts) == 1 {
			buffer.Close()
		}
	}
	if counts[0] == 0 || counts[1] != 0 {
		t.Errorf("there were %v diagnostics before and after closing", counts)
	}
}

// A block that runs again would see the file's new content, which the server was not told about.
func TestOnlyChangedBlocksRunAgain(t *testing.T) {
	editor := startEditor(t, fakeeditor.Options{})
	block := func(name string) string {
		return fmt.Sprintf("```js\nfor (const _ of require('fs').readFileSync(__dirname + '/count.txt', 'utf8')) console.log('%s')\n```\n", name)
	}
	writeFile(t, editor.Folder, "count.txt", "1")
	buffer := editor.Open("post.md", block("kept")+block("edited"))
	wantLabels(t, buffer, "node #1 sync | node #1 sync")

	writeFile(t, editor.Folder, "count.txt", "12")
	buffer.SetText("A new paragraph.\n\n" + block("kept") + block("changed"))
	wantLabels(t, buffer, "node #1 sync | node #1,2 sync")

	editor.Notify("textDocument/didSave", buffer.Params(nil))
	wantLabels(t, buffer, "node #1,2 sync | node #1,2 sync")
}

func TestActionsKeepToTheKindsAskedFor(t *testing.T) {
	editor := startEditor(t, fakeeditor.Options{})
	buffer := editor.Open("a.js", "document.body.addEventListener('click', () => console.log('a'))\n")
	cursor := buffer.Position(20)
	for kind, want := range map[string]bool{"quickfix": true, "quick": false, "source.organizeImports": false} {
		params := buffer.Params(object{"range": fakeeditor.Range{Start: cursor, End: cursor}, "context": object{"only": []string{kind}}})
		var actions []editingAction
		check(t, editor.Request("textDocument/codeAction", params).Wait(&actions))
		if got := slices.ContainsFunc(actions, func(action editingAction) bool { return action.Edit != nil }); got != want {
			t.Errorf("only %s: the actions are %v", kind, actions)
		}
	}
}
