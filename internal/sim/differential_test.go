package sim_test

import (
	"flag"
	"testing"

	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/generate"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

var programs = flag.Uint64("programs", 300, "how many random programs to compare with each real Node")

// This guards the pinned esbuild and goja as much as the engine.
func TestRandomProgramsAgreeWithNode(t *testing.T) {
	for _, runtime := range []trace.Model{model.Node, model.Node10} {
		t.Run(runtime.Name, func(t *testing.T) {
			t.Parallel()
			grammar, sources, failures := generate.ForNode(runtime == model.Node10), make([]string, *programs), uint64(0)
			for seed := range *programs {
				sources[seed] = grammar.Program(seed)
			}
			for seed, err := range simtest.CompareSources(t, runtime, sources) {
				if err != nil {
					failures++
					t.Errorf("seed %d:\n%v", seed, err)
				}
			}
			t.Logf("%d of %d programs agree", *programs-failures, *programs)
		})
	}
}
