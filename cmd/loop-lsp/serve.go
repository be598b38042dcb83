package main

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"golang.org/x/term"

	"loop-lsp/internal/lsp"
	"loop-lsp/internal/runner"
	"loop-lsp/internal/session"
	"loop-lsp/internal/trace"
)

// serverWorkers leaves room for other files and for hovers beside a file that never ends.
const serverWorkers = 4

// serveCommand runs the language server. As the protocol asks, it fails if the client leaves
// without a shutdown.
func serveCommand(arguments []string, stdin io.Reader, stdout, stderr io.Writer) int {
	options := lsp.Options{Version: currentVersion(), Log: stderr, Language: printer.Language}
	for index := 0; index < len(arguments); index++ {
		switch name, value, hasValue := strings.Cut(arguments[index], "="); {
		case arguments[index] == "--stdio":
		case name == "--clientProcessId" && (hasValue || index+1 < len(arguments)):
			if !hasValue {
				index++
				value = arguments[index]
			}
			options.ClientProcess, _ = strconv.Atoi(value) // A client without an id sends "null".
		default:
			return misuse(stderr, trace.Because("cli.unknown-option", trace.With{"name": trace.Text(strconv.Quote(arguments[index]))}))
		}
	}
	if file, isFile := stdin.(*os.File); isFile && term.IsTerminal(int(file.Fd())) {
		fmt.Fprintln(stderr, "loop-lsp:", say(trace.Because("cli.waiting-for-editor", nil)))
	}
	pool := runner.NewPool(serverWorkers)
	go pool.Warm()
	if !lsp.Serve(session.New(pool), stdin, stdout, options) {
		return exitFailure
	}
	return exitSuccess
}
