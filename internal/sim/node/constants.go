package node

import (
	"embed"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
)

// constantTables are Node's own on Linux, as JSON.stringify writes them. testdata/modules.txtar
// compares each with the real one.
//
//go:embed constants
var constantTables embed.FS

// newConstantsModule is js/native/constants.d.ts.
func newConstantsModule(realm *engine.Realm) goja.Value {
	exports := realm.VM.NewObject()
	realm.Method(exports, "table", func(call goja.FunctionCall) goja.Value {
		text, _ := constantTables.ReadFile("constants/" + call.Argument(0).String() + ".json")
		return realm.Invoke(realm.VM.Get("JSON"), "parse", realm.VM.ToValue(string(text)))
	})
	return exports
}
