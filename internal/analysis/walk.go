package analysis

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// The walk visits every node of goja's tree once. The rewriter's own steps are in rewrite.go.

func (rewriter *rewriter) statements(list []ast.Statement) {
	mendBlockFunctions(list)
	rewriter.hoistNames(list)
	for index := range list {
		rewriter.statement(&list[index])
	}
}

func (rewriter *rewriter) block(block *ast.BlockStatement) {
	if block != nil {
		rewriter.statements(block.List)
	}
}

func (rewriter *rewriter) statement(slot *ast.Statement) {
	switch node := (*slot).(type) {
	case *ast.BlockStatement:
		rewriter.block(node)
	case *ast.ExpressionStatement:
		rewriter.statementExpression = node.Expression
		rewriter.expression(&node.Expression)
	case *ast.VariableStatement:
		rewriter.bindings(node.List)
	case *ast.LexicalDeclaration:
		rewriter.bindings(node.List)
	case *ast.FunctionDeclaration:
		rewriter.function(node.Function, naming{name: cmp.Or(rewriter.renamed[node.Function], nameOf(node.Function.Name))})
	case *ast.ClassDeclaration:
		rewriter.class(node.Class)
	case *ast.IfStatement:
		rewriter.noteBranch()
		rewriter.expression(&node.Test)
		rewriter.statement(&node.Consequent)
		rewriter.statement(&node.Alternate)
	case *ast.ReturnStatement:
		rewriter.expression(&node.Argument)
		rewriter.returnStatement(node)
	case *ast.ThrowStatement:
		rewriter.expression(&node.Argument)
	case *ast.LabelledStatement:
		rewriter.statement(&node.Statement)
	case *ast.WithStatement:
		rewriter.expression(&node.Object)
		if !rewriter.sparesWith {
			rewriter.statement(&node.Body)
		}
	case *ast.SwitchStatement:
		rewriter.noteBranch()
		rewriter.expression(&node.Discriminant)
		for _, clause := range node.Body {
			rewriter.expression(&clause.Test)
			rewriter.statements(clause.Consequent)
		}
	case *ast.TryStatement:
		if node.Catch == nil {
			rewriter.block(node.Body)
		} else {
			rewriter.current.guards++
			rewriter.block(node.Body)
			rewriter.current.guards--
			rewriter.target(node.Catch.Parameter)
			rewriter.block(node.Catch.Body)
			rewriter.showCaught(node.Catch)
		}
		rewriter.block(node.Finally)
	default:
		rewriter.loopStatement(node)
	}
}

func (rewriter *rewriter) loopStatement(statement ast.Statement) {
	switch node := statement.(type) {
	case *ast.WhileStatement:
		rewriter.expression(&node.Test)
		rewriter.loop(node.While, &node.Body, node.Test, nil)
	case *ast.DoWhileStatement:
		rewriter.expression(&node.Test)
		rewriter.loop(node.Do, &node.Body, node.Test, nil)
	case *ast.ForStatement:
		switch initializer := node.Initializer.(type) {
		case *ast.ForLoopInitializerExpression:
			rewriter.expression(&initializer.Expression)
		case *ast.ForLoopInitializerVarDeclList:
			rewriter.bindings(initializer.List)
		case *ast.ForLoopInitializerLexicalDecl:
			rewriter.bindings(initializer.LexicalDeclaration.List)
		}
		rewriter.expression(&node.Test)
		rewriter.expression(&node.Update)
		rewriter.loop(node.For, &node.Body, node.Test, node.Update)
	case *ast.ForInStatement:
		rewriter.eachLoop(node, node.Into, &node.Source, &node.Body)
	case *ast.ForOfStatement:
		if declaration, ok := node.Into.(*ast.ForDeclaration); ok && !isPattern(declaration.Target) {
			rewriter.noteUse(&node.Source, engine.Subject{Use: engine.Iterated})
		}
		rewriter.eachLoop(node, node.Into, &node.Source, &node.Body)
	}
}

func (rewriter *rewriter) eachLoop(loop ast.Node, into ast.ForInto, source *ast.Expression, body *ast.Statement) {
	switch into := into.(type) {
	case *ast.ForIntoVar:
		rewriter.target(into.Binding.Target)
	case *ast.ForDeclaration:
		rewriter.target(into.Target)
	case *ast.ForIntoExpression:
		rewriter.expression(&into.Expression)
		rewriter.showItems(into.Expression)
	}
	rewriter.expression(source)
	rewriter.statement(body)
	rewriter.countTurns(loop.Idx0(), body, false)
}

