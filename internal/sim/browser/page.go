package browser

import (
	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

type page struct{}

func (loop *loop) navigate() {
	realm := loop.realm
	if realm.Request.Language == trace.HTML {
		realm.StopUnmodelled("a page")
	}
	script := realm.CompileEntry(realm.ScriptOrModule(realm.Request.Path, realm.Request.Text, engine.ClassicScript))
	realm.RunNow(trace.Script, "script", func() {
		loop.runScript(func() *goja.Exception {
			if script.Kind == engine.ESModule {
				return loop.runModuleScript(loop.moduleOf(script))
			}
			_, thrown := realm.Evaluate(script)
			return thrown
		})
	})
	loop.cleanUpAfterRunningScript()
	realm.Clock.Spend(loadCost)
}

func (loop *loop) queueUserAction() bool { return false }

func (loop *loop) noteIdleListeners() {}
