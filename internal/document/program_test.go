package document

import (
	"testing"

	"loop-lsp/internal/trace"
)

func TestLanguageOfADocument(t *testing.T) {
	for _, test := range []struct {
		path, languageID string
		want             trace.Language
	}{
		{"/a.js", "", trace.JavaScript},
		{"/a.jsx", "", trace.JavaScript},
		{"/a.MTS", "", trace.TypeScript},
		{"/a.tsx", "tsx", trace.TSX},
		{"/a.htm", "", trace.HTML},
		{"/a.js", "typescript", trace.TypeScript},
		{"/Untitled-1", "html", trace.HTML},
		{"/script", "", trace.JavaScript},
	} {
		if programs := Programs(test.path, test.languageID, "1"); len(programs) != 1 || programs[0].Language != test.want {
			t.Errorf("%s as %q: got %v, want %s", test.path, test.languageID, programs, test.want)
		}
	}
}

func TestAByteOrderMarkShiftsOnlyTheFirstLine(t *testing.T) {
	program := Programs("/a.js", "", "\uFEFFa\nb")[0]
	if program.Text != "a\nb" || program.ToDocument(at(1, 2)) != at(1, 3) || program.ToDocument(at(2, 2)) != at(2, 2) {
		t.Errorf("got %+v", program)
	}
}

func TestPositionsOfAnEmbeddedProgram(t *testing.T) {
	program := Program{Path: "/a.md", Text: "one\ntwo", LineOffset: 4, ColumnOffsets: []int{2, 3}}
	for inProgram, inDocument := range map[trace.Position]trace.Position{at(1, 1): at(5, 3), at(2, 4): at(6, 7)} {
		if back, inside := program.FromDocument(inDocument); program.ToDocument(inProgram) != inDocument || !inside || back != inProgram {
			t.Errorf("%v maps to %v, and back to %v", inProgram, program.ToDocument(inProgram), back)
		}
	}
	for _, outside := range []trace.Position{at(4, 9), at(7, 1)} {
		if _, inside := program.FromDocument(outside); inside {
			t.Errorf("%v is inside", outside)
		}
	}
	if foreign := (trace.Span{File: "/b.js", Start: at(1, 1), End: at(1, 2)}); program.SpanToDocument(foreign) != foreign {
		t.Error("a span in another file moved")
	}
}
