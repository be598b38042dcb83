package browser

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/html"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// subframe ties a page to the <iframe> that holds it. Pages of one origin share objects, and so the
// interpreter. A frame's code gets its own globals from a scope that js/dom/frame-window.js makes.
type subframe struct {
	scope *goja.Object
	// code is where the frame's scripts lie. A span with no end stands for a whole file.
	code []trace.Span
	// fireLoad tells the element, and release lets the page around it finish loading.
	fireLoad, release func()
	isClosed          bool
}

// A frame's script is the body of a function. It hands the scope a way to reach its variables, since
// the frame's other scripts see them too.
const (
	frameScriptStart = "with (event) (function () { __loopDeclare(function () { return eval(arguments[0]) });"
	frameScriptEnd   = "\n}).call(this)"
)

func (page *page) isClosed() bool { return page.frame != nil && page.frame.isClosed }

// compile compiles some of a page's code, which in a frame gives a function of the scope.
func (page *page) compile(source engine.Source) (*engine.Script, *trace.Problem) {
	isModule := source.Kind == engine.ESModule
	if frame := page.frame; frame != nil {
		if source.Origin.Line == 0 {
			frame.code = append(frame.code, trace.Span{File: source.Path})
			source.Origin = trace.Position{Line: 1, Column: 1}
		}
		start, end := frameScriptStart, frameScriptEnd
		switch source.Kind {
		case engine.EventHandler:
			start, end = "with (event) return (function (event) {", "\n})"
		case engine.ESModule:
			start, end = "with (event) (function () { 'use strict';", "\n})()"
		}
		source.Text, source.Kind = start+source.Text+end, engine.EventHandler
		source.Origin.Column -= len(start)
	}
	script, problem := page.loop.realm.Sources.Compile(source)
	// A function can stand for a module only if that has no import, export or top-level await.
	if problem != nil && isModule && page.frame != nil {
		page.loop.realm.Record.StopBecause(trace.Because("browser.module-in-frame", nil))
	}
	return script, problem
}

// evaluate runs what compile gave.
func (page *page) evaluate(script *engine.Script) (goja.Value, *goja.Exception) {
	realm := page.loop.realm
	result, thrown := realm.Sources.Evaluate(script)
	if page.frame == nil || thrown != nil {
		return result, thrown
	}
	return realm.Call(result, page.frame.scope.Get("window"), page.frame.scope)
}

// pagesAt lists the pages whose code a place is in. Several frames may have loaded one file.
func (loop *loop) pagesAt(place trace.Span) []*page {
	pages := slices.DeleteFunc(slices.Clone(loop.subpages), func(each *page) bool {
		return each.isClosed() || !slices.ContainsFunc(each.frame.code, func(code trace.Span) bool {
			return code.File == place.File && (code.End.Line == 0 || code.Start.Compare(place.Start) <= 0 && place.Start.Compare(code.End) <= 0)
		})
	})
	if len(pages) == 0 {
		return []*page{loop.page}
	}
	return pages
}

// pageOf returns the page that a node is in, and the top one for a node that is in none.
func (loop *loop) pageOf(node *html.Node) *page {
	root := loop.tree.outermost(node)
	if index := slices.IndexFunc(loop.subpages, func(each *page) bool { return each.document == root }); index >= 0 {
		return loop.subpages[index]
	}
	return loop.page
}

// namelessFile makes a path for code that the program gave as a string.
func (loop *loop) namelessFile(kind string) string {
	loop.code.nameless++
	return path.Join(path.Dir(loop.realm.Request.Path), fmt.Sprintf("(%s %d)", kind, loop.code.nameless))
}

func (loop *loop) newSubpage(file string) *page {
	added := &page{loop: loop, path: file, frame: &subframe{}, readyState: "loading", unwatched: unwatched{isWatched: true}}
	loop.subpages = append(loop.subpages, added)
	return added
}

