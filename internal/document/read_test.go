package document

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"loop-lsp/internal/trace"
)

func TestReadFile(t *testing.T) {
	for content, want := range map[string]any{
		"é\r\n":                    "é\r\n",
		"\xEF\xBB\xBFé":            "é",
		"\xFF\xFEa\x00\x8B\x4E":    "a事",
		"\xFE\xFF\x00a\x4E\x8B":    "a事",
		"a\xFFb":                   "a\uFFFDb",
		strings.Repeat("x", 1<<20): strings.Repeat("x", 1<<20),
		strings.Repeat("x", 1<<21): ErrTooLarge,
	} {
		name := filepath.Join(t.TempDir(), "a.js")
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		got, err := ReadFile(name)
		if failure, fails := want.(error); fails && !errors.Is(err, failure) || !fails && (err != nil || got != want) {
			t.Errorf("%.20q: got %.20q, %v", content, got, err)
		}
	}
	folder := t.TempDir()
	for name, want := range map[string]error{folder: trace.ErrIsDirectory, filepath.Join(folder, "missing.js"): fs.ErrNotExist} {
		if _, err := ReadFile(name); !errors.Is(err, want) || !strings.HasPrefix(err.Error(), name+": ") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
