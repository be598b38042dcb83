package lint

import (
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// Summary counts what a lint found. A file that was read counts either under Files or under Skipped.
type Summary struct {
	Files      int `json:"files"`
	Functions  int `json:"functions"`
	Skipped    int `json:"skipped"`
	Findings   int `json:"findings"`
	Unreadable int `json:"-"`
}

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
	summary.Functions += file.Functions
	summary.Findings += len(file.Findings)
}

// Passed reports whether every path was read and nothing was found.
func (summary *Summary) Passed() bool { return summary.Findings+summary.Unreadable == 0 }

// Reason says "2 findings in 40 files with 113 functions."
func (summary *Summary) Reason() trace.Reason {
	sentences := []trace.Reason{trace.Because("lint.summary", trace.With{
		"findings":  trace.Because("lint.findings", trace.With{"count": trace.Count(summary.Findings)}),
		"files":     trace.Because("lint.files", trace.With{"count": trace.Count(summary.Files + summary.Skipped)}),
		"functions": trace.Because("lint.functions", trace.With{"count": trace.Count(summary.Functions)}),
	})}
	if summary.Skipped > 0 {
		sentences = append(sentences, trace.Because("lint.skipped", trace.With{"count": trace.Count(summary.Skipped)}))
	}
	if summary.Unreadable > 0 {
		sentences = append(sentences, trace.Because("lint.unreadable", trace.With{"count": trace.Count(summary.Unreadable)}))
	}
	return message.Sentences(sentences...)
}
