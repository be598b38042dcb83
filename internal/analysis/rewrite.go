package analysis

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// rewriter makes esbuild's output report to the engine, and notes what the script contains.
type rewriter struct {
	script *engine.Script
	places *locator
	// helpers gives the plain name of each helper that esbuild declared. It adds digits to a name
	// that the user's code has too.
	helpers map[string]string
	current *function
	// statementExpression is the last expression that made a statement by itself.
	statementExpression ast.Expression
	// functionsByName and handedNames find the functions that are passed to a call by name.
	functionsByName map[string][]int
	handedNames     map[string][]int
	operands        []operand
	// moduleBody is the body of the async function that an ES module has become.
	moduleBody *ast.BlockStatement
	// isObserved is set where package observe rewrites the tree next. It expects functions and operands as written.
	isObserved bool
	// sparesWith leaves the body of `with` as it is. A sandbox's object claims every name, those of the hooks too.
	sparesWith bool
	// isInPlainFunction is set where `new.target` is that of a function which may have been called without `new`.
	isInPlainFunction bool
	// renamed gives the user's name of each declared function that esbuild renamed.
	renamed map[*ast.FunctionLiteral]string
}

// function is one of the user's functions, or the top level.
type function struct {
	mark int
	name string
	body bodyKind
	// awaits counts those of a module's body.
	isModule bool
	awaits   int
	// guards counts the `try` blocks with a `catch` around the code being visited.
	guards int
	// forwarded is the console call that is all there is to a forwarding helper.
	forwarded *ast.CallExpression
}

// naming says how a function expression is used.
type naming struct {
	name         string
	isHandedOver bool
}

func rewrite(body *[]ast.Statement, script *engine.Script, places *locator, source engine.Source) {
	isObserved := source.Observed
	rewriter := &rewriter{
		script: script, places: places, isObserved: isObserved, sparesWith: source.Generated && places.maps == nil, helpers: map[string]string{},
		functionsByName: map[string][]int{}, handedNames: map[string][]int{}, renamed: map[*ast.FunctionLiteral]string{},
	}
	rewriter.current = &function{mark: rewriter.addMark(engine.FunctionMark, extent{})}
	helpers, code := rewriter.takeHelpers(*body)
	rewriter.statements(code)
	if !isObserved && rewriter.tellNullFromUndefined() && script.Kind != engine.ClassicScript {
		link := &ast.Binding{Target: &ast.Identifier{Name: engine.LinkVariable, Idx: 1}}
		helpers = append(helpers, &ast.LexicalDeclaration{Idx: 1, Token: token.LET, List: []*ast.Binding{link}})
	}
	*body = slices.Insert(code, countDirectives(code), helpers...)
	if isObserved {
		rewriter.observe(body)
	}
	for name, givers := range rewriter.handedNames {
		for _, mark := range rewriter.functionsByName[name] {
			script.Marks[mark].HandedOverIn = append(script.Marks[mark].HandedOverIn, givers...)
		}
	}
}

// takeHelpers parts esbuild's helpers from the user's code, and drops those that are not needed.
func (rewriter *rewriter) takeHelpers(body []ast.Statement) (helpers, code []ast.Statement) {
	needsDefine := false
	for _, statement := range body {
		if helper, ok := rewriter.declaredHelper(statement); !ok {
			code = append(code, statement)
		} else if !slices.Contains(replacedHelpers, helper) && (helper != nameHelper || rewriter.isObserved) {
			helpers, needsDefine = append(helpers, statement), needsDefine || helper != defineHelper && helper != symbolHelper
		}
	}
	if !needsDefine {
		return nil, code
	}
	return helpers, code
}

// isBuiltin reports whether this is the simulator's own code, which has no budget and no positions.
func (rewriter *rewriter) isBuiltin() bool { return rewriter.script.Kind == engine.Builtin }

func (rewriter *rewriter) noteNewerSyntax(syntax trace.Argument) {
	if rewriter.script.NewerSyntax == nil {
		rewriter.script.NewerSyntax = syntax
	}
}

func offsetOf(index file.Idx) int { return int(index) - 1 }

func (rewriter *rewriter) addMark(kind engine.MarkKind, where extent) int {
	rewriter.script.Marks = append(rewriter.script.Marks, engine.Mark{Kind: kind})
	rewriter.places.marks = append(rewriter.places.marks, where)
	rewriter.places.markFunctions = append(rewriter.places.markFunctions, rewriter.current)
	return len(rewriter.script.Marks) - 1
}

func hookCall(hook string, at file.Idx, arguments ...ast.Expression) *ast.CallExpression {
	callee := &ast.Identifier{Name: unistring.String(hook), Idx: at}
	return &ast.CallExpression{Callee: callee, LeftParenthesis: at, ArgumentList: arguments, RightParenthesis: at}
}

func (rewriter *rewriter) markLiteral(mark int, at file.Idx) ast.Expression {
	return &ast.NumberLiteral{Idx: at, Value: rewriter.markCode(mark)}
}

func (rewriter *rewriter) markCode(mark int) int64 {
	return int64(rewriter.script.Serial)<<engine.MarkBits | int64(mark)
}

// withStep puts a call of the step hook in front of a body, after any "use strict".
func (rewriter *rewriter) withStep(list []ast.Statement, mark int, at file.Idx) []ast.Statement {
	if rewriter.isBuiltin() {
		return list
	}
	step := &ast.ExpressionStatement{Expression: hookCall(engine.StepHook, at, rewriter.markLiteral(mark, at))}
	return slices.Insert(list, countDirectives(list), ast.Statement(step))
}

