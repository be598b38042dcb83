package document

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"loop-lsp/internal/trace"
)

func at(line, column int) trace.Position { return trace.Position{Line: line, Column: column} }

func TestOffset(t *testing.T) {
	for _, test := range []struct {
		marked   string // The offset is at the bar.
		position trace.Position
	}{
		{"|", at(1, 1)},
		{"a|b", at(1, 2)},
		{"事件|x", at(1, 3)},
		{"😀|x", at(1, 3)},
		{"|😀x", at(1, 2)},
		{"a\n|b", at(2, 1)},
		{"a\r\n|b", at(2, 1)},
		{"a\r|b", at(2, 1)},
		{"a\n\r|b", at(3, 1)},
		{"a\u2028|b", at(1, 3)},
		{"ab|\r\nc", at(1, 99)},
		{"a\nb|", at(7, 1)},
		{"|a", at(0, 5)},
		{"a\n|b", at(2, -3)},
	} {
		text := NewText(strings.Replace(test.marked, "|", "", 1))
		if got, want := text.Offset(test.position), strings.Index(test.marked, "|"); got != want {
			t.Errorf("%q: %v is at offset %d, want %d", test.marked, test.position, got, want)
		}
	}
}

func TestLineBreak(t *testing.T) {
	for content, want := range map[string]string{"": "\n", "a": "\n", "a\nb\r\n": "\n", "a\r\nb": "\r\n", "\r": "\r"} {
		if got := NewText(content).LineBreak(); got != want {
			t.Errorf("%q: got %q, want %q", content, got, want)
		}
	}
}

func TestMove(t *testing.T) {
	// Brackets mark the span before and after. The editor resends the whole text.
	for _, test := range [][2]string{
		{"[log(1)];", "x;[log(1)];"},
		{"[log(1)];", "[log(1)]; more"},
		{"[log(1)]", "[log(1)]."},
		{"a;[log(1)]", "a;\r\n\r\n  [log(1)]"},
		{"a\nb\n[log(1)]", "b\n[log(1)]"},
		{"[log(1)];", "[log(1, '😀')];"},
		{"[log(1)];", "[log(\n1)];"},
		{"[log(1)]\nb", "[log(1]\nb"},
		{"a;[log(1)];b", "a;b"},
		{"[log(1)]", "something else"},
	} {
		unmark := func(marked string) (*Text, trace.Span) {
			text := NewText(strings.NewReplacer("[", "", "]", "").Replace(marked))
			if !strings.Contains(marked, "[") {
				return text, trace.Span{}
			}
			return text, trace.Span{Start: text.Position(strings.Index(marked, "[")), End: text.Position(strings.Index(marked, "]") - 1)}
		}
		before, span := unmark(test[0])
		after, want := unmark(test[1])
		_, edits := before.Apply([]Change{{at(1, 1), before.End(), after.String()}})
		if got, survives := edits[0].Move(span); survives == want.IsZero() || survives && got != want {
			t.Errorf("%q to %q: got %v, %v, want %v", test[0], test[1], got, survives, want)
		}
	}
}

// unitOffset finds a position as an editor does, in an array of UTF-16 units.
func unitOffset(units []uint16, position trace.Position) int {
	offset := 0
	for line := 1; line < position.Line && offset < len(units); offset++ {
		if units[offset] == '\n' || units[offset] == '\r' && (offset+1 == len(units) || units[offset+1] != '\n') {
			line++
		}
	}
	for column := 1; column < position.Column && offset < len(units) && units[offset] != '\n' && units[offset] != '\r'; column++ {
		offset++
	}
	if offset < len(units) && 0xDC00 <= units[offset] && units[offset] <= 0xDFFF {
		offset--
	}
	return offset
}

func checkEdit(t *testing.T, content, replacement string, start, end trace.Position) {
	t.Helper()
	text, units := NewText(content), utf16.Encode([]rune(content))
	from, to := unitOffset(units, start), unitOffset(units, end)
	want := string(utf16.Decode(slices.Concat(units[:min(from, to)], utf16.Encode([]rune(replacement)), units[max(from, to):])))
	next, edits := text.Apply([]Change{{start, end, replacement}})
	edit := edits[0]
	if next.String() != want {
		t.Fatalf("%q with %v to %v as %q is %q, want %q", content, start, end, replacement, next, want)
	}

	isInside := func(text *Text, position trace.Position) bool {
		return text.Position(text.Offset(position)) == position
	}
	for offset := range content + " " {
		position := text.Position(offset)
		if splitsBreak := offset > 0 && strings.HasPrefix(content[offset-1:], "\r\n"); !splitsBreak && text.Offset(position) != offset {
			t.Fatalf("%q: offset %d is at %v, which is at offset %d", content, offset, position, text.Offset(position))
		}
		span := trace.Span{Start: text.Position(min(text.Offset(start), offset)), End: position}
		moved, survives := edit.Move(span)
		if survives && (!isInside(next, moved.Start) || !isInside(next, moved.End) || moved.Start.Compare(moved.End) > 0) {
			t.Fatalf("%q to %q by %v: %v moves outside the text, to %v", content, next, edit, span, moved)
		}
	}
}

func TestRandomEditsAgreeWithAnEditor(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "b", "é", "事", "😀", "😁", "\n", "\r\n", "\r", "\t", "\uFEFF", "\uFFFD"}
	text := func(longest int) (content string) {
		for range random.IntN(longest) {
			content += pieces[random.IntN(len(pieces))]
		}
		return content
	}
	position := func() trace.Position { return at(1+random.IntN(5), 1+random.IntN(6)) }
	for range 20_000 {
		checkEdit(t, text(14), text(5), position(), position())
	}
}

func FuzzEdit(f *testing.F) {
	f.Add("a😀\r\nb\rc", "\n事", uint8(0), uint8(2), uint8(2), uint8(0))
	f.Fuzz(func(t *testing.T, content, replacement string, startLine, startColumn, endLine, endColumn uint8) {
		start, end := at(int(startLine)+1, int(startColumn)+1), at(int(endLine)+1, int(endColumn)+1)
		if utf8.ValidString(content) && utf8.ValidString(replacement) {
			checkEdit(t, content, replacement, start, end)
		} else {
			NewText(content).Apply([]Change{{start, end, replacement}}) // JSON never delivers this, but it must not panic.
		}
	})
}
