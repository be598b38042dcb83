package browser

import (
	"github.com/andybalholm/cascadia"
	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// newLoadingModule is native/loading. Each function takes a node, and works on the page that it is in.
func newLoadingModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	method := func(name string, steps func(page *page, node *html.Node, argument goja.Value) any) {
		realm.Method(exports, name, func(call goja.FunctionCall) goja.Value {
			node := loop.tree.nodeOf(call.Argument(0))
			return loop.toValue(steps(loop.pageOf(node), node, call.Argument(1)))
		})
	}
	method("readyState", func(page *page, _ *html.Node, _ goja.Value) any {
		page.watch()
		return page.readyState
	})
	method("isParsing", func(page *page, _ *html.Node, _ goja.Value) any { return page.readyState == "loading" })
	method("currentScript", func(page *page, _ *html.Node, _ goja.Value) any {
		if script := page.currentScript; script == nil {
			return nil
		} else if script.node != nil {
			return script.node
		}
		return cascadia.Query(page.root(), cascadia.MustCompile("body > script"))
	})
	method("compileHandler", func(page *page, node *html.Node, event goja.Value) any {
		if handler, isAttribute := loop.code.handlerOf(node, event.String()); isAttribute {
			return page.compileHandler(handler)
		}
		return nil
	})
	method("insertScript", func(page *page, node *html.Node, keepsOrder goja.Value) any {
		page.insertScript(node, keepsOrder.ToBoolean())
		return nil
	})
	method("hasStarted", func(_ *page, node *html.Node, _ goja.Value) any { return loop.code.started[node] })
	method("markStarted", func(_ *page, node *html.Node, _ goja.Value) any { loop.code.start(node); return nil })
	method("openBody", func(page *page, _ *html.Node, _ goja.Value) any { page.openBody(); return nil })
	method("loadImage", func(page *page, node *html.Node, address goja.Value) any {
		page.watch()
		page.loadImage(node, address.String(), false)
		return nil
	})
	method("loadSheet", func(page *page, node *html.Node, address goja.Value) any {
		page.watch()
		page.loadLinkedSheet(node, address.String())
		return nil
	})
	realm.Method(exports, "runAsParser", func(call goja.FunctionCall) goja.Value {
		loop.cleanUpAfterRunningScript()
		loop.runNow(realm.Jobs.New(trace.Script, call.Argument(0).String()), func() { loop.invoke(call.Argument(1), nil) })
		return nil
	})
	return exports
}
