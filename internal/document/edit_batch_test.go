package document

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestManyChangesGiveWhatEachDoesAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 300 {
		pieces := []string{"a", "b", "é", "事", "😀", "\n", "\r\n", "\r", strings.Repeat("long ", 20)}[:5+round%5]
		content := func(longest int) string {
			var content strings.Builder
			for range random.IntN(longest) {
				content.WriteString(pieces[random.IntN(len(pieces))])
			}
			return content.String()
		}
		first := NewText(content(400))
		want, changes, wantEdits := first, []Change{}, []Edit{}
		for range random.IntN(40) {
			from := random.IntN(len(want.String()) + 1)
			change := Change{want.Position(from), want.Position(from + random.IntN(1<<random.IntN(9))), content(4)}
			switch random.IntN(8) {
			case 0:
				change.Start, change.End = change.End, change.Start
			case 1:
				change.End.Column += 1000
			case 2:
				change.Start.Line, change.End.Line = change.Start.Line+want.LineCount(), change.End.Line+want.LineCount()
			}
			var edit Edit
			want, edit = want.Replace(change.Start, change.End, change.Text)
			changes, wantEdits = append(changes, change), append(wantEdits, edit)
		}
		if got, edits := first.Apply(changes); got.String() != want.String() || !slices.Equal(edits, wantEdits) {
			t.Fatalf("%q by %v\n got %q, %v\nwant %q, %v", first, changes, got, edits, want, wantEdits)
		}
	}
}

// The bytes that are allocated stand for the work, since no machine changes them.
func TestReplaceAllIsLinear(t *testing.T) {
	for _, separator := range []string{"\n", ";"} {
		for _, backwards := range []bool{true, false} {
			cost := func(count int) uint64 {
				const statement = "console.log('old')"
				text, changes := NewText(strings.Repeat(statement+separator, count)), make([]Change, count)
				for index := range changes {
					start := at(index+1, len("console.log('")+1)
					if separator != "\n" {
						start = at(1, index*(len(statement)+1)+start.Column)
					}
					changes[index] = Change{start, at(start.Line, start.Column+3), "new"}
				}
				if backwards {
					slices.Reverse(changes)
				}
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				got, _ := text.Apply(changes)
				runtime.ReadMemStats(&after)
				if got.String() != strings.ReplaceAll(text.String(), "old", "new") {
					t.Errorf("%d changes give %.80q", count, got)
				}
				return after.TotalAlloc - before.TotalAlloc
			}
			if few, many := cost(1000), cost(10_000); many > 15*few {
				t.Errorf("separated by %q, 1,000 changes take %d bytes and 10,000 take %d", separator, few, many)
			}
		}
	}
}
