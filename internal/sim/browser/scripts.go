package browser

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"loop-lsp/internal/message"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// scriptElement is a script of the page.
type scriptElement struct {
	job *engine.Job
	// node is nil for the script that a file of JavaScript is.
	node *html.Node
	// compiled is set for an inline script, and address for an external one.
	compiled *engine.Script
	address  string

	isExternal, isModule, isAsync, isDeferred bool
}

func (script *scriptElement) blocksParser() bool {
	return !script.isModule && !script.isAsync && !script.isDeferred
}

// needsFetching reports whether the script or its imports come from the network. Nothing can be
// waiting yet when the page's only script does.
func (script *scriptElement) needsFetching() bool {
	return script.isExternal || script.node != nil && script.isModule && len(script.compiled.Module.Specifiers) > 0
}

var classicTypes = []string{"", "text/javascript", "application/javascript", "text/ecmascript", "application/ecmascript", "application/x-javascript"}

// newScriptElement is the standard's "prepare the script element". It gives nil for a block of data.
func (loop *loop) newScriptElement(node *html.Node, span trace.Span) *scriptElement {
	kind, _ := attribute(node, "type")
	kind = strings.ToLower(strings.TrimSpace(kind))
	script := &scriptElement{node: node, isModule: kind == "module"}
	if !script.isModule && (!slices.Contains(classicTypes, kind) || hasAttribute(node, "nomodule")) {
		return nil
	}
	script.job = loop.realm.Jobs.NewAt(trace.Script, "script", span)
	script.address, script.isExternal = attribute(node, "src")
	script.isAsync = hasAttribute(node, "async") && (script.isExternal || script.isModule)
	script.isDeferred = hasAttribute(node, "defer") && script.isExternal
	return script
}

func (script *scriptElement) kind() engine.SourceKind {
	if script.isModule {
		return engine.ESModule
	}
	return engine.ClassicScript
}

func (loop *loop) newEntryScript() *scriptElement {
	realm := loop.realm
	compiled := loop.compileEntry(realm.Sources.ScriptOrModule(realm.Request.Path, realm.Request.Text, engine.ClassicScript))
	return &scriptElement{job: realm.Jobs.New(trace.Script, "script"), compiled: compiled, isModule: compiled.Kind == engine.ESModule}
}

func (loop *loop) compileEntry(source engine.Source) *engine.Script {
	script := loop.realm.Sources.CompileEntry(source)
	loop.prepareFor(source.Text)
	return script
}

// compileFile compiles a file that the page loads. A syntax error in it is thrown.
func (loop *loop) compileFile(file string, kind engine.SourceKind) *engine.Script {
	realm := loop.realm
	text := realm.Sources.Read(file)
	script, problem := realm.Sources.Compile(engine.Source{Path: file, Text: text, Language: realm.Sources.LanguageOf(file), Kind: kind})
	if problem != nil {
		panic(realm.NewError("SyntaxError", "%s (%s:%d)", message.Plain(problem.Reason), path.Base(file), problem.Span.Start.Line))
	}
	loop.prepareFor(text)
	return script
}

// prepareFor sets up the parts of a page that are left out unless some script could notice.
func (loop *loop) prepareFor(text string) {
	if mentionsHandler(text) {
		loop.realm.Libraries.Require("window")
	}
	loop.page.isWatched = loop.page.isWatched ||
		containsAny(text, "DOMContentLoaded", "readystatechange", "readyState", "pageshow", "onload", "'load'", `"load"`, "`load`")
}

// fetchScript calls then in a task when a script has arrived. It may have been there all along,
// since the browser fetches ahead of the parser.
func (loop *loop) fetchScript(script *scriptElement, then func()) {
	arrival := loop.expect(&task{job: script.job, runsOwnJobs: true, steps: then}, loop.realm.Clock.Expect(fileDelay))
	loop.letOvertake(overtaker{task: arrival})
}

// runWhenFetched starts an async script.
func (loop *loop) runWhenFetched(script *scriptElement) {
	loaded := loop.delayLoadEvent()
	loop.fetchScript(script, func() {
		loop.execute(script)
		loaded()
	})
}

// insertScript starts a script that another has put in the document.
func (loop *loop) insertScript(node *html.Node) {
	realm := loop.realm
	if loop.page.scripts[node] != nil {
		return
	}
	script := loop.newScriptElement(node, realm.Places.Here())
	switch {
	case script == nil:
	case script.isExternal:
		loaded := loop.delayLoadEvent()
		loop.expect(&task{job: script.job, runsOwnJobs: true, steps: func() {
			loop.execute(script)
			loaded()
		}}, realm.Clock.Expect(fileDelay))
	case script.isModule:
		realm.Record.StopUnmodelled("an inline module that a script inserts")
	default:
		loop.invoke(realm.VM.Get("eval"), nil, realm.VM.ToValue(textContent(node)))
	}
}

// execute is the standard's "execute the script element".
func (loop *loop) execute(script *scriptElement) {
	// The observers of what the parser has inserted come first.
	loop.cleanUpAfterRunningScript()
	file := ""
	if script.isExternal {
		if file = loop.findScript(script); file == "" {
			loop.fireAtScript(script, "error")
			return
		}
	}
	if !script.isModule {
		loop.page.currentScript = script
	}
	loop.runNow(script.job, func() { loop.runScript(func() *goja.Exception { return loop.evaluate(script, file) }) })
	loop.page.currentScript = nil
	if script.isExternal {
		loop.fireAtScript(script, "load")
	}
}

func (loop *loop) findScript(script *scriptElement) string {
	realm := loop.realm
	file := loop.fileAt(script.address, realm.Request.Path)
	if _, err := realm.Loader.Stat(file); file == "" || errors.Is(err, trace.ErrUnavailable) {
		loop.stopAt(script.job.Span(), "the script "+script.address+" is not modelled: it is outside the workspace")
	}
	if !loop.isFile(file) {
		realm.Record.Assume(trace.Verbatim("The script " + script.address + " fails to load, since there is no such file."))
		return ""
	}
	return file
}

func (loop *loop) evaluate(script *scriptElement, file string) *goja.Exception {
	realm := loop.realm
	var module *engine.Module
	if thrown := realm.Try(func() {
		switch {
		case !script.isModule && script.isExternal:
			script.compiled = loop.compileFile(file, engine.ClassicScript)
		case !script.isModule:
		case script.isExternal:
			module = loop.loadModule(file)
		case script.node == nil:
			module = loop.moduleOf(script.compiled)
		default:
			// Inline modules share the page's path, and nothing can import them.
			module = realm.Modules.New(script.compiled)
		}
	}); thrown != nil {
		return thrown
	}
	if module != nil {
		return loop.runModuleScript(module)
	}
	_, thrown := realm.Sources.Evaluate(script.compiled)
	return thrown
}

func (loop *loop) fireAtScript(script *scriptElement, event string) {
	if _, isHeard := loop.user.firstListener(event); isHeard && loop.tree.factory != nil {
		loop.runNow(loop.realm.Jobs.NewAt(trace.Event, event, script.job.Span()), func() {
			loop.tellWindow("fireSimpleEvent", loop.wrap(script.node), loop.realm.VM.ToValue(event))
		})
	}
}
