package analysis

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// esbuild's helpers. Those for async code give other orders than V8 does, so the engine's drivers
// take their place.
const (
	asyncHelper          = "__async"
	asyncGeneratorHelper = "__asyncGenerator"
	awaitHelper          = "__await"
	yieldStarHelper      = "__yieldStar"
	forAwaitHelper       = "__forAwait"
	usingHelper          = "__using"
	disposeHelper        = "__callDispose"
	defineHelper         = "__defProp"
	symbolHelper         = "__knownSymbol"
	nameHelper           = "__name"
)

var replacedHelpers = []string{asyncHelper, asyncGeneratorHelper, awaitHelper, yieldStarHelper, forAwaitHelper, usingHelper, disposeHelper}

// bodyKind says what `yield` and `return` mean in the function being visited.
type bodyKind int

const (
	plainBody bodyKind = iota
	asyncFunctionBody
	asyncGeneratorBody
)

// declaredHelper recognises a helper's declaration, which no mapping ties to the user's text.
func (rewriter *rewriter) declaredHelper(statement ast.Statement) (string, bool) {
	declaration, ok := statement.(*ast.VariableStatement)
	if !ok {
		return "", false
	}
	name := nameOf(declaration.List[0].Target)
	if !strings.HasPrefix(name, "__") {
		return "", false
	}
	if _, isUsers := rewriter.places.original(offsetOf(declaration.Var)); isUsers {
		return "", false
	}
	rewriter.helpers[name] = strings.TrimRight(name, "0123456789")
	return rewriter.helpers[name], true
}

// helperOf returns the plain name of the helper that an expression calls, if it calls one.
func (rewriter *rewriter) helperOf(expression ast.Expression) string {
	var callee ast.Expression
	switch node := expression.(type) {
	case *ast.CallExpression:
		callee = node.Callee
	case *ast.NewExpression:
		callee = node.Callee
	}
	name, ok := callee.(*ast.Identifier)
	if !ok {
		return ""
	}
	// In a module, the first pass leaves a copy of this helper among the user's code.
	if strings.TrimRight(name.Name.String(), "0123456789") == nameHelper {
		return nameHelper
	}
	return rewriter.helpers[name.Name.String()]
}

// asyncBody returns the generator that esbuild made of an async function's body.
func (rewriter *rewriter) asyncBody(expression ast.Expression) (*ast.FunctionLiteral, bodyKind) {
	kind := plainBody
	switch rewriter.helperOf(expression) {
	case asyncHelper:
		kind = asyncFunctionBody
	case asyncGeneratorHelper:
		kind = asyncGeneratorBody
	default:
		return nil, kind
	}
	return expression.(*ast.CallExpression).ArgumentList[2].(*ast.FunctionLiteral), kind
}

// shareScope mends what is lost when esbuild parts an async function from its body: a `var` keeps
// the value of a parameter of the same name, and "use strict" holds for `this` too.
func shareScope(parameters *ast.ParameterList, body ast.Node, generator *ast.FunctionLiteral) {
	call := onlyExpression(body).(*ast.CallExpression)
	if block, ok := body.(*ast.BlockStatement); ok {
		block.List = slices.Concat(generator.Body.List[:countDirectives(generator.Body.List)], block.List)
	}
	if _, ok := call.ArgumentList[1].(*ast.NullLiteral); !ok {
		return
	}
	values := &ast.ArrayLiteral{LeftBracket: call.LeftParenthesis, RightBracket: call.LeftParenthesis}
	for _, parameter := range parameters.List {
		name, ok := parameter.Target.(*ast.Identifier)
		if ok && slices.ContainsFunc(generator.DeclarationList, func(declaration *ast.VariableDeclaration) bool {
			return slices.ContainsFunc(declaration.List, func(binding *ast.Binding) bool { return nameOf(binding.Target) == nameOf(name) })
		}) {
			generator.ParameterList.List = append(generator.ParameterList.List, &ast.Binding{Target: name})
			values.Value, call.ArgumentList[1] = append(values.Value, name), values
		}
	}
}

