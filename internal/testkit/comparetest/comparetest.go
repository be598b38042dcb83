// Package comparetest makes comparisons for tests: from a sketch of the orders, or by simulating a
// short program in this process.
package comparetest

import (
	"regexp"
	"strings"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/render"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// Entry is the program that a sketch is of.
var Entry = document.Program{Path: "/project/a.js"}

// CallSpan places the call named by a letter on a line of its own.
func CallSpan(name byte) trace.Span {
	line := int(name-'a') + 1
	return trace.Span{File: Entry.Path, Start: trace.Position{Line: line, Column: 1}, End: trace.Position{Line: line, Column: 9}}
}

// Sketch makes results from "browser: a b; node: a b | b a". A log is the letter of its call and
// any further text. A word in capitals says something about the order, from that point on.
// A model of another name is made up, and "old<node" makes it a variant of node.
func Sketch(models string) []trace.Result {
	var results []trace.Result
	for text := range strings.SplitSeq(models, ";") {
		name, orders, _ := strings.Cut(text, ":")
		runtime, known := model.Named(strings.TrimSpace(name))
		if !known {
			runtime.Name, runtime.Baseline, _ = strings.Cut(strings.TrimSpace(name), "<")
		}
		result := trace.Result{Model: runtime, Exhaustive: true}
		for words := range strings.SplitSeq(orders, "|") {
			order := trace.Order{Ending: trace.Ending{End: trace.Done}}
			for word := range strings.FieldsSeq(words) {
				switch word {
				case "RARE":
					order.Rare = true
				case "LIMIT":
					order.Ending = trace.Ending{End: trace.Limit, Reason: trace.Verbatim("endless interval")}
				case "UNMODELLED":
					order.Ending = trace.Ending{End: trace.Unmodelled, Reason: trace.Verbatim("express is not modelled")}
				case "EXIT":
					order.Exited = true
				case "FOREIGN":
					order.End, order.ForeignAPI, order.ForeignSpan = trace.Threw, "other", CallSpan('z')
				case "ASSUMED":
					order.Assumptions = []trace.Assumption{{Reason: trace.Verbatim("Random."), FromLog: len(order.Logs)}}
				case "UNEXPLORED":
					result.Exhaustive, result.CertainLogs = false, len(order.Logs)
				case "REACHABLE":
					result.Reachable = []trace.Span{CallSpan('x')}
				default:
					order.Logs = append(order.Logs, trace.Log{Text: word, Span: CallSpan(word[0]), Queue: trace.Timer})
				}
			}
			result.Orders = append(result.Orders, order)
		}
		results = append(results, result)
	}
	return results
}

// loggers expands `<a>` to `console.log('a')`, which keeps a test's program on one line.
var loggers = regexp.MustCompile(`<(\pL+)>`)

// Simulated is a program that has run, and the means to run it again.
type Simulated struct {
	*compare.Comparison
	Replay compare.Replay
}

// Simulate runs the first program of a document under some models, or else under all.
func Simulate(name, source string, models ...trace.Model) Simulated {
	if len(models) == 0 {
		models = model.All()
	}
	program := document.Programs("/project/"+name, "", loggers.ReplaceAllString(source, "console.log('$1')"))[0]
	replay := func(model trace.Model, kind trace.ModuleKind, detail trace.Detail, choices []trace.Choice) (trace.Result, error) {
		request := program.Request(model, kind)
		request.Detail, request.Choices = detail, choices
		return simtest.Simulate(request), nil
	}
	var results []trace.Result
	for _, model := range program.Models(models) {
		result, _ := replay(model, trace.AutomaticKind, trace.Orders, nil)
		results = append(results, result)
	}
	return Simulated{compare.New(program, results), replay}
}

// Hover returns the hover at the first place that has some text.
func (simulated Simulated) Hover(text string, markdown bool) string {
	source := simulated.Program.Text
	position := document.NewText(source).Position(strings.Index(source, text))
	hover, _ := render.HoverAt(simulated.Comparison, message.Printer{Markdown: markdown}, position, simulated.Replay)
	return hover.Text
}
