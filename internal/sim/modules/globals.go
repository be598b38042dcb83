package modules

import (
	"slices"

	"github.com/dop251/goja"

	"loop-lsp/internal/project"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// A toolchain gives code some names that no runtime has. These are the last place where a global is
// looked for, and each answers only to the kind of script that a toolchain would have completed.

// bundlerFlags are those that Vue expects a bundler to define, as its plug-ins do.
var bundlerFlags = map[string]bool{"__VUE_OPTIONS_API__": true, "__VUE_PROD_DEVTOOLS__": false, "__VUE_PROD_HYDRATION_MISMATCH_DETAILS__": false}

func (loader *Loader) supplyGlobal(name string) goja.Value {
	realm := loader.realm
	flag, isFlag := bundlerFlags[name]
	isBundlers := loader.isPage() && (isFlag || name == "process" || name == "require")
	if !isBundlers && !loader.hasTypeScript && !realm.Request.Component {
		return nil
	}
	script, frame := realm.Places.Running()
	if script == nil {
		return nil
	}
	isUsed, isTested := script.Survey.Uses(name)
	switch {
	case !isUsed:
		return nil
	case !isBundlers:
		return loader.declared(script, name, isTested)
	case isFlag:
		return realm.VM.ToValue(flag)
	case name == "process":
		return loader.bundledProcess(script, frame)
	case !isTested && loader.project().HasBundler(script.Path) && realm.Sources.IsBuilt(script.Path):
		return loader.NewRequire(script.Path)
	}
	return nil
}

// bundledProcess stands for what a bundler puts in the place of `process.env.NAME`. Any other use of
// process, and any in a script that is not meant for a page, fails as it does in a browser.
func (loader *Loader) bundledProcess(script *engine.Script, frame goja.StackFrame) goja.Value {
	realm := loader.realm
	setting, isRead := script.Survey.SettingAt(frame)
	uses := func(name string) bool {
		isUsed, _ := script.Survey.Uses(name)
		return isUsed
	}
	var environment *goja.Object
	switch {
	case !isRead:
		return nil
	case project.IsInstalled(script.Path) && setting == "NODE_ENV":
		// A package only chooses its build by this, and a development server gives it this one.
		environment = realm.VM.NewObject()
		_ = environment.Set(setting, "development")
	case !project.IsInstalled(script.Path) && (loader.project().HasBundler(script.Path) || realm.Request.Component ||
		slices.ContainsFunc([]string{"document", "window", "location", "localStorage"}, uses)):
		environment = loader.callAssumed("environment", "process.env").(*goja.Object)
	default:
		return nil
	}
	process := realm.VM.NewObject()
	_ = process.Set("env", environment)
	return process
}

// AddEnvironment gives the import.meta of the user's file the `env` that bundlers add.
func (loader *Loader) AddEnvironment(meta *goja.Object, file string) {
	if project.IsInstalled(file) {
		return
	}
	loader.realm.AddFallback(meta, func(string) bool { return false }, func(name string) goja.Value {
		if name != "env" {
			return nil
		}
		engine.Hidden(meta, name, loader.callAssumed("environment", "import.meta.env"))
		return meta.Get(name)
	})
}

// declared gives a value to a name that TypeScript or a component takes to be defined elsewhere.
func (loader *Loader) declared(script *engine.Script, name string, isTested bool) goja.Value {
	realm, sources := loader.realm, &loader.realm.Sources
	// tsc refuses a name that nothing declares, and under a tsconfig.json any file may declare it.
	isDeclared := loader.isComponent(script) ||
		isTyped(sources.LanguageOf(script.Path)) && (sources.CompilerOf(script.Path).IsConfigured || script.Survey.Declares())
	if !isDeclared || realm.Host.ForeignAPI(engine.Failure{Value: goja.Undefined(), MissingName: name}) != "" {
		return nil
	}
	if isTested {
		// The script is ready for it to be missing, as it may be.
		realm.Record.NoteOutsideInfluence()
		return nil
	}
	value := goja.Undefined()
	if loader.isComponent(script) {
		value = loader.callAssumed("macro", name)
	}
	if goja.IsUndefined(value) {
		realm.Record.Assume(trace.Because("modules.declared", trace.With{"name": trace.Text(name)}))
		value = loader.assumed(name)
	}
	engine.Hidden(realm.VM.GlobalObject(), name, value)
	return value
}

func (loader *Loader) isComponent(script *engine.Script) bool {
	return loader.realm.Request.Component && script.Path == loader.realm.Request.Path
}

// assumed gives a value that bears any use, and makes that use an assumption.
func (loader *Loader) assumed(name string) goja.Value { return loader.callAssumed("assumed", name) }

func (loader *Loader) callAssumed(function, name string) goja.Value {
	return loader.realm.Invoke(loader.realm.Libraries.Require("assumed-values"), function, loader.realm.VM.ToValue(name))
}
