package analysis

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"loop-lsp/internal/sim/engine"
)

// sharedClasses are those whose methods the simulator's own JavaScript calls.
var sharedClasses = []string{"Array", "Function", "String"}

// keepFromLibraries shows the engine an assignment such as `Array.prototype.map = …`.
func (rewriter *rewriter) keepFromLibraries(node *ast.AssignExpression) {
	method, ok := node.Left.(*ast.DotExpression)
	if !ok || node.Operator != token.ASSIGN || rewriter.isBuiltin() {
		return
	}
	if holder, ok := method.Left.(*ast.DotExpression); ok && nameOf(holder) == "prototype" {
		if class, ok := holder.Left.(*ast.Identifier); ok && slices.Contains(sharedClasses, nameOf(class)) {
			node.Right = hookCall(engine.ReplacedHook, method.Identifier.Idx, method, node.Right)
		}
	}
}
