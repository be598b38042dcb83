package analysis

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/evanw/esbuild/pkg/api"

	"loop-lsp/internal/project"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// unsupported lists what esbuild must rewrite, because goja lacks it or would run it on its own job queue.
var unsupported = map[string]bool{
	"async-await": false, "async-generator": false, "for-await": false, "using": false, "decorators": false,
	"hashbang": false,
}

// optionsFor gives esbuild a project's settings. With none it strips types as Node does, which keeps
// an import that only looks unused.
func optionsFor(language trace.Language, compiler project.Compiler) api.TransformOptions {
	options := api.TransformOptions{
		Target: api.ESNext, Loader: api.LoaderJSX, KeepNames: true,
		TreeShaking: api.TreeShakingFalse, IgnoreAnnotations: true, LegalComments: api.LegalCommentsNone,
		Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude,
		LogLevel: api.LogLevelSilent, Platform: api.PlatformNeutral, Supported: unsupported,
		JSXFactory: compiler.JSXFactory, JSXFragment: compiler.JSXFragment,
	}
	if compiler.JSXRuntime != "" {
		options.JSX, options.JSXImportSource = api.JSXAutomatic, compiler.JSXRuntime
	}
	if loader, isTyped := typedLoaders[language]; isTyped {
		options.Loader = loader
		options.TsconfigRaw = fmt.Sprintf(
			`{"compilerOptions": {"verbatimModuleSyntax": %t, "experimentalDecorators": %t, "useDefineForClassFields": %t, "alwaysStrict": %t}}`,
			!compiler.ElidesImports, compiler.LegacyDecorators, !compiler.AssignsFields, compiler.AlwaysStrict)
	}
	return options
}

var typedLoaders = map[trace.Language]api.Loader{trace.TypeScript: api.LoaderTS, trace.TSX: api.LoaderTSX}

// withoutImportMeta makes esbuild warn of each import.meta.
func withoutImportMeta(options api.TransformOptions) api.TransformOptions {
	options.Supported = maps.Clone(options.Supported)
	options.Supported["import-meta"] = false
	return options
}

// isModule asks esbuild's parser whether a text has the syntax of an ES module, since only then does
// it refuse a `return` at the top level.
func isModule(text string, source engine.Source) bool {
	const probe = ";return"
	options := optionsFor(source.Language, source.Compiler)
	options.Sourcemap = api.SourceMapNone
	return slices.ContainsFunc(api.Transform(text+"\n"+probe, options).Errors, func(message api.Message) bool {
		return message.Location != nil && message.Location.LineText == probe && message.Location.Column == 1
	})
}

// forEsbuild hides two things without moving any text. esbuild would compose an inline source map
// with its own, and would print a hashbang that goja cannot parse inside a wrapper.
func forEsbuild(text string) string {
	if rest, ok := strings.CutPrefix(text, "#!"); ok {
		text = "//" + rest
	}
	// esbuild follows only the last such comment. Adding one to every text would move the error of a cut-off one.
	if strings.Contains(text, "sourceMappingURL=") {
		text += "\n//# sourceMappingURL=none"
	}
	return text
}

func syntaxError(messages []api.Message, source engine.Source) *engine.CompileError {
	message := messages[0]
	start := trace.Position{Line: 1, Column: 1}
	end := start
	if place := message.Location; place != nil {
		column := func(offset int) int { return 1 + utf16Length(place.LineText[:min(offset, len(place.LineText))]) }
		start = trace.Position{Line: place.Line, Column: column(place.Column)}
		end = trace.Position{Line: place.Line, Column: column(place.Column + place.Length)}
	}
	origin := newOrigin(source)
	span := trace.Span{File: source.Path, Start: origin.place(start), End: origin.place(end)}
	// esbuild says this of a three-part `for` too, where the language allows them.
	if message.Text == `"await using" declarations are not allowed here` {
		reason := trace.Because("modules.rejected-syntax", trace.With{"complaint": trace.Text(message.Text)})
		return &engine.CompileError{Problem: trace.Problem{Reason: reason, Span: span}, Unmodelled: true}
	}
	return &engine.CompileError{Problem: trace.Problem{Reason: trace.Verbatim(message.Text), Span: span}}
}

func utf16Length(text string) (length int) {
	for _, character := range text {
		length += utf16.RuneLen(character)
	}
	return length
}
