package browser_test

import (
	"path"
	"testing"
)

func TestAWorkersLogsAreInTheOrder(t *testing.T) {
	const start = "<script>const worker = new Worker('lib/a.js'); worker.onmessage = () => console.log('page');</script>"
	expectPage(t, start, "imported worker page", "lib/a.js", "importScripts('b.js'); console.log('worker'); postMessage(0)", "lib/b.js", "console.log('imported')")
	expectPage(t, start, "worker page | page worker", "lib/a.js", "postMessage(0); setTimeout(() => console.log('worker'))")
	expectPage(t, start, "[threw: ReferenceError: document is not defined]", "lib/a.js", "document.title")
	expectPage(t, start, "", "lib/a.js", "onerror = () => true; throw 1")
	expectPage(t, start+"<script>worker.onerror = (event) => console.log(event.type)</script>", "error")
	logs := page(t, start, "lib/a.js", "\nconsole.log('worker')").Orders[0].Logs
	if len(logs) != 1 || path.Base(logs[0].Span.File) != "a.js" || place(logs[0].Span) != "2:1-2:22" {
		t.Errorf("the worker's log is %+v", logs)
	}
}
