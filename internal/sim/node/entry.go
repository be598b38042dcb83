package node

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/modules"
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

func newResolutionModule(realm *engine.Realm) goja.Value { return loopOf(realm).modules.Bindings() }
