package message

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// QuotedWidth is how much of a log a sentence quotes.
const QuotedWidth = 32

// textWidth is how much of someone else's words a sentence passes on.
const textWidth = 300

// code writes the name of an API or a piece of code.
func (printer Printer) code(text string) string {
	text = Escape(text)
	if !printer.Markdown || text == "" {
		return text
	}
	if !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	fence := FenceFor(text, 1)
	return fence + " " + text + " " + fence
}

var backticks = lazy.Regexp("`+")

// FenceFor returns a run of at least length backticks that nothing in the text can close.
func FenceFor(text string, length int) string {
	for _, run := range backticks().FindAllString(text, -1) {
		length = max(length, len(run)+1)
	}
	return strings.Repeat("`", length)
}

// quote writes the start of what a log printed.
func (printer Printer) quote(text string) string {
	text = Shorten(text, QuotedWidth)
	switch {
	case strings.TrimSpace(text) == "":
		return printer.Say(trace.Because("general.blank-line", nil))
	case printer.Markdown:
		return printer.code(text)
	}
	return printer.Say(trace.Because("general.quoted", trace.With{"text": Written(text)}))
}

// plainWord matches a word that means nothing in Markdown, and is no address that could be linked.
var plainWord = lazy.Regexp(`^[("']*([\pL\pN]+([-'’][\pL\pN]+)*|\pN+([.,]\pN+)+)?[)"',.;:]*$`)

var wordOrQuotation = lazy.Regexp(`“[^”]*”\S*|\S+`)

// text passes on someone else's words. In Markdown, each that could mean something there is code.
func (printer Printer) text(text string) string {
	text = Shorten(text, textWidth)
	if !printer.Markdown {
		return text
	}
	words := wordOrQuotation().FindAllString(text, -1)
	for index, word := range words {
		if plainWord().MatchString(word) {
			continue
		}
		name := strings.TrimRight(word, ",.;:")
		words[index] = printer.code(cmp.Or(strings.Trim(name, "“”"), word)) + word[len(name):]
	}
	return strings.Join(words, " ")
}

// Escape makes a program's text harmless and one line long: control characters, which could drive
// a terminal, and the marks that reverse the direction of text are written as escapes.
func Escape(text string) string {
	var escaped strings.Builder
	for _, character := range text {
		if unicode.IsControl(character) || unicode.In(character, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			escaped.WriteString(strings.Trim(strconv.QuoteRuneToASCII(character), "'"))
		} else {
			escaped.WriteRune(character)
		}
	}
	return escaped.String()
}

// Shorten escapes a program's text and cuts it to a width in terminal cells.
func Shorten(text string, width int) string {
	// A log can be megabytes long, and no character that takes up a cell needs this many bytes.
	const bytesPerCell = 64
	text = Escape(text[:min(len(text), (width+1)*bytesPerCell)])
	used, fitting := 0, 0
	for rest, state := text, -1; rest != ""; {
		var cells int
		_, rest, cells, state = uniseg.FirstGraphemeClusterInString(rest, state)
		if used += cells; used > width {
			return text[:fitting] + "…"
		}
		if used < width {
			fitting = len(text) - len(rest)
		}
	}
	return text
}
