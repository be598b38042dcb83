package analysis

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/sim/engine"
)

// The steps in this file let the engine give a function back its kind and its text.

// tagFunction keeps a function's text in its mark, and gives goja the mark in its place.
func (rewriter *rewriter) tagFunction(mark int, source *string, kind bodyKind) {
	tagged := &rewriter.script.Marks[mark]
	switch kind {
	case asyncFunctionBody:
		*source, tagged.Function = "async "+*source, engine.AsyncFunction
	case asyncGeneratorBody:
		*source, tagged.Function = "async function* "+strings.TrimPrefix(*source, "function"), engine.AsyncGeneratorFunction
	}
	if tagged.Source = *source; !rewriter.isBuiltin() {
		*source = engine.FunctionTag + strconv.FormatInt(rewriter.markCode(mark), 10) + ";"
	}
}

// isAsync reports whether an expression that has yet to be visited is an async function.
func (rewriter *rewriter) isAsync(expression ast.Expression) bool {
	var body ast.Node
	switch node := expression.(type) {
	case *ast.FunctionLiteral:
		body = node.Body
	case *ast.ArrowFunctionLiteral:
		body = node.Body
	}
	generator, _ := rewriter.asyncBody(onlyExpression(body))
	return generator != nil && !rewriter.isBuiltin() && !rewriter.isObserved
}

// functionExpression visits a function that is no method.
func (rewriter *rewriter) functionExpression(slot *ast.Expression, known naming) {
	isAsync := rewriter.isAsync(*slot)
	if node, ok := (*slot).(*ast.FunctionLiteral); ok {
		rewriter.function(node, known)
	} else {
		rewriter.arrow((*slot).(*ast.ArrowFunctionLiteral), known)
	}
	if isAsync {
		*slot = hookCall(engine.AsyncKindHook, (*slot).Idx0(), *slot)
	}
}

func (rewriter *rewriter) object(slot *ast.Expression, node *ast.ObjectLiteral) {
	hasAsyncMethod := slices.ContainsFunc(node.Value, func(property ast.Property) bool {
		keyed, ok := property.(*ast.PropertyKeyed)
		return ok && keyed.Kind == ast.PropertyKindMethod && rewriter.isAsync(keyed.Value)
	})
	rewriter.properties(node.Value)
	if hasAsyncMethod {
		*slot = hookCall(engine.AsyncMethodsHook, node.LeftBrace, node)
	}
}

// markAsyncMethods starts a class with a static block that shows the engine its methods.
func markAsyncMethods(class *ast.ClassLiteral) {
	at := class.Class
	this := &ast.ThisExpression{Idx: at}
	show := hookCall(engine.AsyncMethodsHook, at, this, &ast.DotExpression{Left: this, Identifier: ast.Identifier{Name: "prototype", Idx: at}})
	block := &ast.BlockStatement{LeftBrace: at, List: []ast.Statement{&ast.ExpressionStatement{Expression: show}}, RightBrace: at}
	class.Body = slices.Insert(class.Body, 0, ast.ClassElement(&ast.ClassStaticBlock{Static: at, Block: block}))
}

// Text knows the functions that are no methods and end in a brace, since both of their ends are mapped.
func (places *locator) Text(mark int) string {
	where := places.marks[mark]
	first, last := places.sourceOffset(where.first), places.sourceOffset(where.last)
	if first < 0 || last <= first || places.text[last] != '}' || places.code[where.last] != '}' || !functionStart().MatchString(places.text[first:last]) {
		return ""
	}
	return places.text[first : last+1]
}

var functionStart = lazy.Regexp(`^(async\s*)?(function\b|(\([^)]*\)|[\w$]+)\s*=>\s*\{)`)

// sourceOffset maps an offset of the generated code to one of the text, or to -1.
func (places *locator) sourceOffset(offset int) int {
	position, ok := places.generatedPosition(offset), len(places.maps) > 0
	for _, step := range places.maps {
		if position, _, ok = step.back(position); !ok {
			break
		}
	}
	if !ok || places.origin.lines != nil {
		return -1
	}
	start := 0
	for line := range strings.Lines(places.text) {
		if position.Line--; position.Line == 0 {
			for index, character := range line {
				if position.Column <= 1 {
					return start + index
				}
				position.Column -= utf16.RuneLen(character)
			}
			break
		}
		start += len(line)
	}
	return -1
}

// ownNewTarget is `new.target && this instanceof new.target ? new.target : void 0`. goja leaves
// new.target set in the functions that a constructor calls.
func ownNewTarget(target *ast.MetaProperty) ast.Expression {
	at := target.Idx
	isInstance := &ast.BinaryExpression{Operator: token.INSTANCEOF, Left: &ast.ThisExpression{Idx: at}, Right: target, Comparison: true}
	return &ast.ConditionalExpression{
		Test:       &ast.BinaryExpression{Operator: token.LOGICAL_AND, Left: target, Right: isInstance},
		Consequent: target,
		Alternate:  &ast.UnaryExpression{Operator: token.VOID, Idx: at, Operand: &ast.NumberLiteral{Idx: at, Value: int64(0)}},
	}
}
