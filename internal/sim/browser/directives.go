package browser

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/andybalholm/cascadia"

	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

// directivePattern matches a comment that is meant as a directive. Its groups are the prefix as it
// was typed, the verb and the argument.
var directivePattern = regexp.MustCompile(`(?s)^[\s*/]*((?i:loop[-_ ]?lsp)\s*:?)\s*([^\s<#.]*)\s*(.*)`)

// readDirectives reads the `loop-lsp:` comments of the entry file.
func (loop *loop) readDirectives() {
	request := loop.realm.Request
	loop.page.hasStandIns = request.Language != trace.HTML
	if !containsAny(request.Text, "lsp", "LSP", "Lsp") {
		return
	}
	findComments := document.ScriptComments
	if request.Language == trace.HTML {
		findComments = document.PageComments
	}
	text := document.NewText(request.Text)
	for _, comment := range findComments(request.Text) {
		// A directive ends with its line, but markup may fill a block comment.
		for start := comment.Start; start < comment.End; {
			rest := request.Text[start:comment.End]
			line := rest[:document.LineLength(rest)]
			match := directivePattern.FindStringSubmatch(line)
			if match != nil && match[2] == "html" {
				line, match = rest, directivePattern.FindStringSubmatch(rest)
			}
			if match != nil {
				span := spanIn(request.Path, text, start+strings.Index(line, match[1]), start+len(strings.TrimRight(line, " \t\r\n")))
				if problem := loop.readDirective(match[1], match[2], strings.TrimSpace(match[3]), span); problem != "" {
					loop.realm.Record.NoteDirectiveProblem(trace.Problem{Reason: trace.Verbatim(problem), Span: span})
				}
			}
			start += len(line) + 1
		}
	}
	if loop.user.markup != "" {
		// Its elements are globals from the start.
		loop.root()
	}
}

// readDirective takes one directive, or says what is wrong with it.
func (loop *loop) readDirective(prefix, verb, argument string, span trace.Span) string {
	isKnown := verb == "click" || verb == "html"
	switch {
	case prefix != "loop-lsp:" && !isKnown:
		// This is prose about the tool.
	case prefix != "loop-lsp:":
		return fmt.Sprintf("A directive starts with “loop-lsp:”, as in “loop-lsp: %s %s”.", verb, argument[:document.LineLength(argument)])
	case !isKnown:
		return fmt.Sprintf("Unknown directive “%s”. Use “loop-lsp: click SELECTOR” or “loop-lsp: html MARKUP”.", verb)
	case verb == "html" && loop.realm.Request.Language == trace.HTML:
		return "The html directive is for a script with no page. Put the markup in this page instead."
	case verb == "html" && !strings.Contains(argument, "<"):
		return "The html directive needs markup, as in “loop-lsp: html <button id=\"save\">Save</button>”."
	case verb == "html":
		loop.user.markup += argument
		loop.page.hasStandIns = false
	case argument == "":
		return "The click directive needs a selector, as in “loop-lsp: click #save”."
	default:
		if _, err := cascadia.ParseGroup(argument); err != nil {
			return fmt.Sprintf("“%s” is not a valid selector.", argument)
		}
		loop.user.clicks = append(loop.user.clicks, click{argument, span})
	}
	return ""
}
