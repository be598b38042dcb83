package engine

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/project"
	"loop-lsp/internal/trace"
)

// Functions gives compiled functions back what compiling took from them: their text, and their kind.
//
// goja has the user's functions with their mark for a text (see FunctionTag), which is how a function
// value leads to its place. Async functions are compiled to plain ones, and get their prototype from a hook.
type Functions struct {
	realm *Realm
	// TextOfBuiltin is the host's. It may change the text of a function that is not the user's.
	TextOfBuiltin func(function *goja.Object, text string) string

	prototype *goja.Object
	rawText   Native
	// kinds holds the prototypes of async functions and of async generator functions.
	kinds map[FunctionKind]*goja.Object
	// generatorFunctions holds the latest function of each mark, whose `prototype` its generators get.
	generatorFunctions map[int64]*goja.Object
}

func (functions *Functions) install() {
	realm := functions.realm
	prototype := realm.VM.GlobalObject().Get(StepHook).(*goja.Object).Prototype()
	functions.prototype = prototype
	functions.rawText = nativeOf(prototype.Get("toString"))
	realm.define(prototype, "toString", 0, func(call goja.FunctionCall) goja.Value { return realm.VM.ToValue(functions.text(call.This)) })
	// Any function leads to the class without a lookup. goja's own would run async code on goja's queue.
	realm.Globals.amended["Function"] = realm.newClass("Function", 1, prototype, func(call goja.ConstructorCall) *goja.Object {
		return functions.fromText("function", call)
	})
}

// Source returns the text that goja has for a function, as compiling has stamped it.
func (functions *Functions) Source(function goja.Value) string {
	return functions.rawText(goja.FunctionCall{This: function}).String()
}

func (functions *Functions) markOf(function goja.Value) (mark int64) {
	if IsFunction(function) {
		if rest, ok := strings.CutPrefix(functions.Source(function), FunctionTag); ok {
			digits, _, _ := strings.Cut(rest, ";")
			mark, _ = strconv.ParseInt(digits, 10, 64)
		}
	}
	return mark
}

func (functions *Functions) isAsync(function goja.Value) bool {
	script, index := functions.realm.Places.mark(functions.markOf(function))
	return script != nil && script.Marks[index].Function != PlainFunction
}

// compiledText is the text that a function was compiled to, with `async` in front where it belongs.
func (functions *Functions) compiledText(function goja.Value) string {
	if script, index := functions.realm.Places.mark(functions.markOf(function)); script != nil {
		return script.Marks[index].Source
	}
	return functions.Source(function)
}

func (functions *Functions) text(function goja.Value) string {
	text := functions.compiledText(function)
	if script, index := functions.realm.Places.mark(functions.markOf(function)); script != nil {
		if written := script.Locator.Text(index); written != "" {
			return written
		}
		// Packages only look for `async` at the start, and that much is right.
		if script.Marks[index].Function != PlainFunction && functions.realm.Places.IsUserCalling() && !project.IsInstalled(functions.realm.Places.Here().File) {
			functions.realm.Record.Assume(trace.Because("engine.function-text", nil))
		}
		return text
	}
	if functions.TextOfBuiltin != nil {
		return functions.TextOfBuiltin(function.(*goja.Object), text)
	}
	return text
}

// name is NameHook.
func (functions *Functions) name(call goja.FunctionCall) goja.Value {
	if function, ok := call.Argument(0).(*goja.Object); ok {
		_ = function.DefineDataProperty("name", call.Argument(1), goja.FLAG_NOT_SET, goja.FLAG_TRUE, goja.FLAG_NOT_SET)
	}
	return call.Argument(0)
}

