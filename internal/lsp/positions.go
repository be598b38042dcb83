package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

// Both sides count UTF-16 units. The protocol starts at 0, and the rest of the project at 1.

func fromPosition(position protocol.Position) trace.Position {
	return trace.Position{Line: int(position.Line) + 1, Column: int(position.Character) + 1}
}

func toPosition(position trace.Position) protocol.Position {
	return protocol.Position{Line: protocol.UInteger(max(position.Line-1, 0)), Character: protocol.UInteger(max(position.Column-1, 0))}
}

func fromRange(selection protocol.Range) trace.Span {
	return trace.Span{Start: fromPosition(selection.Start), End: fromPosition(selection.End)}
}

func toRange(span trace.Span) protocol.Range {
	return protocol.Range{Start: toPosition(span.Start), End: toPosition(span.End)}
}

// moveSpan follows a span through a keystroke, and reports whether it is still there. After a larger
// change, such as Replace All, a flicker is no matter, and moving each span through each edit would take long.
func moveSpan(span *trace.Span, edits []document.Edit) (survives bool) {
	const mostCursors = 64
	survives = len(edits) <= mostCursors
	for index := 0; survives && index < len(edits); index++ {
		*span, survives = edits[index].Move(*span)
	}
	return survives
}
