package findings

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

// widen completes a span that is one character, which an editor hardly shows, or that ends inside a word.
// It takes in the name, and a call of it that ends on that line. Where no name starts, it takes the rest of the line.
func widen(text *document.Text, span trace.Span) trace.Span {
	start, end := text.Offset(span.Start), text.Offset(span.End)
	from := start
	if span.End.Line > span.Start.Line || span.End.Column > span.Start.Column+1 {
		from = len(strings.TrimRightFunc(text.String()[:end], isInName))
		if next, _ := utf8.DecodeRuneInString(text.String()[end:]); from == end || !isInName(next) {
			return span
		}
	}
	line := text.String()[from:]
	line = line[:document.LineLength(line)]
	rest := strings.TrimLeftFunc(strings.TrimPrefix(line, "await "), func(next rune) bool { return isInName(next) || next == '.' })
	length := len(line) - len(rest) + argumentsLength(rest)
	if length == 0 {
		if comments := document.ScriptComments(line); len(comments) > 0 {
			line = line[:comments[0].Start-len("//")]
		}
		length = len(strings.TrimRight(line, " \t;{"))
	}
	span.End = text.Position(max(end, from+length))
	return span
}

func isInName(character rune) bool {
	return unicode.In(character, unicode.Letter, unicode.Digit, unicode.Mark) || strings.ContainsRune("_$#", character)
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
