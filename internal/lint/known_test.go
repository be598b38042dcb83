package lint

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A faulty module has the lines of its bug in NAME.expect.json. Any other is sound.
func TestKnownBugsAreFoundAndNoSoundModuleIsAccused(t *testing.T) {
	files, _ := filepath.Glob("../../testdata/bugs/*.[jt]s")
	if len(files) == 0 {
		t.Fatal("no modules were found")
	}
	for file := range newLinter(t).Lint(t.Context(), Targets(files)) {
		var expected struct{ Lines []int }
		name, _, isFaulty := strings.Cut(file.Name, ".bug.")
		if isFaulty {
			if content, err := os.ReadFile(name + ".expect.json"); err != nil {
				t.Fatal(err)
			} else if err := json.Unmarshal(content, &expected); err != nil {
				t.Fatal(err)
			}
		}
		if !file.Problem.IsZero() || (len(file.Findings) > 0) != isFaulty {
			t.Errorf("%s has %d findings, and the problem %v", file.Name, len(file.Findings), file.Problem)
		}
		for _, finding := range file.Findings {
			if line := finding.Span.Start.Line; !slices.Contains(expected.Lines, line) {
				t.Errorf("%s has %s on line %d, want one of %v", file.Name, finding.Code, line, expected.Lines)
			}
		}
	}
}
