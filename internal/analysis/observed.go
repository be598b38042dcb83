package analysis

import (
	"maps"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/evanw/esbuild/pkg/api"

	"loop-lsp/internal/analysis/observe"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// forObserving has esbuild spell out what package observe cannot rewrite, if the source is observed.
func forObserving(options api.TransformOptions, source engine.Source) api.TransformOptions {
	if source.Observed {
		options.Supported = maps.Clone(options.Supported)
		for _, syntax := range observe.Lowered {
			options.Supported[syntax] = false
		}
	}
	return options
}

// observe makes the rewritten script run on unknown values. Its imports are unknown too, so it no
// longer asks for any module.
func (rewriter *rewriter) observe(body *[]ast.Statement) {
	script, exports := rewriter.script, map[string]string{}
	if script.Module != nil {
		generator := rewriter.moduleBody
		start := 1 + slices.IndexFunc(generator.List, func(statement ast.Statement) bool {
			_, isAwait := onlyExpression(statement).(*ast.YieldExpression)
			return isAwait
		})
		getters := onlyExpression(generator.List[start-1]).(*ast.YieldExpression).Argument.(*ast.CallExpression).ArgumentList[1]
		for _, getter := range getters.(*ast.ObjectLiteral).Value {
			keyed := getter.(*ast.PropertyKeyed)
			inspect(&ast.Program{Body: []ast.Statement{&ast.ExpressionStatement{Expression: keyed.Value}}}, func(node ast.Node) {
				if returned, ok := node.(*ast.ReturnStatement); ok {
					exports[nameOf(returned.Argument)] = nameOf(keyed.Key)
				}
			})
		}
		first, rest := generator.List[:start], generator.List[start:]
		body = &rest
		defer func() {
			generator.List = slices.Concat(first, rest)
			*script.Module = engine.ModuleShape{HasAwait: script.Module.HasAwait, HasExports: script.Module.HasExports}
		}()
	}
	script.Probes = observe.Rewrite(observe.Input{
		Script: script, Body: body, Source: rewriter.places.source, Exports: exports, ImportsName: importsName, MetaName: metaName, Helper: rewriter.helperOf,
		IsHelper: func(statement ast.Statement) bool { _, isHelper := rewriter.declaredHelper(statement); return isHelper },
		Locate: func(first, last int) trace.Span {
			if place := rewriter.places.between(first, last); place != nil {
				return place.Span
			}
			return trace.Span{}
		},
	})
}
