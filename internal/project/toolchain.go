package project

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"loop-lsp/internal/trace"
)

// Compiler holds the settings that change what a file compiles to. The zero Compiler only strips
// types, as Node does.
type Compiler struct {
	// IsConfigured is set for TypeScript under a tsconfig.json, whose declarations may be anywhere.
	IsConfigured bool
	// ToCommonJS turns import and export statements into require and exports, and RequiresOnImport
	// does the same to import().
	ToCommonJS, RequiresOnImport bool
	// WrapsCommonJS is esModuleInterop: a default import of plain CommonJS gives all of its exports.
	WrapsCommonJS bool
	// ElidesImports drops an import whose names serve only as types, or not at all.
	ElidesImports bool
	// LegacyDecorators is experimentalDecorators, and DecoratorMetadata emitDecoratorMetadata.
	LegacyDecorators, DecoratorMetadata bool
	// AssignsFields makes a class field an assignment in the constructor.
	AssignsFields bool
	AlwaysStrict  bool
	// LowersAsyncIteration is set when tsc replaces async generators and `for await` by its helpers.
	LowersAsyncIteration bool
	// JSXRuntime is the package whose jsx-runtime a module imports. Without one, elements call the factory.
	JSXRuntime, JSXFactory, JSXFragment string
}

// builders are the packages that build a project's JavaScript before it runs.
var builders = []string{
	"@angular/core", "@babel/node", "@babel/register", "@rsbuild/core", "@rspack/core", "@sveltejs/kit", "@vue/cli-service",
	"astro", "esbuild", "expo", "gatsby", "next", "nuxt", "parcel", "react-native", "react-scripts", "rolldown", "rollup",
	"tsdown", "tsup", "vite", "webpack",
}

var jsxRuntimes = []string{"react", "preact", "vue"}

func isTypeScript(file string) bool {
	return slices.Contains([]string{".ts", ".mts", ".cts", ".tsx"}, path.Ext(file))
}

// IsComponent reports whether a file's name is that of a Vue or Svelte component.
func IsComponent(file string) bool { return path.Ext(file) == ".vue" || path.Ext(file) == ".svelte" }

// IsBuilt reports whether a compiler or bundler stands between a file and the runtime, so that its
// imports follow their rules. Any other is a plain Node file.
func (project *Project) IsBuilt(file string) bool {
	switch extension := path.Ext(file); {
	case IsInstalled(file) || extension == ".mjs" || extension == ".cjs":
		return false
	case isTypeScript(file) || IsComponent(file) || extension == ".jsx" || project.HasBundler(file):
		return true
	}
	config := project.configOf(file)
	return config != nil && (config.word("moduleResolution") == "bundler" || config.settings["paths"].isSet() || config.settings["baseUrl"].isSet())
}

// HasBundler reports whether a file's package depends on a bundler, or on a framework that brings one.
func (project *Project) HasBundler(file string) bool {
	return !IsInstalled(file) && project.scopeOf(file).dependsOn(builders...)
}

// KindByName gives the module kind that a file's extension fixes.
func KindByName(file string) trace.ModuleKind {
	switch path.Ext(file) {
	case ".mjs", ".mts":
		return trace.ESModule
	case ".cjs", ".cts":
		return trace.CommonJS
	}
	return trace.AutomaticKind
}

// KindOf gives the module kind that Node takes from a file's extension or its package.json.
func (project *Project) KindOf(file string) trace.ModuleKind {
	if kind := KindByName(file); kind != trace.AutomaticKind {
		return kind
	}
	if kind := trace.ModuleKind(project.scopeOf(file).get("type").text()); kind == trace.ESModule || kind == trace.CommonJS {
		return kind
	}
	return trace.AutomaticKind
}

type typedFile struct {
	path     string
	language trace.Language
}

