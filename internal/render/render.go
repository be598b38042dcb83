// Package render lays facts and reasons out for people and programs: as labels, hovers, tables, a
// status line and JSON. Its callers pass a message.Printer that has the language and the markup.
//
// Spans that it returns are in the program's own text. Only the line numbers inside its sentences
// count from the top of the document.
package render

import (
	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// Printer returns the printer that says the reasons of a program, such as a finding's, as plain text.
func Printer(program document.Program, language message.Language) message.Printer {
	return within(program, message.Printer{Language: language})
}

// within lets a printer name the places of a program.
func within(program document.Program, printer message.Printer) message.Printer {
	printer.Path, printer.LineOffset = program.Path, program.LineOffset
	return printer
}

func sayEach(printer message.Printer, reasons []trace.Reason) []string {
	sentences := make([]string, len(reasons))
	for index, reason := range reasons {
		sentences[index] = printer.Say(reason)
	}
	return sentences
}
