package lsp

import (
	"path/filepath"
	"sync"

	protocol "github.com/tliron/glsp/protocol_3_16"

	pages "loop-lsp/docs/findings"
)

// savedPages has the link of each code whose page this process has saved.
var savedPages sync.Map

// pageOf saves the page of a code in the user's cache, where an editor can open it with no network, and
// returns the link. A finding does without one if the cache cannot be written.
func pageOf(code string) *protocol.CodeDescription {
	save, _ := savedPages.LoadOrStore(code, sync.OnceValue(func() *protocol.CodeDescription {
		saved, err := saveInCache(filepath.Join("findings", code+".md"), pages.Of(code))
		if err != nil {
			return nil
		}
		return &protocol.CodeDescription{HRef: saved.uri}
	}))
	return save.(func() *protocol.CodeDescription)()
}
