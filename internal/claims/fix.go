package claims

import (
	"slices"
	"strconv"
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

// breaksOut matches output that would end the comment, script or fence it was written into.
var breaksOut = lazy.Regexp("(?i)\\*/|-->|<!--|</script|```|~~~")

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

// replacementFix rewrites a claim as an order, in the form that its author chose.
func (hearing *hearing) replacementFix(title trace.Reason, order *trace.Order) []Fix {
	listing, logs := hearing.listing, order.Logs
	if listing.extent == opening {
		printout := hearing.printout(order, listing.reading.spelling)
		if len(printout.logs) < len(listing.words) {
			return nil
		}
		logs = logs[:printout.logs[len(listing.words)-1]+1]
	}
	lines, ok := writableLines(logs)
	if !ok {
		return nil
	}
	whole := listing.span(hearing.source.path)
	var edits []Edit
	switch {
	case len(listing.items) == 1:
		only := listing.items[0]
		remarked, closing := only.withInnerRemarks(lines, listing.reading.spelling)
		text := strings.Join(remarked, separatorOf(only.bare, lines))
		if listing.extent == opening && ellipsis().MatchString(only.bare) {
			text += " …"
		}
		edits = []Edit{{whole, text + closing}}
	case len(listing.items) == len(lines):
		for index, text := range listing.withRemarks(lines) {
			if item := listing.items[index]; item.text != text {
				edits = append(edits, Edit{trace.Span{File: whole.File, Start: item.start, End: item.end()}, text})
			}
		}
	default:
		text := ""
		for index, line := range listing.withRemarks(lines) {
			if index > 0 {
				text += hearing.nextLine(index + 1)
			}
			text += line
		}
		edits = []Edit{{whole, text}}
	}
	return []Fix{{title, edits}}
}

// separatorOf returns what a one-line list puts between its items. A comma inside a log is none.
func separatorOf(list string, lines []string) string {
	for _, line := range lines {
		if listSeparator().MatchString(line) {
			list = strings.Replace(list, line, "x", 1)
		}
	}
	if separator := listSeparator().FindString(list); separator != "" {
		return separator
	}
	return " "
}

// withRemarks puts each line as the author wrote it, quotes and remark included, where there is one.
func (listing *listing) withRemarks(lines []string) []string {
	written := map[string][]string{}
	for _, item := range listing.items {
		key := strings.Join(item.words, " ")
		written[key] = append(written[key], item.text)
	}
	lines = slices.Clone(lines)
	for index, line := range lines {
		if key := listing.reading.spelling.key(line); len(written[key]) > 0 {
			lines[index], written[key] = written[key][0], written[key][1:]
		}
	}
	return lines
}

var itemNumber = lazy.Regexp(`\d+`)

// nextLine returns a line break and what precedes the last item on its line, renumbered.
func (hearing *hearing) nextLine(number int) string {
	text, start := hearing.source.text, hearing.listing.items[len(hearing.listing.items)-1].start
	prefix := text.String()[text.Offset(trace.Position{Line: start.Line, Column: 1}):text.Offset(start)]
	return text.LineBreak() + itemNumber().ReplaceAllString(prefix, strconv.Itoa(number))
}

var numberedPrefix = lazy.Regexp(`[#(]?\d.*`)

// noteFix adds a remark that says when a claim holds.
func (hearing *hearing) noteFix(reason trace.Reason) []Fix {
	remark := hearing.source.printer.Say(reason)
	listing := hearing.listing
	last := listing.items[len(listing.items)-1]
	edit := Edit{trace.Span{File: hearing.source.path, Start: last.end(), End: last.end()}, " (" + remark + ")"}
	switch {
	case len(listing.items) > 1:
		edit.Text = numberedPrefix().ReplaceAllString(hearing.nextLine(0), "") + "(" + remark + ")"
	case strings.HasSuffix(last.remark, ")"):
		edit.Span.Start.Column--
		edit.Text = "; " + remark + ")"
	case last.remark != "":
		edit.Text = ", " + remark
	}
	return []Fix{{trace.Because("claim.add-remark", trace.With{"remark": reason}), []Edit{edit}}}
}

// Insertion returns the fix that ends a program with a comment of its output. There is none unless
// the program prints at least two logs, finishes, and rests on no assumption.
func (source *Document) Insertion(program document.Program, results []trace.Result) (Fix, bool) {
	bench := newBench(program, results)
	var comments []string
	groups := groupByOutput(bench, bench.main)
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
		comments = append(comments, commentLines(source.printer.Say(label), lines, program.Language)...)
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
