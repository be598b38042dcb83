package lsp

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

// cached is a file that the server has saved for the user to open.
type cached struct{ name, uri string }

// saveInCache writes to the user's cache, never to the workspace.
func saveInCache(name, content string) (cached, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return cached{}, err
	}
	name = filepath.Join(cache, serverName, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return cached{}, err
	}
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		return cached{}, err
	}
	path, err := document.AbsolutePath(name)
	return cached{name, document.URIOfPath(path)}, err
}

// cacheName gives a document one file of each kind, so that they do not pile up and reloading one shows the latest.
func cacheName(kind, documentPath, extension string) string {
	digest := sha256.Sum256([]byte(documentPath))
	return fmt.Sprintf("%s-%x%s", kind, digest[:6], extension)
}

// show has the editor open a file, or else say where it is. It returns the file's URI.
func (call *call) show(saved cached, inBrowser bool, whereItIs trace.Reason) protocol.DocumentUri {
	// Some editors answer nothing until their own request has been answered.
	go func() {
		var shown protocol.ShowDocumentResult
		if call.client.Capabilities.Window.ShowDocument.Support {
			_ = call.ask(protocol.ServerWindowShowDocument, protocol.ShowDocumentParams{URI: saved.uri, External: &inBrowser, TakeFocus: &protocol.True}, &shown)
		}
		if !shown.Success {
			call.notify(protocol.ServerWindowShowMessage, protocol.ShowMessageParams{
				Type: protocol.MessageTypeInfo, Message: call.say(whereItIs),
			})
		}
	}()
	return saved.uri
}
