package engine

import (
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// Each frame of a stack is a line that ends with "native", the number of an instruction, or a column.
var stackFrames = lazy.Regexp(`(\n\tat [^\n]*(\(\d+\)|native|:\d+)\)?)+\n?`)

// withoutFrames removes the frames from a printed error.stack, since they are not the real runtime's.
func withoutFrames(text string) string {
	if !strings.Contains(text, "\n\tat ") {
		return text
	}
	return stackFrames().ReplaceAllString(text, "")
}

// newStackModule is native/stack. See js/native/stack.d.ts.
func newStackModule(realm *Realm) goja.Value {
	vm, exports := realm.VM, realm.VM.NewObject()
	realm.Method(exports, "frames", func(call goja.FunctionCall) goja.Value {
		var frames []any
		above, name := realm.Places.OfFunction(call.Argument(0)), ""
		if function, ok := call.Argument(0).(*goja.Object); ok && above.IsZero() {
			name = Get(function, "name").String()
		}
		for _, frame := range vm.CaptureCallStack(4*maxRecordedFrames, nil) {
			place := realm.Places.ofFrame(&frame)
			if name != "" && frame.FuncName() == name || place != nil && place.Span.File == above.File && above.Contains(place.Span.Start) {
				frames, above, name = nil, trace.Span{}, ""
			} else if place != nil {
				isModule := realm.Places.scriptByName[frame.SrcName()].Kind == ESModule
				frames = append(frames, vm.NewArray(place.Function, place.Span.File, place.Span.Start.Line, place.Span.Start.Column, isModule))
			}
		}
		return vm.NewArray(frames...)
	})
	return exports
}
