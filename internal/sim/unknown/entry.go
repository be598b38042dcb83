package unknown

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
)

// Entry is a function that something outside its file could call, and the way to get hold of it.
type Entry struct {
	Function *probe.Function
	// Name is the function's own, with that of its class or object, or else that of what it was given to.
	Name string
	Role Role
	// IsConstructor is set for a class, and for a function with methods on its prototype.
	IsConstructor bool
	// IsHandedOver is set for one that unknown code was given.
	IsHandedOver bool
	// HasCleanup is set if the function that it returns undoes it.
	HasCleanup bool
	// Parent is the entry whose call returns it or hands it over, under Branches. It is nil if
	// loading the module is enough.
	Parent   *Entry
	Branches map[uint32]bool
	// way holds the keys that lead to it from the top level, or from what its parent returns.
	way []string
}

// IsAnonymous reports whether the name is not the function's own.
func (entry *Entry) IsAnonymous() bool { return entry.Function.Name == "" }

// callable is an entry's function in one run.
type callable struct {
	*Entry
	function goja.Value
	holder   *goja.Object
}

type entries struct {
	functions map[*goja.Object]*probe.Function
	topLevel  []goja.Value
	// offered holds what the running stage has made callable, and earlier that of the stages before.
	offered, earlier []callable
}

// functionOf returns the user's function or class that a value is, or nil.
func (world *World) functionOf(value goja.Value) *probe.Function {
	object, ok := value.(*goja.Object)
	if !ok || !engine.IsFunction(object) || world.values.byProxy[object] != nil {
		return nil
	}
	function, isKnown := world.entries.functions[object]
	if !isKnown {
		text := world.realm.Functions.Source(object)
		stamp := strings.LastIndex(text, probe.Stamp)
		if index, err := strconv.Atoi(text[stamp+len(probe.Stamp):]); stamp >= 0 && err == nil && index < len(world.Table.Functions) {
			function = world.Table.Functions[index]
		}
		world.remember(object, function)
	}
	return function
}

func (world *World) remember(object *goja.Object, function *probe.Function) {
	if world.entries.functions == nil {
		world.entries.functions = map[*goja.Object]*probe.Function{}
	}
	world.entries.functions[object] = function
}

// alias makes a bound or wrapped function count as the one inside.
func (world *World) alias(outer, inner goja.Value) {
	if object, ok := outer.(*goja.Object); ok && engine.IsFunction(object) {
		world.remember(object, world.functionOf(inner))
	}
}

// offer notes that the outside could call a function, on a holder if that is not nil.
func (world *World) offer(value goja.Value, holder *goja.Object, entry Entry) {
	function := world.functionOf(value)
	if function == nil || function.Locate().IsZero() {
		return
	}
	if entry.Function = function; function.Name != "" && !strings.HasSuffix(entry.Name, "."+function.Name) {
		entry.Name = function.Name
	}
	entry.IsConstructor = function.IsClass || !function.IsAsync && !function.IsGenerator && world.hasMethods(value.(*goja.Object))
	all := &world.entries
	index := slices.IndexFunc(all.offered, func(other callable) bool { return other.Function == function })
	switch {
	case index < 0:
		all.offered = append(all.offered, callable{&entry, value, holder})
	case all.offered[index].Role == Private:
		all.offered[index].Role = entry.Role
	}
}

// offerDepth is how far into objects a function is looked for.
const offerDepth = 3

// offerWithin offers a function, or those that an object holds or inherits from the user's classes.
func (world *World) offerWithin(value goja.Value, holder *goja.Object, entry Entry, depth int) {
	object, isObject := world.known(value).(*goja.Object)
	if !isObject || depth == 0 {
		return
	}
	function, owner := world.functionOf(object), entry.Name
	if world.offer(object, holder, entry); function != nil {
		owner = function.Name
	} else if engine.IsFunction(object) {
		return
	}
	for level := object; level != nil && world.values.byProxy[level] == nil; level = level.Prototype() {
		if level != object {
			class := world.functionOf(level.Get("constructor"))
			if class == nil {
				return
			}
			owner = class.Name
		}
		for _, key := range world.keysToOffer(level, function, entry.way) {
			member := Entry{Name: strings.TrimPrefix(owner+"."+key, "."), Role: entry.Role, way: append(slices.Clip(entry.way), key)}
			if lifecycle := roleOfMethod(key); lifecycle != Overlaps {
				member.Role = lifecycle
			} else if key == "watch" && !engine.IsFunction(world.ownValue(level, key)) {
				member.Role = Watcher
			}
			world.offerWithin(world.ownValue(level, key), object, member, depth-1)
		}
	}
}

