// Package claims finds the output that an author claims for a program, in its comments or in the
// Markdown fences after it, and judges it against the simulated orders.
//
// Text is compared as a sequence of words, so separators, quotes and spacing do not matter. It is a
// claim when it has the words that the program prints, and it holds when they are in the same
// order. An ordinary comment has other words, and so is never looked at twice.
//
// Every span here is in the document, not in the program.
package claims

import (
	"slices"
	"strings"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/findings"
	"loop-lsp/internal/message"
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
)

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
	return finding, claim.Verdict != Right && claim.Verdict != Unsure
}

// Document is a file in which claims are looked for. It never changes, so goroutines may share it.
type Document struct {
	path   string
	text   *document.Text
	fences []document.Fence
	// printer words what a fix writes into the text.
	printer message.Printer
}

// NewDocument takes what document.Programs takes, and the language in which fixes write.
func NewDocument(filePath, languageID, text string, language message.Language) *Document {
	source := &Document{path: filePath, text: document.NewText(text), printer: message.Printer{Language: language}}
	if document.IsMarkdown(filePath, languageID) {
		source.fences = document.MarkdownFences(filePath, text)
	}
	return source
}

// MayHaveClaims reports whether a program has any comment or output block, without running it.
func (source *Document) MayHaveClaims(program document.Program) bool {
	return len(source.passages(program)) > 0
}

// Judge returns the claims about one of the document's programs, in the order of the text. The
// results are the program's, under any models. Replay is called only when a verdict needs another
// model or the other module kind, and its error is the only one.
func (source *Document) Judge(program document.Program, results []trace.Result, replay compare.Replay) ([]Claim, error) {
	passages := source.passages(program)
	if len(passages) == 0 {
		return nil, nil
	}
	judge := newJudge(source, program, results, replay, passages)
	var listings []listing
	for _, passage := range passages {
		listings = append(listings, judge.listings(passage)...)
	}
	var claims []Claim
	hasReality := len(listings) > 0 && tellsReality(passages, listings)
	for _, listing := range listings {
		if claim, stands := judge.hear(listing, hasReality); stands {
			claim.Reason = inDocument(program, claim.Reason).(trace.Reason)
			claims = append(claims, claim)
		}
	}
	if judge.err != nil {
		return nil, judge.err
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
