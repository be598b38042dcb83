package lsp

import (
	"context"
	"reflect"
	"slices"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/document"
	"loop-lsp/internal/findings"
	"loop-lsp/internal/lint"
	"loop-lsp/internal/trace"
)

// typingPause is how long a text must stand before its bugs are looked for. Half a word is not worth
// the work, and would make findings come and go.
const typingPause = 300 * time.Millisecond

// hunt is the search for the bugs of one snapshot, which starts once its hints are out.
type hunt struct {
	// shown holds what the editor is told: the bugs of the snapshot before, moved with the edits, until
	// the search is over. The server's mutex guards it.
	shown []protocol.Diagnostic
	// wanted ends the pause, for a request that waits.
	wanted chan struct{}
	// over is closed once bugs is set and published.
	over chan struct{}
	bugs []bug
}

// bug is a finding with the program that its spans are in.
type bug struct {
	findings.Finding
	program *program
}

func newHunt(shown []protocol.Diagnostic) *hunt {
	return &hunt{shown: shown, wanted: make(chan struct{}, 1), over: make(chan struct{})}
}

// shownBugs returns the diagnostics of the bugs that the editor is to show now.
func (server *server) shownBugs(snapshot *snapshot) []protocol.Diagnostic {
	server.mutex.Lock()
	defer server.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(snapshot.hunt.shown), func(diagnostic protocol.Diagnostic) bool {
		code, _ := diagnostic.Code.Value.(string)
		return !snapshot.settings.Findings.Shows(findings.Code(code))
	})
}

// findBugs looks for the bugs of a snapshot, and publishes again if they are not those that are shown.
func (server *server) findBugs(snapshot *snapshot) {
	hunt := snapshot.hunt
	defer close(hunt.over)
	defer server.contain(func(error) {})
	// A text that does not parse is being typed, and keeps the bugs that it had.
	if slices.ContainsFunc(snapshot.programs, func(program *program) bool { return !program.summary.Parses }) {
		return
	}
	var found []protocol.Diagnostic
	for index, program := range snapshot.huntedPrograms() {
		if index == 0 {
			hunt.pause(snapshot.ctx)
		}
		if snapshot.ctx.Err() != nil {
			return
		}
		// An error leaves the program without bugs: either its snapshot is superseded, or no worker could be had.
		result, _ := lint.Bugs(snapshot.ctx, program.Program)
		for _, finding := range result.Findings {
			if snapshot.settings.Findings.Shows(finding.Code) {
				hunt.bugs = append(hunt.bugs, bug{finding, program})
				found = append(found, snapshot.diagnostic(program.source(), finding))
			}
		}
	}
	shown := server.shownBugs(snapshot)
	server.mutex.Lock()
	isCurrent := snapshot.ctx.Err() == nil
	if isCurrent {
		hunt.shown = found
	}
	server.mutex.Unlock()
	if isCurrent && len(found)+len(shown) > 0 && !reflect.DeepEqual(found, shown) {
		server.publishAgain(snapshot)
	}
}

func (server *server) publishAgain(snapshot *snapshot) {
	diagnostics := server.diagnostics(snapshot)
	server.publishing.Lock()
	defer server.publishing.Unlock()
	if snapshot.ctx.Err() == nil {
		server.notify(protocol.ServerTextDocumentPublishDiagnostics, diagnostics)
		server.watchDependencies(snapshot)
	}
}

// huntedPrograms leaves out the blocks of Markdown, which are often faulty on purpose.
func (snapshot *snapshot) huntedPrograms() []*program {
	if !slices.ContainsFunc(trace.BugKinds(), func(kind trace.BugKind) bool { return snapshot.settings.Findings.Shows(findings.Code(kind)) }) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(snapshot.programs), func(program *program) bool { return program.Excerpt })
}

func (hunt *hunt) pause(ctx context.Context) {
	select {
	case <-time.After(typingPause):
	case <-hunt.wanted:
	case <-ctx.Done():
	}
}

// awaitBugs waits for the search of a snapshot, unless the request or the snapshot ends first.
func (call *call) awaitBugs(snapshot *snapshot) {
	if snapshot.hunt == nil {
		return
	}
	select {
	case snapshot.hunt.wanted <- struct{}{}:
	default:
	}
	select {
	case <-snapshot.hunt.over:
	case <-snapshot.ctx.Done():
	case <-call.ctx.Done():
	}
}

// bugsOn returns the bugs on the lines of a selection, and none while the search goes on.
func (snapshot *snapshot) bugsOn(selection protocol.Range) []bug {
	if snapshot.hunt == nil || !isClosed(snapshot.hunt.over) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(snapshot.hunt.bugs), func(bug bug) bool {
		return !shareLine(toRange(bug.program.SpanToDocument(bug.Span)), selection)
	})
}

func shareLine(a, b protocol.Range) bool {
	return a.Start.Line <= b.End.Line && b.Start.Line <= a.End.Line
}

// follow moves the shown bugs through a keystroke, so that they stay in sight until the next search is
// over. The caller holds the server's mutex.
func (hunt *hunt) follow(uri protocol.DocumentUri, edits []document.Edit) {
	move := func(place *protocol.Range) bool {
		span := fromRange(*place)
		survives := moveSpan(&span, edits)
		*place = toRange(span)
		return survives
	}
	var moved []protocol.Diagnostic
	for _, diagnostic := range hunt.shown {
		steps := diagnostic.RelatedInformation
		diagnostic.RelatedInformation = nil
		for _, step := range steps {
			if step.Location.URI != uri || move(&step.Location.Range) {
				diagnostic.RelatedInformation = append(diagnostic.RelatedInformation, step)
			}
		}
		if move(&diagnostic.Range) {
			moved = append(moved, diagnostic)
		}
	}
	hunt.shown = moved
}
