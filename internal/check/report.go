package check

import (
	"fmt"
	"io"

	"loop-lsp/internal/claims"
	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/render"
	"loop-lsp/internal/sarif"
	"loop-lsp/internal/trace"
)

// Report puts the outcomes of a check into words: as lines, or gathered as JSON or SARIF.
type Report struct {
	Summary  *Summary
	language message.Language
	records  map[string][]record
	log      sarif.Log
}

// record is a claim, or something that was not judged, as it is printed.
type record struct {
	render.Location
	Verdict claims.Verdict `json:"verdict"`
	Fails   bool           `json:"fails"`
	Message string         `json:"message"`
}

// NewReport returns a report of nothing.
func NewReport(language message.Language) *Report {
	return &Report{Summary: NewSummary(), language: language, records: map[string][]record{"claims": {}, "passedOver": {}, "notRun": {}, "fixed": {}}}
}

func (report *Report) say(file File, reason trace.Reason) string {
	return message.Printer{Language: report.language, Path: file.Path}.Say(reason)
}

func (report *Report) record(file File, claim claims.Claim) record {
	return record{
		Location: render.Location{File: file.Name, Line: claim.Span.Start.Line, Column: claim.Span.Start.Column},
		Verdict:  claim.Verdict, Fails: claim.Verdict.Fails(), Message: report.say(file, claim.Reason),
	}
}

// Lines returns what to print of a file. Unless all is asked for, that leaves out what is right,
// and what most likely holds no claim.
func (report *Report) Lines(file File, all bool) []string {
	var lines []string
	for _, claim := range file.Fixed {
		fixed := report.record(file, claim)
		lines = append(lines, fmt.Sprintf("%s: %s [fixed]", fixed.Location, fixed.Message))
	}
	for _, claim := range file.Claims {
		if all || claim.IsMissed || claim.Verdict.IsJudged() && claim.Verdict != claims.Right {
			found := report.record(file, claim)
			lines = append(lines, fmt.Sprintf("%s: %s [%s]", found.Location, found.Message, found.Verdict))
		}
	}
	return lines
}

// AddRecords keeps a file's outcome for WriteJSON.
func (report *Report) AddRecords(file File) {
	for _, claim := range file.Fixed {
		report.records["fixed"] = append(report.records["fixed"], report.record(file, claim))
	}
	for _, claim := range file.Claims {
		list := "claims"
		switch claim.Verdict {
		case claims.PassedOver:
			list = "passedOver"
		case claims.NotRun:
			list = "notRun"
		}
		report.records[list] = append(report.records[list], report.record(file, claim))
	}
}

// WriteJSON writes one object with the records and the summary.
func (report *Report) WriteJSON(writer io.Writer) error {
	whole := map[string]any{"summary": report.Summary}
	for name, records := range report.records {
		whole[name] = records
	}
	return render.WriteJSON(writer, whole)
}

// AddResults keeps a file's outcome for WriteSARIF. A claim with a diagnostic is a result, and what
// could not be judged is a notice.
func (report *Report) AddResults(file File) {
	if !file.Problem.IsZero() {
		report.log.Notices = append(report.log.Notices, sarif.FileNotice(file.Name, report.say(file, file.Problem.Reason), file.Problem.Skipped))
	}
	for _, claim := range file.Claims {
		text, place := report.say(file, claim.Reason), sarif.Location{File: file.Name, Start: claim.Span.Start, End: claim.Span.End}
		if _, found := claim.Finding(); !found {
			if claim.IsMissed || claim.Verdict == claims.Unsure {
				report.log.Notices = append(report.log.Notices, sarif.Notice{Level: sarif.Warning, Message: text, Location: place})
			}
			continue
		}
		result := sarif.Result{Rule: ruleOf(claim.Verdict), Level: sarif.Note, Message: text, Location: place}
		if claim.Verdict.Fails() {
			result.Level = sarif.Error
		}
		for _, related := range claim.Related {
			if related.Span.File == file.Path {
				result.Related = append(result.Related, sarif.Location{File: file.Name, Start: related.Span.Start, End: related.Span.End, Message: report.say(file, related.Reason)})
			}
		}
		report.log.Results = append(report.log.Results, result)
	}
}

func ruleOf(verdict claims.Verdict) string { return "claim/" + string(verdict) }

// WriteSARIF writes the results, with a rule for each verdict that has a diagnostic.
func (report *Report) WriteSARIF(writer io.Writer, version string) error {
	log := report.log
	log.Version = version
	describe := func(verdict claims.Verdict, summary trace.Reason) {
		log.Rules = append(log.Rules, sarif.Rule{ID: ruleOf(verdict), Summary: report.say(File{}, summary), Help: report.say(File{}, trace.Because("check.rule-help", nil))})
	}
	describe(claims.Wrong, trace.Because("check.rule-wrong", nil))
	for _, release := range model.All() {
		if release.Baseline != "" {
			describe(claims.OnlyOn(release), trace.Because("check.rule-old-release", trace.With{"model": message.Model(release)}))
		}
	}
	describe(claims.OneRuntime, trace.Because("check.rule-one-runtime", nil))
	describe(claims.OneModuleKind, trace.Because("check.rule-one-module-kind", nil))
	describe(claims.Race, trace.Because("check.rule-race", nil))
	return log.Write(writer)
}
