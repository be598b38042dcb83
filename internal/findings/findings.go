// Package findings turns what the runs of a program show into diagnostics. Each kind has a file,
// with its code and the function that finds it, and a line in Kinds. The simulator finds the bugs.
package findings

import (
	"slices"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

// Code names a kind of finding. Each has a setting that silences it.
type Code string

// Claim is the code of a wrong claim about output, which package claims finds.
const Claim Code = "claim"

// Severity says how much a finding matters. The numbers are those that LSP uses.
type Severity int

// The severities.
const (
	Warning     Severity = 2
	Information Severity = 3
)

// Finding is a diagnostic. Its span is in the entry file, and related spans may be in others.
type Finding struct {
	Code     Code
	Severity Severity
	Span     trace.Span
	Reason   trace.Reason
	Related  []Related
	// Run is set for a bug, and AwaitAt if inserting `await ` there cures it.
	Run     *Run
	AwaitAt trace.Position
}

// Related is another place that a finding is about.
type Related struct {
	Span   trace.Span
	Reason trace.Reason
}

var finders = []func(*compare.Comparison) []Finding{races, starvation, fatalErrors, directives, mixedHosts}

// Of returns the findings of a program's own run in the order of its text. None rests on an assumption
// or a rare order.
func Of(comparison *compare.Comparison) []Finding {
	var findings []Finding
	for _, find := range finders {
		findings = append(findings, find(comparison)...)
	}
	return finish(comparison.Program, slices.DeleteFunc(findings, func(finding Finding) bool { return !comparison.IsInEntry(finding.Span) }))
}

// finish leaves out what a directive silences, and makes the rest fit to be shown.
func finish(program document.Program, findings []Finding) []Finding {
	if len(findings) == 0 {
		return nil
	}
	ignores, text := Ignores(program), document.NewText(program.Text)
	findings = slices.DeleteFunc(findings, func(finding Finding) bool {
		return slices.ContainsFunc(ignores, func(ignore Ignore) bool { return ignore.silences(finding) })
	})
	for index := range findings {
		finding := &findings[index]
		finding.Span = widen(text, finding.Span)
		finding.Related = slices.DeleteFunc(finding.Related, func(related Related) bool { return related.Span.IsZero() })
		for index, related := range finding.Related {
			if related.Span.File == program.Path {
				finding.Related[index].Span = widen(text, related.Span)
			}
		}
	}
	Sort(findings)
	return findings
}

// Sort puts the findings of a program in the order of its text.
func Sort(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int { return a.Span.Start.Compare(b.Span.Start) })
}

// alwaysEnding returns the main models in which every order ends for one of the causes, with nothing assumed.
func alwaysEnding(comparison *compare.Comparison, causes ...trace.Cause) []*compare.View {
	return slices.DeleteFunc(comparison.Main(), func(view *compare.View) bool {
		return slices.ContainsFunc(view.Orders, func(order trace.Order) bool {
			return !slices.Contains(causes, order.Cause) || len(order.Assumptions) > 0 || order.ForeignAPI != ""
		})
	})
}

// unprinted points at the first calls that never print in a model.
func unprinted(comparison *compare.Comparison, view *compare.View, reason trace.Reason) []Related {
	const most = 5
	var related []Related
	for _, call := range comparison.Calls() {
		if len(related) < most && !view.Placement(compare.LogSite(call)).IsReached() {
			related = append(related, Related{call, reason})
		}
	}
	return related
}
