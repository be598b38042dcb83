package claims

import (
	"strings"

	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

// commentPassages joins the comments of a program that belong together, and notes where each stands to the code.
func commentPassages(program document.Program) []*passage {
	var passages []*passage
	cursor := cursor{text: program.Text, position: trace.Position{Line: 1, Column: 1}}
	previousEnd, goesOn := 0, false
	for _, found := range program.Comments() {
		gap := strings.TrimSuffix(program.Text[min(previousEnd, found.Start-len("//")):found.Start-len("//")], "<!")
		var lines []line
		for offset := found.Start; offset <= found.End; {
			text := program.Text[offset:found.End]
			text = text[:document.LineLength(text)]
			lines = append(lines, line{text: text, start: program.ToDocument(cursor.moveTo(offset))}.unmarked())
			if offset += len(text) + 1; strings.HasPrefix(program.Text[offset-1:], "\r\n") {
				offset++
			}
		}
		hasCode, breaksBefore := strings.TrimSpace(gap) != "", countBreaks(gap[len(strings.TrimRightFunc(gap, isSpace)):])
		if !goesOn || found.IsBlock || hasCode || breaksBefore != 1 {
			passages = append(passages, &passage{isBesideCode: hasCode && breaksBefore == 0, isUnderCode: hasCode && breaksBefore == 1})
		}
		current := passages[len(passages)-1]
		if previousEnd = found.End; found.IsBlock {
			previousEnd = min(len(program.Text), found.End+len("*/")+strings.Count(program.Text[found.End:found.End+1], "-"))
		}
		rest := strings.TrimLeftFunc(program.Text[previousEnd:], isSpace)
		leadsToCode := rest != "" && !strings.ContainsAny(rest[:1], "/})<") && countBreaks(program.Text[previousEnd:len(program.Text)-len(rest)]) <= 1
		current.lines = append(current.lines, lines...)
		current.followsCode = current.isBesideCode || current.isUnderCode && !leadsToCode
		current.isTitle = !current.isBesideCode && !current.isUnderCode && (leadsToCode || len(passages) == 1 && !hasCode && rest != "")
		// Comments at the ends of code lines follow the source's order, not the output's.
		goesOn = !found.IsBlock && (!current.isBesideCode || len(current.lines) > 1 || endsInColon(lines[0].text) || opensBracket(lines[0].text))
	}
	return passages
}

// opensBracket reports whether a line leaves an array or an object open.
func opensBracket(text string) bool {
	return strings.Count(text, "[")+strings.Count(text, "{") > strings.Count(text, "]")+strings.Count(text, "}")
}

func isSpace(character rune) bool { return character <= ' ' }

func countBreaks(space string) int {
	return strings.Count(space, "\n") + strings.Count(space, "\r") - strings.Count(space, "\r\n")
}

// cursor turns growing byte offsets into positions, reading each character once.
type cursor struct {
	text     string
	offset   int
	position trace.Position
}

func (cursor *cursor) moveTo(offset int) trace.Position {
	cursor.offset, cursor.position = offset, document.Advance(cursor.position, document.NewText(cursor.text[cursor.offset:offset]).End())
	return cursor.position
}
