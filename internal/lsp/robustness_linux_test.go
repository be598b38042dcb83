package lsp

import (
	"syscall"
	"testing"
)

// The stuck worker is suspended, so the other file cannot have waited for it to finish.
func TestAStuckFileDoesNotHoldUpAnother(t *testing.T) {
	editor := withWorkers(t)
	buffer, busy := openStuck(t, editor)
	signal(t, busy, syscall.SIGSTOP)
	pending := buffer.RequestHints()

	other := editor.Open("other.js", twoLogs)
	wantLabels(t, other, twoHints)
	check(t, other.RequestHover(len(twoLogs)-3).Wait(nil))
	if pending.IsAnswered() {
		t.Error("the other file waited for the stuck one")
	}

	buffer.Close()
	eventually(t, "closing the file ended its worker", func() bool { return !busy.IsRunning() })
	check(t, editor.Stop())
}
