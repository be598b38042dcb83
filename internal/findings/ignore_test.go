package findings

import (
	"fmt"
	"strings"
	"testing"

	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

func TestIgnores(t *testing.T) {
	for text, want := range map[string]string{
		"// loop-lsp: ignore race\nf()":                   "2 [race]",
		"f() // loop-lsp: ignore race\ng()":               "1 [race]",
		"/* loop-lsp: ignore race */ f()":                 "1 [race]",
		"{/* loop-lsp: ignore race */}\r\nf()":            "2 [race]",
		"/**\n * loop-lsp: ignore race\n */\nf()":         "4 [race]",
		"//loop-lsp:ignore race,lost-update -- it is, so": "2 [race lost-update]",
		"// loop-lsp: ignore":                             "2 []",
		"f('// loop-lsp: ignore race')":                   "",
		"`\n// loop-lsp: ignore race\n`":                  "",
		"// Write loop-lsp: ignore race here.":            "",
		"// loop-lsp: ignored race":                       "",
	} {
		got := ""
		for _, ignore := range Ignores(document.Program{Text: text}) {
			got += fmt.Sprint(ignore.Line, " ", ignore.Codes)
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestWiden(t *testing.T) {
	for marked, want := range map[string]string{
		"«t»otal = 1":                "total",
		"«s»tore.set(key(), 1); g()": "store.set(key(), 1)",
		"«r»un(() => {":              "run",
		"«a.b = v»alue;":             "a.b = value",
		"«a.b = a»wait f(1);":        "a.b = await f(1)",
		"«f(1)».then(g)":             "f(1)",
		"«[»a, b] = pair; // Both.":  "[a, b] = pair",
		"«名»前 = 1":                   "名前",
	} {
		before, rest, _ := strings.Cut(marked, "«")
		inside, after, _ := strings.Cut(rest, "»")
		text := document.NewText(before + inside + after)
		span := widen(text, trace.Span{Start: text.Position(len(before)), End: text.Position(len(before + inside))})
		if got := text.String()[text.Offset(span.Start):text.Offset(span.End)]; got != want {
			t.Errorf("%s gives %q, want %q", marked, got, want)
		}
	}
}
