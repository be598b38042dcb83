package lsp

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"loop-lsp/internal/runner"
	"loop-lsp/internal/session"
	"loop-lsp/internal/testkit/fakeeditor"
)

type object = fakeeditor.Object

const testWorkers = 4

// bareActions is the least that a client says of itself to get code actions, and not commands.
var bareActions = object{"codeAction": object{"codeActionLiteralSupport": object{}}}

// The test binary is also the server and its workers, so that -race covers them.
func TestMain(m *testing.M) {
	runner.ServeIfAsked()
	if len(os.Args) == 2 && os.Args[1] == "--stdio" {
		if !Serve(session.New(runner.NewPool(testWorkers)), os.Stdin, os.Stdout, Options{Version: "test", Log: os.Stderr}) {
			os.Exit(1)
		}
		os.Exit(0)
	}
	os.Exit(m.Run())
}

func serverCommand(t testing.TB) *exec.Cmd {
	t.Helper()
	executable, err := os.Executable()
	check(t, err)
	command := exec.Command(executable, "--stdio")
	command.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0", "GOCOVERDIR="+t.TempDir())
	return command
}

// startEditor starts a server in a new workspace, unless the options name one. The test fails if
// the server does not stop cleanly afterwards.
func startEditor(t testing.TB, options fakeeditor.Options) *fakeeditor.Editor {
	t.Helper()
	if options.Folder == "" {
		options.Folder = t.TempDir()
	}
	editor, err := fakeeditor.Start(serverCommand(t), options)
	check(t, err)
	t.Cleanup(func() { check(t, editor.Stop()) })
	return editor
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFile(t testing.TB, folder, name, content string) {
	t.Helper()
	name = filepath.Join(folder, name)
	check(t, os.MkdirAll(filepath.Dir(name), 0o755))
	check(t, os.WriteFile(name, []byte(content), 0o644))
}

// errorCode returns the code of the server's error, and 0 for none.
func errorCode(t testing.TB, err error) int {
	t.Helper()
	if failure, ok := errors.AsType[*fakeeditor.Error](err); ok {
		return failure.Code
	}
	check(t, err)
	return 0
}

// wantLabels compares a document's labels, joined by " | ".
func wantLabels(t testing.TB, buffer *fakeeditor.Buffer, want string) {
	t.Helper()
	hints, err := buffer.Hints()
	check(t, err)
	var labels []string
	for _, hint := range hints {
		labels = append(labels, hint.Label)
	}
	if got := strings.Join(labels, " | "); got != want {
		t.Errorf("the labels are %q, want %q", got, want)
	}
}
