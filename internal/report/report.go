// Package report forwards to compare, explain, findings and render, in English.
package report

import (
	"strconv"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/explain"
	"loop-lsp/internal/findings"
	"loop-lsp/internal/message"
	"loop-lsp/internal/render"
	"loop-lsp/internal/trace"
)

type (
	Replay       = compare.Replay
	Code         = findings.Code
	Hint         = render.Hint
	Status       = render.Status
	TableOptions = render.TableOptions
	Record       = render.Record
	Location     = render.Location
)

const (
	RaceCode       = findings.Race
	StarvationCode = findings.Starvation
	FatalErrorCode = findings.FatalError
	ClaimCode      = findings.Claim
	DirectiveCode  = findings.Directive
	MixedHostsCode = findings.MixedHosts
	Warning        = findings.Warning
	Information    = findings.Information
	MaxLabelLength = render.MaxLabelLength
)

var (
	IsCut     = compare.IsCut
	SureLogs  = compare.SureLogs
	OtherKind = compare.OtherKind
	Locate    = render.Locate
)

type Options struct {
	program            document.Program
	AlwaysNameRuntimes bool
}

type Report struct {
	*compare.Comparison
	options Options
}

type Finding struct {
	Code     Code
	Severity findings.Severity
	Span     trace.Span
	Message  string
	Related  []Related
}

type Related struct {
	Span    trace.Span
	Message string
}

func OptionsFor(program document.Program) Options { return Options{program: program} }

func New(results []trace.Result, options Options) *Report {
	return &Report{compare.New(options.program, results), options}
}

func (report *Report) say(reason trace.Reason) string {
	return render.Printer(report.Program, "").Say(reason)
}

func (report *Report) Shown() (results []trace.Result) {
	for _, view := range report.Comparison.Shown {
		results = append(results, view.Result)
	}
	return results
}

func (report *Report) Findings() (said []Finding) {
	for _, finding := range findings.Of(report.Comparison) {
		next := Finding{Code: finding.Code, Severity: finding.Severity, Span: finding.Span, Message: report.say(finding.Reason)}
		for _, related := range finding.Related {
			next.Related = append(next.Related, Related{related.Span, report.say(related.Reason)})
		}
		said = append(said, next)
	}
	return said
}

func (report *Report) Hints() []Hint {
	return render.Hints(report.Comparison, message.Printer{}, render.HintOptions{AlwaysNameRuntimes: report.options.AlwaysNameRuntimes})
}

func (report *Report) Hover(position trace.Position, replay Replay, markdown bool) (render.Hover, bool) {
	return render.HoverAt(report.Comparison, message.Printer{Markdown: markdown}, position, replay)
}

func (report *Report) Table(options TableOptions) string {
	return render.Table(report.Comparison, message.Printer{}, options)
}

func (report *Report) Record(name string, _ document.Program, _ []trace.Result) Record {
	return render.RecordOf(report.Comparison, message.Printer{}, name)
}

func (report *Report) RaceReason(order *trace.Order) string { return report.say(explain.Race(order)) }

func CombinedStatus(reports []*Report) Status {
	summaries := make([]render.Summary, len(reports))
	for index, report := range reports {
		summaries[index] = render.Summarise(report.Comparison)
	}
	return render.StatusOf(message.Printer{}, summaries...)
}

func Name(model trace.Model) string     { return message.Plain(message.Model(model)) }
func Names(models []trace.Model) string { return message.Printer{}.Write(message.Models(models)) }

func KindName(model trace.Model, kind trace.ModuleKind) string {
	return message.Plain(explain.Kind(model, kind))
}

func Count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return strconv.Itoa(number) + " " + noun
}
