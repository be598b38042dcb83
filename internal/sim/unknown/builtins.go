package unknown

import (
	"cmp"
	"reflect"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/sim/words"
)

// The built-ins whose work on an unknown cannot be left to the proxy.

var booleanType = reflect.TypeFor[bool]()

const (
	// arrayMethods run for real on the list that an unknown stands for.
	arrayMethods = words.Set("forEach map flatMap filter find findIndex findLast findLastIndex some every reduce reduceRight sort toSorted")
	// pureMethods only compute, on strings, numbers, arrays and dates.
	pureMethods = words.Set(`trim trimStart trimEnd toLowerCase toUpperCase toString toFixed padStart padEnd startsWith endsWith includes indexOf
		lastIndexOf slice substring substr split join concat charAt replace replaceAll match test at flat getTime toISOString localeCompare valueOf`)
	// predicates take the truth of what their callback returns.
	predicates = words.Set("filter find findIndex findLast findLastIndex some every")
	changers   = words.Set("push pop shift unshift splice fill reverse sort add clear")
	lookups    = words.Set("has get includes indexOf")
)

// callOnUnknown gives the result of a built-in that it knows, or prepares its arguments and gives nil.
func (world *World) callOnUnknown(at *probe.Probe, arguments []goja.Value) goja.Value {
	holder, _, _ := strings.Cut(at.Text, ".")
	var subject *Value
	if len(arguments) > 0 {
		subject = world.unknownOf(arguments[0])
	}
	switch {
	case at.Text == "Math.random":
		return world.fresh(at, Value{Name: "Math.random()", Origin: Derived}).proxy
	case holder == "console":
		for index, argument := range arguments {
			if value := world.unknownOf(argument); value != nil {
				arguments[index] = world.realm.VM.ToValue(value.shown())
			}
		}
	case holder == "Promise" && len(arguments) > 0 && at.Name != "reject":
		arguments[0] = world.promised(at, arguments[0])
	case holder != "Object" || len(arguments) == 0:
	case at.Name == "assign":
		world.noteAssignment(at, arguments)
	case subject == nil:
	case at.Name == "keys" || at.Name == "values" || at.Name == "entries":
		return world.listProperties(subject, at.Name)
	case at.Name == "fromEntries":
		return world.derive(Derived, at.Text+"("+subject.Name+")", at.Text, subject.proxy).proxy
	case at.Name == "freeze" || at.Name == "seal" || strings.HasPrefix(at.Name, "define"):
		return subject.proxy
	}
	return nil
}

// promised turns what Promise.resolve or a combinator is given into the promises that it stands for.
func (world *World) promised(at *probe.Probe, given goja.Value) goja.Value {
	one := func(item goja.Value) goja.Value {
		if strand := world.strandOf(item); strand != nil {
			strand.IsKept = true
			world.note(Effect{Kind: Joins, Probe: at, Promise: strand})
		}
		if value := world.unknownOf(item); value != nil && !value.isSettled && (at.Name != "resolve" || value.Origin == Result) {
			isNew := value.Operation == nil
			operation := world.operationOf(at, value)
			// A value that has been tested is more likely to be at hand already.
			operation.IsSure = operation.IsSure && (!isNew || value.isNullish() == open)
			return operation.promise.Object()
		}
		return item
	}
	var items []goja.Value
	switch list, isObject := given.(*goja.Object); {
	case at.Name == "resolve":
		return one(given)
	case world.unknownOf(given) != nil:
		items = world.elementsOf(world.unknownOf(given))
	case isObject && list.ClassName() == "Array":
		items = world.items(list)
	default:
		return given
	}
	for index, item := range items {
		items[index] = one(item)
	}
	return world.array(items)
}

func (world *World) listProperties(subject *Value, form string) goja.Value {
	items := world.keyList(subject)
	for index, key := range items {
		switch content := world.memberOf(subject, world.keyFor(key).String()); form {
		case "values":
			items[index] = content
		case "entries":
			items[index] = world.realm.VM.NewArray(key, content)
		}
	}
	return world.array(items)
}

func (world *World) noteAssignment(at *probe.Probe, arguments []goja.Value) {
	if target, ok := arguments[0].(*goja.Object); ok && len(arguments) > 1 {
		world.touch(Writes, at, Cell{target, "\x00assigned"}, arguments[len(arguments)-1])
	}
}

// methodOfCollection calls a method of an array, a map or a set, and notes what it reads and writes.
func (world *World) methodOfCollection(at *probe.Probe, holder *goja.Object, name string, method goja.Value, arguments []goja.Value) goja.Value {
	cell, content := Cell{holder, contentKey}, goja.Value(holder)
	isKeyed := holder.ClassName() != "Array" && len(arguments) > 0 && !engine.IsFunction(world.known(arguments[0]))
	if isKeyed {
		cell.key = "\x00" + strconv.FormatUint(world.snapshot(arguments[0]).Identity, 36)
	}
	if predicates.Has(name) && len(arguments) > 0 && world.plan.Watches {
		arguments[0] = world.watchPredicate(at, arguments[0])
	}
	var result goja.Value
	isLookup := lookups.Has(name) && len(arguments) > 0
	if isLookup || name == "delete" || changers.Has(name) && name != "splice" && name != "sort" {
		// These only store and compare, so an unknown is as good as any value.
		defer world.entering(at, &builtInCall{})()
		result = world.realm.MustCall(method, holder, arguments...)
	} else {
		result = world.callBuiltIn(at, method, holder, arguments)
	}
	switch {
	case isKeyed && name == "set" && len(arguments) > 1:
		world.touch(Writes, at, cell, arguments[1])
	case isKeyed && name == "add":
		world.touch(Writes, at, cell, world.realm.VM.NewArray(arguments[0]))
	case isKeyed && name == "delete":
		world.touch(Writes, at, cell, world.realm.VM.ToValue(false))
	case changers.Has(name):
		world.touch(Writes, at, cell, content)
	case isLookup:
		if world.unknownOf(arguments[0]) != nil && isMiss(name, result) {
			_, parts, _ := world.partsOf(holder)
			if entry := world.lookUp(at, cell, arguments[0], len(parts)); entry != nil {
				result = map[string]goja.Value{"get": entry, "indexOf": world.realm.VM.ToValue(0)}[name]
				result = cmp.Or(result, world.realm.VM.ToValue(true))
			}
		}
		world.touch(Reads, at, cell, result)
		return world.orSetElsewhere(at, cell, result)
	default:
		world.touch(Reads, at, cell, content)
	}
	return result
}

func isMiss(lookup string, result goja.Value) bool {
	if lookup == "indexOf" {
		return result.ToInteger() < 0
	}
	return !result.ToBoolean()
}

// known gives undefined in place of an unknown.
func (world *World) known(value goja.Value) goja.Value {
	if world.unknownOf(value) != nil {
		return goja.Undefined()
	}
	return value
}

// watchPredicate notes a promise that is taken for the answer of a filter.
func (world *World) watchPredicate(at *probe.Probe, predicate goja.Value) goja.Value {
	if !world.isUsersFunction(predicate) {
		return predicate
	}
	watched := world.realm.Function("", func(call goja.FunctionCall) goja.Value {
		verdict := world.realm.MustCall(predicate, call.This, call.Arguments...)
		world.noteUse(at, verdict)
		return verdict
	})
	world.alias(watched, predicate)
	return watched
}
