package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableColours asks a console to obey escape codes, and reports whether it will. Unasked it prints
// them, and an old one refuses.
func enableColours(terminal *os.File) bool {
	var mode uint32
	console := windows.Handle(terminal.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
