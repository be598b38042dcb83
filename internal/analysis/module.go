package analysis

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// The parameters of a module's wrapper.
const (
	importsName = "__loopImports"
	metaName    = "__loopMeta"
	defineName  = "__loopDefine"
)

// These patterns read esbuild's output and never the user's text. There, each top-level statement
// starts a line and ends in a semicolon, and with templates lowered no literal spans lines.
const quoted = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`

var (
	moduleSyntax    = regexp.MustCompile(`(?m)^(?:import|export) |\bimport\.meta\b`)
	moduleStatement = regexp.MustCompile(`(?m)^(?:import|export) (?:[^;"']|` + quoted + `)*;`)
	statementToken  = regexp.MustCompile(quoted + `|[{},*;]|[^\s{},*;"']+`)
)

// compileModule takes two passes. The first brings every import and export into one of a few forms.
// Those are then cut out, and the second compiles the rest as the body of an async function in which
// each imported name reads a property of an object of getters, so that bindings stay live.
func compileModule(source engine.Source, serial int) (*engine.Script, error) {
	options := baseOptions(source.Language)
	options.Format, options.Charset = api.FormatESModule, api.CharsetUTF8
	options.Supported = map[string]bool{"template-literal": false}
	first := api.Transform(forEsbuild(source.Text)+"\nexport {}", options)
	if len(first.Errors) > 0 {
		return nil, syntaxError(first.Errors, source)
	}

	reader := moduleReader{shape: &engine.ModuleShape{MayImportTypes: source.Language == trace.TypeScript || source.Language == trace.TSX}}
	body := moduleStatement.ReplaceAllStringFunc(string(first.Code), func(statement string) string {
		reader.read(statementToken.FindAllString(statement, -1))
		return strings.Repeat("\n", strings.Count(statement, "\n"))
	})

	options = baseOptions(trace.JavaScript)
	options.Define = map[string]string{"import.meta": metaName}
	for _, binding := range reader.shape.Imports {
		options.Define[binding.Local] = importsName + "." + binding.Local
	}
	second := api.Transform(defineName+"(async function () { await {"+strings.Join(reader.getters, ", ")+"};\n"+body+"\n});", options)
	if len(second.Errors) > 0 {
		return nil, unmodelled(source, "this module's syntax ("+second.Errors[0].Text+")")
	}
	maps := []mapping{{sourceMap: &sourceMap{raw: second.Map}}, {sourceMap: &sourceMap{raw: first.Map}, addedLines: 1}}
	return finish(source, serial, generated{kind: engine.ESModule, code: string(second.Code), maps: maps, module: reader.shape})
}

type moduleReader struct {
	shape   *engine.ModuleShape
	getters []string
}

// read takes the tokens of one statement:
//
//	import "m";  import a, * as b from "m";  import a, { b, c as d } from "m" with { … };
//	export * from "m";  export { a, b as c };
func (reader *moduleReader) read(tokens []string) {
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
		return
	}
	shape, specifier := reader.shape, unquote(tokens[0])
	index := slices.Index(shape.Specifiers, specifier)
	if index < 0 {
		index, shape.Specifiers = len(shape.Specifiers), append(shape.Specifiers, specifier)
	}
	if !isImport {
		shape.StarExports = append(shape.StarExports, index)
		return
	}
	for _, pair := range pairs {
		shape.Imports = append(shape.Imports, engine.Import{Name: unquote(pair[0]), Local: pair[1], Specifier: index})
	}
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