func (rewriter *rewriter) bindings(list []*ast.Binding) {
	for _, binding := range list {
		rewriter.target(binding.Target)
		rewriter.notePattern(binding.Target, &binding.Initializer)
		rewriter.named(&binding.Initializer, naming{name: nameOf(binding.Target)})
	}
}

// target visits the defaults and computed keys of a pattern.
func (rewriter *rewriter) target(target ast.BindingTarget) {
	if pattern, ok := target.(ast.Expression); ok {
		rewriter.expression(&pattern)
	}
}

func (rewriter *rewriter) expressions(list []ast.Expression) {
	for index := range list {
		rewriter.expression(&list[index])
	}
}

func (rewriter *rewriter) expression(slot *ast.Expression) { rewriter.named(slot, naming{}) }

// named visits an expression that, if it is a function, is known by a name or handed to a call.
func (rewriter *rewriter) named(slot *ast.Expression, known naming) {
	switch node := (*slot).(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		rewriter.functionExpression(slot, known)
	case *ast.NumberLiteral, *ast.RegExpLiteral:
		rewriter.literal(slot)
	case *ast.MetaProperty:
		if rewriter.isInPlainFunction {
			*slot = ownNewTarget(node)
		}
	case *ast.ClassLiteral:
		rewriter.class(node)
	case *ast.CallExpression:
		rewriter.call(slot, node, known)
	case *ast.NewExpression:
		rewriter.construction(node)
	case *ast.YieldExpression:
		rewriter.yield(node)
	case *ast.DotExpression:
		rewriter.member(node)
	case *ast.PrivateDotExpression:
		rewriter.expression(&node.Left)
	case *ast.BracketExpression:
		rewriter.member(node)
		rewriter.expression(&node.Member)
	case *ast.AssignExpression:
		rewriter.noteOperator(node.Operator)
		rewriter.noteAssignment(node)
		rewriter.noteAssigned(node.Left)
		rewriter.notePattern(node.Left, &node.Right)
		rewriter.expression(&node.Left)
		rewriter.showTarget(node)
		name := nameOf(node.Left)
		rewriter.named(&node.Right, naming{name: name, isHandedOver: strings.HasPrefix(name, "on")})
	case *ast.BinaryExpression:
		rewriter.noteTest(node)
		if isShortCircuit(node.Operator) {
			rewriter.noteBranch()
		}
		if node.Operator == token.COALESCE {
			rewriter.noteNewerSyntax(trace.Text("??"))
		}
		rewriter.expression(&node.Left)
		rewriter.expression(&node.Right)
	case *ast.UnaryExpression:
		rewriter.expression(&node.Operand)
	case *ast.ConditionalExpression:
		rewriter.noteBranch()
		rewriter.expression(&node.Test)
		rewriter.expression(&node.Consequent)
		rewriter.expression(&node.Alternate)
	case *ast.SequenceExpression:
		rewriter.expressions(node.Sequence)
	case *ast.TemplateLiteral:
		rewriter.expression(&node.Tag)
		rewriter.expressions(node.Expressions)
	case *ast.OptionalChain:
		rewriter.noteBranch()
		rewriter.noteNewerSyntax(trace.Text("?."))
		rewriter.expression(&node.Expression)
	case *ast.Optional:
		rewriter.expression(&node.Expression)
	case *ast.SpreadElement:
		rewriter.expression(&node.Expression)
	case *ast.ArrayLiteral:
		rewriter.noteSpreads(node.Value, engine.Iterated)
		rewriter.expressions(node.Value)
	case *ast.ArrayPattern:
		rewriter.expressions(node.Elements)
		rewriter.showItems(node.Elements...)
		rewriter.expression(&node.Rest)
	case *ast.ObjectLiteral:
		rewriter.object(slot, node)
	case *ast.ObjectPattern:
		rewriter.properties(node.Properties)
		for _, property := range node.Properties {
			if keyed, ok := property.(*ast.PropertyKeyed); ok {
				rewriter.showItems(keyed.Value)
			}
		}
		rewriter.expression(&node.Rest)
	}
}

func isShortCircuit(operator token.Token) bool {
	return operator == token.COALESCE || operator == token.LOGICAL_OR || operator == token.LOGICAL_AND
}

func (rewriter *rewriter) noteBranch() { rewriter.script.Marks[rewriter.current.mark].Branches = true }

