package analysis

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dop251/goja/ast"

	"loop-lsp/internal/sim/engine"
)

// esbuild renames a variable that shadows another. These steps keep that from showing.

// hoistNames mends the `__name(f, "f")` that esbuild puts after each function declaration. By then
// the function may have been used, or its variable may hold something else. The call goes if the
// name was kept, and otherwise moves to the top of the block, where the function is hoisted to. An
// async function gets its kind there too.
func (rewriter *rewriter) hoistNames(list []ast.Statement) {
	var declared *ast.FunctionLiteral
	top := countDirectives(list)
	for index, statement := range list {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok {
			declared = declaration.Function
			continue
		}
		var call *ast.CallExpression
		if _, ok := statement.(*ast.ExpressionStatement); ok && declared != nil {
			call, _ = onlyExpression(statement).(*ast.CallExpression)
		}
		if call == nil || rewriter.helperOf(call) != nameHelper || len(call.ArgumentList) != 2 || nameOf(call.ArgumentList[0]) != nameOf(declared.Name) {
			declared = nil
			continue
		}
		name, isAsync := nameOf(call.ArgumentList[1]), rewriter.isAsync(declared)
		if name != nameOf(declared.Name) {
			rewriter.renamed[declared] = name
		} else if !isAsync {
			list[index] = &ast.EmptyStatement{Semicolon: statement.Idx0()}
			continue
		}
		if isAsync {
			call.ArgumentList[0] = hookCall(engine.AsyncKindHook, call.LeftParenthesis, call.ArgumentList[0])
		}
		// What a module's first pass left calls a copy of the helper, which has to be declared first.
		if rewriter.helpers[nameOf(call.Callee)] == nameHelper && (!rewriter.isObserved || rewriter.current.mark != 0) {
			copy(list[top+1:index+1], list[top:index])
			list[top] = statement
			top++
		}
	}
}

// mendBlockFunctions mends `let f = function…; var f = f`, which esbuild makes of a function in a
// block when `with` or eval keeps it from renaming the first.
func mendBlockFunctions(list []ast.Statement) {
	for index := 1; index < len(list); index++ {
		functions, isLexical := list[index-1].(*ast.LexicalDeclaration)
		variables, isVariable := list[index].(*ast.VariableStatement)
		if !isLexical || !isVariable {
			continue
		}
		for _, variable := range variables.List {
			name := nameOf(variable.Target)
			twin := slices.IndexFunc(functions.List, func(function *ast.Binding) bool { return nameOf(function.Target) == name })
			if twin >= 0 && isIdentifier(variable.Initializer, name) {
				variable.Initializer = functions.List[twin].Initializer
				functions.List = slices.Delete(functions.List, twin, twin+1)
			}
		}
	}
}

func countDirectives(list []ast.Statement) int {
	count := slices.IndexFunc(list, func(statement ast.Statement) bool {
		_, isExpression := statement.(*ast.ExpressionStatement)
		_, isString := onlyExpression(statement).(*ast.StringLiteral)
		return !isExpression || !isString
	})
	if count < 0 {
		return len(list)
	}
	return count
}

// wordAt returns the identifier at an offset of the generated code, and what the user called it.
func (places *locator) wordAt(offset int) (generated, original string) {
	rest := places.code[offset:]
	end := strings.IndexFunc(rest, func(character rune) bool {
		return character != '_' && character != '$' && !unicode.In(character, unicode.L, unicode.Nd)
	})
	generated = rest[:max(end, 0)]
	original = generated
	position := places.generatedPosition(offset)
	for _, step := range places.maps {
		var name string
		// A map has a name only where esbuild changed it, which it does by adding digits.
		if position, name, _ = step.back(position); name != "" && strings.HasPrefix(original, name) {
			original = name
		}
	}
	return generated, original
}

// originalCallee gives the text of a callee in the user's names.
func (places *locator) originalCallee(found call) string {
	callee, isConstruction := strings.CutPrefix(found.callee, "new ")
	prefix := ""
	if isConstruction {
		prefix = "new "
	}
	generated, original := places.wordAt(min(found.first+len(prefix), len(places.code)))
	if rest, ok := strings.CutPrefix(callee, generated); ok {
		callee = original + rest
	}
	return prefix + strings.TrimPrefix(callee, importsName+".")
}
