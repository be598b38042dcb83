package node

import (
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/modules"
	"loop-lsp/internal/sim/names"
	"loop-lsp/internal/trace"
)

// loaded holds what the program has imported or required.
type loaded struct {
	*modules.Loader
	builtins    map[string]goja.Value
	entryResult *engine.Promise
}

func (loop *loop) prepareModules() {
	loop.modules = loaded{Loader: modules.New(loop.realm, loop.builtin), builtins: map[string]goja.Value{}}
}

func (loop *loop) runEntry() {
	realm, request := loop.realm, loop.realm.Request
	if request.Language == trace.HTML {
		realm.Record.StopBecause(trace.Because("modules.no-html", trace.With{"runtime": trace.Text(request.Model.Title)}))
	}
	script := realm.Sources.CompileEntry(realm.Sources.ScriptOrModule(request.Path, request.Text, engine.CommonJS))
	if script.Kind == engine.ESModule {
		loop.runModuleEntry(script)
		return
	}
	var thrown *goja.Exception
	realm.Jobs.RunNow(trace.Script, "script", func() {
		if thrown = realm.Try(func() { loop.modules.RunMain(script) }); thrown != nil {
			loop.ReportError(thrown)
		}
	})
	// Node 10 drains at the end of the code that started the script, which an exception skips.
	if thrown == nil || !loop.rules.EntryErrorSkipsDrain {
		loop.drain()
	}
}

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
		loop.hideNewerMembers(exports, name)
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

func newResolutionModule(realm *engine.Realm) goja.Value { return loopOf(realm).modules.Bindings() }
