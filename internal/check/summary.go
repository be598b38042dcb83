package check

import (
	"fmt"
	"strings"

	"loop-lsp/internal/claims"
	"loop-lsp/internal/report"
)

// Summary counts what a check found.
type Summary struct {
	Files      int                    `json:"files"`
	Skipped    int                    `json:"skipped"`
	Unreadable int                    `json:"unreadable"`
	Claims     int                    `json:"claims"`
	Failures   int                    `json:"failures"`
	Verdicts   map[claims.Verdict]int `json:"verdicts"`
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
	for _, claim := range file.Claims {
		summary.Claims++
		summary.Verdicts[claim.Verdict]++
		if claim.Fails {
			summary.Failures++
		}
	}
}

// Passed reports whether every file was read and no claim fails.
func (summary *Summary) Passed() bool { return summary.Failures+summary.Unreadable == 0 }

var verdictWords = []struct {
	verdict claims.Verdict
	words   string
}{
	{claims.Right, "right"},
	{claims.Wrong, "wrong"},
	{claims.Node10Only, "only on Node 10"},
	{claims.OneRuntime, "only in one runtime"},
	{claims.OneModuleKind, "only in one module kind"},
	{claims.Race, "on one side of a race"},
	{claims.Unsure, "unsure"},
}

// String writes "5 claims in 2 files: 4 right, 1 wrong."
func (summary *Summary) String() string {
	text := report.Count(summary.Claims, "claim") + " in " + report.Count(summary.Files, "file")
	var counts []string
	for _, entry := range verdictWords {
		if count := summary.Verdicts[entry.verdict]; count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, entry.words))
		}
	}
	if len(counts) > 0 {
		text += ": " + strings.Join(counts, ", ")
	}
	text += "."
	if summary.Skipped > 0 {
		text += " " + report.Count(summary.Skipped, "file") + " skipped."
	}
	if summary.Unreadable > 0 {
		text += " " + report.Count(summary.Unreadable, "path") + " could not be checked."
	}
	return text
}
