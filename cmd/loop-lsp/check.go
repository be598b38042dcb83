package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"runtime"
	"time"

	"loop-lsp/internal/check"
	"loop-lsp/internal/claims"
	"loop-lsp/internal/message"
	"loop-lsp/internal/runner"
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

	targets, summary := check.Targets(paths), check.NewSummary()
	progress := newProgress(stderr, len(targets))
	judged := []check.Claim{}
	for file := range checker.Check(context.Background(), targets) {
		summary.Add(file)
		switch {
		case file.Skipped:
			progress.println(stderr, "loop-lsp: skipped "+file.Err.Error())
		case file.Err != nil:
			progress.println(stderr, "loop-lsp: "+file.Err.Error())
		}
		for _, claim := range file.Claims {
			if *asJSON {
				judged = append(judged, claim)
			} else if *all || claim.Verdict != claims.Right {
				progress.println(stdout, fmt.Sprintf("%s: %s [%s]", claim.Location, claim.Message, claim.Verdict))
			}
		}
		progress.advance()
	}
	progress.clear()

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

// progress keeps a count of files on the last line of a terminal, once a run has taken a while.
type progress struct {
	terminal    io.Writer
	done, total int
	nextUpdate  time.Time
	visible     bool
}

func newProgress(stderr io.Writer, total int) *progress {
	const patience = 500 * time.Millisecond
	progress := &progress{total: total, nextUpdate: time.Now().Add(patience)}
	if _, isTerminal := terminalWidth(stderr); isTerminal {
		progress.terminal = stderr
	}
	return progress
}

func (progress *progress) advance() {
	const interval = 100 * time.Millisecond
	progress.done++
	if now := time.Now(); progress.terminal != nil && now.After(progress.nextUpdate) {
		fmt.Fprintf(progress.terminal, "\rChecked %d of %d files", progress.done, progress.total)
		progress.nextUpdate, progress.visible = now.Add(interval), true
	}
}

func (progress *progress) clear() {
	if progress.visible {
		fmt.Fprint(progress.terminal, "\r\x1b[K")
		progress.visible = false
	}
}

// println writes a line in place of the count. It may quote a program or a file name.
func (progress *progress) println(writer io.Writer, text string) {
	progress.clear()
	fmt.Fprintln(writer, message.Escape(text))
}
