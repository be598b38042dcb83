package node

import (
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// output is what the threads share about the process's standard streams.
type output struct {
	// places are the calls whose text may be printed later, or by another thread.
	places []trace.Span
	// inventedName gives inventedText, which is no assumption until a log shows it.
	inventedName, inventedText string
}

func (loop *loop) noteShown(text string) {
	if shared := loop.output; shared.inventedText != "" && strings.Contains(text, shared.inventedText) {
		loop.realm.Record.Assume(trace.Because("node.invented-value", trace.With{"name": trace.Text(shared.inventedName)}))
	}
}

// newOutputModule is js/native/output.d.ts.
func newOutputModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	shared := loop.output
	realm.Method(exports, "place", func(goja.FunctionCall) goja.Value {
		shared.places = append(shared.places, realm.Console.Place())
		return realm.VM.ToValue(len(shared.places) - 1)
	})
	realm.Method(exports, "record", func(call goja.FunctionCall) goja.Value {
		text := call.Argument(1).String()
		loop.noteShown(text)
		realm.Console.OutputAt(shared.places[call.Argument(2).ToInteger()], trace.Stream(call.Argument(0).String()), text)
		return nil
	})
	var take goja.Value
	realm.Method(exports, "divert", func(call goja.FunctionCall) goja.Value {
		take = call.Argument(0)
		return nil
	})
	realm.Method(exports, "assumeIfShown", func(call goja.FunctionCall) goja.Value {
		shared.inventedName, shared.inventedText = call.Argument(0).String(), call.Argument(1).String()
		return nil
	})
	realm.Console.Divert = func(stream trace.Stream, text string) bool {
		loop.noteShown(text)
		return take != nil && realm.MustCall(take, nil, realm.VM.ToValue(string(stream)), realm.VM.ToValue(text)).ToBoolean()
	}
	return exports
}
