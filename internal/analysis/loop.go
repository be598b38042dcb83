package analysis

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"loop-lsp/internal/sim/engine"
)

// loop rewrites a for, while or do loop whose head has been visited.
func (rewriter *rewriter) loop(at file.Idx, body *ast.Statement, test, update ast.Expression) {
	counter, bound := emptyCount(*body, test, update)
	rewriter.statement(body)
	if counter != nil && !rewriter.isBuiltin() {
		// The first turn jumps to just before the bound, and the loop finishes by itself.
		jump := &ast.AssignExpression{Operator: token.ASSIGN, Left: counter, Right: hookCall(engine.SkipHook, at, counter, bound)}
		*body = &ast.BlockStatement{LeftBrace: at, List: []ast.Statement{&ast.ExpressionStatement{Expression: jump}, *body}, RightBrace: at}
	}
	rewriter.countTurns(at, body, update == nil || !isPlain(test))
}

func (rewriter *rewriter) countTurns(at file.Idx, body *ast.Statement, isOpen bool) {
	kind := engine.CountedLoopMark
	if isOpen {
		kind = engine.OpenLoopMark
	}
	mark := rewriter.addMark(kind, extent{offsetOf(at), offsetOf(at)})
	*body = &ast.BlockStatement{LeftBrace: at, List: append(rewriter.withStep(nil, mark, at), *body), RightBrace: at}
}

// emptyCount recognises a loop that only counts up to a fixed bound, as lessons write to block the
// thread: `for (…; i < n; i++) {}` and `while (i < n) i++`.
func emptyCount(body ast.Statement, test, update ast.Expression) (counter *ast.Identifier, bound ast.Expression) {
	if update == nil {
		update = onlyExpression(body)
		if block, ok := body.(*ast.BlockStatement); ok && len(block.List) == 1 {
			body = block.List[0]
		}
		if _, ok := body.(*ast.ExpressionStatement); !ok {
			return nil, nil
		}
	} else if !isEmpty(body) {
		return nil, nil
	}
	comparison, ok := test.(*ast.BinaryExpression)
	if !ok || comparison.Operator != token.LESS && comparison.Operator != token.LESS_OR_EQUAL {
		return nil, nil
	}
	counter, ok = comparison.Left.(*ast.Identifier)
	if !ok || !increments(update, counter) || !isConstant(comparison.Right, counter) {
		return nil, nil
	}
	return counter, comparison.Right
}

func isEmpty(body ast.Statement) bool {
	if block, ok := body.(*ast.BlockStatement); ok {
		return len(block.List) == 0
	}
	_, ok := body.(*ast.EmptyStatement)
	return ok
}

func increments(update ast.Expression, counter *ast.Identifier) bool {
	isCounter := func(node ast.Expression) bool {
		name, ok := node.(*ast.Identifier)
		return ok && name.Name == counter.Name
	}
	switch node := update.(type) {
	case *ast.UnaryExpression:
		return node.Operator == token.INCREMENT && isCounter(node.Operand)
	case *ast.AssignExpression:
		one, ok := node.Right.(*ast.NumberLiteral)
		return ok && node.Operator == token.PLUS && one.Literal == "1" && isCounter(node.Left)
	}
	return false
}

// isConstant reports whether an expression is arithmetic on numbers and on variables other than counter.
func isConstant(node ast.Expression, counter *ast.Identifier) bool {
	switch node := node.(type) {
	case *ast.NumberLiteral:
		_, isInteger := node.Value.(int64)
		_, isFloat := node.Value.(float64)
		return isInteger || isFloat
	case *ast.Identifier:
		return node.Name != counter.Name
	case *ast.BinaryExpression:
		return isConstant(node.Left, counter) && isConstant(node.Right, counter)
	}
	return false
}

// isPlain reports whether a loop's test is sure to make no call, and so not to read the clock.
func isPlain(node ast.Expression) bool {
	switch node := node.(type) {
	case *ast.NumberLiteral, *ast.Identifier:
		return true
	case *ast.DotExpression:
		return isPlain(node.Left)
	case *ast.BinaryExpression:
		return isPlain(node.Left) && isPlain(node.Right)
	}
	return false
}
