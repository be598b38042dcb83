// Soundness runs random programs of timers, immediates, ticks and promises on real Node, and prints
// how well the simulator predicted the runs.
package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/generate"
	"loop-lsp/internal/testkit/realtest"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

var (
	programs  = flag.Uint64("programs", 100, "how many random programs to run")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first program")
	runs      = flag.Int("runs", 10, "how often to run each on each Node")
	timing    = flag.String("timing", string(model.Idle), "the `profile` to judge: idle, or loaded, for which every core is kept busy")
	only      = flag.String("model", "", "measure only node or node10")
	record    = flag.String("record", "", "write the real runs to this `file`, for the tests to check")
	mostWait  = flag.Duration("most-wait", 0, "repeat any run that waited longer than this for a core, so that a shared machine counts as idle (Linux)")
	verbose   = flag.Bool("v", false, "print each program with a real order that was not predicted, or whose usual order is another")
)

func main() {
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: soundness [flags] [FILE...]\nWith files that -record wrote, it judges those and runs nothing.")
		flag.PrintDefaults()
	}
	flag.Parse()
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal("soundness: ", err)
	}
}

func run() error {
	folder, err := os.MkdirTemp("", "soundness")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	file := filepath.Join(folder, "main.js")
	samples, err := simtest.ReadSamples(flag.Args()...)
	if flag.NArg() == 0 {
		samples, err = measure(file)
	}
	if err != nil {
		return err
	}
	if *record != "" {
		content, _ := json.MarshalIndent(samples, "", " ")
		if err := os.WriteFile(*record, append(content, '\n'), 0o644); err != nil {
			return err
		}
	}
	return judge(file, samples)
}

func measure(file string) (samples []simtest.Sample, err error) {
	if model.Timing(*timing) == model.Loaded {
		defer burn(runtime.NumCPU())()
	}
	for _, model := range []trace.Model{model.Node, model.Node10} {
		if *only != "" && *only != model.Name {
			continue
		}
		node, err := simtest.RealNode(model).Find()
		if err != nil {
			return nil, err
		}
		for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
			sample := simtest.Sample{Model: model, Source: generate.Timers.Program(seed), Runs: map[string]int{}}
			for range *runs {
				lines, err := runOnce(node, file, sample.Source)
				if err != nil {
					return nil, err
				}
				sample.Runs[strings.Join(lines, " ")]++
			}
			samples = append(samples, sample)
		}
	}
	return samples, nil
}

//go:embed waited.cjs
var waitedScript string

func runOnce(node, file, source string) ([]string, error) {
	if *mostWait > 0 {
		source = waitedScript + source
	}
	if err := os.WriteFile(file, []byte(source), 0o644); err != nil {
		return nil, err
	}
	const mostTries = 200
	for range mostTries {
		run, err := realtest.RunNode(node, file)
		lines := run.Lines
		if err != nil || *mostWait == 0 {
			return lines, err
		}
		if len(lines) == 0 {
			return nil, errors.New("-most-wait needs /proc/thread-self/schedstat")
		}
		if waited, err := time.ParseDuration(lines[len(lines)-1] + "ns"); err != nil || waited <= *mostWait {
			return lines[:len(lines)-1], err
		}
	}
	return nil, fmt.Errorf("the machine is too busy: %d runs in a row waited longer than %s", mostTries, *mostWait)
}

func judge(file string, samples []simtest.Sample) error {
	scores := map[trace.Model]*simtest.Score{model.Node: {}, model.Node10: {}}
	for _, sample := range samples {
		if *only != "" && *only != sample.Model.Name {
			continue
		}
		if err := os.WriteFile(file, []byte(sample.Source), 0o644); err != nil {
			return err
		}
		request, err := simtest.Request(file, sample.Model)
		if err != nil {
			return err
		}
		request.Timing = model.Timing(*timing)
		result := simtest.Simulate(request)
		if misses := scores[sample.Model].Add(sample, result); *verbose && len(misses) > 0 {
			log.Printf("%s:%s%s\nreal: %v\nsimulated: %.300s\n", sample.Model, sample.Source, strings.Join(misses, "\n"), sample.Runs, simtest.Summary(result))
		}
	}
	fmt.Println("| | Node 24 | Node 10 |\n| --- | --- | --- |")
	for _, row := range []struct {
		name  string
		share func(*simtest.Score) simtest.Share
	}{
		{"Runs predicted", func(score *simtest.Score) simtest.Share { return score.Predicted }},
		{"Runs that moved a sure log", func(score *simtest.Score) simtest.Share { return score.Contradicted }},
		{"Programs flagged as a race", func(score *simtest.Score) simtest.Share { return score.Flagged }},
		{"Of those, never varied", func(score *simtest.Score) simtest.Share { return score.NeverVaried }},
		{"Of the flagged, the first order shown was the most frequent", func(score *simtest.Score) simtest.Share { return score.FirstLeads }},
		{"Of the flagged, with an order called usual", func(score *simtest.Score) simtest.Share { return score.HasUsual }},
		{"Of those, it was the most frequent", func(score *simtest.Score) simtest.Share { return score.UsualLeads }},
		{"Programs whose exploration was cut short", func(score *simtest.Score) simtest.Share { return score.CutShort }},
	} {
		fmt.Printf("| %s | %s | %s |\n", row.name, row.share(scores[model.Node]), row.share(scores[model.Node10]))
	}
	return nil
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