// newSubframesModule is native/subframes.
func newSubframesModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	realm.Method(exports, "blank", func(call goja.FunctionCall) goja.Value {
		blank := loop.newSubpage(loop.page.path)
		blank.readyState, blank.frame.scope = "complete", call.Argument(0).ToObject(realm.VM)
		blank.document = loop.parseDocument(call.Argument(1).String())
		return blank.object()
	})
	realm.Method(exports, "load", func(call goja.FunctionCall) goja.Value {
		loop.loadFrame(loop.tree.nodeOf(call.Argument(0)), call.Argument(1).ToObject(realm.VM))
		return nil
	})
	realm.Method(exports, "close", func(call goja.FunctionCall) goja.Value {
		frame := loop.pageOf(loop.tree.nodeOf(call.Argument(0))).frame
		frame.isClosed = true
		return nil
	})
	return exports
}

// loadFrame navigates a frame to its srcdoc or src. js/native/subframes.d.ts describes the client.
func (loop *loop) loadFrame(element *html.Node, client *goja.Object) {
	realm, outer := loop.realm, loop.pageOf(element)
	outer.watch()
	release, job := outer.delayLoadEvent(), realm.Jobs.New(trace.Event, "load")
	if written, isWritten := loop.code.documents[element]; isWritten {
		job = realm.Jobs.NewAt(trace.Event, "load", written.span)
	}
	content, delay, isForeign := outer.frameContent(element)
	fireLoad := func() {
		loop.runNow(realm.Jobs.Repeat(job), func() { realm.Invoke(client, "loaded", realm.VM.ToValue(isForeign)) })
	}
	arrival := loop.expect(&task{job: job, runsOwnJobs: true, steps: func() {
		switch {
		case !realm.Invoke(client, "isWanted").ToBoolean():
			release()
		case isForeign:
			fireLoad()
			release()
		default:
			inner := loop.newSubpage(content.file)
			inner.frame.fireLoad, inner.frame.release = fireLoad, release
			if content.span.File != "" {
				inner.frame.code = append(inner.frame.code, content.span)
			} else {
				inner.frame.code = append(inner.frame.code, trace.Span{File: content.file})
			}
			inner.readMarkup(content)
			inner.frame.scope = realm.Invoke(client, "commit", inner.object()).ToObject(realm.VM)
			inner.parse()
		}
	}}, realm.Clock.Expect(delay))
	if outer.readyState == "loading" && !isForeign {
		loop.letOvertake(overtaker{task: arrival, isRare: true})
	}
}

func (page *page) frameContent(element *html.Node) (content markup, delay engine.Cost, isForeign bool) {
	loop := page.loop
	if text, isGiven := attribute(element, "srcdoc"); isGiven {
		if written := loop.code.documents[element]; written.text == text && text != "" {
			return written, frameDelay, false
		}
		return markup{file: loop.namelessFile("srcdoc"), text: text}, frameDelay, false
	}
	address, _ := attribute(element, "src")
	address = strings.TrimSpace(address)
	switch file := loop.fileAt(address, page.path); {
	case address == "" || address == "about:blank":
		return markup{file: loop.namelessFile("about:blank")}, frameDelay, false
	case strings.HasPrefix(address, "blob:"):
		text, _, _ := loop.readMemory(address)
		return markup{file: loop.namelessFile("blob"), text: string(text)}, frameDelay, false
	case strings.HasPrefix(address, "data:") || strings.HasPrefix(address, "javascript:"):
		loop.realm.Record.StopBecause(trace.Because("browser.opaque-frame", nil))
	case file == "":
		return markup{}, networkDelay, true
	case loop.isFile(file) && strings.HasPrefix(path.Ext(file), ".htm"):
		return markup{file: file, text: loop.realm.Sources.Read(file)}, fileDelay, false
	}
	return markup{file: loop.namelessFile("frame")}, fileDelay, false
}
