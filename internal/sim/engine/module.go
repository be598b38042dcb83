package engine

import (
	"maps"
	"slices"

	"github.com/dop251/goja"
)

// Modules makes the ES modules of a realm.
type Modules struct {
	realm *Realm
	// asyncCount numbers the modules that wait across an await.
	asyncCount int
}

// Module is an ES module, or anything else that an import can name. Modules are not bundled: that
// would serialise the top-level awaits of siblings and lose the temporal dead zone.
type Module struct {
	realm *Realm
	Path  string
	// A module has either a script, or load and, once that has run, values.
	script *Script
	load   func() *goja.Object
	values *goja.Object

	body      coroutine
	getters   *goja.Object
	requested []*Module
	namespace *goja.Object
	isLinked  bool

	evaluation
}

// New makes the module of a script that was compiled as one.
func (modules *Modules) New(script *Script) *Module {
	return &Module{realm: modules.realm, Path: script.Path, script: script}
}

// NewSynthetic makes a module out of CommonJS, JSON or a built-in. When its turn comes, load
// gives the default export, whose properties are the named exports.
func (modules *Modules) NewSynthetic(path string, load func() goja.Value) *Module {
	return &Module{realm: modules.realm, Path: path, load: func() *goja.Object {
		value, values := load(), modules.realm.VM.NewObject()
		if object, ok := value.(*goja.Object); ok {
			_ = values.SetPrototype(object)
		}
		Hidden(values, "default", value)
		return values
	}}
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
		requested = append(requested, realm.Host.ResolveModule(specifier, module.Path))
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
			return source.export(binding.Name)
		}), nil, goja.FLAG_FALSE, goja.FLAG_TRUE)
	}
	realm.Host.FillImportMeta(meta, module.Path)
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
		if binding.Name != "*" && !shape.MayImportTypes && module.requested[binding.Specifier].owner(binding.Name, nil) == nil {
			panic(module.realm.NewError("SyntaxError", "The requested module '%s' does not provide an export named '%s'",
				shape.Specifiers[binding.Specifier], binding.Name))
		}
	}
}

// owner finds the module that declares an export. A synthetic module is taken at its word until it
// has run.
func (module *Module) owner(name string, seen []*Module) *Module {
	if module.script == nil {
		if module.values == nil || module.values.Get(name) != nil {
			return module
		}
		return nil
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
		own = append(module.values.Prototype().Keys(), "default")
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
	realm, names := module.realm, map[string]bool{}
	module.collectNames(names, nil)
	module.namespace = realm.VM.CreateObject(nil)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		getter := realm.VM.ToValue(func(goja.FunctionCall) goja.Value { return module.export(name) })
		_ = module.namespace.DefineAccessorProperty(name, getter, nil, goja.FLAG_FALSE, goja.FLAG_TRUE)
	}
	_ = module.namespace.DefineDataPropertySymbol(goja.SymToStringTag, realm.VM.ToValue("Module"), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
	if module.values != nil {
		// A built-in's unmodelled and lazily built members are not among its keys.
		has := func(name string) bool { return realm.hasProperty(module.values, name) }
		realm.AddFallback(module.namespace, has, module.values.Get)
	}
	return module.namespace
}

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
	result, importer := realm.Promises.New(), realm.Request.Path
	if script, _ := realm.Places.mark(call.Argument(0).ToInteger()); script != nil {
		importer = script.Path
	}
	if thrown := realm.Try(func() { realm.Host.ImportModule(call.Argument(1).String(), importer, result) }); thrown != nil {
		result.Reject(thrown.Value())
	}
	return result.Object()
}
