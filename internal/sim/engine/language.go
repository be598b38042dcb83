package engine

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

var languageNatives = map[string]func(*Realm) goja.Value{
	"native/console":    newConsole,
	"native/promise":    newPromiseModule,
	"native/microtask":  newMicrotaskModule,
	"native/reflection": newReflectionModule,
}

var languageGlobals = map[string]string{
	"console":        "native/console",
	"Promise":        "native/promise",
	"queueMicrotask": "native/microtask",
}

var languagePolyfills = map[string]string{
	"constructor": "function-kinds",
	"toStringTag": "function-kinds",
	"toString":    "function-kinds",
}

func newMicrotaskModule(realm *Realm) goja.Value {
	exports := realm.VM.NewObject()
	realm.Method(exports, "queueMicrotask", func(call goja.FunctionCall) goja.Value {
		if !IsFunction(call.Argument(0)) {
			panic(realm.VM.NewTypeError(`The "callback" argument must be of type function`))
		}
		realm.queueMicrotask("queueMicrotask", call.Argument(0))
		return nil
	})
	return exports
}

func (realm *Realm) queueMicrotask(api string, callback goja.Value) {
	realm.EnqueueMicrotask(realm.NewJob(trace.Microtask, api), func() {
		if _, thrown := realm.Call(callback, nil); thrown != nil {
			realm.Host.ReportError(thrown)
		}
	})
}
