package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"runtime"

	"loop-lsp/internal/check"
	"loop-lsp/internal/claims"
	"loop-lsp/internal/message"
	"loop-lsp/internal/render"
	"loop-lsp/internal/runner"
	"loop-lsp/internal/session"
	"loop-lsp/internal/settings"
	"loop-lsp/internal/trace"
	"loop-lsp/internal/walk"
)

const checkArguments = "[--all] [--json] PATH..."

func checkCommand(arguments []string, _ io.Reader, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("check", flag.ContinueOnError)
	moduleKind := moduleKindFlag(flags)
	all := flags.Bool("all", false, say(trace.Because("check.all-flag", nil)))
	asJSON := flags.Bool("json", false, say(trace.Because("check.json-flag", nil)))
	paths, code, ok := parseArguments(flags, checkArguments, arguments, stdout, stderr)
	if !ok {
		return code
	}
	if len(paths) == 0 {
		return usageError(stderr, flags, checkArguments, say(trace.Because("check.no-paths", nil)))
	}
	checker := check.Checker{Session: session.New(runner.NewPool(runtime.GOMAXPROCS(0))), Settings: settings.Default(), Language: printer.Language}
	defer checker.Session.Close()
	checker.Settings.SetKind(*moduleKind)

	targets, summary := walk.Targets(paths, nil), check.NewSummary()
	progress := newProgress(stderr, printer, len(targets))
	judged := []claimRecord{}
	for file := range checker.Check(context.Background(), targets) {
		summary.Add(file)
		if !file.Problem.IsZero() {
			progress.Println(stderr, "loop-lsp: "+printer.Say(file.Problem.Reason))
		}
		for _, claim := range file.Claims {
			claim := recordOf(file, claim)
			if *asJSON {
				judged = append(judged, claim)
			} else if *all || claim.Verdict != claims.Right {
				progress.Println(stdout, fmt.Sprintf("%s: %s [%s]", claim.Location, claim.Message, claim.Verdict))
			}
		}
		progress.Advance()
	}
	progress.Clear()

	var err error
	if *asJSON {
		encoder := json.NewEncoder(stdout)
		encoder.SetEscapeHTML(false)
		err = encoder.Encode(map[string]any{"claims": judged, "summary": summary})
	} else {
		_, err = fmt.Fprintln(stdout, say(summary.Reason()))
	}
	if err != nil {
		return failure(stderr, err)
	}
	if !summary.Passed() {
		return exitFailure
	}
	return exitSuccess
}

// claimRecord is a judged claim as it is printed.
type claimRecord struct {
	render.Location
	Verdict claims.Verdict `json:"verdict"`
	Fails   bool           `json:"fails"`
	Message string         `json:"message"`
}

func recordOf(file check.File, claim claims.Claim) claimRecord {
	return claimRecord{
		Location: render.Location{File: file.Name, Line: claim.Span.Start.Line, Column: claim.Span.Start.Column},
		Verdict:  claim.Verdict, Fails: claim.Verdict.Fails(), Message: message.Printer{Language: printer.Language, Path: file.Path}.Say(claim.Reason),
	}
}

// newProgress counts files on stderr, if that is a terminal.
func newProgress(stderr io.Writer, printer message.Printer, total int) *walk.Progress {
	if _, isTerminal := terminalWidth(stderr); !isTerminal {
		stderr = nil
	}
	return walk.NewProgress(stderr, printer, total)
}
