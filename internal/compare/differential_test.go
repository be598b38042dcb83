package compare_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os/exec"
	"slices"
	"testing"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/generate"
	"loop-lsp/internal/testkit/realtest"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

var functions = flag.Uint64("functions", 12, "how many random functions to compare with real Node")

// passage is a log, or a call of a helper, on real Node.
type passage struct {
	Kind, Text  string
	Line        int
	HasReturned bool
}

type realCall []passage

func (call realCall) indexOf(site trace.Site) int {
	return slices.IndexFunc(call, func(passed passage) bool {
		return passed.Line == site.Span.Start.Line && (passed.Kind == "call") == (site.Kind == trace.OutsideCallSite)
	})
}

func (call realCall) logs() realCall {
	return slices.DeleteFunc(slices.Clone(call), func(passed passage) bool { return passed.Kind != "log" })
}

// Node runs each function with real helpers. The simulator gets an import that does not exist.
func TestRandomFunctionsAgreeWithNode(t *testing.T) {
	sources := make([]string, *functions)
	for seed := range *functions {
		sources[seed] = "const { ask, read } = require('./helpers.js');\nexports.f = async function f() {" + generate.Functions.Program(seed) + "};\n"
	}
	input, _ := json.Marshal(sources)
	command := exec.Command(realtest.Node24.Path(t), "testdata/call-with-helpers.cjs")
	command.Stdin = bytes.NewReader(input)
	var calls [][]realCall
	if output, err := command.Output(); err != nil || json.Unmarshal(output, &calls) != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	stated := map[string]int{}
	for seed, source := range sources {
		program := document.Programs("/project/a.js", "", source)[0]
		request := program.Request(model.Node, trace.AutomaticKind)
		request.Survey = &trace.Survey{Models: []trace.Model{model.Node}, Call: "f"}
		function := compare.NewFunction(program, simtest.Simulate(request).Functions[0])
		for _, call := range calls[seed] {
			if fault := faultOf(function, call, stated); fault != "" {
				t.Errorf("seed %d: %s\n%sreal: %v", seed, fault, source, call)
				break
			}
		}
	}
	if t.Log(stated); stated["orders"] == 0 || stated["positions"] == 0 || stated["departures"] == 0 {
		t.Error("too little was stated to prove anything")
	}
}

// faultOf says which statement about a function a real call contradicts, and counts the statements.
func faultOf(function *compare.Function, call realCall, stated map[string]int) string {
	view, logs := function.Paths[0].View(model.Node), call.logs()
	var printed []string
	for _, log := range logs {
		printed = append(printed, log.Text)
	}
	if view.Exhaustive {
		if stated["orders"]++; simtest.Find(view.Result, printed) < 0 {
			return "the real order is not among " + simtest.Summary(view.Result)
		}
	}
	for _, site := range function.Sites() {
		placement := view.Placement(site)
		if site.Kind != trace.LogSite || placement == nil || placement.Unsure {
			continue
		}
		isReal := func(outcome compare.Outcome) bool {
			return slices.Equal(outcome.Positions, []int{logs.indexOf(site) + 1})
		}
		if stated["positions"]++; !slices.ContainsFunc(placement.Outcomes, isReal) {
			return fmt.Sprintf("the log on line %d is in none of its positions", site.Span.Start.Line)
		}
	}
	for _, departure := range function.Departures() {
		index := call.indexOf(departure.Site)
		if stated["departures"]++; departure.Kind == compare.AfterReturn && !call[index].HasReturned {
			return fmt.Sprintf("line %d ran before the return", departure.Site.Span.Start.Line)
		} else if departure.Kind == compare.AfterLine && index < call.indexOf(departure.Other) {
			return fmt.Sprintf("line %d ran before line %d", departure.Site.Span.Start.Line, departure.Other.Span.Start.Line)
		}
	}
	return ""
}
