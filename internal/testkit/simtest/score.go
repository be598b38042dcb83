package simtest

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"loop-lsp/internal/trace"
)

// ReadSamples reads files that tools/soundness has recorded.
func ReadSamples(files ...string) (all []Sample, err error) {
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		var samples []Sample
		if err := json.Unmarshal(content, &samples); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		all = append(all, samples...)
	}
	return all, nil
}

// Share is so many of a whole.
type Share struct{ Part, Whole int }

func (share *Share) count(amount int, isPart bool) {
	if share.Whole += amount; isPart {
		share.Part += amount
	}
}

// Percent is zero for an empty whole.
func (share Share) Percent() float64 { return 100 * float64(share.Part) / float64(max(share.Whole, 1)) }

func (share Share) String() string {
	return fmt.Sprintf("%.1f%% (%d of %d)", share.Percent(), share.Part, share.Whole)
}

// Score says how well one model predicts real runs.
type Score struct {
	// Predicted runs print a simulated order. Contradicted ones move a log that had no race or doubt.
	Predicted, Contradicted Share
	// Flagged programs have a race. The next three are shares of those, and UsualLeads of HasUsual.
	Flagged, NeverVaried, FirstLeads, HasUsual, UsualLeads Share
	CutShort                                               Share
}

// Add judges the result of a sample's program, and describes what it got wrong.
func (score *Score) Add(sample Sample, result trace.Result) (misses []string) {
	for _, printed := range slices.Sorted(maps.Keys(sample.Runs)) {
		lines, count := strings.Fields(printed), sample.Runs[printed]
		isPredicted := Find(result, lines) >= 0
		score.Predicted.count(count, isPredicted)
		score.Contradicted.count(count, !isPredicted && movesSureLog(result, lines))
		if !isPredicted {
			misses = append(misses, "not predicted: "+printed)
		}
	}
	isFlagged := len(result.Orders) > 1 && !result.Orders[1].Rare
	score.Flagged.count(1, isFlagged)
	score.CutShort.count(1, !result.Exhaustive)
	if !isFlagged {
		return misses
	}
	score.NeverVaried.count(1, len(sample.Runs) == 1)
	leads := sample.Runs[strings.Join(Printed(result.Orders[0]), " ")] == slices.Max(slices.Collect(maps.Values(sample.Runs)))
	score.FirstLeads.count(1, leads)
	if score.HasUsual.count(1, !result.IsEven); !result.IsEven {
		if score.UsualLeads.count(1, leads); !leads {
			misses = append(misses, "another order is more frequent")
		}
	}
	return misses
}

// movesSureLog reports whether a real run differs at a position where all predicted orders agree.
func movesSureLog(result trace.Result, lines []string) bool {
	for index, usual := range result.Orders[0].Logs {
		differs := func(order trace.Order) bool { return index >= len(order.Logs) || order.Logs[index].Text != usual.Text }
		isSure := (result.Exhaustive || index < result.CertainLogs) && !slices.ContainsFunc(result.Orders, differs)
		if isSure && (index >= len(lines) || lines[index] != usual.Text) {
			return true
		}
	}
	return false
}
