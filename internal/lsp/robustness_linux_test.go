package lsp

import (
	"fmt"
	"reflect"
	"syscall"
	"testing"
	"time"

	"loop-lsp/internal/testkit/fakeeditor"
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

// Every worker is suspended, so the small file cannot have waited for one to finish.
func TestTheEditedFileGoesBeforeEightSlowOnes(t *testing.T) {
	t.Parallel()
	editor := withWorkers(t)
	for index := range 8 {
		editor.Open(fmt.Sprint("slow", index, ".js"), stuck)
	}
	// A worker that has been busy for this long is not one that is being replaced.
	suspended := map[fakeeditor.Process]bool{}
	eventually(t, "all workers got busy", func() bool {
		for _, worker := range editor.Process().Children() {
			if !suspended[worker] && worker.ProcessorTime() >= 150*time.Millisecond {
				suspended[worker] = syscall.Kill(int(worker), syscall.SIGSTOP) == nil
			}
		}
		return len(suspended) >= testWorkers
	})
	wantLabels(t, editor.Open("small.js", twoLogs), twoHints)
	for worker := range suspended {
		if !worker.IsRunning() {
			delete(suspended, worker)
		}
	}
	if len(suspended) < testWorkers-1 {
		t.Errorf("only %d slow files still have their worker", len(suspended))
	}
}

func TestEndlessBlocksStaySmallAndRunOnce(t *testing.T) {
	t.Parallel()
	editor := withWorkers(t)
	// Each block would print another line if it ran again after the file has changed unannounced.
	writeFile(t, editor.Folder, "first.txt", "")
	post := "Prose.\n\n"
	for index := range 3 {
		post += fmt.Sprintf("```js\nif (globalThis.process && require('fs').readFileSync(__dirname + '/first.txt').length) console.log('again')\n"+
			"for (let i = %d; ; ) console.log(i++) // never ends\n```\n\n", index)
	}
	buffer := editor.Open("post.md", post)
	before, err := buffer.Hints()
	check(t, err)
	check(t, buffer.AwaitCurrent("textDocument/publishDiagnostics", new(any)))

	writeFile(t, editor.Folder, "first.txt", "changed")
	buffer.Replace(0, 0, "More prose. ")
	after, err := buffer.Hints()
	check(t, err)
	if len(before) < 3 || !reflect.DeepEqual(withoutData(before), withoutData(after)) {
		t.Errorf("the hints were %v, and after a keystroke in the prose are %v", before, after)
	}
	total := 0
	for _, process := range append(editor.Process().Children(), editor.Process()) {
		resident, _ := process.Memory()
		total += resident
	}
	if total > 200<<20 {
		t.Errorf("the server and its workers hold %d MB", total>>20)
	}
}
