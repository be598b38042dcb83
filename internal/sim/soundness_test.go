package sim_test

import (
	"testing"

	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// Real timing is noisy, so this checks runs that tools/soundness recorded, half of them under load.
func TestRecordedRunsArePredicted(t *testing.T) {
	samples, err := simtest.ReadSamples("testdata/soundness.json")
	if err != nil {
		t.Fatal(err)
	}
	scores := map[trace.Model]*simtest.Score{model.Node: {}, model.Node10: {}}
	for _, sample := range samples {
		request, err := simtest.Request(simtest.Write(t, "main.js", sample.Source), sample.Model)
		if err != nil {
			t.Fatal(err)
		}
		request.Timing = model.Loaded
		scores[sample.Model].Add(sample, simtest.Simulate(request))
	}
	for runtime, score := range scores {
		if score.Predicted.Percent() < 99 {
			t.Errorf("%s: the real runs that are predicted are only %s", runtime, score.Predicted)
		}
	}
}
