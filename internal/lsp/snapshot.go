package lsp

import (
	"context"
	"maps"
	"slices"
	"sync"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/project"
	"loop-lsp/internal/render"
	"loop-lsp/internal/session"
	"loop-lsp/internal/settings"
	"loop-lsp/internal/trace"
)

// snapshot is one version of a document under one set of settings, and what became of it. Any
// change, also to a file that it read, makes a new snapshot and supersedes the old one.
type snapshot struct {
	// textID names this version of this document among all that the server has seen.
	textID     int
	uri        protocol.DocumentUri
	path       string
	root       project.Root
	languageID string
	version    protocol.Integer
	text       *document.Text
	// isLost is set once an edit could not be applied, until the client sends the whole text again.
	isLost   bool
	settings settings.Settings
	client   *client
	// printer says what is about the whole document.
	printer message.Printer
	// file is shared by all snapshots of the document.
	file *session.Document
	// earlierHints holds the hints of the last finished snapshot, moved with the edits since.
	earlierHints []render.Hint
	// unedited is set when the client has no edit of its own to tell it that its hints are old.
	unedited bool

	ctx       context.Context
	supersede context.CancelFunc
	// finished is closed once the analysis is set, which never happens after supersede.
	finished chan struct{}
	analysis
	verdicts func() verdicts
	hunt     *hunt
}

type analysis struct {
	programs []*program
	// hints are in the document's positions.
	hints []render.Hint
	// failure says why nothing could be simulated.
	failure error
}

// program is one program of a snapshot. The spans of its summary are in its own text.
type program struct {
	*session.Program
	summary session.Summary
	// lastLine is the document's line on which it ends.
	lastLine int
}

func isClosed(channel <-chan struct{}) bool {
	select {
	case <-channel:
		return true
	default:
		return false
	}
}

func (previous *snapshot) successor() *snapshot {
	next := &snapshot{
		uri: previous.uri, path: previous.path, root: previous.root, languageID: previous.languageID,
		version: previous.version, text: previous.text, textID: previous.textID,
		isLost: previous.isLost, file: previous.file, hunt: newHunt(previous.hunt.shown), earlierHints: previous.earlierHints,
	}
	if isClosed(previous.finished) {
		next.earlierHints = previous.hints
	}
	return next
}

// analyseAgain starts over on a document whose text is unchanged. The caller holds the mutex.
func (server *server) analyseAgain(previous *snapshot) {
	next := previous.successor()
	next.path, next.root = server.place(next.uri)
	next.unedited = true
	server.analyse(next)
}

// analyse makes a snapshot its document's current one. The caller holds the mutex.
func (server *server) analyse(snapshot *snapshot) {
	if previous := server.snapshots[snapshot.uri]; previous != nil {
		previous.supersede()
	}
	snapshot.settings, snapshot.client, snapshot.finished = server.settings, &server.client, make(chan struct{})
	snapshot.printer = message.Printer{Language: server.currentPrinter().Language, Path: snapshot.path}
	snapshot.ctx, snapshot.supersede = context.WithCancel(server.ctx)
	snapshot.verdicts = sync.OnceValue(func() verdicts { return server.judge(snapshot) })
	server.snapshots = maps.Clone(server.snapshots)
	server.snapshots[snapshot.uri] = snapshot

	go func() {
		analysis := server.runPrograms(snapshot)
		server.mutex.Lock()
		current := snapshot.ctx.Err() == nil
		if current {
			snapshot.analysis = analysis
			close(snapshot.finished)
		}
		server.mutex.Unlock()
		if current {
			server.publish(snapshot)
			server.findBugs(snapshot)
		}
	}()
}

