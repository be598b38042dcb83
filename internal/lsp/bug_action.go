package lsp

import (
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/findings"
	"loop-lsp/internal/trace"
)

// needsBugs reports whether a request for actions is worth the wait for the search: it is about a bug
// in sight, or a person asked for fixes. An editor also asks at every move of the cursor.
func (call *call) needsBugs(snapshot *snapshot, params *protocol.CodeActionParams) bool {
	return snapshot.hunt != nil && (slices.Contains(params.Context.Only, protocol.CodeActionKindQuickFix) ||
		slices.ContainsFunc(call.shownBugs(snapshot), func(shown protocol.Diagnostic) bool { return shareLine(shown.Range, params.Range) }))
}

// bugActions offers the cure of a bug, where that is mechanical, and its witness.
func (call *call) bugActions(snapshot *snapshot, selection protocol.Range) (actions []protocol.CodeAction) {
	for _, bug := range snapshot.bugsOn(selection) {
		diagnostics := []protocol.Diagnostic{snapshot.diagnostic(bug.program.source(), bug.Finding)}
		if bug.AwaitAt.Line > 0 {
			title := call.say(trace.Because("fix.await", nil))
			cure := call.editAction(snapshot, title, protocol.CodeActionKindQuickFix, insertion(bug.program.ToDocument(bug.AwaitAt), "await "))
			cure.Diagnostics, cure.IsPreferred = diagnostics, &protocol.True
			actions = append(actions, cure)
		}
		params := programParams{TextDocument: protocol.TextDocumentIdentifier{URI: snapshot.uri}, Position: diagnostics[0].Range.Start, Finding: bug.Code}
		command := &protocol.Command{Title: call.say(trace.Because("fix.witness", nil)), Command: call.client.options.TimelineCommand, Arguments: []any{params}}
		if command.Command == "" {
			command.Command = openTimelineCommand
		}
		actions = append(actions, protocol.CodeAction{Title: command.Title, Kind: new(protocol.CodeActionKindQuickFix), Command: command, Diagnostics: diagnostics})
	}
	return actions
}

// ignoreActions offers to silence each finding on the lines of a selection.
func (call *call) ignoreActions(snapshot *snapshot, selection protocol.Range) (actions []protocol.CodeAction) {
	offer := func(program *program, finding findings.Finding) {
		diagnostic := snapshot.diagnostic(program.source(), finding)
		if finding.Code.CanBeIgnored() && snapshot.settings.Findings.Shows(finding.Code) && shareLine(diagnostic.Range, selection) {
			if edit, isPossible := ignoreEdit(snapshot, program, finding); isPossible {
				action := call.editAction(snapshot, call.say(trace.Because("fix.ignore", trace.With{"code": trace.Code(finding.Code)})), protocol.CodeActionKindQuickFix, edit)
				action.Diagnostics = []protocol.Diagnostic{diagnostic}
				actions = append(actions, action)
			}
		}
	}
	for _, bug := range snapshot.bugsOn(selection) {
		offer(bug.program, bug.Finding)
	}
	for _, program := range snapshot.programs {
		for _, finding := range program.summary.Findings {
			offer(program, finding)
		}
	}
	return actions
}

// ignoreEdit adds the code to the directive that a line has, or else puts one above it. Where that would
// be no comment, as inside a template or in markup, it goes just before the finding.
func ignoreEdit(snapshot *snapshot, program *program, finding findings.Finding) (protocol.TextEdit, bool) {
	code, start := string(finding.Code), finding.Span.Start
	for _, ignore := range findings.Ignores(program.source()) {
		if ignore.Line == start.Line && len(ignore.Codes) > 0 {
			return insertion(program.ToDocument(ignore.Span.End), ", "+code), true
		}
	}
	directive, inDocument := findings.IgnoreDirective+" "+code, program.ToDocument(start)
	if findings.TakesCommentAbove(program.source(), start.Line) {
		margin := marginOf(snapshot.text.Line(inDocument.Line))
		if !program.Excerpt {
			margin, _, _ = strings.Cut(margin, ">")
		}
		return insertion(trace.Position{Line: inDocument.Line, Column: 1}, margin+"// "+directive+snapshot.text.LineBreak()), true
	}
	return insertion(inDocument, "/* "+directive+" */ "), program.Language != trace.HTML
}

func insertion(position trace.Position, text string) protocol.TextEdit {
	return protocol.TextEdit{Range: toRange(trace.Span{Start: position, End: position}), NewText: text}
}
