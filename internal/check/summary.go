package check

import (
	"loop-lsp/internal/claims"
	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// Summary counts what a check found.
type Summary struct {
	Files      int                    `json:"files"`
	Skipped    int                    `json:"skipped"`
	Unreadable int                    `json:"unreadable"`
	Claims     int                    `json:"claims"`
	Failures   int                    `json:"failures"`
	Verdicts   map[claims.Verdict]int `json:"verdicts"`
	// PassedOver counts texts, and NotRun programs. Neither is among the claims.
	PassedOver int `json:"passedOver"`
	NotRun     int `json:"notRun"`
	Fixed      int `json:"fixed"`
	// Unjudged counts the claims about those programs, which have no verdict and are not in Claims.
	Unjudged int `json:"unjudged"`
}

// NewSummary returns a summary of nothing.
func NewSummary() *Summary { return &Summary{Verdicts: map[claims.Verdict]int{}} }

// Add counts one file.
func (summary *Summary) Add(file File) {
	switch {
	case file.Problem.Skipped:
		summary.Skipped++
	case !file.Problem.IsZero():
		summary.Unreadable++
	default:
		summary.Files++
	}
	summary.Fixed += len(file.Fixed)
	for _, claim := range file.Claims {
		switch claim.Verdict {
		case claims.PassedOver:
			summary.PassedOver++
		case claims.NotRun:
			summary.NotRun++
			summary.Unjudged += claim.Unjudged
		default:
			summary.Claims++
			summary.Verdicts[claim.Verdict]++
		}
		if claim.Verdict.Fails() {
			summary.Failures++
		}
	}
}

// Passed reports whether every file was read and no claim fails.
func (summary *Summary) Passed() bool { return summary.Failures+summary.Unreadable == 0 }

// Reason says "5 claims in 2 files: 4 right, 1 wrong."
func (summary *Summary) Reason() trace.Reason {
	total := trace.Because("check.claims", trace.With{"count": trace.Count(summary.Claims + summary.Unjudged)})
	files := trace.Because("check.files", trace.With{"count": trace.Count(summary.Files)})
	counts := trace.Because("check.summary", trace.With{"claims": total, "files": files})
	if verdicts := summary.verdicts(); !verdicts.IsZero() {
		counts = trace.Because("check.summary-with-verdicts", trace.With{"claims": total, "files": files, "verdicts": verdicts})
	}
	return message.Sentences(counts,
		unlessNone(trace.Because("check.fixed", trace.With{"count": trace.Count(summary.Fixed)})),
		unlessNone(trace.Because("check.passed-over", trace.With{"count": trace.Count(summary.PassedOver)})),
		unlessNone(trace.Because("check.not-run", trace.With{"count": trace.Count(summary.NotRun)})),
		unlessNone(trace.Because("check.skipped", trace.With{"count": trace.Count(summary.Skipped)})),
		unlessNone(trace.Because("check.unreadable", trace.With{"count": trace.Count(summary.Unreadable)})),
	)
}

func (summary *Summary) verdicts() trace.Reason {
	count := func(verdict claims.Verdict) trace.Count { return trace.Count(summary.Verdicts[verdict]) }
	counts := []trace.Reason{
		trace.Because("check.right", trace.With{"count": count(claims.Right)}),
		trace.Because("check.wrong", trace.With{"count": count(claims.Wrong)}),
	}
	for _, release := range model.All() {
		counts = append(counts, trace.Because("check.old-release", trace.With{"count": count(claims.OnlyOn(release)), "model": message.Model(release)}))
	}
	counts = append(counts,
		trace.Because("check.one-runtime", trace.With{"count": count(claims.OneRuntime)}),
		trace.Because("check.one-module-kind", trace.With{"count": count(claims.OneModuleKind)}),
		trace.Because("check.race", trace.With{"count": count(claims.Race)}),
		trace.Because("check.unsure", trace.With{"count": count(claims.Unsure)}),
		trace.Because("check.unjudged", trace.With{"count": trace.Count(summary.Unjudged)}),
	)
	for index, next := range counts {
		counts[index] = unlessNone(next)
	}
	return message.Series(counts...)
}

// unlessNone drops a reason whose count is zero.
func unlessNone(reason trace.Reason) trace.Reason {
	if reason.Arguments["count"] == trace.Count(0) {
		return trace.Reason{}
	}
	return reason
}
