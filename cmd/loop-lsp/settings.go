package main

import (
	"flag"
	"slices"
	"strings"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/settings"
	"loop-lsp/internal/trace"
)

// settingsFlags adds --module-kind and --timing, and returns the settings that they change.
func settingsFlags(flags *flag.FlagSet) *settings.Settings {
	chosen := settings.Default()
	flags.Func("module-kind", flagHelp("KIND", trace.Because("cli.module-kind-flag", nil)), func(name string) error {
		if chosen.ModuleKind = name; !slices.Contains(settings.ModuleKinds(), name) {
			return message.Error(trace.Because("cli.unknown-module-kind", nil))
		}
		return nil
	})
	flags.Func("timing", flagHelp("PROFILE", trace.Because("cli.timing-flag", nil)), func(name string) error {
		if chosen.Timing = model.Timing(name); !slices.Contains(model.Timings(), chosen.Timing) {
			return message.Error(trace.Because("cli.unknown-timing", nil))
		}
		return nil
	})
	return &chosen
}

// modelsFlag adds --model.
func modelsFlag(flags *flag.FlagSet, chosen *settings.Settings) {
	names := settings.ModelNames(model.All())
	flags.Func("model", flagHelp("LIST", trace.Because("cli.model-flag", trace.With{"models": names})), func(list string) error {
		chosen.Models = nil
		for name := range strings.SplitSeq(list, ",") {
			runtime, isKnown := model.Named(strings.TrimSpace(name))
			if !isKnown {
				return message.Error(trace.Because("cli.unknown-model", trace.With{"models": names}))
			}
			if !slices.Contains(chosen.Models, runtime) {
				chosen.Models = append(chosen.Models, runtime)
			}
		}
		return nil
	})
}
