package analysis

import (
	"reflect"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"loop-lsp/internal/sim/engine"
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// harmless names the built-in functions and methods that change no object, or tell the engine when they
// do. A function of the user's under such a name answers for itself, when it is entered.
var harmless = wordSet(`log info debug warn error
	setTimeout setInterval setImmediate clearTimeout clearInterval clearImmediate queueMicrotask nextTick
	Promise then catch finally resolve reject all allSettled any race
	fetch json text readFile readdir readlink realpath stat lstat access exists isFile isDirectory
	Array Object String Number Boolean Error TypeError RangeError Date Map Set URL parseInt parseFloat isNaN isArray encodeURIComponent
	from of keys values entries fromEntries stringify parse now getTime toISOString random floor ceil round abs min max pow sqrt
	map filter forEach reduce find findIndex some every includes indexOf slice concat join at flat flatMap has get
	toString toFixed toUpperCase toLowerCase trim split padStart padEnd repeat replace replaceAll startsWith endsWith charAt substring
	basename dirname extname`)

// These let any code change state unseen. An iterator, for one, moves on when it is only read.
var (
	veiledGlobals = wordSet("eval Function Proxy Reflect")
	veiledMembers = wordSet("bind keys values entries matchAll iterator asyncIterator")
)

// effectScope is one function while its effects are worked out. Variables go by name alone, which
// can only find more sharing than there is.
type effectScope struct {
	*engine.Effects
	node   ast.Node
	parent *effectScope
	// declared holds its variables, and is true for those that are set after the function has begun.
	declared map[string]bool
	assigned []string
	called   []string
	// captured holds the names that the functions inside it mention.
	captured map[string]bool
}

type effectFinder struct {
	all     []*effectScope
	current *effectScope
	// asyncBodies holds the generators that esbuild made, which belong to the function around them.
	asyncBodies map[ast.Node]bool
	parameters  map[*ast.Binding]bool
	// callable is true for a name that is only ever a parameter or a function of the script's.
	callable map[string]bool
	isVeiled bool
}

// Effects implements engine.Survey.
func (survey *survey) Effects(mark int) *engine.Effects {
	survey.mutex.Lock()
	defer survey.mutex.Unlock()
	if survey.effects == nil {
		survey.effects = map[int]*engine.Effects{}
		// A package is too large to be worth reading again.
		if survey.places.maps != nil {
			program, _ := parse("", survey.places.code)
			survey.effects = findEffects(program)
		}
	}
	if effects := survey.effects[survey.places.marks[mark].first]; effects != nil && mark > 0 {
		return effects
	}
	return &engine.Effects{Mutates: true}
}

func findEffects(program *ast.Program) map[int]*engine.Effects {
	finder := &effectFinder{asyncBodies: map[ast.Node]bool{}, parameters: map[*ast.Binding]bool{}, callable: map[string]bool{}}
	finder.enter(nil, &ast.ParameterList{})
	inspectValue(reflect.ValueOf(program.Body), finder.see, finder.leave)
	effects := map[int]*engine.Effects{}
	for _, scope := range finder.all[1:] {
		finder.conclude(scope)
		effects[offsetOf(scope.node.Idx0())] = scope.Effects
	}
	return effects
}

func (finder *effectFinder) enter(node ast.Node, parameters *ast.ParameterList) {
	finder.current = &effectScope{
		Effects: &engine.Effects{Reads: map[string]bool{}}, node: node, parent: finder.current, declared: map[string]bool{}, captured: map[string]bool{},
	}
	finder.all = append(finder.all, finder.current)
	for _, parameter := range parameters.List {
		finder.parameters[parameter] = true
	}
}

func (finder *effectFinder) leave(node ast.Node) {
	if scope := finder.current; node == scope.node {
		finder.current = scope.parent
		for _, names := range [...]map[string]bool{scope.Reads, scope.captured} {
			for name := range names {
				scope.parent.captured[name] = true
			}
		}
	}
}

func (finder *effectFinder) see(node ast.Node) {
	scope := finder.current
	switch node := node.(type) {
	case *ast.FunctionLiteral:
		if !finder.asyncBodies[node] {
			finder.isVeiled = finder.isVeiled || node.Generator
			finder.enter(node, node.ParameterList)
		}
	case *ast.ArrowFunctionLiteral:
		finder.enter(node, node.ParameterList)
	case *ast.FunctionDeclaration:
		finder.declare(node.Function.Name, false, true)
	case *ast.ClassDeclaration:
		finder.declare(node.Class.Name, true, false)
	case *ast.Binding:
		finder.declare(node.Target, !finder.parameters[node], finder.parameters[node] || isFunctionValue(node.Initializer))
	case *ast.ForDeclaration:
		finder.declare(node.Target, true, false)
	case *ast.ForIntoExpression:
		finder.assign(node.Expression)
	case *ast.AssignExpression:
		finder.assign(node.Left)
	case *ast.UnaryExpression:
		if node.Operator == token.INCREMENT || node.Operator == token.DECREMENT || node.Operator == token.DELETE {
			finder.assign(node.Operand)
		}
	case *ast.Identifier:
		finder.mention(node.Name.String(), veiledGlobals[node.Name.String()])
	case *ast.PropertyShort:
		finder.mention(node.Name.Name.String(), false)
	case *ast.DotExpression, *ast.BracketExpression:
		holder, name := memberOf(node)
		finder.mention(name, veiledMembers[name] && !isIdentifier(holder, "Object"))
	case *ast.CallExpression:
		finder.call(node.Callee, node.ArgumentList)
	case *ast.NewExpression:
		finder.call(node.Callee, node.ArgumentList)
	case *ast.TemplateLiteral:
		scope.Mutates = scope.Mutates || node.Tag != nil
	case *ast.WithStatement:
		finder.isVeiled = true
	}
}

func (finder *effectFinder) mention(name string, isVeil bool) {
	finder.current.Reads[name], finder.isVeiled = true, finder.isVeiled || isVeil
}

func isFunctionValue(value ast.Expression) bool {
	switch node := value.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		return true
	case *ast.CallExpression:
		return helperName(node.Callee) == nameHelper && len(node.ArgumentList) > 0 && isFunctionValue(node.ArgumentList[0])
	}
	return false
}

