package document

import (
	"slices"
	"strings"
	"unicode/utf8"

	"loop-lsp/internal/trace"
)

// Change replaces the range from Start to End with Text.
type Change struct {
	Start, End trace.Position
	Text       string
}

// Apply returns the text after some changes, each of which counts positions in what the ones before
// it made, and the edit that each came to. Changes that run through the text in either direction,
// as those of Replace All do, take time in proportion to their number plus its length.
func (text *Text) Apply(changes []Change) (*Text, []Edit) {
	if len(changes) == 1 {
		next, edit := text.Replace(changes[0].Start, changes[0].End, changes[0].Text)
		return next, []Edit{edit}
	}
	draft := draft{gap: trace.Position{Line: 1, Column: 1}}
	draft.insert(text.content)
	edits := make([]Edit, len(changes))
	for index, change := range changes {
		edits[index] = draft.apply(change)
	}
	var content strings.Builder
	for _, piece := range draft.before {
		content.WriteString(piece.content)
	}
	for _, piece := range slices.Backward(draft.after) {
		content.WriteString(piece.content)
	}
	return NewText(content.String()), edits
}

// draft is a text in short pieces, with a gap that moves to each change. Nothing behind the gap
// knows its position, so a change touches only the pieces around it.
type draft struct {
	// Both are stacks whose tops lie at the gap.
	before, after []piece
	gap           trace.Position
}

// piece ends inside neither a character nor a line break.
type piece struct {
	content string
	// end is counted from the piece's own start. start is counted in the text, and holds before the gap.
	start, end trace.Position
}

const pieceBytes = 128

func (draft *draft) apply(change Change) Edit {
	start, end := atLeastFirst(change.Start), atLeastFirst(change.End)
	if start.Compare(end) > 0 {
		start, end = end, start
	}
	for len(draft.after) > 0 && draft.gap.Compare(start) <= 0 {
		draft.forward()
	}
	for len(draft.before) > 0 && draft.gap.Compare(start) > 0 {
		draft.back()
	}
	// With one more piece on each side, a \r and a \n that the change brings together are one break.
	if len(draft.before) > 0 {
		draft.back()
	}
	origin := draft.gap
	var window strings.Builder
	for reached, isLast := origin, false; len(draft.after) > 0 && !isLast; {
		taken := pop(&draft.after)
		window.WriteString(taken.content)
		reached, isLast = Advance(reached, taken.end), reached.Compare(end) > 0
	}

	next, edit := NewText(window.String()).Replace(within(origin, start), within(origin, end), change.Text)
	draft.insert(next.content)
	return Edit{Start: Advance(origin, edit.Start), End: Advance(origin, edit.End), NewEnd: Advance(origin, edit.NewEnd)}
}

// insert puts content right after the gap.
func (draft *draft) insert(content string) {
	for content != "" {
		cut := max(len(content)-pieceBytes, 0)
		for cut > 0 && (!utf8.RuneStart(content[cut]) || content[cut-1:cut+1] == "\r\n") {
			cut--
		}
		draft.after = append(draft.after, piece{content: content[cut:], end: NewText(content[cut:]).End()})
		content = content[:cut]
	}
}

func (draft *draft) forward() {
	passed := pop(&draft.after)
	passed.start, draft.gap = draft.gap, Advance(draft.gap, passed.end)
	draft.before = append(draft.before, passed)
}

func (draft *draft) back() {
	passed := pop(&draft.before)
	draft.gap, draft.after = passed.start, append(draft.after, passed)
}

func pop(stack *[]piece) piece {
	top := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return top
}

func atLeastFirst(position trace.Position) trace.Position {
	if position.Line < 1 {
		return trace.Position{Line: 1, Column: 1}
	}
	return trace.Position{Line: position.Line, Column: max(position.Column, 1)}
}

// Advance turns a position that is counted from an origin into one in the text. within undoes it.
func Advance(origin, position trace.Position) trace.Position {
	if position.Line == 1 {
		position.Column += origin.Column - 1
	}
	position.Line += origin.Line - 1
	return position
}

func within(origin, position trace.Position) trace.Position {
	if position.Line -= origin.Line - 1; position.Line == 1 {
		position.Column -= origin.Column - 1
	}
	return position
}
