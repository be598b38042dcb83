package engine

import (
	"github.com/dop251/goja"
)

var languageNatives = map[string]func(*Realm) goja.Value{
	"native/console":    newConsole,
	"native/intl":       newIntlModule,
	"native/atomics":    newAtomicsModule,
	"native/stack":      newStackModule,
	"native/microtask":  newMicrotaskModule,
	"native/reflection": newReflectionModule,
}

var languageGlobals = map[string]string{
	"console":              "native/console",
	"DisposableStack":      "disposable-stack",
	"AsyncDisposableStack": "disposable-stack",
	"SuppressedError":      "suppressed-error",
	"SharedArrayBuffer":    "shared-memory",
	"Atomics":              "shared-memory",
	"Intl":                 "intl/intl",
	"queueMicrotask":       "native/microtask",
	"WeakRef":              "weak-references",
	"FinalizationRegistry": "weak-references",
}

// ByName turns the names of each module into the module of each name, as a Library has them.
func ByName(modules map[string][]string) map[string]string {
	byName := map[string]string{}
	for module, names := range modules {
		for _, name := range names {
			byName[name] = module
		}
	}
	return byName
}
