package engine

import (
	"maps"
	"slices"

	"github.com/dop251/goja"
)

// Globals builds each global when it is first looked up.
//
// That holds for the language's own too. The program's global object starts out empty, and goja's is
// kept aside as the store of the intrinsics. So each built-in is amended (see amendments.go) just
// before the program can see it, and no program can replace what the libraries rely on.
type Globals struct {
	realm      *Realm
	intrinsics *goja.Object
	amended    map[string]*goja.Object
	lastCells  shortCells
}

func (globals *Globals) replaceGlobalObject() {
	vm := globals.realm.VM
	global := vm.NewObject()
	globals.intrinsics, globals.amended = vm.GlobalObject(), map[string]*goja.Object{}
	vm.SetGlobalObject(global)
	for _, name := range [...]string{"undefined", "NaN", "Infinity"} {
		_ = global.DefineDataProperty(name, globals.intrinsics.Get(name), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
	}
}

// prepare sets up what every program uses, whatever its host.
func (globals *Globals) prepare() {
	realm := globals.realm
	Hidden(realm.VM.GlobalObject(), StepHook, realm.VM.ToValue(realm.Budget.step))
	Hidden(realm.VM.GlobalObject(), LinkVariable, goja.Undefined())
	globals.amendLiterals()
}

func (globals *Globals) install() {
	realm := globals.realm
	global := realm.VM.GlobalObject()
	// What has been built once and is missing again was deleted by the program.
	built := map[string]bool{}
	realm.AddFallback(global, func(name string) bool { return !built[name] && globals.exists(name) }, func(name string) goja.Value {
		if built[name] {
			return nil
		}
		value := globals.build(name)
		if value != nil && realm.Host.UseGlobal(name) {
			Hidden(global, name, value)
			built[name] = true
		}
		return value
	})
}

func (globals *Globals) exists(name string) bool {
	return globals.hook(name) != nil || globals.realm.Libraries.moduleOfGlobal(name) != "" || globals.realm.Host.RealGlobal(name) != Absent
}

func (globals *Globals) build(name string) goja.Value {
	realm := globals.realm
	if hook := globals.hook(name); hook != nil {
		return realm.VM.ToValue(hook)
	}
	if module := realm.Libraries.moduleOfGlobal(name); module != "" {
		return realm.Libraries.Require(module).Get(name)
	}
	if name == "globalThis" {
		return realm.VM.GlobalObject()
	}
	if standard := globals.standard(name); standard != nil {
		return standard
	}
	return realm.StandIns.For(name, realm.Host.RealGlobal(name))
}

// intrinsic returns one of goja's globals as goja made it, or nil.
func (globals *Globals) intrinsic(name string) *goja.Object {
	object, _ := globals.intrinsics.Get(name).(*goja.Object)
	return object
}

// standard returns one of the language's globals as the program is to see it, or nil.
func (globals *Globals) standard(name string) *goja.Object {
	if name == "Promise" {
		return globals.realm.Promises.builtin()
	}
	object := globals.amended[name]
	if object == nil && name != "GoError" && !slices.Contains(objectMethods, name) {
		if object = globals.intrinsic(name); object != nil {
			object = globals.amend(name, object)
			globals.amended[name] = object
		}
	}
	return object
}

// objectMethods are what goja's global object only inherits.
var objectMethods = []string{
	"constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString", "valueOf",
	"__proto__", "__defineGetter__", "__defineSetter__", "__lookupGetter__", "__lookupSetter__",
}

// prepareFor amends the classes of a script's literals, which it reaches without looking them up.
func (globals *Globals) prepareFor(script *Script) {
	for _, name := range script.LiteralClasses {
		globals.standard(name)
	}
	for _, name := range slices.Sorted(maps.Keys(script.Assigned)) {
		globals.makeAssignable(name)
	}
}

// makeAssignable gives the global object a property of its own for a global that is not built yet.
// Without one, goja refuses an assignment in strict code.
func (globals *Globals) makeAssignable(name string) {
	realm := globals.realm
	global := realm.VM.GlobalObject()
	if !globals.exists(name) || realm.reflect("getOwnPropertyDescriptor", global, realm.VM.ToValue(name)) != goja.Undefined() {
		return
	}
	get := func(goja.FunctionCall) goja.Value {
		_ = global.Delete(name)
		return orUndefined(global.Get(name))
	}
	set := func(call goja.FunctionCall) goja.Value {
		Hidden(global, name, call.Argument(0))
		return goja.Undefined()
	}
	_ = global.DefineAccessorProperty(name, realm.VM.ToValue(get), realm.VM.ToValue(set), goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// keepDeclared builds the globals that a script declares with `var`, which leaves them as they are.
func (globals *Globals) keepDeclared(script *Script) {
	for _, name := range script.Variables {
		if globals.realm.Libraries.moduleOfGlobal(name) != "" || globals.standard(name) != nil {
			globals.realm.VM.GlobalObject().Get(name)
		}
	}
}

func (globals *Globals) hook(name string) Native {
	realm := globals.realm
	switch name {
	case SkipHook:
		return realm.skipper.skip
	case TotalHook:
		return realm.skipper.total
	case AwaitHook:
		return realm.async.announce(awaiting)
	case YieldHook:
		return realm.async.announce(yielding)
	case DelegateHook:
		return realm.async.announce(delegating)
	case EndHook:
		return realm.async.announce(ending)
	case ImportHook:
		return realm.Modules.importDynamically
	case AsyncHook:
		return realm.async.startFunction
	case AsyncGeneratorHook:
		return realm.async.newGenerator
	case ForAwaitHook:
		return func(call goja.FunctionCall) goja.Value { return realm.async.asyncIterator(call.Argument(0)) }
	case CaughtHook:
		return func(call goja.FunctionCall) goja.Value {
			realm.Errors.reword(call.Argument(0))
			return goja.Undefined()
		}
	case NameHook:
		return realm.Functions.name
	case AsyncKindHook:
		return realm.Functions.markAsync
	case AsyncMethodsHook:
		return realm.Functions.markAsyncMethods
	case RegExpHook:
		return realm.Libraries.deferred("regexp-flags", "create")
	case NullishHook:
		return realm.Errors.noteNullish
	case TargetHook:
		return realm.Libraries.shieldFromPolyfill
	case UsingHook:
		return realm.Libraries.deferred("using", "addResource")
	case TestHook:
		return realm.Watch.test
	case OperandHook:
		return realm.Watch.operand
	case DisposeHook:
		return realm.async.dispose
	}
	return nil
}

// Symbol returns a well-known symbol that goja lacks, such as "dispose".
func (*Globals) Symbol(name string) *goja.Symbol { return newerSymbols[name] }

// As goja's own are, these are the same in every runtime.
var newerSymbols = map[string]*goja.Symbol{"dispose": goja.NewSymbol("Symbol.dispose"), "asyncDispose": goja.NewSymbol("Symbol.asyncDispose")}
