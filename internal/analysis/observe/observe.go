// Package observe rewrites a script so that it can run on unknown values. It works on the tree that
// package analysis has already hooked to the engine, and leaves those hooks as they are.
package observe

import (
	"hash/fnv"
	"strconv"
	"sync"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/sim/probe"
	"loop-lsp/internal/trace"
)

// Lowered is the syntax that esbuild must spell out first: a jump cannot leave an argument list.
var Lowered = []string{"optional-chain", "logical-assignment"}

// Input is a compiled script's tree, and what its compiler knows.
type Input struct {
	Script *engine.Script
	// Body is the top level of the user's code.
	Body *[]ast.Statement
	// Source is the user's text. It serves only to show names as they were written.
	Source string
	// Exports gives the name that each top-level variable is exported as.
	Exports map[string]string
	// ImportsName is the object whose properties are the imported names, and MetaName is import.meta.
	ImportsName, MetaName string
	// Locate maps the offsets of a first and last character to the user's text.
	Locate func(first, last int) trace.Span
	// Helper names the helper of esbuild's that an expression calls, and IsHelper tells its declaration.
	Helper   func(ast.Expression) string
	IsHelper func(ast.Statement) bool
}

type observer struct {
	Input
	table      *probe.Table
	scope      *scope
	references []reference
	// temporaries gives the text of what each of esbuild's variables was last set to.
	temporaries map[string]string
	// inParameters holds the scopes whose parameter lists are being visited.
	inParameters []*scope
}

// Rewrite changes the tree, and returns its probes.
func Rewrite(input Input) *probe.Table {
	table := &probe.Table{IsModule: input.Script.Module != nil, AwaitedCalls: map[string]bool{}, AwaitedObjects: map[string]bool{}}
	top := newScope(nil, nil)
	observer := &observer{Input: input, table: table, scope: top, temporaries: map[string]string{}}
	var names []string
	for index, statement := range *input.Body {
		if !input.IsHelper(statement) {
			names = append(names, declaredNames(statement)...)
			(*input.Body)[index] = observer.statement(statement)
		}
	}
	observer.resolve()

	at := file.Idx(1)
	var values []ast.Expression
	for _, name := range names {
		table.TopLevel = append(table.TopLevel, probe.Binding{Name: name, ExportedAs: input.Exports[name], IsUsed: top.variables[name].isUsed})
		values = append(values, identifier(name, at))
	}
	if input.Script.Kind == engine.CommonJS && top.variables["module"] == nil {
		values = append(values, &ast.DotExpression{Left: identifier("module", at), Identifier: *identifier("exports", at)})
	}
	ready := observer.hook(&probe.Probe{Kind: probe.Ready}, extent{at, at}, values...)
	*input.Body = append(*input.Body, &ast.ExpressionStatement{Expression: ready})
	return table
}

// extent is the first and last character of a node.
type extent struct{ first, last file.Idx }

func extentOf(node ast.Node) extent { return extent{node.Idx0(), node.Idx1() - 1} }

// hook adds a probe to the table, and returns the call that reports to it.
func (observer *observer) hook(added *probe.Probe, where extent, operands ...ast.Expression) *ast.CallExpression {
	return observer.hookIn(observer.scope, added, where, operands...)
}

func (observer *observer) hookIn(holder *scope, added *probe.Probe, where extent, operands ...ast.Expression) *ast.CallExpression {
	locate := observer.Locate
	holder.probes++
	added.ID, added.Function = identify(holder.id(), "", holder.probes), holder.function
	added.IsInLoop = holder.loops > 0
	added.Locate = sync.OnceValue(func() trace.Span { return locate(int(where.first)-1, int(where.last)-1) })
	index := &ast.NumberLiteral{Idx: where.first, Value: int64(len(observer.table.Probes))}
	observer.table.Probes = append(observer.table.Probes, added)
	return &ast.CallExpression{
		Callee: identifier(probe.Hook, where.first), LeftParenthesis: where.first, RightParenthesis: where.last,
		ArgumentList: append([]ast.Expression{index}, operands...),
	}
}

// identify numbers something by its holder, its name and its rank there. The number has 30 bits.
func identify(holder uint32, name string, rank int) uint32 {
	hash := fnv.New32a()
	hash.Write([]byte(strconv.Itoa(int(holder)) + " " + name + " " + strconv.Itoa(rank)))
	return hash.Sum32()>>2 | 1
}

func identifier(name string, at file.Idx) *ast.Identifier {
	return &ast.Identifier{Name: unistring.NewFromString(name), Idx: at}
}

func stringLiteral(text string, at file.Idx) *ast.StringLiteral {
	return &ast.StringLiteral{Idx: at, Value: unistring.NewFromString(text)}
}
