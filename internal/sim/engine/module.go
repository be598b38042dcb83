package engine

import (
	"maps"
	"slices"

	"github.com/dop251/goja"
)

// Modules makes the ES modules of a realm.
type Modules struct {
	realm *Realm
	// Intercept, if set, sees each import and require before it is resolved. An object that it returns
	// takes the module's place, and answers for every name.
	Intercept func(specifier Specifier) *goja.Object
	// asyncCount numbers the modules that wait across an await.
	asyncCount int
}

// Module is an ES module, or anything else that an import can name. Modules are not bundled: that
// would serialise the top-level awaits of siblings and lose the temporal dead zone.
type Module struct {
	realm *Realm
	// Suffix is the query and fragment that the module's URL has after its Path.
	Path, Suffix string
	// A module has either a script, or is synthetic and has values once it has run.
	script    *Script
	synthetic Synthetic
	values    *goja.Object

	body      coroutine
	getters   *goja.Object
	requested []*Module
	namespace *goja.Object
	isLinked  bool

	evaluation
}

// Synthetic describes a module that is made of CommonJS, JSON, a built-in or the like.
type Synthetic struct {
	// Load runs when the module's turn comes. It gives an object whose own and inherited properties
	// are the exports.
	Load func() *goja.Object
	// Names lists the exports, where they are known beforehand.
	Names []string
	// IsNamespace makes that object the module's namespace too.
	IsNamespace bool
	// IsCommonJS changes the words for a missing export.
	IsCommonJS bool
	// OnMissing, if set, sees the use of an imported name that the module turned out not to have.
	OnMissing func(specifier Specifier, name string)
}

// New makes the module of a script that was compiled as one.
func (modules *Modules) New(script *Script) *Module {
	return &Module{realm: modules.realm, Path: script.Path, script: script}
}

// NewSynthetic makes a module that has no script.
func (modules *Modules) NewSynthetic(path string, synthetic Synthetic) *Module {
	return &Module{realm: modules.realm, Path: path, synthetic: synthetic}
}

// Link loads the module's graph and checks its imports. It returns the length of the longest chain
// of imports that was new, zero for a module that was linked before, and may throw.
func (module *Module) Link() (depth int) {
	var graph []*Module
	depth = module.instantiate(&graph)
	for _, member := range graph {
		member.checkImports()
	}
	return depth
}

func (module *Module) instantiate(graph *[]*Module) (depth int) {
	if module.isLinked {
		return 0
	}
	if module.script == nil {
		module.isLinked = true
		return 1
	}
	realm, shape := module.realm, module.script.Module
	var requested []*Module
	for _, specifier := range shape.Specifiers {
		requested = append(requested, realm.Host.ResolveModule(specifier))
	}
	module.requested, module.isLinked = requested, true
	*graph = append(*graph, module)

	imports, meta := realm.VM.CreateObject(nil), realm.VM.CreateObject(nil)
	for _, binding := range shape.Imports {
		source := requested[binding.Specifier]
		_ = imports.DefineAccessorProperty(binding.Local, realm.VM.ToValue(func(goja.FunctionCall) goja.Value {
			if binding.Name == "*" {
				return source.Namespace()
			}
			if missing := source.synthetic.OnMissing; missing != nil && source.owner(binding.Name, nil) == nil {
				missing(shape.Specifiers[binding.Specifier], binding.Name)
			}
			return source.export(binding.Name)
		}), nil, goja.FLAG_FALSE, goja.FLAG_TRUE)
	}
	realm.Host.FillImportMeta(meta, module)
	// The body runs to its first await, which hoists its functions and hands over the getters.
	realm.MustCall(realm.Sources.MustEvaluate(module.script), nil, imports, meta, realm.Function("", func(call goja.FunctionCall) goja.Value {
		realm.async.linking = module
		return realm.MustCall(call.Argument(0), nil)
	}))
	getters, _, _ := module.body.resume(resumeNext, goja.Undefined())
	module.getters = getters.(*goja.Object)
	_ = module.getters.SetPrototype(nil)

	for _, dependency := range requested {
		depth = max(depth, dependency.instantiate(graph))
	}
	return depth + 1
}

func (module *Module) checkImports() {
	shape := module.script.Module
	for _, binding := range shape.Imports {
		source, specifier := module.requested[binding.Specifier], shape.Specifiers[binding.Specifier].Text
		switch {
		case binding.Name == "*" || shape.MayImportTypes || source.owner(binding.Name, nil) != nil:
		case source.synthetic.IsCommonJS:
			panic(module.realm.NewError("SyntaxError",
				"Named export '%s' not found. The requested module '%s' is a CommonJS module, which may not support all module.exports as named exports.",
				binding.Name, specifier))
		default:
			panic(module.realm.NewError("SyntaxError", "The requested module '%s' does not provide an export named '%s'", specifier, binding.Name))
		}
	}
}

