package unknown

import (
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/names"
	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/sim/words"
)

// What computes or schedules keeps its model. What reaches the world, or the page, is unknown.
const (
	keptGlobals = words.Set(`Object Function Array Number Boolean String Symbol BigInt Date RegExp Promise Proxy Reflect JSON Math Map Set WeakMap
		WeakSet WeakRef Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError ArrayBuffer DataView Uint8Array
		Int8Array Uint8ClampedArray Uint16Array Int16Array Uint32Array Int32Array Float32Array Float64Array parseInt parseFloat isNaN isFinite
		decodeURI decodeURIComponent encodeURI encodeURIComponent console queueMicrotask AbortController AbortSignal DOMException`)
	// hostGlobals are kept too, but run differently in each host.
	hostGlobals = words.Set("EventTarget Event CustomEvent MessageChannel performance scheduler")
	keptModules = words.Set("events util timers/promises async_hooks perf_hooks")
	// readingFunctions of the fs module run for real on a file that exists.
	readingFunctions = words.Set("readFile readdir stat lstat access")
)

type globals struct {
	known map[string]goja.Value
	// self is the global object, and process Node's.
	self, process *Value
}

func (world *World) global(name string, at *probe.Probe) goja.Value {
	all := &world.globals
	if all.known == nil {
		all.known = map[string]goja.Value{}
	}
	if all.self != nil && all.self.members[name] != nil {
		return all.self.members[name]
	}
	world.UsesHost, world.UsesPage = world.UsesHost || hostGlobals.Has(name), world.UsesPage || pageNames.Has(name)
	if all.known[name] == nil {
		all.known[name] = world.buildGlobal(name, at)
	}
	return all.known[name]
}

func (world *World) buildGlobal(name string, at *probe.Probe) goja.Value {
	realm := world.realm
	switch {
	case keptGlobals.Has(name):
		return realm.VM.Get(name)
	case hostGlobals.Has(name) || schedulers.Has(name) || cancellers.Has(name):
		real := realm.VM.Get(name)
		switch {
		case real == nil:
			world.stopForeign(name, at)
		case schedulers.Has(name):
			return world.scheduler(name, real)
		case cancellers.Has(name):
			return world.canceller(name)
		}
		return real
	case name == "require":
		require := realm.Function(name, func(call goja.FunctionCall) goja.Value {
			return world.module(call.Argument(0).String(), world.calls.current)
		})
		world.open(require, world.ambient(name, name))
		return require
	case name == "structuredClone":
		return realm.Function(name, func(call goja.FunctionCall) goja.Value {
			return world.derive(Derived, name+"("+world.nameOf(call.Argument(0))+")", name, call.Argument(0)).proxy
		})
	case name == "window" || name == "self" || name == "global" || name == "globalThis":
		if world.globals.self == nil {
			world.globals.self = world.ambient(name, "global")
			world.globals.self.truthy = yes
		}
		return world.globals.self.proxy
	case name == "process":
		world.globals.process = world.ambient(name, name)
		return world.globals.process.proxy
	}
	return world.ambient(name, "global "+name).proxy
}

// realMember gives the member of an unknown that keeps its model, or nil.
func (world *World) realMember(holder *Value, key string) goja.Value {
	if holder == world.globals.process && key == "nextTick" {
		process, ok := world.realm.VM.Get("process").(*goja.Object)
		if world.UsesHost = true; !ok || world.realm.Request.Model.RunsPages() {
			world.stopForeign("process", world.calls.last)
		}
		return process.Get(key)
	}
	if holder.native != nil && (key == "promises" || readingFunctions.Has(key)) {
		world.child(holder, Member, key, holder.Name+"."+key).native = func() goja.Value { return holder.native().(*goja.Object).Get(key) }
	}
	return nil
}

// callReal calls the model of a function that reads a file, if that file is there. Otherwise it gives nil.
func (world *World) callReal(at *probe.Probe, callee *Value, arguments []goja.Value) goja.Value {
	if callee.native == nil || !readingFunctions.Has(callee.Key) || len(arguments) == 0 || !goja.IsString(arguments[0]) || !path.IsAbs(arguments[0].String()) {
		return nil
	}
	if _, err := world.realm.Loader.Stat(arguments[0].String()); err != nil {
		return nil
	}
	world.UsesHost = true
	return world.callBuiltIn(at, callee.native(), goja.Undefined(), arguments)
}

// module gives what a specifier names.
func (world *World) module(specifier string, at *probe.Probe) goja.Value {
	name := strings.TrimPrefix(specifier, "node:")
	switch {
	case !names.Node.HasModule(specifier):
		world.UsesPage = world.UsesPage || slices.ContainsFunc(words.Split(strings.ReplaceAll(specifier, "/", " ")), frameworks.Has)
		return world.ambient(strings.TrimSuffix(path.Base(specifier), path.Ext(specifier)), "module "+specifier).proxy
	case world.realm.Request.Model.RunsPages():
		world.stopForeign(specifier, at)
	case name == "process":
		return world.global(name, at)
	case name == "timers":
		return world.global("globalThis", at)
	case !keptModules.Has(name) && name != "fs" && name != "fs/promises":
		return world.ambient(name, "module "+name).proxy
	}
	real := func() goja.Value { return world.realm.Libraries.Require("modules/" + name) }
	if keptModules.Has(name) {
		world.UsesHost = world.UsesHost || name == "timers/promises"
		return real()
	}
	files := world.ambient(path.Dir(name+"/"), "module "+name)
	files.native = real
	return files.proxy
}

// imported gives the value of an imported name.
func (world *World) imported(at *probe.Probe) goja.Value {
	module := world.module(at.Text, at)
	holder, local := world.unknownOf(module), at.Variable.Name
	switch isWhole := at.Name == "*" || at.Name == "default"; {
	case holder == nil && isWhole:
		return module
	case holder == nil:
		return engine.Get(module.(*goja.Object), at.Name)
	case isWhole && (at.Name == "*" || names.Node.HasModule(at.Text)):
		holder.Name = local
		return module
	}
	content := world.memberOf(holder, at.Name)
	if value := world.unknownOf(content); value != nil {
		// A name is imported, and no member of something that the source shows.
		value.Name, value.Origin = local, Ambient
		if at.Name == "default" {
			value.Key = local
		}
	}
	return content
}

// load is import().
func (world *World) load(at *probe.Probe, specifier goja.Value) goja.Value {
	module := goja.Value(world.derive(Derived, "import()", "import", specifier).proxy)
	if goja.IsString(specifier) {
		module = world.module(specifier.String(), at)
	}
	if value := world.unknownOf(module); value != nil {
		value.isSettled = true
	}
	return world.newPromised(at, world.fresh(at, Value{Name: "import()", Origin: Result}), module, true).promise.Object()
}
