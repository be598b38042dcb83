package lsp

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

// Handle routes a message to its feature. It implements glsp.Handler.
func (call *call) Handle(context *glsp.Context) (result any, validMethod, validParams bool, err error) {
	switch context.Method {
	// The methods that glsp lacks. Its $/cancelRequest loses the id, and its didChange takes a
	// change with a faulty range for the whole text.
	case protocol.MethodTextDocumentDidChange:
		return handle(context, call.didChange)
	case protocol.MethodCancelRequest:
		return handle(context, call.cancelRequest)
	case "textDocument/inlayHint":
		return handle(context, call.inlayHint)
	case "inlayHint/resolve":
		return handle(context, call.resolveInlayHint)
	case "loopLsp/order":
		return handle(context, call.order)
	case "loopLsp/guess":
		return handle(context, call.guess)
	case "loopLsp/record":
		return handle(context, call.record)
	case "loopLsp/timeline":
		return handle(context, call.timeline)
	}
	handler := protocol.Handler{
		Initialized:                        call.initialized,
		WorkspaceDidChangeConfiguration:    call.didChangeConfiguration,
		WorkspaceDidChangeWorkspaceFolders: call.didChangeWorkspaceFolders,
		WorkspaceDidChangeWatchedFiles:     call.didChangeWatchedFiles,
		WorkspaceExecuteCommand:            call.executeCommand,
		TextDocumentDidOpen:                call.didOpen,
		TextDocumentDidSave:                call.didSave,
		TextDocumentDidClose:               call.didClose,
		TextDocumentHover:                  call.hover,
		TextDocumentCodeAction:             call.codeAction,
	}
	handler.SetInitialized(true)
	return handler.Handle(context)
}

func handle[Params any](context *glsp.Context, handler func(*Params) (any, error)) (result any, validMethod, validParams bool, err error) {
	var params Params
	if err := json.Unmarshal(context.Params, &params); err != nil {
		return nil, true, false, err
	}
	result, err = handler(&params)
	return result, true, true, err
}

// actionProviders offer the code actions for a selection, in the order they are shown.
var actionProviders = []func(call *call, snapshot *snapshot, selection protocol.Range) []protocol.CodeAction{
	(*call).fixClaimActions,
	(*call).bugActions,
	(*call).clickActions,
	(*call).ignoreActions,
	(*call).insertClaimActions,
	(*call).timelineActions,
	(*call).functionActions,
}

// commands returns what workspace/executeCommand can run.
func (client *client) commands() map[string]func(call *call, arguments []any) (any, error) {
	commands := map[string]func(*call, []any) (any, error){openTimelineCommand: (*call).openTimeline, openOrderCommand: (*call).openOrder}
	if !client.takesActions() && client.Capabilities.Workspace.ApplyEdit {
		commands[applyEditCommand] = (*call).applyEdit
	}
	return commands
}

func (client *client) serverCapabilities() map[string]any {
	incremental := protocol.TextDocumentSyncKindIncremental
	var actions any = true
	if client.takesActions() {
		actions = protocol.CodeActionOptions{CodeActionKinds: actionKinds}
	}
	return map[string]any{
		"positionEncoding": "utf-16",
		"textDocumentSync": protocol.TextDocumentSyncOptions{
			OpenClose: &protocol.True, Change: &incremental, Save: protocol.SaveOptions{IncludeText: &protocol.True},
		},
		"hoverProvider":          true,
		"inlayHintProvider":      map[string]any{"resolveProvider": true},
		"codeActionProvider":     actions,
		"executeCommandProvider": protocol.ExecuteCommandOptions{Commands: slices.Sorted(maps.Keys(client.commands()))},
		"workspace":              map[string]any{"workspaceFolders": map[string]any{"supported": true, "changeNotifications": true}},
	}
}
