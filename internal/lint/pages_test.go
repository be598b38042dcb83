package lint

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	pages "loop-lsp/docs/findings"
	"loop-lsp/internal/check"
	"loop-lsp/internal/document"
	"loop-lsp/internal/findings"
	"loop-lsp/internal/runner"
	"loop-lsp/internal/session"
	"loop-lsp/internal/settings"
)

func newLinter(t *testing.T) Linter {
	linter := Linter{Session: session.New(runner.NewInProcess()), Settings: settings.Default()}
	t.Cleanup(linter.Session.Close)
	return linter
}

// codesIn returns the codes that an editor would show for a script.
func codesIn(t *testing.T, linter Linter, text string) (codes []findings.Code) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "example.js")
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	targets := Targets([]string{name})
	for file := range linter.Lint(t.Context(), targets) {
		for _, finding := range file.Findings {
			codes = append(codes, finding.Code)
		}
	}
	for file := range (check.Checker{Session: linter.Session, Settings: linter.Settings}).Check(t.Context(), targets) {
		for _, claim := range file.Claims {
			if finding, found := claim.Finding(); found {
				codes = append(codes, finding.Code)
			}
		}
	}
	return codes
}

func TestEachPageShowsItsFindingAndACure(t *testing.T) {
	linter := newLinter(t)
	for _, code := range findings.Codes() {
		t.Run(string(code), func(t *testing.T) {
			examples := document.MarkdownPrograms("/page.md", pages.Of(string(code)))
			if len(examples) != 2 {
				t.Fatalf("the page has %d examples", len(examples))
			}
			if got := codesIn(t, linter, examples[0].Text); !slices.Contains(got, code) {
				t.Errorf("the faulty example gets %v", got)
			}
			if got := codesIn(t, linter, examples[1].Text); len(got) > 0 {
				t.Errorf("the cure gets %v", got)
			}
			if !settings.Default().Findings.Shows(code) {
				t.Error("no setting shows it")
			}
		})
	}
}
