package engine

import (
	"errors"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// Sources reads, compiles and evaluates the user's code.
type Sources struct{ realm *Realm }

// Compile compiles the user's code. Code that the interpreter cannot run ends the run.
func (sources *Sources) Compile(source Source) (*Script, *trace.Problem) {
	realm := sources.realm
	realm.Loader.Pause()
	source.Watched = realm.Watch.watches(source)
	script, err := realm.Loader.Compile(source)
	if failure, ok := errors.AsType[*CompileError](err); ok {
		if failure.Unmodelled {
			realm.Record.Stop(trace.Ending{End: trace.Unmodelled, Cause: trace.MissingModel, Reason: failure.Reason, Span: failure.Span})
		}
		return nil, &failure.Problem
	}
	realm.Places.adopt(script)
	if realm.caller != nil {
		realm.caller.Adopt(script)
	}
	realm.Host.Adopt(script)
	realm.Globals.prepareFor(script)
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
	sources.realm.Globals.keepDeclared(script)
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

// evaluateText runs code that the program has put together. A syntax error in it is thrown.
func (sources *Sources) evaluateText(text string) goja.Value {
	realm := sources.realm
	compiled, err := realm.Loader.Compile(Source{Path: "anonymous", Text: text, Language: trace.JavaScript, Kind: ClassicScript, Generated: true})
	if failure, ok := errors.AsType[*CompileError](err); ok {
		if failure.Unmodelled {
			realm.Record.StopBecause(failure.Reason)
		}
		thrown := realm.NewError("SyntaxError", "%s", failure.Error())
		realm.Errors.doubtWords(thrown)
		panic(thrown)
	}
	script := *compiled
	script.Locator = unplaced{script.Locator}
	realm.Places.adopt(&script)
	realm.Globals.prepareFor(&script)
	return sources.MustEvaluate(&script)
}

// unplaced locates code that is in no file, so that what it does is laid at its caller's door.
type unplaced struct{ Locator }

func (unplaced) Frame(goja.StackFrame) *Place { return nil }
func (unplaced) Mark(int) *Place              { return nil }
