package claims

import (
	"strings"

	"loop-lsp/internal/lazy"
)

// This file holds what is known about how consoles show a value.

const (
	// sourceLink is the place that a browser's console puts beside each line.
	sourceLink = `(?:\b[\w.-]+\.(?:html?|[cm]?[jt]sx?)(?:\?\S*)?|\bVM\d+(?: [\w.-]+)?|\(index\)|debugger eval code):\d+`
	colourCode = "\x1b\\[[0-9;]*m"
	settled    = `<(?:fulfilled|resolved)>`
)

var (
	// terminalStyle matches the colours that a program may print, and that nobody copies into a claim.
	terminalStyle = lazy.Regexp(colourCode)
	// layout matches what consoles and highlighters add to the values.
	layout = lazy.Regexp(strings.Join([]string{
		colourCode,
		`(?m:^[ \t]*at .*(?::\d+|<anonymous>|\(native|\(index \d+)\)?[ \t]*$)`,
		`(?m:^(?:file:|[A-Z]:\\|/).*:\d+\n.*\n\s*\^+$|^Node\.js v[\d.]+$)`,
		`(?:\bat )?` + sourceLink + `(?::\d+)?`,
		settled + `|<state>: (?:"fulfilled", )?|<(?:value|reason)>`,
		`(?:\[\[Prototype\]\]|__proto__): \w+(?:\(\d+\))?|\[Object: null prototype\]|<ref \*\d+>`,
		`\[!code [^\]]*\]`,
	}, "|"))
	// size is the length before an array, a set or a map.
	size = lazy.Regexp(`(\(\d+\)) *[\[{]`)

	developerTools = lazy.Regexp(`Uncaught \(in promise\)|Promise ?\{(?:` + settled + `|<rejected>:)|(?m:^` + sourceLink + `(?: |$)| ` + sourceLink + `$)`)

	// opaque matches a value that consoles, or authors, write in ways that share too little.
	opaque = lazy.Regexp(`\[(?:\w*Function|class|Object|Array|Circular|Getter|Setter|object|Arguments|String|Number|Boolean)\b|\b[A-Z]\w*(?:\(\d+\))? [{\[]|` +
		`Error\b|<|Symbol\(|\d(?:n\b|e[+-]\d)|\d\d:\d\d|\bfunction\b|=>|more items?|\bindex: \d|\\ud|is not defined|://|^/`)
)

// withoutLayout blanks what is no part of a value, and leaves every offset as it is.
func withoutLayout(text string) string {
	if !strings.ContainsAny(text, "\x1b:<([.") {
		return text
	}
	blanked := []byte(layout().ReplaceAllStringFunc(text, blank))
	for _, match := range size().FindAllSubmatchIndex(blanked, -1) {
		copy(blanked[match[2]:], blank(text[match[2]:match[3]]))
	}
	return string(blanked)
}

func blank(text string) string { return strings.Repeat(" ", len(text)) }
