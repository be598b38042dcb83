package realtest

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Run is what a program printed on a real Node, and whether it exited with an error.
type Run struct {
	Lines []string
	Threw bool
}

// RunNode runs a file in a process of its own, in the file's folder.
func RunNode(node, file string) (Run, error) {
	command := exec.Command(node, "--no-warnings", file)
	command.Dir = filepath.Dir(file)
	output, threw, err := outputOf(command)
	return Run{linesOf(output), threw}, err
}

//go:embed batch.cjs
var batchScript []byte

// RunNodeBatch runs many files one after the other in one process, since Node takes far longer to
// start than to run one. A file that ends the process or its output is run again on its own.
//
// It suits CommonJS programs without races that leave globals and built-in modules as they found
// them. They are not the main module, they start after the loop has, and `beforeExit` and `exit`
// mean nothing to them: use RunNode where that matters.
func RunNodeBatch(node string, files []string) ([]Run, error) {
	const separator = "\x00the next program\x00"
	folder, err := os.MkdirTemp("", "batch")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	script := filepath.Join(folder, "batch.cjs")
	if err := os.WriteFile(script, batchScript, 0o644); err != nil {
		return nil, err
	}

	var runs []Run
	for len(runs) < len(files) {
		listing, err := json.Marshal(append([]string{separator}, files[len(runs):]...))
		if err != nil {
			return nil, err
		}
		command := exec.Command(node, "--no-warnings", script)
		command.Stdin = bytes.NewReader(listing)
		output, _, err := outputOf(command)
		if err != nil {
			return nil, err
		}
		outputs := strings.Split(output, separator)
		for _, finished := range outputs[:len(outputs)-1] {
			runs = append(runs, Run{Lines: linesOf(finished)})
		}
		if len(runs) < len(files) {
			alone, err := RunNode(node, files[len(runs)])
			if err != nil {
				return nil, err
			}
			runs = append(runs, alone)
		}
	}
	return runs, nil
}

func outputOf(command *exec.Cmd) (output string, failed bool, err error) {
	printed, err := command.Output()
	if _, failed = errors.AsType[*exec.ExitError](err); failed {
		err = nil
	}
	return string(printed), failed, err
}

func linesOf(output string) []string {
	lines := strings.Split(output, "\n")
	return lines[:len(lines)-1]
}
