package analysis

import (
	"slices"

	"github.com/dop251/goja/ast"

	"loop-lsp/internal/sim/engine"
)

// moveReactiveStatements puts Svelte's `$:` statements where they first run, after the rest of the
// script. Assigning to a variable there declares it.
func moveReactiveStatements(program *ast.Program, script *engine.Script) {
	inspect(program, func(node ast.Node) {
		block, ok := node.(*ast.BlockStatement)
		if !ok {
			return
		}
		var plain, reactive []ast.Statement
		for _, statement := range block.List {
			if labelled, ok := statement.(*ast.LabelledStatement); ok && labelled.Label.Name == "$" {
				reactive = append(reactive, statement)
				script.HasReactiveStatements = true
				if assignment, ok := onlyExpression(labelled.Statement).(*ast.AssignExpression); ok {
					script.Variables = append(script.Variables, namesIn(assignment.Left)...)
				}
			} else {
				plain = append(plain, statement)
			}
		}
		block.List = slices.Concat(plain, reactive)
	})
}

func namesIn(target ast.Node) (names []string) {
	switch target := target.(type) {
	case *ast.Identifier:
		return []string{target.Name.String()}
	case *ast.PropertyShort:
		return namesIn(&target.Name)
	case *ast.PropertyKeyed:
		return namesIn(target.Value)
	case *ast.ObjectPattern:
		for _, property := range target.Properties {
			names = append(names, namesIn(property)...)
		}
	case *ast.ArrayPattern:
		for _, element := range target.Elements {
			names = append(names, namesIn(element)...)
		}
	}
	return names
}
