package modules

import (
	"net/url"
	"path"
	"slices"

	"github.com/dop251/goja"

	"loop-lsp/internal/project"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/names"
)

// Node's class Module is JavaScript, and is loaded only for a program that looks for it. These are
// the loader's side of it.

func (loader *Loader) moduleClass() *goja.Object { return loader.builtin("module").(*goja.Object) }

func (loader *Loader) modulePrototype() *goja.Object {
	if loader.prototype == nil {
		loader.prototype = loader.realm.VM.NewObject()
		isMember := func(name string) bool {
			return !loader.isPage() && loader.patched == nil && slices.Contains([]string{"constructor", "isPreloading", "load", "_compile"}, name)
		}
		loader.realm.AddFallback(loader.prototype, isMember, func(name string) goja.Value {
			if !isMember(name) {
				return nil
			}
			return loader.moduleClass().Get("prototype").(*goja.Object).Get(name)
		})
	}
	return loader.prototype
}

// requireThroughPatches gives nil while the program has left the class as it was.
func (loader *Loader) requireThroughPatches(specifier goja.Value, importer string, parent *goja.Object) goja.Value {
	if loader.patched == nil {
		return nil
	}
	realm := loader.realm
	if parent == nil {
		parent = realm.VM.CreateObject(loader.modulePrototype())
		_ = parent.Set("filename", importer)
	}
	if result, ok := realm.MustCall(loader.patched, nil, specifier, parent).(*goja.Object); ok {
		return engine.Get(result, "exports")
	}
	return nil
}

// Bindings is native/resolution. See js/native/resolution.d.ts in package node.
func (loader *Loader) Bindings() goja.Value {
	realm, exports := loader.realm, loader.realm.VM.NewObject()
	specifierOf := func(call goja.FunctionCall) engine.Specifier {
		specifier := engine.Specifier{Text: call.Argument(0).String(), Importer: realm.Request.Path}
		if parent, ok := call.Argument(1).(*goja.Object); ok && goja.IsString(parent.Get("filename")) {
			specifier.Importer = parent.Get("filename").String()
		}
		return specifier
	}
	_ = exports.Set("cache", loader.cache)
	_ = exports.Set("prototype", loader.modulePrototype())
	for name, native := range map[string]engine.Native{
		"createRequire": func(call goja.FunctionCall) goja.Value {
			importer := call.Argument(0).String()
			if address, err := url.Parse(importer); err == nil && address.Scheme == "file" {
				importer = address.Path
			}
			return loader.NewRequire(importer)
		},
		"isBuiltin":    func(call goja.FunctionCall) goja.Value { return realm.VM.ToValue(loader.isBuiltin(specifierOf(call))) },
		"builtinNames": func(goja.FunctionCall) goja.Value { return loader.newList(names.Node.Modules()) },
		"packageFolders": func(call goja.FunctionCall) goja.Value {
			return loader.newList(project.PackageFolders(path.Join(call.Argument(0).String(), "index.js")))
		},
		"resolve": func(call goja.FunctionCall) goja.Value {
			return loader.resolveFile(specifierOf(call), call.Argument(2))
		},
		"load": func(call goja.FunctionCall) goja.Value {
			parent, _ := call.Argument(1).(*goja.Object)
			return loader.require(specifierOf(call), parent)
		},
		"offerRequests": func(call goja.FunctionCall) goja.Value {
			loader.patched = call.Argument(0)
			return nil
		},
	} {
		realm.Method(exports, name, native)
	}
	return exports
}
