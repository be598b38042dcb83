package sim_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// Real timing is noisy, so this checks runs that tools/soundness recorded, idle and under load.
func TestRecordedRunsArePredicted(t *testing.T) {
	var samples []simtest.Sample
	if content, err := os.ReadFile("testdata/soundness.json"); err != nil {
		t.Fatal(err)
	} else if err := json.Unmarshal(content, &samples); err != nil {
		t.Fatal(err)
	}
	runs, predicted := map[trace.Model]int{}, map[trace.Model]int{}
	for _, sample := range samples {
		result := simtest.Source(t, sample.Model, sample.Source)
		for printed, count := range sample.Runs {
			runs[sample.Model] += count
			if simtest.Find(result, strings.Fields(printed)) >= 0 {
				predicted[sample.Model] += count
			}
		}
	}
	for _, model := range []trace.Model{model.Node, model.Node10} {
		if runs[model] == 0 || 100*predicted[model] < 99*runs[model] {
			t.Errorf("%s: only %d of %d real runs are predicted", model, predicted[model], runs[model])
		}
	}
}
