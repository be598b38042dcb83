//go:build linux

package main

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"time"
)

var (
	rounds  = flag.Int("rounds", 20, "how often the two sides of a comparison take turns, so that both meet the same noise")
	program = flag.String("program", "", "of the groups edits and concurrency, run only the rows with this `text` in their name")
)

func compareWithNode(measure string, own, node time.Duration, share int) {
	target := fmt.Sprintf("≤ 1/%d", share)
	if share == 1 {
		target = "≤ 1"
	}
	figure := fmt.Sprintf("%s (1/%.1f)", milliseconds(own), node.Seconds()/own.Seconds())
	if own > node {
		figure = fmt.Sprintf("%s (×%.1f)", milliseconds(own), own.Seconds()/node.Seconds())
	}
	row(measure, figure, "`node`: "+milliseconds(node), target, own*time.Duration(share) <= node)
}

// editTest is a program to type in.
type editTest struct {
	name, text     string
	editsEachRound int
	// The shares are the targets: 20 means a twentieth of Node's time.
	medianShare, tailShare int
}

func (bench *bench) edits() error {
	return bench.compareEdits([]editTest{
		{"30 lines, for both hosts", portable, 50, 20, 5},
		{"30 lines, with a race in Node", puzzle, 50, 20, 5},
		{"3,000 lines, with that race", longProgram(3000), 3, 1, 0},
	})
}

func (bench *bench) concurrency() error {
	return bench.compareEdits([]editTest{
		{"`Promise.all` of 10 `readFile`", shape("all-reads"), 10, 4, 0},
		{"`Promise.all` of 6 `fetch` with `json()`", shape("all-fetches"), 10, 4, 0},
		{"5 fetches, each with a log", shape("logged-fetches"), 10, 4, 0},
		{"10 `readFile` callbacks, each with a log", shape("logged-reads"), 10, 4, 0},
		{"10 `readFile` callbacks that share a counter", shape("counted-reads"), 10, 4, 0},
		{"3 workers over 20 sleeps", shape("workers"), 10, 4, 0},
		{"30 timers of delay `i % 10`", shape("close-timers"), 10, 4, 0},
		{"An endless `setInterval`", shape("interval"), 10, 4, 0},
		{"30 equal timers, each with a `then`", timerLines(30), 20, 20, 0},
		{"3,000 of those", timerLines(3000), 1, 1, 0},
	})
}

func (bench *bench) compareEdits(tests []editTest) error {
	editor, err := bench.startEditor()
	if err != nil {
		return err
	}
	defer editor.Hangup()
	for index, test := range tests {
		if !strings.Contains(test.name, *program) {
			continue
		}
		typist := newTypist(editor, fmt.Sprintf("edited%d.js", index), test.text)
		var own, node samples
		for range *rounds {
			execution, err := bench.execute(withoutWaiting(test.text), bench.node)
			if err != nil {
				return err
			}
			times, err := bench.timeEdits(editor, typist, test.editsEachRound)
			if err != nil {
				return err
			}
			own, node = append(own, times...), append(node, execution.elapsed)
		}
		compareWithNode("Edit to hints, "+test.name+": median", own.median(), node.median(), test.medianShare)
		if test.tailShare > 0 && !bench.byProcessor {
			compareWithNode("The same: 99th percentile", own.percentile(99), node.median(), test.tailShare)
		}
	}
	return nil
}

// withoutWaiting keeps Node off the network and out of an endless wait. It then only starts and
// compiles, which makes the target harder.
func withoutWaiting(text string) string {
	if strings.Contains(text, "fetch(") || strings.Contains(text, "setInterval(") {
		return "process.exit();\n" + text
	}
	return text
}

func (bench *bench) cold() error {
	var own, node samples
	for range 2 * *rounds {
		simulated, err := bench.execute(puzzle, bench.binary, "run")
		if err != nil {
			return err
		}
		real, err := bench.execute(puzzle, bench.node)
		if err != nil {
			return err
		}
		own, node = append(own, simulated.elapsed), append(node, real.elapsed)
	}
	compareWithNode("Cold `loop-lsp run`, 30 lines: median", own.median(), node.median(), 4)
	return nil
}

// scaling times edits in a warm server, since the cost of starting would flatter the ratio.
func (bench *bench) scaling() error {
	for _, test := range []struct {
		name    string
		program func(int) string
		count   int
	}{
		{"lines", longProgram, 1000}, {"timers", timers, 1000}, {"microtasks", microtasks, 10_000}, {"logs", logs, 500},
		{"lines of timers", timerLines, 300}, {"reads", reads, 10}, {"jobs for 3 workers", workerJobs, 20},
	} {
		smallTime, smallMemory, err := bench.cost(test.program(test.count))
		if err != nil {
			return err
		}
		largeTime, largeMemory, err := bench.cost(test.program(10 * test.count))
		if err != nil {
			return err
		}
		timeRatio, memoryRatio := largeTime.Seconds()/smallTime.Seconds(), float64(largeMemory)/float64(smallMemory)
		row(fmt.Sprintf("%d %s", 10*test.count, test.name),
			fmt.Sprintf("%s (×%.1f), %s (×%.1f)", milliseconds(largeTime), timeRatio, megabytes(largeMemory), memoryRatio),
			fmt.Sprintf("%d: %s, %s", test.count, milliseconds(smallTime), megabytes(smallMemory)),
			"≤ ×12", timeRatio <= 12 && memoryRatio <= 12)
	}
	return nil
}

