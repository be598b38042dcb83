// Package settings holds what a user can configure, under the names that editors use.
package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// Section is the key that editors keep the settings under.
const Section = "loopLsp"

// Settings is the whole configuration. docs/settings.md describes each field.
type Settings struct {
	Models []trace.Model `json:"models"`
	// ModuleKind is "auto", "commonjs" or "module".
	ModuleKind         string   `json:"moduleKind"`
	Hints              bool     `json:"hints"`
	AlwaysNameRuntimes bool     `json:"alwaysNameRuntimes"`
	Findings           Findings `json:"findings"`
}

// Findings says which kinds of diagnostic are shown.
type Findings struct {
	Race       bool `json:"race"`
	Starvation bool `json:"starvation"`
	FatalError bool `json:"fatalError"`
	Claims     bool `json:"claims"`
	Directives bool `json:"directives"`
	MixedHosts bool `json:"mixedHosts"`
}

const automatic = "auto"

// Default returns the settings of a user who has set nothing.
func Default() Settings {
	return Settings{
		Models:     model.All(),
		ModuleKind: automatic,
		Hints:      true,
		Findings: Findings{
			Race: true, Starvation: true, FatalError: true, Claims: true, Directives: true, MixedHosts: true,
		},
	}
}

// Kind returns the module kind as a request takes it.
func (settings Settings) Kind() trace.ModuleKind {
	if settings.ModuleKind == automatic {
		return trace.AutomaticKind
	}
	return trace.ModuleKind(settings.ModuleKind)
}

// With returns the settings overridden by a JSON object, which holds them bare or under Section.
// A wrong value is reported and left as it was, while the other values still apply.
func (settings Settings) With(object json.RawMessage) (Settings, error) {
	var sections map[string]json.RawMessage
	if json.Unmarshal(object, &sections) != nil {
		// Editors say "nothing" in many ways: no value, or [] for an empty Lua table.
		return settings, nil
	}
	if section, found := sections[Section]; found {
		return settings.With(section)
	}

	next := settings
	next.Models = nil
	var problems []error
	if typeError, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(object, &next)); ok {
		problems = append(problems, fmt.Errorf("%s.%s cannot be a JSON %s", Section, typeError.Field, typeError.Value))
	}
	if !slices.Contains([]string{automatic, string(trace.CommonJS), string(trace.ESModule)}, next.ModuleKind) {
		problems = append(problems, fmt.Errorf("%s.moduleKind must be auto, commonjs or module, not %q", Section, next.ModuleKind))
		next.ModuleKind = settings.ModuleKind
	}
	wanted := next.Models
	for _, runtime := range wanted {
		if !slices.Contains(model.All(), runtime) {
			problems = append(problems, fmt.Errorf("%s.models may list browser, node and node10, not %q", Section, runtime))
		}
	}
	next.Models = slices.DeleteFunc(model.All(), func(runtime trace.Model) bool { return !slices.Contains(wanted, runtime) })
	if len(next.Models) == 0 {
		next.Models = settings.Models
	}
	return next, errors.Join(problems...)
}
