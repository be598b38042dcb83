package lsp

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

type stage int

const (
	uninitialized stage = iota
	running
	shutDown
)

// lastAnswersWithin bounds the wait for pending requests at the end, below the time that editors
// give a server to stop.
const lastAnswersWithin = 1500 * time.Millisecond

// client holds what the server reads of `initialize`. glsp's own type predates inlay hints.
type client struct {
	ProcessID        int
	Locale           string
	RootURI          protocol.DocumentUri
	WorkspaceFolders []protocol.WorkspaceFolder
	// InitializationOptions holds settings, and the options of the protocol's additions.
	InitializationOptions json.RawMessage
	Capabilities          struct {
		Workspace struct {
			ApplyEdit              bool
			Configuration          bool
			DidChangeConfiguration struct{ DynamicRegistration bool }
			DidChangeWatchedFiles  struct{ DynamicRegistration bool }
			InlayHint              struct{ RefreshSupport bool }
			WorkspaceEdit          struct{ DocumentChanges bool }
		}
		TextDocument struct {
			Hover      struct{ ContentFormat []protocol.MarkupKind }
			CodeAction struct {
				CodeActionLiteralSupport *struct{}
				IsPreferredSupport       bool
			}
			PublishDiagnostics struct{ RelatedInformation, CodeDescriptionSupport bool }
		}
		Window struct {
			ShowDocument struct{ Support bool }
		}
	}
	options clientOptions
}

type clientOptions struct {
	StatusNotifications bool
	// TimelineCommand is the client's own command for showing the timeline, if it has one.
	TimelineCommand string
	// FunctionOrderCommand and FunctionTimelineCommand are its own for the function at the cursor.
	FunctionOrderCommand, FunctionTimelineCommand string
}

// markup returns the format that the client prefers. One that names none gets plain text.
func (client *client) markup() protocol.MarkupKind {
	if formats := client.Capabilities.TextDocument.Hover.ContentFormat; len(formats) > 0 && formats[0] == protocol.MarkupKindMarkdown {
		return protocol.MarkupKindMarkdown
	}
	return protocol.MarkupKindPlainText
}

// handleLifecycle takes the messages that start and stop the server, and refuses any that come at
// the wrong stage. It reports whether the message is dealt with.
func (server *server) handleLifecycle(request *jsonrpc2.Request) bool {
	refuse := func(code int64, reason trace.Reason) { server.reply(request, nil, server.refusal(code, reason)) }
	switch {
	case request.Method == protocol.MethodExit:
		_ = server.connection.Close() // It fails only when already closed.
	case server.stage == shutDown:
		refuse(jsonrpc2.CodeInvalidRequest, trace.Because("server.shut-down", nil))
	case request.Method == protocol.MethodInitialize && server.stage == running:
		refuse(jsonrpc2.CodeInvalidRequest, trace.Because("server.already-initialized", nil))
	case request.Method == protocol.MethodInitialize:
		server.reply(request, server.initialize(paramsOf(request)), nil)
	case server.stage == uninitialized:
		refuse(codeNotInitialized, trace.Because("server.not-initialized", nil))
	case request.Method == protocol.MethodShutdown:
		server.stage = shutDown
		server.finishRequests()
		server.session.Close()
		server.reply(request, nil, nil)
	default:
		return false
	}
	return true
}

func (server *server) initialize(params json.RawMessage) any {
	server.stage = running
	// A capability of an unexpected type counts as absent, and the others are still read.
	_ = json.Unmarshal(params, &server.client)
	_ = json.Unmarshal(server.client.InitializationOptions, &server.client.options)
	server.endWithProcess(server.client.ProcessID)

	folders := server.client.WorkspaceFolders
	if len(folders) == 0 {
		folders = []protocol.WorkspaceFolder{{URI: server.client.RootURI}}
	}
	server.folders = folderPaths(folders)
	if server.client.Locale != "" {
		server.ambient = message.ForLocale(server.client.Locale)
	}
	first, _ := server.configuredSettings() // initialized reports the mistakes.
	server.useSettings(first)

	return map[string]any{
		"capabilities": server.client.serverCapabilities(),
		"serverInfo":   protocol.InitializeResultServerInfo{Name: serverName, Version: &server.version},
	}
}

func (call *call) initialized(*glsp.Context, *protocol.InitializedParams) error {
	var registrations []protocol.Registration
	register := func(method string, options any) {
		registrations = append(registrations, protocol.Registration{ID: method, Method: method, RegisterOptions: options})
	}
	workspace := call.client.Capabilities.Workspace
	if workspace.DidChangeConfiguration.DynamicRegistration {
		register(protocol.MethodWorkspaceDidChangeConfiguration, struct{}{})
	}
	if workspace.DidChangeWatchedFiles.DynamicRegistration {
		register(protocol.MethodWorkspaceDidChangeWatchedFiles, watchers(sourcePattern))
	}
	if len(registrations) > 0 {
		call.tell(protocol.ServerClientRegisterCapability, protocol.RegistrationParams{Registrations: registrations})
	}
	call.configure(nil)
	return nil
}

func (call *call) didChangeWorkspaceFolders(_ *glsp.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	call.mutex.Lock()
	defer call.mutex.Unlock()
	removed := folderPaths(params.Event.Removed)
	kept := slices.DeleteFunc(call.folders, func(folder string) bool { return slices.Contains(removed, folder) })
	call.folders = append(kept, folderPaths(params.Event.Added)...)
	for _, snapshot := range call.snapshots {
		if _, root := call.place(snapshot.uri); root.Path != snapshot.root.Path {
			call.analyseAgain(snapshot)
		}
	}
	return nil
}

func folderPaths(folders []protocol.WorkspaceFolder) []string {
	var paths []string
	for _, folder := range folders {
		if path, isFile := document.PathOfURI(folder.URI); isFile {
			paths = append(paths, path)
		}
	}
	return paths
}

// finishRequests lets pending requests be answered, for a client that says all it has to say at once.
func (server *server) finishRequests() {
	finished := make(chan struct{})
	go func() {
		server.answering.Wait()
		close(finished)
	}()
	select {
	case <-finished:
	case <-time.After(lastAnswersWithin):
		server.mutex.Lock()
		defer server.mutex.Unlock()
		for _, cancel := range server.requests {
			cancel()
		}
	}
}
