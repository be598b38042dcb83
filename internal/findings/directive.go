package findings

import (
	"slices"

	"loop-lsp/internal/compare"
)

// Directive is a mistake in a `loop-lsp:` comment.
const Directive Code = "directive"

func directives(comparison *compare.Comparison) []Finding {
	var findings []Finding
	for _, view := range comparison.Views {
		for _, problem := range view.DirectiveProblems {
			if !slices.ContainsFunc(findings, func(known Finding) bool { return known.Span == problem.Span }) {
				findings = append(findings, Finding{Code: Directive, Severity: Warning, Span: problem.Span, Reason: problem.Reason})
			}
		}
	}
	for _, ignore := range Ignores(comparison.Program) {
		if problem := ignore.problem(); !problem.IsZero() {
			findings = append(findings, Finding{Code: Directive, Severity: Warning, Span: ignore.Span, Reason: problem})
		}
	}
	return findings
}
