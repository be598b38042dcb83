package observe

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"loop-lsp/internal/sim/probe"
)

func negated(branching probe.Branching) probe.Branching {
	branching.Prefers, branching.Enters = !branching.Prefers, !branching.Enters
	return branching
}

func preferring(branching probe.Branching, outcome bool) probe.Branching {
	branching.Prefers = outcome
	return branching
}

// condition visits an expression whose truth is asked, and hands the preferred outcome down to the
// tests that it is made of.
func (observer *observer) condition(expression ast.Expression, branching probe.Branching) ast.Expression {
	switch node := expression.(type) {
	case *ast.UnaryExpression:
		if node.Operator == token.NOT {
			node.Operand = observer.condition(node.Operand, negated(branching))
			return node
		}
	case *ast.BinaryExpression:
		if node.Operator == token.LOGICAL_AND || node.Operator == token.LOGICAL_OR {
			// The left side lets the right one be reached, unless either would do.
			goesOn := node.Operator == token.LOGICAL_AND
			node.Left = observer.condition(node.Left, preferring(branching, goesOn || branching.IsLoop && branching.Prefers))
			node.Right = observer.condition(node.Right, branching)
			return node
		}
		if isComparison(node.Operator) {
			return observer.binary(node, branching)
		}
	}
	added := &probe.Probe{Kind: probe.Test, Branching: branching, Text: textOf(expression)}
	return observer.hook(added, extentOf(expression), observer.expression(expression, probe.Tested))
}

func isComparison(operator token.Token) bool {
	switch operator {
	case token.EQUAL, token.NOT_EQUAL, token.STRICT_EQUAL, token.STRICT_NOT_EQUAL, token.LESS, token.LESS_OR_EQUAL,
		token.GREATER, token.GREATER_OR_EQUAL, token.INSTANCEOF, token.IN:
		return true
	}
	return false
}

// logical visits `a && b`, `a || b` and `a ?? b` where the value is wanted.
func (observer *observer) logical(node *ast.BinaryExpression, use probe.Use) ast.Expression {
	branching := probe.Branching{Prefers: true, IsMinor: isInert(node.Right), Enters: node.Operator == token.LOGICAL_AND}
	if node.Operator == token.COALESCE {
		added := &probe.Probe{Kind: probe.Nullish, Branching: preferring(branching, false)}
		node.Left = observer.hook(added, extentOf(node.Left), observer.value(node.Left))
	} else if node.Operator == token.LOGICAL_OR && use != probe.Dropped && isOperand(node.Left) {
		added := &probe.Probe{Kind: probe.Test, Branching: branching, Text: textOf(node.Left)}
		node.Left = observer.hook(added, extentOf(node.Left), observer.value(node.Left))
	} else {
		node.Left = observer.condition(node.Left, branching)
	}
	node.Right = observer.expression(node.Right, use)
	return node
}

// isOperand reports whether an expression is a value, and no condition of its own.
func isOperand(expression ast.Expression) bool {
	switch expression.(type) {
	case *ast.UnaryExpression, *ast.BinaryExpression:
		return false
	}
	return true
}

func (observer *observer) conditional(node *ast.ConditionalExpression, use probe.Use) ast.Expression {
	// `a?.b` has become `a == null ? void 0 : a.b`.
	skipped, isUnary := node.Consequent.(*ast.UnaryExpression)
	isChain := isUnary && skipped.Operator == token.VOID && isInert(skipped.Operand)
	isMinor := isChain || isInert(node.Consequent) && isInert(node.Alternate)
	node.Test = observer.condition(node.Test, probe.Branching{Prefers: !isChain, IsMinor: isMinor, Enters: !isChain})
	node.Consequent, node.Alternate = observer.expression(node.Consequent, use), observer.expression(node.Alternate, use)
	return node
}

// isInert reports whether an expression plainly runs no call, assignment or await.
func isInert(expression ast.Expression) bool {
	switch node := expression.(type) {
	case *ast.Identifier, *ast.StringLiteral, *ast.NumberLiteral, *ast.BooleanLiteral, *ast.NullLiteral, *ast.ThisExpression:
		return true
	case *ast.DotExpression:
		return isInert(node.Left)
	case *ast.UnaryExpression:
		return node.Operator != token.INCREMENT && node.Operator != token.DECREMENT && isInert(node.Operand)
	case *ast.BinaryExpression:
		return isInert(node.Left) && isInert(node.Right)
	case *ast.ConditionalExpression:
		return isInert(node.Test) && isInert(node.Consequent) && isInert(node.Alternate)
	case *ast.ArrayLiteral:
		return len(node.Value) == 0
	case *ast.ObjectLiteral:
		return len(node.Value) == 0
	case *ast.TemplateLiteral:
		return len(node.Expressions) == 0
	}
	return false
}
