package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"loop-lsp/internal/lsp"
)

// serveCommand runs the language server. As the protocol asks, it fails if the client leaves
// without a shutdown.
func serveCommand(arguments []string, stdin io.Reader, stdout, stderr io.Writer) int {
	for _, argument := range arguments {
		// VS Code's client can append its process id. A closed input already tells of its death.
		if argument != "--stdio" && !strings.HasPrefix(argument, "--clientProcessId=") {
			fmt.Fprintf(stderr, "loop-lsp: unknown option %q\n\n", argument)
			printUsage(stderr)
			return exitUsage
		}
	}
	if file, isFile := stdin.(*os.File); isFile && term.IsTerminal(int(file.Fd())) {
		fmt.Fprintln(stderr, "loop-lsp: waiting for an editor on standard input. To see a file's order here, use: loop-lsp run FILE")
	}
	if !lsp.Serve(stdin, stdout, stderr, currentVersion()) {
		return exitFailure
	}
	return exitSuccess
}
