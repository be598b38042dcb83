package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"loop-lsp/internal/trace"
)

// Name is what a sentence calls a model: "the browser", "Node" or "Node 10".
func Name(model trace.Model) string {
	switch model {
	case trace.Browser:
		return "the browser"
	case trace.Node10:
		return "Node 10"
	}
	return "Node"
}

// heading is what the start of a list item calls a model.
func heading(model trace.Model) string { return capitalise(strings.TrimPrefix(Name(model), "the ")) }

// Names lists models in a sentence: "the browser and Node".
func Names(models []trace.Model) string {
	names := make([]string, len(models))
	for index, model := range models {
		names[index] = Name(model)
	}
	return joinWords(names, "and")
}

// KindName says how a file runs: "as CommonJS" or "as an ES module".
func KindName(model trace.Model, kind trace.ModuleKind) string {
	switch {
	case kind == trace.ESModule:
		return "as an ES module"
	case model == trace.Browser:
		return "as a classic script"
	}
	return "as CommonJS"
}

// OtherKind returns the module kind that a file did not run as.
func OtherKind(kind trace.ModuleKind) trace.ModuleKind {
	if kind == trace.ESModule {
		return trace.CommonJS
	}
	return trace.ESModule
}

func joinWords(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}

// Count writes a number with its noun: "1 log", "2 logs".
func Count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return strconv.Itoa(number) + " " + noun
}

// capitalise starts one of our own sentences, which begin in ASCII.
func capitalise(sentence string) string {
	if sentence == "" || sentence[0] < 'a' || sentence[0] > 'z' {
		return sentence
	}
	return strings.ToUpper(sentence[:1]) + sentence[1:]
}

// milliseconds writes a virtual time no more precisely than it is known.
func milliseconds(time float64) string {
	if time >= 10 {
		return fmt.Sprintf("%.0f ms", time)
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", time), ".0") + " ms"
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

func trimFullStop(sentence string) string { return strings.TrimSuffix(sentence, ".") }
