package sim_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

func TestRecordedCalls(t *testing.T) {
	recordFiles, _ := filepath.Glob("../../testdata/calls/*" + simtest.RecordSuffix)
	if len(recordFiles) == 0 {
		t.Fatal("no cases were found")
	}
	for _, recordFile := range recordFiles {
		file := strings.TrimSuffix(recordFile, simtest.RecordSuffix)
		t.Run(filepath.Base(file), func(t *testing.T) {
			var real struct {
				Node struct {
					Call   string
					Orders []struct{ Lines []string }
				}
			}
			if content, err := os.ReadFile(recordFile); err != nil {
				t.Fatal(err)
			} else if err := json.Unmarshal(content, &real); err != nil {
				t.Fatal(err)
			}
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			var recorded, simulated [][]string
			for _, order := range real.Node.Orders {
				recorded = append(recorded, order.Lines)
			}
			_, result := survey(t, filepath.Base(file), string(source), trace.Survey{Models: []trace.Model{model.Node}, Call: real.Node.Call})
			for _, path := range result.Functions[0].Paths {
				for _, order := range path.Results[0].Orders {
					simulated = append(simulated, simtest.Printed(order))
				}
			}
			for _, lines := range recorded {
				if !hasOrder(simulated, lines) {
					t.Fatalf("%q is not among %q", lines, simulated)
				}
			}
			if !hasOrder(recorded, simulated[0]) {
				t.Errorf("the usual order %q never happened", simulated[0])
			}
			seen := pairsOf(recorded)
			for pair := range pairsOf(simulated) {
				if !seen[pair] && seen[[2]string{pair[1], pair[0]}] {
					t.Errorf("%q cannot come before %q", pair[0], pair[1])
				}
			}
		})
	}
}

func hasOrder(orders [][]string, lines []string) bool {
	return slices.ContainsFunc(orders, func(order []string) bool { return slices.Equal(order, lines) })
}

// pairsOf holds each two lines of which some order prints the first before the second.
func pairsOf(orders [][]string) map[[2]string]bool {
	pairs := map[[2]string]bool{}
	for _, order := range orders {
		for index, earlier := range order {
			for _, later := range order[index+1:] {
				pairs[[2]string{earlier, later}] = true
			}
		}
	}
	return pairs
}
