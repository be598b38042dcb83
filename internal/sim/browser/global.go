package browser

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// newGlobalModule is native/global: the parts of the window that need no events.
func newGlobalModule(realm *engine.Realm) goja.Value {
	exports := realm.VM.NewObject()
	for _, name := range []string{"window", "self", "top", "parent", "frames"} {
		_ = exports.Set(name, realm.VM.GlobalObject())
	}
	realm.Method(exports, "alert", func(call goja.FunctionCall) goja.Value {
		text := ""
		if len(call.Arguments) > 0 {
			text = call.Argument(0).String()
		}
		realm.Output(trace.Alert, text)
		return nil
	})
	return exports
}