// owner finds the module that declares an export. A synthetic module that lists no names is taken at
// its word until it has run.
func (module *Module) owner(name string, seen []*Module) *Module {
	if module.script == nil {
		if names := module.synthetic.Names; names != nil && !slices.Contains(names, name) || module.values != nil && module.values.Get(name) == nil {
			return nil
		}
		return module
	}
	if module.getters.Get(name) != nil {
		return module
	}
	if name == "default" || slices.Contains(seen, module) {
		return nil
	}
	for _, index := range module.script.Module.StarExports {
		if owner := module.requested[index].owner(name, append(seen, module)); owner != nil {
			return owner
		}
	}
	return nil
}

func (module *Module) export(name string) goja.Value {
	if module.script != nil {
		module = module.owner(name, nil)
	}
	switch {
	case module != nil && module.script != nil:
		return module.realm.MustCall(module.getters.Get(name), nil)
	case module != nil && module.values != nil:
		return Get(module.values, name)
	}
	return goja.Undefined()
}

func (module *Module) collectNames(names map[string]bool, seen []*Module) {
	if slices.Contains(seen, module) {
		return
	}
	var own []string
	if module.script != nil {
		own = module.getters.Keys()
		for _, index := range module.script.Module.StarExports {
			module.requested[index].collectNames(names, append(seen, module))
		}
	} else if module.values != nil {
		own = module.values.GetOwnPropertyNames()
		if inherited := module.values.Prototype(); inherited != nil {
			own = append(own, inherited.Keys()...)
		}
	}
	for _, name := range own {
		if name != "default" || len(seen) == 0 {
			names[name] = true
		}
	}
}

// Namespace returns the object that `import *` gives. Its properties are live.
func (module *Module) Namespace() *goja.Object {
	if module.namespace != nil {
		return module.namespace
	}
	module.namespace = module.values
	if !module.synthetic.IsNamespace {
		module.namespace = module.NamespaceWith(nil)
	}
	return module.namespace
}

// NamespaceWith makes another namespace, which has some constants beside the exports.
func (module *Module) NamespaceWith(constants map[string]goja.Value) *goja.Object {
	realm, names := module.realm, map[string]bool{}
	module.collectNames(names, nil)
	for name := range constants {
		names[name] = true
	}
	namespace := realm.VM.CreateObject(nil)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		getter := realm.VM.ToValue(func(goja.FunctionCall) goja.Value {
			if constant := constants[name]; constant != nil {
				return constant
			}
			return module.export(name)
		})
		_ = namespace.DefineAccessorProperty(name, getter, nil, goja.FLAG_FALSE, goja.FLAG_TRUE)
	}
	_ = namespace.DefineDataPropertySymbol(goja.SymToStringTag, realm.VM.ToValue("Module"), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
	if module.values != nil && module.synthetic.Names == nil {
		// A built-in's unmodelled and lazily built members are not among its keys.
		has := func(name string) bool { return realm.hasProperty(module.values, name) }
		realm.AddFallback(namespace, has, module.values.Get)
	}
	return namespace
}

// Exports reports whether a linked module has an export of a name.
func (module *Module) Exports(name string) bool { return module.owner(name, nil) != nil }

// IsRunning reports whether the module's script has begun to be evaluated, and that has not returned.
func (module *Module) IsRunning() bool { return module.script != nil && module.status == evaluating }

// HasAwait reports whether the module or one that it imports has a top-level await.
func (module *Module) HasAwait() bool { return module.reachesAwait(map[*Module]bool{}) }

func (module *Module) reachesAwait(seen map[*Module]bool) bool {
	if seen[module] {
		return false
	}
	seen[module] = true
	return module.hasOwnAwait() || slices.ContainsFunc(module.requested, func(other *Module) bool { return other.reachesAwait(seen) })
}

func (module *Module) hasOwnAwait() bool {
	return module.script != nil && module.script.Module.HasAwait
}

func (modules *Modules) importDynamically(call goja.FunctionCall) goja.Value {
	realm := modules.realm
	result, specifier := realm.Promises.New(), Specifier{Importer: realm.Request.Path}
	if script, _ := realm.Places.mark(call.Argument(0).ToInteger()); script != nil {
		specifier.Importer = script.Path
	}
	if thrown := realm.Try(func() {
		specifier.Text = call.Argument(1).ToString().String()
		if options, ok := call.Argument(2).(*goja.Object); ok {
			if attributes, ok := options.Get("with").(*goja.Object); ok && attributes.Get("type") != nil {
				specifier.Type = attributes.Get("type").String()
			}
		}
		realm.Host.ImportModule(specifier, result)
	}); thrown != nil {
		result.Reject(thrown.Value())
	}
	return result.Object()
}
