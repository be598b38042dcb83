package analysis

import (
	"strings"
	"unicode/utf16"

	"github.com/evanw/esbuild/pkg/api"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// unsupported lists what esbuild must rewrite, because goja lacks it or would run it on its own job queue.
var unsupported = map[string]bool{
	"async-await": false, "async-generator": false, "for-await": false, "using": false, "decorators": false,
	"dynamic-import": false, "hashbang": false,
}

// An import that only looks unused must stay: Node strips types without reading further.
const typeScriptConfig = `{"compilerOptions": {"verbatimModuleSyntax": true}}`

func baseOptions(language trace.Language) api.TransformOptions {
	options := api.TransformOptions{
		Target: api.ESNext, Loader: api.LoaderJSX, KeepNames: true,
		TreeShaking: api.TreeShakingFalse, IgnoreAnnotations: true, LegalComments: api.LegalCommentsNone,
		Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude,
		LogLevel: api.LogLevelSilent, Platform: api.PlatformNeutral, Supported: unsupported,
	}
	switch language {
	case trace.TypeScript:
		options.Loader, options.TsconfigRaw = api.LoaderTS, typeScriptConfig
	case trace.TSX:
		options.Loader, options.TsconfigRaw = api.LoaderTSX, typeScriptConfig
	}
	return options
}

// forEsbuild hides two things without moving any text. esbuild would compose an inline source map
// with its own, and would print a hashbang that goja cannot parse inside a wrapper.
func forEsbuild(text string) string {
	if rest, ok := strings.CutPrefix(text, "#!"); ok {
		text = "//" + rest
	}
	return strings.ReplaceAll(text, "sourceMappingURL=data:", "sourceMappingURL-data:")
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
	return &engine.CompileError{Problem: trace.Problem{Reason: trace.Verbatim(message.Text), Span: span}}
}

func utf16Length(text string) (length int) {
	for _, character := range text {
		length += utf16.RuneLen(character)
	}
	return length
}