func (server *server) runPrograms(snapshot *snapshot) (result analysis) {
	defer server.contain(func(err error) { result = analysis{failure: err} })
	source := session.Source{Path: snapshot.path, LanguageID: snapshot.languageID, Text: snapshot.text.String(), Root: &snapshot.root}
	switch {
	case !document.IsSupported(snapshot.path, snapshot.languageID):
		return analysis{}
	case snapshot.isLost:
		return analysis{failure: errLost}
	}
	sources, err := snapshot.file.Update(snapshot.ctx, source, snapshot.settings)
	if err != nil {
		return analysis{failure: err}
	}
	options := render.HintOptions{
		AlwaysNameRuntimes: snapshot.settings.AlwaysNameRuntimes,
		EverySite:          snapshot.settings.SiteHints == settings.EverySite, OnlyLogs: snapshot.settings.SiteHints == settings.NoSites,
	}
	pending := make([]session.Pending[session.Summary], len(sources))
	for index, source := range sources {
		pending[index] = source.Summarise(snapshot.printer.Language, options)
	}
	for index, source := range sources {
		summary, err := pending[index].Wait(snapshot.ctx)
		if err != nil {
			return analysis{failure: err}
		}
		summary.Status.LineOffset = source.LineOffset
		result.programs = append(result.programs, &program{
			Program: source, summary: summary, lastLine: source.LastLine(),
		})
	}
	result.hints = collectHints(snapshot, result.programs)
	return result
}

// publish tells the client what it does not ask for.
func (server *server) publish(snapshot *snapshot) {
	defer server.contain(func(error) {})
	if snapshot.unedited && !slices.Equal(snapshot.hints, snapshot.earlierHints) {
		server.refreshHints()
	}
	diagnostics := server.diagnostics(snapshot)

	server.publishing.Lock()
	defer server.publishing.Unlock()
	if snapshot.ctx.Err() == nil {
		server.notify(protocol.ServerTextDocumentPublishDiagnostics, diagnostics)
		server.publishStatus(snapshot)
		server.watchDependencies(snapshot)
	}
}

// await returns a document as the request saw it, once its programs have run. It fails with
// session.ErrOutdated if the text has changed before then. A document that is not open has no programs.
func (call *call) await(uri protocol.DocumentUri) (*snapshot, error) {
	requested := call.documents[uri]
	if requested == nil {
		return &snapshot{uri: uri, text: document.NewText(""), analysis: analysis{failure: errNotOpen}}, nil
	}
	// A client that cannot be told to refresh must not get hints under the wrong settings.
	call.mutex.Lock()
	settled := call.configuration.settled
	call.mutex.Unlock()
	if settled != nil {
		<-settled
	}

	for {
		call.mutex.Lock()
		latest := call.snapshots[uri]
		call.mutex.Unlock()
		if latest == nil || latest.textID != requested.textID {
			return nil, session.ErrOutdated
		}
		select {
		case <-latest.finished:
			return latest, nil
		case <-latest.ctx.Done():
			if err := call.ctx.Err(); err != nil {
				return nil, err
			}
		case <-call.ctx.Done():
			return nil, call.ctx.Err()
		}
	}
}

// programAt returns the program at a position, or nil, and that position in the program's text.
func (snapshot *snapshot) programAt(position protocol.Position) (*program, trace.Position) {
	inDocument := fromPosition(position)
	for _, program := range snapshot.programs {
		if program.hasLine(inDocument.Line) {
			inProgram, _ := program.FromDocument(inDocument)
			return program, inProgram
		}
	}
	return nil, trace.Position{}
}

// programNear returns the program that a user at a position means, or nil if there is none: in
// Markdown, the block there or else the closest.
func (snapshot *snapshot) programNear(position protocol.Position) *program {
	if len(snapshot.programs) == 0 {
		return nil
	}
	line := fromPosition(position).Line
	distance := func(program *program) int { return max(program.LineOffset+1-line, line-program.lastLine, 0) }
	return slices.MinFunc(snapshot.programs, func(a, b *program) int { return distance(a) - distance(b) })
}

// source returns the program's text and its place in the document.
func (program *program) source() document.Program { return program.Program.Program }

func (program *program) hasLine(line int) bool {
	return program.LineOffset < line && line <= program.lastLine
}
