package report

import "loop-lsp/internal/trace"

// Code names a kind of finding. Each has a setting that silences it.
type Code string

// The codes.
const (
	RaceCode       Code = "race"
	StarvationCode Code = "starvation"
	FatalErrorCode Code = "fatal-error"
	ClaimCode      Code = "claim"
	DirectiveCode  Code = "directive"
	MixedHostsCode Code = "mixed-hosts"
)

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
	Message  string
	Related  []Related
}

// Related is another place that a finding is about.
type Related struct {
	Span    trace.Span
	Message string
}

// Findings returns the diagnostics of the program, of every code but ClaimCode.
func (report *Report) Findings() []Finding {
	return nil
}
