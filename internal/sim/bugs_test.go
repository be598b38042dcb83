package sim_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// survey runs a survey of a file saved under a name.
func survey(t testing.TB, name, source string, wanted trace.Survey) (trace.Request, trace.Result) {
	t.Helper()
	request, err := simtest.Request(simtest.Write(t, name, source), model.Node)
	if err != nil {
		t.Fatal(err)
	}
	if wanted.Models == nil {
		wanted.Models = []trace.Model{model.Browser, model.Node}
	}
	request.Survey = &wanted
	result := simtest.Simulate(request)
	if result.SyntaxError != nil {
		t.Fatalf("does not parse: %s", message.Plain(result.SyntaxError.Reason))
	}
	if loading := result.Orders[0]; loading.End != trace.Done {
		t.Fatalf("does not load: %s", message.Plain(loading.Reason))
	}
	request.Survey = nil
	return request, result
}

var bugMark = regexp.MustCompile(`// bug: ([a-z-]+)`)

func TestBugs(t *testing.T) {
	archives, _ := filepath.Glob("testdata/bugs/*.txtar")
	marked := map[string]bool{}
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			t.Run(file.Name, func(t *testing.T) {
				var want, got, sentences []string
				for index, line := range strings.Split(string(file.Data), "\n") {
					if mark := bugMark.FindStringSubmatch(line); mark != nil {
						want, marked[mark[1]] = append(want, fmt.Sprint(index+1, " ", mark[1])), true
					}
				}
				request, result := survey(t, file.Name, string(file.Data), trace.Survey{Bugs: true})
				for _, function := range result.Functions {
					for _, bug := range function.Bugs {
						got, sentences = append(got, fmt.Sprint(bug.Span.Start.Line, " ", bug.Kind)), append(sentences, message.Plain(bug.Reason))
						checkWitness(t, request, function, bug)
					}
				}
				if !slices.Equal(got, want) {
					t.Errorf("got %q, want %q\n%s", got, want, strings.Join(sentences, "\n"))
				}
			})
		}
	}
	for _, kind := range trace.BugKinds() {
		if !marked[string(kind)] && !t.Failed() && len(marked) > 1 {
			t.Errorf("no module has a bug of the kind %s", kind)
		}
	}
}

// checkWitness holds that a bug's steps are in the file, and that its run can be replayed.
func checkWitness(t *testing.T, request trace.Request, function trace.Function, bug trace.Bug) {
	t.Helper()
	if len(bug.Witness) < 2 || slices.ContainsFunc(bug.Witness, func(step trace.WitnessStep) bool { return step.Span.IsZero() }) {
		t.Errorf("%s has the witness %v", bug.Kind, bug.Witness)
	}
	request.Model, request.Call, request.Choices, request.Detail = bug.Model, function.ID, bug.Choices, trace.Steps
	if replayed := simtest.Simulate(request).Orders[0]; replayed.End == trace.Unmodelled || len(replayed.Steps) == 0 {
		t.Errorf("%s does not replay: %s", bug.Kind, message.Plain(replayed.Reason))
	}
}
