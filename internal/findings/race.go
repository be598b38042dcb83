package findings

import (
	"loop-lsp/internal/compare"
	"loop-lsp/internal/explain"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// Race is output whose order a real machine leaves open.
const Race Code = "race"

func races(comparison *compare.Comparison) []Finding {
	var findings []Finding
	for _, race := range comparison.Races() {
		if len(race.Usual.Assumptions)+len(race.Other.Assumptions) > 0 {
			continue
		}
		finding := Finding{Code: Race, Severity: Information, Span: race.First.Span}
		models, first, when := message.Models(race.Models), explain.Quoted(race.First), explain.Race(race.Other)
		if race.Second == nil {
			finding.Reason = trace.Because("finding.race-to-print", trace.With{"models": models, "first": first, "when": when})
		} else {
			finding.Reason = trace.Because("finding.race", trace.With{"models": models, "first": first, "second": explain.Log(*race.Second), "when": when})
			finding.Related = []Related{{race.Second.Span, trace.Because("finding.race-rival", nil)}}
		}
		if len(race.Other.Races) > 0 {
			for _, side := range []trace.Contender{race.Other.Races[0].First, race.Other.Races[0].Second} {
				finding.Related = append(finding.Related, Related{side.Span, trace.Because("finding.race-side", trace.With{"api": trace.Code(side.API)})})
			}
		}
		findings = append(findings, finding)
	}
	return findings
}
