package findings

import (
	"slices"

	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

// Run is the run of a function that shows a bug, as a trace.Request replays it.
type Run struct {
	// Call is the function's ID.
	Call    string
	Model   trace.Model
	Choices []trace.Choice
}

// OfBugs returns the bugs that a survey found, in the order of the text. Their related places are the
// steps of the witness.
func OfBugs(program document.Program, functions []trace.Function) []Finding {
	var findings []Finding
	for _, function := range functions {
		for _, bug := range function.Bugs {
			// Functions that were surveyed apart may lead to the same line.
			if slices.ContainsFunc(findings, func(known Finding) bool { return known.Span.Start.Line == bug.Span.Start.Line }) {
				continue
			}
			finding := Finding{
				Code: Code(bug.Kind), Severity: Warning, Span: bug.Span, Reason: bug.Reason, AwaitAt: bug.AwaitAt,
				Run: &Run{Call: function.ID, Model: bug.Model, Choices: bug.Choices},
			}
			for _, step := range bug.Witness {
				finding.Related = append(finding.Related, Related(step))
			}
			findings = append(findings, finding)
		}
	}
	return finish(program, findings)
}

// IsBug reports whether findings of a code come from calling functions, and not from the program's own run.
func (code Code) IsBug() bool { return slices.Contains(trace.BugKinds(), trace.BugKind(code)) }
