package walk

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/rivo/uniseg"

	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// Progress keeps a count of files on the last line of a terminal, once a run has taken a while.
type Progress struct {
	terminal    io.Writer
	printer     message.Printer
	done, total int
	nextUpdate  time.Time
	// shown is how many columns the count takes now.
	shown int
}

// NewProgress starts counting up to a total. With a nil terminal it shows no count.
func NewProgress(terminal io.Writer, printer message.Printer, total int) *Progress {
	const patience = 500 * time.Millisecond
	return &Progress{terminal: terminal, printer: printer, total: total, nextUpdate: time.Now().Add(patience)}
}

// Advance counts one file.
func (progress *Progress) Advance() {
	const interval = 100 * time.Millisecond
	progress.done++
	if now := time.Now(); progress.terminal != nil && now.After(progress.nextUpdate) {
		count := trace.Because("walk.progress", trace.With{"done": trace.Number(progress.done), "total": trace.Number(progress.total)})
		text := progress.printer.Say(count)
		fmt.Fprint(progress.terminal, "\r"+text)
		progress.nextUpdate, progress.shown = now.Add(interval), uniseg.StringWidth(text)
	}
}

// Clear takes the count away with spaces, since a Windows console may print an escape code.
func (progress *Progress) Clear() {
	if progress.shown > 0 {
		fmt.Fprint(progress.terminal, "\r"+strings.Repeat(" ", progress.shown)+"\r")
		progress.shown = 0
	}
}

// Println writes a line in place of the count. It may quote a program or a file name.
func (progress *Progress) Println(writer io.Writer, text string) {
	progress.Clear()
	fmt.Fprintln(writer, message.Escape(text))
}
