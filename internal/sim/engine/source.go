package engine

import (
	"encoding/json"
	"errors"
	"path"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// Read reads a file as text. One that cannot be read ends the run.
func (sources *Sources) Read(file string) string {
	realm := sources.realm
	if file == realm.Request.Path {
		return realm.Request.Text
	}
	content, err := realm.Loader.ReadFile(file)
	if err != nil {
		realm.Record.StopBecause(Unreadable(file))
	}
	return decode(content)
}

// Unreadable says that a file is one which a simulated program may not read.
func Unreadable(file string) trace.Reason {
	return trace.Because("engine.unreadable", trace.With{"file": trace.Text(path.Base(file))})
}

func decode(content []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	return string(text)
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

// ScriptOrModule describes a file that runs as an ES module or else as otherwise. It decides as
// Node 24 does: by the request's setting for the entry, the extension, the nearest package.json,
// and last the syntax.
func (sources *Sources) ScriptOrModule(file, text string, otherwise SourceKind) Source {
	source := Source{Path: file, Text: text, Language: sources.LanguageOf(file), Kind: otherwise}
	switch sources.moduleKindOf(file) {
	case trace.ESModule:
		source.Kind = ESModule
	case trace.AutomaticKind:
		source.OrModule = true
	}
	return source
}

func (sources *Sources) moduleKindOf(file string) trace.ModuleKind {
	realm := sources.realm
	if file == realm.Request.Path && realm.Request.ModuleKind != trace.AutomaticKind {
		return realm.Request.ModuleKind
	}
	switch path.Ext(file) {
	case ".mjs", ".mts":
		return trace.ESModule
	case ".cjs", ".cts":
		return trace.CommonJS
	}
	for folder := path.Dir(file); path.Base(folder) != "node_modules"; folder = path.Dir(folder) {
		content, err := realm.Loader.ReadFile(path.Join(folder, "package.json"))
		if err == nil {
			var manifest struct{ Type trace.ModuleKind }
			if json.Unmarshal([]byte(decode(content)), &manifest) == nil && (manifest.Type == trace.ESModule || manifest.Type == trace.CommonJS) {
				return manifest.Type
			}
		}
		if err == nil || errors.Is(err, trace.ErrUnavailable) || folder == path.Dir(folder) {
			break
		}
	}
	return trace.AutomaticKind
}

// CompileFile compiles a file that the program loads. A syntax error in it is thrown.
func (sources *Sources) CompileFile(file string, otherwise SourceKind) *Script {
	script, problem := sources.Compile(sources.ScriptOrModule(file, sources.Read(file), otherwise))
	if problem != nil {
		panic(sources.realm.NewError("SyntaxError", "%s (%s:%d)", message.Plain(problem.Reason), path.Base(file), problem.Span.Start.Line))
	}
	return script
}
