package unknown

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
)

// calls is what the running calls of the user's code have set.
type calls struct {
	// current is the innermost call that the user's code is making, and last the latest one.
	current, last *probe.Probe
	// reporting is the function whose probe reported last.
	reporting *probe.Function
	// builtIn is set while that call's callee is a built-in.
	builtIn *builtInCall
	// isLooking is set while a snapshot is taken, whose getters must leave no trace.
	isLooking bool
	strands   map[*engine.Promise]*Strand
	depths    map[*probe.Function]int
	// rejecters holds the reject functions of executors.
	rejecters map[*goja.Object]bool
}

type builtInCall struct{ hasCoerced bool }

// Executor is a promise that a call made with `new Promise`.
type Executor struct{ Strand *Strand }

// IsPending reports whether the promise never settled.
func (executor *Executor) IsPending() bool {
	return executor.Strand.promise != nil && executor.Strand.promise.IsPending()
}

// executor returns the unsettled promise whose executor runs, or has started the work that runs.
func (world *World) executor() *Executor {
	for strand := world.strand(); strand != nil; strand = strand.Parent {
		if strand.executor != nil && (strand.promise == nil || strand.promise.IsPending()) {
			return strand.executor
		}
	}
	return nil
}

func isChaining(method string) bool {
	return method == "then" || method == "catch" || method == "finally"
}

// entering makes a call the current one, until the function that it returns is called.
func (world *World) entering(at *probe.Probe, builtIn *builtInCall) func() {
	all := &world.calls
	outer, outerBuiltIn := all.current, all.builtIn
	all.current, all.last, all.builtIn = at, at, builtIn
	return func() { all.current, all.builtIn = outer, outerBuiltIn }
}

func (world *World) method(at *probe.Probe, object, written goja.Value, arguments []goja.Value) goja.Value {
	key := world.keyFor(written)
	holder := world.holderFor(object, key)
	if symbol, ok := key.(*goja.Symbol); ok {
		return world.call(at, holder.GetSymbol(symbol), object, arguments)
	}
	name := key.String()
	if value := world.values.byProxy[holder]; value != nil && value.members[name] == nil {
		if result := world.methodOfUnknown(at, value, name, arguments); result != nil {
			return result
		}
	}
	// esbuild spells a module's templates in this way.
	if name == "concat" && goja.IsString(object) {
		return world.template(at, append([]goja.Value{object}, arguments...))
	}
	if isChaining(name) && world.realm.Promises.Of(object) != nil {
		return world.chain(at, holder, name, arguments)
	}
	// A library's promises have methods of their own, such as `fail` and `tap`.
	if strand := world.strandOf(object); strand != nil && holder.Get(name) == nil && promiseMethods.Has(name) {
		strand.IsKept = true
		return world.callOutside(at, world.fresh(at, Value{Name: at.Text, Key: name, Origin: Derived}), object, arguments)
	}
	world.noteUse(at, object)
	callee := world.property(holder, name)
	// A callback that other code sets, or one that an unknown key selects.
	if engine.IsNullish(callee) && holder == object && world.realm.Promises.Of(object) == nil && (!world.isOwn(holder) || written != key) {
		callee = world.ambient(at.Text, "state "+at.Text).proxy
	}
	if isCollection(holder) && world.values.byProxy[holder] == nil && world.functionOf(callee) == nil && engine.IsFunction(callee) {
		return world.methodOfCollection(at, holder, name, callee, arguments)
	}
	return world.call(at, callee, object, arguments)
}

// methodOfUnknown deals with the methods that the language gives a meaning. It gives nil for the rest.
func (world *World) methodOfUnknown(at *probe.Probe, value *Value, name string, arguments []goja.Value) goja.Value {
	var callback *probe.Function
	if len(arguments) > 0 {
		callback = world.functionOf(arguments[0])
	}
	switch {
	case isChaining(name) && !queuingGlobals.Has(value.Eldest().Name):
		return world.chain(at, world.operationOf(at, value).promise.Object(), name, arguments)
	case name == "call" && len(arguments) > 0:
		named := *at
		named.Name = value.Key
		return world.callOutside(&named, value, arguments[0], arguments[1:])
	case name == "bind":
		return value.proxy
	case arrayMethods.Has(name) && len(arguments) > 0 && engine.IsFunction(arguments[0]) && (callback == nil || !callback.IsErrorFirst) &&
		(callback != nil || world.unknownOf(arguments[0]) == nil || name == "map" || name == "forEach"):
		list := world.array(world.elementsOf(value))
		world.made(&probe.Probe{}, list)
		result := world.methodOfCollection(at, list, name, list.Get(name), arguments)
		// It may be no array, but a chain with further methods, as lodash's is.
		if chain, ok := result.(*goja.Object); ok && at.Use == probe.Dereferenced && chain.ClassName() == "Array" {
			world.open(chain, world.fresh(at, Value{Name: at.Text + "()", Origin: Derived}))
		}
		return result
	case pureMethods.Has(name) && at.Use != probe.Awaited && at.Use != probe.Dropped:
		return world.derive(Derived, value.Name+"."+name+"()", name, append([]goja.Value{value.proxy}, arguments...)...).proxy
	}
	return nil
}

