package main

import (
	"context"
	"flag"
	"io"
	"runtime"
	"slices"
	"strconv"

	"loop-lsp/internal/check"
	"loop-lsp/internal/message"
	"loop-lsp/internal/runner"
	"loop-lsp/internal/session"
	"loop-lsp/internal/settings"
	"loop-lsp/internal/trace"
	"loop-lsp/internal/walk"
)

const checkArguments = "[--all] [--fix] [--format FORMAT] PATH..."

func checkCommand(arguments []string, _ io.Reader, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("check", flag.ContinueOnError)
	moduleKind, timing, format, ofJSON := moduleKindFlag(flags), timingFlag(flags), formatFlag(flags), languageFlag(flags)
	all := flags.Bool("all", false, say(trace.Because("check.all-flag", nil)))
	fixes := flags.Bool("fix", false, say(trace.Because("check.fix-flag", nil)))
	paths, code, ok := parseArguments(flags, checkArguments, arguments, stdout, stderr)
	if !ok {
		return code
	}
	if len(paths) == 0 {
		return usageError(stderr, flags, checkArguments, say(trace.Because("check.no-paths", nil)))
	}
	checker := check.Checker{Session: session.New(runner.NewPool(runtime.GOMAXPROCS(0))), Settings: settings.Default(), Fixes: *fixes}
	defer checker.Session.Close()
	checker.Settings.SetKind(*moduleKind)
	checker.Settings.Timing = *timing

	targets, report := walk.Targets(paths, nil), check.NewReport(languageOf(*format, *ofJSON))
	progress := newProgress(stderr, printer, len(targets))
	for file := range checker.Check(context.Background(), targets) {
		if !file.Problem.IsZero() {
			progress.Println(stderr, "loop-lsp: "+say(file.Problem.Reason))
		}
		switch report.Summary.Add(file); *format {
		case "json":
			report.AddRecords(file)
		case "sarif":
			report.AddResults(file)
		default:
			for _, line := range report.Lines(file, *all) {
				progress.Println(stdout, line)
			}
		}
		progress.Advance()
	}
	progress.Clear()

	if err := endReport(stdout, *format, report, report.Summary.Reason()); err != nil {
		return failure(stderr, err)
	}
	if !report.Summary.Passed() {
		return exitFailure
	}
	return exitSuccess
}

// formatFlag adds --format, which is text, json or sarif, and --json.
func formatFlag(flags *flag.FlagSet) *string {
	format := "text"
	flags.Func("format", flagHelp("FORMAT", trace.Because("check.format-flag", nil)), func(name string) error {
		if format = name; !slices.Contains([]string{"text", "json", "sarif"}, name) {
			return message.Error(trace.Because("check.unknown-format", nil))
		}
		return nil
	})
	flags.BoolFunc("json", say(trace.Because("check.json-flag", nil)), func(value string) error {
		isSet, err := strconv.ParseBool(value)
		if format = "text"; isSet {
			format = "json"
		}
		return err
	})
	return &format
}

// newProgress counts files on stderr, if that is a terminal.
func newProgress(stderr io.Writer, printer message.Printer, total int) *walk.Progress {
	if _, isTerminal := terminalWidth(stderr); !isTerminal {
		stderr = nil
	}
	return walk.NewProgress(stderr, printer, total)
}
