package node

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/names"
)

// builtin returns a built-in module. Each member of one that has no model ends the run when used.
func (loop *loop) builtin(specifier string) goja.Value {
	name := strings.TrimPrefix(specifier, "node:")
	loop.checkModuleIsCovered(specifier, name)
	if loop.modules.builtins[name] == nil {
		exports := loop.realm.Libraries.Find("modules/" + name)
		if exports == nil {
			exports = loop.realm.VM.NewObject()
			loop.realm.StandIns.Guard(exports, specifierScope(specifier, name), name)
		}
		if loop.rules.NameList == "" {
			listStandIns(exports, name)
		} else {
			loop.hideNewerMembers(exports, name)
		}
		loop.modules.builtins[name] = exports
	}
	return loop.modules.builtins[name]
}

// specifierScope allows for the modules, such as node:test, that exist only with their prefix.
func specifierScope(specifier, name string) string {
	if names.Node.HasModule(name) {
		return name
	}
	return specifier
}

// listStandIns makes each function that has no model a property of the module's own, so that a copy
// of the module has it too. Compiled TypeScript makes one for `import * as`.
func listStandIns(exports *goja.Object, module string) {
	// These two are globals, which get their members on first use.
	if module == "process" || module == "console" {
		return
	}
	own := exports.GetOwnPropertyNames()
	for _, name := range names.Node.Functions(module) {
		if !slices.Contains(own, name) {
			_ = exports.DefineDataProperty(name, engine.Get(exports, name), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
		}
	}
}
