package render

import (
	"fmt"
	"path/filepath"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/explain"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// Record is a program's results as `loop-lsp run --json` prints them.
type Record struct {
	File   string        `json:"file"`
	Line   int           `json:"line"`
	Models []ModelRecord `json:"models"`
}

// ModelRecord is one model's result. End and Message repeat its first order's.
type ModelRecord struct {
	Model      trace.Model      `json:"model"`
	End        trace.End        `json:"end"`
	Message    string           `json:"message"`
	Exhaustive bool             `json:"exhaustive"`
	ForeignAPI string           `json:"foreignApi"`
	ModuleKind trace.ModuleKind `json:"moduleKind"`
	Orders     []OrderRecord    `json:"orders"`
}

// OrderRecord is one order. When says what brings it about, and is empty for the usual one.
type OrderRecord struct {
	Rare        bool        `json:"rare"`
	End         trace.End   `json:"end"`
	Message     string      `json:"message"`
	When        string      `json:"when"`
	Assumptions []string    `json:"assumptions"`
	Logs        []LogRecord `json:"logs"`
}

// LogRecord is one output call.
type LogRecord struct {
	Text   string       `json:"text"`
	Stream trace.Stream `json:"stream"`
	Location
	Queue trace.Queue `json:"queue"`
}

// Location is a place as a command prints it. Its line is 0 for output that no line of code made.
type Location struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

func (location Location) String() string {
	if location.Line == 0 {
		return location.File
	}
	return fmt.Sprintf("%s:%d:%d", location.File, location.Line, location.Column)
}

// Locate places the start of a span for a user who called the program's document by a name. Other
// files are named from the same folder as that name is.
func Locate(name string, program document.Program, span trace.Span) Location {
	span = program.SpanToDocument(span)
	if !span.IsZero() && span.File != program.Path {
		other := document.SystemPath(span.File)
		if relative, err := filepath.Rel(filepath.Dir(document.SystemPath(program.Path)), other); err == nil {
			other = filepath.Join(filepath.Dir(name), relative)
		}
		name = other
	}
	return Location{File: name, Line: span.Start.Line, Column: span.Start.Column}
}

// RecordOf returns the results of a comparison, in the order in which they were given, for encoding.
func RecordOf(comparison *compare.Comparison, printer message.Printer, name string) Record {
	program := comparison.Program
	printer = within(program, printer)
	record := Record{File: name, Line: program.LineOffset + 1}
	for _, result := range comparison.Results {
		model := ModelRecord{Model: result.Model, Exhaustive: result.Exhaustive, ModuleKind: result.ModuleKind, Orders: []OrderRecord{}}
		for index := range result.Orders {
			order := orderRecord(printer, name, program, &result.Orders[index])
			if index == 0 {
				model.End, model.Message = order.End, order.Message
			} else {
				order.When = printer.Say(explain.Race(&result.Orders[index]))
			}
			model.Orders = append(model.Orders, order)
		}
		if foreign := comparison.View(result.Model).ForeignOrder(); foreign != nil {
			model.ForeignAPI = foreign.ForeignAPI
		}
		if problem := result.SyntaxError; problem != nil {
			model.End, model.Message = trace.SyntaxError, printer.Say(explain.Cause(problem.Reason, problem.Span))
		}
		record.Models = append(record.Models, model)
	}
	return record
}

func orderRecord(printer message.Printer, name string, program document.Program, order *trace.Order) OrderRecord {
	record := OrderRecord{
		Rare: order.Rare, End: order.End, Message: printer.Say(explain.Cause(order.Reason, order.Span)),
		Assumptions: make([]string, len(order.Assumptions)), Logs: make([]LogRecord, len(order.Logs)),
	}
	for index, assumption := range order.Assumptions {
		record.Assumptions[index] = printer.Say(assumption.Reason)
	}
	for index, log := range order.Logs {
		record.Logs[index] = LogRecord{Text: log.Text, Stream: log.Stream, Location: Locate(name, program, log.Span), Queue: log.Queue}
	}
	return record
}
