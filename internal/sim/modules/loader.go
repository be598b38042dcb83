// Package modules loads the files that a program imports or requires. Both hosts share it: they
// decide only when a module loads, and package project which file it is.
package modules

import (
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/project"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/names"
	"loop-lsp/internal/trace"
)

// Loader holds what one realm has loaded.
type Loader struct {
	realm *engine.Realm
	// builtin gives one of Node's own modules. A page has none, and loads what a bundler would give it.
	builtin func(specifier string) goja.Value
	// cache is require.cache, and main is require.main.
	cache, main *goja.Object
	// prototype is that of each `module`.
	prototype *goja.Object
	// patched is set once the program has the class Module, and so may have patched it.
	patched  goja.Value
	imported map[moduleKey]*engine.Module
	refusals []refusal
	// hasTypeScript is set once a script may use a global that is only declared.
	hasTypeScript bool
}

// moduleKey tells apart the modules that are made of one file.
type moduleKey struct {
	path, suffix string
	view         view
}

// New makes the loader of a host. It comes before the host's own globals, which then hide those that
// a toolchain supplies.
func New(realm *engine.Realm, builtin func(specifier string) goja.Value) *Loader {
	loader := &Loader{realm: realm, builtin: builtin, cache: realm.VM.CreateObject(nil), imported: map[moduleKey]*engine.Module{}}
	loader.hasTypeScript = isTyped(realm.Request.Language)
	realm.AddFallback(realm.VM.GlobalObject(), func(string) bool { return false }, loader.supplyGlobal)
	return loader
}

func isTyped(language trace.Language) bool {
	return language == trace.TypeScript || language == trace.TSX
}

func (loader *Loader) isPage() bool { return loader.builtin == nil }

func (loader *Loader) project() *project.Project { return loader.realm.Loader.Project() }

// isBuiltin reports whether the host has a module of that name.
func (loader *Loader) isBuiltin(specifier engine.Specifier) bool {
	return !loader.isPage() && names.Node.HasModule(specifier.Text)
}

func (loader *Loader) intercept(specifier engine.Specifier) *goja.Object {
	if intercept := loader.realm.Modules.Intercept; intercept != nil {
		return intercept(specifier)
	}
	return nil
}

// frameworks run a component's script as part of mounting it, and fail or warn when it runs alone.
var frameworks = []string{"vue", "@vue", "svelte"}

// Resolve finds what a specifier names. When there is nothing, it throws or ends the run.
func (loader *Loader) Resolve(specifier engine.Specifier, isRequire bool) project.Resolution {
	realm, request := loader.realm, &loader.realm.Request
	if name, _, _ := strings.Cut(specifier.Text, "/"); request.Component && slices.Contains(frameworks, name) {
		loader.stop(specifier, trace.Because("modules.needs-framework", nil))
	}
	found := loader.project().Resolve(project.Query{
		Specifier: specifier.Text, Importer: specifier.Importer, IsRequire: isRequire, ForBrowser: loader.isPage(),
		IsLenient: specifier.Importer == request.Path && realm.Sources.IsBuilt(request.Path),
	})
	switch found.Outcome {
	case project.Found, project.Asset, project.Emptied:
	default:
		loader.refuse(specifier, found, isRequire)
	}
	if specifier.Text == "reflect-metadata" && realm.Sources.CompilerOf(request.Path).DecoratorMetadata {
		realm.Record.Assume(trace.Because("modules.no-decorator-metadata", nil))
	}
	return found
}

var scriptExtensions = []string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"}

// compile compiles a file that is imported or required.
func (loader *Loader) compile(file string, isRequired bool) *engine.Script {
	sources := &loader.realm.Sources
	source := sources.ScriptOrModule(file, sources.Read(file), engine.CommonJS)
	// With no bundler, whatever a page imports is a module, even with no import or export of its own.
	if loader.isPage() && !isRequired && source.OrModule && !project.IsInstalled(file) && !loader.project().HasBundler(file) {
		source.Kind, source.OrModule = engine.ESModule, false
	}
	loader.hasTypeScript = loader.hasTypeScript || isTyped(source.Language)
	return sources.MustCompile(source)
}

// prepare adds what the real compiler would, and tells where its output would run in another order.
func (loader *Loader) prepare(script *engine.Script) {
	record := &loader.realm.Record
	if script.HasReactiveStatements {
		for _, name := range script.Variables {
			engine.Hidden(loader.realm.VM.GlobalObject(), name, goja.Undefined())
		}
		record.Assume(trace.Because("modules.reactive-statements", nil))
	}
	if loader.realm.Sources.CompilerOf(script.Path).LowersAsyncIteration {
		generates, _ := script.Survey.Uses("__asyncGenerator")
		if iterates, _ := script.Survey.Uses("__forAwait"); generates || iterates {
			record.Assume(trace.Because("modules.old-target", nil))
		}
	}
}

// data gives the value of a file that holds no script, and nil for one that does.
func (loader *Loader) data(specifier engine.Specifier, found project.Resolution) goja.Value {
	realm, name := loader.realm, path.Base(found.Path)
	switch extension := path.Ext(found.Path); {
	case found.Outcome == project.Emptied:
		return realm.VM.NewObject()
	case found.Outcome == project.Asset:
		return loader.asset(found)
	case extension == ".json":
		return realm.Invoke(realm.VM.Get("JSON"), "parse", realm.VM.ToValue(realm.Sources.Read(found.Path)))
	case extension == ".node":
		realm.StandIns.FailIfTried(name)
		loader.stop(specifier, trace.Because("modules.native-addon", trace.With{"file": trace.Text(name)}))
	case project.IsComponent(found.Path) && realm.Request.Component:
		// A script only names the components that its markup uses.
		return loader.assumed(name)
	case project.IsComponent(found.Path):
		loader.stop(specifier, trace.Because("modules.component-import", trace.With{"file": trace.Text(name)}))
	}
	return nil
}

var styleExtensions = []string{".css", ".scss", ".sass", ".less", ".styl", ".stylus", ".pcss", ".postcss"}

// asset gives what a development server makes of a file: its text, the classes of a style sheet, or its address.
func (loader *Loader) asset(found project.Resolution) goja.Value {
	realm := loader.realm
	switch {
	case found.Suffix == "?raw" || found.Suffix == "?inline":
		return realm.VM.ToValue(realm.Sources.Read(found.Path))
	case found.Suffix != "" || !slices.Contains(styleExtensions, path.Ext(found.Path)):
		return realm.VM.ToValue("/" + path.Base(found.Path))
	}
	classes := realm.VM.NewObject()
	isClass := func(name string) bool { return !slices.Contains([]string{"__esModule", "toString", "toJSON"}, name) }
	realm.AddFallback(classes, isClass, func(name string) goja.Value {
		if !isClass(name) {
			return nil
		}
		return realm.VM.ToValue(name)
	})
	return classes
}
