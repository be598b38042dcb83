package main

import (
	"fmt"
	"io"
)

func serveCommand(_ []string, _ io.Reader, _, stderr io.Writer) int {
	fmt.Fprintln(stderr, "loop-lsp: this build has no language server")
	return exitFailure
}