func (rewriter *rewriter) rewriteHelperCall(slot *ast.Expression, node *ast.CallExpression, known naming) bool {
	hook := ""
	if isImportCall(node) {
		rewriter.noteNewerSyntax(trace.Text("import()"))
		rewriter.expressions(node.ArgumentList)
		*slot = rewriter.announce(engine.ImportHook, node, node.ArgumentList...)
		return true
	}
	switch rewriter.helperOf(node) {
	case nameHelper:
		if len(node.ArgumentList) != 2 {
			return false
		}
		if known.name == "" {
			known.name = nameOf(node.ArgumentList[1])
		}
		rewriter.named(&node.ArgumentList[0], known)
		if rewriter.helpers[nameOf(node.Callee)] == nameHelper && !rewriter.isObserved {
			node.Callee = &ast.Identifier{Name: engine.NameHook, Idx: node.Callee.Idx0()}
		}
		return true
	case asyncHelper:
		hook = engine.AsyncHook
	case asyncGeneratorHelper:
		hook = engine.AsyncGeneratorHook
	case forAwaitHelper:
		hook = engine.ForAwaitHook
	case usingHelper:
		hook = engine.UsingHook
	case disposeHelper:
		rewriter.noteNewerSyntax(trace.Text("using"))
		hook = engine.DisposeHook
	default:
		return false
	}
	if generator, kind := rewriter.asyncBody(node); generator != nil {
		// This frame only starts the generator, whose own frame stands for the function.
		rewriter.places.calls[offsetOf(node.LeftParenthesis)] = call{}
		rewriter.visitAsyncBody(generator, kind)
		node.ArgumentList = append(node.ArgumentList, rewriter.markLiteral(rewriter.current.mark, node.LeftParenthesis))
	} else {
		rewriter.expressions(node.ArgumentList)
	}
	node.Callee = &ast.Identifier{Name: unistring.String(hook), Idx: node.Callee.Idx0()}
	return true
}

func (rewriter *rewriter) visitAsyncBody(generator *ast.FunctionLiteral, kind bodyKind) {
	outer := rewriter.current
	rewriter.current = &function{mark: outer.mark, name: outer.name, body: kind}
	rewriter.parameters(generator.ParameterList)
	if shape := rewriter.script.Module; shape != nil && outer.mark == 1 {
		// This is the module's body. Its first await only hands over the getters.
		rewriter.current.mark, rewriter.current.isModule, rewriter.moduleBody = 0, true, generator.Body
	}
	rewriter.block(generator.Body)
	if kind == asyncGeneratorBody {
		end := rewriter.announce(engine.EndHook, &ast.Identifier{Idx: generator.Body.RightBrace})
		generator.Body.List = append(generator.Body.List, &ast.ExpressionStatement{Expression: end})
	}
	rewriter.current = outer
}

// announce wraps an operand in a hook that knows where in the text node is.
func (rewriter *rewriter) announce(hook string, node ast.Node, operand ...ast.Expression) ast.Expression {
	at := node.Idx0()
	mark := rewriter.addMark(engine.ExpressionMark, extent{offsetOf(at), offsetOf(node.Idx1()) - 1})
	return hookCall(hook, at, append([]ast.Expression{rewriter.markLiteral(mark, at)}, operand...)...)
}

func (rewriter *rewriter) yield(node *ast.YieldExpression) {
	hook, operand := engine.AwaitHook, node.Argument
	switch rewriter.current.body {
	case plainBody:
		// esbuild wraps the operand of `yield*` in an ordinary generator too, where goja needs no help.
		if rewriter.helperOf(operand) == yieldStarHelper {
			node.Argument = operand.(*ast.CallExpression).ArgumentList[0]
		}
		rewriter.expression(&node.Argument)
		return
	case asyncGeneratorBody:
		switch rewriter.helperOf(operand) {
		case awaitHelper:
			operand = operand.(*ast.NewExpression).ArgumentList[0]
		case yieldStarHelper:
			hook, operand = engine.DelegateHook, operand.(*ast.CallExpression).ArgumentList[0]
		default:
			hook = engine.YieldHook
		}
	case asyncFunctionBody:
		if rewriter.current.isModule {
			rewriter.current.awaits++
			rewriter.script.Module.HasAwait = rewriter.current.awaits > 1
		}
	}
	node.Argument, node.Delegate = operand, false
	if operand == nil {
		node.Argument = rewriter.announce(hook, node)
		return
	}
	announced := rewriter.announce(hook, node, operand).(*ast.CallExpression)
	rewriter.expression(&announced.ArgumentList[1])
	node.Argument = announced
}

// returnStatement makes `return x` in an async generator await x, as the standard says.
func (rewriter *rewriter) returnStatement(node *ast.ReturnStatement) {
	if rewriter.current.body == asyncGeneratorBody && node.Argument != nil {
		keyword := &ast.Identifier{Name: "return", Idx: node.Return}
		node.Argument = &ast.YieldExpression{Yield: node.Return, Argument: rewriter.announce(engine.AwaitHook, keyword, node.Argument)}
	}
}
