package claims

import (
	"slices"
	"strings"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/lazy"
	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// longestFix is the most lines of output that a fix writes.
const longestFix = 200

// breaksOut matches what would end the comment, script or fence that it was written into.
var breaksOut = lazy.Regexp("(?i)\\*/|--!?>|<!--|</script|```|~~~|\\[!code")

// writableLines returns the lines that some logs print, and false if they cannot go in a claim.
func writableLines(logs []trace.Log) ([]string, bool) {
	var lines []string
	for _, log := range logs {
		for text := range strings.Lines(terminalStyle().ReplaceAllString(log.Text, "")) {
			text = strings.TrimRight(strings.ReplaceAll(text, "\t", " "), " \r\n")
			if len(lines) == longestFix || breaksOut().MatchString(text) || message.Escape(text) != text {
				return nil, false
			}
			if text != "" {
				lines = append(lines, text)
			}
		}
	}
	return lines, len(lines) > 0
}

var listSeparator = lazy.Regexp(`\s*(?:[-=]+>|[→，、,;；|>])\s*`)

// Insertion returns the fix that ends a program with a comment of its output. There is none unless
// the program prints at least two logs, finishes, and rests on no assumption.
func (source *Document) Insertion(program document.Program, results []trace.Result, printer message.Printer) (Fix, bool) {
	bench := newBench(program, results)
	var comments []string
	groups := groupByOutput(bench, bench.main, trace.Span{})
	for _, model := range bench.main {
		if result := bench.runs[model]; compare.IsCut(&result.Orders[0]) || len(result.Orders[0].Assumptions) > 0 || result.Orders[0].ForeignAPI != "" {
			return Fix{}, false
		}
	}
	for _, group := range groups {
		lines, ok := writableLines(group.order.Logs)
		if !ok || len(group.order.Logs) < 2 {
			return Fix{}, false
		}
		label := trace.Because("claim.label", trace.With{"varies": trace.Flag(group.races)})
		if len(groups) > 1 || len(results) < len(program.Models(model.All())) && len(group.models) == 1 {
			label = trace.Because("claim.label-in", trace.With{"models": message.Models(group.models), "varies": trace.Flag(group.races)})
		}
		comments = append(comments, commentLines(printer.Say(label), lines, program.Language)...)
	}
	if len(comments) == 0 {
		return Fix{}, false
	}
	edit, ok := source.appendLines(program, comments)
	return Fix{trace.Because("claim.insert", nil), []Edit{edit}}, ok
}

func commentLines(label string, lines []string, language trace.Language) []string {
	const widest = 80
	if oneLine := label + " " + strings.Join(lines, ", "); len(oneLine) <= widest && !slices.ContainsFunc(lines, listSeparator().MatchString) {
		lines = []string{oneLine}
	} else {
		lines = append([]string{label}, lines...)
	}
	if language == trace.HTML {
		lines[0] = "<!-- " + lines[0]
		lines[len(lines)-1] += " -->"
		return lines
	}
	for index := range lines {
		lines[index] = "// " + lines[index]
	}
	return lines
}

// appendLines adds lines at the end of a program, after an empty one.
func (source *Document) appendLines(program document.Program, lines []string) (Edit, bool) {
	lineBreak, end, prefix := source.text.LineBreak(), source.text.End(), ""
	if index, inFence := source.fenceOf(program); inFence {
		if !source.fences[index].Closed {
			return Edit{}, false
		}
		end = trace.Position{Line: program.LineOffset + strings.Count(program.Text, "\n") + 1, Column: 1}
		closing := source.text.Line(end.Line)
		prefix = closing[:strings.IndexAny(closing, "`~")]
	}
	text := ""
	if end.Column > 1 {
		text = lineBreak
	}
	if end.Column > 1 || strings.Trim(source.text.Line(end.Line-1), " \t>") != "" {
		text += strings.TrimRight(prefix, " \t") + lineBreak
	}
	for _, line := range lines {
		text += prefix + line + lineBreak
	}
	return Edit{trace.Span{File: source.path, Start: end, End: end}, text}, true
}
