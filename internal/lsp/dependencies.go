package lsp

import (
	"path"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

// trackedFiles is a simulation's view of the workspace. It notes each path before it looks at the
// current buffers, so a change is either seen by the run or finds the path noted.
type trackedFiles struct {
	server *server
	root   string
	// paths also holds those that were not found, and for a directory's listing its anyEntry. The
	// server's mutex guards it.
	paths map[string]bool
}

// anyEntry stands for every name in a directory.
func anyEntry(directory string) string { return path.Join(directory, "*") }

func (files *trackedFiles) note(filePath string) document.Root {
	files.server.mutex.Lock()
	defer files.server.mutex.Unlock()
	files.paths[path.Clean(filePath)] = true
	return document.Root{Path: files.root, Buffers: files.server.buffers}
}

func (files *trackedFiles) ReadFile(filePath string) ([]byte, error) {
	return files.note(filePath).ReadFile(filePath)
}

func (files *trackedFiles) ReadSettings(filePath string) ([]byte, error) {
	return files.note(filePath).ReadSettings(filePath)
}

func (files *trackedFiles) Stat(filePath string) (trace.FileInfo, error) {
	return files.note(filePath).Stat(filePath)
}

func (files *trackedFiles) ReadDirectory(directory string) ([]trace.FileInfo, error) {
	return files.note(anyEntry(directory)).ReadDirectory(directory)
}

func (call *call) didChangeWatchedFiles(_ *glsp.Context, params *protocol.DidChangeWatchedFilesParams) error {
	call.mutex.Lock()
	defer call.mutex.Unlock()
	var uris []protocol.DocumentUri
	for _, change := range params.Changes {
		// An open document's buffer hides whatever happens on disk.
		if call.snapshots[change.URI] == nil {
			uris = append(uris, change.URI)
		}
	}
	call.filesChanged(uris...)
	return nil
}

// filesChanged runs again whatever looked at these files. The caller holds the mutex.
func (server *server) filesChanged(uris ...protocol.DocumentUri) {
	changed := map[string]bool{}
	for _, uri := range uris {
		if filePath, isFile := document.PathOfURI(uri); isFile {
			changed[path.Clean(filePath)], changed[anyEntry(path.Dir(filePath))] = true, true
		}
	}
	// Editors report a folder that came or went, and not each file in it.
	isChanged := func(filePath string) bool {
		for ; len(filePath) > 1; filePath = filePath[:max(strings.LastIndexByte(filePath, '/'), 0)] {
			if changed[filePath] {
				return true
			}
		}
		return false
	}
	for _, snapshot := range server.snapshots {
		if snapshot.simulations.dropReaders(isChanged) {
			server.analyseAgain(snapshot)
		}
	}
}

// dropReaders forgets the simulations that looked at a changed path, and reports whether any did.
func (simulations *simulations) dropReaders(isChanged func(path string) bool) (dropped bool) {
	for key, simulation := range simulations.byKey {
		for filePath := range simulation.files.paths {
			if isChanged(filePath) {
				simulation.cancel()
				delete(simulations.byKey, key)
				dropped = true
				break
			}
		}
	}
	return dropped
}
