package analysis

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"loop-lsp/internal/sim/engine"
)

// exportFinder finds the named exports of a CommonJS file as Node does. Node does not run the file
// for that: it knows a few forms, wherever they stand and whatever `exports` means there.
type exportFinder struct {
	code string
	engine.CommonJSExports
	// required gives the specifier of each `var name = require(specifier)`.
	required map[string]string
}

func newExportFinder(code string) *exportFinder {
	return &exportFinder{code: code, required: map[string]string{}}
}

func (finder *exportFinder) result() *engine.CommonJSExports {
	slices.Sort(finder.Names)
	return &engine.CommonJSExports{Names: slices.Compact(finder.Names), Reexports: finder.Reexports}
}

func isModuleExports(node ast.Node) bool {
	holder, name := memberOf(node)
	return name == "exports" && isIdentifier(holder, "module")
}

func isExports(node ast.Node) bool { return isIdentifier(node, "exports") || isModuleExports(node) }

// requiredBy gives the specifier of an expression that starts with require('specifier').
func requiredBy(node ast.Node) string {
	call, isCall := node.(*ast.CallExpression)
	if holder, _ := memberOf(node); holder != nil {
		return requiredBy(holder)
	} else if !isCall {
		return ""
	}
	if len(call.ArgumentList) == 1 && isIdentifier(call.Callee, "require") {
		if specifier, ok := call.ArgumentList[0].(*ast.StringLiteral); ok {
			return specifier.Value.String()
		}
	}
	return requiredBy(call.Callee)
}

func (finder *exportFinder) reexport(specifier string) {
	if specifier != "" {
		finder.Reexports = append(finder.Reexports, specifier)
	}
}

func (finder *exportFinder) see(node ast.Node) {
	switch node := node.(type) {
	case *ast.AssignExpression:
		if holder, name := memberOf(node.Left); node.Operator == token.ASSIGN && name != "" && isExports(holder) {
			finder.Names = append(finder.Names, name)
		} else if node.Operator == token.ASSIGN && isModuleExports(node.Left) {
			finder.Reexports = nil
			finder.reexport(requiredBy(node.Right))
			if literal, ok := node.Right.(*ast.ObjectLiteral); ok {
				finder.seeLiteral(literal)
			}
		}
	case *ast.Binding:
		value := node.Initializer
		if call, ok := value.(*ast.CallExpression); ok && len(call.ArgumentList) > 0 && isIdentifier(call.Callee, "_interopRequireWildcard") {
			value = call.ArgumentList[0]
		}
		if specifier := requiredBy(value); specifier != "" {
			finder.required[nameOf(node.Target)] = specifier
		}
	case *ast.CallExpression:
		finder.seeCall(node)
	}
}

// seeLiteral reads `module.exports = { … }`, and gives up after the first value that is more than a word.
func (finder *exportFinder) seeLiteral(literal *ast.ObjectLiteral) {
	for _, property := range literal.Value {
		switch property := property.(type) {
		case *ast.PropertyShort:
			finder.Names = append(finder.Names, property.Name.Name.String())
		case *ast.SpreadElement:
			finder.reexport(requiredBy(property.Expression))
		case *ast.PropertyKeyed:
			first, _ := utf8.DecodeRuneInString(finder.code[offsetOf(property.Value.Idx0()):])
			startsWithWord := unicode.IsLetter(first) || first == '_' || first == '$'
			method, isMethod := property.Value.(*ast.FunctionLiteral)
			isMethod = isMethod && property.Kind == ast.PropertyKindMethod && !method.Async && !method.Generator
			if property.Computed || !isMethod && (property.Kind != ast.PropertyKindValue || !startsWithWord) {
				return
			}
			finder.Names = append(finder.Names, nameOf(property.Key))
			switch property.Value.(type) {
			case *ast.Identifier, *ast.BooleanLiteral, *ast.NullLiteral, *ast.ThisExpression:
			default:
				return
			}
		}
	}
}

// seeCall knows what TypeScript and Babel make of an export.
func (finder *exportFinder) seeCall(call *ast.CallExpression) {
	arguments := call.ArgumentList
	holder, _ := memberOf(call.Callee)
	switch name := nameOf(call.Callee); {
	case name == "defineProperty" && len(arguments) == 3 && isIdentifier(holder, "Object") && isExports(arguments[0]):
		if key, ok := arguments[1].(*ast.StringLiteral); ok && isPlainDescriptor(arguments[2]) {
			finder.Names = append(finder.Names, key.Value.String())
		}
	case (name == "__exportStar" || name == "__export") && len(arguments) > 0:
		finder.reexport(requiredBy(arguments[0]))
	case name == "forEach":
		if keys, ok := holder.(*ast.CallExpression); ok && nameOf(keys.Callee) == "keys" && len(keys.ArgumentList) == 1 {
			finder.reexport(finder.required[nameOf(keys.ArgumentList[0])])
		}
	}
}

// isPlainDescriptor accepts a value, and a getter that only reads a variable or its member.
func isPlainDescriptor(node ast.Expression) bool {
	literal, ok := node.(*ast.ObjectLiteral)
	return ok && slices.ContainsFunc(literal.Value, func(property ast.Property) bool {
		keyed, ok := property.(*ast.PropertyKeyed)
		if !ok {
			return false
		}
		getter, isFunction := keyed.Value.(*ast.FunctionLiteral)
		if !isFunction || nameOf(keyed.Key) != "get" {
			return nameOf(keyed.Key) == "value"
		}
		returned := onlyExpression(getter.Body)
		if holder, _ := memberOf(returned); holder != nil {
			returned = holder
		}
		_, isVariable := returned.(*ast.Identifier)
		return isVariable
	})
}
