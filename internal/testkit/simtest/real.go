package simtest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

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

// Find returns the index of the order that prints lines, or -1.
func Find(result trace.Result, lines []string) int {
	return slices.IndexFunc(result.Orders, func(order trace.Order) bool { return slices.Equal(Printed(order), lines) })
}

// CompareFile runs a program that has one order on a real Node, and says how the model differs.
func CompareFile(node string, model trace.Model, file string) error {
	run, err := realtest.RunNode(node, file)
	if err != nil {
		return err
	}
	return compare(run, model, file)
}

// CompareSources is CompareFile for many texts, which it runs as a batch. See
// realtest.RunNodeBatch for the programs that this suits. It returns an error or nil for each.
func CompareSources(t testing.TB, model trace.Model, sources []string) []error {
	t.Helper()
	node, folder := RealNode(model).Path(t), t.TempDir()
	files := make([]string, len(sources))
	for index, source := range sources {
		files[index] = filepath.Join(folder, fmt.Sprint(index, ".js"))
		if err := os.WriteFile(files[index], []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	runs, err := realtest.RunNodeBatch(node, files)
	if err != nil {
		t.Fatal(err)
	}
	differences := make([]error, len(files))
	for index, run := range runs {
		differences[index] = compare(run, model, files[index])
	}
	return differences
}

func compare(run realtest.Run, model trace.Model, file string) error {
	request, err := Request(file, model)
	if err != nil {
		return err
	}
	result, end := Simulate(request), trace.Done
	if run.Threw {
		end = trace.Threw
	}
	if Find(result, run.Lines) != 0 || result.Orders[0].End != end {
		return fmt.Errorf("%s\nreal:      %s [%s]\nsimulated: %s", request.Text, strings.Join(run.Lines, " "), end, Summary(result))
	}
	return nil
}
