package observe

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
)

// freeChoice is how a comparison decides outside a condition.
var freeChoice = probe.Branching{Prefers: true}

func (observer *observer) value(expression ast.Expression) ast.Expression {
	return observer.expression(expression, probe.Kept)
}

func (observer *observer) values(list []ast.Expression) []ast.Expression {
	for index, expression := range list {
		list[index] = observer.value(expression)
	}
	return list
}

// named visits a value that, if it is a function, is known by a name.
func (observer *observer) named(expression ast.Expression, name string) ast.Expression {
	switch node := expression.(type) {
	case *ast.FunctionLiteral:
		observer.function(node, name)
	case *ast.ArrowFunctionLiteral:
		observer.arrow(node, name)
	case *ast.ClassLiteral:
		observer.class(node, name)
	default:
		return observer.value(expression)
	}
	return expression
}

func (observer *observer) expression(expression ast.Expression, use probe.Use) ast.Expression {
	switch node := expression.(type) {
	case *ast.Identifier:
		return observer.refer(node, nil, use)
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassLiteral:
		return observer.named(node, "")
	case *ast.DotExpression, *ast.PrivateDotExpression, *ast.BracketExpression:
		return observer.member(node, use)
	case *ast.CallExpression:
		return observer.call(node, use)
	case *ast.NewExpression:
		return observer.construction(node, use)
	case *ast.YieldExpression:
		observer.yield(node)
	case *ast.AssignExpression:
		return observer.assignment(node)
	case *ast.BinaryExpression:
		if node.Operator == token.LOGICAL_AND || node.Operator == token.LOGICAL_OR || node.Operator == token.COALESCE {
			return observer.logical(node, use)
		}
		return observer.binary(node, freeChoice)
	case *ast.UnaryExpression:
		return observer.unary(node)
	case *ast.ConditionalExpression:
		return observer.conditional(node, use)
	case *ast.SequenceExpression:
		last := len(node.Sequence) - 1
		observer.values(node.Sequence[:last])
		node.Sequence[last] = observer.expression(node.Sequence[last], use)
	case *ast.TemplateLiteral:
		return observer.template(node)
	case *ast.SpreadElement:
		where := extentOf(node.Expression)
		node.Expression = observer.hook(&probe.Probe{Kind: probe.Unpack, Text: textOf(node.Expression), Count: -1}, where, observer.value(node.Expression))
	case *ast.ArrayLiteral:
		for index, element := range node.Value {
			// The elements of a list that is awaited, as by Promise.all, are awaited too.
			if use == probe.Awaited {
				node.Value[index] = observer.expression(element, use)
			} else {
				node.Value[index] = observer.value(element)
			}
		}
		return observer.hook(&probe.Probe{Kind: probe.Made}, extentOf(node), node)
	case *ast.ObjectLiteral:
		return observer.object(node)
	}
	return expression
}

func (observer *observer) object(node *ast.ObjectLiteral) ast.Expression {
	added := &probe.Probe{Kind: probe.Made}
	for index, property := range node.Value {
		switch part := property.(type) {
		case *ast.PropertyShort:
			key := stringLiteral(part.Name.Name.String(), part.Name.Idx)
			node.Value[index] = &ast.PropertyKeyed{Key: key, Kind: ast.PropertyKindValue, Value: observer.value(&part.Name)}
		case *ast.PropertyKeyed:
			name := lastWord(part.Key)
			if part.Computed {
				part.Key, name = observer.value(part.Key), ""
			}
			part.Value = observer.named(part.Value, name)
		case *ast.SpreadElement:
			part.Expression = observer.value(part.Expression)
			added.Count++
		}
	}
	return observer.hook(added, extentOf(node), node)
}

// withoutPrivateName turns `a.#b` into `a["#b"]`. A hook cannot be handed a private name, and the
// language already keeps other code from using one.
func withoutPrivateName(expression ast.Expression) ast.Expression {
	switch node := expression.(type) {
	case *ast.PrivateDotExpression:
		key := withoutPrivateName(&node.Identifier)
		return &ast.BracketExpression{Left: node.Left, Member: key, LeftBracket: node.Identifier.Idx, RightBracket: node.Identifier.Idx}
	case *ast.PrivateIdentifier:
		return stringLiteral("#"+node.Name.String(), node.Idx)
	}
	return expression
}

// access takes a member expression apart, and visits its parts. It gives nil for any other
// expression, and for a member of `super`, which only the interpreter can reach.
func (observer *observer) access(expression ast.Expression) (operands []ast.Expression) {
	var object, key ast.Expression
	switch node := withoutPrivateName(expression).(type) {
	case *ast.DotExpression:
		object, key = node.Left, stringLiteral(node.Identifier.Name.String(), node.Identifier.Idx)
	case *ast.BracketExpression:
		object, key = node.Left, node.Member
	}
	if _, isSuper := object.(*ast.SuperExpression); isSuper || object == nil || observer.isImports(object) {
		return nil
	}
	use := probe.Dereferenced
	if isChaining(lastWord(expression)) {
		use = probe.Awaited
	}
	return []ast.Expression{observer.expression(object, use), observer.value(key)}
}

func isChaining(method string) bool {
	return method == "then" || method == "catch" || method == "finally"
}

func (observer *observer) isImports(expression ast.Expression) bool {
	name, ok := expression.(*ast.Identifier)
	return ok && name.Name.String() == observer.ImportsName
}

func (observer *observer) describing(kind probe.Kind, expression ast.Expression, use probe.Use) *probe.Probe {
	return &probe.Probe{Kind: kind, Text: observer.spelledOut(textOf(expression)), Name: lastWord(expression), Use: use, Branching: freeChoice}
}

