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

// scriptElement is a script of a page.
type scriptElement struct {
	job *engine.Job
	// node is nil for the script that a file of JavaScript is.
	node *html.Node
	// An inline script has compiled or problem set, and an external one address.
	compiled *engine.Script
	problem  *trace.Problem
	address  string

	isExternal, isModule, isImportMap, isAsync, isDeferred, hasArrived bool
}

func (script *scriptElement) blocksParser() bool {
	return !script.isModule && !script.isAsync && !script.isDeferred
}

// needsFetching reports whether the script or its imports come from the network. Nothing can be
// waiting yet when the page's only script does.
func (script *scriptElement) needsFetching() bool {
	return script.isExternal || script.node != nil && script.isModule && script.compiled != nil && script.compiled.Module != nil && len(script.compiled.Module.Specifiers) > 0
}

var classicTypes = []string{"", "text/javascript", "application/javascript", "text/ecmascript", "application/ecmascript", "application/x-javascript"}

// newScriptElement is the standard's "prepare the script element". It gives nil if there is nothing
// to run. A script that is empty, or a block of data, has not started, and may yet be given code.
func (loop *loop) newScriptElement(node *html.Node, span trace.Span) *scriptElement {
	kind, _ := attribute(node, "type")
	kind = strings.ToLower(strings.TrimSpace(kind))
	script := &scriptElement{node: node, isModule: kind == "module", isImportMap: kind == "importmap"}
	script.address, script.isExternal = attribute(node, "src")
	isClassic := slices.Contains(classicTypes, kind)
	if loop.code.started[node] || !script.isExternal && textContent(node) == "" || !isClassic && !script.isModule && !script.isImportMap {
		return nil
	}
	loop.code.start(node)
	if isClassic && hasAttribute(node, "nomodule") {
		return nil
	}
	script.job = loop.realm.Jobs.NewAt(trace.Script, "script", span)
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
	compiled := realm.Sources.CompileEntry(realm.Sources.ScriptOrModule(realm.Request.Path, realm.Request.Text, engine.ClassicScript))
	return &scriptElement{job: realm.Jobs.New(trace.Script, "script"), compiled: compiled, isModule: compiled.Kind == engine.ESModule}
}

// compileText compiles a file that the page loads. A syntax error in it is thrown.
func (page *page) compileText(file, text string) *engine.Script {
	realm := page.loop.realm
	script, problem := page.compile(engine.Source{Path: file, Text: text, Language: realm.Sources.LanguageOf(file), Kind: engine.ClassicScript})
	if problem != nil {
		panic(realm.NewError("SyntaxError", "%s (%s:%d)", message.Plain(problem.Reason), path.Base(file), problem.Span.Start.Line))
	}
	return script
}

func (page *page) addImportMap(script *scriptElement) {
	if page.frame == nil {
		page.loop.addImportMap(textContent(script.node))
	}
}

// fetchScript calls then in a task when a script has arrived. It may have been there all along,
// since the browser fetches ahead of the parser.
func (loop *loop) fetchScript(script *scriptElement, then func()) {
	arrival := loop.expect(&task{job: script.job, runsOwnJobs: true, steps: then}, loop.realm.Clock.Expect(fileDelay))
	loop.letOvertake(overtaker{task: arrival})
}

// runWhenFetched starts an async script.
func (page *page) runWhenFetched(script *scriptElement) {
	loaded := page.delayLoadEvent()
	page.loop.fetchScript(script, func() {
		page.execute(script)
		loaded()
	})
}

// insertScript starts a script that another has put in the document. One that keeps its order waits
// for the others of its kind that came before it.
func (page *page) insertScript(node *html.Node, keepsOrder bool) {
	loop, realm := page.loop, page.loop.realm
	script := loop.newScriptElement(node, realm.Places.Here())
	switch {
	case script == nil:
		return
	case script.isImportMap:
		page.addImportMap(script)
		return
	case !script.isExternal && !script.isModule:
		page.runInserted(script)
		return
	case !script.isExternal:
		script.compiled, script.problem = page.compile(engine.Source{
			Path: loop.namelessFile("module"), Text: textContent(node), Language: trace.JavaScript, Kind: engine.ESModule,
		})
	}
	if keepsOrder {
		page.ordered = append(page.ordered, script)
	}
	loaded := page.delayLoadEvent()
	arrival := &task{job: script.job, runsOwnJobs: true, steps: func() {
		if script.hasArrived = true; !keepsOrder {
			page.execute(script)
		}
		for len(page.ordered) > 0 && page.ordered[0].hasArrived {
			next := page.ordered[0]
			page.ordered = page.ordered[1:]
			page.execute(next)
		}
		loaded()
	}}
	switch {
	case !script.needsFetching() || script.isExternal && script.address == "":
		loop.post(arrival)
	case inMemory(script.address):
		loop.expect(arrival, realm.Clock.Expect(memoryDelay))
	default:
		loop.expect(arrival, realm.Clock.Expect(fileDelay))
	}
}

