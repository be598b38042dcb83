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

// view says what an ES module sees of a file that is none.
type view int

const (
	// asNode makes the whole value the default export, and each of its properties a named one.
	asNode view = iota
	// asNodeExactly has only the names that Node finds without running the file. A package is known to
	// find those that it imports, so only the user's files pay for looking.
	asNodeExactly
	// asBundler takes the default export from a file that was compiled from a module.
	asBundler
)

// ModuleOf returns the one module of a script that was compiled as such.
func (loader *Loader) ModuleOf(script *engine.Script) *engine.Module {
	return loader.instanceOf(script, "")
}

func (loader *Loader) instanceOf(script *engine.Script, suffix string) *engine.Module {
	key := moduleKey{path: script.Path, suffix: suffix}
	if loader.imported[key] == nil {
		loader.prepare(script)
		loader.imported[key] = loader.realm.Modules.New(script)
		loader.imported[key].Suffix = suffix
	}
	return loader.imported[key]
}

// Has reports whether a file has been imported.
func (loader *Loader) Has(found project.Resolution) bool {
	return slices.ContainsFunc([]view{asNode, asNodeExactly, asBundler}, func(view view) bool {
		return loader.imported[moduleKey{found.Path, found.Suffix, view}] != nil
	})
}

// Import returns the module that a specifier names, or throws.
func (loader *Loader) Import(specifier engine.Specifier) *engine.Module {
	realm := loader.realm
	if standIn := loader.intercept(specifier); standIn != nil {
		return realm.Modules.NewSynthetic(specifier.Text, engine.Synthetic{Load: func() *goja.Object { return standIn }, IsNamespace: true})
	}
	if loader.isBuiltin(specifier) {
		key := moduleKey{path: "node:" + strings.TrimPrefix(specifier.Text, "node:")}
		return loader.synthetic(key, engine.Synthetic{}, func() goja.Value { return loader.builtin(key.path) })
	}
	return loader.ImportFile(specifier, loader.Resolve(specifier, false))
}

// ImportFile is Import for a specifier that is resolved.
func (loader *Loader) ImportFile(specifier engine.Specifier, found project.Resolution) *engine.Module {
	realm, file := loader.realm, found.Path
	key, shape := moduleKey{file, found.Suffix, loader.viewOf(specifier.Importer)}, engine.Synthetic{}
	switch extension := path.Ext(file); {
	case found.Outcome != project.Found || extension == ".node" || project.IsComponent(file):
	case extension == ".json":
		if !loader.isPage() && !realm.Sources.IsBuilt(specifier.Importer) {
			if specifier.Type != "json" {
				loader.refuseJSON(specifier, file)
			}
			key.view, shape.Names = asNodeExactly, []string{"default"}
		}
	case !slices.Contains(scriptExtensions, extension) || strings.Contains(found.Suffix, "worker") && realm.Sources.IsBuilt(specifier.Importer):
		loader.stop(specifier, trace.Because("modules.file-kind", trace.With{"file": trace.Text(path.Base(file) + found.Suffix)}))
	default:
		script := loader.compile(file, false)
		if script.Kind == engine.ESModule {
			return loader.instanceOf(script, found.Suffix)
		}
		if key.view == asNodeExactly && loader.imported[key] == nil {
			shape = loader.shapeOf(script)
		}
		shape.IsCommonJS = shape.IsCommonJS || key.view == asNode
		if loader.isPage() && project.IsInstalled(file) {
			shape.OnMissing = loader.stopAtStub
		}
	}
	return loader.synthetic(key, shape, func() goja.Value { return loader.requireFile(specifier, found, nil) })
}

// stopAtStub notices a package that is meant for Node, and gives a page a stub without its exports.
func (loader *Loader) stopAtStub(specifier engine.Specifier, name string) {
	if !project.IsInstalled(specifier.Importer) {
		loader.stop(specifier, trace.Because("modules.not-for-pages", trace.With{"specifier": trace.Code(specifier.Text), "name": trace.Code(name)}))
	}
}

func (loader *Loader) viewOf(importer string) view {
	switch sources := &loader.realm.Sources; {
	case loader.isPage() || !loader.project().FollowsNode(importer):
		return asBundler
	case project.IsInstalled(importer) || sources.IsBuilt(importer):
		return asNode
	}
	return asNodeExactly
}

// shapeOf lists the names that Node finds in a CommonJS file and in those that it passes on.
func (loader *Loader) shapeOf(script *engine.Script) engine.Synthetic {
	names := []string{"default", "module.exports"}
	files := []*engine.Script{script}
	for index := 0; index < len(files); index++ {
		exports := files[index].Survey.Exports()
		if exports.MayLackSome {
			loader.realm.Record.Assume(trace.Because("modules.named-exports", trace.With{"file": trace.Text(path.Base(script.Path))}))
			return engine.Synthetic{}
		}
		names = append(names, exports.Names...)
		for _, specifier := range exports.Reexports {
			found := loader.project().Resolve(project.Query{Specifier: specifier, Importer: files[index].Path, IsRequire: true})
			if found.Outcome != project.Found || !slices.Contains(scriptExtensions, path.Ext(found.Path)) {
				continue
			}
			if other := loader.compile(found.Path, true); other.Kind == engine.CommonJS && !slices.Contains(files, other) {
				files = append(files, other)
			}
		}
	}
	return engine.Synthetic{Names: names, IsCommonJS: true}
}

// synthetic returns the module that shows what load gives, as the key's view has it.
func (loader *Loader) synthetic(key moduleKey, shape engine.Synthetic, load func() goja.Value) *engine.Module {
	if loader.imported[key] != nil {
		return loader.imported[key]
	}
	shape.Load = func() *goja.Object {
		value, values := load(), loader.realm.VM.CreateObject(nil)
		object, isObject := value.(*goja.Object)
		// Node copies the names once, and a later change does not show.
		for _, name := range shape.Names {
			if _ = values.Set(name, goja.Undefined()); name == "module.exports" {
				_ = values.Set(name, value)
			} else if isObject {
				_ = values.Set(name, engine.Get(object, name))
			}
		}
		if isObject && shape.Names == nil {
			_ = values.SetPrototype(object)
		}
		// `export *` passes this name on, and then it is what require gives.
		if shape.IsCommonJS && shape.Names == nil {
			engine.Hidden(values, "module.exports", value)
		}
		if key.view == asBundler && isMarked(value) {
			value = engine.Get(object, "default")
		}
		engine.Hidden(values, "default", value)
		return values
	}
	loader.imported[key] = loader.realm.Modules.NewSynthetic(key.path, shape)
	return loader.imported[key]
}

// isMarked reports whether the exports of a CommonJS file say that it was compiled from a module.
func isMarked(exports goja.Value) bool {
	object, isObject := exports.(*goja.Object)
	return isObject && engine.Get(object, "__esModule").ToBoolean()
}
