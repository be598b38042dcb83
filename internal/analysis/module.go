package analysis

import (
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/project"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// The parameters of a module's wrapper. engine.ModuleShape says what each is for.
const (
	importsName = "__loopImports"
	metaName    = "__loopMeta"
	defineName  = "__loopDefine"
	loadName    = "__loopLoad"
)

// compileModule takes two passes. The first brings every import and export into one of a few forms.
// Those are then cut out, and the second compiles the rest so that each imported name reads a
// property of an object of getters, which keeps bindings live.
func compileModule(source engine.Source, serial int) (*engine.Script, error) {
	options := optionsFor(source.Language, source.Compiler)
	options.Format, options.Charset = api.FormatESModule, api.CharsetUTF8
	options.Supported = map[string]bool{"template-literal": false}
	first := api.Transform(forEsbuild(source.Text)+"\nexport {}", options)
	if len(first.Errors) > 0 {
		return nil, syntaxError(first.Errors, source)
	}
	firstMap := &sourceMap{raw: first.Map}
	reader := moduleReader{
		places: newLocator(source, string(first.Code), []mapping{{sourceMap: firstMap}}),
		shape:  &engine.ModuleShape{MayImportTypes: source.Language == trace.TypeScript || source.Language == trace.TSX},
	}
	reader.readAll()
	reader.shape.HasExports = len(reader.getters) > 0

	options = forObserving(optionsFor(trace.JavaScript, project.Compiler{}), source)
	options.Define = map[string]string{}
	for _, binding := range reader.shape.Imports {
		options.Define[binding.Local] = importsName + "." + binding.Local
	}
	getters := "{" + strings.Join(reader.getters, ", ") + "}"
	output := generated{kind: engine.CommonJS, module: reader.shape}
	var second api.TransformResult
	if source.Compiler.ToCommonJS {
		second = api.Transform(defineName+"("+getters+");\n"+reader.body(true), withoutImportMeta(options))
	}
	// CommonJS has neither a top-level await nor import.meta, so a file with one is run by some other tool.
	isMeta := func(warning api.Message) bool { return warning.ID == "empty-import-meta" }
	if !source.Compiler.ToCommonJS || len(second.Errors) > 0 || slices.ContainsFunc(second.Warnings, isMeta) {
		output.kind, options.Define["import.meta"] = engine.ESModule, metaName
		second = api.Transform(defineName+"(async function () { await "+getters+";\n"+reader.body(false)+"\n});", options)
	}
	if len(second.Errors) > 0 {
		return nil, unmodelled(source, trace.Because("modules.rejected-syntax", trace.With{"complaint": trace.Text(second.Errors[0].Text)}))
	}
	output.code, output.maps = string(second.Code), []mapping{{sourceMap: &sourceMap{raw: second.Map}}, {sourceMap: firstMap, addedLines: 1}}
	return finish(source, serial, output)
}

// moduleReader parses the import and export statements that esbuild has printed. There, each
// statement starts a line and ends in a semicolon, and with templates lowered no literal spans lines.
type moduleReader struct {
	places     *locator
	shape      *engine.ModuleShape
	getters    []string
	statements []moduleStatement
}

type moduleStatement struct {
	start, end int
	// specifier indexes the shape's, and is negative for a list of exports.
	specifier int
}

const quoted = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`

var (
	statementPattern = lazy.Regexp(`^(?:import|export) (?:[^;"']|` + quoted + `)*;`)
	statementToken   = lazy.Regexp(quoted + `|[{},*;:]|[^\s{},*;:"']+`)
)

func (reader *moduleReader) readAll() {
	code := reader.places.code
	for _, start := range reader.places.lineStarts {
		if !strings.HasPrefix(code[start:], "import ") && !strings.HasPrefix(code[start:], "export ") {
			continue
		}
		text := statementPattern().FindString(code[start:])
		statement := moduleStatement{start: start, end: start + len(text)}
		if text != "" && !reader.isInComment(statement) {
			statement.specifier = reader.read(statementToken().FindAllString(text, -1), statement)
			reader.statements = append(reader.statements, statement)
		}
	}
}

// isInComment allows for the few comments that esbuild keeps. The source map leads all of one to a
// single place. The list of exports has no place, and comes last.
func (reader *moduleReader) isInComment(statement moduleStatement) bool {
	before, after := reader.places.code[:statement.start], reader.places.code[statement.end:]
	if strings.LastIndex(before, "/*") <= strings.LastIndex(before, "*/") && !strings.Contains(before, "/*/") || !strings.Contains(after, "*/") {
		return false
	}
	start, _ := reader.places.original(statement.start)
	end, _ := reader.places.original(statement.end - 1)
	return start == end
}

// read takes the tokens of one statement, and returns the index of its specifier:
//
//	import "m";  import a, * as b from "m";  import a, { b, c as d } from "m" with { type: "json" };
//	export * from "m";  export { a, b as c };
func (reader *moduleReader) read(tokens []string, statement moduleStatement) int {
	isImport, tokens := tokens[0] == "import", tokens[1:]
	var pairs [][2]string
	for isInBraces := false; tokens[0] != ";" && (isInBraces || !isQuoted(tokens[0])); tokens = tokens[1:] {
		switch name := tokens[0]; {
		case name == "{" || name == "}":
			isInBraces = name == "{"
		case name == "," || !isInBraces && name == "from" && isQuoted(tokens[1]):
		case tokens[1] == "as":
			pairs, tokens = append(pairs, [2]string{name, tokens[2]}), tokens[2:]
		case isInBraces || name == "*":
			pairs = append(pairs, [2]string{name, name})
		default:
			pairs = append(pairs, [2]string{"default", name})
		}
	}
	if tokens[0] == ";" {
		for _, pair := range pairs {
			reader.getters = append(reader.getters, "["+strconv.Quote(unquote(pair[1]))+"]: () => "+pair[0])
		}
		return -1
	}
	shape, index := reader.shape, reader.specifier(tokens, statement)
	if !isImport {
		shape.StarExports = append(shape.StarExports, index)
		return index
	}
	for _, pair := range pairs {
		shape.Imports = append(shape.Imports, engine.Import{Name: unquote(pair[0]), Local: pair[1], Specifier: index})
	}
	return index
}

// specifier takes the tokens from the quoted name on.
func (reader *moduleReader) specifier(tokens []string, statement moduleStatement) int {
	shape, places, literal := reader.shape, reader.places, tokens[0]
	specifier := engine.Specifier{Text: unquote(literal), Importer: places.path}
	if key := slices.IndexFunc(tokens[1:], func(token string) bool { return unquote(token) == "type" }); key >= 0 && tokens[1] == "with" && tokens[key+2] == ":" {
		specifier.Type = unquote(tokens[key+3])
	}
	isSame := func(known engine.Specifier) bool { return known.Text == specifier.Text && known.Type == specifier.Type }
	if index := slices.IndexFunc(shape.Specifiers, isSame); index >= 0 {
		return index
	}
	offset := statement.start + strings.LastIndex(places.code[statement.start:statement.end], literal)
	specifier.Span = func() trace.Span {
		// The import of JSX's runtime is nowhere in the source.
		start, isWritten := places.original(offset)
		if !isWritten {
			start = places.origin.start
		}
		return trace.Span{File: places.path, Start: start, End: trace.Position{Line: start.Line, Column: start.Column + utf16Length(literal)}}
	}
	shape.Specifiers = append(shape.Specifiers, specifier)
	return len(shape.Specifiers) - 1
}

// body is the code without the statements, with every line in its place. As CommonJS, an import
// loads its file where it stands, as in tsc's output.
func (reader *moduleReader) body(loadsInPlace bool) string {
	var body strings.Builder
	code, from := reader.places.code, 0
	for _, statement := range reader.statements {
		body.WriteString(code[from:statement.start])
		if loadsInPlace && statement.specifier >= 0 {
			body.WriteString(loadName + "(" + strconv.Itoa(statement.specifier) + ");")
		}
		body.WriteString(strings.Repeat("\n", strings.Count(code[statement.start:statement.end], "\n")))
		from = statement.end
	}
	return body.String() + code[from:]
}

func isQuoted(token string) bool { return token[0] == '"' || token[0] == '\'' }

func unquote(token string) string {
	if !isQuoted(token) {
		return token
	}
	if text, err := strconv.Unquote(token); err == nil {
		return text
	}
	return token[1 : len(token)-1]
}
