package main

import (
	"context"
	"flag"
	"io"
	"runtime"
	"slices"
	"strings"

	"loop-lsp/internal/findings"
	"loop-lsp/internal/lint"
	"loop-lsp/internal/message"
	"loop-lsp/internal/runner"
	"loop-lsp/internal/session"
	"loop-lsp/internal/trace"
)

const lintArguments = "[--format FORMAT] PATH..."

func lintCommand(arguments []string, _ io.Reader, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("lint", flag.ContinueOnError)
	chosen, format, disabled, ofJSON := settingsFlags(flags), formatFlag(flags), disableFlag(flags), languageFlag(flags)
	paths, code, ok := parseArguments(flags, lintArguments, arguments, stdout, stderr)
	if !ok {
		return code
	}
	if len(paths) == 0 {
		return usageError(stderr, flags, lintArguments, say(trace.Because("lint.no-paths", nil)))
	}
	linter := lint.Linter{Session: session.New(runner.NewPool(runtime.GOMAXPROCS(0))), Settings: *chosen, Disabled: *disabled}
	defer linter.Session.Close()

	targets, report := lint.Targets(paths), lint.Report{Language: languageOf(*format, *ofJSON)}
	progress := newProgress(stderr, len(targets))
	for file := range linter.Lint(context.Background(), targets) {
		records, problem := report.Add(file)
		if problem != "" {
			progress.Println(stderr, "loop-lsp: "+problem)
		}
		for index := 0; *format == "text" && index < len(records); index++ {
			for _, line := range records[index].Lines() {
				progress.Println(stdout, line)
			}
		}
		progress.Advance()
	}
	progress.Clear()

	if err := endReport(stdout, *format, &report, report.Summary.Reason()); err != nil {
		return failure(stderr, err)
	}
	if !report.Summary.Passed() {
		return exitFailure
	}
	return exitSuccess
}

// disableFlag adds --disable, which does for CI what the settings do in an editor.
func disableFlag(flags *flag.FlagSet) *[]findings.Code {
	var disabled []findings.Code
	codes := slices.DeleteFunc(findings.Codes(), func(code findings.Code) bool { return code == findings.Claim })
	flags.Func("disable", flagHelp("LIST", trace.Because("lint.disable-flag", nil)), func(list string) error {
		for name := range strings.SplitSeq(list, ",") {
			disabled = append(disabled, findings.Code(strings.TrimSpace(name)))
		}
		if !slices.ContainsFunc(disabled, func(code findings.Code) bool { return !slices.Contains(codes, code) }) {
			return nil
		}
		var names trace.AllOf
		for _, code := range codes {
			names = append(names, trace.Code(code))
		}
		return message.Error(trace.Because("lint.unknown-code", trace.With{"codes": names}))
	})
	return &disabled
}