func helperName(callee ast.Expression) string { return strings.TrimRight(nameOf(callee), "0123456789") }

// variablesOf lists the variables of a target, and for a pattern also whatever its defaults mention.
func variablesOf(target ast.Node) (names []string) {
	inspectValue(reflect.ValueOf(target), func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Identifier:
			names = append(names, node.Name.String())
		case *ast.PropertyShort:
			names = append(names, node.Name.Name.String())
		}
	}, func(ast.Node) {})
	return names
}

func (finder *effectFinder) declare(target ast.Node, isSetLater, isCallable bool) {
	for _, name := range variablesOf(target) {
		finder.current.declared[name] = finder.current.declared[name] || isSetLater
		wasCallable, isKnown := finder.callable[name]
		finder.callable[name] = isCallable && (wasCallable || !isKnown)
	}
}

func (finder *effectFinder) assign(target ast.Expression) {
	if _, isVariable := target.(*ast.Identifier); !isVariable {
		finder.current.Mutates = true
		return
	}
	finder.current.assigned, finder.callable[nameOf(target)] = append(finder.current.assigned, nameOf(target)), false
}

func (finder *effectFinder) call(callee ast.Expression, arguments []ast.Expression) {
	scope := finder.current
	switch node := callee.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
	case *ast.SequenceExpression:
		finder.call(node.Sequence[len(node.Sequence)-1], arguments)
	case *ast.Optional:
		finder.call(node.Expression, arguments)
	case *ast.Identifier:
		if helperName(node) == asyncHelper && len(arguments) == 3 {
			finder.asyncBodies[arguments[2]] = true
		} else if helperName(node) != nameHelper {
			scope.called = append(scope.called, nameOf(node))
		}
	default:
		scope.Mutates = scope.Mutates || !harmless[nameOf(callee)]
	}
}

func (finder *effectFinder) conclude(scope *effectScope) {
	scope.Mutates = scope.Mutates || finder.isVeiled
	for _, name := range scope.called {
		scope.Mutates = scope.Mutates || !harmless[name] && !finder.callable[name]
	}
	for name, isSetLater := range scope.declared {
		if isSetLater && scope.captured[name] {
			scope.Writes = append(scope.Writes, name)
		}
	}
	for _, name := range scope.assigned {
		if _, isOwn := scope.declared[name]; !isOwn || scope.captured[name] || scope.parent.canSee(name) {
			scope.Writes = append(scope.Writes, name)
		}
	}
}

func (scope *effectScope) canSee(name string) bool {
	if scope == nil {
		return false
	}
	_, isDeclared := scope.declared[name]
	return isDeclared || scope.parent.canSee(name)
}
