package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

var actionKinds = []protocol.CodeActionKind{
	protocol.CodeActionKindQuickFix, protocol.CodeActionKindRefactorRewrite, protocol.CodeActionKindSource,
}

func (call *call) codeAction(_ *glsp.Context, params *protocol.CodeActionParams) (any, error) {
	// The protocol's kinds form a hierarchy, in which "refactor" covers "refactor.rewrite".
	isWanted := func(kind protocol.CodeActionKind) bool {
		covers := func(only protocol.CodeActionKind) bool { return strings.HasPrefix(kind+".", only+".") }
		return len(params.Context.Only) == 0 || slices.ContainsFunc(params.Context.Only, covers)
	}
	actions := []protocol.CodeAction{}
	// An editor that asks for its on-save actions must not wait for a program.
	if !slices.ContainsFunc(actionKinds, isWanted) {
		return actions, nil
	}
	snapshot, err := call.await(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	for _, provide := range actionProviders {
		for _, action := range provide(call, snapshot, params.Range) {
			if isWanted(*action.Kind) {
				actions = append(actions, action)
			}
		}
	}
	return actions, nil
}

// editAction returns an action that edits the document. Where the client can check it, the edit names
// its version, so that it is not applied to a text that has moved on.
func (call *call) editAction(snapshot *snapshot, title string, kind protocol.CodeActionKind, edits ...protocol.TextEdit) protocol.CodeAction {
	change := &protocol.WorkspaceEdit{Changes: map[protocol.DocumentUri][]protocol.TextEdit{snapshot.uri: edits}}
	if call.client.Capabilities.Workspace.WorkspaceEdit.DocumentChanges {
		var versioned protocol.TextDocumentEdit
		versioned.TextDocument.URI, versioned.TextDocument.Version = snapshot.uri, &snapshot.version
		for _, edit := range edits {
			versioned.Edits = append(versioned.Edits, edit)
		}
		change = &protocol.WorkspaceEdit{DocumentChanges: []any{versioned}}
	}
	return protocol.CodeAction{Title: title, Kind: &kind, Edit: change}
}

func (call *call) executeCommand(_ *glsp.Context, params *protocol.ExecuteCommandParams) (any, error) {
	run, known := commands[params.Command]
	if !known {
		return nil, fmt.Errorf("unknown command %q", params.Command)
	}
	return run(call, params.Arguments)
}
