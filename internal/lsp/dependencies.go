package lsp

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/document"
	"loop-lsp/internal/session"
)

// sourcePattern is watched from the start. It covers what programs import, and the settings of projects.
const sourcePattern = "**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,json,vue,svelte}"

var sourceExtensions = strings.Split(strings.Trim(path.Ext(sourcePattern), ".{}"), ",")

// watched holds what is watched beside sourcePattern: the other files that programs looked at, and
// the folders on the way to them, since an editor reports a folder that came or went as one change.
type watched struct {
	byDocument map[protocol.DocumentUri][]string
	patterns   []string
	// registration counts the times that patterns changed, and names the latest.
	registration int
}

func watchers(patterns ...string) (options protocol.DidChangeWatchedFilesRegistrationOptions) {
	for _, pattern := range patterns {
		options.Watchers = append(options.Watchers, protocol.FileSystemWatcher{GlobPattern: pattern})
	}
	return options
}

// watchDependencies goes by the last names of paths, which every editor spells as the server does.
// The caller holds publishing.
func (server *server) watchDependencies(snapshot *snapshot) {
	patterns := map[string]bool{}
	for _, dependency := range snapshot.file.Dependencies() {
		inRoot, isInRoot := strings.CutPrefix(dependency, strings.TrimSuffix(snapshot.root.Path, "/")+"/")
		if !isInRoot {
			continue
		}
		names := strings.Split(inRoot, "/")
		switch last := len(names) - 1; {
		case names[last] == "*":
			patterns["**/"+globOf(path.Base(path.Dir(dependency)))+"/*"], names = true, names[:last]
		case slices.Contains(sourceExtensions, strings.TrimPrefix(path.Ext(inRoot), ".")):
			names = names[:last]
		}
		for _, name := range names {
			patterns["**/"+globOf(name)] = true
		}
	}
	server.watch(snapshot.uri, slices.Collect(maps.Keys(patterns)))
}

// globOf returns a pattern that matches a name. The protocol's patterns have no escapes.
var globOf = strings.NewReplacer("*", "?", "[", "?", "]", "?", "{", "?", "}", "?", "\\", "?").Replace

// watch sets the patterns of one document. The caller holds publishing.
func (server *server) watch(uri protocol.DocumentUri, patterns []string) {
	watched := &server.watched
	if watched.byDocument == nil {
		watched.byDocument = map[protocol.DocumentUri][]string{}
	}
	if watched.byDocument[uri] = patterns; len(patterns) == 0 {
		delete(watched.byDocument, uri)
	}
	all := slices.Concat(slices.Collect(maps.Values(watched.byDocument))...)
	slices.Sort(all)
	if all = slices.Compact(all); slices.Equal(all, watched.patterns) || !server.client.Capabilities.Workspace.DidChangeWatchedFiles.DynamicRegistration {
		return
	}
	const method = protocol.MethodWorkspaceDidChangeWatchedFiles
	id := func(registration int) string { return fmt.Sprint("dependencies-", registration) }
	watched.registration++
	if len(all) > 0 {
		server.tell(protocol.ServerClientRegisterCapability, protocol.RegistrationParams{
			Registrations: []protocol.Registration{{ID: id(watched.registration), Method: method, RegisterOptions: watchers(all...)}},
		})
	}
	if len(watched.patterns) > 0 {
		server.tell(protocol.ServerClientUnregisterCapability, protocol.UnregistrationParams{
			Unregisterations: []protocol.Unregistration{{ID: id(watched.registration - 1), Method: method}},
		})
	}
	watched.patterns = all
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
	var filePaths []string
	for _, uri := range uris {
		if filePath, isFile := document.PathOfURI(uri); isFile {
			filePaths = append(filePaths, filePath)
		}
	}
	server.analyseOutdated(server.session.FilesChanged(filePaths...))
}

func (server *server) analyseOutdated(outdated map[*session.Document]bool) {
	for _, snapshot := range server.snapshots {
		if outdated[snapshot.file] {
			server.analyseAgain(snapshot)
		}
	}
}
