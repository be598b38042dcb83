package lsp

import (
	"errors"
	"path"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/findings"
	"loop-lsp/internal/message"
	"loop-lsp/internal/render"
)

// programParams names a program: a document and, for Markdown, a position in or near one block.
type programParams struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
	Position     protocol.Position               `json:"position"`
	// Finding is the code of a bug on that line, whose witness the timeline is to show.
	Finding findings.Code `json:"finding,omitempty"`
	// Function asks for a call of the function at the position.
	Function bool `json:"function,omitempty"`
	// Width asks for a table whose lines have at most this many characters.
	Width int `json:"width,omitempty"`
}

// awaitProgram returns the program that params names, or nil in a document without any. It fails,
// with a message for the user, if the document could not be run.
func (call *call) awaitProgram(params *programParams) (*program, error) {
	snapshot, err := call.await(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	if errors.Is(snapshot.failure, errNotOpen) {
		return nil, errNotOpen
	}
	if snapshot.failure != nil {
		return nil, message.Error(snapshot.whyNotRun())
	}
	snapshot.file.Focus()
	return snapshot.programNear(params.Position), nil
}

// order answers loopLsp/order with the table that `loop-lsp run` prints.
func (call *call) order(params *programParams) (any, error) {
	program, err := call.awaitProgram(params)
	if program == nil {
		return nil, err
	}
	text, err := call.orderText(program, params)
	if err != nil {
		return nil, err
	}
	return map[string]string{"text": text}, nil
}

// record answers loopLsp/record with what `loop-lsp run --json` prints of a program's own run.
func (call *call) record(params *programParams) (any, error) {
	program, err := call.awaitProgram(params)
	if program == nil {
		return nil, err
	}
	comparison, err := program.Compare(call.ctx)
	if err != nil {
		return nil, err
	}
	return render.RecordOf(comparison, message.Printer{}, path.Base(program.Path), program.Replay(call.ctx)), nil
}
