package main

import (
	"context"
	"flag"
	"io"
	"runtime"

	"loop-lsp/internal/check"
	"loop-lsp/internal/runner"
	"loop-lsp/internal/session"
	"loop-lsp/internal/trace"
	"loop-lsp/internal/walk"
)

const checkArguments = "[--all] [--fix] [--format FORMAT] PATH..."

func checkCommand(arguments []string, _ io.Reader, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("check", flag.ContinueOnError)
	chosen, format, ofJSON := settingsFlags(flags), formatFlag(flags), languageFlag(flags)
	all := flags.Bool("all", false, say(trace.Because("check.all-flag", nil)))
	fixes := flags.Bool("fix", false, say(trace.Because("check.fix-flag", nil)))
	paths, code, ok := parseArguments(flags, checkArguments, arguments, stdout, stderr)
	if !ok {
		return code
	}
	if len(paths) == 0 {
		return usageError(stderr, flags, checkArguments, say(trace.Because("check.no-paths", nil)))
	}
	checker := check.Checker{Session: session.New(runner.NewPool(runtime.GOMAXPROCS(0))), Settings: *chosen, Fixes: *fixes}
	defer checker.Session.Close()

	targets, report := walk.Targets(paths, nil), check.NewReport(languageOf(*format, *ofJSON))
	progress := newProgress(stderr, len(targets))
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
