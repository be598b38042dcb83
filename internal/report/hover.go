package report

import "loop-lsp/internal/trace"

// Hover is the explanation of the call in Span.
type Hover struct {
	Span trace.Span
	Text string
}

// Hover explains the console call or idle listener at a position, in Markdown or as plain text.
func (report *Report) Hover(position trace.Position, _ Replay, _ bool) (Hover, bool) {
	for _, hint := range report.Hints() {
		if hint.Span.Contains(position) {
			return Hover{Span: hint.Span, Text: hint.Label}, true
		}
	}
	return Hover{}, false
}
