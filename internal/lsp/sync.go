package lsp

import (
	"errors"
	"maps"
	"net/url"
	"path"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

var errNotOpen = errors.New("the document is not open")

func (call *call) didOpen(_ *glsp.Context, params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	call.mutex.Lock()
	defer call.mutex.Unlock()
	if open := call.snapshots[item.URI]; open != nil {
		open.simulations.keepOnly(nil)
	}
	next := &snapshot{uri: item.URI, languageID: item.LanguageID, version: item.Version, text: document.NewText(item.Text)}
	next.path, next.root = call.place(item.URI)
	next.simulations = newSimulations(document.IsMarkdown(next.path, next.languageID))
	call.textCount++
	next.textID = call.textCount
	call.setBuffer(item.URI, next.text)
	call.analyse(next)
	return nil
}

func (call *call) didChange(_ *glsp.Context, params *protocol.DidChangeTextDocumentParams) error {
	call.mutex.Lock()
	defer call.mutex.Unlock()
	previous := call.snapshots[params.TextDocument.URI]
	if previous == nil {
		return errNotOpen
	}
	next := previous.successor()
	next.version = params.TextDocument.Version
	for _, change := range params.ContentChanges {
		var edit document.Edit
		switch change := change.(type) {
		case protocol.TextDocumentContentChangeEvent:
			next.text, edit = next.text.Replace(fromPosition(change.Range.Start), fromPosition(change.Range.End), change.Text)
		case protocol.TextDocumentContentChangeEventWhole:
			next.text, edit = next.text.Replace(trace.Position{}, next.text.End(), change.Text)
		}
		next.earlierHints = moveHints(next.earlierHints, edit)
	}
	call.textCount++
	next.textID = call.textCount
	call.setBuffer(next.uri, next.text)
	call.analyse(next)
	return nil
}

// didSave runs the document again if it read other files. Where the editor watches none, this is
// how a user picks up a package that was installed meanwhile.
func (call *call) didSave(_ *glsp.Context, params *protocol.DidSaveTextDocumentParams) error {
	call.mutex.Lock()
	defer call.mutex.Unlock()
	if saved := call.snapshots[params.TextDocument.URI]; saved != nil && saved.simulations.dropReaders(func(string) bool { return true }) {
		call.analyseAgain(saved)
	}
	call.filesChanged(params.TextDocument.URI)
	return nil
}

func (call *call) didClose(_ *glsp.Context, params *protocol.DidCloseTextDocumentParams) error {
	uri := params.TextDocument.URI
	call.mutex.Lock()
	closed := call.snapshots[uri]
	if closed == nil {
		call.mutex.Unlock()
		return errNotOpen
	}
	closed.supersede()
	closed.simulations.keepOnly(nil)
	call.snapshots = maps.Clone(call.snapshots)
	delete(call.snapshots, uri)
	call.setBuffer(uri, nil)
	call.mutex.Unlock()

	call.publishing.Lock()
	defer call.publishing.Unlock()
	call.notify(protocol.ServerTextDocumentPublishDiagnostics, protocol.PublishDiagnosticsParams{URI: uri, Diagnostics: []protocol.Diagnostic{}})
	return nil
}

// setBuffer makes a text stand in for the file on disk, or with nil ends that.
func (server *server) setBuffer(uri protocol.DocumentUri, text *document.Text) {
	filePath, isFile := document.PathOfURI(uri)
	if !isFile {
		return
	}
	server.buffers = maps.Clone(server.buffers)
	if text == nil {
		delete(server.buffers, filePath)
	} else {
		server.buffers[filePath] = text.String()
	}
	server.filesChanged(uri)
}

// place returns a document's path and the folder that it may read. A buffer that was never saved
// lies in the workspace's first folder, and a document from anywhere else can read nothing.
func (server *server) place(uri protocol.DocumentUri) (filePath, root string) {
	if filePath, isFile := document.PathOfURI(uri); isFile {
		return filePath, document.FindRoot(filePath, server.folders...).Path
	}
	scheme, rest, _ := strings.Cut(uri, ":")
	rest, _, _ = strings.Cut(rest, "?")
	if decoded, err := url.PathUnescape(rest); err == nil {
		rest = decoded
	}
	if scheme == "untitled" && len(server.folders) > 0 {
		root = server.folders[0]
	}
	return path.Join("/", root, path.Base(rest)), root
}
