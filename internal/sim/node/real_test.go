package node_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/realtest"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// Each archive holds programs without races, and as its comment the helpers that they share. They
// share one process of Node, which is slow to start. One that needs its own, for the reasons that
// realtest.RunNodeBatch gives, has the line "// alone", as has the comment if all do.
func TestProgramsPrintWhatNodePrints(t *testing.T) {
	node := realtest.Node24.Path(t)
	archives, _ := filepath.Glob(filepath.Join("testdata", "*.txtar"))
	for _, name := range archives {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			var batch []string
			var checks []func(realtest.Run)
			for _, program := range archive.Files {
				source := string(archive.Comment) + string(program.Data)
				file := simtest.Write(t, "main.js", source, "a.txt", "alpha\nbeta\ngamma\n")
				// The simulation goes first, because the real run changes the folder.
				usual := simtest.File(t, model.Node, file).Orders[0]
				check := func(run realtest.Run) {
					printed, predicted := strings.Join(run.Lines, "\n"), strings.Join(simtest.Printed(usual), "\n")
					if predicted != printed || run.Threw || usual.End != trace.Done {
						t.Errorf("%s: Node prints\n%s\nand the simulation\n%s\n%s", program.Name, printed, predicted, message.Plain(usual.Reason))
					}
				}
				if !slices.Contains(strings.Split(source, "\n"), "// alone") {
					batch, checks = append(batch, file), append(checks, check)
				} else if run, err := realtest.RunNode(node, file); err != nil {
					t.Fatal(err)
				} else {
					check(run)
				}
			}
			runs, err := realtest.RunNodeBatch(node, batch)
			if err != nil {
				t.Fatal(err)
			}
			for index, check := range checks {
				check(runs[index])
			}
		})
	}
}
