// Package realtest finds the real runtimes and editors that some tests compare with or drive.
package realtest

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
)

// Program is a real program, found through its variable or else by its command on PATH.
type Program struct {
	Variable string
	Command  string
	// Version, if set, must start the output of `--version`.
	Version string
}

// The programs that tests use.
var (
	Node24     = Program{"LOOP_NODE24", "node", "v24."}
	Node10     = Program{"LOOP_NODE10", "node10", "v10."}
	Chromium   = Program{"LOOP_CHROMIUM", "chromium", ""}
	Firefox    = Program{"LOOP_FIREFOX", "firefox", ""}
	Neovim     = Program{"LOOP_NVIM", "nvim", ""}
	Helix      = Program{"LOOP_HELIX", "hx", ""}
	Tmux       = Program{"LOOP_TMUX", "tmux", ""}
	CodeServer = Program{"LOOP_CODE_SERVER", "code-server", ""}
	Npm        = Program{"LOOP_NPM", "npm", ""}
	Git        = Program{"LOOP_GIT", "git", ""}
)

// Find returns the program's path.
func (program Program) Find() (string, error) {
	command := program.Command
	if override := os.Getenv(program.Variable); override != "" {
		command = override
	}
	path, err := exec.LookPath(command)
	if err != nil {
		return "", fmt.Errorf("%s was not found; put it on PATH or set %s", command, program.Variable)
	}
	if program.Version != "" {
		if !strings.HasPrefix(versionOf(path), program.Version) {
			return "", fmt.Errorf("%s is not version %sx; set %s", path, program.Version, program.Variable)
		}
	}
	return path, nil
}

var versions sync.Map

func versionOf(path string) string {
	ask, _ := versions.LoadOrStore(path, sync.OnceValue(func() string {
		version, _ := exec.Command(path, "--version").Output()
		return string(version)
	}))
	return ask.(func() string)()
}

// Path returns the program's path, or calls Missing.
func (program Program) Path(t testing.TB) string {
	t.Helper()
	path, err := program.Find()
	if err != nil {
		Missing(t, err)
	}
	return path
}

// Missing skips a test that lacks something real. In CI, which installs everything, it fails.
func Missing(t testing.TB, reason error) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}
