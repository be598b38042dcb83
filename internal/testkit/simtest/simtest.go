// Package simtest runs programs in the simulator, in the same process, for tests and tools.
package simtest

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"loop-lsp/internal/analysis"
	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/project"
	"loop-lsp/internal/sim"
	"loop-lsp/internal/trace"
)

// Request reads a file into a request for all its orders.
func Request(file string, model trace.Model) (trace.Request, error) {
	text, err := document.ReadFile(file)
	if err != nil {
		return trace.Request{}, err
	}
	absolute, err := document.AbsolutePath(file)
	if err != nil {
		return trace.Request{}, err
	}
	request := document.Programs(absolute, "", text)[0].Request(model, trace.AutomaticKind)
	request.Depth = trace.AllOrders
	return request, nil
}

// Simulate answers a request, with the file's folder as the workspace.
func Simulate(request trace.Request) trace.Result {
	root := project.FindRoot(request.Path, path.Dir(request.Path))
	return sim.Simulate(request, analysis.NewCache().Loader(root), nil)
}

// File simulates a file on disk.
func File(t testing.TB, model trace.Model, file string) trace.Result {
	t.Helper()
	request, err := Request(file, model)
	if err != nil {
		t.Fatal(err)
	}
	return Simulate(request)
}

// Write writes pairs of a name and a text into a new folder, and returns the path of the first.
func Write(t testing.TB, namesAndTexts ...string) string {
	t.Helper()
	folder := t.TempDir()
	for index := 0; index < len(namesAndTexts); index += 2 {
		file := filepath.Join(folder, namesAndTexts[index])
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(namesAndTexts[index+1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(folder, namesAndTexts[0])
}

// Source simulates a program saved as main.js.
func Source(t testing.TB, model trace.Model, source string) trace.Result {
	t.Helper()
	return File(t, model, Write(t, "main.js", source))
}

// Summary puts a result on one line, for a test to compare. Logs are joined by spaces. An ending
// other than done follows in brackets, a race after " | " and a rare order after " ? ".
func Summary(result trace.Result) string {
	if result.SyntaxError != nil {
		return "[syntax-error: " + message.Plain(result.SyntaxError.Reason) + "]"
	}
	var summary strings.Builder
	for index, order := range result.Orders {
		if order.Rare {
			summary.WriteString(" ? ")
		} else if index > 0 {
			summary.WriteString(" | ")
		}
		var words []string
		for _, log := range order.Logs {
			words = append(words, log.Text)
		}
		if order.End != trace.Done {
			words = append(words, "["+string(order.End)+": "+message.Plain(order.Reason)+"]")
		}
		summary.WriteString(strings.Join(words, " "))
	}
	return summary.String()
}

// Printed returns the lines that an order writes to standard output.
func Printed(order trace.Order) []string {
	lines := []string{}
	for _, log := range order.Logs {
		if log.Stream == trace.Stdout {
			lines = append(lines, strings.Split(log.Text, "\n")...)
		}
	}
	return lines
}
