package observe

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dop251/goja/ast"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/trace"
)

// add enters a function or class in the table, and stamps its source with its index.
func (observer *observer) add(name string, source *string) *probe.Function {
	holder := observer.scope
	holder.ranks[name]++
	function := &probe.Function{ID: identify(holder.id(), "function "+name, holder.ranks[name]), Name: name, Parent: holder.function}
	for outer := holder.function; outer != nil; outer = outer.Parent {
		outer.Inner++
	}
	// Each run reads the stamp, so a long text is cut to its head.
	const head = 200
	*source = strings.ToValidUTF8((*source)[:min(len(*source), head)], "") + probe.Stamp + strconv.Itoa(len(observer.table.Functions))
	observer.table.Functions = append(observer.table.Functions, function)
	return function
}

func (observer *observer) function(node *ast.FunctionLiteral, name string) {
	function := observer.add(cmp.Or(name, lastWord(node.Name)), &node.Source)
	function.IsGenerator = node.Generator
	observer.enter(function, node.ParameterList, node.Body, lastWord(node.Name))
}

func (observer *observer) arrow(node *ast.ArrowFunctionLiteral, name string) {
	// The engine's step has given every arrow a block.
	observer.enter(observer.add(name, &node.Source), node.ParameterList, node.Body.(*ast.BlockStatement), "")
}

func (observer *observer) enter(function *probe.Function, parameters *ast.ParameterList, body *ast.BlockStatement, ownName string) {
	locator, mark := observer.Script.Locator, markOf(body)
	function.Locate = sync.OnceValue(func() trace.Span {
		if place := locator.Mark(mark); place != nil {
			return place.Span
		}
		return trace.Span{}
	})
	written, statements := parameters, body.List
	if start := asyncStart(body); start != nil {
		generator := generatorOf(start)
		function.IsAsync, function.IsGenerator, statements = true, engineHookOf(start) == engine.AsyncGeneratorHook, generator.Body.List
		// esbuild moves parameters that could throw into the body.
		if len(generator.ParameterList.List) >= len(parameters.List) {
			written = generator.ParameterList
		}
	}
	for index, parameter := range written.List {
		function.Parameters = append(function.Parameters, cmp.Or(observer.plainName(lastWord(parameter.Target)), "arguments["+strconv.Itoa(index)+"]"))
	}
	if rest := cmp.Or(lastWord(written.Rest), lastWord(parameters.Rest)); rest != "" {
		function.Parameters = append(function.Parameters, rest+"[0]", rest+"[1]")
	}
	if function.IsErrorFirst = isErrorFirst(function.Parameters, statements); function.IsErrorFirst {
		observer.noteWait(function.Parent)
	}
	if function.IsAsync {
		observer.noteWait(function)
	}

	outer := observer.scope
	observer.scope = newScope(outer, function)
	observer.scope.body = body
	if ownName != "" && outer.find(ownName) == nil {
		observer.scope.declare(ownName)
	}
	observer.inParameters = append(observer.inParameters, observer.scope)
	observer.parameters(parameters)
	observer.inParameters = observer.inParameters[:len(observer.inParameters)-1]
	observer.statements(body.List)
	observer.scope = outer
}

func (observer *observer) parameters(parameters *ast.ParameterList) {
	observer.bindings(parameters.List)
	observer.scope.declare(boundNames(parameters.Rest)...)
}

func stepIndex(body *ast.BlockStatement) int {
	return slices.IndexFunc(body.List, func(statement ast.Statement) bool { return stepIn(statement) != nil })
}

func stepIn(statement ast.Statement) *ast.CallExpression {
	if holder, ok := statement.(*ast.ExpressionStatement); ok {
		if call, ok := holder.Expression.(*ast.CallExpression); ok && engineHookOf(call) == engine.StepHook {
			return call
		}
	}
	return nil
}

// markOf reads the engine's mark of a function from the step that starts it.
func markOf(body *ast.BlockStatement) int {
	return int(stepIn(body.List[stepIndex(body)]).ArgumentList[0].(*ast.NumberLiteral).Value.(int64) & (1<<engine.MarkBits - 1))
}

// asyncStart returns the call that is all there is to an async function, or nil.
func asyncStart(body *ast.BlockStatement) *ast.CallExpression {
	if last, ok := body.List[len(body.List)-1].(*ast.ReturnStatement); ok {
		if call, ok := last.Argument.(*ast.CallExpression); ok && generatorOf(call) != nil {
			return call
		}
	}
	return nil
}

func (observer *observer) class(node *ast.ClassLiteral, name string) {
	// esbuild holds a class with static members or decorators in a variable, as `_Cart = class _Cart`.
	name = strings.TrimPrefix(cmp.Or(name, lastWord(node.Name)), "_")
	class := observer.add(strings.TrimPrefix(name, "stdin_"), &node.Source)
	locate, where := observer.Locate, extentOf(node)
	class.IsClass, class.HasCalls = true, true
	class.Locate = sync.OnceValue(func() trace.Span { return locate(int(where.first)-1, int(where.last)-1) })
	node.SuperClass = observer.value(node.SuperClass)
	outer := observer.scope
	observer.scope = newScope(outer, class)
	if own := lastWord(node.Name); own != "" && outer.find(own) == nil {
		observer.scope.declare(own)
	}
	key := func(slot *ast.Expression, isComputed bool) string {
		if *slot = withoutPrivateName(*slot); isComputed {
			*slot = observer.value(*slot)
			return ""
		}
		return lastWord(*slot)
	}
	for _, element := range node.Body {
		switch member := element.(type) {
		case *ast.MethodDefinition:
			name := key(&member.Key, member.Computed)
			first := len(observer.table.Functions)
			if observer.function(member.Body, name); name == "constructor" {
				class.Parameters = observer.table.Functions[first].Parameters
			}
		case *ast.FieldDefinition:
			if name := key(&member.Key, member.Computed); member.Initializer != nil {
				member.Initializer = observer.named(member.Initializer, name)
			}
		case *ast.ClassStaticBlock:
			observer.statements(member.Block.List)
		}
	}
	observer.scope = outer
}

// isErrorFirst recognises a callback in Node's style: it calls its first argument an error, or it
// leaves at once when that argument is set.
func isErrorFirst(parameters []string, statements []ast.Statement) bool {
	if len(parameters) == 0 {
		return false
	}
	// esbuild numbers a name that shadows another.
	first := strings.ToLower(strings.Trim(parameters[0], "_0123456789"))
	if first == "er" || strings.HasSuffix(first, "err") || strings.HasSuffix(first, "error") {
		return true
	}
	return slices.ContainsFunc(statements, func(statement ast.Statement) bool {
		guard, ok := statement.(*ast.IfStatement)
		return ok && textOf(guard.Test) == parameters[0] && (exits(guard.Consequent) || guard.Alternate != nil) && (len(parameters) > 1 || len(first) == 1)
	})
}
