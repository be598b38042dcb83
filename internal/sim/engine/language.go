package engine

import (
	"github.com/dop251/goja"
)

var languageNatives = map[string]func(*Realm) goja.Value{
	"native/console":    newConsole,
	"native/promise":    newPromiseModule,
	"native/microtask":  newMicrotaskModule,
	"native/reflection": newReflectionModule,
}

var languageGlobals = map[string]string{
	"console":              "native/console",
	"Promise":              "native/promise",
	"queueMicrotask":       "native/microtask",
	"WeakRef":              "weak-references",
	"FinalizationRegistry": "weak-references",
}

var languagePolyfills = ByName(map[string][]string{
	"function-kinds": {"constructor", "toStringTag", "toString"},
	"from-async":     {"fromAsync"},
	"dispose":        {"dispose", "asyncDispose"},
	"stack-trace":    {"captureStackTrace", "prepareStackTrace", "stackTraceLimit"},
	"locale":         {"toLocaleString", "toLocaleDateString", "toLocaleTimeString", "localeCompare"},
	"calendar":       {"getFullYear", "getMonth", "getDate", "getDay", "getHours", "getUTCFullYear", "getUTCMonth", "getUTCDate", "getUTCDay", "getUTCHours"},
	"language-gaps": {
		"$1", "$2", "$3", "$4", "$5", "$6", "$7", "$8", "$9", "lastMatch", "lastParen", "leftContext", "rightContext",
		"hasIndices", "unicodeSets", "resize", "resizable", "maxByteLength", "sumPrecise", "getOrInsert", "getOrInsertComputed",
		"fromBase64", "fromHex", "setFromBase64", "setFromHex", "toBase64", "toHex",
	},
})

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
