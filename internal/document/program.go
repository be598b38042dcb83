package document

import (
	"path"
	"slices"
	"strings"

	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

const byteOrderMark = "\uFEFF"

// Program is a part of a document that runs on its own: a whole script or page, one fence of a
// Markdown file, or the script of a component. The simulator's spans count from the start of Text.
type Program struct {
	// Path is the document's, written as trace.Request.Path is.
	Path     string
	Text     string
	Language trace.Language
	// ModuleKind is set when the document fixes it in a way that Path does not show.
	ModuleKind trace.ModuleKind
	// Excerpt is set for a Markdown fence, which may leave out code that it needs.
	Excerpt bool
	// Component is set for the script of a Vue or Svelte file, which its framework completes and runs.
	Component bool
	// LineOffset counts the document's lines before Text.
	LineOffset int
	// ColumnOffsets holds, for each line of Text, the UTF-16 units that precede it in the document,
	// such as a quote's "> ". Lines past its end have none.
	ColumnOffsets []int
}

// Programs returns the programs in a document. The language identifier is the editor's, and when
// it is empty or unknown the extension decides. Anything else is taken for JavaScript.
func Programs(filePath, languageID, text string) []Program {
	id := identify(filePath, languageID)
	switch id {
	case markdownID:
		return MarkdownPrograms(filePath, text)
	case vueID, svelteID:
		return componentPrograms(filePath, text)
	}
	program := Program{Path: filePath, Text: text, Language: trace.JavaScript}
	if language, known := languages[id]; known {
		program.Language = language
	}
	if rest, found := strings.CutPrefix(text, byteOrderMark); found {
		program.Text, program.ColumnOffsets = rest, []int{1}
	}
	return []Program{program}
}

// The languages whose programs are parts of a document.
const (
	markdownID = "markdown"
	vueID      = "vue"
	svelteID   = "svelte"
)

var languages = map[string]trace.Language{
	"javascript":      trace.JavaScript,
	"javascriptreact": trace.JavaScript,
	"typescript":      trace.TypeScript,
	"typescriptreact": trace.TSX,
	"html":            trace.HTML,
}

var languageIDs = map[string]string{
	".js": "javascript", ".mjs": "javascript", ".cjs": "javascript", ".jsx": "javascriptreact",
	".ts": "typescript", ".mts": "typescript", ".cts": "typescript", ".tsx": "typescriptreact",
	".html": "html", ".htm": "html",
	".md": markdownID, ".markdown": markdownID, ".mdx": markdownID,
	".vue": vueID, ".svelte": svelteID,
}

// identify returns the protocol's name for a document's language, or nothing for a foreign one.
func identify(filePath, languageID string) string {
	byName := languageIDs[strings.ToLower(path.Ext(filePath))]
	// An editor that does not know components is often told to take them for HTML.
	if byName == vueID || byName == svelteID {
		return byName
	}
	if _, known := languages[languageID]; known || slices.Contains([]string{markdownID, vueID, svelteID}, languageID) {
		return languageID
	}
	return byName
}

// IsSupported reports whether the language identifier or the extension names a language that can
// hold programs.
func IsSupported(filePath, languageID string) bool { return identify(filePath, languageID) != "" }

// IsMarkdown reports whether a document's programs are its fences.
func IsMarkdown(filePath, languageID string) bool {
	return identify(filePath, languageID) == markdownID
}

// Request asks for the program's orders under a model. The module kind is the user's setting, which
// yields to the program's own.
func (program Program) Request(model trace.Model, moduleKind trace.ModuleKind) trace.Request {
	if program.ModuleKind != trace.AutomaticKind {
		moduleKind = program.ModuleKind
	}
	return trace.Request{
		Path: program.Path, Text: program.Text, Language: program.Language,
		Model: model, ModuleKind: moduleKind, Excerpt: program.Excerpt, Component: program.Component,
	}
}

// Models returns those of the wanted models that can run the program. Only a browser opens a page.
func (program Program) Models(wanted []trace.Model) []trace.Model {
	if program.Language == trace.HTML {
		return []trace.Model{model.Browser}
	}
	return wanted
}

// Comments finds the comments in Text.
func (program Program) Comments() []Comment {
	if program.Language == trace.HTML {
		return PageComments(program.Text)
	}
	return ScriptComments(program.Text)
}

// LastLine returns the document's line on which Text ends.
func (program Program) LastLine() int { return program.LineOffset + NewText(program.Text).LineCount() }

// ToDocument maps a position in Text to the document.
func (program Program) ToDocument(position trace.Position) trace.Position {
	return trace.Position{
		Line:   position.Line + program.LineOffset,
		Column: max(1, position.Column+program.columnOffset(position.Line)),
	}
}

// SpanToDocument maps a span to the document. One in another file stays as it is.
func (program Program) SpanToDocument(span trace.Span) trace.Span {
	if span.IsZero() || span.File != program.Path {
		return span
	}
	return trace.Span{File: span.File, Start: program.ToDocument(span.Start), End: program.ToDocument(span.End)}
}

// FromDocument maps a position in the document to Text, and reports whether it is on one of its lines.
func (program Program) FromDocument(position trace.Position) (trace.Position, bool) {
	line := position.Line - program.LineOffset
	if line < 1 || line > NewText(program.Text).LineCount() {
		return trace.Position{}, false
	}
	return trace.Position{Line: line, Column: max(1, position.Column-program.columnOffset(line))}, true
}

func (program Program) columnOffset(line int) int {
	if line < 1 || line > len(program.ColumnOffsets) {
		return 0
	}
	return program.ColumnOffsets[line-1]
}
