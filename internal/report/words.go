package report

import (
	"fmt"
	"strconv"
	"strings"

	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// Name is what a sentence calls a model: "the browser", "Node" or "Node 10".
func Name(runtime trace.Model) string {
	switch runtime {
	case model.Browser:
		return "the browser"
	case model.Node10:
		return "Node 10"
	}
	return "Node"
}

// heading is what the start of a list item calls a model.
func heading(model trace.Model) string { return capitalise(strings.TrimPrefix(Name(model), "the ")) }

// Names lists models in a sentence: "the browser and Node".
func Names(models []trace.Model) string {
	names := make([]string, len(models))
	for index, model := range models {
		names[index] = Name(model)
	}
	return joinWords(names, "and")
}

// KindName says how a file runs: "as CommonJS" or "as an ES module".
func KindName(runtime trace.Model, kind trace.ModuleKind) string {
	switch {
	case kind == trace.ESModule:
		return "as an ES module"
	case runtime == model.Browser:
		return "as a classic script"
	}
	return "as CommonJS"
}

// OtherKind returns the module kind that a file did not run as.
func OtherKind(kind trace.ModuleKind) trace.ModuleKind {
	if kind == trace.ESModule {
		return trace.CommonJS
	}
	return trace.ESModule
}

func joinWords(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}

// Count writes a number with its noun: "1 log", "2 logs".
func Count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return strconv.Itoa(number) + " " + noun
}

// capitalise starts one of our own sentences, which begin in ASCII.
func capitalise(sentence string) string {
	if sentence == "" || sentence[0] < 'a' || sentence[0] > 'z' {
		return sentence
	}
	return strings.ToUpper(sentence[:1]) + sentence[1:]
}

// milliseconds writes a virtual time no more precisely than it is known.
func milliseconds(time float64) string {
	if time >= 10 {
		return fmt.Sprintf("%.0f ms", time)
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", time), ".0") + " ms"
}

func trimFullStop(sentence string) string { return strings.TrimSuffix(sentence, ".") }
