package walk

import (
	"strings"
	"testing"
	"time"

	"github.com/rivo/uniseg"

	"loop-lsp/internal/message"
)

func TestTheCountIsWipedWithoutAnEscapeCode(t *testing.T) {
	var terminal strings.Builder
	progress := NewProgress(&terminal, message.Printer{Language: "zh"}, 20)
	progress.nextUpdate = time.Time{}
	progress.Advance()
	count := strings.TrimPrefix(terminal.String(), "\r")
	progress.Println(&terminal, "a line")
	if want := "\r" + count + "\r" + strings.Repeat(" ", uniseg.StringWidth(count)) + "\ra line\n"; !strings.Contains(count, "20") || terminal.String() != want {
		t.Errorf("got %q, want %q", terminal.String(), want)
	}
}