// chain calls then, catch or finally. The callbacks run in a strand of their own.
func (world *World) chain(at *probe.Probe, promised *goja.Object, name string, callbacks []goja.Value) (result goja.Value) {
	strand := world.newStrand(at)
	if strand.Before = world.strandOf(promised); strand.Before != nil {
		strand.Before.Next = strand
		world.note(Effect{Kind: Joins, Probe: at, Promise: strand.Before})
	}
	if !world.scenario.isCalling() {
		for _, callback := range callbacks {
			world.offer(callback, nil, Entry{Name: name, Role: RunsOnce})
		}
	}
	defer world.entering(at, nil)()
	world.within(strand, func() { result = world.realm.Invoke(promised, name, callbacks...) })
	world.bind(strand, result)
	return result
}

func (world *World) call(at *probe.Probe, callee, this goja.Value, arguments []goja.Value) goja.Value {
	if value := world.unknownOf(callee); value != nil {
		return world.callOutside(at, value, this, arguments)
	}
	if !engine.IsFunction(callee) {
		panic(world.realm.NewError("TypeError", "%s is not a function", at.Text))
	}
	function := world.functionOf(callee)
	if function == nil {
		return world.callBuiltIn(at, callee, this, arguments)
	}
	world.Entered[function] = true
	if at.Function == nil && function.Name == "" {
		world.offer(callee, nil, Entry{Role: RunsOnce})
	}
	if world.calls.depths == nil {
		world.calls.depths = map[*probe.Function]int{}
	}
	// A function that starts itself again and again shows no bug in its later rounds that it did not in the first.
	isRepeating := world.plan.Watches && function.IsAsync && world.recursion(function) > maxRecursion+1
	if isRepeating || world.isBottomless(world.calls.depths[function], arguments) {
		world.IsCut = true
		return world.fresh(at, Value{Name: at.Text + "()", Origin: Derived}).proxy
	}
	world.calls.depths[function]++
	defer func() { world.calls.depths[function]-- }()
	defer world.entering(at, nil)()
	return world.realm.MustCall(callee, this, arguments...)
}

// How deep a recursion goes on an unknown, and on a value that holds one.
const (
	maxRecursion       = 2
	maxNestedRecursion = 5
)

// isBottomless reports whether a recursion has gone as deep as is useful. Nothing need ever end one on an unknown.
func (world *World) isBottomless(depth int, arguments []goja.Value) bool {
	return depth > maxRecursion && slices.ContainsFunc(arguments, func(argument goja.Value) bool {
		return world.unknownOf(argument) != nil || depth > maxNestedRecursion && world.holdsUnknown(argument)
	})
}

func (world *World) holdsUnknown(value goja.Value) bool {
	return len(world.snapshot(value).Unknowns) > 0
}

// recursion counts how often a function is on the stack, or has started the work that leads here.
func (world *World) recursion(function *probe.Function) int {
	starts, most := map[*probe.Probe]int{}, world.calls.depths[function]
	for strand := world.strand(); strand != nil && strand.Probe != nil; strand = strand.Parent {
		starts[strand.Probe]++
		most = max(most, starts[strand.Probe])
	}
	return most
}

