package observe

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
)

// engineHookOf names the hook of the engine's that a call calls, if it calls one.
func engineHookOf(node *ast.CallExpression) string {
	if name, ok := node.Callee.(*ast.Identifier); ok && strings.HasPrefix(name.Name.String(), "__loop") {
		return name.Name.String()
	}
	return ""
}

// generatorOf returns the body of the async function that a call starts, if it starts one.
func generatorOf(node *ast.CallExpression) *ast.FunctionLiteral {
	if hook := engineHookOf(node); hook != engine.AsyncHook && hook != engine.AsyncGeneratorHook {
		return nil
	}
	return node.ArgumentList[2].(*ast.FunctionLiteral)
}

// decoratorArgument says which argument of each of esbuild's helpers holds decorators.
var decoratorArgument = map[string]int{"__decorateClass": 0, "__decorateParam": 1, "__decorateElement": 3}

func (observer *observer) call(node *ast.CallExpression, use probe.Use) ast.Expression {
	if hook := engineHookOf(node); hook != "" {
		return observer.engineCall(node, hook)
	}
	if helper := observer.Helper(node); helper != "" {
		return observer.helperCall(node, helper)
	}
	if _, isSuper := node.Callee.(*ast.SuperExpression); isSuper {
		observer.values(node.ArgumentList)
		return node
	}
	added, where := observer.describing(probe.Method, node.Callee, use), callExtent(node)
	observer.noteCall(added)
	operands := observer.access(node.Callee)
	if operands == nil && strings.HasPrefix(added.Text, "super.") {
		added.Kind = probe.Call
		bound := &ast.DotExpression{Left: node.Callee, Identifier: *identifier("bind", node.LeftParenthesis)}
		this := []ast.Expression{&ast.ThisExpression{Idx: node.LeftParenthesis}}
		operands = []ast.Expression{&ast.CallExpression{Callee: bound, ArgumentList: this, LeftParenthesis: node.LeftParenthesis, RightParenthesis: node.LeftParenthesis}}
	} else if operands == nil {
		added.Kind, operands = probe.Call, []ast.Expression{observer.expression(node.Callee, probe.Dereferenced)}
	}
	argumentUse := probe.Kept
	if strings.HasPrefix(added.Text, "Promise.") {
		argumentUse = probe.Awaited
	}
	for _, argument := range node.ArgumentList {
		operands = append(operands, observer.expression(argument, argumentUse))
	}
	observed := observer.hook(added, where, operands...)
	// The engine knows a call by its parenthesis.
	observed.LeftParenthesis = node.LeftParenthesis
	return observed
}

// callExtent starts, in a chain, at the method's name.
func callExtent(node *ast.CallExpression) extent {
	if member, ok := node.Callee.(*ast.DotExpression); ok {
		switch member.Left.(type) {
		case *ast.CallExpression, *ast.NewExpression:
			return extent{member.Identifier.Idx, node.RightParenthesis}
		}
	}
	return extentOf(node)
}

func (observer *observer) noteWait(function *probe.Function) {
	if function != nil {
		function.MayWait = true
	}
}

func (observer *observer) noteCall(added *probe.Probe) {
	if isChaining(added.Name) || added.Text == "fetch" || added.Name == "setTimeout" || added.Name == "setInterval" || added.Name == "setImmediate" {
		observer.noteWait(observer.scope.function)
	}
	added.Callee = added.Text
	if local := observer.scope.find(added.Text); local != nil {
		added.Callee += "@" + strconv.FormatUint(uint64(local.owner.id()), 36)
	}
	if added.Use == probe.Awaited && !isChaining(added.Name) {
		observer.table.AwaitedCalls[added.Callee] = true
		if object, isMethod := strings.CutSuffix(added.Text, "."+added.Name); isMethod {
			observer.table.AwaitedObjects[object] = true
		}
	}
	for function := observer.scope.function; function != nil; function = function.Parent {
		function.HasCalls = true
		if strings.HasPrefix(added.Text, "console.") {
			function.Logs++
		}
	}
}

func (observer *observer) construction(node *ast.NewExpression, use probe.Use) ast.Expression {
	if observer.Helper(node) != "" {
		observer.values(node.ArgumentList)
		return node
	}
	added, where := observer.describing(probe.New, node.Callee, use), extentOf(node)
	if added.Text == "Promise" {
		observer.noteWait(observer.scope.function)
	}
	for function := observer.scope.function; function != nil; function = function.Parent {
		function.HasCalls = true
	}
	operands := append([]ast.Expression{observer.expression(node.Callee, probe.Dereferenced)}, observer.values(node.ArgumentList)...)
	return observer.hook(added, where, operands...)
}