// keysToOffer lists the own keys that may hold a function. A run that is on its way to one entry
// looks nowhere else.
func (world *World) keysToOffer(object *goja.Object, function *probe.Function, way []string) []string {
	if route := world.scenario.route; !world.scenario.isCalling() && len(route) > 0 && world.plan.Sibling == 0 {
		return route[0].way[min(len(way), len(route[0].way)):min(len(way)+1, len(route[0].way))]
	}
	if function != nil && !function.IsClass {
		return object.Keys()
	}
	keys := slices.DeleteFunc(object.GetOwnPropertyNames(), func(key string) bool {
		return key == "constructor" || key == "prototype" || key == "length" || key == "name" && function != nil
	})
	return keys[:min(len(keys), maxOffered)]
}

const maxOffered = 400

// ownValue reads an own property without running its getter.
func (world *World) ownValue(object *goja.Object, key string) goja.Value {
	return world.support("ownValue", object, world.realm.VM.ToValue(key))
}

// offerTopLevel offers what the module declares and exports.
func (world *World) offerTopLevel() {
	values, bindings := world.entries.topLevel, world.Table.TopLevel
	offer := func(value goja.Value, root string, entry Entry) {
		entry.way = []string{root}
		if route := world.scenario.route; len(route) == 0 || world.plan.Sibling != 0 || len(route[0].way) > 0 && route[0].way[0] == root {
			world.offerWithin(value, nil, entry, offerDepth+1)
		}
	}
	if len(values) > len(bindings) {
		offer(values[len(bindings)], "module.exports", Entry{})
	}
	// A component's template, and any script of a page, can call what the top level declares. What the
	// script itself uses is reached from there.
	isOpen := world.realm.Request.Component || !world.Table.IsModule && world.UsesPage
	for _, isExported := range []bool{true, false} {
		for index, binding := range bindings {
			entry := Entry{Name: binding.Name, Role: Private}
			if binding.ExportedAs == "default" && strings.HasSuffix(binding.Name, "_default") {
				entry.Name = ""
			}
			if isExported || isOpen && !binding.IsUsed {
				entry.Role = Overlaps
			}
			if (binding.ExportedAs != "") == isExported {
				offer(values[index], binding.Name, entry)
			}
		}
	}
}

// find returns the latest callable for a function.
func (all *entries) find(id uint32) (callable, bool) {
	for _, list := range [][]callable{all.offered, all.earlier} {
		for _, candidate := range slices.Backward(list) {
			if candidate.Function.ID == id {
				return candidate, true
			}
		}
	}
	return callable{}, false
}

func (all *entries) nextStage() { all.earlier, all.offered = append(all.earlier, all.offered...), nil }

func (world *World) hasMethods(function *goja.Object) bool {
	prototype, ok := function.Get("prototype").(*goja.Object)
	return ok && slices.ContainsFunc(prototype.Keys(), func(key string) bool { return world.isUsersFunction(world.ownValue(prototype, key)) })
}

// thisFor gives the `this` of a function. A framework adds to an object of options, so what such an
// object lacks is unknown.
func (world *World) thisFor(holder *goja.Object) goja.Value {
	// What a library binds a function to, such as a document of a model, is another thing in each call.
	if actor := world.actor(); holder == nil {
		return world.intern(Value{Name: "this", Key: "this", Origin: Argument, IsGiven: actor > 0, shape: 1, identity: mix(1, uint64(actor+maxStages))}).proxy
	}
	this := world.ambient("this", "this")
	if prototype := holder.Prototype(); prototype != nil && prototype.Prototype() == nil && !engine.IsFunction(holder) {
		world.open(holder, this)
	}
	return holder
}

func (world *World) argumentsFor(function *probe.Function, actor int) []goja.Value {
	arguments := make([]goja.Value, len(function.Parameters))
	for index, name := range function.Parameters {
		shape := mix(uint64(function.ID), uint64(index))
		sketch := Value{Name: name, Key: name, Origin: Argument, IsGiven: actor > 0, Giver: actor, shape: shape, identity: mix(shape, uint64(actor+maxStages))}
		arguments[index] = world.intern(sketch).proxy
	}
	return arguments
}
