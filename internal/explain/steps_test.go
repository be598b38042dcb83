package explain_test

import (
	"strings"
	"testing"

	"loop-lsp/internal/explain"
	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

func TestStepsGiveTheRuleThatApplies(t *testing.T) {
	const (
		tickAndThen  = "Promise.resolve().then(() => {}); process.nextTick(() => {})"
		twoListeners = "<script>for (const n of [1, 2]) addEventListener('load', () => { console.log(n); queueMicrotask(() => {}) })</script>"
		twoTimers    = "for (const n of [1, 2]) setTimeout(() => queueMicrotask(() => {}))"
	)
	for _, test := range []struct {
		model            trace.Model
		name, text, want string
	}{
		{model.Node, "a.js", tickAndThen, "The `process.nextTick` callback (line 1) runs. Node drains the nextTick queue before the microtask queue."},
		{model.Node, "a.js", tickAndThen, "The nextTick queue is empty, so it is the microtasks' turn."},
		{model.Node, "a.mjs", tickAndThen, "An ES module is itself run as a microtask"},
		{model.Node, "a.js", "queueMicrotask(() => process.nextTick(() => {})); queueMicrotask(() => {})", "The microtask queue drains completely before"},
		{model.Node, "a.js", twoTimers, "The call stack is empty, so microtasks run, ahead of any timer."},
		{model.Node10, "a.js", "for (const n of [1, 2]) setImmediate(() => process.nextTick(() => {}))", "Node 10 finishes the batch before"},
		{model.Node, "a.js", "setTimeout(() => {}, 0)", "(0 ms becomes 1 ms.)"},
		{model.Node, "a.js", "setTimeout(() => {}, 300)", "the loop sleeps until 300 ms."},
		{model.Node, "a.js", "setTimeout(() => {}, 10); for (const end = Date.now() + 500; Date.now() < end; );", "late, because a timer cannot interrupt running code."},
		{model.Node, "a.js", "clearTimeout(setTimeout(() => {}, 5))", "The 5 ms timer (line 1) is cancelled"},
		{model.Node, "a.js", "let n = 0; const id = setInterval(() => n++ && clearInterval(id), 20)", "The interval (line 1) is set again"},
		{model.Node, "a.js", "setTimeout(() => {}, 5).unref()", "Nothing that is left keeps the loop alive"},
		{model.Node, "a.js", "(async () => { await 1 })()", "pauses the function, even though its value is ready."},
		{model.Node, "a.js", "(async () => { await new Promise(() => {}) })()", "What is still waiting never runs."},
		{model.Node, "a.js", "Promise.resolve().then(() => {})\n.then(() => {})", "A promise settles, so the `then` callback (line 2) joins the microtask queue."},
		{model.Node, "a.js", "(async () => Promise.resolve())()", "Passing its result on takes one more microtask."},
		{model.Node, "a.js", "null.x", "An uncaught error ends the process"},
		{model.Node, "a.js", "for (;;);", "The simulation is cut off"},
		{model.Browser, "a.js", twoTimers, "The call stack is empty, so microtasks run, ahead of any timer."},
		{model.Browser, "a.js", "requestAnimationFrame(() => {})", "A frame is due"},
		{model.Browser, "a.html", twoListeners, "#2:\n`queueMicrotask` (line 1) puts a callback in the microtask queue.\nThe listener returns, and the call stack is empty, though the task is not over. So the microtasks run now.\nThe `queueMicrotask` callback (line 1) runs. Microtasks run as soon as"},
		{model.Node10, "a.js", "(async () => { await Promise.resolve() })()", "Node 10 wraps even a promise in a new one"},
		{model.Browser, "a.js", "null.x", "There was an uncaught error on the way"},
	} {
		request, err := simtest.Request(simtest.Write(t, test.name, test.text), test.model)
		if err != nil {
			t.Fatal(err)
		}
		request.Detail = trace.Steps
		result := simtest.Simulate(request)
		var story strings.Builder
		for _, step := range explain.Steps(request.Path, test.model, &result.Orders[0]) {
			story.WriteString(message.Printer{Markdown: true, Path: request.Path}.Sentence(step.Reason) + "\n")
		}
		if !strings.Contains(story.String(), test.want) {
			t.Errorf("%s under %s: no step says %q in:\n%s", test.text, test.model, test.want, &story)
		}
	}
}
