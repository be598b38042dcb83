package analysis

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"loop-lsp/internal/sim/engine"
)

// loop rewrites a for, while or do loop whose head has been visited.
func (rewriter *rewriter) loop(at file.Idx, body *ast.Statement, test, update ast.Expression) {
	found, isCounting := findCounting(*body, test, update)
	rewriter.statement(body)
	if isCounting && !rewriter.isBuiltin() {
		*body = &ast.BlockStatement{LeftBrace: at, List: append(found.jump(at), *body), RightBrace: at}
	}
	rewriter.countTurns(at, body, update == nil || !isPlain(test))
}

func (rewriter *rewriter) countTurns(at file.Idx, body *ast.Statement, isOpen bool) {
	rewriter.noteBranch()
	kind := engine.CountedLoopMark
	if isOpen {
		kind = engine.OpenLoopMark
	}
	mark := rewriter.addMark(kind, extent{offsetOf(at), offsetOf(at)})
	*body = &ast.BlockStatement{LeftBrace: at, List: append(rewriter.withStep(nil, mark, at), *body), RightBrace: at}
}

// counting is a loop that only counts up to a fixed bound, as lessons write to block the thread:
// `for (…; i < n; i++) {}`, `while (i < n) i++` and `for (…; i < n; i++) total += i`.
type counting struct {
	counter, total *ast.Identifier
	bound, addend  ast.Expression
	// endsAtMultiple is set for `while (i % n)`, with which lessons split such work into pieces.
	endsAtMultiple bool
}

func findCounting(body ast.Statement, test, update ast.Expression) (found counting, ok bool) {
	if update == nil {
		update = onlyEffect(body)
	} else if !isEmpty(body) {
		if found.total, found.addend = addition(onlyEffect(body)); found.total == nil {
			return found, false
		}
	}
	comparison, ok := withoutComparisonToZero(test).(*ast.BinaryExpression)
	if !ok || comparison.Operator != token.LESS && comparison.Operator != token.LESS_OR_EQUAL && comparison.Operator != token.REMAINDER {
		return found, false
	}
	counter, stride := addition(update)
	if one, ok := stride.(*ast.NumberLiteral); !ok || one.Literal != "1" || !isVariable(comparison.Left, counter) {
		return found, false
	}
	found.counter, found.bound, found.endsAtMultiple = counter, comparison.Right, comparison.Operator == token.REMAINDER
	if isVariable(found.addend, counter) {
		found.addend = nil
	}
	return found, !isVariable(counter, found.total) && found.isConstant(found.bound) && (found.addend == nil || found.isConstant(found.addend))
}

// withoutComparisonToZero gives the remainder in `i % n !== 0`, and any other test as it is.
func withoutComparisonToZero(test ast.Expression) ast.Expression {
	if comparison, ok := test.(*ast.BinaryExpression); ok && (comparison.Operator == token.NOT_EQUAL || comparison.Operator == token.STRICT_NOT_EQUAL) {
		remainder, isBinary := comparison.Left.(*ast.BinaryExpression)
		if zero, isNumber := comparison.Right.(*ast.NumberLiteral); isBinary && isNumber && remainder.Operator == token.REMAINDER && zero.Literal == "0" {
			return remainder
		}
	}
	return test
}

// jump makes the first turn go to just before the bound. The loop finishes by itself.
func (loop counting) jump(at file.Idx) []ast.Statement {
	assign := func(variable *ast.Identifier, value ast.Expression) ast.Statement {
		return &ast.ExpressionStatement{Expression: &ast.AssignExpression{Operator: token.ASSIGN, Left: variable, Right: value}}
	}
	bound := loop.bound
	if loop.endsAtMultiple {
		compute := func(left ast.Expression, operator token.Token, right ast.Expression) ast.Expression {
			return &ast.BinaryExpression{Operator: operator, Left: left, Right: right}
		}
		// i + (n - i % n) % n, which also holds for a negative i.
		rest := compute(bound, token.MINUS, compute(loop.counter, token.REMAINDER, bound))
		bound = compute(loop.counter, token.PLUS, compute(rest, token.REMAINDER, bound))
	}
	skip := hookCall(engine.SkipHook, at, loop.counter, bound)
	if loop.total == nil {
		return []ast.Statement{assign(loop.counter, skip)}
	}
	if skip.ArgumentList = append(skip.ArgumentList, loop.total); loop.addend != nil {
		skip.ArgumentList = append(skip.ArgumentList, loop.addend)
	}
	return []ast.Statement{assign(loop.counter, skip), assign(loop.total, hookCall(engine.TotalHook, at))}
}

// onlyEffect returns the expression that is all there is to a loop's body, or nil.
func onlyEffect(body ast.Statement) ast.Expression {
	if block, ok := body.(*ast.BlockStatement); ok && len(block.List) == 1 {
		body = block.List[0]
	}
	if statement, ok := body.(*ast.ExpressionStatement); ok {
		return statement.Expression
	}
	return nil
}

func isEmpty(body ast.Statement) bool {
	if block, ok := body.(*ast.BlockStatement); ok {
		return len(block.List) == 0
	}
	_, ok := body.(*ast.EmptyStatement)
	return ok
}

// addition takes `x++`, `x += y` and `x = x + y` apart. It returns nils for anything else.
func addition(expression ast.Expression) (*ast.Identifier, ast.Expression) {
	switch node := expression.(type) {
	case *ast.UnaryExpression:
		if variable, ok := node.Operand.(*ast.Identifier); ok && node.Operator == token.INCREMENT {
			return variable, &ast.NumberLiteral{Idx: node.Idx, Literal: "1", Value: int64(1)}
		}
	case *ast.AssignExpression:
		variable, ok := node.Left.(*ast.Identifier)
		if ok && node.Operator == token.PLUS {
			return variable, node.Right
		}
		if sum, isBinary := node.Right.(*ast.BinaryExpression); isBinary && node.Operator == token.ASSIGN && sum.Operator == token.PLUS && isVariable(sum.Left, variable) {
			return variable, sum.Right
		}
	}
	return nil, nil
}

func isVariable(node ast.Expression, variable *ast.Identifier) bool {
	name, ok := node.(*ast.Identifier)
	return ok && variable != nil && name.Name == variable.Name
}

// isConstant reports whether an expression is arithmetic on numbers and on variables that the loop leaves alone.
func (loop counting) isConstant(node ast.Expression) bool {
	switch node := node.(type) {
	case *ast.NumberLiteral:
		_, isInteger := node.Value.(int64)
		_, isFloat := node.Value.(float64)
		return isInteger || isFloat
	case *ast.Identifier:
		return !isVariable(node, loop.counter) && !isVariable(node, loop.total)
	case *ast.BinaryExpression:
		return loop.isConstant(node.Left) && loop.isConstant(node.Right)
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
