package node_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/realtest"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// Each archive holds programs without races, and as its comment the helpers that they share.
func TestProgramsPrintWhatNodePrints(t *testing.T) {
	node := realtest.Node24.Path(t)
	for _, topic := range []string{"streams", "sockets"} {
		archive, err := txtar.ParseFile(filepath.Join("testdata", topic+".txtar"))
		if err != nil {
			t.Fatal(err)
		}
		for _, program := range archive.Files {
			t.Run(topic+"/"+program.Name, func(t *testing.T) {
				t.Parallel()
				file := simtest.Write(t, "main.js", string(archive.Comment)+string(program.Data), "a.txt", "alpha\nbeta\ngamma\n")
				// The simulation goes first, because the real run changes the folder.
				usual := simtest.File(t, model.Node, file).Orders[0]
				command := exec.CommandContext(t.Context(), node, "--no-warnings", file)
				command.Dir = filepath.Dir(file)
				printed, err := command.Output()
				if err != nil {
					t.Fatal(err)
				}
				if simulated := strings.Join(simtest.Printed(usual), "\n") + "\n"; simulated != string(printed) || usual.End != trace.Done {
					t.Errorf("Node prints\n%s\nand the simulation\n%s%s", printed, simulated, message.Plain(usual.Reason))
				}
			})
		}
	}
}
