package sim_test

import (
	"flag"
	"testing"

	"loop-lsp/internal/sim/generate"
	"loop-lsp/internal/sim/simtest"
	"loop-lsp/internal/trace"
)

var programs = flag.Uint64("programs", 300, "how many random programs to compare with each real Node")

// This guards the pinned esbuild and goja as much as the engine.
func TestRandomProgramsAgreeWithNode(t *testing.T) {
	for _, model := range []trace.Model{trace.Node, trace.Node10} {
		t.Run(string(model), func(t *testing.T) {
			t.Parallel()
			node, grammar, folder := simtest.RealNode(model).Path(t), generate.ForNode(model == trace.Node10), t.TempDir()
			failures := uint64(0)
			for seed := range *programs {
				if err := simtest.CompareSource(node, model, folder, grammar.Program(seed)); err != nil {
					failures++
					t.Errorf("seed %d:\n%v", seed, err)
				}
			}
			t.Logf("%d of %d programs agree", *programs-failures, *programs)
		})
	}
}
