package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

func (call *call) codeAction(_ *glsp.Context, params *protocol.CodeActionParams) (any, error) {
	snapshot, err := call.await(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	actions := []protocol.CodeAction{}
	for _, provide := range actionProviders {
		for _, action := range provide(call, snapshot, params.Range) {
			if isOfKind(action, params.Context.Only) {
				actions = append(actions, action)
			}
		}
	}
	return actions, nil
}

// isOfKind follows the protocol's hierarchy, in which "refactor" covers "refactor.rewrite".
func isOfKind(action protocol.CodeAction, wanted []protocol.CodeActionKind) bool {
	return len(wanted) == 0 || action.Kind != nil && slices.ContainsFunc(wanted, func(kind protocol.CodeActionKind) bool {
		return strings.HasPrefix(*action.Kind+".", kind+".")
	})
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
