package observe

import (
	"github.com/dop251/goja/ast"

	"loop-lsp/internal/sim/probe"
)

// loopTurns is how often a loop on an unknown turns.
const loopTurns = 2

func (observer *observer) statements(list []ast.Statement) {
	for index, statement := range list {
		list[index] = observer.statement(statement)
	}
}

func (observer *observer) statement(statement ast.Statement) ast.Statement {
	observer.scope.declare(declaredNames(statement)...)
	switch node := statement.(type) {
	case *ast.BlockStatement:
		observer.statements(node.List)
	case *ast.ExpressionStatement:
		node.Expression = observer.expression(node.Expression, probe.Dropped)
	case *ast.VariableStatement:
		observer.bindings(node.List)
	case *ast.LexicalDeclaration:
		observer.bindings(node.List)
	case *ast.FunctionDeclaration:
		observer.function(node.Function, lastWord(node.Function.Name))
	case *ast.ClassDeclaration:
		observer.class(node.Class, lastWord(node.Class.Name))
	case *ast.IfStatement:
		observer.ifStatement(node)
	case *ast.ReturnStatement:
		observer.returnStatement(node)
	case *ast.ThrowStatement:
		node.Argument = observer.value(node.Argument)
	case *ast.LabelledStatement:
		node.Statement = observer.statement(node.Statement)
	case *ast.WithStatement:
		node.Object = observer.value(node.Object)
	case *ast.SwitchStatement:
		observer.switchStatement(node)
	case *ast.TryStatement:
		observer.tryStatement(node)
	default:
		observer.loop(node)
	}
	return statement
}

func (observer *observer) bindings(list []*ast.Binding) {
	for _, binding := range list {
		observer.scope.declare(boundNames(binding.Target)...)
		observer.pattern(binding.Target)
		if binding.Initializer != nil {
			binding.Initializer = observer.assigned(binding.Target, binding.Initializer)
		}
	}
}

// assigned visits a value that goes to a name, a member or a pattern.
func (observer *observer) assigned(target, value ast.Expression) ast.Expression {
	where := extentOf(value)
	switch pattern := target.(type) {
	case *ast.ArrayPattern:
		return observer.hook(&probe.Probe{Kind: probe.Unpack, Count: max(len(pattern.Elements), 1), Names: observer.elementNames(pattern)}, where, observer.value(value))
	case *ast.ObjectPattern:
		return observer.hook(&probe.Probe{Kind: probe.Unpack, Text: textOf(value)}, where, observer.expression(value, probe.Dereferenced))
	}
	observed := observer.named(value, lastWord(target))
	switch probes := observer.table.Probes; value.(type) {
	case *ast.CallExpression, *ast.NewExpression, *ast.YieldExpression:
		// The probe of the whole comes after those of its parts.
		if last := len(probes) - 1; last >= 0 && probes[last].Kind != probe.Made {
			probes[last].Bound = observer.plainName(lastWord(target))
		}
	}
	return observed
}

func (observer *observer) elementNames(pattern *ast.ArrayPattern) (names []string) {
	for _, element := range pattern.Elements {
		names = append(names, observer.plainName(lastWord(element)))
	}
	return names
}

// pattern visits the defaults and computed keys of a pattern.
func (observer *observer) pattern(target ast.Expression) {
	switch node := target.(type) {
	case *ast.AssignExpression:
		observer.pattern(node.Left)
		node.Right = observer.value(node.Right)
	case *ast.PropertyShort:
		node.Initializer = observer.value(node.Initializer)
	case *ast.PropertyKeyed:
		if node.Computed {
			node.Key = observer.value(node.Key)
		}
		observer.pattern(node.Value)
	case *ast.ArrayPattern:
		for index := range node.Elements {
			observer.patternPart(&node.Elements[index])
		}
	case *ast.ObjectPattern:
		for _, property := range node.Properties {
			if keyed, ok := property.(*ast.PropertyKeyed); ok {
				keyed.Value = withoutPrivateName(keyed.Value)
			}
			observer.pattern(property)
		}
	}
}

func (observer *observer) patternPart(slot *ast.Expression) {
	*slot = withoutPrivateName(*slot)
	observer.pattern(*slot)
}

func (observer *observer) ifStatement(node *ast.IfStatement) {
	isGuard := exits(node.Consequent) && !exits(node.Alternate)
	branching := probe.Branching{Prefers: !isGuard, Enters: true}
	if observer.scope.openLoops > 0 && (exits(node.Consequent) || exits(node.Alternate)) {
		branching.Patience = loopTurns - 1
	}
	node.Test = observer.condition(node.Test, branching)
	node.Consequent, node.Alternate = observer.statement(node.Consequent), observer.statement(node.Alternate)
}

// exits reports whether a branch ends by leaving the code around it.
func exits(statement ast.Statement) bool {
	switch node := statement.(type) {
	case *ast.BlockStatement:
		return len(node.List) > 0 && exits(node.List[len(node.List)-1])
	case *ast.ReturnStatement, *ast.ThrowStatement, *ast.BranchStatement:
		return true
	case *ast.ExpressionStatement:
		call, ok := node.Expression.(*ast.CallExpression)
		return ok && textOf(call.Callee) == "process.exit"
	}
	return false
}

