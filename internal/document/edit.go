package document

import (
	"unicode/utf8"

	"loop-lsp/internal/trace"
)

// Edit says that what lay from Start to End now lies from Start to NewEnd.
type Edit struct {
	Start, End, NewEnd trace.Position
}

// Replace returns the text with the range from start to end replaced. The edit leaves out what the
// old and the new part share at either end, since some editors resend a whole line or document for
// one keystroke.
func (text *Text) Replace(start, end trace.Position, replacement string) (*Text, Edit) {
	from, to := text.Offset(start), text.Offset(end)
	from, to = min(from, to), max(from, to)
	next := NewText(text.content[:from] + replacement + text.content[to:])

	newTo := from + len(replacement)
	for from < min(to, newTo) {
		character, size := utf8.DecodeRuneInString(text.content[from:to])
		if other, _ := utf8.DecodeRuneInString(next.content[from:newTo]); other != character || other == utf8.RuneError {
			break
		}
		from += size
	}
	for from < min(to, newTo) {
		character, size := utf8.DecodeLastRuneInString(text.content[from:to])
		if other, _ := utf8.DecodeLastRuneInString(next.content[from:newTo]); other != character || other == utf8.RuneError {
			break
		}
		to, newTo = to-size, newTo-size
	}
	return next, Edit{Start: text.Position(from), End: text.Position(to), NewEnd: next.Position(newTo)}
}

// Move returns where a span of the old text lies in the new one, and false if the edit did away
// with it. A span survives the loss of its last characters, as when its ")" is retyped.
func (edit Edit) Move(span trace.Span) (trace.Span, bool) {
	if span.End.Compare(edit.Start) <= 0 {
		return span, true
	}
	if span.End.Compare(edit.End) > 0 {
		if span.Start.Compare(edit.Start) >= 0 {
			span.Start = edit.shift(span.Start)
		}
		span.End = edit.shift(span.End)
		return span, true
	}
	span.End = edit.NewEnd
	return span, span.Start.Compare(edit.Start) < 0 && edit.NewEnd.Line == edit.Start.Line
}

// shift moves a position that is not before the edit.
func (edit Edit) shift(position trace.Position) trace.Position {
	switch {
	case position.Compare(edit.End) <= 0:
		return edit.NewEnd
	case position.Line == edit.End.Line:
		return trace.Position{Line: edit.NewEnd.Line, Column: edit.NewEnd.Column + position.Column - edit.End.Column}
	}
	return trace.Position{Line: position.Line + edit.NewEnd.Line - edit.End.Line, Column: position.Column}
}
