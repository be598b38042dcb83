package analysis

import (
	"slices"

	"github.com/dop251/goja/ast"
)

// printingMethods print whenever they are called, unlike console.assert or console.time.
var printingMethods = []string{"log", "info", "warn", "error", "debug", "dir", "table", "trace", "count", "timeEnd", "timeLog"}

// isConsoleCall recognises a call as written. A call through an alias is found when it runs.
func isConsoleCall(node *ast.CallExpression) bool {
	object := objectOf(node.Callee)
	if object == nil {
		return false
	}
	name, ok := (*object).(*ast.Identifier)
	return ok && name.Name == "console" && slices.Contains(printingMethods, nameOf(node.Callee))
}

// forwardedCall returns the console call of a function that does nothing but pass its own arguments
// to the console, and nil for any other function.
func forwardedCall(parameters *ast.ParameterList, body ast.Node) *ast.CallExpression {
	node, ok := onlyExpression(body).(*ast.CallExpression)
	if !ok {
		return nil
	}
	arguments := node.ArgumentList
	if object := objectOf(node.Callee); object != nil && len(arguments) > 0 && (nameOf(node.Callee) == "apply" || nameOf(node.Callee) == "call") {
		if !isConsoleCall(&ast.CallExpression{Callee: *object}) {
			return nil
		}
		arguments = arguments[1:]
	} else if !isConsoleCall(node) {
		return nil
	}
	names := []string{"arguments", nameOf(parameters.Rest)}
	for _, parameter := range parameters.List {
		names = append(names, nameOf(parameter.Target))
	}
	for _, argument := range arguments {
		if spread, ok := argument.(*ast.SpreadElement); ok {
			argument = spread.Expression
		}
		if name, ok := argument.(*ast.Identifier); !ok || !slices.Contains(names, name.Name.String()) {
			return nil
		}
	}
	if len(arguments) == 0 {
		return nil
	}
	return node
}
