package modules

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// linkCompiled does for a module that is compiled to CommonJS what tsc's output would. It returns the
// imports, load and define of engine.ModuleShape.
func (loader *Loader) linkCompiled(script *engine.Script, module *goja.Object) []goja.Value {
	realm, shape := loader.realm, script.Module
	imports, exports := realm.VM.CreateObject(nil), module.Get("exports").(*goja.Object)
	wraps := realm.Sources.CompilerOf(script.Path).WrapsCommonJS
	load := func(call goja.FunctionCall) goja.Value {
		index := int(call.Argument(0).ToInteger())
		required := loader.require(shape.Specifiers[index], module)
		for _, binding := range shape.Imports {
			switch {
			case binding.Specifier != index:
			case binding.Name == "*":
				_ = imports.Set(binding.Local, loader.namespaceOf(required, wraps))
			case binding.Name == "default" && wraps && !isMarked(required):
				_ = imports.Set(binding.Local, required)
			default:
				loader.forward(imports, binding.Local, required, binding.Name)
			}
		}
		for _, star := range shape.StarExports {
			if star == index {
				loader.forwardAll(exports, required)
			}
		}
		return nil
	}
	define := func(call goja.FunctionCall) goja.Value {
		_ = exports.DefineDataProperty("__esModule", realm.VM.ToValue(true), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
		getters := call.Argument(0).(*goja.Object)
		for _, name := range getters.Keys() {
			// In a cycle, an export that is not yet assigned is undefined and no error.
			loader.defineLive(exports, name, func() goja.Value {
				value, _ := realm.Call(getters.Get(name), nil)
				return value
			})
		}
		return nil
	}
	return []goja.Value{imports, realm.Function("", load), realm.Function("", define)}
}

// defineLive gives an object a property that follows read, until something is assigned to it.
func (loader *Loader) defineLive(object *goja.Object, name string, read func() goja.Value) {
	realm := loader.realm
	get := realm.Function("", func(goja.FunctionCall) goja.Value { return read() })
	set := realm.Function("", func(call goja.FunctionCall) goja.Value {
		_ = object.DefineDataProperty(name, call.Argument(0), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
		return nil
	})
	_ = object.DefineAccessorProperty(name, get, set, goja.FLAG_TRUE, goja.FLAG_TRUE)
}

func (loader *Loader) forward(object *goja.Object, name string, source goja.Value, member string) {
	loader.defineLive(object, name, func() goja.Value { return source.ToObject(loader.realm.VM).Get(member) })
}

func (loader *Loader) forwardAll(object *goja.Object, source goja.Value) {
	own := map[string]bool{"default": true}
	for _, name := range object.GetOwnPropertyNames() {
		own[name] = true
	}
	if members, isObject := source.(*goja.Object); isObject {
		for _, name := range members.Keys() {
			if !own[name] {
				loader.forward(object, name, source, name)
			}
		}
	}
}

// namespaceOf gives what `import *` makes of required exports.
func (loader *Loader) namespaceOf(required goja.Value, wraps bool) goja.Value {
	if !wraps || isMarked(required) {
		return required
	}
	namespace := loader.realm.VM.NewObject()
	loader.forwardAll(namespace, required)
	_ = namespace.Set("default", required)
	// A built-in's unmodelled and lazily built members are not among its keys.
	if members, isObject := required.(*goja.Object); isObject {
		loader.realm.AddFallback(namespace, func(string) bool { return false }, members.Get)
	}
	return namespace
}

// ImportByRequire is import() where tsc turns it into a require in a promise job. It reports whether
// the importer is such a file.
func (loader *Loader) ImportByRequire(specifier engine.Specifier, result *engine.Promise) bool {
	realm := loader.realm
	compiler := realm.Sources.CompilerOf(specifier.Importer)
	module, isCommonJS := loader.cache.Get(specifier.Importer).(*goja.Object)
	if !compiler.RequiresOnImport || !isCommonJS {
		return false
	}
	realm.Microtasks.Enqueue(realm.Jobs.New(trace.Microtask, "import"), func() {
		if thrown := realm.Try(func() {
			result.Resolve(loader.namespaceOf(loader.require(specifier, module), compiler.WrapsCommonJS))
		}); thrown != nil {
			result.Reject(thrown.Value())
		}
	})
	return true
}
