package analysis

import (
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/evanw/esbuild/pkg/api"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/sim/engine"
)

// survey implements engine.Survey. Few scripts are ever asked, so it parses one again for that,
// rather than keep its tree or make every edit pay.
type survey struct {
	source engine.Source
	places *locator
	// mutex is held while a part of the rest is worked out, since models that run at once share a script.
	mutex sync.Mutex
	// names holds the identifiers, and whether each is ever the operand of typeof.
	names map[string]bool
	// settings gives the X of each `process.env.X`, by the offset of `process`. It is empty for a bare process.env.
	settings map[int]string
	exports  *engine.CommonJSExports
	declares *bool
	// effects is keyed by the offset at which a function starts.
	effects map[int]*engine.Effects
}

// read fills the survey in from the tree of the code, and reports whether that has an async function.
func (survey *survey) read(program *ast.Program) (hasAsync bool) {
	survey.names, survey.settings = map[string]bool{}, map[int]string{}
	exports := newExportFinder(survey.places.code)
	inspect(program, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Identifier:
			if _, isKnown := survey.names[node.Name.String()]; !isKnown {
				survey.names[node.Name.String()] = false
			}
		case *ast.UnaryExpression:
			if name, ok := node.Operand.(*ast.Identifier); ok && node.Operator == token.TYPEOF {
				survey.names[name.Name.String()] = true
			}
		case *ast.DotExpression, *ast.BracketExpression:
			holder, name := memberOf(node)
			if process, member := memberOf(holder); member == "env" && isIdentifier(process, "process") {
				survey.settings[offsetOf(process.Idx0())] = name
			} else if name == "env" && isIdentifier(holder, "process") && survey.settings[offsetOf(holder.Idx0())] == "" {
				survey.settings[offsetOf(holder.Idx0())] = ""
			}
		case *ast.FunctionLiteral:
			hasAsync = hasAsync || node.Async
		case *ast.ArrowFunctionLiteral:
			hasAsync = hasAsync || node.Async
		default:
			exports.see(node)
		}
	})
	if survey.places.maps == nil {
		survey.exports = exports.result()
	}
	return hasAsync
}

// memberOf parts `holder.name` and `holder['name']`.
func memberOf(node ast.Node) (holder ast.Expression, name string) {
	switch node := node.(type) {
	case *ast.DotExpression:
		return node.Left, node.Identifier.Name.String()
	case *ast.BracketExpression:
		if key, ok := node.Member.(*ast.StringLiteral); ok {
			return node.Left, key.Value.String()
		}
		return node.Left, ""
	}
	return nil, ""
}

func (survey *survey) complete() {
	survey.mutex.Lock()
	defer survey.mutex.Unlock()
	if survey.names == nil {
		program, _ := parse("", survey.places.code)
		survey.read(program)
	}
}

func (survey *survey) Uses(name string) (isUsed, isTested bool) {
	survey.complete()
	isTested, isUsed = survey.names[name]
	return isUsed, isTested
}

func (survey *survey) SettingAt(frame goja.StackFrame) (name string, isRead bool) {
	survey.complete()
	name, isRead = survey.settings[survey.places.offset(frame.Position())]
	return name, isRead
}

// Exports reads the text as written where it can: esbuild drops and reshapes what Node looks for.
func (survey *survey) Exports() *engine.CommonJSExports {
	survey.mutex.Lock()
	defer survey.mutex.Unlock()
	if survey.exports != nil {
		return survey.exports
	}
	code := "(function () {\n" + forEsbuild(survey.source.Text) + "\n})"
	program, err := parse("", code)
	if err != nil {
		code = survey.places.code
		program, _ = parse("", code)
	}
	exports := newExportFinder(code)
	inspect(program, exports.see)
	survey.exports = exports.result()
	survey.exports.MayLackSome = err != nil
	return survey.exports
}

var declareKeyword = lazy.Regexp(`\bdeclare\b`)

// Declares asks the parser, since its output keeps nothing of a declaration: the word is code, and
// no part of a comment or a string, if nonsense in its place breaks the file.
func (survey *survey) Declares() bool {
	survey.mutex.Lock()
	defer survey.mutex.Unlock()
	if survey.declares == nil {
		source := survey.source
		spoilt := declareKeyword().ReplaceAllLiteralString(source.Text, "%%%")
		options := optionsFor(source.Language, source.Compiler)
		options.Supported = nil
		survey.declares = new(spoilt != source.Text && len(api.Transform(spoilt, options).Errors) > 0)
	}
	return *survey.declares
}
