package engine

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// disposal is the resources of a block with `using`, as esbuild lists them: [isAsync, dispose, value].
type disposal struct {
	realm     *Realm
	resources []goja.Value
	failure   goja.Value
}

// dispose ends a block with `using`. If a resource is async it returns a token, which the compiled
// code awaits and await recognises, so that each resource costs exactly one await.
func (drivers *asyncDrivers) dispose(call goja.FunctionCall) goja.Value {
	block := &disposal{realm: drivers.realm, resources: elements(call.Argument(0).(*goja.Object))}
	if call.Argument(2).ToBoolean() {
		block.failure = call.Argument(1)
	}
	for _, resource := range block.resources {
		if Get(resource.(*goja.Object), "0").ToBoolean() {
			token := drivers.realm.VM.NewObject()
			if drivers.disposals == nil {
				drivers.disposals = map[*goja.Object]*disposal{}
			}
			drivers.disposals[token] = block
			return token
		}
	}
	block.run(nil, func(failure goja.Value, failed bool) {
		if failed {
			panic(failure)
		}
	})
	return goja.Undefined()
}

func (block *disposal) run(place *Place, proceed continuation) {
	for len(block.resources) > 0 {
		resource := block.resources[len(block.resources)-1].(*goja.Object)
		block.resources = block.resources[:len(block.resources)-1]
		result := goja.Undefined()
		if method := Get(resource, "1"); IsFunction(method) {
			var thrown *goja.Exception
			if result, thrown = block.realm.Call(method, Get(resource, "2")); thrown != nil {
				block.fail(thrown.Value())
				continue
			}
		}
		if Get(resource, "0").ToBoolean() {
			block.realm.async.await(result, trace.AwaitAPI, place, func(value goja.Value, isRejected bool) {
				if isRejected {
					block.fail(value)
				}
				block.run(place, proceed)
			})
			return
		}
	}
	proceed(orUndefined(block.failure), block.failure != nil)
}

func (block *disposal) fail(failure goja.Value) {
	if block.failure != nil {
		failure = block.realm.Invoke(block.realm.Libraries.Require("suppressed-error"), "suppress", failure, block.failure)
	}
	block.failure = failure
}
