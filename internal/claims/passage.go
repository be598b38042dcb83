package claims

import (
	"slices"
	"strings"

	"loop-lsp/internal/document"
	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// passage is a run of text that may hold claims: a block comment, line comments that follow one
// another, or a fence after the program.
type passage struct {
	lines []line
	// lead is the paragraph before a fence, and info the text after its backticks.
	lead, info string
	// surroundings is the prose around the program, which may say what runtime it is about.
	surroundings string
	isFence      bool
	// isFurther marks a fence that does not come straight after the program.
	isFurther bool
	// isHeader marks a comment above all code.
	isHeader bool
}

// line is a piece of one line of the document.
type line struct {
	text  string
	start trace.Position
}

// from returns the line from a byte offset on, without the space around it.
func (piece line) from(offset int) line {
	text := strings.TrimSpace(piece.text[offset:])
	piece.start.Column += document.Width(piece.text[:offset+strings.Index(piece.text[offset:], text)])
	piece.text = text
	return piece
}

func (piece line) end() trace.Position {
	return trace.Position{Line: piece.start.Line, Column: piece.start.Column + document.Width(piece.text)}
}

// optOut is the word after a fence's language that leaves a block unchecked.
const optOut = "no-check"

func (source *Document) passages(program document.Program) []passage {
	index, inFence := source.fenceOf(program)
	if !inFence {
		return commentPassages(program, "")
	}
	fence := source.fences[index]
	if strings.Contains(fence.Info, optOut) {
		return nil
	}
	surroundings := proseText(fence.Lead) + fence.Info
	passages := commentPassages(program, surroundings)
	for distance, next := range source.fences[index+1:] {
		const furthest = 3
		if distance > furthest || next.Language != "" && looksLikeCode().MatchString(next.Text) {
			break
		}
		if strings.Contains(next.Info, optOut) {
			continue
		}
		found := passage{isFence: true, isFurther: distance > 0, info: next.Info, surroundings: proseText(next.Lead)}
		if len(next.Lead) > 0 {
			found.lead = next.Lead[len(next.Lead)-1].Text
		}
		if !found.isFurther {
			found.surroundings += surroundings
		}
		for number, text := range strings.Split(strings.TrimSuffix(next.Text, "\n"), "\n") {
			found.lines = append(found.lines, line{text, next.ToDocument(trace.Position{Line: number + 1, Column: 1})}.from(0))
		}
		passages = append(passages, found)
	}
	return passages
}

// looksLikeCode tells the next program from output that its author put in a js fence.
var looksLikeCode = lazy.Regexp(`(?m)^[^/\n]*(\w\(| = |</)`)

func (source *Document) fenceOf(program document.Program) (int, bool) {
	return slices.BinarySearchFunc(source.fences, program.LineOffset, func(fence document.Fence, offset int) int {
		return fence.LineOffset - offset
	})
}

// proseText joins the prose of the section that a fence is in.
func proseText(lead []document.Prose) string {
	text := ""
	for _, prose := range slices.Backward(lead) {
		const enough = 2000
		if text = prose.Text + "\n" + text; prose.IsHeading || len(text) > enough {
			break
		}
	}
	return text
}

func commentPassages(program document.Program, surroundings string) []passage {
	findComments := document.ScriptComments
	if program.Language == trace.HTML {
		findComments = document.PageComments
	}
	var passages []passage
	cursor := cursor{text: program.Text, position: trace.Position{Line: 1, Column: 1}}
	previous, isHeader, previousStandsAlone := document.Comment{IsBlock: true, End: -len("*/")}, true, false
	for _, found := range findComments(program.Text) {
		gap := program.Text[max(0, previous.End) : found.Start-len("//")]
		if previous.IsBlock {
			gap = strings.TrimPrefix(gap, "*/")
		}
		isBlank := strings.TrimSpace(gap) == ""
		isHeader = isHeader && isBlank
		previousLine := cursor.position.Line
		var lines []line
		for offset := found.Start; offset <= found.End; {
			text := program.Text[offset:found.End]
			text = text[:document.LineLength(text)]
			lines = append(lines, line{text, program.ToDocument(cursor.moveTo(offset))}.from(0))
			if offset += len(text) + 1; strings.HasPrefix(program.Text[offset-1:], "\r\n") {
				offset++
			}
		}
		// Comments at the ends of code lines follow the source's order, not the output's.
		if !found.IsBlock && previousStandsAlone && isBlank && cursor.position.Line == previousLine+1 {
			passages[len(passages)-1].lines = append(passages[len(passages)-1].lines, lines...)
		} else {
			passages = append(passages, passage{lines: lines, surroundings: surroundings, isHeader: isHeader})
		}
		beforeOnLine := gap[strings.LastIndexAny(gap, "\r\n")+1:]
		previous, previousStandsAlone = found, !found.IsBlock && (strings.TrimSpace(beforeOnLine) == "" || endsInColon(lines[0].text))
	}
	return passages
}

// cursor turns growing byte offsets into positions, reading each character once.
type cursor struct {
	text     string
	offset   int
	position trace.Position
}

func (cursor *cursor) moveTo(offset int) trace.Position {
	passed := document.NewText(cursor.text[cursor.offset:offset]).End()
	if passed.Line == 1 {
		passed.Column += cursor.position.Column - 1
	}
	cursor.offset, cursor.position = offset, trace.Position{Line: cursor.position.Line + passed.Line - 1, Column: passed.Column}
	return cursor.position
}
