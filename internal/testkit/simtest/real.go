package simtest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/realtest"
	"loop-lsp/internal/trace"
)

// Sample is what repeated real runs of one program printed.
type Sample struct {
	Model  trace.Model
	Source string
	// Runs counts the runs by their lines, joined with spaces.
	Runs map[string]int
}

// RealNode returns the real runtime behind a Node model.
func RealNode(runtime trace.Model) realtest.Program {
	if runtime == model.Node10 {
		return realtest.Node10
	}
	return realtest.Node24
}

// RunNode runs a file on a real Node, and returns its lines and whether it exited with an error.
func RunNode(node, file string) (lines []string, threw bool, err error) {
	command := exec.Command(node, "--no-warnings", file)
	command.Dir = filepath.Dir(file)
	output, err := command.Output()
	if _, threw = errors.AsType[*exec.ExitError](err); err != nil && !threw {
		return nil, false, err
	}
	lines = strings.Split(string(output), "\n")
	return lines[:len(lines)-1], threw, nil
}

// Find returns the index of the order that prints lines, or -1.
func Find(result trace.Result, lines []string) int {
	return slices.IndexFunc(result.Orders, func(order trace.Order) bool { return slices.Equal(Printed(order), lines) })
}

// CompareFile runs a program that has one order on a real Node, and says how the model differs.
func CompareFile(node string, model trace.Model, file string) error {
	lines, threw, err := RunNode(node, file)
	if err != nil {
		return err
	}
	request, err := Request(file, model)
	if err != nil {
		return err
	}
	result, end := Simulate(request), trace.Done
	if threw {
		end = trace.Threw
	}
	if Find(result, lines) != 0 || result.Orders[0].End != end {
		return fmt.Errorf("%s\nreal:      %s [%s]\nsimulated: %s", request.Text, strings.Join(lines, " "), end, Summary(result))
	}
	return nil
}

// CompareSource is CompareFile for a text, which it saves in folder.
func CompareSource(node string, model trace.Model, folder, source string) error {
	file := filepath.Join(folder, "main.js")
	if err := os.WriteFile(file, []byte(source), 0o644); err != nil {
		return err
	}
	return CompareFile(node, model, file)
}
