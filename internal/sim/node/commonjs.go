package node

import (
	"errors"
	"path"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/names"
	"loop-lsp/internal/trace"
)

// modules holds what the program has loaded, by path or by the name of a built-in.
type modules struct {
	// cache is require.cache, and main is require.main.
	cache, main *goja.Object
	builtins    map[string]goja.Value
	imported    map[string]*engine.Module
	shapes      map[string]*engine.ModuleShape
	entryResult *engine.Promise
}

func (loop *loop) runEntry() {
	realm, request := loop.realm, loop.realm.Request
	if request.Language == trace.HTML {
		realm.Record.StopBecause(trace.Verbatim("Node does not run HTML"))
	}
	loop.modules = modules{
		cache: realm.VM.CreateObject(nil), builtins: map[string]goja.Value{}, imported: map[string]*engine.Module{}, shapes: map[string]*engine.ModuleShape{},
	}
	script := realm.Sources.CompileEntry(realm.Sources.ScriptOrModule(request.Path, request.Text, engine.CommonJS))
	if script.Kind == engine.ESModule {
		loop.runModuleEntry(script)
		return
	}
	var thrown *goja.Exception
	realm.Jobs.RunNow(trace.Script, "script", func() {
		if thrown = realm.Try(func() { loop.runCommonJS(script) }); thrown != nil {
			loop.ReportError(thrown)
		}
	})
	// Node 10 drains at the end of the code that started the script, which an exception skips.
	if thrown == nil || !loop.rules.EntryErrorSkipsDrain {
		loop.drain()
	}
}

func (loop *loop) newModuleObject(file string) *goja.Object {
	vm := loop.realm.VM
	module := vm.NewObject()
	_ = module.Set("id", file)
	_ = module.Set("path", path.Dir(file))
	_ = module.Set("exports", vm.NewObject())
	_ = module.Set("filename", file)
	_ = module.Set("loaded", false)
	_ = loop.modules.cache.Set(file, module)
	return module
}

func (loop *loop) runCommonJS(script *engine.Script) goja.Value {
	realm, module := loop.realm, loop.newModuleObject(script.Path)
	if loop.modules.main == nil && script.Path == realm.Request.Path {
		loop.modules.main = module
		_ = module.Set("id", ".")
		engine.Hidden(module, "parent", goja.Null())
	} else {
		engine.Hidden(module, "parent", realm.VM.NewObject())
	}
	exports, require := module.Get("exports"), loop.newRequire(script.Path)
	engine.Hidden(module, "require", require)
	arguments := []goja.Value{exports, require, module, realm.VM.ToValue(script.Path), realm.VM.ToValue(path.Dir(script.Path))}
	if _, thrown := realm.Call(realm.Sources.MustEvaluate(script), exports, arguments...); thrown != nil {
		_ = loop.modules.cache.Delete(script.Path)
		panic(thrown)
	}
	_ = module.Set("loaded", true)
	return engine.Get(module, "exports")
}

func (loop *loop) newRequire(importer string) *goja.Object {
	realm := loop.realm
	require := realm.Function("require", func(call goja.FunctionCall) goja.Value {
		specifier := call.Argument(0).String()
		if names.Node.HasModule(specifier) {
			return loop.builtin(specifier)
		}
		return loop.requireFile(loop.resolve(specifier, importer, "require"))
	})
	realm.Method(require, "resolve", func(call goja.FunctionCall) goja.Value {
		if names.Node.HasModule(call.Argument(0).String()) {
			return call.Argument(0)
		}
		return realm.VM.ToValue(loop.resolve(call.Argument(0).String(), importer, "require"))
	})
	_ = require.Set("cache", loop.modules.cache)
	if loop.modules.main != nil {
		_ = require.Set("main", loop.modules.main)
	}
	return require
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

func (loop *loop) requireFile(file string) goja.Value {
	if module, ok := loop.modules.cache.Get(file).(*goja.Object); ok {
		return engine.Get(module, "exports")
	}
	switch path.Ext(file) {
	case ".json":
		realm := loop.realm
		value := realm.Invoke(realm.VM.Get("JSON"), "parse", realm.VM.ToValue(realm.Sources.Read(file)))
		_ = loop.newModuleObject(file).Set("exports", value)
		return value
	case ".node":
		loop.realm.Record.StopUnmodelled("the native addon " + path.Base(file))
	}
	script := loop.realm.Sources.CompileFile(file, engine.CommonJS)
	if script.Kind == engine.ESModule {
		return loop.requireModule(script)
	}
	return loop.runCommonJS(script)
}

// resolve finds the file that a specifier names, under the condition "require" or "import".
func (loop *loop) resolve(specifier, importer, condition string) string {
	vm := loop.realm.VM
	return loop.realm.Invoke(loop.realm.Libraries.Require("resolve"), "resolve", vm.ToValue(specifier), vm.ToValue(importer), vm.ToValue(condition)).String()
}

// newResolutionModule is native/resolution, what js/resolve.js and the `module` module need.
func newResolutionModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	realm.Method(exports, "kindOf", func(call goja.FunctionCall) goja.Value {
		switch info, err := realm.Loader.Stat(call.Argument(0).String()); {
		case errors.Is(err, trace.ErrUnavailable):
			return realm.VM.ToValue("unavailable")
		case err != nil:
			return nil
		case info.IsDirectory:
			return realm.VM.ToValue("directory")
		}
		return realm.VM.ToValue("file")
	})
	realm.Method(exports, "read", func(call goja.FunctionCall) goja.Value {
		return realm.VM.ToValue(realm.Sources.Read(call.Argument(0).String()))
	})
	realm.Method(exports, "join", func(call goja.FunctionCall) goja.Value {
		return realm.VM.ToValue(path.Join(call.Argument(0).String(), call.Argument(1).String()))
	})
	realm.Method(exports, "createRequire", func(call goja.FunctionCall) goja.Value {
		return loop.newRequire(pathOfURL(call.Argument(0).String()))
	})
	realm.Method(exports, "isBuiltin", func(call goja.FunctionCall) goja.Value {
		return realm.VM.ToValue(names.Node.HasModule(call.Argument(0).String()))
	})
	return exports
}
