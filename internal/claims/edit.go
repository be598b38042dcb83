package claims

import (
	"cmp"
	"slices"
	"strings"

	"loop-lsp/internal/trace"
)

// ifSafe sorts the edits of a fix, and leaves it none if they would open or close a comment, a
// script or a fence. What they write can do that together with its neighbours.
func (source *Document) ifSafe(fix Fix) Fix {
	slices.SortStableFunc(fix.Edits, func(a, b Edit) int { return cmp.Or(a.Span.Start.Compare(b.Span.Start), a.Span.End.Compare(b.Span.End)) })
	var merged []Edit
	for _, edit := range fix.Edits {
		if last := len(merged) - 1; last >= 0 && merged[last].Span.End == edit.Span.Start {
			merged[last].Span.End, merged[last].Text = edit.Span.End, merged[last].Text+edit.Text
		} else {
			merged = append(merged, edit)
		}
	}
	start := source.text.Offset(trace.Position{Line: merged[0].Span.Start.Line, Column: 1})
	end := source.text.Offset(trace.Position{Line: merged[len(merged)-1].Span.End.Line + 1, Column: 1})
	before := breaksOut().FindAllString(source.text.String()[start:end], -1)
	if fix.Edits = merged; !slices.Equal(before, breaksOut().FindAllString(source.apply(merged, start, end), -1)) {
		fix.Edits = nil
	}
	return fix
}

// Fixed returns the document's text with the preferred fix of each claim, and the claims that it is
// for. Of two fixes that touch the same text, the second is left out.
func (source *Document) Fixed(claims []Claim) (string, []Claim) {
	var edits []Edit
	var fixed []Claim
	for _, claim := range claims {
		if len(claim.Fixes) > 0 && (len(edits) == 0 || edits[len(edits)-1].Span.End.Compare(claim.Fixes[0].Edits[0].Span.Start) < 0) {
			edits, fixed = append(edits, claim.Fixes[0].Edits...), append(fixed, claim)
		}
	}
	return source.apply(edits, 0, len(source.text.String())), fixed
}

// apply returns the text between two offsets, with the sorted edits that lie there.
func (source *Document) apply(edits []Edit, start, end int) string {
	var text strings.Builder
	for _, edit := range edits {
		text.WriteString(source.text.String()[start:source.text.Offset(edit.Span.Start)] + edit.Text)
		start = source.text.Offset(edit.Span.End)
	}
	return text.String() + source.text.String()[start:end]
}

func (source *Document) textAt(span trace.Span) string {
	return source.text.String()[source.text.Offset(span.Start):source.text.Offset(span.End)]
}

// lineBefore returns what precedes a position on its line.
func (source *Document) lineBefore(position trace.Position) string {
	return source.textAt(trace.Span{Start: trace.Position{Line: position.Line, Column: 1}, End: position})
}
