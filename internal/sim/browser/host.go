package browser

import (
	"slices"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/names"
	"loop-lsp/internal/sim/web"
	"loop-lsp/internal/trace"
)

// New makes the host for the browser model.
func New(realm *engine.Realm) engine.Host { return newLoop(realm, nil) }

// newLoop makes the loop of the page, or of a worker.
func newLoop(realm *engine.Realm, own *worker) *loop {
	loop := &loop{realm: realm, worker: own}
	loop.prepareModules()
	loop.page = &page{loop: loop, path: realm.Request.Path, readyState: "loading"}
	loop.tasks.waiting.byDeadline = true
	if own == nil {
		loop.prepareGlobal()
	} else {
		loop.page.path = own.source.Path
		engine.Hidden(realm.VM.GlobalObject(), "self", realm.VM.GlobalObject())
	}
	web.MarkNativeGlobals(realm, func(string) bool { return true })
	return loop
}

// globalScope names the real globals in package names.
func (loop *loop) globalScope() string {
	if loop.worker != nil {
		return "worker"
	}
	return "globalThis"
}

func loopOf(realm *engine.Realm) *loop { return realm.Host.(*loop) }

func (loop *loop) Libraries() []*engine.Library {
	if loop.worker != nil {
		return []*engine.Library{workerLibrary(), web.Library}
	}
	return []*engine.Library{library, web.Library}
}

// Adopt keeps a script's `var onload` from hiding the window's property.
func (loop *loop) Adopt(script *engine.Script) {
	for _, name := range script.Variables {
		if event, isHandler := eventOfHandler(loop.globalScope(), name); isHandler {
			loop.realm.Invoke(loop.realm.Libraries.Require("window"), "ownHandler", loop.realm.VM.ToValue(event))
		}
	}
}

// UseGlobal has those that change looked up every time.
func (loop *loop) UseGlobal(name string) bool {
	return name != "event" && !slices.Contains(scrollOffsets, name)
}

// RealGlobal also sees a name that is being assigned to, which is when an on… property has to appear.
// It then lies further up the window's prototype chain.
func (loop *loop) RealGlobal(name string) engine.RealType {
	if event, isHandler := eventOfHandler(loop.globalScope(), name); isHandler {
		loop.realm.Invoke(loop.realm.Libraries.Require("window"), "inheritHandler", loop.realm.VM.ToValue(event))
		return engine.Absent
	}
	return names.Browser.Member(loop.globalScope(), name)
}

func (loop *loop) RealMember(scope, name string) engine.RealType {
	return names.Browser.Member(scope, name)
}

// commonJSVariables are Node's without being globals there.
var commonJSVariables = []string{"require", "module", "exports", "__filename", "__dirname"}

// timeoutMethods are those of Node's timers, which are plain numbers here.
var timeoutMethods = []string{"unref", "ref", "hasRef", "refresh"}

func (loop *loop) ForeignAPI(failure engine.Failure) string {
	if name := failure.MissingName; names.Node.Global(name) != engine.Absent || slices.Contains(commonJSVariables, name) {
		return name
	}
	if slices.Contains(timeoutMethods, failure.MissingMethod) {
		return "timeout." + failure.MissingMethod
	}
	return ""
}

func (loop *loop) BeforeOutput(trace.Stream) {
	loop.logs++
	loop.realm.Clock.Spend(writeCost)
}
