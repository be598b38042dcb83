// Package settings holds what a user can configure, under the names that editors use.
package settings

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// Section is the key that editors keep the settings under.
const Section = "loopLsp"

// Settings is the whole configuration. docs/settings.md describes each field.
type Settings struct {
	Models             []trace.Model `json:"models"`
	ModuleKind         string        `json:"moduleKind"`
	Timing             model.Timing  `json:"timing"`
	Hints              bool          `json:"hints"`
	AlwaysNameRuntimes bool          `json:"alwaysNameRuntimes"`
	// SiteHints is one of Departures, EverySite and NoSites.
	SiteHints string   `json:"siteHints"`
	Findings  Findings `json:"findings"`
	// Language is "auto" or a language of the catalogue.
	Language message.Language `json:"language"`
}

const automatic = "auto"

// The sites of a function that get a hint beside its logs.
const (
	Departures = "departures"
	EverySite  = "all"
	NoSites    = "none"
)

// Default returns the settings of a user who has set nothing.
func Default() Settings {
	return Settings{
		Models:     model.All(),
		ModuleKind: automatic,
		Timing:     model.Idle,
		Hints:      true,
		SiteHints:  Departures,
		Findings:   allFindings(),
		Language:   automatic,
	}
}

// ModuleKinds lists the values of Settings.ModuleKind.
func ModuleKinds() []string {
	return []string{automatic, string(trace.CommonJS), string(trace.ESModule)}
}

// Kind returns the module kind as a request takes it.
func (settings Settings) Kind() trace.ModuleKind {
	if settings.ModuleKind == automatic {
		return trace.AutomaticKind
	}
	return trace.ModuleKind(settings.ModuleKind)
}

// LanguageOr returns the language that is set, or else that of the reader's surroundings.
func (settings Settings) LanguageOr(ambient message.Language) message.Language {
	if settings.Language == automatic {
		return ambient
	}
	return settings.Language
}

// With returns the settings overridden by a JSON object, which holds them bare or under Section.
// A wrong value is reported and left as it was, while the other values still apply.
func (settings Settings) With(object json.RawMessage) (Settings, []trace.Reason) {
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
	var problems []trace.Reason
	if typeError, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(object, &next)); ok {
		problems = append(problems, trace.Because("settings.wrong-type", trace.With{
			"setting": trace.Code(Section + "." + typeError.Field), "type": trace.Text(typeError.Value),
		}))
	}
	if !slices.Contains(ModuleKinds(), next.ModuleKind) {
		problems = append(problems, trace.Because("settings.unknown-module-kind", trace.With{"value": trace.Text(strconv.Quote(next.ModuleKind))}))
		next.ModuleKind = settings.ModuleKind
	}
	if !slices.Contains(model.Timings(), next.Timing) {
		problems = append(problems, trace.Because("settings.unknown-timing", trace.With{"value": trace.Text(strconv.Quote(string(next.Timing)))}))
		next.Timing = settings.Timing
	}
	if !slices.Contains([]string{Departures, EverySite, NoSites}, next.SiteHints) {
		problems = append(problems, trace.Because("function.unknown-site-hints", trace.With{"value": trace.Text(strconv.Quote(next.SiteHints))}))
		next.SiteHints = settings.SiteHints
	}
	if next.Language != automatic && !slices.Contains(message.Languages(), next.Language) {
		problems = append(problems, trace.Because("settings.unknown-language", trace.With{"value": trace.Text(strconv.Quote(string(next.Language)))}))
		next.Language = settings.Language
	}
	wanted := next.Models
	for _, runtime := range wanted {
		if !slices.Contains(model.All(), runtime) {
			problems = append(problems, trace.Because("settings.unknown-model", trace.With{
				"models": ModelNames(model.All()), "value": trace.Text(strconv.Quote(runtime.Name)),
			}))
		}
	}
	next.Models = slices.DeleteFunc(model.All(), func(runtime trace.Model) bool { return !slices.Contains(wanted, runtime) })
	if len(next.Models) == 0 {
		next.Models = settings.Models
	}
	return next, problems
}

// ModelNames lists models as settings and flags spell them.
func ModelNames(models []trace.Model) trace.AllOf {
	names := make(trace.AllOf, len(models))
	for index, runtime := range models {
		names[index] = trace.Code(runtime.Name)
	}
	return names
}
