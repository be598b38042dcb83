package node

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/names"
	"loop-lsp/internal/trace"
)

// The model of an older Node drops out of any program that needs what its descriptor's Coverage
// leaves out.

func (loop *loop) Adopt(script *engine.Script) {
	record, runtime := &loop.realm.Record, trace.Text(loop.rules.Title)
	switch {
	case loop.rules.LacksESModules && script.Kind == engine.ESModule:
		record.StopBecause(trace.Because("coverage.no-es-modules", trace.With{"runtime": runtime}))
	case loop.rules.LacksTypeScript && loop.realm.Sources.LanguageOf(script.Path) != trace.JavaScript:
		record.StopBecause(trace.Because("coverage.no-typescript", trace.With{"runtime": runtime}))
	case loop.rules.LeavesOutNewerLanguage && script.NewerSyntax != nil:
		loop.realm.StandIns.DropOutFor(script.NewerSyntax)
	}
}

func (loop *loop) UseGlobal(name string) bool {
	if list := loop.rules.NameList; list == "" || names.Listed(list).Global(name) != engine.Absent || names.Node.Global(name) == engine.Absent {
		return true
	}
	// The simulator's own modules may use it.
	if loop.realm.Places.IsUserCalling() {
		loop.realm.StandIns.DropOut(name)
	}
	return false
}

func (loop *loop) checkModuleIsCovered(specifier, name string) {
	record, rules, runtime := &loop.realm.Record, loop.rules, trace.Text(loop.rules.Title)
	switch {
	case rules.LacksNodePrefix && specifier != name:
		record.StopBecause(trace.Because("coverage.no-prefix", trace.With{"runtime": runtime}))
	case rules.NameList != "" && !names.Listed(rules.NameList).HasModule(name):
		record.StopBecause(trace.Because("coverage.no-module", trace.With{"runtime": runtime, "name": trace.Text(name)}))
	case rules.CoveredModules != "" && !slices.Contains(strings.Fields(rules.CoveredModules), name):
		record.StopBecause(trace.Because("coverage.module-not-modelled", trace.With{"runtime": runtime, "name": trace.Text(name)}))
	}
}

// hideNewerMembers fits a module to an older runtime: each function that it lacks drops out when called.
func (loop *loop) hideNewerMembers(exports *goja.Object, module string) {
	for _, name := range exports.Keys() {
		if names.Node.Member(module, name) == engine.RealFunction && names.Listed(loop.rules.NameList).Member(module, name) == engine.Absent {
			_ = exports.Set(name, loop.realm.Function(name, func(goja.FunctionCall) goja.Value {
				loop.realm.StandIns.DropOut(module + "." + name)
				return nil
			}))
		}
	}
}
