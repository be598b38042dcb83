package main

import (
	"io"
	"os"

	"golang.org/x/term"

	"loop-lsp/internal/walk"
)

// terminalWidth returns the width of the terminal behind a writer, and false if there is none.
func terminalWidth(writer io.Writer) (int, bool) {
	file, isFile := writer.(*os.File)
	if !isFile || os.Getenv("TERM") == "dumb" {
		return 0, false
	}
	width, _, err := term.GetSize(int(file.Fd()))
	return width, err == nil
}

// newProgress counts files on stderr, if that is a terminal.
func newProgress(stderr io.Writer, total int) *walk.Progress {
	if _, isTerminal := terminalWidth(stderr); !isTerminal {
		stderr = nil
	}
	return walk.NewProgress(stderr, printer, total)
}