func (observer *observer) member(node ast.Expression, use probe.Use) ast.Expression {
	added, where := observer.describing(probe.Get, node, use), extentOf(node)
	if dot, ok := node.(*ast.DotExpression); ok && observer.isImports(dot.Left) {
		shape := observer.Script.Module
		index := slices.IndexFunc(shape.Imports, func(binding engine.Import) bool { return binding.Local == added.Name })
		local := &probe.Variable{Name: added.Name}
		binding := shape.Imports[index]
		return observer.hook(&probe.Probe{Kind: probe.Import, Text: shape.Specifiers[binding.Specifier].Text, Name: binding.Name, Variable: local}, where)
	}
	if operands := observer.access(node); operands != nil {
		return observer.hook(added, where, operands...)
	}
	return node
}

func (observer *observer) assignment(node *ast.AssignExpression) ast.Expression {
	where := extentOf(node)
	if node.Operator != token.ASSIGN {
		return observer.update(node, node.Left, node.Operator.String(), node.Right)
	}
	added := observer.describing(probe.Set, node.Left, probe.Kept)
	if operands := observer.access(node.Left); operands != nil {
		return observer.hook(added, where, append(operands, observer.named(node.Right, added.Name))...)
	}
	if name := added.Name; len(name) >= 2 && len(name) <= 3 && name[0] == '_' {
		observer.temporaries[name] = observer.spelledOut(textOf(node.Right))
	}
	observer.pattern(node.Left)
	node.Right = observer.assigned(node.Left, node.Right)
	if name, ok := node.Left.(*ast.Identifier); ok {
		return observer.refer(name, node, probe.Kept)
	}
	return node
}

// update rewrites `target += operand`, and with no operand `++target`.
func (observer *observer) update(whole, target ast.Expression, operator string, operand ast.Expression) ast.Expression {
	where := extentOf(whole)
	rest := func() []ast.Expression {
		if operand == nil {
			return nil
		}
		return []ast.Expression{observer.value(operand)}
	}
	if name, ok := target.(*ast.Identifier); ok {
		operands := append([]ast.Expression{observer.value(name)}, rest()...)
		result := observer.hook(&probe.Probe{Kind: probe.Operator, Name: operator}, where, operands...)
		return observer.refer(name, &ast.AssignExpression{Operator: token.ASSIGN, Left: name, Right: result}, probe.Kept)
	}
	read, text := observer.describing(probe.Reference, target, probe.Kept), textOf(target)
	operands := observer.access(target)
	if operands == nil {
		return whole
	}
	reference := observer.hook(read, where, operands...)
	return observer.hook(&probe.Probe{Kind: probe.Update, Name: operator, Text: text}, where, append([]ast.Expression{reference}, rest()...)...)
}

func (observer *observer) binary(node *ast.BinaryExpression, branching probe.Branching) ast.Expression {
	added, where, use := &probe.Probe{Kind: probe.Operator, Name: node.Operator.String(), Branching: branching}, extentOf(node), probe.Kept
	if isComparison(node.Operator) {
		use = probe.Tested
	}
	return observer.hook(added, where, observer.expression(withoutPrivateName(node.Left), use), observer.expression(node.Right, use))
}

func (observer *observer) unary(node *ast.UnaryExpression) ast.Expression {
	where := extentOf(node)
	switch node.Operator {
	case token.NOT:
		return observer.condition(node, preferring(freeChoice, false))
	case token.VOID:
		node.Operand = observer.expression(node.Operand, probe.Voided)
	case token.DELETE:
		added := observer.describing(probe.Delete, node.Operand, probe.Kept)
		if operands := observer.access(node.Operand); operands != nil {
			return observer.hook(added, where, operands...)
		}
	case token.INCREMENT, token.DECREMENT:
		stepped := observer.update(node, node.Operand, node.Operator.String(), nil)
		if node.Postfix && stepped != ast.Expression(node) {
			return observer.hook(&probe.Probe{Kind: probe.Previous}, where, stepped)
		}
		return stepped
	case token.TYPEOF:
		return observer.hook(&probe.Probe{Kind: probe.Operator, Name: "typeof"}, where, observer.expression(node.Operand, probe.Tested))
	default:
		return observer.hook(&probe.Probe{Kind: probe.Operator, Name: "unary" + node.Operator.String()}, where, observer.value(node.Operand))
	}
	return node
}

func (observer *observer) template(node *ast.TemplateLiteral) ast.Expression {
	where := extentOf(node)
	observer.values(node.Expressions)
	if node.Tag != nil {
		node.Tag = observer.value(node.Tag)
		return node
	}
	var parts []ast.Expression
	for index, element := range node.Elements {
		parts = append(parts, &ast.StringLiteral{Idx: element.Idx, Value: element.Parsed})
		if index < len(node.Expressions) {
			parts = append(parts, node.Expressions[index])
		}
	}
	return observer.hook(&probe.Probe{Kind: probe.Template}, where, parts...)
}

func (observer *observer) yield(node *ast.YieldExpression) {
	announced, ok := node.Argument.(*ast.CallExpression)
	if !ok || engineHookOf(announced) != engine.AwaitHook || len(announced.ArgumentList) < 2 {
		node.Argument = observer.value(node.Argument)
		return
	}
	operand := announced.ArgumentList[1]
	added, where := observer.describing(probe.Await, operand, probe.Awaited), extent{node.Yield, max(operand.Idx1()-1, node.Yield)}
	announced.ArgumentList[1] = observer.hook(added, where, observer.expression(operand, probe.Awaited))
}
