package node

import (
	"net/url"
	"path"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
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
	realm, module := loop.realm, loop.moduleOf(script)
	realm.Jobs.RunNow(trace.Script, "module", func() {
		if thrown := realm.Try(func() { module.Link() }); thrown != nil {
			// Most likely the file is meant for a bundler, which finds more than Node does.
			realm.Record.StopBecause(trace.Verbatim("an import cannot be followed: " + realm.Describe(thrown.Value())))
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

func (loop *loop) moduleOf(script *engine.Script) *engine.Module {
	if loop.modules.imported[script.Path] == nil {
		loop.modules.imported[script.Path] = loop.realm.Modules.New(script)
		loop.modules.shapes[script.Path] = script.Module
	}
	return loop.modules.imported[script.Path]
}

// identify gives the key of a module: its path, or its specifier if it is built in.
func (loop *loop) identify(specifier, importer string) string {
	if names.Node.HasModule(specifier) {
		return "node:" + strings.TrimPrefix(specifier, "node:")
	}
	return loop.resolve(pathOfURL(specifier), importer, "import")
}

func (loop *loop) ResolveModule(specifier, importer string) *engine.Module {
	realm, key := loop.realm, loop.identify(specifier, importer)
	if loop.modules.shapes[key] != nil {
		return loop.modules.imported[key]
	}
	load := func() goja.Value { return loop.builtin(key) }
	if path.IsAbs(key) {
		load = func() goja.Value { return loop.requireFile(key) }
		switch path.Ext(key) {
		case ".json":
			loop.checkJSONAttribute(specifier, importer, key)
		case ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx":
			if script := realm.Sources.CompileFile(key, engine.CommonJS); script.Kind == engine.ESModule {
				return loop.moduleOf(script)
			}
		default:
			realm.Record.StopUnmodelled("importing " + path.Base(key))
		}
		loop.checkImportedNames(specifier, importer, key)
	}
	if loop.modules.imported[key] == nil {
		loop.modules.imported[key] = realm.Modules.NewSynthetic(key, load)
	}
	return loop.modules.imported[key]
}

func (loop *loop) ImportModule(specifier, importer string, result *engine.Promise) {
	realm := loop.realm
	realm.Record.Assume(trace.Verbatim("import() settles when it does in Node 24.16; other versions differ by some microtasks or turns."))
	loop.afterHops(hopsToFind, func() {
		var module *engine.Module
		var depth int
		if thrown := realm.Try(func() {
			module = loop.ResolveModule(specifier, importer)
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

// requireModule is require() of an ES module, which Node 24 allows if nothing in it awaits.
func (loop *loop) requireModule(script *engine.Script) goja.Value {
	module := loop.moduleOf(script)
	if module.Link(); module.HasAwait() {
		panic(loop.newError("Error", "ERR_REQUIRE_ASYNC_MODULE", "require() cannot be used on an ESM graph with top-level await. Use import() instead."))
	}
	if result := module.Evaluate(); result.IsRejected() {
		panic(result.Value())
	}
	return module.Namespace()
}

func (loop *loop) FillImportMeta(meta *goja.Object, file string) {
	_ = meta.Set("dirname", path.Dir(file))
	_ = meta.Set("filename", file)
	_ = meta.Set("main", file == loop.realm.Request.Path)
	loop.realm.Method(meta, "resolve", func(call goja.FunctionCall) goja.Value {
		key := loop.identify(call.Argument(0).String(), file)
		if path.IsAbs(key) {
			key = urlOfPath(key)
		}
		return loop.realm.VM.ToValue(key)
	})
	_ = meta.Set("url", urlOfPath(file))
}

func urlOfPath(file string) string { return (&url.URL{Scheme: "file", Path: file}).String() }

// pathOfURL turns a file: URL into its path, and leaves any other text as it is.
func pathOfURL(text string) string {
	if address, err := url.Parse(text); err == nil && address.Scheme == "file" {
		return address.Path
	}
	return text
}
