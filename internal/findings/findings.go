// Package findings turns what the runs of a program show into diagnostics. Each kind has a file,
// with its code and the function that finds it, and a line in kinds.
package findings

import (
	"slices"

	"loop-lsp/internal/compare"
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
}

// Related is another place that a finding is about.
type Related struct {
	Span   trace.Span
	Reason trace.Reason
}

var kinds = []func(*compare.Comparison) []Finding{races, starvation, fatalErrors, directives, mixedHosts}

// Of returns the findings of a program in the order of its text. None rests on an assumption or a
// rare order.
func Of(comparison *compare.Comparison) []Finding {
	var findings []Finding
	for _, find := range kinds {
		for _, finding := range find(comparison) {
			if comparison.IsInEntry(finding.Span) {
				finding.Related = slices.DeleteFunc(finding.Related, func(related Related) bool { return related.Span.IsZero() })
				findings = append(findings, finding)
			}
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return a.Span.Start.Compare(b.Span.Start) })
	return findings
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
