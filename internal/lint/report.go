package lint

import (
	"fmt"
	"io"

	pages "loop-lsp/docs/findings"
	"loop-lsp/internal/findings"
	"loop-lsp/internal/message"
	"loop-lsp/internal/render"
	"loop-lsp/internal/sarif"
	"loop-lsp/internal/trace"
)

// Report gathers the outcomes of files in words.
type Report struct {
	Language message.Language
	Summary  Summary
	records  []Record
	notices  []sarif.Notice
}

// Record is a finding as it is printed.
type Record struct {
	render.Location
	Code    findings.Code `json:"code"`
	Message string        `json:"message"`
	// Witness holds the steps of a bug, and the related places of any other finding.
	Witness  []Step `json:"witness"`
	end      trace.Position
	severity findings.Severity
}

// Step is one step of a witness.
type Step struct {
	render.Location
	Text string `json:"text"`
	end  trace.Position
}

// Add takes in a file, and returns its findings and, if it has one, its problem.
func (report *Report) Add(file File) (records []Record, problem string) {
	report.Summary.Add(file)
	for _, finding := range file.Findings {
		program := finding.Program
		printer := render.Printer(program, report.Language)
		record := Record{
			Location: render.Locate(file.Name, program, finding.Span), Code: finding.Code, Message: printer.Say(finding.Reason), Witness: []Step{},
			end: program.SpanToDocument(finding.Span).End, severity: finding.Severity,
		}
		for _, step := range finding.Related {
			record.Witness = append(record.Witness, Step{render.Locate(file.Name, program, step.Span), printer.Say(step.Reason), program.SpanToDocument(step.Span).End})
		}
		records = append(records, record)
	}
	report.records = append(report.records, records...)
	if !file.Problem.IsZero() {
		problem = render.Printer(file.ProblemIn, report.Language).Say(file.Problem.Reason)
		report.notices = append(report.notices, sarif.FileNotice(file.Name, problem, file.Problem.Skipped))
	}
	return records, problem
}

// Lines lays a record out for a terminal. Only its first line starts with a place, so that a tool
// which reads such lines counts one finding.
func (record Record) Lines() []string {
	lines := []string{fmt.Sprintf("%s: %s [%s]", record.Location, record.Message, record.Code)}
	for index, step := range record.Witness {
		mark := "-"
		if record.Code.IsBug() {
			mark = fmt.Sprintf("%d.", index+1)
		}
		lines = append(lines, fmt.Sprintf("  %s %s (%s)", mark, step.Text, step.Location))
	}
	return lines
}

// WriteJSON writes all findings and the summary as one object.
func (report *Report) WriteJSON(writer io.Writer) error {
	return render.WriteJSON(writer, map[string]any{"findings": append([]Record{}, report.records...), "summary": report.Summary})
}

// WriteSARIF writes all findings and problems as one log.
func (report *Report) WriteSARIF(writer io.Writer, version string) error {
	log, printer := sarif.Log{Version: version, Notices: report.notices}, message.Printer{Language: report.Language}
	for _, kind := range findings.Kinds() {
		if kind.Code != findings.Claim {
			log.Rules = append(log.Rules, sarif.Rule{ID: string(kind.Code), Summary: printer.Say(kind.Summary), Help: pages.Of(string(kind.Code))})
		}
	}
	for _, record := range report.records {
		result := sarif.Result{Rule: string(record.Code), Level: sarif.Warning, Message: record.Message, Location: placeOf(record.Location, record.end, "")}
		if record.severity == findings.Information {
			result.Level = sarif.Note
		}
		for _, step := range record.Witness {
			result.Related = append(result.Related, placeOf(step.Location, step.end, step.Text))
		}
		if record.Code.IsBug() {
			result.Flow = result.Related
		}
		log.Results = append(log.Results, result)
	}
	return log.Write(writer)
}

func placeOf(start render.Location, end trace.Position, text string) sarif.Location {
	return sarif.Location{File: start.File, Start: trace.Position{Line: start.Line, Column: start.Column}, End: end, Message: text}
}
