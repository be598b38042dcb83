package compare

import (
	"slices"

	"loop-lsp/internal/trace"
)

// providedNames are globals that a test runner, another script or another runtime usually defines.
var providedNames = []string{
	"describe", "it", "test", "expect", "before", "beforeAll", "beforeEach", "after", "afterAll", "afterEach", "jest", "vi", "cy",
	"$", "jQuery", "_", "axios", "React", "ReactDOM", "Vue", "angular", "define", "Deno", "Bun", "wx",
}

// MissingName returns the name that a run stopped on because no host has it, or "".
func (view *View) MissingName() string {
	usual := view.Usual()
	if view.Baseline != nil || usual.End != trace.Threw || usual.ForeignAPI != "" {
		return ""
	}
	return usual.MissingName
}

// needsOtherCode reports whether a name is more likely defined elsewhere than mistyped. Labels would
// then call logs unreachable that really print.
func (comparison *Comparison) needsOtherCode(view *View) bool {
	name := view.MissingName()
	return name != "" && (comparison.Program.Excerpt || comparison.LogCount() == 0 || slices.Contains(providedNames, name))
}
