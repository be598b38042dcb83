package browser

import (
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
	loop.user.wantsStandIns = request.Language != trace.HTML
	// Finding the comments takes a scan, which a text that cannot hold a directive is spared.
	if !strings.Contains(strings.ToLower(request.Text), "lsp") {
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
				if problem := loop.readDirective(match[1], match[2], strings.TrimSpace(match[3]), span); !problem.IsZero() {
					loop.realm.Record.NoteDirectiveProblem(trace.Problem{Reason: problem, Span: span})
				}
			}
			start += len(line) + 1
		}
	}
	if loop.user.markup != "" {
		// Its elements are globals from the start.
		loop.page.root()
	}
}

// readDirective takes one directive, or says what is wrong with it.
func (loop *loop) readDirective(prefix, verb, argument string, span trace.Span) trace.Reason {
	isKnown := verb == "click" || verb == "html"
	switch {
	case prefix != "loop-lsp:" && !isKnown:
		// This is prose about the tool.
	case verb == "ignore":
		// Package findings reads this one, whichever models run.
	case prefix != "loop-lsp:":
		return trace.Because("directive.prefix", trace.With{"verb": trace.Text(verb), "argument": trace.Text(argument[:document.LineLength(argument)])})
	case !isKnown:
		return trace.Because("directive.unknown", trace.With{"verb": trace.Text(verb)})
	case verb == "html" && loop.realm.Request.Language == trace.HTML:
		return trace.Because("directive.html-in-page", nil)
	case verb == "html" && !strings.Contains(argument, "<"):
		return trace.Because("directive.no-markup", nil)
	case verb == "html":
		loop.user.markup += argument
		loop.user.wantsStandIns = false
	case argument == "":
		return trace.Because("directive.no-selector", nil)
	default:
		if _, err := cascadia.ParseGroup(argument); err != nil {
			return trace.Because("directive.bad-selector", trace.With{"selector": trace.Text(argument)})
		}
		loop.user.clicks = append(loop.user.clicks, click{argument, span})
	}
	return trace.Reason{}
}
