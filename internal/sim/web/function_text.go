package web

import (
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
)

const nativeBody = "[native code]"

// MarkNativeGlobals makes the text of a host's global function say "[native code]" where the real
// one does, whether the simulator has it in Go or in JavaScript. Libraries such as Vue 2 look for
// those words when they choose a queue.
func MarkNativeGlobals(realm *engine.Realm, isNative func(name string) bool) {
	realm.Functions.TextOfBuiltin = func(function *goja.Object, text string) string {
		switch name := globalName(realm, function); {
		case name == "":
			return text
		case isNative(name):
			return "function " + name + "() { " + nativeBody + " }"
		}
		return strings.Replace(text, nativeBody, "…", 1)
	}
}

// globalName gives the name of a function that is one of the host's globals, and otherwise "".
func globalName(realm *engine.Realm, function *goja.Object) string {
	// Asking a proxy for its name would run the program's trap.
	if function.ExportType() == reflect.TypeFor[goja.Proxy]() {
		return ""
	}
	name, isText := function.Get("name").(goja.String)
	if isText && slices.ContainsFunc(realm.Host.Libraries(), func(library *engine.Library) bool {
		module := library.Globals[name.String()]
		return realm.Libraries.IsLoaded(module) && function.SameAs(realm.Libraries.Require(module).Get(name.String()))
	}) {
		return name.String()
	}
	return ""
}
