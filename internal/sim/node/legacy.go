package node

import (
	"slices"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/names"
	"loop-lsp/internal/trace"
)

// The node10 model drops out of any program that needs what Node 10 lacks, or what it had in a
// form that the model does not follow.

// legacyModules are the built-in modules that the node10 model covers.
var legacyModules = []string{"assert", "buffer", "console", "crypto", "events", "fs", "os", "path", "perf_hooks", "process", "timers", "url", "util"}

// newerMembers are methods of the language, and of the modules above, that came after Node 10. A
// user's method of the same name only costs the comparison.
var newerMembers = []string{
	"allSettled", "any", "withResolvers", "try", "fromAsync", "flat", "flatMap", "at", "findLast", "findLastIndex", "toSorted",
	"toReversed", "toSpliced", "fromEntries", "hasOwn", "groupBy", "replaceAll", "matchAll", "hasRef",
}

func (loop *loop) dropOut(lacking string) { loop.realm.StopBecause("Node 10 has no " + lacking) }

func (loop *loop) Adopt(script *engine.Script) {
	switch {
	case !loop.isLegacy:
		return
	case script.Kind == engine.ESModule:
		loop.dropOut("ES modules")
	case loop.realm.LanguageOf(script.Path) != trace.JavaScript:
		loop.dropOut("TypeScript")
	case script.NewerSyntax != "":
		loop.dropOut(script.NewerSyntax)
	}
	for _, member := range newerMembers {
		if script.Members[member] {
			loop.dropOut("." + member + "()")
		}
	}
}

func (loop *loop) UseGlobal(name string) bool {
	if !loop.isLegacy || names.Node10.Global(name) != engine.Absent || names.Node.Global(name) == engine.Absent {
		return true
	}
	// The simulator's own modules may use it.
	if loop.realm.IsUserCalling() {
		loop.dropOut(name)
	}
	return false
}

func (loop *loop) checkLegacyModule(specifier, name string) {
	switch {
	case !loop.isLegacy:
	case specifier != name:
		loop.dropOut("node: prefix")
	case !names.Node10.HasModule(name):
		loop.dropOut(name + " module")
	case !slices.Contains(legacyModules, name):
		loop.realm.StopUnmodelled("Node 10's " + name + " module")
	}
}

// hideNewerMembers makes each function of a module that came after Node 10 drop out when called.
func (loop *loop) hideNewerMembers(exports *goja.Object, module string) {
	if !loop.isLegacy {
		return
	}
	for _, name := range exports.Keys() {
		if names.Node.Member(module, name) == engine.RealFunction && names.Node10.Member(module, name) == engine.Absent {
			_ = exports.Set(name, loop.realm.Function(name, func(goja.FunctionCall) goja.Value {
				loop.dropOut(module + "." + name)
				return nil
			}))
		}
	}
}
