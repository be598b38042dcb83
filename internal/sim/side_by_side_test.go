package sim_test

import (
	"path"
	"sync"
	"testing"

	"loop-lsp/internal/analysis"
	"loop-lsp/internal/model"
	"loop-lsp/internal/project"
	"loop-lsp/internal/sim"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// A worker runs the models of a program at once, on one cache. It would hide a data race by trying
// again, so CI runs this under the race detector.
func TestModelsSideBySideAgreeWithTheRecords(t *testing.T) {
	cache, models := analysis.NewCache(), model.All()
	for index, recorded := range simtest.Cases(t, "../../testdata/cases") {
		if testing.Short() && index%4 > 0 {
			continue
		}
		request, err := simtest.Request(recorded.File, trace.Model{})
		if err != nil {
			t.Fatal(err)
		}
		var running sync.WaitGroup
		for lane, loader := range cache.Loaders(project.FindRoot(request.Path, path.Dir(request.Path)), len(models)) {
			request := request
			request.Model = models[lane]
			running.Go(func() {
				result := sim.Simulate(request, loader, nil)
				if real, isRecorded := recorded.Records[request.Model]; isRecorded && real.Fault(result) != "" {
					t.Errorf("%s on %s: %s\nsimulated: %.1000s", recorded.Name(), request.Model, real.Fault(result), simtest.Summary(result))
				}
			})
		}
		running.Wait()
	}
}
