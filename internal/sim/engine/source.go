package engine

import (
	"path"

	"loop-lsp/internal/message"
	"loop-lsp/internal/project"
	"loop-lsp/internal/trace"
)

// Read reads a file as text. One that cannot be read ends the run.
func (sources *Sources) Read(file string) string {
	realm := sources.realm
	if file == realm.Request.Path {
		return realm.Request.Text
	}
	text, err := realm.Loader.Project().Text(file)
	if err != nil {
		realm.Record.StopBecause(Unreadable(file))
	}
	return text
}

// Unreadable says that a file is one which a simulated program may not read.
func Unreadable(file string) trace.Reason {
	return trace.Because("engine.unreadable", trace.With{"file": trace.Text(path.Base(file))})
}

// LanguageOf says how a file is parsed.
func (sources *Sources) LanguageOf(file string) trace.Language {
	if file == sources.realm.Request.Path {
		return sources.realm.Request.Language
	}
	switch path.Ext(file) {
	case ".ts", ".mts", ".cts":
		return trace.TypeScript
	case ".tsx":
		return trace.TSX
	}
	return trace.JavaScript
}

// IsBuilt reports whether a compiler or a bundler stands between a file and the runtime.
func (sources *Sources) IsBuilt(file string) bool {
	request := &sources.realm.Request
	return file == request.Path && (request.Component || request.Language == trace.TypeScript || request.Language == trace.TSX) ||
		sources.realm.Loader.Project().IsBuilt(file)
}

// CompilerOf gives the project's settings for a file.
func (sources *Sources) CompilerOf(file string) project.Compiler {
	request := &sources.realm.Request
	compiler := sources.realm.Loader.Project().CompilerOf(file, sources.LanguageOf(file))
	if file == request.Path && request.Excerpt {
		// The project does not compile a fence, which may still be written in its dialect.
		return project.Compiler{LegacyDecorators: compiler.LegacyDecorators}
	}
	if request.Model.RunsPages() || file == request.Path && request.ModuleKind == trace.ESModule {
		compiler.ToCommonJS, compiler.RequiresOnImport = false, false
	}
	return compiler
}

// Describe gives a file with its project's settings, to be compiled as kind.
func (sources *Sources) Describe(file, text string, kind SourceKind) Source {
	source := Source{Path: file, Text: text, Language: sources.LanguageOf(file), Kind: kind, Compiler: sources.CompilerOf(file)}
	source.Component = file == sources.realm.Request.Path && sources.realm.Request.Component
	// Its imports will be unknown, so how they would be compiled does not matter.
	if source.Observed = sources.realm.caller != nil && file == sources.realm.Request.Path; source.Observed {
		source.Compiler.ToCommonJS, source.Compiler.RequiresOnImport, source.OrModule = false, false, true
	}
	return source
}

// ScriptOrModule describes a file that runs as an ES module or else as otherwise. It decides as
// Node 24 does: by the request's setting for the entry, the extension, the nearest package.json,
// and last the syntax.
func (sources *Sources) ScriptOrModule(file, text string, otherwise SourceKind) Source {
	source := sources.Describe(file, text, otherwise)
	switch sources.moduleKindOf(file) {
	case trace.ESModule:
		source.Kind = ESModule
	case trace.AutomaticKind:
		source.OrModule = true
	}
	return source
}

func (sources *Sources) moduleKindOf(file string) trace.ModuleKind {
	request := &sources.realm.Request
	if file == request.Path && request.ModuleKind != trace.AutomaticKind {
		return request.ModuleKind
	}
	kind := sources.realm.Loader.Project().KindOf(file)
	// Only Node refuses an import for the type of its package, and only in a file that it reads itself.
	if kind == trace.CommonJS && project.KindByName(file) != kind &&
		(request.Model.RunsPages() || file == request.Path && request.Excerpt || sources.IsBuilt(file)) {
		return trace.AutomaticKind
	}
	return kind
}

// MustCompile compiles a file that the program loads. A syntax error in it is thrown.
func (sources *Sources) MustCompile(source Source) *Script {
	script, problem := sources.Compile(source)
	if problem != nil {
		panic(sources.realm.NewError("SyntaxError", "%s (%s:%d)", message.Plain(problem.Reason), path.Base(source.Path), problem.Span.Start.Line))
	}
	return script
}
