package editors

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/document"
	"loop-lsp/internal/testkit/fakeeditor"
	"loop-lsp/internal/testkit/realtest"
)

// orderLabels are the hints of testdata/order.js, from the top.
var orderLabels = []string{
	"both #1 sync", "both #6 timer", "both #7 microtask", "both #8 timer",
	"both #2 sync", "both #4 microtask", "both #5 microtask", "both #3 sync",
}

func writeFile(t *testing.T, name, content string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(name), 0o755))
	check(t, os.WriteFile(name, []byte(content), 0o644))
}

func commandIn(folder, name string, arguments ...string) *exec.Cmd {
	command := exec.Command(name, arguments...)
	command.Dir = folder
	return command
}

// This installs what is committed, so it finds a file that the build needs and Git lacks.
func TestABinaryInstalledFromACloneWorksInAnotherFolder(t *testing.T) {
	repository := realtest.Repository(t)
	if _, err := os.Stat(filepath.Join(repository, ".git")); err != nil {
		t.Skip("this copy of the source is not a Git repository")
	}
	git := realtest.Git.Path(t)
	path, err := document.AbsolutePath(repository)
	check(t, err)
	clone, binaries := filepath.Join(t.TempDir(), "clone"), t.TempDir()
	realtest.Output(t, exec.Command(git, "clone", "--quiet", "--depth=1", document.URIOfPath(path), clone))
	install := commandIn(clone, "go", "install", "./cmd/loop-lsp")
	install.Env = append(os.Environ(), "GOBIN="+binaries)
	realtest.Output(t, install)
	check(t, os.RemoveAll(clone))

	folder, source := filepath.Join(t.TempDir(), "my 课程"), readFile(t, "testdata/order.js")
	writeFile(t, filepath.Join(folder, "order.js"), source)
	installed := func(arguments ...string) *exec.Cmd {
		command := commandIn(folder, filepath.Join(binaries, "loop-lsp"), arguments...)
		command.Env = append(os.Environ(), "PATH=") // It needs no other program.
		return command
	}

	if version := realtest.Output(t, installed("--version")); !strings.HasPrefix(version, "loop-lsp ") {
		t.Errorf("--version printed %q", version)
	}
	table := realtest.Output(t, installed("run", "order.js"))
	rest := table
	for _, log := range []string{"start", "before await", "end", "after await", "loaded", "then in timer", "late timer"} {
		var found bool
		if _, rest, found = strings.Cut(rest, log); !found {
			t.Fatalf("run does not print %q in its place:\n%s", log, table)
		}
	}
	realtest.Output(t, installed("timeline", "order.js"))
	if page := readFile(t, filepath.Join(folder, "order.timeline.html")); !strings.Contains(page, `"text":"after await"`) {
		t.Error("the timeline lacks a log")
	}

	editor, err := fakeeditor.Start(installed("--stdio"), fakeeditor.Options{Folder: folder})
	check(t, err)
	hints, err := editor.Open("order.js", source).Hints()
	check(t, err)
	check(t, editor.Stop())
	if !slices.EqualFunc(hints, orderLabels, func(hint fakeeditor.Hint, label string) bool { return hint.Label == label }) {
		t.Errorf("the hints are %v, want %q", hints, orderLabels)
	}
}
