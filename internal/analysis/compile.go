package analysis

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/evanw/esbuild/pkg/api"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// The parameters of the function that each kind of source is wrapped in.
var wrapperParameters = map[engine.SourceKind]string{
	engine.CommonJS:     "exports, require, module, __filename, __dirname",
	engine.EventHandler: "event",
	engine.Builtin:      "exports, require, module, host, Promise, Map, Set",
	engine.ESModule:     importsName + ", " + metaName + ", " + defineName,
}

// generated is esbuild's output for one source.
type generated struct {
	kind engine.SourceKind
	code string
	// maps lead from the code back to the source, the last step first.
	maps   []mapping
	module *engine.ModuleShape
}

// lowering is esbuild's output for a text that is no module. The browser and Node wrap it
// differently, and can share it.
type lowering struct {
	text      string
	language  trace.Language
	result    api.TransformResult
	sourceMap *sourceMap
}

func (last *lowering) of(source engine.Source) lowering {
	options := baseOptions(source.Language)
	if source.Kind == engine.Builtin {
		options.Sourcemap, options.KeepNames = api.SourceMapNone, false
		return lowering{result: api.Transform(source.Text, options), sourceMap: &sourceMap{}}
	}
	if last.text != source.Text || last.language != source.Language {
		result := api.Transform(forEsbuild(source.Text), options)
		*last = lowering{source.Text, source.Language, result, &sourceMap{raw: result.Map}}
	}
	return *last
}

func compile(source engine.Source, serial int, last *lowering) (*engine.Script, error) {
	if len(source.Text) > trace.MaxSourceBytes {
		return nil, unmodelled(source, fmt.Sprintf("a file over %d MB", trace.MaxSourceBytes>>20))
	}
	if source.Kind == engine.ESModule {
		return compileModule(source, serial)
	}
	lowered := last.of(source)
	result := lowered.result
	if len(result.Errors) > 0 {
		if !slices.ContainsFunc(result.Errors, func(message api.Message) bool { return strings.HasPrefix(message.Text, "Top-level await") }) {
			return nil, syntaxError(result.Errors, source)
		}
		if source.OrModule {
			return compileModule(source, serial)
		}
		failure := syntaxError(result.Errors, source)
		failure.Reason = trace.Verbatim("await is only valid in async functions and at the top level of an ES module")
		return nil, failure
	}
	script, err := finish(source, serial, generated{kind: source.Kind, code: string(result.Code), maps: []mapping{{sourceMap: lowered.sourceMap}}})
	// What esbuild accepts and goja does not is import, export or import.meta.
	if err != nil && moduleSyntax.Match(result.Code) {
		if source.OrModule {
			return compileModule(source, serial)
		}
		if failure, ok := errors.AsType[*engine.CompileError](err); ok {
			failure.Reason, failure.Unmodelled = trace.Verbatim("import and export are only valid in an ES module"), false
		}
	}
	return script, err
}

func unmodelled(source engine.Source, what string) *engine.CompileError {
	start := newOrigin(source).place(trace.Position{Line: 1, Column: 1})
	problem := trace.Problem{Reason: trace.Verbatim(what + " is not modelled"), Span: trace.Span{File: source.Path, Start: start, End: start}}
	return &engine.CompileError{Problem: problem, Unmodelled: true}
}

func finish(source engine.Source, serial int, output generated) (*engine.Script, error) {
	code := output.code
	parameters, isWrapped := wrapperParameters[output.kind]
	if isWrapped {
		code = "(function (" + parameters + ") {\n" + code + "\n})"
		output.maps[0].addedLines = 1
	}
	script := &engine.Script{
		Serial: serial, Name: fmt.Sprintf("%s#%d", source.Path, serial), Path: source.Path,
		Kind: output.kind, Module: output.module, Members: map[string]bool{},
	}
	places := newLocator(source, code, output.maps)
	script.Locator = places
	program, err := parser.ParseFile(nil, script.Name, code, 0, parser.WithDisableSourceMaps)
	if err != nil {
		return nil, interpreterError(err, source, places)
	}
	body := &program.Body
	if isWrapped {
		body = &program.Body[0].(*ast.ExpressionStatement).Expression.(*ast.FunctionLiteral).Body.List
	}
	rewrite(body, script, places)
	isStrict := output.kind == engine.ESModule || output.kind == engine.Builtin
	if script.Program, err = goja.CompileAST(program, isStrict); err != nil {
		return nil, interpreterError(err, source, places)
	}
	return script, nil
}

// interpreterError explains code that esbuild accepted and goja did not. That is goja's limit more
// often than the user's mistake, so it is never reported as a syntax error.
func interpreterError(err error, source engine.Source, places *locator) *engine.CompileError {
	offset, message := 0, err.Error()
	if list, ok := errors.AsType[parser.ErrorList](err); ok {
		offset, message = list[0].Offset, list[0].Message
	} else if failure, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok {
		offset, message = failure.Offset, failure.Message
	}
	failure := unmodelled(source, "syntax that the interpreter rejects ("+message+")")
	if site := places.between(offset, offset); site != nil {
		failure.Span = site.Span
	}
	return failure
}
