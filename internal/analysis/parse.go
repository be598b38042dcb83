package analysis

import (
	"reflect"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
)

// importCallee takes the place of the keyword in import(), which goja cannot parse. It is as long,
// so that nothing moves.
const importCallee = "$impo$"

// parse gives goja's tree of some code, in which import() is a call of importCallee.
func parse(name, code string) (*ast.Program, error) {
	const keyword = "import("
	// Renaming does no harm to the syntax of a string or a method, so the tree can tell which is which.
	program, err := parser.ParseFile(nil, name, strings.ReplaceAll(code, keyword, importCallee+"("), 0, parser.WithDisableSourceMaps)
	candidates := strings.Count(code, keyword)
	if err != nil || candidates == 0 {
		return program, err
	}
	renamed := []byte(code)
	inspect(program, func(node ast.Node) {
		if call, ok := node.(*ast.CallExpression); ok && isImportCall(call) {
			copy(renamed[offsetOf(call.Callee.Idx0()):], importCallee)
			candidates--
		}
	})
	if candidates == 0 {
		return program, nil
	}
	return parser.ParseFile(nil, name, renamed, 0, parser.WithDisableSourceMaps)
}

func isImportCall(call *ast.CallExpression) bool { return isIdentifier(call.Callee, importCallee) }

func isIdentifier(node ast.Node, name string) bool {
	identifier, ok := node.(*ast.Identifier)
	return ok && identifier.Name.String() == name
}

// inspect shows see each node of a tree, parents first. goja has no walk of its own.
func inspect(program *ast.Program, see func(ast.Node)) {
	inspectValue(reflect.ValueOf(program.Body), see, func(ast.Node) {})
}

// A function lists its variables a second time.
var declarationList = reflect.TypeFor[[]*ast.VariableDeclaration]()

// inspectValue also shows leave each node, after its children.
func inspectValue(value reflect.Value, see, leave func(ast.Node)) {
	switch value.Kind() {
	case reflect.Pointer:
		if !value.IsNil() {
			if node, ok := value.Interface().(ast.Node); ok {
				see(node)
				defer leave(node)
			}
			inspectValue(value.Elem(), see, leave)
		}
	case reflect.Interface:
		// The value of a number's literal is no part of the tree.
		if value.Type().NumMethod() > 0 {
			inspectValue(value.Elem(), see, leave)
		}
	case reflect.Struct:
		for index := range value.NumField() {
			inspectValue(value.Field(index), see, leave)
		}
	case reflect.Slice:
		for index := 0; index < value.Len() && value.Type() != declarationList; index++ {
			inspectValue(value.Index(index), see, leave)
		}
	}
}
