// Package claims finds the output that an author claims for a program, in its comments or in the
// Markdown around it, and judges it against the simulated orders.
//
//	passages ─▶ atoms ─▶ pieces ─▶ rows ─▶ listings ─▶ verdicts ─▶ fixes
//
// The program's own output finds the claims: a passage is cut into the logs that the program prints
// and what may stand between them. An ordinary comment has other words, and so is never looked at
// twice. A list that holds is right wherever it stands. One that does not is held against its author
// only if its form (measure.go, value.go) and the words around it (stance.go) leave no doubt.
//
// Every span here is in the document, not in the program.
package claims

import (
	"slices"
	"strings"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/findings"
	"loop-lsp/internal/trace"
)

// Verdict says how far a claim holds.
type Verdict string

// The verdicts.
const (
	Right Verdict = "right"
	Wrong Verdict = "wrong"
	// OneRuntime holds in the browser or in Node, and does not say which.
	OneRuntime Verdict = "one-runtime"
	// OneModuleKind holds only if the code runs as the other module kind.
	OneModuleKind Verdict = "one-module-kind"
	// Race is one of several possible orders, and does not say so.
	Race Verdict = "race"
	// Unsure rests on an assumption, or on more than was simulated.
	Unsure Verdict = "unsure"

	// PassedOver is for text that looks like a claim, but may be meant as something else.
	PassedOver Verdict = "passed-over"
	// NotRun is for a program that could not be run, so that nothing about it is judged.
	NotRun Verdict = "not-run"
)

// IsJudged reports whether the verdict is on a claim, and does not say why there is none.
func (verdict Verdict) IsJudged() bool { return verdict != PassedOver && verdict != NotRun }

const onlySuffix = "-only"

// OnlyOn is the verdict on a claim that holds on an old release that it does not name, and nowhere else.
func OnlyOn(release trace.Model) Verdict { return Verdict(release.Name + onlySuffix) }

// Fails reports whether a reader who ran the code today could not see the claimed output.
func (verdict Verdict) Fails() bool {
	return verdict == Wrong || strings.HasSuffix(string(verdict), onlySuffix)
}

// Claim is a claimed output and its verdict.
type Claim struct {
	Span    trace.Span
	Verdict Verdict
	// Reason is there for every verdict.
	Reason  trace.Reason
	Related []findings.Related
	// Fixes holds the preferred fix first.
	Fixes []Fix
	// IsWhole is set for a claim about the whole output, and not about one call.
	IsWhole bool
	// Unjudged counts, for a program that was not run, the texts that are labelled as its output.
	Unjudged int
	// IsMissed is set on such a program when it has any, or when the time guard stopped it.
	IsMissed bool
}

// Fix is a titled change to the document.
type Fix struct {
	Title trace.Reason
	Edits []Edit
}

// Edit replaces a span. The edits of one fix are sorted and do not overlap.
type Edit struct {
	Span trace.Span
	Text string
}

// Finding returns the diagnostic of a claim. A right or unsure one has none.
func (claim Claim) Finding() (findings.Finding, bool) {
	finding := findings.Finding{Code: findings.Claim, Severity: findings.Information, Span: claim.Span, Reason: claim.Reason, Related: claim.Related}
	if claim.Verdict.Fails() {
		finding.Severity = findings.Warning
	}
	return finding, claim.Verdict.IsJudged() && claim.Verdict != Right && claim.Verdict != Unsure
}

// Document is a file in which claims are looked for. It never changes, so goroutines may share it.
type Document struct {
	path   string
	text   *document.Text
	fences []document.Fence
}

// NewDocument takes what document.Programs takes.
func NewDocument(filePath, languageID, text string) *Document {
	source := &Document{path: filePath, text: document.NewText(text)}
	if document.IsMarkdown(filePath, languageID) {
		source.fences = document.MarkdownFences(filePath, text)
	}
	return source
}

// MayHaveClaims reports whether Judge could have anything to say of a program, without running it.
func (source *Document) MayHaveClaims(program document.Program) bool {
	_, isChecked := source.passages(program)
	return isChecked
}

// Judge returns the claims about one of the document's programs, in the order of the text, with
// what it could not judge among them. The results are the program's, under any models. Replay is
// called only when a verdict needs another model or the other module kind, and its error is the only one.
func (source *Document) Judge(program document.Program, results []trace.Result, replay compare.Replay) ([]Claim, error) {
	passages, isChecked := source.passages(program)
	if !isChecked {
		return nil, nil
	}
	judge := newJudge(source, program, results, replay, passages)
	claims := judge.claims()
	if judge.err != nil {
		return nil, judge.err
	}
	for index := range claims {
		claims[index].Reason = inDocument(program, claims[index].Reason).(trace.Reason)
	}
	slices.SortStableFunc(claims, func(a, b Claim) int { return a.Span.Start.Compare(b.Span.Start) })
	return claims, nil
}

// inDocument moves the spans inside an argument from a program to its document.
func inDocument(program document.Program, argument trace.Argument) trace.Argument {
	moveAll := func(arguments []trace.Argument) []trace.Argument {
		moved := make([]trace.Argument, len(arguments))
		for index, argument := range arguments {
			moved[index] = inDocument(program, argument)
		}
		return moved
	}
	switch value := argument.(type) {
	case trace.Span:
		return program.SpanToDocument(value)
	case trace.AllOf:
		return trace.AllOf(moveAll(value))
	case trace.AnyOf:
		return trace.AnyOf(moveAll(value))
	case trace.Reason:
		moved := trace.Reason{Code: value.Code, Arguments: trace.With{}}
		for name, argument := range value.Arguments {
			moved.Arguments[name] = inDocument(program, argument)
		}
		return moved
	}
	return argument
}
