package browser

import (
	"slices"

	"github.com/andybalholm/cascadia"
	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// newPageModule is native/page.
//
//	url, hasStandIns, readyState(), currentScript()
//	cleanUp()  runs the microtasks if no script is on the stack
//	noteListener(event, callback, element?)  gives the listener's id; element has it as an attribute
//	compileHandler(element, event)  gives the function of an attribute in the page's own source
//	ignoreAutofocus()  assumes, if the page has the attribute, that it does nothing
//	insertScript(element), loadImage(element, address), openBody()
func newPageModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	page := &loop.page
	_ = exports.Set("url", loop.pageURL())
	_ = exports.Set("hasStandIns", page.hasStandIns)
	handlerOf := func(element, event goja.Value) (handlerAttribute, bool) {
		for _, handler := range page.handlers[loop.tree.nodeOf(element)] {
			if handler.event == event.String() {
				return handler, true
			}
		}
		return handlerAttribute{}, false
	}
	realm.Method(exports, "readyState", func(goja.FunctionCall) goja.Value { return realm.VM.ToValue(page.readyState) })
	realm.Method(exports, "currentScript", func(goja.FunctionCall) goja.Value {
		if script := page.currentScript; script == nil {
			return goja.Null()
		} else if script.node != nil {
			return loop.wrap(script.node)
		}
		return loop.wrap(cascadia.Query(loop.root(), cascadia.MustCompile("body > script")))
	})
	realm.Method(exports, "cleanUp", func(goja.FunctionCall) goja.Value { loop.cleanUpAfterRunningScript(); return nil })
	realm.Method(exports, "noteListener", func(call goja.FunctionCall) goja.Value {
		added := listener{event: call.Argument(0).String(), callback: call.Argument(1), span: realm.Places.Here()}
		if handler, isAttribute := handlerOf(call.Argument(2), call.Argument(0)); isAttribute {
			added.span, added.isAttribute = handler.span, true
		}
		return realm.VM.ToValue(loop.user.addListener(added))
	})
	realm.Method(exports, "compileHandler", func(call goja.FunctionCall) goja.Value {
		if handler, isAttribute := handlerOf(call.Argument(0), call.Argument(1)); isAttribute {
			return loop.compileHandler(handler)
		}
		return nil
	})
	realm.Method(exports, "insertScript", func(call goja.FunctionCall) goja.Value {
		loop.insertScript(loop.tree.nodeOf(call.Argument(0)))
		return nil
	})
	realm.Method(exports, "ignoreAutofocus", func(goja.FunctionCall) goja.Value {
		if cascadia.Query(loop.root(), cascadia.MustCompile("[autofocus]")) != nil ||
			slices.ContainsFunc(page.unparsed, func(next insertion) bool { return hasAttribute(next.node, "autofocus") }) {
			realm.Record.Assume(trace.Verbatim("autofocus does nothing. A real page moves the focus when it is first drawn."))
		}
		return nil
	})
	realm.Method(exports, "openBody", func(goja.FunctionCall) goja.Value { loop.openBody(); return nil })
	realm.Method(exports, "loadImage", func(call goja.FunctionCall) goja.Value {
		loop.loadImage(loop.tree.nodeOf(call.Argument(0)), call.Argument(1).String())
		return nil
	})
	return exports
}

func (loop *loop) pageURL() string {
	if request := loop.realm.Request; request.Language == trace.HTML {
		return loop.urlOf(request.Path)
	}
	return origin + "/"
}
