package findings

import (
	"loop-lsp/internal/compare"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// Starvation is a chain of ticks or microtasks that never lets the loop go on.
const Starvation Code = "starvation"

func starvation(comparison *compare.Comparison) []Finding {
	starved := alwaysEnding(comparison, trace.StarvedLoop)
	if len(starved) == 0 {
		return nil
	}
	return []Finding{{
		Code: Starvation, Severity: Warning, Span: starved[0].Usual().Span,
		Reason:  trace.Because("finding.starvation", trace.With{"models": message.Models(compare.Models(starved))}),
		Related: unprinted(comparison, starved[0], trace.Because("finding.starved-log", nil)),
	}}
}
