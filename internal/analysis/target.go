package analysis

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// showTarget shows the engine the object of an assignment that may be a polyfill, or may put a huge
// number into a typed array.
func (rewriter *rewriter) showTarget(node *ast.AssignExpression) {
	if object := objectOf(node.Left); object != nil && (rewriter.mayBePolyfill(node, *object) || mayStoreHugeNumber(node)) {
		rewriter.showObjectOf(node.Left)
	}
}

// showItems does the same for the targets of a pattern or of a loop, whose values are not in sight.
func (rewriter *rewriter) showItems(targets ...ast.Expression) {
	for _, target := range targets {
		if withDefault, ok := target.(*ast.AssignExpression); ok {
			target = withDefault.Left
		}
		if _, isComputed := target.(*ast.BracketExpression); isComputed {
			rewriter.showObjectOf(target)
		}
	}
}

func (rewriter *rewriter) showObjectOf(member ast.Expression) {
	object := objectOf(member)
	if _, isSuper := (*object).(*ast.SuperExpression); !isSuper && !rewriter.isBuiltin() {
		rewriter.operands = append(rewriter.operands, operand{object, offsetOf(placeOfMember(member)), true})
	}
}

// mayBePolyfill finds the assignment of a function as written, or of a variable to a member of a member.
func (rewriter *rewriter) mayBePolyfill(node *ast.AssignExpression, object ast.Expression) bool {
	if _, isThis := object.(*ast.ThisExpression); isThis || node.Operator != token.ASSIGN {
		return false
	}
	value := node.Right
	if rewriter.helperOf(value) == nameHelper {
		value = value.(*ast.CallExpression).ArgumentList[0]
	}
	switch value.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		return true
	case *ast.Identifier:
		return objectOf(object) != nil
	}
	return false
}

// mayStoreHugeNumber spares the common stores whose value is plainly small, or no number.
func mayStoreHugeNumber(node *ast.AssignExpression) bool {
	if _, isComputed := node.Left.(*ast.BracketExpression); !isComputed || isBitwise(node.Operator) {
		return false
	}
	switch value := node.Right.(type) {
	case *ast.NumberLiteral:
		_, isSmall := value.Value.(int64)
		return !isSmall || node.Operator != token.ASSIGN && node.Operator != token.PLUS && node.Operator != token.MINUS
	case *ast.BinaryExpression:
		return node.Operator != token.ASSIGN || !value.Comparison && !isBitwise(value.Operator)
	case *ast.BooleanLiteral, *ast.NullLiteral, *ast.ArrayLiteral, *ast.ObjectLiteral:
		return false
	}
	return true
}

func isBitwise(operator token.Token) bool {
	switch operator {
	case token.AND, token.OR, token.EXCLUSIVE_OR, token.SHIFT_LEFT, token.SHIFT_RIGHT, token.UNSIGNED_SHIFT_RIGHT:
		return true
	}
	return false
}