// CompilerOf returns the settings for a file in a language.
func (project *Project) CompilerOf(file string, language trace.Language) Compiler {
	compiler, isKnown := project.compilers[typedFile{file, language}]
	if !isKnown {
		compiler = project.readCompiler(file, language)
		project.compilers[typedFile{file, language}] = compiler
	}
	return compiler
}

func (project *Project) readCompiler(file string, language trace.Language) (compiler Compiler) {
	if IsInstalled(file) {
		return compiler
	}
	scope, isTyped := project.scopeOf(file), language == trace.TypeScript || language == trace.TSX
	library := slices.IndexFunc(jsxRuntimes, func(name string) bool { return scope.dependsOn(name) })
	if library >= 0 {
		compiler.JSXRuntime = jsxRuntimes[library]
	} else if !isTyped && path.Ext(file) != ".jsx" {
		return compiler
	}
	config := project.configOf(file)
	if config == nil {
		compiler.ElidesImports = isTyped && project.HasBundler(file)
		return compiler
	}
	compiler.readJSX(config)
	if isTyped {
		compiler.readTypeScript(config, project.KindOf(file), path.Ext(file))
	}
	return compiler
}

func (compiler *Compiler) readJSX(config *config) {
	compiler.JSXFactory, compiler.JSXFragment = config.settings["jsxFactory"].text(), config.settings["jsxFragmentFactory"].text()
	switch source := config.settings["jsxImportSource"].text(); config.word("jsx") {
	case "react":
		compiler.JSXRuntime = ""
	case "react-jsx", "react-jsxdev":
		compiler.JSXRuntime = cmp.Or(source, "react")
	default:
		// The elements are left to a bundler.
		if compiler.JSXRuntime = cmp.Or(source, compiler.JSXRuntime); compiler.JSXFactory != "" {
			compiler.JSXRuntime = ""
		}
	}
}

// readTypeScript takes the defaults of TypeScript 5.
func (compiler *Compiler) readTypeScript(config *config, kind trace.ModuleKind, extension string) {
	module, target := config.word("module"), config.word("target")
	followsNode := strings.HasPrefix(module, "node")
	if followsNode {
		target = cmp.Or(target, "esnext")
	}
	// From ES2016 on, the names sort as the editions do.
	isBefore := func(edition string) bool {
		return slices.Contains([]string{"", "es3", "es5", "es6"}, target) || target < edition
	}
	if module == "" && isBefore("es2015") && target != "es6" && config.word("moduleResolution") != "bundler" {
		module = "commonjs"
	}
	isVerbatim := config.isOn("verbatimModuleSyntax")
	compiler.IsConfigured = true
	// Where CommonJS could not run, or could not be made, some other tool must be running the file.
	compiler.ToCommonJS = (followsNode || module == "commonjs" || extension == ".cts") && kind != trace.ESModule && !isVerbatim
	compiler.RequiresOnImport = compiler.ToCommonJS && module == "commonjs"
	compiler.WrapsCommonJS = config.isOnOr("esModuleInterop", followsNode || config.isOn("noEmit"))
	compiler.ElidesImports = !isVerbatim && !config.isOn("preserveValueImports")
	compiler.LegacyDecorators = config.isOn("experimentalDecorators")
	compiler.DecoratorMetadata = compiler.LegacyDecorators && config.isOn("emitDecoratorMetadata")
	compiler.AssignsFields = !config.isOnOr("useDefineForClassFields", !isBefore("es2022"))
	compiler.AlwaysStrict = config.isOnOr("alwaysStrict", config.isOn("strict"))
	compiler.LowersAsyncIteration = isBefore("es2018") && !config.isOn("noEmit")
}

// FollowsNode reports whether Node's own loader joins a file to its imports, as it does for plain
// files and for TypeScript that is written for it.
func (project *Project) FollowsNode(file string) bool {
	if !project.IsBuilt(file) {
		return true
	}
	if config := project.configOf(file); config != nil {
		return strings.HasPrefix(config.word("module"), "node")
	}
	return isTypeScript(file) && !project.HasBundler(file)
}
