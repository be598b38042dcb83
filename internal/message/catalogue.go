// Package message holds every sentence that a person reads, and turns reasons into them.
//
// The code `area.name` is the entry `name` of catalogue/LANGUAGE/area.toml. An entry is a Go
// template over the reason's arguments, or a table of them by plural form. It is written in
// Markdown, of which plain text keeps neither the backticks nor the double stars. A template can call
// `capital` on what starts a sentence, and `clause` on a sentence to take off its full stop.
package message

import (
	"embed"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"
)

//go:embed catalogue
var catalogue embed.FS

// section is one file of the catalogue in one markup. Each is parsed on first use, since a short
// command needs few of them.
type section struct {
	language Language
	area     string
	markdown bool
}

var sections sync.Map

// cachingParser lets an entry be parsed once. The library would not, for fear that the functions change.
type cachingParser struct {
	template.TextParser
	hasSeams bool
}

func (*cachingParser) Cacheable() bool { return true }

func (parser *cachingParser) Parse(source, left, right string) (template.ParsedTemplate, error) {
	if parser.hasSeams {
		source = withSeams.Replace(source)
	}
	return parser.TextParser.Parse(source, left, right)
}

var functions = map[string]any{
	"capital": Capitalise,
	"clause":  func(sentence string) string { return strings.TrimSuffix(strings.TrimSuffix(sentence, "."), "。") },
}

var withoutMarkup = strings.NewReplacer("`", "", "**", "")

// emptyBundles are copied for each section. A new one builds the plural rules of all languages, which
// takes longer than parsing the section.
var emptyBundles = map[Language]func() *i18n.Bundle{English: emptyBundle(English), Chinese: emptyBundle(Chinese)}

func emptyBundle(own Language) func() *i18n.Bundle {
	return sync.OnceValue(func() *i18n.Bundle {
		bundle := i18n.NewBundle(language.Make(string(own)))
		bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
		return bundle
	})
}

// entries is a parsed section.
type entries struct {
	*i18n.Localizer
	messages []*i18n.Message
	parser   *cachingParser
}

func (section section) entries() entries {
	if known, ok := sections.Load(section); ok {
		return known.(entries)
	}
	bundle := new(*emptyBundles[section.language]())
	// A test holds that every code has its entry, and that every file parses.
	text, _ := catalogue.ReadFile("catalogue/" + string(section.language) + "/" + section.area + ".toml")
	if !section.markdown {
		text = []byte(withoutMarkup.Replace(string(text)))
	}
	parsed := entries{Localizer: i18n.NewLocalizer(bundle), parser: &cachingParser{template.TextParser{Funcs: functions}, section.language == Chinese}}
	if file, err := bundle.ParseMessageFileBytes(text, string(section.language)+".toml"); err == nil {
		parsed.messages = file.Messages
	}
	known, _ := sections.LoadOrStore(section, parsed)
	return known.(entries)
}

var placeholderMarks = strings.NewReplacer("{{.", "{", "}}", "}")

// Forms returns the entries of an area by code, with each placeholder left as {name}. It is for a
// page that fills them itself, so they can have neither plural forms nor conditions.
func (printer Printer) Forms(area string) map[string]string {
	forms := map[string]string{}
	for _, entry := range printer.section(area).entries().messages {
		forms[area+"."+entry.ID] = placeholderMarks.Replace(entry.Other)
	}
	return forms
}