// callBuiltIn runs a built-in for real. If it needed to know what an unknown is, as a string or a
// number or by throwing, its result is unknown too.
func (world *World) callBuiltIn(at *probe.Probe, callee, this goja.Value, arguments []goja.Value) goja.Value {
	if result := world.callOnUnknown(at, arguments); result != nil {
		return result
	}
	for _, argument := range arguments {
		if list, ok := argument.(*goja.Object); ok && world.plan.Watches && list.ClassName() == "Array" {
			world.touch(Reads, at, Cell{list, contentKey}, list)
		}
	}
	world.HasLeftFunctions = world.HasLeftFunctions || listeningMethods.Has(at.Name)
	running := &builtInCall{}
	leave, entered := world.entering(at, running), world.calls.last
	defer leave()
	result, thrown := world.realm.Call(callee, this, arguments...)
	if at.Text == "JSON.parse" && len(arguments) > 0 {
		world.noteUse(at, arguments[0])
	}
	if at.Name == "bind" && thrown == nil {
		world.alias(result, this)
	}
	return world.builtInResult(at, running.hasCoerced, world.calls.last == entered, result, thrown, append([]goja.Value{this}, arguments...))
}

func (world *World) builtInResult(at *probe.Probe, hasCoerced, ranAlone bool, result goja.Value, thrown *goja.Exception, inputs []goja.Value) goja.Value {
	object, isObject := result.(*goja.Object)
	switch {
	case thrown != nil && (!ranAlone || !hasCoerced && !slices.ContainsFunc(inputs, world.holdsUnknown) || slices.ContainsFunc(inputs[1:], world.isUsersFunction)):
		panic(thrown)
	case thrown != nil:
	case isObject && (object.ClassName() == "Error" || world.realm.Promises.Of(object) != nil) || goja.IsUndefined(result):
		return result
	case hasCoerced:
	// A test of its type, such as Array.isArray.
	case !isObject && len(inputs) > 1 && world.unknownOf(inputs[1]) != nil && result.ExportType() == booleanType && at.Name != "emit":
	default:
		return result
	}
	var names []string
	for _, input := range inputs[1:] {
		names = append(names, world.nameOf(input))
	}
	return world.derive(Derived, at.Text+"("+strings.Join(names, ", ")+")", at.Text, inputs...).proxy
}

func (world *World) isUsersFunction(value goja.Value) bool { return world.functionOf(value) != nil }

func (world *World) construct(at *probe.Probe, callee goja.Value, arguments []goja.Value) goja.Value {
	if value := world.unknownOf(callee); value != nil {
		return world.callOutside(at, value, nil, arguments)
	}
	if callee == world.global("Promise", nil) && len(arguments) > 0 && engine.IsFunction(arguments[0]) {
		return world.newPromise(at, callee, arguments[0])
	}
	// To compile a pattern only to find that it is unknown can take a long time.
	if at.Text == "RegExp" && len(arguments) > 0 && world.unknownOf(arguments[0]) != nil {
		return world.derive(Derived, "RegExp("+world.nameOf(arguments[0])+")", at.Text, arguments...).proxy
	}
	var running *builtInCall
	if !world.isUsersFunction(callee) {
		running = &builtInCall{}
	}
	defer world.entering(at, running)()
	var object *goja.Object
	thrown := world.realm.Try(func() {
		var err error
		if object, err = world.realm.VM.New(callee, arguments...); err != nil {
			panic(err)
		}
	})
	switch {
	case thrown != nil && running == nil:
		panic(thrown)
	case thrown != nil:
		return world.builtInResult(at, running.hasCoerced, true, nil, thrown, append([]goja.Value{callee}, arguments...))
	}
	world.made(at, object)
	return world.builtInResult(at, running != nil && running.hasCoerced, true, object, nil, append([]goja.Value{callee}, arguments...))
}

// newPromise follows the executor, since a function that it hands over is what the promise waits for.
func (world *World) newPromise(at *probe.Probe, constructor, body goja.Value) goja.Value {
	executor := &Executor{Strand: world.newStrand(at)}
	executor.Strand.executor = executor
	defer world.entering(at, nil)()
	var promised *goja.Object
	world.within(executor.Strand, func() {
		var err error
		promised, err = world.realm.VM.New(constructor, world.realm.Function("", func(call goja.FunctionCall) goja.Value {
			if world.calls.rejecters == nil {
				world.calls.rejecters = map[*goja.Object]bool{}
			}
			world.calls.rejecters[call.Argument(1).(*goja.Object)] = true
			return world.realm.MustCall(body, nil, call.Arguments...)
		}))
		if err != nil {
			panic(err)
		}
	})
	if world.bind(executor.Strand, promised); world.scenario.isCalling() {
		world.Promises = append(world.Promises, executor)
	}
	return promised
}
