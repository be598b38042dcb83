package modules

import (
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/project"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// RunMain runs the script that a program starts with, as CommonJS.
func (loader *Loader) RunMain(script *engine.Script) {
	loader.main = loader.newModuleObject(script.Path, goja.Null())
	_ = loader.main.Set("id", ".")
	exports := loader.main.Get("exports").(*goja.Object)
	loader.run(script, loader.main)
	_ = loader.main.Set("loaded", true)
	if current := loader.main.Get("exports"); current != exports || len(exports.Keys()) > 0 {
		loader.realm.Record.NoteExports()
	}
}

func (loader *Loader) newList(texts []string) *goja.Object {
	values := make([]any, len(texts))
	for index, text := range texts {
		values[index] = text
	}
	return loader.realm.VM.NewArray(values...)
}

// newModuleObject makes the `module` of a file. Its parent is undefined if an ES module imported it.
func (loader *Loader) newModuleObject(file string, parent goja.Value) *goja.Object {
	vm := loader.realm.VM
	module := vm.CreateObject(loader.modulePrototype())
	_ = module.Set("id", file)
	_ = module.Set("path", path.Dir(file))
	_ = module.Set("exports", vm.NewObject())
	_ = module.Set("filename", file)
	_ = module.Set("loaded", false)
	_ = module.Set("children", vm.NewArray())
	_ = module.Set("paths", loader.newList(project.PackageFolders(file)))
	engine.Hidden(module, "parent", parent)
	_ = loader.cache.Set(file, module)
	return module
}

// requireStack lists a file and those that required it in turn.
func (loader *Loader) requireStack(file string) []string {
	stack := []string{file}
	for module, _ := loader.cache.Get(file).(*goja.Object); module != nil; {
		if module, _ = module.Get("parent").(*goja.Object); module == nil || slices.Contains(stack, engine.Get(module, "filename").String()) {
			break
		}
		stack = append(stack, engine.Get(module, "filename").String())
	}
	return stack
}

func (loader *Loader) run(script *engine.Script, module *goja.Object) {
	realm, vm := loader.realm, loader.realm.VM
	loader.prepare(script)
	exports, require := module.Get("exports").(*goja.Object), loader.newRequire(script.Path, module)
	engine.Hidden(module, "require", require)
	arguments := []goja.Value{exports, require, module, vm.ToValue(script.Path), vm.ToValue(path.Dir(script.Path))}
	if script.Module != nil {
		arguments = append(arguments, loader.linkCompiled(script, module)...)
	}
	realm.MustCall(realm.Sources.MustEvaluate(script), exports, arguments...)
}

// NewRequire makes the require of a file that has no `module`.
func (loader *Loader) NewRequire(importer string) *goja.Object {
	return loader.newRequire(importer, nil)
}

func (loader *Loader) newRequire(importer string, parent *goja.Object) *goja.Object {
	realm := loader.realm
	specifierOf := func(call goja.FunctionCall) engine.Specifier {
		return engine.Specifier{Text: call.Argument(0).String(), Importer: importer}
	}
	require := realm.Function("require", func(call goja.FunctionCall) goja.Value {
		if exports := loader.requireThroughPatches(call.Argument(0), importer, parent); exports != nil {
			return exports
		}
		return loader.require(specifierOf(call), parent)
	})
	realm.Method(require, "resolve", func(call goja.FunctionCall) goja.Value {
		return loader.resolveFile(specifierOf(call), call.Argument(1))
	})
	realm.Method(require.Get("resolve").(*goja.Object), "paths", func(call goja.FunctionCall) goja.Value {
		switch specifier := specifierOf(call); {
		case loader.isBuiltin(specifier):
			return goja.Null()
		case strings.HasPrefix(specifier.Text, "."):
			return loader.newList([]string{path.Dir(importer)})
		}
		return loader.newList(project.PackageFolders(importer))
	})
	_ = require.Set("main", goja.Undefined())
	if loader.main != nil {
		_ = require.Set("main", loader.main)
	}
	_ = require.Set("cache", loader.cache)
	realm.AddFallback(require, func(name string) bool { return name == "extensions" }, func(name string) goja.Value {
		if name != "extensions" || loader.isPage() {
			return nil
		}
		return loader.moduleClass().Get("_extensions")
	})
	return require
}

func (loader *Loader) resolveFile(specifier engine.Specifier, options goja.Value) goja.Value {
	vm := loader.realm.VM
	if loader.isBuiltin(specifier) {
		return vm.ToValue(specifier.Text)
	}
	if options, ok := options.(*goja.Object); ok && options.Get("paths") != nil {
		return loader.resolveFrom(specifier, engine.Get(options, "paths").ToObject(vm))
	}
	return vm.ToValue(loader.Resolve(specifier, true).Path)
}

// resolveFrom is require.resolve with the option `paths`.
func (loader *Loader) resolveFrom(specifier engine.Specifier, folders *goja.Object) goja.Value {
	found := project.Resolution{Outcome: project.NotFound}
	for _, index := range folders.Keys() {
		importer := path.Join(folders.Get(index).String(), "index.js")
		if found = loader.project().Resolve(project.Query{Specifier: specifier.Text, Importer: importer, IsRequire: true}); found.Outcome == project.Found {
			return loader.realm.VM.ToValue(found.Path)
		}
	}
	loader.refuse(specifier, found, true)
	return nil
}

func (loader *Loader) require(specifier engine.Specifier, parent *goja.Object) goja.Value {
	if standIn := loader.intercept(specifier); standIn != nil {
		return standIn
	}
	if loader.isBuiltin(specifier) {
		return loader.builtin(specifier.Text)
	}
	return loader.requireFile(specifier, loader.Resolve(specifier, true), parent)
}

func (loader *Loader) requireFile(specifier engine.Specifier, found project.Resolution, parent *goja.Object) goja.Value {
	realm, file := loader.realm, found.Path
	if found.Outcome != project.Found {
		return loader.data(specifier, found)
	}
	if module := loader.imported[moduleKey{path: file}]; module != nil && module.IsRunning() {
		panic(loader.NewError("Error", "ERR_REQUIRE_CYCLE_MODULE", "Cannot require() ES Module %s in a cycle.", file))
	}
	if module, isCached := loader.cache.Get(file).(*goja.Object); isCached {
		loader.setChild(parent, module, true)
		return engine.Get(module, "exports")
	}
	parentValue := goja.Undefined()
	if parent != nil {
		parentValue = parent
	}
	module := loader.newModuleObject(file, parentValue)
	loader.setChild(parent, module, true)
	if thrown := realm.Try(func() { loader.fill(module, specifier, found) }); thrown != nil {
		_ = loader.cache.Delete(file)
		loader.setChild(parent, module, false)
		panic(thrown)
	}
	_ = module.Set("loaded", true)
	return engine.Get(module, "exports")
}

// setChild puts a module among its parent's children, once, or takes it out.
func (loader *Loader) setChild(parent, module *goja.Object, isChild bool) {
	if parent == nil {
		return
	}
	realm := loader.realm
	children, ok := parent.Get("children").(*goja.Object)
	if !ok {
		return
	}
	if index := realm.Invoke(children, "indexOf", module); isChild && index.ToInteger() < 0 {
		realm.Invoke(children, "push", module)
	} else if !isChild && index.ToInteger() >= 0 {
		realm.Invoke(children, "splice", index, realm.VM.ToValue(1))
	}
}

func (loader *Loader) fill(module *goja.Object, specifier engine.Specifier, found project.Resolution) {
	if value := loader.data(specifier, found); value != nil {
		_ = module.Set("exports", value)
		return
	}
	// Node takes any other file for a script, and a bundler has a plug-in for it.
	if extension := path.Ext(found.Path); extension != "" && !slices.Contains(scriptExtensions, extension) && loader.realm.Sources.IsBuilt(specifier.Importer) {
		loader.stop(specifier, trace.Because("modules.file-kind", trace.With{"file": trace.Text(path.Base(found.Path))}))
	}
	if script := loader.compile(found.Path, true); script.Kind == engine.ESModule {
		_ = module.Set("exports", loader.requireModule(script))
	} else {
		loader.run(script, module)
	}
}

// requireModule is require() of an ES module, which Node 24 allows if nothing in it awaits.
func (loader *Loader) requireModule(script *engine.Script) goja.Value {
	module := loader.ModuleOf(script)
	if module.Link(); module.HasAwait() {
		panic(loader.NewError("Error", "ERR_REQUIRE_ASYNC_MODULE",
			"require() cannot be used on an ESM graph with top-level await. Use import() instead. To see where the top-level await comes from, use --experimental-print-required-tla."))
	}
	if result := module.Evaluate(); result.IsRejected() {
		panic(result.Value())
	}
	switch {
	case module.Exports("module.exports"):
		return module.Namespace().Get("module.exports")
	case module.Exports("default") && !module.Exports("__esModule"):
		// Compiled code looks for this mark before it takes the default export.
		return module.NamespaceWith(map[string]goja.Value{"__esModule": loader.realm.VM.ToValue(true)})
	}
	return module.Namespace()
}
