package render

import (
	"encoding/json"
	"fmt"
	"io"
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

// WriteJSON writes a value on one line, and leaves the <, > and & of a program's text as they are.
func WriteJSON(writer io.Writer, value any) error {
	encoder := json.NewEncoder(writer)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// RecordOf returns the results of a comparison, in the order in which they were given, for encoding.
func RecordOf(comparison *compare.Comparison, printer message.Printer, name string, replay compare.Replay) Record {
	program := comparison.Program
	printer = within(program, printer)
	record := Record{File: name, Line: program.LineOffset + 1}
	for _, result := range comparison.Results {
		view := comparison.View(result.Model)
		when := explain.DecidingRaces(view, replay)
		model := ModelRecord{Model: result.Model, Exhaustive: result.Exhaustive, ModuleKind: result.ModuleKind, Orders: []OrderRecord{}}
		for index := range result.Orders {
			order := orderRecord(printer, name, program, &result.Orders[index])
			if index == 0 {
				model.End, model.Message = order.End, order.Message
			} else {
				order.When = printer.Say(when(&result.Orders[index]))
			}
			model.Orders = append(model.Orders, order)
		}
		if foreign := view.ForeignOrder(); foreign != nil {
			model.ForeignAPI = foreign.ForeignAPI
		}
		if problem := result.SyntaxError; problem != nil {
			model.End, model.Message = trace.SyntaxError, printer.Say(explain.Cause(problem.Reason, problem.Span))
		}
		record.Models = append(record.Models, model)
	}
	return record
}

// FunctionRecord returns the orders of a call on all its paths, for encoding.
func FunctionRecord(function *compare.Function, printer message.Printer, name string, replay compare.Replay) Record {
	record := RecordOf(function.Paths[0].Comparison, printer, name, nil)
	printer = within(function.Program, printer)
	for index := range record.Models {
		model := &record.Models[index]
		model.Orders = model.Orders[:0]
		for _, order := range function.Orders(model.Model) {
			next := orderRecord(printer, name, function.Program, order.Order)
			next.When = printer.Say(explain.When(order, replay))
			model.Orders = append(model.Orders, next)
		}
		for _, path := range function.Paths {
			model.Exhaustive = model.Exhaustive && (path.View(model.Model) == nil || path.View(model.Model).Exhaustive)
		}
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
