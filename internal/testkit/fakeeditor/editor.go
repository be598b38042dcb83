package fakeeditor

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"

	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

// Position and Range are the protocol's, which count from 0.
type (
	Position struct {
		Line      int `json:"line"`
		Character int `json:"character"`
	}
	Range struct {
		Start Position `json:"start"`
		End   Position `json:"end"`
	}
)

// Hint is an inlay hint.
type Hint struct {
	Position Position `json:"position"`
	Label    string   `json:"label"`
	Data     any      `json:"data"`
	Tooltip  *Markup  `json:"tooltip,omitempty"`
}

// Markup is the text of a hover.
type Markup struct{ Kind, Value string }

// Hover is the answer to textDocument/hover.
type Hover struct {
	Contents Markup
	Range    Range
}

// Options says what kind of editor to be.
type Options struct {
	// Folder is the workspace, if there is one.
	Folder                string
	InitializationOptions any
	Locale                string
	// Capabilities defaults to FullCapabilities.
	Capabilities Object
}

// FullCapabilities returns those of an editor that can do all that the server uses.
func FullCapabilities() Object {
	dynamic := Object{"dynamicRegistration": true}
	return Object{
		"workspace": Object{
			"configuration": true, "didChangeConfiguration": dynamic, "didChangeWatchedFiles": dynamic,
			"inlayHint": Object{"refreshSupport": true}, "workspaceEdit": Object{"documentChanges": true},
		},
		"textDocument": Object{
			"hover":              Object{"contentFormat": []string{"markdown", "plaintext"}},
			"publishDiagnostics": Object{"relatedInformation": true},
			"codeAction": Object{
				"codeActionLiteralSupport": Object{"codeActionKind": Object{"valueSet": []string{"quickfix", "refactor", "source"}}},
				"isPreferredSupport":       true,
			},
		},
		"window": Object{"showDocument": Object{"support": true}},
	}
}

// Editor is an initialized connection.
type Editor struct {
	*Connection
	Folder string
}

// Start starts a server and initializes it.
func Start(command *exec.Cmd, options Options) (*Editor, error) {
	connection, err := Connect(command)
	if err != nil {
		return nil, err
	}
	editor := &Editor{connection, options.Folder}
	if options.Capabilities == nil {
		options.Capabilities = FullCapabilities()
	}
	params := Object{"capabilities": options.Capabilities, "initializationOptions": options.InitializationOptions, "locale": options.Locale}
	if options.Folder != "" {
		params["rootUri"] = editor.URI(".")
	}
	if err := editor.Request("initialize", params).Wait(nil); err != nil {
		return nil, err
	}
	editor.Notify("initialized", Object{})
	return editor, nil
}

// Stop shuts the server down, and fails unless it exits cleanly with nothing on standard error.
func (editor *Editor) Stop() error {
	err := editor.Request("shutdown", nil).Wait(nil)
	editor.Notify("exit", nil)
	if code, stderr := editor.WaitForExit(); code != 0 || stderr != "" {
		return fmt.Errorf("the server exited with code %d:\n%s", code, stderr)
	}
	return err
}

// URI returns that of a file, whose name is absolute or relative to the workspace.
func (editor *Editor) URI(name string) string {
	if !filepath.IsAbs(name) {
		name = filepath.Join(editor.Folder, name)
	}
	path, _ := document.AbsolutePath(name)
	return document.URIOfPath(path)
}

// Buffer is an open document. Only one goroutine may edit it.
type Buffer struct {
	editor  *Editor
	URI     string
	Version int
	Text    *document.Text
}

// Open opens a file of the workspace, and leaves its language to its extension.
func (editor *Editor) Open(name, text string) *Buffer {
	return editor.OpenURI(editor.URI(name), "", text)
}

// OpenURI opens any document.
func (editor *Editor) OpenURI(uri, languageID, text string) *Buffer {
	editor.Notify("textDocument/didOpen", Object{"textDocument": Object{"uri": uri, "languageId": languageID, "version": 1, "text": text}})
	return &Buffer{editor, uri, 1, document.NewText(text)}
}

// Params returns the parameters that name the document, with more fields.
func (buffer *Buffer) Params(more Object) Object {
	params := Object{"textDocument": Object{"uri": buffer.URI}}
	for name, value := range more {
		params[name] = value
	}
	return params
}

// Position returns that of a byte offset.
func (buffer *Buffer) Position(offset int) Position {
	position := buffer.Text.Position(offset)
	return Position{position.Line - 1, position.Column - 1}
}

// Offset is the inverse of Position.
func (buffer *Buffer) Offset(position Position) int {
	return buffer.Text.Offset(trace.Position{Line: position.Line + 1, Column: position.Character + 1})
}

// Replace replaces the bytes from one offset to another, as an incremental change.
func (buffer *Buffer) Replace(from, to int, replacement string) {
	text := buffer.Text.String()
	buffer.change(text[:from]+replacement+text[to:], Object{"range": Range{buffer.Position(from), buffer.Position(to)}, "text": replacement})
}

// SetText sends the whole text.
func (buffer *Buffer) SetText(text string) { buffer.change(text, Object{"text": text}) }

func (buffer *Buffer) change(text string, change Object) {
	buffer.Version++
	buffer.Text = document.NewText(text)
	buffer.editor.Notify("textDocument/didChange", Object{
		"textDocument": Object{"uri": buffer.URI, "version": buffer.Version}, "contentChanges": []Object{change},
	})
}

// Close closes the document.
func (buffer *Buffer) Close() { buffer.editor.Notify("textDocument/didClose", buffer.Params(nil)) }

// RequestHints asks for the hints of the whole document.
func (buffer *Buffer) RequestHints() Pending {
	everything := Range{End: Position{Line: buffer.Text.LineCount()}}
	return buffer.editor.Request("textDocument/inlayHint", buffer.Params(Object{"range": everything}))
}

// Hints waits for the hints of the whole document.
func (buffer *Buffer) Hints() (hints []Hint, err error) {
	err = buffer.RequestHints().Wait(&hints)
	return hints, err
}

// RequestHover asks for the hover at a byte offset.
func (buffer *Buffer) RequestHover(offset int) Pending {
	return buffer.editor.Request("textDocument/hover", buffer.Params(Object{"position": buffer.Position(offset)}))
}

// AwaitCurrent decodes the next notification of a method that is about this version of the document.
func (buffer *Buffer) AwaitCurrent(method string, params any) error {
	message, err := buffer.editor.Await(method, func(message Message) bool {
		var about struct {
			URI     string
			Version int
		}
		return json.Unmarshal(message.Params, &about) == nil && about.URI == buffer.URI && about.Version == buffer.Version
	})
	if err != nil {
		return err
	}
	return json.Unmarshal(message.Params, params)
}
