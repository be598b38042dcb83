// Package trace is the plain data that passes between the simulator and everything that shows its
// results. It imports only the models, and every value survives encoding.
package trace

import "cmp"

// Position is a place in a program's text. Both numbers start at 1, and Column counts UTF-16 units.
// A line ends at \n, \r\n or a lone \r, as it does in an editor.
type Position struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

// Compare orders two positions in the same text.
func (position Position) Compare(other Position) int {
	return cmp.Or(cmp.Compare(position.Line, other.Line), cmp.Compare(position.Column, other.Column))
}

// Span is a range of one file, End excluded. The zero Span means "nowhere in the user's code".
// The span of a call runs from its callee to its closing parenthesis; in a chain such as
// `a().then(f)` it starts at `then`.
type Span struct {
	File  string   `json:"file"`
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// IsZero reports whether the span points nowhere.
func (span Span) IsZero() bool { return span.Start.Line == 0 }

// Contains reports whether position lies in the span or touches its end.
func (span Span) Contains(position Position) bool {
	return span.Start.Compare(position) <= 0 && position.Compare(span.End) <= 0
}
