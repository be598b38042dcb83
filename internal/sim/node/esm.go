package node

import (
	"path"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/project"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/modules"
	"loop-lsp/internal/sim/names"
	"loop-lsp/internal/trace"
)

// The microtasks that Node's loader takes, measured on Node 24.
const (
	hopsToFatalError = 4 // from an entry module's failure to the uncaught exception
	hopsToFind       = 2 // from import() to the body of a module that is loaded already
	hopsToLoad       = 1 // more for a new one,
	hopsPerLevel     = 2 // and for each level of new imports, its own included
	hopsToSettle     = 5 // from the end of the body to the promise of import()
)

// runModuleEntry evaluates an ES module. Node does that from a microtask, so the module's promise
// jobs run before its ticks.
func (loop *loop) runModuleEntry(script *engine.Script) {
	realm, module := loop.realm, loop.modules.ModuleOf(script)
	realm.Jobs.RunNow(trace.Script, "module", func() {
		if thrown := realm.Try(func() { module.Link() }); thrown != nil {
			loop.modules.StopUnlinked(thrown.Value())
		}
		result := module.Evaluate()
		loop.modules.entryResult = result
		if result.IsPending() || result.IsRejected() {
			result.Subscribe(realm.Jobs.New(trace.Microtask, "import"), func(reason goja.Value, isRejected bool) {
				if isRejected {
					loop.afterHops(hopsToFatalError-1, func() {
						loop.raise(reason, "unhandledRejection", func() trace.Ending { return realm.Errors.Uncaught(realm.Throw(reason)) })
					})
				}
			})
		}
	})
	realm.Microtasks.Drain()
	loop.drain()
}

// afterHops stands for the awaits inside Node's loader.
func (loop *loop) afterHops(hops int, action func()) {
	if hops == 0 {
		action()
		return
	}
	loop.realm.Microtasks.Enqueue(loop.realm.Jobs.New(trace.Microtask, "import"), func() { loop.afterHops(hops-1, action) })
}

func (loop *loop) ResolveModule(specifier engine.Specifier) *engine.Module {
	return loop.modules.Import(specifier)
}

func (loop *loop) ImportModule(specifier engine.Specifier, result *engine.Promise) {
	realm := loop.realm
	if loop.modules.ImportByRequire(specifier, result) {
		return
	}
	realm.Record.Assume(trace.Because("modules.import-timing", nil))
	loop.afterHops(hopsToFind, func() {
		var module *engine.Module
		var depth int
		if thrown := realm.Try(func() {
			module = loop.ResolveModule(specifier)
			depth = module.Link()
		}); thrown != nil {
			loop.afterHops(hopsPerLevel, func() { result.Reject(thrown.Value()) })
			return
		}
		loop.afterHops(min(depth, 1)*hopsToLoad+depth*hopsPerLevel, func() { loop.evaluateImport(module, result) })
	})
}

func (loop *loop) evaluateImport(module *engine.Module, result *engine.Promise) {
	module.Evaluate().Subscribe(loop.realm.Jobs.New(trace.Microtask, "import"), func(reason goja.Value, isRejected bool) {
		loop.afterHops(hopsToSettle-1, func() {
			if isRejected {
				result.Reject(reason)
			} else {
				result.Resolve(module.Namespace())
			}
		})
	})
}

func (loop *loop) FillImportMeta(meta *goja.Object, module *engine.Module) {
	file := module.Path
	_ = meta.Set("dirname", path.Dir(file))
	_ = meta.Set("filename", file)
	_ = meta.Set("main", file == loop.realm.Request.Path && module.Suffix == "")
	loop.realm.Method(meta, "resolve", func(call goja.FunctionCall) goja.Value {
		return loop.realm.VM.ToValue(loop.resolveURL(call.Argument(0).String(), file))
	})
	_ = meta.Set("url", modules.URLOf(file)+module.Suffix)
	loop.modules.AddEnvironment(meta, file)
}

// resolveURL is import.meta.resolve, to which a file need not exist.
func (loop *loop) resolveURL(specifier, importer string) string {
	if names.Node.HasModule(specifier) {
		return "node:" + strings.TrimPrefix(specifier, "node:")
	}
	found := loop.realm.Loader.Project().Resolve(project.Query{Specifier: specifier, Importer: importer})
	if found.Outcome != project.NotFound && found.Outcome != project.IsFolder {
		found = loop.modules.Resolve(engine.Specifier{Text: specifier, Importer: importer}, false)
	}
	if strings.HasSuffix(specifier, "/") {
		found.Path += "/"
	}
	return modules.URLOf(found.Path) + found.Suffix
}
