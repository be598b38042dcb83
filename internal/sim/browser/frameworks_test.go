package browser_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/realtest"
	"loop-lsp/internal/testkit/recorder"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// The simulator reads each program with its installed packages, and Chromium gets the bundle that a
// development server would make. No program here has a race, so none may get a second order or an assumption.
func TestFrameworksPrintWhatChromiumPrints(t *testing.T) {
	t.Parallel()
	realtest.NewDriver(t)
	npm, folder, served := realtest.Npm.Path(t), t.TempDir(), t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/frameworks")); err != nil {
		t.Fatal(err)
	}
	install := exec.Command(npm, "install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", "--fetch-retries=1")
	if output, err := install.CombinedOutput(); err != nil {
		realtest.Missing(t, &exec.Error{Name: "npm install: " + string(output), Err: err})
	}
	programs := []string{"react-effects.jsx", "react-form.jsx", "vue.mjs", "preact.mjs", "jquery.mjs"}
	var bundles []string
	for _, name := range programs {
		bundles = append(bundles, bundle(t, filepath.Join(folder, name), filepath.Join(served, name+".mjs")))
	}
	_, outcomes, err := recorder.InChromium(bundles, 400*time.Millisecond)
	if err != nil {
		t.Fatal(err)
	}
	for index, name := range programs {
		result, real := simtest.File(t, model.Browser, filepath.Join(folder, name)), outcomes[index]
		first := result.Orders[0]
		if len(result.Orders) > 1 || first.End != trace.Done || real.Threw || len(first.Assumptions) > 0 || !slices.Equal(simtest.Printed(first), real.Lines) {
			t.Errorf("%s\nreal:      %s\nsimulated: %s\nassuming:  %v", name, strings.Join(real.Lines, " "), simtest.Summary(result), first.Assumptions)
		}
	}
}

// bundle keeps the directives, which the recorder reads.
func bundle(t *testing.T, entry, output string) string {
	t.Helper()
	source, err := os.ReadFile(entry)
	if err != nil {
		t.Fatal(err)
	}
	directives := slices.DeleteFunc(strings.Split(string(source), "\n"), func(line string) bool { return !strings.HasPrefix(line, "// loop-lsp:") })
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{entry}, Outfile: output, Write: true, Bundle: true, Format: api.FormatESModule, JSX: api.JSXAutomatic,
		Footer: map[string]string{"js": strings.Join(directives, "\n")},
	})
	if len(built.Errors) > 0 {
		t.Fatal(built.Errors)
	}
	return output
}
