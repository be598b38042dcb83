package message

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"

	"loop-lsp/internal/trace"
)

// Printer puts reasons into words. The zero value writes plain English.
type Printer struct {
	Language Language
	// Markdown puts whatever a program could have chosen inside a code span, where it cannot become
	// a link, an image or HTML.
	Markdown bool
	// Path is the file that the reader is looking at, whose places need no name, and LineOffset the
	// number of lines above its program's first.
	Path       string
	LineOffset int

	memory *memory
}

// Plain says a reason in plain English.
func Plain(reason trace.Reason) string { return Printer{}.Say(reason) }

// Say returns the words of a reason, and nothing for the zero one.
func (printer Printer) Say(reason trace.Reason) string {
	switch {
	case reason.IsZero():
		return ""
	case printer.memory != nil:
		return printer.memory.say(printer, reason)
	}
	return printer.fill(reason)
}

// fill puts the arguments of a reason into its entry.
func (printer Printer) fill(reason trace.Reason) string {
	area, name, _ := strings.Cut(reason.Code, ".")
	values := make(map[string]any, len(reason.Arguments))
	entries := printer.section(area).entries()
	request := i18n.LocalizeConfig{MessageID: name, TemplateData: values, TemplateParser: entries.parser}
	for key, argument := range reason.Arguments {
		if flag, isFlag := argument.(trace.Flag); isFlag {
			values[key] = bool(flag)
		} else {
			values[key] = printer.Write(argument)
		}
	}
	switch count := reason.Arguments["count"].(type) {
	case trace.Count:
		request.PluralCount = int(count)
	case trace.Number:
		request.PluralCount = int(count)
	}
	// An entry without plural forms gives its one text, and an error beside it.
	text, err := entries.Localize(&request)
	switch {
	case err != nil && text == "":
		return reason.Code
	case entries.parser.hasSeams:
		return closeSeams(text)
	}
	return text
}

func (printer Printer) section(area string) section {
	return section{cmp.Or(printer.Language, English), area, printer.Markdown}
}

// Sentence is Say for the start of a sentence.
func (printer Printer) Sentence(reason trace.Reason) string { return Capitalise(printer.Say(reason)) }

// Write returns the words of one argument.
func (printer Printer) Write(argument trace.Argument) string {
	switch value := argument.(type) {
	case trace.Text:
		return printer.text(string(value))
	case written:
		return string(value.Text)
	case trace.Code:
		return printer.code(string(value))
	case trace.Output:
		return printer.quote(string(value))
	case trace.Count:
		return grouped(int(value))
	case trace.Number:
		return strconv.Itoa(int(value))
	case trace.Milliseconds:
		return printer.Say(milliseconds(digitsOfTime(float64(value))))
	case trace.AllOf:
		return printer.list(value, func(most, last trace.Argument) trace.Reason {
			return trace.Because("general.all-of", trace.With{"most": most, "last": last})
		})
	case trace.AnyOf:
		return printer.list(value, func(most, last trace.Argument) trace.Reason {
			return trace.Because("general.any-of", trace.With{"most": most, "last": last})
		})
	case trace.Span:
		return printer.place(value)
	case trace.Reason:
		return printer.Say(value)
	}
	return ""
}

func (printer Printer) list(items []trace.Argument, join func(most, last trace.Argument) trace.Reason) string {
	if len(items) == 0 {
		return ""
	}
	whole := items[0]
	for index, item := range items[1:] {
		if index == len(items)-2 {
			whole = join(whole, item)
		} else {
			whole = trace.Because("general.series", trace.With{"most": whole, "last": item})
		}
	}
	return printer.Write(whole)
}

// place says where a span is: "line 4", "util.js:4" in another file, and nothing for nowhere.
func (printer Printer) place(span trace.Span) string {
	switch {
	case span.IsZero():
		return ""
	case printer.Path != "" && span.File != printer.Path:
		return printer.code(fmt.Sprintf("%s:%d", path.Base(span.File), span.Start.Line))
	}
	return printer.Say(trace.Because("general.line", trace.With{"line": trace.Number(span.Start.Line + printer.LineOffset)}))
}

// Model is what a sentence calls a model: "the browser", "Node" or "Node 10".
func Model(model trace.Model) trace.Reason {
	if model.Title == "" {
		return trace.Because("general.the-browser", nil)
	}
	return trace.Verbatim(model.Title)
}

// Models lists models in a sentence: "the browser and Node".
func Models(models []trace.Model) trace.AllOf {
	names := make(trace.AllOf, len(models))
	for index, model := range models {
		names[index] = Model(model)
	}
	return names
}

// Capitalise starts one of our own sentences, which begin in ASCII where they have a case.
func Capitalise(sentence string) string {
	if sentence == "" || sentence[0] < 'a' || sentence[0] > 'z' {
		return sentence
	}
	return strings.ToUpper(sentence[:1]) + sentence[1:]
}

func grouped(number int) string {
	if number < 1000 {
		return strconv.Itoa(number)
	}
	return fmt.Sprintf("%s,%03d", grouped(number/1000), number%1000)
}

// digitsOfTime writes a virtual time no more precisely than it is known.
func digitsOfTime(time float64) string {
	if time >= 10 {
		return strconv.FormatFloat(time, 'f', 0, 64)
	}
	return strings.TrimSuffix(strconv.FormatFloat(time, 'f', 1, 64), ".0")
}
