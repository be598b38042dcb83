package analysis

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// showTarget shows the engine the object of an assignment that may be a polyfill: one of a function
// as written, or of a variable to a member of a member.
func (rewriter *rewriter) showTarget(node *ast.AssignExpression) {
	object := objectOf(node.Left)
	if object == nil || node.Operator != token.ASSIGN || rewriter.isBuiltin() {
		return
	}
	switch (*object).(type) {
	case *ast.ThisExpression, *ast.SuperExpression:
		return
	}
	value := node.Right
	if rewriter.helperOf(value) == nameHelper {
		value = value.(*ast.CallExpression).ArgumentList[0]
	}
	switch value.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
	case *ast.Identifier:
		if objectOf(*object) == nil {
			return
		}
	default:
		return
	}
	rewriter.operands = append(rewriter.operands, operand{object, offsetOf(placeOfMember(node.Left)), true})
}
