package node

import (
	"time"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/names"
	"loop-lsp/internal/sim/web"
)

// New makes the host for the models of Node.
func New(realm *engine.Realm) engine.Host { return newLoop(realm, &output{}) }

func newLoop(realm *engine.Realm, shared *output) *loop {
	realm.Clock.Granule = time.Millisecond
	realm.Stretches.DrainsLanes, realm.Stretches.SlowArrival = true, realm.Timing.SlowOperation
	web.MarkNativeGlobals(realm, func(name string) bool { return name == "MessageChannel" || name == "MessagePort" })
	_ = realm.VM.GlobalObject().DefineDataPropertySymbol(goja.SymToStringTag, realm.VM.ToValue("global"), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	loop := &loop{realm: realm, rules: &realm.Request.Model, output: shared, timers: timerLists{byDelay: map[float64]*timerList{}}}
	loop.prepareModules()
	return loop
}

func loopOf(realm *engine.Realm) *loop { return realm.Host.(*loop) }

func (loop *loop) Libraries() []*engine.Library { return []*engine.Library{library, web.Library} }

func (loop *loop) RealGlobal(name string) engine.RealType { return names.Node.Global(name) }

func (loop *loop) RealMember(scope, name string) engine.RealType {
	return names.Node.Member(scope, name)
}

func (loop *loop) ForeignAPI(failure engine.Failure) string {
	if name := failure.MissingName; names.Browser.Global(name) != engine.Absent {
		return name
	}
	return ""
}
