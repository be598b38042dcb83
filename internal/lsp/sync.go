package lsp

import (
	"encoding/json"
	"maps"
	"math"
	"net/url"
	"path"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/project"
	"loop-lsp/internal/trace"
)

var (
	errNotOpen = message.Error(trace.Because("server.not-open", nil))
	errLost    = message.Error(trace.Because("server.lost", nil))
)

func (call *call) didOpen(_ *glsp.Context, params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	next := &snapshot{uri: item.URI, languageID: item.LanguageID, version: item.Version, text: document.NewText(item.Text), file: call.session.Open(), hunt: newHunt(nil)}
	call.mutex.Lock()
	defer call.mutex.Unlock()
	if open := call.snapshots[item.URI]; open != nil {
		open.supersede()
		open.file.Close()
	}
	next.path, next.root = call.place(item.URI)
	call.setText(next)
	return nil
}

type didChangeParams struct {
	TextDocument protocol.VersionedTextDocumentIdentifier
	// ContentChanges is read apart, so that a fault in it still tells which document is concerned.
	ContentChanges json.RawMessage
}

// didChange edits the text off the mutex. Only notifications change a text, and they come one at a time.
func (call *call) didChange(params *didChangeParams) (any, error) {
	uri := params.TextDocument.URI
	edited := call.documents[uri]
	if edited == nil {
		return nil, errNotOpen
	}
	text, edits, isLost := applyChanges(edited, params.ContentChanges)

	call.mutex.Lock()
	defer call.mutex.Unlock()
	next := call.snapshots[uri].successor()
	next.version, next.text, next.isLost = params.TextDocument.Version, text, isLost
	next.earlierHints = moveHints(next.earlierHints, edits)
	next.hunt.follow(uri, edits)
	call.setText(next)
	return nil, nil
}

// applyChanges returns a document's next text, and whether that is no longer known to be the client's.
func applyChanges(edited *snapshot, encoded json.RawMessage) (_ *document.Text, _ []document.Edit, isLost bool) {
	var sent []struct {
		Range *struct{ Start, End *protocol.Position }
		Text  *string
	}
	if json.Unmarshal(encoded, &sent) != nil || sent == nil {
		return edited.text, nil, true
	}
	isLost = edited.isLost
	changes := make([]document.Change, 0, len(sent))
	for _, change := range sent {
		switch {
		case change.Text != nil && change.Range == nil:
			changes, isLost = append(changes, document.Change{End: trace.Position{Line: math.MaxInt}, Text: *change.Text}), false
		case change.Text != nil && change.Range.Start != nil && change.Range.End != nil:
			changes = append(changes, document.Change{Start: fromPosition(*change.Range.Start), End: fromPosition(*change.Range.End), Text: *change.Text})
		default:
			isLost = true
		}
	}
	text, edits := edited.text.Apply(changes)
	return text, edits, isLost
}

// didSave runs the document again if it read other files. Where the editor watches none, this is
// how a user picks up a package that was installed meanwhile. It also brings back a lost text.
func (call *call) didSave(_ *glsp.Context, params *protocol.DidSaveTextDocumentParams) error {
	call.mutex.Lock()
	defer call.mutex.Unlock()
	switch saved := call.snapshots[params.TextDocument.URI]; {
	case saved == nil:
	case saved.isLost && params.Text != nil:
		next := saved.successor()
		next.text, next.isLost, next.unedited = document.NewText(*params.Text), false, true
		saved.file.ForgetFiles()
		call.setText(next)
	case saved.file.ForgetFiles():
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
	closed.file.Close()
	call.snapshots = maps.Clone(call.snapshots)
	delete(call.snapshots, uri)
	call.setBuffer(uri, nil)
	call.mutex.Unlock()

	call.publishing.Lock()
	defer call.publishing.Unlock()
	call.notify(protocol.ServerTextDocumentPublishDiagnostics, protocol.PublishDiagnosticsParams{URI: uri, Diagnostics: []protocol.Diagnostic{}})
	call.watch(uri, nil)
	return nil
}

// setText makes a snapshot with a new text its document's current one. The caller holds the mutex.
func (server *server) setText(next *snapshot) {
	server.textCount++
	next.textID = server.textCount
	if next.isLost {
		server.setBuffer(next.uri, nil)
	} else {
		server.setBuffer(next.uri, new(next.text.String()))
	}
	next.file.Focus()
	server.analyse(next)
}

// setBuffer makes a text stand in for the file on disk, or with nil ends that.
func (server *server) setBuffer(uri protocol.DocumentUri, text *string) {
	if filePath, isFile := document.PathOfURI(uri); isFile {
		server.analyseOutdated(server.session.SetBuffer(filePath, text))
	}
}

// place returns a document's path and the folder that it may read. A buffer that was never saved
// lies in the workspace's first folder, and a document from anywhere else can read nothing.
func (server *server) place(uri protocol.DocumentUri) (filePath string, root project.Root) {
	if filePath, isFile := document.PathOfURI(uri); isFile {
		return filePath, project.FindRoot(filePath, server.folders...)
	}
	scheme, rest, _ := strings.Cut(uri, ":")
	rest, _, _ = strings.Cut(rest, "?")
	if decoded, err := url.PathUnescape(rest); err == nil {
		rest = decoded
	}
	if scheme == "untitled" && len(server.folders) > 0 {
		root.Path = server.folders[0]
	}
	return path.Join("/", root.Path, path.Base(rest)), root
}