func (observer *observer) returnStatement(node *ast.ReturnStatement) {
	where := extent{node.Return, node.Return}
	added := &probe.Probe{Kind: probe.Return, Try: observer.scope.try}
	if node.Argument == nil {
		node.Argument = observer.hook(added, where)
		return
	}
	where.last = max(node.Argument.Idx1()-1, where.first)
	call, isCall := node.Argument.(*ast.CallExpression)
	if isCall && generatorOf(call) != nil {
		node.Argument = observer.value(call)
		return
	}
	start := extentOf(node.Argument)
	value := observer.expression(node.Argument, probe.Returned)
	// The subject gives the place before which an `await` would go.
	added.Subject = &probe.Probe{Kind: probe.Return}
	observer.hook(added.Subject, start)
	node.Argument = observer.hook(added, where, value)
}

func (observer *observer) switchStatement(node *ast.SwitchStatement) {
	subject := &probe.Probe{Kind: probe.Select}
	node.Discriminant = observer.hook(subject, extentOf(node.Discriminant), observer.value(node.Discriminant))
	for _, clause := range node.Body {
		if clause.Test != nil {
			added := &probe.Probe{Kind: probe.Case, Subject: subject, Branching: probe.Branching{Prefers: true, Enters: true}}
			clause.Test = observer.hook(added, extentOf(clause.Test), observer.value(clause.Test))
		}
		observer.statements(clause.Consequent)
	}
}

func (observer *observer) tryStatement(node *ast.TryStatement) {
	holder, outer := observer.scope, observer.scope.try
	own := &probe.Try{HasCatch: node.Catch != nil}
	isUsers := !isLoweredTry(node)
	if isUsers {
		holder.try = own
	}
	observer.statements(node.Body.List)
	holder.try = outer
	if node.Catch != nil {
		if node.Catch.Parameter != nil {
			holder.declare(boundNames(node.Catch.Parameter)...)
			observer.pattern(node.Catch.Parameter)
		}
		observer.statements(node.Catch.Body.List)
	}
	if node.Finally == nil {
		return
	}
	observer.statements(node.Finally.List)
	if isUsers {
		mark := func(name string) ast.Statement {
			return &ast.ExpressionStatement{Expression: observer.hook(&probe.Probe{Kind: probe.Finally, Name: name, Try: own}, extentOf(node.Finally))}
		}
		node.Finally.List = append(append([]ast.Statement{mark("start")}, node.Finally.List...), mark("end"))
	}
}

// isLoweredTry recognises what esbuild makes of `for await` and `using`: its catch only keeps the error.
func isLoweredTry(node *ast.TryStatement) bool {
	if node.Catch == nil || node.Finally == nil || len(node.Catch.Body.List) == 0 {
		return false
	}
	switch last := node.Catch.Body.List[len(node.Catch.Body.List)-1].(type) {
	case *ast.VariableStatement:
		return len(last.List) == 2
	case *ast.ExpressionStatement:
		if assignment, ok := last.Expression.(*ast.AssignExpression); ok {
			_, keepsList := assignment.Right.(*ast.ArrayLiteral)
			return keepsList && lastWord(node.Catch.Parameter) != "" && len(node.Finally.List) == 1
		}
	}
	return false
}

func (observer *observer) loop(statement ast.Statement) {
	holder := observer.scope
	turns := func(count int) probe.Branching { return probe.Branching{Prefers: true, Patience: count, IsLoop: true} }
	body := func(slot *ast.Statement, open int) {
		holder.loops, holder.openLoops = holder.loops+1, holder.openLoops+open
		*slot = observer.statement(*slot)
		holder.loops, holder.openLoops = holder.loops-1, holder.openLoops-open
	}
	switch node := statement.(type) {
	case *ast.WhileStatement:
		node.Test = observer.condition(node.Test, turns(loopTurns))
		body(&node.Body, 1)
	case *ast.DoWhileStatement:
		body(&node.Body, 1)
		node.Test = observer.condition(node.Test, turns(loopTurns-1))
	case *ast.ForStatement:
		switch initializer := node.Initializer.(type) {
		case *ast.ForLoopInitializerExpression:
			initializer.Expression = observer.value(initializer.Expression)
		case *ast.ForLoopInitializerVarDeclList:
			observer.bindings(initializer.List)
		case *ast.ForLoopInitializerLexicalDecl:
			observer.bindings(initializer.LexicalDeclaration.List)
		}
		open := 1
		if node.Test != nil {
			node.Test, open = observer.condition(node.Test, turns(loopTurns)), 0
		}
		node.Update = observer.value(node.Update)
		body(&node.Body, open)
	case *ast.ForInStatement:
		observer.loopTarget(node.Into)
		node.Source = observer.hook(&probe.Probe{Kind: probe.Keys}, extentOf(node.Source), observer.value(node.Source))
		body(&node.Body, 0)
	case *ast.ForOfStatement:
		observer.loopTarget(node.Into)
		added := &probe.Probe{Kind: probe.Unpack, Count: -1, Text: textOf(node.Source)}
		node.Source = observer.hook(added, extentOf(node.Source), observer.expression(node.Source, probe.Dereferenced))
		body(&node.Body, 0)
	}
}

func (observer *observer) loopTarget(into ast.ForInto) {
	switch into := into.(type) {
	case *ast.ForIntoVar:
		observer.bindings([]*ast.Binding{into.Binding})
	case *ast.ForDeclaration:
		observer.bindings([]*ast.Binding{{Target: into.Target}})
	}
}
