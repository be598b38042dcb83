package timeline

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/explain"
	"loop-lsp/internal/model"
	"loop-lsp/internal/sim"
	"loop-lsp/internal/trace"
)

const searchModule = `import { getJson } from 'http-client';

export const search = { suggestions: [] };

export async function onInput(text) {
  if (!text) return;
  const places = await getJson(text);
  search.suggestions = places;
  console.log('shown');
}
`

// callsOf returns a source for each path through each function of a file, or else for each bug's witness.
func callsOf(t *testing.T, name, text string, areWitnesses bool) (sources []Source) {
	t.Helper()
	source := sourceOf(t, name, text)
	loader := cache.Loader(source.Files)
	request := source.Program.Request(model.Node, trace.AutomaticKind)
	request.Survey = &trace.Survey{Models: []trace.Model{model.Node}, Thorough: true, Bugs: areWitnesses}
	for _, function := range sim.Simulate(request, loader, nil).Functions {
		source.Replay = func(model trace.Model, kind trace.ModuleKind, detail trace.Detail, choices []trace.Choice) (trace.Result, error) {
			request := source.Program.Request(model, kind)
			request.Call, request.Detail, request.Choices = function.ID, detail, choices
			return sim.Simulate(request, loader, nil), nil
		}
		for _, bug := range function.Bugs {
			source.Results, source.Subject = []trace.Result{{Model: bug.Model, Orders: []trace.Order{{Choices: bug.Choices}}}}, &explain.Subject{Finding: bug.Reason}
			sources = append(sources, source)
		}
		for _, path := range function.Paths {
			source.Results, source.Subject = path.Results, &explain.Subject{Function: function, Conditions: path.Conditions}
			sources = append(sources, source)
		}
	}
	return sources
}

// callOf is the source of one call of onInput, or else of the run that shows its bug.
func callOf(t *testing.T, isWitness bool) Source {
	t.Helper()
	return callsOf(t, "testdata/search.mjs", searchModule, isWitness)[0]
}

// expectStory checks that a run has steps with these words, in this order.
func expectStory(t *testing.T, drawn *data, run run, wanted ...string) {
	t.Helper()
	var story []string
	for _, step := range run.Steps {
		story = append(story, strings.TrimSpace(step.Owner+" "+drawn.Sentences[step.Sentence]+" "+step.Text))
	}
	rest := story
	for _, words := range wanted {
		index := slices.IndexFunc(rest, func(sentence string) bool { return strings.Contains(sentence, words) })
		if index < 0 {
			t.Fatalf("no step says %q where it should, in:\n%s", words, strings.Join(story, "\n"))
		}
		rest = rest[index+1:]
	}
}

func TestACallHasItsOutsideCallsAsSteps(t *testing.T) {
	drawn := dataOf(t, callOf(t, false))
	checkSteps(t, "onInput", drawn)
	if want := "One call of `onInput()`, when `text` is truthy (line 6)."; drawn.Headline != want {
		t.Errorf("the headline is %q, want %q", drawn.Headline, want)
	}
	expectStory(t, drawn, drawn.Runs[0],
		"`onInput()` is called", "Line 7 calls `getJson`", "It may do so at any time", "`getJson` (line 7) answers", "Line 8 writes", "The call is over", "Nothing that the function started")
	if story := strings.Join(drawn.Sentences, " "); strings.Contains(story, "script") || strings.Contains(story, "exit") {
		t.Errorf("a call is told as a program: %s", story)
	}
}

func TestAWitnessTellsItsCallsApart(t *testing.T) {
	drawn := dataOf(t, callOf(t, true))
	checkSteps(t, "onInput twice", drawn)
	if !strings.HasPrefix(drawn.Headline, "If ") {
		t.Errorf("the headline is %q", drawn.Headline)
	}
	expectStory(t, drawn, drawn.Runs[0],
		"call 1 Line 7 calls", "call 2 Line 7 calls", "call 2 Line 8 writes", "call 2 Line 9 prints", "call 2 The call is over", "call 1 Line 8 writes", "call 1 The call is over")
	if story := strings.Join(drawn.Sentences, " "); strings.Contains(story, " ms") {
		t.Errorf("a time is made up: %s", story)
	}
	if slices.ContainsFunc(drawn.Runs[0].Jobs, func(job job) bool { return job.Owner == "" }) {
		t.Errorf("a card belongs to no call: %v", drawn.Runs[0].Jobs)
	}
}

func TestEveryStepOfCallsAndWitnessesIsPossible(t *testing.T) {
	for pattern, areWitnesses := range map[string]bool{"bugs/*.bug.*": true, "calls/[a-z]*.*s": false} {
		names, _ := filepath.Glob("../../testdata/" + pattern)
		count := 0
		for _, name := range names {
			for _, source := range callsOf(t, name, "", areWitnesses) {
				checkSteps(t, filepath.Base(name), dataOf(t, source))
				count++
			}
		}
		if count < 8 {
			t.Errorf("%s has only %d pages", pattern, count)
		}
	}
}

func TestAWitnessShowsWhatFails(t *testing.T) {
	drawn := dataOf(t, callsOf(t, "../../testdata/bugs/order-resolver.bug.js", "", true)[0])
	expectStory(t, drawn, drawn.Runs[0], "`carrier.track` (line 7) fails", "has no handler yet. Node ends the process", "`orders.findForCustomer` (line 6) answers")
	drawn = dataOf(t, callsOf(t, "../../testdata/bugs/label-registry.bug.ts", "", true)[0])
	expectStory(t, drawn, drawn.Runs[0], "`registry.listLabels` (line 20) fails", "settles the outer promise", "The call ends with an error")
}
