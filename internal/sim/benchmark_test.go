package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"loop-lsp/internal/analysis"
	"loop-lsp/internal/document"
	"loop-lsp/internal/model"
	"loop-lsp/internal/project"
	"loop-lsp/internal/sim"
	"loop-lsp/internal/trace"
)

func benchmarkProgram(b *testing.B, name string) string {
	text, err := document.ReadFile("../../tools/benchmark/testdata/" + name)
	if err != nil {
		b.Fatal(err)
	}
	return text
}

// BenchmarkEdit is the simulator's share of one keystroke, for profiling: tools/benchmark measures the whole.
func BenchmarkEdit(b *testing.B) {
	for name, text := range map[string]string{
		"30 lines":    benchmarkProgram(b, "portable.js"),
		"racing":      benchmarkProgram(b, "puzzle.js"),
		"reads":       benchmarkProgram(b, "shapes/counted-reads.js"),
		"fetches":     benchmarkProgram(b, "shapes/all-fetches.js"),
		"workers":     benchmarkProgram(b, "shapes/workers.js"),
		"200 jobs":    strings.Replace(benchmarkProgram(b, "shapes/workers.js"), "length: 20", "length: 200", 1),
		"timer lines": strings.Repeat("setTimeout(() => Promise.resolve().then(() => console.log(1)), 10);\n", 3000),
		"3000 lines":  strings.Repeat("{"+strings.ReplaceAll(benchmarkProgram(b, "step.js"), "NUMBER", "1")+"}", 300),
		"microtasks":  `for (let i = 0; i < 100000; i++) Promise.resolve().then(() => {})`,
		"awaits":      `const one = async () => 1; (async () => { for (let i = 0; i < 100000; i++) await one() })()`,
		"endless":     `while (true) {}`,
		"starved":     `(function spin() { Promise.resolve().then(spin) })()`,
		"busy-wait":   `const end = Date.now() + 3000; while (Date.now() < end);`,
		"many timers": `for (let i = 0; i < 10000; i++) setTimeout(() => {}, i % 100)`,
	} {
		b.Run(name, func(b *testing.B) {
			cache, root, edits, runs := analysis.NewCache(), project.FindRoot("/main.js", b.TempDir()), 0, 0
			b.ReportAllocs()
			for b.Loop() {
				edits++
				for _, model := range model.All() {
					request := trace.Request{Path: "/main.js", Text: fmt.Sprint(text, "//", edits), Language: trace.JavaScript, Model: model}
					runs += sim.Simulate(request, cache.Loader(root), nil).Runs
				}
			}
			b.ReportMetric(float64(runs)/float64(edits), "runs/op")
		})
	}
}
