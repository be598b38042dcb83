package analysis

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"loop-lsp/internal/sim/engine"
)

var comparisons = []token.Token{
	token.EQUAL, token.NOT_EQUAL, token.STRICT_EQUAL, token.STRICT_NOT_EQUAL, token.LESS, token.LESS_OR_EQUAL, token.GREATER, token.GREATER_OR_EQUAL,
}

// searches are the built-in methods that compare out of sight, and what each answers.
var searches = map[string]engine.TestKind{
	"includes": engine.TruthTest, "startsWith": engine.TruthTest, "endsWith": engine.TruthTest, "has": engine.TruthTest, "test": engine.TruthTest,
	"indexOf": engine.ManyWayTest, "lastIndexOf": engine.ManyWayTest, "search": engine.ManyWayTest, "match": engine.NullishTest, "exec": engine.NullishTest,
}

// watcher makes a rewritten tree report what it compares and branches on.
type watcher struct {
	site int64
	at   file.Idx
}

func watchTests(program *ast.Program, serial int) {
	// The rewriter has put some nodes in two places.
	var nodes []ast.Node
	isSeen := map[ast.Node]bool{}
	inspect(program, func(node ast.Node) {
		if !isSeen[node] {
			nodes, isSeen[node] = append(nodes, node), true
		}
	})
	watcher := watcher{site: int64(serial) << engine.MarkBits, at: 1}
	for _, node := range nodes {
		watcher.watch(node)
	}
}

func (watcher *watcher) watch(node ast.Node) {
	switch node := node.(type) {
	case *ast.IfStatement:
		watcher.branch(&node.Test, engine.TruthTest)
	case *ast.WhileStatement:
		watcher.branch(&node.Test, engine.TruthTest)
	case *ast.DoWhileStatement:
		watcher.branch(&node.Test, engine.TruthTest)
	case *ast.ForStatement:
		watcher.branch(&node.Test, engine.TruthTest)
	case *ast.ConditionalExpression:
		watcher.branch(&node.Test, engine.TruthTest)
	case *ast.SwitchStatement:
		watcher.branch(&node.Discriminant, engine.ManyWayTest)
	case *ast.BinaryExpression:
		watcher.binary(node)
	case *ast.CallExpression:
		watcher.search(node)
	}
}

// branch leaves out what reports for itself. Each side of && and || is a test of its own.
func (watcher *watcher) branch(slot *ast.Expression, kind engine.TestKind) {
	switch node := (*slot).(type) {
	case nil, *ast.BooleanLiteral:
		return
	case *ast.BinaryExpression:
		if kind == engine.TruthTest && (node.Operator == token.LOGICAL_AND || node.Operator == token.LOGICAL_OR) {
			watcher.branch(&node.Right, kind)
			return
		}
		if kind == engine.TruthTest && slices.Contains(comparisons, node.Operator) {
			return
		}
	}
	watcher.site++
	*slot = watcher.hook(engine.TestHook, *slot, int64(kind))
}

func (watcher *watcher) binary(node *ast.BinaryExpression) {
	switch {
	case node.Operator == token.LOGICAL_AND || node.Operator == token.LOGICAL_OR:
		watcher.branch(&node.Left, engine.TruthTest)
	case node.Operator == token.COALESCE:
		if call, isCall := node.Right.(*ast.CallExpression); !isCall || !isIdentifier(call.Callee, engine.NullishHook) {
			watcher.branch(&node.Left, engine.NullishTest)
		}
	case slices.Contains(comparisons, node.Operator):
		watcher.site++
		compared := *node
		compared.Left, compared.Right = watcher.hook(engine.OperandHook, node.Left, 0), watcher.hook(engine.OperandHook, node.Right, 0)
		*node = ast.BinaryExpression{
			Operator: token.STRICT_EQUAL, Comparison: true,
			Left: watcher.hook(engine.TestHook, &compared, int64(engine.TruthTest)), Right: &ast.BooleanLiteral{Idx: watcher.at, Literal: "true", Value: true},
		}
	}
}

func (watcher *watcher) search(node *ast.CallExpression) {
	method, isMethod := node.Callee.(*ast.DotExpression)
	if !isMethod || mayShortCircuit(node) {
		return
	}
	kind, isSearch := searches[method.Identifier.Name.String()]
	if _, isSuper := method.Left.(*ast.SuperExpression); !isSearch || isSuper {
		return
	}
	watcher.site++
	method.Left = watcher.hook(engine.OperandHook, method.Left, 1)
	for index, argument := range node.ArgumentList {
		if _, isSpread := argument.(*ast.SpreadElement); !isSpread {
			node.ArgumentList[index] = watcher.hook(engine.OperandHook, argument, 0)
		}
	}
	*node = *watcher.hook(engine.TestHook, new(*node), int64(kind))
}

func (watcher *watcher) hook(name string, value ast.Expression, detail int64) *ast.CallExpression {
	return hookCall(name, watcher.at, &ast.NumberLiteral{Idx: watcher.at, Value: watcher.site}, value, &ast.NumberLiteral{Idx: watcher.at, Value: detail})
}
