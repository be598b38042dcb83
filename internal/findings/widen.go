package findings

import (
	"strings"
	"unicode"

	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

// widen stretches a span of one character, which an editor hardly shows, over the name that starts
// there and over a call of it that ends on that line. Where no name starts, it takes the rest of the line.
func widen(text *document.Text, span trace.Span) trace.Span {
	if span.End.Line > span.Start.Line || span.End.Column > span.Start.Column+1 {
		return span
	}
	start := text.Offset(span.Start)
	line := text.String()[start:]
	line = line[:document.LineLength(line)]
	rest := strings.TrimLeftFunc(line, func(next rune) bool {
		return unicode.In(next, unicode.Letter, unicode.Digit, unicode.Mark) || strings.ContainsRune("_$#.", next)
	})
	length := len(line) - len(rest) + argumentsLength(rest)
	if length == 0 {
		if comments := document.ScriptComments(line); len(comments) > 0 {
			line = line[:comments[0].Start-len("//")]
		}
		length = len(strings.TrimRight(line, " \t;{"))
	}
	if end := text.Position(start + length); end.Compare(span.End) > 0 {
		span.End = end
	}
	return span
}

// argumentsLength measures the parentheses that start a text, and is zero if it does not close them.
func argumentsLength(text string) int {
	depth := 0
	for offset, character := range text {
		switch character {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return offset + 1
			}
		}
		if depth <= 0 {
			break
		}
	}
	return 0
}
