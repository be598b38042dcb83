package findings

import (
	"slices"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/explain"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// MixedHosts is a program that needs the APIs of several hosts, and so runs in none.
const MixedHosts Code = "mixed-hosts"

// mixedHosts says where the first model of each host stops.
func mixedHosts(comparison *compare.Comparison) []Finding {
	views := comparison.Main()
	if !comparison.MixedHosts || comparison.Program.Component ||
		slices.ContainsFunc(views, func(view *compare.View) bool { return len(view.ForeignOrder().Assumptions) > 0 }) {
		return nil
	}
	var findings []Finding
	for index, view := range views {
		sameHost := func(other *compare.View) bool { return other.Model.Host == view.Model.Host }
		rivals := slices.DeleteFunc(slices.Clone(views), sameHost)
		if len(rivals) == 0 || slices.ContainsFunc(views[:index], sameHost) {
			continue
		}
		own, other, rival := view.ForeignOrder(), rivals[0].ForeignOrder(), message.Model(rivals[0].Model)
		findings = append(findings, Finding{
			Code: MixedHosts, Severity: Warning, Span: own.ForeignSpan,
			Reason: trace.Because("finding.mixed-hosts", trace.With{
				"model": message.Model(view.Model), "api": trace.Code(own.ForeignAPI), "rival": rival, "call": explain.API(other.ForeignAPI, other.ForeignSpan),
			}),
			Related: []Related{{other.ForeignSpan, trace.Because("finding.throws-here", trace.With{"model": rival})}},
		})
	}
	return findings
}
