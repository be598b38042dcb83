package simtest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/trace"
)

// RecordSuffix turns the name of a case into that of its record.
const RecordSuffix = ".orders.json"

// Record is what one real runtime printed. testdata/cases/README.md says when a result agrees.
type Record struct {
	Race   bool
	Orders []struct {
		Count int
		Lines []string
		Threw bool
	}
}

// Case is a program with its record on each runtime.
type Case struct {
	File    string
	Records map[trace.Model]Record
}

// Name tells a case apart in the name of a test.
func (recorded Case) Name() string {
	return fmt.Sprintf("%s/%s", filepath.Base(filepath.Dir(recorded.File)), filepath.Base(recorded.File))
}

// Cases reads the recorded cases, given the path of testdata/cases.
func Cases(t testing.TB, folder string) (cases []Case) {
	t.Helper()
	recordFiles, _ := filepath.Glob(filepath.Join(folder, "*", "*"+RecordSuffix))
	inProjects, _ := filepath.Glob(filepath.Join(folder, "projects", "*", "*"+RecordSuffix))
	if recordFiles = append(recordFiles, inProjects...); len(recordFiles) == 0 {
		t.Fatal("no cases were found")
	}
	for _, recordFile := range recordFiles {
		recorded := Case{File: strings.TrimSuffix(recordFile, RecordSuffix)}
		if content, err := os.ReadFile(recordFile); err != nil {
			t.Fatal(err)
		} else if err := json.Unmarshal(content, &recorded.Records); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, recorded)
	}
	return cases
}

// Fault says how a result disagrees with the record, and is empty if it agrees.
func (real Record) Fault(result trace.Result) string {
	usual, end := real.Orders[0], trace.Done
	if usual.Threw {
		end = trace.Threw
	}
	if len(result.Orders) == 0 || result.Orders[0].End != end {
		return "it should end as " + string(end)
	}
	isFlagged := slices.ContainsFunc(result.Orders[1:], func(order trace.Order) bool { return !order.Rare })
	if !real.Race {
		if !slices.Equal(Printed(result.Orders[0]), usual.Lines) {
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
		if !slices.ContainsFunc(result.Orders, func(order trace.Order) bool { return slices.Equal(Printed(order), seen.Lines) }) {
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
