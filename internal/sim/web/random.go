package web

import (
	"math/rand/v2"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// newRandomModule is native/web-random, whose fill(bytes) gives the same bytes in every run.
func newRandomModule(realm *engine.Realm) goja.Value {
	exports, source := realm.VM.NewObject(), rand.NewChaCha8([32]byte{byte(realm.Watch.ValueVariant())})
	realm.Method(exports, "fill", func(call goja.FunctionCall) goja.Value {
		realm.Record.Assume(trace.Because("web.seeded-crypto", nil))
		realm.Stretches.NoteMutation()
		bytes, _ := call.Argument(0).Export().([]byte)
		_, _ = source.Read(bytes)
		return call.Argument(0)
	})
	return exports
}
