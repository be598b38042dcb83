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
	"loop-lsp/internal/runner"
	"loop-lsp/internal/walk"
)

const checkArguments = "[--all] [--json] PATH..."

func checkCommand(arguments []string, _ io.Reader, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("check", flag.ContinueOnError)
	moduleKind := moduleKindFlag(flags)
	all := flags.Bool("all", false, "list the right claims too")
	asJSON := flags.Bool("json", false, "print one JSON object with every claim and the summary")
	paths, code, ok := parseArguments(flags, checkArguments, arguments, stdout, stderr)
	if !ok {
		return code
	}
	if len(paths) == 0 {
		return usageError(stderr, flags, checkArguments, "check takes at least one file or folder")
	}
	workers := runtime.GOMAXPROCS(0)
	pool := runner.NewPool(workers)
	defer pool.Close()
	checker := check.New(pool, workers, *moduleKind)

	targets, summary := walk.Targets(paths, nil), check.NewSummary()
	var printer message.Printer
	progress := newProgress(stderr, printer, len(targets))
	judged := []check.Claim{}
	for file := range checker.Check(context.Background(), targets) {
		summary.Add(file)
		if !file.Problem.IsZero() {
			progress.Println(stderr, "loop-lsp: "+printer.Say(file.Problem.Reason))
		}
		for _, claim := range file.Claims {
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
		_, err = fmt.Fprintln(stdout, summary)
	}
	if err != nil {
		return failure(stderr, err)
	}
	if !summary.Passed() {
		return exitFailure
	}
	return exitSuccess
}

// newProgress counts files on stderr, if that is a terminal.
func newProgress(stderr io.Writer, printer message.Printer, total int) *walk.Progress {
	if _, isTerminal := terminalWidth(stderr); !isTerminal {
		stderr = nil
	}
	return walk.NewProgress(stderr, printer, total)
}
