package lsp

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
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
	if isWanted(protocol.CodeActionKindQuickFix) && call.needsBugs(snapshot, params) {
		call.awaitBugs(snapshot)
	}
	for _, provide := range actionProviders {
		for _, action := range provide(call, snapshot, params.Range) {
			if isWanted(*action.Kind) {
				actions = append(actions, action)
			}
		}
	}
	if !call.client.takesActions() {
		return call.client.asCommands(actions), nil
	}
	if !call.client.Capabilities.TextDocument.CodeAction.IsPreferredSupport {
		for index := range actions {
			actions[index].IsPreferred = nil
		}
	}
	return actions, nil
}

// takesActions reports whether the client understands code actions. An older one takes only commands.
func (client *client) takesActions() bool {
	return client.Capabilities.TextDocument.CodeAction.CodeActionLiteralSupport != nil
}

// applyEditCommand takes one argument, a workspace edit.
const applyEditCommand = "loopLsp.applyEdit"

// asCommands leaves out the edits if the client cannot be asked to apply one.
func (client *client) asCommands(actions []protocol.CodeAction) []protocol.Command {
	commands := []protocol.Command{}
	for _, action := range actions {
		if action.Command != nil {
			commands = append(commands, *action.Command)
		} else if client.Capabilities.Workspace.ApplyEdit {
			commands = append(commands, protocol.Command{Title: action.Title, Command: applyEditCommand, Arguments: []any{action.Edit}})
		}
	}
	return commands
}

func (call *call) applyEdit(arguments []any) (any, error) {
	if len(arguments) != 1 {
		return nil, message.Error(trace.Because("server.wrong-arguments-for-edit", trace.With{"command": trace.Code(applyEditCommand)}))
	}
	call.tell(protocol.ServerWorkspaceApplyEdit, map[string]any{"edit": arguments[0]})
	return nil, nil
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
	run, known := call.client.commands()[params.Command]
	if !known {
		return nil, message.Error(trace.Because("server.unknown-command", trace.With{"name": trace.Text(strconv.Quote(params.Command))}))
	}
	return run(call, params.Arguments)
}
