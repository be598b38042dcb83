package browser

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// prepareGlobal adds what cannot wait until it is looked up.
func (loop *loop) prepareGlobal() {
	realm := loop.realm
	global := realm.VM.GlobalObject()
	_ = global.DefineDataPropertySymbol(goja.SymToStringTag, realm.VM.ToValue("Window"), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	// A script's `var name` does not replace these, so it starts out empty and holds only strings.
	for _, property := range []string{"name", "status"} {
		text := realm.VM.ToValue("")
		get := func(goja.FunctionCall) goja.Value { return text }
		set := func(call goja.FunctionCall) goja.Value {
			text = realm.VM.ToValue(call.Argument(0).String())
			return goja.Undefined()
		}
		_ = global.DefineAccessorProperty(property, realm.VM.ToValue(get), realm.VM.ToValue(set), goja.FLAG_TRUE, goja.FLAG_FALSE)
	}
	// Nor does `var` empty these, and an assignment changes only the first group.
	for _, property := range []string{"self", "parent", "frames"} {
		engine.Hidden(global, property, global)
	}
	engine.Hidden(global, "length", realm.VM.ToValue(0))
	for _, property := range []string{"window", "top"} {
		_ = global.DefineDataProperty(property, global, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
	}
	_ = global.DefineDataProperty("closed", realm.VM.ToValue(false), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	history := func(goja.FunctionCall) goja.Value { return realm.Libraries.Require("navigation").Get("history") }
	_ = global.DefineAccessorProperty("history", realm.VM.ToValue(history), nil, goja.FLAG_TRUE, goja.FLAG_FALSE)
	// Assigning to location navigates.
	location := func(goja.FunctionCall) goja.Value { return realm.Libraries.Require("navigation").Get("location") }
	navigate := func(call goja.FunctionCall) goja.Value {
		return realm.Invoke(location(call), "assign", call.Argument(0))
	}
	_ = global.DefineAccessorProperty("location", realm.VM.ToValue(location), realm.VM.ToValue(navigate), goja.FLAG_TRUE, goja.FLAG_FALSE)
	realm.AddFallback(global, func(name string) bool { return loop.page.namedElement(name) != nil }, func(name string) goja.Value {
		if element := loop.page.namedElement(name); element != nil {
			return loop.wrap(element)
		}
		return nil
	})
}

// newGlobalModule is native/global: the parts of the window that need no events.
func newGlobalModule(realm *engine.Realm) goja.Value {
	exports := realm.VM.NewObject()
	_ = exports.Set("origin", origin)
	realm.Method(exports, "alert", func(call goja.FunctionCall) goja.Value {
		text := ""
		if len(call.Arguments) > 0 {
			text = call.Argument(0).String()
		}
		realm.Console.Output(trace.Alert, text)
		return nil
	})
	return exports
}
