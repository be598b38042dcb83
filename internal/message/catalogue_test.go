package message

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"text/template"
	"text/template/parse"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
)

// entry is what a catalogue's entry asks of a reason.
type entry struct {
	placeholders []string
	isPlural     bool
}

// readCatalogue parses every template of a language.
func readCatalogue(t *testing.T, language string) map[string]entry {
	t.Helper()
	names, err := fs.Glob(catalogue, "catalogue/"+language+"/*.toml")
	if err != nil || len(names) == 0 {
		t.Fatalf("no catalogue for %s: %v", language, err)
	}
	entries := map[string]entry{}
	for _, name := range names {
		text, _ := catalogue.ReadFile(name)
		file, err := i18n.ParseMessageFileBytes(text, language+".toml", map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		for _, message := range file.Messages {
			code, placeholders := strings.TrimSuffix(path.Base(name), "toml")+message.ID, map[string]bool{}
			for _, form := range []string{message.Zero, message.One, message.Two, message.Few, message.Many, message.Other} {
				if parsed, err := template.New(code).Funcs(functions).Parse(form); err != nil {
					t.Errorf("%s does not parse: %v", code, err)
				} else if parsed.Tree != nil {
					collectFields(parsed.Root, placeholders)
				}
			}
			if message.Other == "" {
				t.Errorf("%s has no text for the plural form \"other\"", code)
			}
			entries[code] = entry{slices.Sorted(maps.Keys(placeholders)), message.Zero+message.One+message.Two+message.Few+message.Many != ""}
		}
	}
	return entries
}

func collectFields(node parse.Node, fields map[string]bool) {
	var children []parse.Node
	switch node := node.(type) {
	case *parse.FieldNode:
		fields[node.Ident[0]] = true
	case *parse.ListNode:
		if node != nil {
			children = node.Nodes
		}
	case *parse.ActionNode:
		children = []parse.Node{node.Pipe}
	case *parse.IfNode:
		children = []parse.Node{node.Pipe, node.List, node.ElseList}
	case *parse.WithNode:
		children = []parse.Node{node.Pipe, node.List, node.ElseList}
	case *parse.PipeNode:
		for _, command := range node.Cmds {
			children = append(children, command.Args...)
		}
	}
	for _, child := range children {
		collectFields(child, fields)
	}
}

// mismatches lists the ways in which some uses and a catalogue do not fit each other.
func mismatches(entries map[string]entry, uses []use) []string {
	var faults []string
	unused := maps.Clone(entries)
	for _, use := range uses {
		entry, found := entries[use.code]
		delete(unused, use.code)
		needed := entry.placeholders
		// A count may do no more than choose the plural form.
		if entry.isPlural && !slices.Contains(needed, "count") {
			needed = slices.Sorted(slices.Values(append([]string{"count"}, needed...)))
		}
		switch given := slices.Sorted(slices.Values(use.arguments)); {
		case use.fault != "":
			faults = append(faults, use.place+": "+use.fault)
		case !found:
			faults = append(faults, use.place+": the catalogue lacks "+use.code)
		case !slices.Equal(given, needed):
			faults = append(faults, use.place+": "+use.code+" needs ("+strings.Join(needed, " ")+"), and is given ("+strings.Join(given, " ")+")")
		}
	}
	for _, code := range slices.Sorted(maps.Keys(unused)) {
		faults = append(faults, "nothing uses "+code)
	}
	return faults
}

func TestEachCatalogueFitsTheCode(t *testing.T) {
	uses, english := usesInProject(t), readCatalogue(t, "en")
	languages, _ := catalogue.ReadDir("catalogue")
	for _, language := range languages {
		entries := readCatalogue(t, language.Name())
		// Chinese has one plural form, and so may have no use for a count that English has.
		for code, own := range entries {
			entries[code] = entry{own.placeholders, english[code].isPlural}
		}
		for _, fault := range mismatches(entries, uses) {
			t.Errorf("%s: %s", language.Name(), fault)
		}
	}
}

func TestMismatchesAreFound(t *testing.T) {
	entries := map[string]entry{"a.b": {placeholders: []string{"x"}}}
	for _, test := range []struct{ file, source, want string }{
		{"a.go", `package a; var _ = trace.Because("a.b", trace.With{"x": x})`, ""},
		{"a.go", `package a; var _ = trace.Because("a.c", nil)`, "lacks a.c"},
		{"a.go", `package a // trace.Because("a.b", trace.With{"x": x})`, "nothing uses a.b"},
		{"a.go", `package a; var _ = trace.Because("a.b", nil)`, "needs (x), and is given ()"},
		{"a.go", `package a; var _ = trace.Because("a.b", trace.With{"x": x, "y": y})`, "is given (x y)"},
		{"a.go", `package a; var _ = trace.Because("a."+b, nil)`, "not a literal"},
		{"a.go", `package a; var _ = trace.Because("a.b", arguments)`, "not a literal"},
		{"a.js", "export const f = (x) => host.assume('a.b', { x })", ""},
		{"a.js", "host.stop(\"a.b\", { x: f(1, { y: `${2}` }) })", ""},
		{"a.js", "host.stop('a.b')", "needs (x), and is given ()"},
		{"a.js", "host.assume('A sentence.')", "lacks A sentence."},
		{"a.js", "host.assume(code, { x })", "not a literal"},
		{"a.js", "// host.assume('a.b', { x })", "nothing uses a.b"},
		{"a.ts", "import { say } from './words'; export const a: string = say('a.b', { y: 1 })", "is given (y)"},
		{"a.html", `<b data-say-title="a.b">`, "is given ()"},
	} {
		got := strings.Join(mismatches(entries, usesInFile(t, test.file, test.source)), "; ")
		if !strings.Contains(got, test.want) || test.want == "" && got != "" {
			t.Errorf("%s\n got %q\nwant %q", test.source, got, test.want)
		}
	}
}

func TestThePageCanFillItsEntries(t *testing.T) {
	placeholder := regexp.MustCompile(`\{\w+\}`)
	languages, _ := catalogue.ReadDir("catalogue")
	for _, language := range languages {
		entries := readCatalogue(t, language.Name())
		forms := Printer{Language: Language(language.Name())}.Forms("page")
		if len(forms) == 0 {
			t.Errorf("%s has no words for the page", language.Name())
		}
		for code, form := range forms {
			if entries[code].isPlural || strings.ContainsAny(placeholder.ReplaceAllString(form, ""), "{}") {
				t.Errorf("%s: %s needs more than its placeholders filled: %s", language.Name(), code, form)
			}
		}
	}
}
