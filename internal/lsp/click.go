package lsp

import (
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/trace"
)

// clickActions offers to fire a listener that nothing fired, with a directive on the line above it.
func (call *call) clickActions(snapshot *snapshot, selection protocol.Range) []protocol.CodeAction {
	program, position := snapshot.programAt(selection.Start)
	if program == nil {
		return nil
	}
	listener, found := program.report.IdleListenerAt(position)
	if !found || listener.Selector == "" || strings.ContainsAny(listener.Selector, "\r\n\u2028\u2029") {
		return nil
	}
	anchor := listener.Span
	if anchor.File != program.Path {
		anchor = listener.Callback
	}
	lineStart := trace.Position{Line: program.ToDocument(anchor.Start).Line, Column: 1}
	line := snapshot.text.Line(lineStart.Line)
	// In Markdown the margin includes the marks of a quote.
	margin := line[:len(line)-len(strings.TrimLeft(line, " \t>"))]

	directive := "// loop-lsp: click " + listener.Selector
	edit := protocol.TextEdit{
		Range:   toRange(trace.Span{Start: lineStart, End: lineStart}),
		NewText: margin + directive + snapshot.text.LineBreak(),
	}
	return []protocol.CodeAction{call.editAction(snapshot, "Simulate a click on "+listener.Selector, protocol.CodeActionKindQuickFix, edit)}
}
