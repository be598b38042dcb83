package compare_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/comparetest"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

func TestWhichModelsAreShownAndWhetherTheyDiffer(t *testing.T) {
	for _, test := range []struct{ models, want string }{
		{"node10: a; node: a; browser: a", "main [browser node], distinct [browser node], differ false"},
		{"node10: b a; node: a b", "main [node], distinct [node node10], differ false"},
		{"node10: b a; browser: a b", "main [browser node10], distinct [browser node10], differ true"},
		{"browser: a b; node: a b; deno: b a", "main [browser node deno], distinct [browser node deno], differ true"},
		{"browser: a b; node: b a | a b", "main [browser node], distinct [browser node], differ false"},
		{"browser: a; node: FOREIGN; old<node: a", "main [browser], distinct [browser], differ false"},
		{"node: a b; old<node: b UNMODELLED; new<node: b a", "main [node], distinct [node new], differ false"},
	} {
		comparison := compare.New(comparetest.Entry, comparetest.Sketch(test.models))
		got := fmt.Sprintf("main %v, distinct %v, differ %v", compare.Models(comparison.Main()), compare.Models(comparison.Distinct()), comparison.MainModelsDiffer())
		if got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.models, got, test.want)
		}
	}
}

func TestOtherSitesThanLogsArePlacedAmongTheEvents(t *testing.T) {
	for _, test := range []struct{ source, want string }{
		{"(async () => { await 0 })();\nqueueMicrotask(() => {});\nconsole.log(1)", "resumption 1 [2], callback 2 [3], log 3 [1]"},
		{"setTimeout(() => {});\nsetImmediate(() => {})", "callback 1 [1 2], callback 2 [1 2]"},
		{"setTimeout(() => {}, Math.random())", "callback 1 [1]?"},
	} {
		program := document.Programs("/project/a.js", "", test.source)[0]
		request := program.Request(model.Node, trace.AutomaticKind)
		request.Sites = true
		comparison := compare.New(program, []trace.Result{simtest.Simulate(request)})
		var got []string
		for _, site := range comparison.Sites() {
			placement, positions := comparison.Shown[0].Placement(site), []int{}
			for _, outcome := range placement.Outcomes {
				positions = append(positions, outcome.Positions...)
			}
			slices.Sort(positions)
			got = append(got, fmt.Sprint(site.Kind, " ", site.Span.Start.Line, " ", positions, map[bool]string{true: "?"}[placement.Unsure]))
		}
		if strings.Join(got, ", ") != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.source, strings.Join(got, ", "), test.want)
		}
	}
}
