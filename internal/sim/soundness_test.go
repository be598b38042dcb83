package sim_test

import (
	"slices"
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
		if score.UsualLeads.Percent() < 85 {
			t.Errorf("%s: the orders called usual that are the most frequent are only %s", runtime, score.UsualLeads)
		}
	}
}

func TestAnOrderIsUsualOnlyWhereItLeadsByFar(t *testing.T) {
	const race = "setTimeout(() => console.log('timer'), 0); setImmediate(() => console.log('immediate'))"
	for source, isEven := range map[string]bool{
		// Real Node puts the timer first in half of the runs, and in three of four or more after a log.
		race:                          true,
		"console.log('log'); " + race: false,
		race + "; setTimeout(() => console.log('later'), 100)": true,
	} {
		result := simtest.Source(t, model.Node, source)
		printed := simtest.Printed(result.Orders[0])
		if result.IsEven != isEven || slices.Index(printed, "timer") > slices.Index(printed, "immediate") {
			t.Errorf("%s\nis even: %t, in %s", source, result.IsEven, simtest.Summary(result))
		}
	}
}
