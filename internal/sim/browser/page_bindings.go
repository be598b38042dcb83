package browser

import (
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"github.com/dop251/goja"

	"loop-lsp/internal/project"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/names"
	"loop-lsp/internal/trace"
)

// newPageModule is native/page: the window, its listeners and the loop.
func newPageModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	_ = exports.Set("url", loop.pageURL())
	_ = exports.Set("hasDocument", loop.worker == nil)
	_ = exports.Set("hasStandIns", loop.user.wantsStandIns)
	realm.Method(exports, "cleanUp", func(goja.FunctionCall) goja.Value { loop.cleanUpAfterRunningScript(); return nil })
	realm.Method(exports, "watchLoading", func(goja.FunctionCall) goja.Value { loop.page.watch(); return nil })
	realm.Method(exports, "watchContent", func(goja.FunctionCall) goja.Value {
		loop.page.object()
		return realm.Libraries.Require("dom/unfired")
	})
	realm.Method(exports, "isRealGlobal", func(call goja.FunctionCall) goja.Value {
		return realm.VM.ToValue(names.Browser.Global(call.Argument(0).String()) != engine.Absent)
	})
	realm.Method(exports, "isDeclared", func(call goja.FunctionCall) goja.Value {
		isDeclared := true
		// Reading a variable before its declaration throws.
		_ = realm.Try(func() { isDeclared = realm.VM.Get(call.Argument(0).String()) != nil })
		return realm.VM.ToValue(isDeclared)
	})
	realm.Method(exports, "isLoading", func(goja.FunctionCall) goja.Value { return realm.VM.ToValue(loop.page.readyState != "complete") })
	realm.Method(exports, "isPackageCalling", func(goja.FunctionCall) goja.Value {
		return realm.VM.ToValue(project.IsInstalled(realm.Places.Here().File))
	})
	realm.Method(exports, "noteListener", func(call goja.FunctionCall) goja.Value {
		added := listener{event: call.Argument(0).String(), callback: call.Argument(1), span: realm.Places.Here()}
		if handler, isAttribute := loop.code.handlerOf(loop.tree.nodeOf(call.Argument(2)), added.event); isAttribute {
			added.span, added.isAttribute = handler.span, true
		}
		return realm.VM.ToValue(loop.user.addListener(added))
	})
	realm.Method(exports, "onMissingHandler", func(call goja.FunctionCall) goja.Value {
		scope, define, seen := call.Argument(1).String(), call.Argument(2), map[string]bool{}
		notice := func(name string) {
			if event, isHandler := eventOfHandler(scope, name); isHandler && !seen[name] {
				seen[name] = true
				realm.MustCall(define, nil, realm.VM.ToValue(event))
			}
		}
		realm.AddFallback(call.Argument(0).ToObject(realm.VM),
			func(name string) bool { notice(name); return false }, func(name string) goja.Value { notice(name); return nil })
		return nil
	})
	realm.Method(exports, "callingDocuments", func(goja.FunctionCall) goja.Value {
		return loop.documentsAt(realm.Places.Here())
	})
	realm.Method(exports, "ignoreAutofocus", func(goja.FunctionCall) goja.Value {
		if cascadia.Query(loop.page.root(), cascadia.MustCompile("[autofocus]:not(dialog *, [popover] *)")) != nil ||
			slices.ContainsFunc(loop.page.unparsed, func(next insertion) bool { return hasAttribute(next.node, "autofocus") }) {
			realm.Record.Assume(trace.Because("browser.autofocus", nil))
		}
		return nil
	})
	return exports
}

// documentsAt gives an array of the frames' documents whose code a place is in.
func (loop *loop) documentsAt(place trace.Span) goja.Value {
	var documents []any
	for _, page := range loop.pagesAt(place) {
		if page.frame != nil {
			documents = append(documents, page.object())
		}
	}
	return loop.realm.VM.NewArray(documents...)
}

// eventOfHandler gives the event of a real on… property.
func eventOfHandler(scope, name string) (string, bool) {
	event, hasPrefix := strings.CutPrefix(name, "on")
	return event, hasPrefix && names.Browser.Member(scope, name) != engine.Absent
}
