package realtest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Repository returns the folder that holds go.mod.
func Repository(t testing.TB) string {
	t.Helper()
	return filepath.Dir(strings.TrimSpace(Output(t, exec.Command("go", "env", "GOMOD"))))
}

// Output runs a command and returns all that it printed. The test ends if the command fails.
func Output(t testing.TB, command *exec.Cmd) string {
	t.Helper()
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(output)
}

// BuildServer builds loop-lsp and returns its path.
func BuildServer(t testing.TB) string {
	t.Helper()
	folder := t.TempDir()
	Output(t, exec.Command("go", "build", "-o", folder, "loop-lsp/cmd/loop-lsp"))
	path, err := exec.LookPath(filepath.Join(folder, "loop-lsp"))
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// Driver runs Node scripts that use the repository's npm packages to drive a browser.
type Driver struct{ node, chromium, firefox string }

// NewDriver finds what such a script needs, or calls Missing.
func NewDriver(t testing.TB) Driver {
	t.Helper()
	requirePackage(t, "playwright-core")
	return Driver{node: Node24.Path(t), chromium: Chromium.Path(t)}
}

// WithFirefox finds what a script needs to call launchFirefox too, or calls Missing.
func (driver Driver) WithFirefox(t testing.TB) Driver {
	t.Helper()
	requirePackage(t, "puppeteer-core")
	driver.firefox = Firefox.Path(t)
	return driver
}

func requirePackage(t testing.TB, name string) {
	t.Helper()
	if _, err := os.Stat(filepath.Join(Repository(t), "node_modules", name)); err != nil {
		Missing(t, errors.New(name+" is not installed; run npm ci"))
	}
}

// Run runs a script, and ends the test if it fails.
func (driver Driver) Run(t testing.TB, script string, arguments ...string) {
	t.Helper()
	// Reading the script tells go test that a cached result depends on it.
	if _, err := os.ReadFile(script); err != nil {
		t.Fatal(err)
	}
	command := exec.Command(driver.node, append([]string{script}, arguments...)...)
	command.Env = append(os.Environ(), Chromium.Variable+"="+driver.chromium, Firefox.Variable+"="+driver.firefox)
	t.Log(Output(t, command))
}
