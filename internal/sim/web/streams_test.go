package web_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/generate"
	"loop-lsp/internal/testkit/realtest"
	"loop-lsp/internal/testkit/recorder"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

var streams = flag.Uint64("streams", 150, "how many random programs with streams to compare with each real runtime")

// allStreamPrograms writes one file that runs each program in a task of its own, after a line "next".
func allStreamPrograms(t *testing.T) string {
	var source strings.Builder
	source.WriteString("globalThis.process?.on('unhandledRejection', () => {});\nconst programs = [\n")
	for seed := range *streams {
		fmt.Fprintf(&source, "() => {\n%s},\n", generate.Streams.Program(seed))
	}
	source.WriteString("];\nfor (const program of programs) setTimeout(() => { console.log('next'); program() });\n")
	file := filepath.Join(t.TempDir(), "main.js")
	if err := os.WriteFile(file, []byte(source.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	return file
}

func compareStreams(t *testing.T, runtime trace.Model, lines []string) {
	outputs := strings.Split(strings.Join(lines, "\n")+"\n", "next\n")[1:]
	if len(outputs) != int(*streams) {
		t.Fatalf("%d programs ran", len(outputs))
	}
	for seed, output := range outputs {
		source := generate.Streams.Program(uint64(seed))
		result := simtest.Source(t, runtime, "globalThis.process?.on('unhandledRejection', () => {}); setTimeout(() => {\n"+source+"})")
		if real := strings.Split(strings.TrimSpace(output), "\n"); result.Orders[0].End != trace.Done || !slices.Equal(simtest.Printed(result.Orders[0]), real) {
			t.Errorf("seed %d:\n%s\nreal:      %s\nsimulated: %s", seed, strings.TrimSpace(source), strings.Join(real, " "), simtest.Summary(result))
		}
	}
}

func TestRandomStreamsAgreeWithNode(t *testing.T) {
	run, err := realtest.RunNode(realtest.Node24.Path(t), allStreamPrograms(t))
	if err != nil {
		t.Fatal(err)
	}
	compareStreams(t, model.Node, run.Lines)
}

func TestRandomStreamsAgreeWithChromium(t *testing.T) {
	realtest.NewDriver(t)
	_, outcomes, err := recorder.InChromium([]string{allStreamPrograms(t)}, 0)
	if err != nil {
		t.Fatal(err)
	}
	compareStreams(t, model.Browser, outcomes[0].Lines)
}
