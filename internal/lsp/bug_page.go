package lsp

import (
	"os"
	"path/filepath"
	"sync"

	protocol "github.com/tliron/glsp/protocol_3_16"

	pages "loop-lsp/docs/findings"
	"loop-lsp/internal/document"
)

// savedPages has the link of each code whose page this process has saved.
var savedPages sync.Map

// pageOf saves the page of a code in the user's cache, where an editor can open it with no network, and
// returns the link. A finding does without one if the cache cannot be written.
func pageOf(code string) *protocol.CodeDescription {
	save, _ := savedPages.LoadOrStore(code, sync.OnceValue(func() *protocol.CodeDescription {
		name, err := saveInCache(filepath.Join("findings", code+".md"), pages.Of(code))
		if err != nil {
			return nil
		}
		path, err := document.AbsolutePath(name)
		if err != nil {
			return nil
		}
		return &protocol.CodeDescription{HRef: document.URIOfPath(path)}
	}))
	return save.(func() *protocol.CodeDescription)()
}

// saveInCache writes a file of the server's, never to the workspace, and returns its full name.
func saveInCache(name, content string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	name = filepath.Join(cache, serverName, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return "", err
	}
	return name, os.WriteFile(name, []byte(content), 0o600)
}