// markAsync is AsyncKindHook.
func (functions *Functions) markAsync(call goja.FunctionCall) goja.Value {
	realm, mark := functions.realm, functions.markOf(call.Argument(0))
	script, index := realm.Places.mark(mark)
	if script == nil || script.Marks[index].Function == PlainFunction {
		return call.Argument(0)
	}
	function, kind := call.Argument(0).(*goja.Object), script.Marks[index].Function
	_ = function.SetPrototype(functions.prototypeOfKind(kind))
	if kind == AsyncFunction && function.Get("prototype") != nil {
		_ = function.Set("prototype", goja.Undefined())
	} else if kind == AsyncGeneratorFunction {
		// The closures of one text share a prototype, since a generator cannot tell which of them made it.
		var prototype goja.Value = realm.VM.CreateObject(realm.async.generatorPrototype)
		if earlier := functions.generatorFunctions[mark]; earlier != nil {
			prototype = earlier.Get("prototype")
		}
		_ = function.DefineDataProperty("prototype", prototype, goja.FLAG_TRUE, goja.FLAG_FALSE, goja.FLAG_FALSE)
		functions.generatorFunctions[mark] = function
	}
	return function
}

// markAsyncMethods is AsyncMethodsHook.
func (functions *Functions) markAsyncMethods(call goja.FunctionCall) goja.Value {
	realm := functions.realm
	for _, holder := range call.Arguments {
		for _, key := range elements(realm.reflect("ownKeys", holder).(*goja.Object)) {
			method := realm.reflect("getOwnPropertyDescriptor", holder, key).(*goja.Object).Get("value")
			if IsFunction(method) && method.(*goja.Object).Prototype() == functions.prototype && functions.markOf(method) != 0 {
				functions.markAsync(goja.FunctionCall{Arguments: []goja.Value{method}})
			}
		}
	}
	return call.Argument(0)
}

// prototypeOfGenerator is the prototype for a generator that the function with a mark makes.
func (functions *Functions) prototypeOfGenerator(mark int64) *goja.Object {
	functions.prototypeOfKind(AsyncGeneratorFunction)
	shared := functions.realm.async.generatorPrototype
	function := functions.generatorFunctions[mark]
	if function == nil {
		return functions.realm.VM.CreateObject(shared)
	}
	own, _ := function.Get("prototype").(*goja.Object)
	return cmp.Or(own, shared)
}

func (functions *Functions) prototypeOfKind(kind FunctionKind) *goja.Object {
	if known := functions.kinds[kind]; known != nil {
		return known
	}
	realm, name, keyword := functions.realm, "AsyncFunction", "async function"
	base := realm.Globals.standard("Function")
	prototype := realm.VM.CreateObject(prototypeOf(base))
	if kind == AsyncGeneratorFunction {
		name, keyword = "AsyncGeneratorFunction", "async function*"
		generators := realm.async.makeGeneratorPrototype()
		_ = prototype.DefineDataProperty("prototype", generators, goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
		_ = generators.DefineDataProperty("constructor", prototype, goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
		functions.generatorFunctions = map[int64]*goja.Object{}
	}
	class := realm.newClass(name, 1, prototype, func(call goja.ConstructorCall) *goja.Object { return functions.fromText(keyword, call) })
	_ = class.SetPrototype(base)
	_ = prototype.DefineDataProperty("constructor", class, goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	realm.tag(prototype, name)
	if functions.kinds == nil {
		functions.kinds = map[FunctionKind]*goja.Object{}
	}
	functions.kinds[kind] = prototype
	return prototype
}

// fromText is the constructor of a kind of function.
func (functions *Functions) fromText(keyword string, call goja.ConstructorCall) *goja.Object {
	realm, parts := functions.realm, []string{}
	for _, argument := range call.Arguments {
		parts = append(parts, argument.ToString().String())
	}
	if len(parts) == 0 {
		parts = []string{""}
	}
	text := fmt.Sprintf("(%s anonymous(%s\n) {\n%s\n})", keyword, strings.Join(parts[:len(parts)-1], ","), parts[len(parts)-1])
	function := realm.Sources.evaluateText(text).ToObject(realm.VM)
	if call.NewTarget != nil {
		_ = function.SetPrototype(call.This.Prototype())
	}
	return function
}
