package web

import (
	"math/rand/v2"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// newRandomModule is native/web-random, whose fill(bytes) gives the same bytes in every run.
func newRandomModule(realm *engine.Realm) goja.Value {
	exports, source := realm.VM.NewObject(), rand.NewChaCha8([32]byte{})
	realm.Method(exports, "fill", func(call goja.FunctionCall) goja.Value {
		realm.Record.Assume(trace.Because("web.seeded-crypto", nil))
		bytes, _ := call.Argument(0).Export().([]byte)
		_, _ = source.Read(bytes)
		return call.Argument(0)
	})
	return exports
}