// cost returns the median time from an edit to its hints, and the peak memory of a fresh server.
func (bench *bench) cost(text string) (time.Duration, int, error) {
	models, _, err := bench.simulate(text)
	if err != nil {
		return 0, 0, err
	}
	if slices.ContainsFunc(models, func(model model) bool { return model.End == "limit" }) {
		return 0, 0, fmt.Errorf("%.40q is not below the limits", text)
	}
	editor, err := bench.startEditor()
	if err != nil {
		return 0, 0, err
	}
	defer editor.Hangup()
	times, err := bench.timeEdits(editor, newTypist(editor, "scaled.js", text), 11)
	if err != nil {
		return 0, 0, err
	}
	_, peak, _ := usage(editor)
	return times.median(), peak, nil
}

func (bench *bench) memory() error {
	const files, edits, idleFor = 50, 10_000, 10 * time.Second
	editor, err := bench.startEditor()
	if err != nil {
		return err
	}
	defer editor.Hangup()
	var typists []*typist
	for index := range files {
		typists = append(typists, newTypist(editor, fmt.Sprintf("open%d.js", index), []string{puzzle, portable}[index%2]))
	}
	var halfway int
	for edit := range edits {
		if _, err := typists[edit%files].edit(1); err != nil {
			return err
		}
		editor.TakeReceived()
		if edit == edits/2 {
			halfway, _, _ = usage(editor)
		}
	}
	last, _, _ := usage(editor)
	row("Server and workers after 10,000 edits over 50 files", megabytes(last), "after 5,000: "+megabytes(halfway),
		"≤ 100 MB, and flat", last <= 100<<20 && last <= halfway*11/10)

	time.Sleep(idleFor) // Spare workers retire, and the collectors return memory.
	_, _, before := usage(editor)
	time.Sleep(idleFor)
	resident, _, after := usage(editor)
	row("Processor time in 10 idle seconds", fmt.Sprintf("%d ms, holding %s", (after-before).Milliseconds(), megabytes(resident)), "", "none", after == before)
	return nil
}

func (bench *bench) blocking() error {
	for _, test := range [][2]string{
		{"A 3 s busy-wait", "for (const end = Date.now() + 3000; Date.now() < end; );"},
		{"An empty loop of 1e9 turns", "for (let i = 0; i < 1e9; i++) {}"},
	} {
		real, err := bench.execute(blockedBy(test[1]), bench.node)
		if err != nil {
			return err
		}
		models, simulated, err := bench.simulate(blockedBy(test[1]))
		if err != nil {
			return err
		}
		right := !slices.ContainsFunc(models, func(model model) bool {
			var printed strings.Builder
			for _, log := range model.Orders[0].Logs {
				printed.WriteString(log.Text + "\n")
			}
			return printed.String() != string(real.output)
		})
		verdict := map[bool]string{true: ", Node's order", false: ", a wrong order"}[right]
		row(test[0]+", cold", milliseconds(simulated.elapsed)+verdict, "`node`: "+milliseconds(real.elapsed),
			"right, in < 100 ms", right && simulated.elapsed < 100*time.Millisecond)
	}
	return nil
}

func (bench *bench) limits() error {
	for _, test := range [][2]string{{"100,000 microtasks", microtasks(100_000)}, {"10,000 timers", timers(10_000)}} {
		real, err := bench.execute(test[1], bench.node)
		if err != nil {
			return err
		}
		models, simulated, err := bench.simulate(test[1])
		if err != nil {
			return err
		}
		var ends []string
		for _, model := range models {
			ends = append(ends, "`"+model.End+"`")
		}
		endings := strings.Join(slices.Compact(ends), ", ")
		row(test[0]+", cold", endings+" in "+milliseconds(simulated.elapsed), "`node`: "+milliseconds(real.elapsed), "`done`", endings == "`done`")
	}

	var slowest time.Duration
	var peak int
	for _, text := range accidents {
		models, simulated, err := bench.simulate(text)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(models, func(model model) bool { return model.End == "limit" }) {
			return fmt.Errorf("%.40q met no limit", text)
		}
		slowest, peak = max(slowest, simulated.elapsed), max(peak, simulated.peak)
	}
	row(fmt.Sprintf("The worst of %d runaway programs, cold", len(accidents)), milliseconds(slowest)+", "+megabytes(peak), "",
		"≤ 2 s, ≤ 300 MB", slowest <= 2*time.Second && peak <= 300<<20)
	return nil
}