func (rewriter *rewriter) noteOperator(operator token.Token) {
	if isShortCircuit(operator) {
		rewriter.noteBranch()
		rewriter.noteNewerSyntax(trace.Text(operator.String() + "="))
	}
}

func (rewriter *rewriter) properties(list []ast.Property) {
	for _, property := range list {
		switch node := property.(type) {
		case *ast.PropertyShort:
			rewriter.expression(&node.Initializer)
		case *ast.PropertyKeyed:
			rewriter.expression(&node.Key)
			if method, ok := node.Value.(*ast.FunctionLiteral); ok && node.Kind != ast.PropertyKindValue {
				rewriter.function(method, naming{name: nameOf(node.Key)})
			} else {
				rewriter.named(&node.Value, naming{name: nameOf(node.Key)})
			}
		case *ast.SpreadElement:
			rewriter.expression(&node.Expression)
		}
	}
}

func (rewriter *rewriter) class(class *ast.ClassLiteral) {
	rewriter.expression(&class.SuperClass)
	hasAsyncMethod := false
	for _, element := range class.Body {
		switch node := element.(type) {
		case *ast.MethodDefinition:
			if _, isPrivate := node.Key.(*ast.PrivateIdentifier); isPrivate {
				rewriter.noteNewerSyntax(trace.Because("coverage.private-methods", nil))
			}
			rewriter.expression(&node.Key)
			hasAsyncMethod = hasAsyncMethod || rewriter.isAsync(node.Body)
			rewriter.function(node.Body, naming{name: nameOf(node.Key)})
		case *ast.FieldDefinition:
			rewriter.noteNewerSyntax(trace.Because("coverage.class-fields", nil))
			rewriter.expression(&node.Key)
			rewriter.named(&node.Initializer, naming{name: nameOf(node.Key)})
		case *ast.ClassStaticBlock:
			// esbuild adds one of its own to keep the class's name.
			if len(node.Block.List) != 1 || rewriter.helperOf(onlyExpression(node.Block)) != nameHelper {
				rewriter.noteNewerSyntax(trace.Because("coverage.static-blocks", nil))
			}
			rewriter.block(node.Block)
		}
	}
	if hasAsyncMethod {
		markAsyncMethods(class)
	}
}

// nameOf gives the name that a binding, member or key would give to a function.
func nameOf(node ast.Node) string {
	switch node := node.(type) {
	case *ast.Identifier:
		return node.Name.String()
	case *ast.DotExpression:
		return node.Identifier.Name.String()
	case *ast.BracketExpression:
		if key, ok := node.Member.(*ast.StringLiteral); ok {
			return key.Value.String()
		}
	case *ast.StringLiteral:
		return node.Value.String()
	}
	return ""
}

// onlyExpression returns the expression of a body that evaluates or returns one and does nothing else.
func onlyExpression(body ast.Node) ast.Expression {
	switch node := body.(type) {
	case *ast.ExpressionBody:
		return node.Expression
	case *ast.ExpressionStatement:
		return node.Expression
	case *ast.ReturnStatement:
		return node.Argument
	case *ast.BlockStatement:
		if len(node.List) == 1 {
			return onlyExpression(node.List[0])
		}
	}
	return nil
}

// literal notes the class of a literal, and hands the engine a pattern with a flag that goja lacks.
func (rewriter *rewriter) literal(slot *ast.Expression) {
	class := "BigInt"
	switch node := (*slot).(type) {
	case *ast.NumberLiteral:
		if !strings.HasSuffix(node.Literal, "n") {
			return
		}
	case *ast.RegExpLiteral:
		if class = "RegExp"; strings.ContainsAny(node.Flags, "dv") {
			rewriter.noteNewerSyntax(trace.Text("/…/" + node.Flags))
			text := func(value string) ast.Expression {
				return &ast.StringLiteral{Idx: node.Idx, Value: unistring.NewFromString(value)}
			}
			*slot = hookCall(engine.RegExpHook, node.Idx, text(node.Pattern), text(node.Flags))
		}
	}
	if !slices.Contains(rewriter.script.LiteralClasses, class) {
		rewriter.script.LiteralClasses = append(rewriter.script.LiteralClasses, class)
	}
}

func (rewriter *rewriter) noteAssigned(target ast.Expression) {
	if variable, ok := target.(*ast.Identifier); ok && !rewriter.isBuiltin() {
		if rewriter.script.Assigned == nil {
			rewriter.script.Assigned = map[string]bool{}
		}
		rewriter.script.Assigned[variable.Name.String()] = true
	}
}
