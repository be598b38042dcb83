package sim_test

import (
	"fmt"
	"testing"

	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

type record = simtest.Record

func TestRecordedCases(t *testing.T) {
	eachRecord(t, func(t *testing.T, file string, model trace.Model, real record) {
		result := simtest.File(t, model, file)
		if fault := real.Fault(result); fault != "" {
			t.Errorf("%s\nsimulated: %.1000s", fault, simtest.Summary(result))
		}
	})
}

func eachRecord(t *testing.T, check func(t *testing.T, file string, model trace.Model, real record)) {
	for _, recorded := range simtest.Cases(t, "../../testdata/cases") {
		for model, real := range recorded.Records {
			t.Run(fmt.Sprintf("%s/%s", recorded.Name(), model), func(t *testing.T) {
				t.Parallel()
				check(t, recorded.File, model, real)
			})
		}
	}
}