func (observer *observer) engineCall(node *ast.CallExpression, hook string) ast.Expression {
	where := extent{node.LeftParenthesis, node.LeftParenthesis}
	if generator := generatorOf(node); generator != nil {
		// The generator is the rest of the function that is being visited.
		observer.parameters(generator.ParameterList)
		observer.statements(generator.Body.List)
		if hook == engine.AsyncHook {
			return observer.hook(&probe.Probe{Kind: probe.Async}, where, node.ArgumentList...)
		}
		return node
	}
	observer.values(node.ArgumentList)
	if hook == engine.ImportHook {
		return observer.hook(&probe.Probe{Kind: probe.Load, Text: "import", Name: "import", Use: probe.Awaited}, where, node.ArgumentList[1])
	}
	return node
}

func (observer *observer) helperCall(node *ast.CallExpression, helper string) ast.Expression {
	if helper == "__name" && len(node.ArgumentList) == 2 {
		if _, isDeclared := node.ArgumentList[0].(*ast.Identifier); isDeclared {
			return node
		}
		node.ArgumentList[0] = observer.named(node.ArgumentList[0], lastWord(node.ArgumentList[1]))
		return node
	}
	observer.values(node.ArgumentList)
	if index, ok := decoratorArgument[helper]; ok && index < len(node.ArgumentList) {
		where := extent{node.LeftParenthesis, node.LeftParenthesis}
		node.ArgumentList[index] = observer.hook(&probe.Probe{Kind: probe.Decorator}, where, node.ArgumentList[index])
	}
	return node
}

// spelledOut gives a text's first word as the user wrote it. It may be a temporary variable of an optional chain.
func (observer *observer) spelledOut(text string) string {
	end := strings.IndexAny(text+".", ".([")
	if meant := observer.temporaries[text[:end]]; meant != "" && end < len(text) {
		return meant + text[end:]
	}
	return observer.plainName(text[:end]) + text[end:]
}

// plainName takes off the number that esbuild gives a name which shadows another.
func (observer *observer) plainName(name string) string {
	if plain := strings.TrimRight(name, "0123456789"); plain != name && plain != "" && !strings.Contains(observer.Source, name) {
		return plain
	}
	return name
}

// textOf names an expression as a reader would, leaving out arguments.
func textOf(expression ast.Expression) string {
	const mostParts = 6
	return textWithin(expression, mostParts)
}

func textWithin(expression ast.Expression, parts int) string {
	if parts == 0 {
		return "…"
	}
	switch node := withoutPrivateName(expression).(type) {
	case *ast.Identifier:
		return node.Name.String()
	case *ast.ThisExpression:
		return "this"
	case *ast.SuperExpression:
		return "super"
	case *ast.NumberLiteral:
		return node.Literal
	case *ast.ArrayLiteral:
		return "[…]"
	case *ast.SequenceExpression:
		return textWithin(node.Sequence[len(node.Sequence)-1], parts)
	case *ast.ConditionalExpression:
		// esbuild spells an optional chain as `a == null ? void 0 : a.b`.
		if skipped, ok := node.Consequent.(*ast.UnaryExpression); ok && skipped.Operator == token.VOID {
			return textWithin(node.Alternate, parts)
		}
	case *ast.CallExpression:
		return textWithin(node.Callee, parts-1) + "()"
	case *ast.YieldExpression:
		if announced, ok := node.Argument.(*ast.CallExpression); ok && len(announced.ArgumentList) == 2 {
			return textWithin(announced.ArgumentList[1], parts)
		}
	case *ast.NewExpression:
		return "new " + textWithin(node.Callee, parts-1) + "()"
	case *ast.DotExpression:
		// In an async method esbuild spells `super.start()` as `__superGet(prototype, this, "start").call(this)`.
		if helper, ok := node.Left.(*ast.CallExpression); ok && lastWord(helper.Callee) == "__superGet" && len(helper.ArgumentList) == 3 {
			return "super." + lastWord(helper.ArgumentList[2])
		}
		if holder, ok := node.Left.(*ast.Identifier); ok && strings.HasPrefix(holder.Name.String(), "__loop") && holder.Name != "__loopMeta" {
			return lastWord(node)
		}
		return strings.Replace(textWithin(node.Left, parts-1), "__loopMeta", "import.meta", 1) + "." + lastWord(node)
	case *ast.BracketExpression:
		if word := lastWord(node); word != "" {
			return textWithin(node.Left, parts-1) + "." + word
		}
		return textWithin(node.Left, parts-1) + "[" + cmp.Or(textWithin(node.Member, parts-1), "…") + "]"
	}
	return "…"
}

// lastWord gives the name that a variable, member or key ends in, or nothing.
func lastWord(expression ast.Expression) string {
	switch node := withoutPrivateName(expression).(type) {
	case *ast.Identifier:
		if node != nil {
			return node.Name.String()
		}
	case *ast.StringLiteral:
		return node.Value.String()
	case *ast.DotExpression:
		return node.Identifier.Name.String()
	case *ast.BracketExpression:
		if key, ok := node.Member.(*ast.StringLiteral); ok {
			return key.Value.String()
		}
	case *ast.SequenceExpression:
		return lastWord(node.Sequence[len(node.Sequence)-1])
	}
	return ""
}
