package report

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// wording writes sentences about a report, in Markdown or as plain text. In Markdown, whatever a
// program could have chosen goes inside a code span, where it cannot become a link, image or HTML.
type wording struct {
	*Report
	markdown bool
}

func (report *Report) plain() wording { return wording{Report: report} }

// quotedWidth is how much of a log a sentence quotes.
const quotedWidth = 32

// code writes the name of an API or a piece of code.
func (wording wording) code(text string) string {
	text = message.Escape(text)
	if !wording.markdown {
		return text
	}
	if !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	fence := fenceFor(text, 1)
	return fence + " " + text + " " + fence
}

var backticks = lazy.Regexp("`+")

// fenceFor returns a run of backticks that nothing in the text can close.
func fenceFor(text string, length int) string {
	for _, run := range backticks().FindAllString(text, -1) {
		length = max(length, len(run)+1)
	}
	return strings.Repeat("`", length)
}

// quote writes the start of what a log printed.
func (wording wording) quote(text string) string {
	text = message.Shorten(text, quotedWidth)
	switch {
	case strings.TrimSpace(text) == "":
		return "a blank line"
	case wording.markdown:
		return wording.code(text)
	}
	return `"` + text + `"`
}

func (wording wording) strong(text string) string {
	if wording.markdown {
		return "**" + text + "**"
	}
	return text
}

// plainWord matches a word that means nothing in Markdown, and is no address that could be linked.
var plainWord = lazy.Regexp(`^[("']*([\pL\pN]+([-'’][\pL\pN]+)*|\pN+([.,]\pN+)+)?[)"',.;:]*$`)

var wordOrQuotation = lazy.Regexp(`“[^”]*”\S*|\S+`)

// sentence passes on a sentence of the simulator's, which may quote the program.
func (wording wording) sentence(text string) string {
	const width = 300
	text = message.Shorten(text, width)
	if !wording.markdown {
		return text
	}
	words := wordOrQuotation().FindAllString(text, -1)
	for index, word := range words {
		if plainWord().MatchString(word) {
			continue
		}
		name := strings.TrimRight(word, ",.;:")
		words[index] = wording.code(cmp.Or(strings.Trim(name, "“”"), word)) + word[len(name):]
	}
	return strings.Join(words, " ")
}

// place says where a span is: "line 4", or "util.js:4" outside the entry file.
func (wording wording) place(span trace.Span) string {
	if span.File != wording.options.Path {
		return wording.code(fmt.Sprintf("%s:%d", path.Base(span.File), span.Start.Line))
	}
	return fmt.Sprintf("line %d", span.Start.Line+wording.options.LineOffset)
}

// at writes " (line 4)", or nothing for a span that points nowhere.
func (wording wording) at(span trace.Span) string {
	if span.IsZero() {
		return ""
	}
	return " (" + wording.place(span) + ")"
}

// log names a log by its text and place.
func (wording wording) log(log trace.Log) string {
	return wording.quote(log.Text) + wording.at(log.Span)
}
