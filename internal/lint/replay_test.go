package lint

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	pages "loop-lsp/docs/findings"
	"loop-lsp/internal/document"
	"loop-lsp/internal/findings"
	"loop-lsp/internal/testkit/realtest"
	"loop-lsp/internal/trace"
)

// witnessedModules returns faulty and corrected modules by their names: some of testdata/bugs, and the
// examples of a page for each kind that those lack.
func witnessedModules(t *testing.T) map[string]string {
	modules := map[string]string{}
	for _, pattern := range []string{
		"editor-preferences.%.ts", "label-registry.%.ts", "order-resolver.%.js", "page-store.%.js",
		"password-login.%.js", "place-search.%.js", "receipt-printer.%.js", "transcode-job.%.js",
	} {
		for _, state := range []string{"bug", "fixed"} {
			name := strings.Replace(pattern, "%", state, 1)
			text, err := os.ReadFile("../../testdata/bugs/" + name)
			if err != nil {
				t.Fatal(err)
			}
			modules[name] = string(text)
		}
	}
	for _, kind := range []trace.BugKind{trace.NeverSettles, trace.TooLateForEvent, trace.CompletedTwice, trace.SometimesSynchronous, trace.CleanupRacesStart} {
		examples := document.MarkdownPrograms("/page.md", pages.Of(string(kind)))
		modules[string(kind)+".bug.js"], modules[string(kind)+".fixed.js"] = examples[0].Text, examples[1].Text
	}
	return modules
}

// TestWitnessesHoldOnRealNode plays the order that each finding gives, as testdata/witnesses.mjs spells it out.
func TestWitnessesHoldOnRealNode(t *testing.T) {
	node := realtest.Node24.Path(t)
	folder, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	var files []string
	for name, text := range witnessedModules(t) {
		files = append(files, filepath.Join(folder, name))
		if err := os.WriteFile(files[len(files)-1], []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	slices.Sort(files)
	var outcomes map[string]struct {
		IsBad bool
		// Lines are those from which a fake was called.
		Lines []int
	}
	var stderr strings.Builder
	command := exec.Command(node, append([]string{"testdata/replay.mjs"}, files...)...)
	command.Stderr = &stderr
	if output, err := command.Output(); err != nil || json.Unmarshal(output, &outcomes) != nil || len(outcomes) != len(files) {
		t.Fatalf("%v\n%s%s", err, output, &stderr)
	}

	shown := map[findings.Code]bool{}
	for file := range newLinter(t).Lint(t.Context(), Targets(files)) {
		name := filepath.Base(file.Name)
		real, isFaulty := outcomes[name], strings.Contains(name, ".bug.")
		if real.IsBad != isFaulty || (len(file.Findings) > 0) != isFaulty {
			t.Errorf("%s has %d findings, and on Node its outcome is bad: %v", name, len(file.Findings), real.IsBad)
		}
		for _, finding := range file.Findings {
			shown[finding.Code] = true
			if !slices.ContainsFunc(finding.Related, func(step findings.Related) bool { return slices.Contains(real.Lines, step.Span.Start.Line) }) {
				t.Errorf("no step of the witness for %s is on the lines %v, where Node called a fake", name, real.Lines)
			}
		}
	}
	for _, kind := range trace.BugKinds() {
		if !shown[findings.Code(kind)] {
			t.Errorf("no module shows %s", kind)
		}
	}
}
