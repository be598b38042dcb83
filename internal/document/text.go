// Package document holds what the user wrote: texts and the positions in them, and the programs inside
// a document.
//
// Positions are trace.Position everywhere: both numbers start at 1, and columns count UTF-16 units.
package document

import (
	"sort"
	"strings"
	"unicode/utf16"

	"loop-lsp/internal/trace"
)

// Text is an immutable string that converts between byte offsets and positions. A line ends at \n,
// \r\n or a lone \r.
type Text struct {
	content    string
	lineStarts []int
}

// NewText indexes content.
func NewText(content string) *Text {
	lineStarts := make([]int, 1, strings.Count(content, "\n")+1)
	for offset := range len(content) {
		if content[offset] == '\n' || content[offset] == '\r' && !strings.HasPrefix(content[offset+1:], "\n") {
			lineStarts = append(lineStarts, offset+1)
		}
	}
	return &Text{content, lineStarts}
}

// String returns the content.
func (text *Text) String() string { return text.content }

// LineCount counts the lines, including the empty one after a final line break.
func (text *Text) LineCount() int { return len(text.lineStarts) }

// Line returns a line without its break, or nothing if there is no such line.
func (text *Text) Line(number int) string {
	if number < 1 || number > len(text.lineStarts) {
		return ""
	}
	end := len(text.content)
	if number < len(text.lineStarts) {
		end = text.lineStarts[number]
	}
	return strings.TrimRight(text.content[text.lineStarts[number-1]:end], "\r\n")
}

// LineBreak returns the break that ends the first line, for text that is to be inserted.
func (text *Text) LineBreak() string {
	if len(text.lineStarts) == 1 {
		return "\n"
	}
	return text.content[len(text.Line(1)):text.lineStarts[1]]
}

// Offset returns the byte offset of a position. As the protocol asks, one past the end of its line
// or of the text stands for that end, and one inside a surrogate pair for the start of the pair.
func (text *Text) Offset(position trace.Position) int {
	if position.Line < 1 {
		return 0
	}
	if position.Line > len(text.lineStarts) {
		return len(text.content)
	}
	start, line := text.lineStarts[position.Line-1], text.Line(position.Line)
	units := 0
	for offset, character := range line {
		if units += utf16.RuneLen(character); units >= position.Column {
			return start + offset
		}
	}
	return start + len(line)
}

// Position returns the position of a byte offset.
func (text *Text) Position(offset int) trace.Position {
	offset = max(0, min(offset, len(text.content)))
	line := sort.SearchInts(text.lineStarts, offset+1)
	before := strings.TrimSuffix(text.content[text.lineStarts[line-1]:offset], "\r")
	return trace.Position{Line: line, Column: Width(before) + 1}
}

// End returns the position after the last character.
func (text *Text) End() trace.Position { return text.Position(len(text.content)) }

// Width counts the UTF-16 units of a string.
func Width(content string) int {
	units := 0
	for _, character := range content {
		units += utf16.RuneLen(character)
	}
	return units
}
