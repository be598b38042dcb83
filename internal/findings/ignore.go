package findings

import (
	"slices"
	"strings"
	"unicode"

	"loop-lsp/internal/document"
	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// IgnoreDirective starts a comment that silences findings: `// loop-lsp: ignore CODE, CODE -- why`.
const IgnoreDirective = "loop-lsp: ignore"

// ignorePattern matches a line of a comment. Its groups are the directive and its codes.
var ignorePattern = lazy.Regexp(`^[\s*/]*(loop-lsp:\s*ignore\b(.*?))(?:\s+--(?:\s.*)?)?\s*$`)

// Ignore is one directive.
type Ignore struct {
	// Span runs from the directive's first word to its last code.
	Span  trace.Span
	Codes []Code
	// Line is the line that it silences: its own after code, and otherwise the one below its comment.
	Line int
}

// Ignores returns the directives in the comments of a program.
func Ignores(program document.Program) (ignores []Ignore) {
	if !strings.Contains(program.Text, "loop-lsp:") {
		return nil
	}
	text := document.NewText(program.Text)
	for _, comment := range program.Comments() {
		for start := comment.Start; start < comment.End; {
			line := program.Text[start:comment.End]
			line = line[:document.LineLength(line)]
			if match := ignorePattern().FindStringSubmatchIndex(line); match != nil {
				ignore := Ignore{
					Span: trace.Span{File: program.Path, Start: text.Position(start + match[2]), End: text.Position(start + match[3])},
					Line: silencedLine(text, comment),
				}
				for code := range strings.FieldsFuncSeq(line[match[4]:match[5]], func(next rune) bool { return next == ',' || unicode.IsSpace(next) }) {
					ignore.Codes = append(ignore.Codes, Code(code))
				}
				ignores = append(ignores, ignore)
			}
			start += len(line) + 1
		}
	}
	return ignores
}

func silencedLine(text *document.Text, comment document.Comment) int {
	first, last := text.Position(comment.Start).Line, text.Position(comment.End).Line
	before := text.String()[text.Offset(trace.Position{Line: first, Column: 1}):comment.Start]
	after := text.String()[comment.End:]
	// What is left out here is the marks of a comment, also in JSX and HTML.
	switch {
	case strings.Trim(before, " \t/*{<!-") != "":
		return first
	case strings.Trim(after[:document.LineLength(after)], " \t/*}>-") != "":
		return last
	}
	return last + 1
}

func (ignore Ignore) silences(finding Finding) bool {
	return ignore.Line == finding.Span.Start.Line && slices.Contains(ignore.Codes, finding.Code)
}

// CanBeIgnored reports whether a directive can silence a code. A wrong claim or directive is itself
// a comment, which is better corrected.
func (code Code) CanBeIgnored() bool {
	return code != Claim && code != Directive && slices.Contains(Codes(), code)
}

// problem says what is wrong with a directive, if anything is.
func (ignore Ignore) problem() trace.Reason {
	if len(ignore.Codes) == 0 {
		return trace.Because("ignore.no-code", nil)
	}
	index := slices.IndexFunc(ignore.Codes, func(code Code) bool { return !code.CanBeIgnored() })
	if index < 0 {
		return trace.Reason{}
	}
	return trace.Because("ignore.unknown-code", trace.With{"code": trace.Text(ignore.Codes[index])})
}

// TakesCommentAbove reports whether a line comment that is put above a line of a program would be one.
// It is not inside a template, in a page's markup, or before a component's <script>.
func TakesCommentAbove(program document.Program, line int) bool {
	if program.Component && line == 1 {
		return false
	}
	text := document.NewText(program.Text)
	start := text.Offset(trace.Position{Line: line, Column: 1})
	// The text of JSX is not told from code here, but a line of it starts with a tag or a brace.
	if strings.IndexAny(strings.TrimSpace(text.Line(line)), "<{") == 0 {
		return false
	}
	program.Text = program.Text[:start] + "// " + IgnoreDirective + "\n" + program.Text[start:]
	return slices.ContainsFunc(Ignores(program), func(ignore Ignore) bool { return ignore.Span.Start.Line == line })
}