func (rewriter *rewriter) function(node *ast.FunctionLiteral, known naming) {
	if node.Name != nil && known.name == "" {
		known.name = node.Name.Name.String()
	}
	var start *ast.CallExpression
	if rewriter.isAsync(node) {
		start = onlyExpression(node.Body).(*ast.CallExpression)
	}
	wasPlain := rewriter.isInPlainFunction
	rewriter.isInPlainFunction = known.name != "constructor"
	mark := rewriter.enter(node, node.ParameterList, node.Body, &node.Source, known, func() { rewriter.block(node.Body) })
	rewriter.isInPlainFunction = wasPlain
	if start != nil {
		at := start.LeftParenthesis
		newTarget := &ast.MetaProperty{Meta: &ast.Identifier{Name: "new", Idx: at}, Property: &ast.Identifier{Name: "target", Idx: at}, Idx: at}
		start.ArgumentList = append(start.ArgumentList, newTarget)
	}
	node.Body.List = rewriter.withStep(node.Body.List, mark, node.Body.LeftBrace)
}

func (rewriter *rewriter) arrow(node *ast.ArrowFunctionLiteral, known naming) {
	switch body := node.Body.(type) {
	case *ast.BlockStatement:
		mark := rewriter.enter(node, node.ParameterList, body, &node.Source, known, func() { rewriter.block(body) })
		body.List = rewriter.withStep(body.List, mark, body.LeftBrace)
	case *ast.ExpressionBody:
		at := body.Idx0()
		mark := rewriter.enter(node, node.ParameterList, body, &node.Source, known, func() { rewriter.expression(&body.Expression) })
		returned := []ast.Statement{&ast.ReturnStatement{Return: at, Argument: body.Expression}}
		node.Body = &ast.BlockStatement{LeftBrace: at, List: rewriter.withStep(returned, mark, at), RightBrace: node.End}
	}
}

// enter visits a function and returns its mark.
func (rewriter *rewriter) enter(node ast.Node, parameters *ast.ParameterList, body ast.Node, source *string, known naming, visitBody func()) int {
	where := extent{offsetOf(node.Idx0()), offsetOf(body.Idx1()) - 1}
	generator, kind := rewriter.asyncBody(onlyExpression(body))
	if generator != nil {
		shareScope(parameters, body, generator)
		where.last = offsetOf(generator.Body.RightBrace)
	}
	outer, mark := rewriter.current, rewriter.addMark(engine.FunctionMark, where)
	rewriter.tagFunction(mark, source, kind)
	if isModuleBody := rewriter.script.Module != nil && mark == 1; !isModuleBody {
		rewriter.places.functions = append(rewriter.places.functions, where)
	}
	if known.isHandedOver {
		rewriter.script.Marks[mark].HandedOverIn = []int{outer.mark}
	}
	rewriter.current = &function{mark: mark, name: known.name}
	rewriter.places.markFunctions[mark] = rewriter.current
	if known.name != "" {
		rewriter.functionsByName[known.name] = append(rewriter.functionsByName[known.name], mark)
		if !known.isHandedOver {
			rewriter.current.forwarded = forwardedCall(parameters, body)
		}
	}
	rewriter.noteParameters(node, parameters)
	rewriter.parameters(parameters)
	visitBody()
	rewriter.current = outer
	return mark
}

func (rewriter *rewriter) parameters(parameters *ast.ParameterList) {
	rewriter.bindings(parameters.List)
	rewriter.expression(&parameters.Rest)
}

func (rewriter *rewriter) call(slot *ast.Expression, node *ast.CallExpression, known naming) {
	if rewriter.rewriteHelperCall(slot, node, known) {
		return
	}
	found := call{extent: extent{offsetOf(callStart(node)), offsetOf(node.RightParenthesis)}, function: rewriter.current}
	found.forwards, found.callee = node == rewriter.current.forwarded, calleeText(node.Callee, maxCalleeParts)
	found.isStatement, found.isGuarded = ast.Expression(node) == rewriter.statementExpression, rewriter.current.guards > 0
	rewriter.places.calls[offsetOf(node.LeftParenthesis)] = found
	if isConsoleCall(node) && !found.forwards && !rewriter.isBuiltin() {
		if site := rewriter.places.between(found.first, found.last); site != nil {
			rewriter.script.ConsoleCalls = append(rewriter.script.ConsoleCalls, engine.ConsoleCall{Span: site.Span, Function: rewriter.current.mark})
		}
	}
	rewriter.expression(&node.Callee)
	rewriter.arguments(node.ArgumentList)
	if !rewriter.isBuiltin() && !rewriter.isObserved {
		lookUpFirst(node)
	}
}

func (rewriter *rewriter) construction(node *ast.NewExpression) {
	where := extent{offsetOf(node.New), offsetOf(node.Idx1()) - 1}
	rewriter.places.calls[where.first] = call{
		extent: where, function: rewriter.current, callee: "new " + calleeText(node.Callee, maxCalleeParts), isGuarded: rewriter.current.guards > 0,
	}
	rewriter.expression(&node.Callee)
	rewriter.arguments(node.ArgumentList)
}

func (rewriter *rewriter) arguments(list []ast.Expression) {
	rewriter.noteSpreads(list, engine.SpreadArguments)
	for index, argument := range list {
		if name, ok := argument.(*ast.Identifier); ok {
			rewriter.handedNames[name.Name.String()] = append(rewriter.handedNames[name.Name.String()], rewriter.current.mark)
		}
		rewriter.named(&list[index], naming{isHandedOver: true})
	}
}

// callStart is where a call starts for a reader: at its callee, or in a chain at the method's name.
func callStart(node *ast.CallExpression) file.Idx {
	if object := objectOf(node.Callee); object != nil {
		switch (*object).(type) {
		case *ast.CallExpression, *ast.NewExpression:
			return placeOfMember(node.Callee)
		}
	}
	return node.Idx0()
}
