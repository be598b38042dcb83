package sim_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

const recordSuffix = ".orders.json"

// record is what one real runtime printed. testdata/cases/README.md says when a result agrees.
type record struct {
	Race   bool
	Orders []struct {
		Count int
		Lines []string
		Threw bool
	}
}

func TestRecordedCases(t *testing.T) {
	eachRecord(t, func(t *testing.T, file string, model trace.Model, real record) {
		result := simtest.File(t, model, file)
		if fault := real.fault(result); fault != "" {
			t.Errorf("%s\nsimulated: %.1000s", fault, simtest.Summary(result))
		}
	})
}

func eachRecord(t *testing.T, check func(t *testing.T, file string, model trace.Model, real record)) {
	recordFiles, _ := filepath.Glob("../../testdata/cases/*/*" + recordSuffix)
	inProjects, _ := filepath.Glob("../../testdata/cases/projects/*/*" + recordSuffix)
	if recordFiles = append(recordFiles, inProjects...); len(recordFiles) == 0 {
		t.Fatal("no cases were found")
	}
	for _, recordFile := range recordFiles {
		var records map[trace.Model]record
		if content, err := os.ReadFile(recordFile); err != nil {
			t.Fatal(err)
		} else if err := json.Unmarshal(content, &records); err != nil {
			t.Fatal(err)
		}
		file := strings.TrimSuffix(recordFile, recordSuffix)
		for model, real := range records {
			t.Run(fmt.Sprintf("%s/%s/%s", filepath.Base(filepath.Dir(file)), filepath.Base(file), model), func(t *testing.T) {
				t.Parallel()
				check(t, file, model, real)
			})
		}
	}
}

func (real record) fault(result trace.Result) string {
	usual, end := real.Orders[0], trace.Done
	if usual.Threw {
		end = trace.Threw
	}
	if len(result.Orders) == 0 || result.Orders[0].End != end {
		return "it should end as " + string(end)
	}
	isFlagged := slices.ContainsFunc(result.Orders[1:], func(order trace.Order) bool { return !order.Rare })
	if !real.Race {
		if !slices.Equal(simtest.Printed(result.Orders[0]), usual.Lines) {
			return "it should print " + strings.Join(usual.Lines, " ")
		}
		if isFlagged {
			return "a steady order is reported as a race"
		}
		return ""
	}
	runs := 0
	for _, seen := range real.Orders {
		runs += seen.Count
		if !slices.ContainsFunc(result.Orders, func(order trace.Order) bool { return slices.Equal(simtest.Printed(order), seen.Lines) }) {
			return "a real order is not predicted: " + strings.Join(seen.Lines, " ")
		}
	}
	if len(result.Orders) < 2 {
		return "a race is reported as certain"
	}
	if 3*usual.Count < 2*runs && !isFlagged {
		return "a frequent race is reported as rare"
	}
	return ""
}
