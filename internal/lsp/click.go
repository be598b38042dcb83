package lsp

import (
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// clickActions offers to fire a click listener that nothing fired, by adding a directive.
func (call *call) clickActions(snapshot *snapshot, selection protocol.Range) []protocol.CodeAction {
	program, position := snapshot.programAt(selection.Start)
	if program == nil {
		return nil
	}
	results, err := program.Abridged(call.ctx)
	if err != nil {
		return nil
	}
	listener, found := compare.New(program.source(), results).IdleListenerAt(position)
	fitsInComment := message.Escape(listener.Selector) == listener.Selector && !strings.Contains(listener.Selector, "-->")
	if !found || listener.Event != "click" || listener.Selector == "" || !fitsInComment {
		return nil
	}
	edit := directiveEdit(snapshot.text, program.source(), listener, "loop-lsp: click "+listener.Selector)
	title := call.say(trace.Because("server.click-action", trace.With{"selector": trace.Code(listener.Selector)}))
	return []protocol.CodeAction{call.editAction(snapshot, title, protocol.CodeActionKindQuickFix, edit)}
}

// directiveEdit puts a directive on the line above its listener. In a page that line may be markup,
// a script or the middle of a tag, so there it goes at the end.
func directiveEdit(text *document.Text, program document.Program, listener trace.Listener, directive string) protocol.TextEdit {
	if program.Language == trace.HTML {
		end := program.ToDocument(document.NewText(strings.TrimRight(program.Text, "\r\n")).End())
		margin := ""
		if program.Excerpt {
			margin = marginOf(text.Line(end.Line))
		}
		return insertion(end, text.LineBreak()+margin+"<!-- "+directive+" -->")
	}
	anchor := listener.Span
	if anchor.File != program.Path {
		anchor = listener.Callback
	}
	line := program.ToDocument(anchor.Start).Line
	return insertion(trace.Position{Line: line, Column: 1}, marginOf(text.Line(line))+"// "+directive+text.LineBreak())
}

// marginOf returns a line's indentation, with the marks of a Markdown quote.
func marginOf(line string) string {
	return line[:len(line)-len(strings.TrimLeft(line, " \t>"))]
}