// runInserted runs an inline script inside the call that inserted it. Its logs count as that call's.
func (page *page) runInserted(script *scriptElement) {
	loop, outer := page.loop, page.currentScript
	page.currentScript = script
	if text := textContent(script.node); page.frame == nil {
		loop.invoke(loop.realm.VM.Get("eval"), nil, loop.realm.VM.ToValue(text))
	} else {
		loop.runScript(func() *goja.Exception { return page.runText(loop.namelessFile("script"), text) })
	}
	page.currentScript = outer
}

func (page *page) runText(file, text string) *goja.Exception {
	var compiled *engine.Script
	if thrown := page.loop.realm.Try(func() { compiled = page.compileText(file, text) }); thrown != nil {
		return thrown
	}
	_, thrown := page.evaluate(compiled)
	return thrown
}

// execute is the standard's "execute the script element".
func (page *page) execute(script *scriptElement) {
	loop := page.loop
	// The observers of what the parser has inserted come first.
	loop.cleanUpAfterRunningScript()
	if page.isClosed() {
		return
	}
	run := func() *goja.Exception { return page.runInline(script) }
	if script.isExternal {
		if run = page.findScript(script); run == nil {
			loop.fireAtScript(script, "error")
			return
		}
	}
	if !script.isModule {
		page.currentScript = script
	}
	loop.runNow(script.job, func() { loop.runScript(run) })
	page.currentScript = nil
	if script.isExternal {
		loop.fireAtScript(script, "load")
	}
}

// findScript gives the steps that run an external script, or nil if it fails to load.
func (page *page) findScript(script *scriptElement) func() *goja.Exception {
	loop, realm := page.loop, page.loop.realm
	if strings.TrimSpace(script.address) == "" {
		return nil
	}
	if inMemory(script.address) {
		text, _, isFound := loop.readMemory(script.address)
		if !isFound {
			return nil
		}
		script.compiled, script.problem = page.compile(engine.Source{Path: loop.namelessFile("script"), Text: string(text), Language: trace.JavaScript, Kind: script.kind()})
		return func() *goja.Exception { return page.runInline(script) }
	}
	file := loop.fileAt(script.address, page.path)
	if _, err := realm.Loader.Stat(file); file == "" || errors.Is(err, trace.ErrUnavailable) {
		realm.Record.StopAt(script.job.Span(), trace.Because("browser.script-outside", trace.With{"address": trace.Text(script.address)}))
	}
	switch {
	case !loop.isFile(file):
		realm.Record.Assume(trace.Because("browser.missing-script", trace.With{"address": trace.Text(script.address)}))
		return nil
	case !script.isModule:
		return func() *goja.Exception { return page.runText(file, realm.Sources.Read(file)) }
	case page.frame != nil:
		script.compiled, _ = page.compile(engine.Source{Path: file, Text: realm.Sources.Read(file), Language: realm.Sources.LanguageOf(file), Kind: engine.ESModule})
		return func() *goja.Exception { return page.runInline(script) }
	}
	return func() *goja.Exception {
		var module *engine.Module
		if thrown := realm.Try(func() { module = loop.loadModule(file) }); thrown != nil {
			return thrown
		}
		return loop.runModuleScript(module)
	}
}

func (page *page) runInline(script *scriptElement) *goja.Exception {
	loop, realm := page.loop, page.loop.realm
	switch {
	case script.problem != nil:
		loop.reportErrorAt(realm.Throw(realm.NewError("SyntaxError", "%s", message.Plain(script.problem.Reason))), script.problem.Span)
		return nil
	case !script.isModule || page.frame != nil:
		_, thrown := page.evaluate(script.compiled)
		return thrown
	case script.node == nil:
		return loop.runModuleScript(loop.modules.ModuleOf(script.compiled))
	}
	// Inline modules share the page's path, and nothing can import them.
	return loop.runModuleScript(realm.Modules.New(script.compiled))
}

func (loop *loop) fireAtScript(script *scriptElement, event string) {
	if _, isHeard := loop.user.firstListener(event); isHeard && loop.tree.factory != nil {
		loop.runNow(loop.realm.Jobs.NewAt(trace.Event, event, script.job.Span()), func() {
			loop.tellDocument("fireSimpleEvent", loop.wrap(script.node), loop.realm.VM.ToValue(event))
		})
	}
}
