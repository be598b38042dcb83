package lsp

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/document"
	"loop-lsp/internal/testkit/fakeeditor"
	"loop-lsp/internal/testkit/realtest"
)

// TestInstalledPackagesAreQuiet opens code that was never meant for loop-lsp, as "go to definition"
// does all day.
func TestInstalledPackagesAreQuiet(t *testing.T) {
	t.Parallel()
	const sampleSize = 300
	repository, err := filepath.Abs("../..")
	check(t, err)
	var names []string
	_ = filepath.WalkDir(filepath.Join(repository, "node_modules"), func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && document.IsSupported(name, "") && !document.IsMarkdown(name, "") {
			names = append(names, name)
		}
		return nil
	})
	if len(names) < sampleSize {
		realtest.Missing(t, errors.New("there are no packages to open; run `npm ci` in the repository"))
	}

	editor := startEditor(t, fakeeditor.Options{Folder: repository, InitializationOptions: object{"statusNotifications": true}})
	for chunk := range slices.Chunk(names, len(names)/sampleSize) {
		text, err := document.ReadFile(chunk[0])
		if errors.Is(err, document.ErrTooLarge) {
			continue
		}
		check(t, err)
		buffer := editor.Open(chunk[0], text)
		var published struct{ Diagnostics []struct{ Message string } }
		var status statusParams
		check(t, buffer.AwaitCurrent("textDocument/publishDiagnostics", &published))
		check(t, buffer.AwaitCurrent("loopLsp/status", &status))
		if len(published.Diagnostics) > 0 || strings.HasPrefix(status.Text, "not run") || strings.Contains(status.Detail, "simulator failed") {
			t.Errorf("%s: %v\n%s", chunk[0], published.Diagnostics, status.Detail)
		}
		buffer.Close()
	}
}
