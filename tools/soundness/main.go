// Soundness runs random programs of timers, immediates, ticks and promises on real Node, idle and
// under load, and prints how many of the real runs the simulator predicted.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/generate"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

var (
	programs  = flag.Uint64("programs", 100, "how many random programs to run")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first program")
	runs      = flag.Int("runs", 10, "how often to run each on each Node, idle and again under load")
	only      = flag.String("model", "", "measure only node or node10")
	record    = flag.String("record", "", "write the real runs to this `file`, for the tests to check")
	verbose   = flag.Bool("v", false, "print each program with a real order that was not predicted")
)

// tally counts for one model.
type tally struct {
	// predicted is per condition: idle, then under load.
	predicted                      [2]int
	flagged, neverVaried, cutShort int
	// contradicted counts the real runs that moved a log which had neither a race nor a ? on it.
	contradicted int
	samples      []simtest.Sample
}

func main() {
	flag.Parse()
	folder, err := os.MkdirTemp("", "soundness")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	fmt.Println("| Model | Predicted, idle | Predicted, under load | Runs that moved a sure log | Flagged as a race | Of those, never varied | Cut short |")
	fmt.Println("| --- | --- | --- | --- | --- | --- | --- |")
	var samples []simtest.Sample
	for _, model := range []trace.Model{model.Node, model.Node10} {
		if *only != "" && *only != model.Name {
			continue
		}
		var counts tally
		for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
			if err := counts.measure(model, filepath.Join(folder, "main.js"), seed); err != nil {
				log.Print(err)
				return
			}
		}
		samples = append(samples, counts.samples...)
		total := int(*programs) * *runs
		fmt.Printf("| `%s` | %s | %s | %s | %s | %s | %s |\n", model, share(counts.predicted[0], total), share(counts.predicted[1], total),
			share(counts.contradicted, 2*total), share(counts.flagged, int(*programs)), share(counts.neverVaried, counts.flagged), share(counts.cutShort, int(*programs)))
	}
	if *record != "" {
		content, _ := json.MarshalIndent(samples, "", " ")
		if err := os.WriteFile(*record, append(content, '\n'), 0o644); err != nil {
			log.Print(err)
		}
	}
}

func share(part, whole int) string {
	return fmt.Sprintf("%.1f%% (%d of %d)", 100*float64(part)/float64(max(whole, 1)), part, whole)
}

func (counts *tally) measure(model trace.Model, file string, seed uint64) error {
	node, err := simtest.RealNode(model).Find()
	if err != nil {
		return err
	}
	if err := os.WriteFile(file, []byte(generate.Timers.Program(seed)), 0o644); err != nil {
		return err
	}
	request, err := simtest.Request(file, model)
	if err != nil {
		return err
	}
	result, seen := simtest.Simulate(request), map[string]int{}
	for condition, burners := range []int{0, runtime.NumCPU()} {
		stop := burn(burners)
		for range *runs {
			lines, _, err := simtest.RunNode(node, file)
			if err != nil {
				stop()
				return err
			}
			printed := strings.Join(lines, " ")
			if simtest.Find(result, lines) >= 0 {
				counts.predicted[condition]++
			} else {
				if movesSureLog(result, lines) {
					counts.contradicted++
				}
				if *verbose && seen[printed] == 0 {
					log.Printf("%s, seed %d, %d burners, %d runs:\n%sreal: %s\nsimulated: %.600s", model, seed, burners, result.Runs, request.Text, printed, simtest.Summary(result))
				}
			}
			seen[printed]++
		}
		stop()
	}
	counts.samples = append(counts.samples, simtest.Sample{Model: model, Source: request.Text, Runs: seen})
	if len(result.Orders) > 1 && !result.Orders[1].Rare {
		if counts.flagged++; len(seen) == 1 {
			counts.neverVaried++
		}
	}
	if !result.Exhaustive {
		counts.cutShort++
	}
	return nil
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

// burn keeps some cores busy until stop is called.
func burn(cores int) (stop func()) {
	running, stop := context.WithCancel(context.Background())
	for range cores {
		go func() {
			for running.Err() == nil {
				continue
			}
		}()
	}
	return stop
}
