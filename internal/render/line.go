package render

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// MaxLineLength is the most characters that VS Code shows of a line's hints together.
const MaxLineLength = 43

// Fitted gives hints, which are sorted by where they go, the labels to show. Those of a line get
// shorter together until they fit, so that the last position is not lost.
//
//	both #1 sync    both #1    #1
func Fitted(hints []Hint, printer message.Printer) []Hint {
	notation, hints := newNotation(printer), slices.Clone(hints)
	label := func(hint Hint, brevity int) string {
		forms := []string{hint.Label, cmp.Or(hint.Brief, hint.Label), cmp.Or(hint.Bare, hint.Brief, hint.Label)}[brevity:]
		if !hint.IsOld {
			return forms[0]
		}
		mark := " " + notation.term(trace.Because("hint.old", nil))
		for len(forms) > 1 && !fits(forms[0]+mark) {
			forms = forms[1:]
		}
		return forms[0] + mark
	}
	for rest := hints; len(rest) > 0; {
		count := 1
		for count < len(rest) && rest[count].Span.End.Line == rest[0].Span.End.Line {
			count++
		}
		line, brevity := rest[:count], 0
		for ; brevity < 2; brevity++ {
			length := 0
			for _, hint := range line {
				length += utf8.RuneCountInString(label(hint, brevity))
			}
			if length <= MaxLineLength {
				break
			}
		}
		for index := range line {
			line[index].Label = label(line[index], brevity)
		}
		rest = rest[count:]
	}
	return hints
}
