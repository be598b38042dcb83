package observe

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
)

// scope is a function, or the top level. Blocks need none: esbuild renames what would shadow.
type scope struct {
	parent    *scope
	function  *probe.Function
	body      *ast.BlockStatement
	variables map[string]*variable
	// frame names the constant that stands for one activation, once a variable needs it.
	frame string
	// probes and ranks number what it holds.
	probes int
	ranks  map[string]int
	// loops, openLoops and try say where in the function the visit is.
	loops, openLoops int
	try              *probe.Try
}

func newScope(parent *scope, function *probe.Function) *scope {
	return &scope{parent: parent, function: function, variables: map[string]*variable{}, ranks: map[string]int{}}
}

func (holder *scope) id() uint32 {
	if holder.function == nil {
		return 0
	}
	return holder.function.ID
}

func (holder *scope) declare(names ...string) {
	for _, name := range names {
		if holder.variables[name] == nil {
			holder.variables[name] = &variable{Variable: probe.Variable{Name: name, Owner: holder.function}, owner: holder}
		}
	}
}

func (holder *scope) find(name string) *variable {
	for ; holder != nil; holder = holder.parent {
		if found := holder.variables[name]; found != nil {
			return found
		}
	}
	return nil
}

type variable struct {
	probe.Variable
	owner                          *scope
	isUsed, isAssigned, isCaptured bool
}

// reference is a use of a name. What the name means is known only when the whole tree has been
// seen, so the use waits inside a sequence of one expression.
type reference struct {
	slot *ast.SequenceExpression
	name *ast.Identifier
	// assignment is nil for a read.
	assignment   *ast.AssignExpression
	use          probe.Use
	scope        *scope
	inParameters []*scope
}

func (observer *observer) refer(name *ast.Identifier, assignment *ast.AssignExpression, use probe.Use) ast.Expression {
	slot := &ast.SequenceExpression{Sequence: []ast.Expression{name}}
	if assignment != nil {
		slot.Sequence[0] = assignment
	}
	observer.references = append(observer.references, reference{slot, name, assignment, use, observer.scope, slices.Clone(observer.inParameters)})
	return slot
}

// resolve has each use of a global, and of a variable that functions share and change, report.
func (observer *observer) resolve() {
	for _, use := range observer.references {
		if found := use.scope.find(use.name.Name.String()); found != nil {
			found.isUsed = true
			found.isAssigned = found.isAssigned || use.assignment != nil
			found.isCaptured = found.isCaptured || found.owner != use.scope
		}
	}
	for _, use := range observer.references {
		switch found := use.scope.find(use.name.Name.String()); {
		case found == nil:
			observer.observeGlobal(use)
		case found.isAssigned && found.isCaptured && !slices.Contains(use.inParameters, found.owner):
			observer.observeVariable(use, found)
		}
	}
}

func (observer *observer) observeGlobal(use reference) {
	name, where := use.name.Name.String(), extentOf(use.name)
	if name == observer.MetaName {
		name = "import.meta"
	}
	switch {
	case name == "undefined" || name == "NaN" || name == "Infinity" || name == "arguments" || strings.HasPrefix(name, "__loop"):
	case observer.Script.Kind == engine.CommonJS && (name == "module" || name == "exports"):
	case use.assignment == nil:
		use.slot.Sequence[0] = observer.hookIn(use.scope, &probe.Probe{Kind: probe.Global, Name: name, Text: name}, where)
	default:
		global := observer.hookIn(use.scope, &probe.Probe{Kind: probe.Global, Name: "globalThis"}, where)
		set := &probe.Probe{Kind: probe.Set, Name: name, Text: name}
		use.slot.Sequence[0] = observer.hookIn(use.scope, set, where, global, stringLiteral(name, where.first), use.assignment.Right)
	}
}

func (observer *observer) observeVariable(use reference, found *variable) {
	where := extentOf(use.name)
	frame := identifier(observer.frameOf(found.owner), where.first)
	added := &probe.Probe{Kind: probe.Read, Name: found.Name, Text: found.Name, Variable: &found.Variable, Use: use.use}
	if use.assignment != nil {
		added.Kind = probe.Write
		use.assignment.Right = observer.hookIn(use.scope, added, where, frame, use.assignment.Right)
		return
	}
	if !slices.Contains(found.Readers, use.scope.function) {
		found.Readers = append(found.Readers, use.scope.function)
	}
	use.slot.Sequence[0] = observer.hookIn(use.scope, added, where, frame, use.name)
}

func (observer *observer) frameOf(owner *scope) string {
	if owner.body == nil {
		return "undefined"
	}
	if owner.frame == "" {
		at := owner.body.LeftBrace
		owner.frame = "__loopFrame" + strconv.Itoa(int(owner.id()))
		binding := &ast.Binding{Target: identifier(owner.frame, at), Initializer: observer.hookIn(owner, &probe.Probe{Kind: probe.Frame}, extent{at, at})}
		declaration := &ast.LexicalDeclaration{Idx: at, Token: token.CONST, List: []*ast.Binding{binding}}
		// The engine's step comes after any "use strict".
		owner.body.List = slices.Insert(owner.body.List, stepIndex(owner.body)+1, ast.Statement(declaration))
	}
	return owner.frame
}

// declaredNames lists the names that a statement itself declares.
func declaredNames(statement ast.Statement) (names []string) {
	var bindings []*ast.Binding
	switch node := statement.(type) {
	case *ast.VariableStatement:
		bindings = node.List
	case *ast.LexicalDeclaration:
		bindings = node.List
	case *ast.FunctionDeclaration:
		return boundNames(node.Function.Name)
	case *ast.ClassDeclaration:
		return boundNames(node.Class.Name)
	}
	for _, binding := range bindings {
		names = append(names, boundNames(binding.Target)...)
	}
	return names
}

// boundNames lists the names in a binding's target.
func boundNames(target ast.Expression) (names []string) {
	switch node := target.(type) {
	case *ast.Identifier:
		return []string{node.Name.String()}
	case *ast.AssignExpression:
		return boundNames(node.Left)
	case *ast.PropertyShort:
		return boundNames(&node.Name)
	case *ast.PropertyKeyed:
		return boundNames(node.Value)
	case *ast.ArrayPattern:
		for _, element := range node.Elements {
			names = append(names, boundNames(element)...)
		}
		return append(names, boundNames(node.Rest)...)
	case *ast.ObjectPattern:
		for _, property := range node.Properties {
			names = append(names, boundNames(property)...)
		}
		return append(names, boundNames(node.Rest)...)
	}
	return nil
}
