package engine

import (
	"errors"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// Sources reads, compiles and evaluates the user's code.
type Sources struct{ realm *Realm }

// Compile compiles the user's code. Code that the interpreter cannot run ends the run.
func (sources *Sources) Compile(source Source) (*Script, *trace.Problem) {
	realm := sources.realm
	script, err := realm.Loader.Compile(source)
	if failure, ok := errors.AsType[*CompileError](err); ok {
		if failure.Unmodelled {
			realm.Record.Stop(trace.Ending{End: trace.Unmodelled, Cause: trace.MissingModel, Reason: failure.Reason, Span: failure.Span})
		}
		return nil, &failure.Problem
	}
	if strings.Contains(source.Text, "Map") || strings.Contains(source.Text, "Set") {
		realm.Libraries.keepCollections()
	}
	realm.Places.adopt(script)
	if realm.caller != nil {
		realm.caller.Adopt(script)
	}
	realm.Host.Adopt(script)
	realm.Libraries.loadPolyfills(script)
	return script, nil
}

// CompileEntry compiles the entry file, or one script of it. A syntax error ends the run.
func (sources *Sources) CompileEntry(source Source) *Script {
	realm := sources.realm
	script, problem := sources.Compile(source)
	if problem != nil {
		realm.Record.outcome.SyntaxError = problem
		realm.Record.Stop(trace.Ending{End: trace.SyntaxError, Reason: problem.Reason, Span: problem.Span})
	}
	if realm.Request.Language != trace.HTML {
		realm.Record.outcome.ModuleKind = trace.CommonJS
		if script.Kind == ESModule {
			realm.Record.outcome.ModuleKind = trace.ESModule
		}
	}
	return script
}

// Evaluate runs a script's program. What that gives depends on the script's kind.
func (sources *Sources) Evaluate(script *Script) (goja.Value, *goja.Exception) {
	result, err := sources.realm.VM.RunProgram(script.Program)
	return result, sources.realm.exception(err)
}

// MustEvaluate is Evaluate for a program that only gives a function.
func (sources *Sources) MustEvaluate(script *Script) goja.Value {
	result, thrown := sources.Evaluate(script)
	if thrown != nil {
		panic(thrown)
	}
	return result
}
