package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"loop-lsp/internal/analysis"
	"loop-lsp/internal/document"
	"loop-lsp/internal/sim"
	"loop-lsp/internal/trace"
)

const puzzle = `{
  async function inner() { console.log('inner'); }
  async function outer() { console.log('outer'); await inner(); console.log('resumed'); }
  console.log('start');
  setTimeout(() => { console.log('timer 1'); Promise.resolve().then(() => console.log('then')); }, 0);
  setTimeout(() => console.log('timer 2'), 0);
  outer();
  new Promise((resolve) => { console.log('executor'); resolve(); }).then(() => console.log('a')).then(() => console.log('b'));
  console.log('end');
}
`

// BenchmarkEdit is the simulator's share of one keystroke, for profiling: tools/benchmark measures the whole.
func BenchmarkEdit(b *testing.B) {
	for name, text := range map[string]string{
		"30 lines":    strings.Repeat(puzzle, 3),
		"3000 lines":  strings.Repeat(puzzle, 300),
		"microtasks":  `for (let i = 0; i < 100000; i++) Promise.resolve().then(() => {})`,
		"endless":     `while (true) {}`,
		"starved":     `(function spin() { Promise.resolve().then(spin) })()`,
		"busy-wait":   `const end = Date.now() + 3000; while (Date.now() < end);`,
		"many timers": `for (let i = 0; i < 10000; i++) setTimeout(() => {}, i % 100)`,
	} {
		b.Run(name, func(b *testing.B) {
			cache, root, edits, runs := analysis.NewCache(), document.FindRoot("/main.js", b.TempDir()), 0, 0
			b.ReportAllocs()
			for b.Loop() {
				edits++
				for _, model := range trace.Models() {
					request := trace.Request{Path: "/main.js", Text: fmt.Sprint(text, "//", edits), Language: trace.JavaScript, Model: model}
					runs += sim.Simulate(request, cache.Loader(root), nil).Runs
				}
			}
			b.ReportMetric(float64(runs)/float64(edits), "runs/op")
		})
	}
}
