package analysis

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/evanw/esbuild/pkg/api"

	"loop-lsp/internal/project"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// maxPackageBytes is the size of the largest file of a package. React's is above a document's limit.
const maxPackageBytes = 3 << 20

// The parameters of the function that each kind of source is wrapped in.
var wrapperParameters = map[engine.SourceKind]string{
	engine.CommonJS:     "exports, require, module, __filename, __dirname",
	engine.EventHandler: "event",
	engine.Builtin:      "exports, require, module, host, Promise, Map, Set",
	engine.ESModule:     importsName + ", " + metaName + ", " + defineName,
}

// generated is the JavaScript for one source.
type generated struct {
	kind engine.SourceKind
	code string
	// maps lead from the code back to the source, the last step first. Code that is as written has none.
	maps   []mapping
	module *engine.ModuleShape
}

// lowering is esbuild's output for a text that is no module. The browser and Node wrap it
// differently, and can share it.
type lowering struct {
	text      string
	language  trace.Language
	compiler  project.Compiler
	observed  bool
	result    api.TransformResult
	sourceMap *sourceMap
}

// lowerer keeps the latest lowering.
type lowerer struct {
	mutex sync.Mutex
	last  lowering
}

func (lowerer *lowerer) lower(source engine.Source) lowering {
	// A script cannot import the runtime of JSX, and the kind of output does not matter here.
	compiler := source.Compiler
	compiler.JSXRuntime, compiler.ToCommonJS, compiler.RequiresOnImport = "", false, false
	options := forObserving(optionsFor(source.Language, compiler), source)
	if source.Kind == engine.Builtin {
		options.Sourcemap, options.KeepNames = api.SourceMapNone, false
		return lowering{result: api.Transform(source.Text, options), sourceMap: &sourceMap{}}
	}
	lowerer.mutex.Lock()
	defer lowerer.mutex.Unlock()
	last := &lowerer.last
	if last.text != source.Text || last.language != source.Language || last.compiler != compiler || last.observed != source.Observed {
		result := api.Transform(forEsbuild(source.Text), options)
		*last = lowering{source.Text, source.Language, compiler, source.Observed, result, &sourceMap{raw: result.Map}}
	}
	return *last
}

// errNeedsLowering says that code cannot run as it is written.
var errNeedsLowering = errors.New("needs lowering")

func compile(source engine.Source, serial int, lowerer *lowerer) (*engine.Script, error) {
	limit, isInstalled := trace.MaxSourceBytes, project.IsInstalled(source.Path)
	if isInstalled {
		limit = maxPackageBytes
	}
	if len(source.Text) > limit {
		return nil, unmodelled(source, trace.Because("modules.too-large", trace.With{"megabytes": trace.Number(limit >> 20)}))
	}
	mayBeModule := source.OrModule || source.Compiler.ToCommonJS
	// Imports that are elided leave no trace in the output, and still make a module.
	if source.Kind == engine.ESModule || mayBeModule && source.Compiler.ElidesImports && isModule(source.Text, source) {
		return compileModule(source, serial)
	}
	// Most of a package needs nothing from esbuild, which would take half of the time.
	if isInstalled && !source.Observed && source.Kind == engine.CommonJS && source.Language == trace.JavaScript {
		if script, err := finish(source, serial, generated{kind: source.Kind, code: source.Text}); err == nil {
			return script, nil
		}
		if mayBeModule && isModule(source.Text, source) {
			return compileModule(source, serial)
		}
	}
	if source.Generated {
		if script, err := finish(source, serial, generated{kind: source.Kind, code: source.Text}); err == nil {
			return script, nil
		}
	}
	lowered := lowerer.lower(source)
	result := lowered.result
	if len(result.Errors) > 0 {
		failure := syntaxError(result.Errors, source)
		if slices.ContainsFunc(result.Errors, func(message api.Message) bool { return strings.HasPrefix(message.Text, "Top-level await") }) {
			if mayBeModule {
				return compileModule(source, serial)
			}
			failure.Reason = trace.Because("modules.await-in-script", nil)
		}
		return nil, failure
	}
	script, err := finish(source, serial, generated{kind: source.Kind, code: string(result.Code), maps: []mapping{{sourceMap: lowered.sourceMap}}})
	// What esbuild accepts and goja does not is most often import, export or import.meta.
	if failure, ok := errors.AsType[*engine.CompileError](err); ok && isModule(string(result.Code), engine.Source{}) {
		if mayBeModule {
			return compileModule(source, serial)
		}
		failure.Reason, failure.Unmodelled = trace.Because("modules.import-in-script", nil), false
	}
	return script, err
}

func unmodelled(source engine.Source, reason trace.Reason) *engine.CompileError {
	start := newOrigin(source).place(trace.Position{Line: 1, Column: 1})
	return &engine.CompileError{Problem: trace.Problem{Reason: reason, Span: trace.Span{File: source.Path, Start: start, End: start}}, Unmodelled: true}
}

func finish(source engine.Source, serial int, output generated) (*engine.Script, error) {
	code, isAsWritten := output.code, output.maps == nil
	parameters, isWrapped := wrapperParameters[output.kind]
	if output.kind == engine.CommonJS && output.module != nil {
		parameters += ", " + importsName + ", " + loadName + ", " + defineName
	}
	if isWrapped {
		code = "(function (" + parameters + ") {\n" + code + "\n})"
	}
	script := &engine.Script{
		Serial: serial, Name: fmt.Sprintf("%s#%d", source.Path, serial), Path: source.Path,
		Kind: output.kind, Module: output.module,
	}
	places := newLocator(source, code, output.maps)
	if isAsWritten {
		places.origin = origin{start: trace.Position{Line: 0, Column: 1}}
	} else if isWrapped {
		output.maps[0].addedLines = 1
	}
	script.Locator = places
	program, err := parse(script.Name, code)
	if err != nil {
		return nil, interpreterError(err, source, places)
	}
	body := &program.Body
	if isWrapped {
		wrapper, ok := onlyExpression(&ast.BlockStatement{List: program.Body}).(*ast.FunctionLiteral)
		if !ok {
			return nil, errNeedsLowering
		}
		body = &wrapper.Body.List
	}
	facts := &survey{source: source, places: places}
	if isAsWritten && facts.read(program) {
		return nil, errNeedsLowering
	}
	script.Survey = facts
	if output.kind == engine.ClassicScript {
		script.Variables = declaredVariables(program)
	}
	if source.Component {
		moveReactiveStatements(program, script)
	}
	rewrite(body, script, places, source)
	if source.Watched {
		watchTests(program, serial)
	}
	isStrict := output.module != nil || output.kind == engine.Builtin
	if script.Program, err = goja.CompileAST(program, isStrict); err != nil {
		return nil, interpreterError(err, source, places)
	}
	return script, nil
}

func declaredVariables(program *ast.Program) (names []string) {
	for _, declaration := range program.DeclarationList {
		for _, binding := range declaration.List {
			if name := nameOf(binding.Target); name != "" {
				names = append(names, name)
			}
		}
	}
	return names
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
	failure := unmodelled(source, trace.Because("modules.rejected-syntax", trace.With{"complaint": trace.Text(message)}))
	if site := places.between(offset, offset); site != nil {
		failure.Span = site.Span
	}
	return failure
}
