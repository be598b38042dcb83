package browser

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// placeAttribute numbers a start tag on its way through the parser, whose nodes have no positions.
const placeAttribute = "loop-lsp-tag"

// tagPlace is where a start tag lies in the page, and for a script where its text ends.
type tagPlace struct{ start, end, textEnd int }

// handlerAttribute is an on… attribute of the page. Its span is the code between the quotes.
type handlerAttribute struct {
	event, code string
	span        trace.Span
}

// attributePattern matches an attribute of a start tag. Its groups are the name and the value, which
// is in the first, second or third depending on its quotes.
var attributePattern = regexp.MustCompile(`([^\s/>=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?`)

func spanIn(file string, text *document.Text, start, end int) trace.Span {
	return trace.Span{File: file, Start: text.Position(start), End: text.Position(end)}
}

// readMarkup parses the whole page and takes the tree apart again, for parse to insert node by node.
func (loop *loop) readMarkup(source string) {
	page := &loop.page
	numbered, places := numberTags(source)
	root, err := html.Parse(strings.NewReader(numbered))
	if err != nil {
		loop.realm.Record.StopBecause(trace.Verbatim("the page cannot be parsed: " + err.Error()))
	}
	page.scripts, page.handlers = map[*html.Node]*scriptElement{}, map[*html.Node][]handlerAttribute{}
	loop.tree.document = root
	loop.tree.separateTemplates(root)
	text := document.NewText(source)
	for node := range root.Descendants() {
		// A script's text comes with the script.
		if node.Parent.DataAtom != atom.Script {
			page.unparsed = append(page.unparsed, insertion{node.Parent, node})
		}
		if number, isNumbered := attribute(node, placeAttribute); isNumbered {
			removeAttribute(node, placeAttribute)
			if index, err := strconv.Atoi(number); err == nil && index >= 0 && index < len(places) {
				loop.readTag(node, places[index], text)
			}
		}
	}
	for _, content := range loop.tree.templates {
		for node := range content.Descendants() {
			removeAttribute(node, placeAttribute)
		}
	}
	for _, next := range page.unparsed {
		next.parent.RemoveChild(next.node)
	}
}

// numberTags gives placeAttribute to each start tag that may hold code.
func numberTags(source string) (string, []tagPlace) {
	var numbered strings.Builder
	var places []tagPlace
	tokenizer := html.NewTokenizer(strings.NewReader(source))
	offset, inScript := 0, false
	for kind := tokenizer.Next(); kind != html.ErrorToken; kind = tokenizer.Next() {
		raw := source[offset : offset+len(tokenizer.Raw())]
		end := offset + len(raw)
		if inScript && kind == html.TextToken {
			places[len(places)-1].textEnd = end
		}
		inScript = false
		if kind == html.StartTagToken || kind == html.SelfClosingTagToken {
			token := tokenizer.Token()
			inScript = token.DataAtom == atom.Script
			if inScript || slices.ContainsFunc(token.Attr, func(each html.Attribute) bool { return strings.HasPrefix(each.Key, "on") }) {
				nameEnd := strings.IndexAny(raw, " \t\r\n\f/>")
				raw = raw[:nameEnd] + " " + placeAttribute + `="` + strconv.Itoa(len(places)) + `"` + raw[nameEnd:]
				places = append(places, tagPlace{offset, end, end})
			}
		}
		numbered.WriteString(raw)
		offset = end
	}
	return numbered.String(), places
}

// readTag notes the code in a start tag. Inline scripts are compiled now, so that a syntax error in
// any of them is the page's.
func (loop *loop) readTag(node *html.Node, place tagPlace, text *document.Text) {
	page, file, source := &loop.page, loop.realm.Request.Path, text.String()
	for _, match := range attributePattern.FindAllStringSubmatchIndex(source[place.start:place.end], -1) {
		name := strings.ToLower(source[place.start+match[2] : place.start+match[3]])
		value := slices.DeleteFunc(match[4:], func(offset int) bool { return offset < 0 })
		if event, isHandler := strings.CutPrefix(name, "on"); isHandler && len(value) > 0 {
			code, _ := attribute(node, name)
			span := spanIn(file, text, place.start+value[0], place.start+value[1])
			page.handlers[node] = append(page.handlers[node], handlerAttribute{event, code, span})
			loop.prepareFor(name + " " + code)
		}
	}
	if node.DataAtom != atom.Script {
		return
	}
	script := loop.newScriptElement(node, spanIn(file, text, place.start, place.end))
	if script == nil {
		return
	}
	page.scripts[node] = script
	if !script.isExternal {
		script.compiled = loop.compileEntry(engine.Source{
			Path: file, Text: source[place.end:place.textEnd], Language: trace.JavaScript, Kind: script.kind(), Origin: text.Position(place.end),
		})
	}
}

// insertParsed is the parser inserting a node. The DOM's JavaScript hears of it only if it is loaded,
// or if the node has code of its own.
func (loop *loop) insertParsed(next insertion) {
	realm := loop.realm
	if next.node.Parent == nil {
		next.parent.AppendChild(next.node)
	}
	if loop.tree.factory != nil {
		realm.Invoke(loop.tree.factory, "noteParsed", loop.wrap(next.node))
	}
	if len(loop.page.handlers[next.node]) > 0 {
		loop.wrap(next.node)
	}
	if address, hasSource := attribute(next.node, "src"); hasSource && next.node.DataAtom == atom.Img {
		loop.loadImage(next.node, address)
	} else if hasSource && next.node.DataAtom == atom.Iframe {
		loop.awaitResource(address)
	} else if relation, _ := attribute(next.node, "rel"); relation == "stylesheet" && next.node.DataAtom == atom.Link {
		address, _ = attribute(next.node, "href")
		loop.awaitResource(address)
	}
}

// awaitResource holds the load event back for a style sheet or frame, which is otherwise ignored.
func (loop *loop) awaitResource(address string) {
	if !loop.page.isWatched {
		return
	}
	delay := fileDelay
	if loop.fileAt(address, loop.realm.Request.Path) == "" {
		delay = networkDelay
	}
	loop.expect(&task{job: loop.newLoadingJob("load"), runsOwnJobs: true, steps: loop.delayLoadEvent()}, loop.realm.Clock.Expect(delay))
}

// loadImage fires load or error at an image. One from another site is taken to exist.
func (loop *loop) loadImage(image *html.Node, address string) {
	realm := loop.realm
	if !loop.page.isWatched && !realm.Libraries.IsLoaded("window") {
		return
	}
	file, event, delay := loop.fileAt(address, realm.Request.Path), "load", fileDelay
	if file == "" && !strings.HasPrefix(address, "data:") {
		delay = networkDelay
	} else if file != "" && !loop.isFile(file) {
		event = "error"
	}
	loaded, job := loop.delayLoadEvent(), realm.Jobs.New(trace.Event, event)
	loop.expect(&task{job: job, runsOwnJobs: true, steps: func() {
		if current, _ := attribute(image, "src"); current == address && loop.tree.factory != nil {
			loop.runNow(job, func() {
				loop.tellWindow("fireAtImage", loop.wrap(image), realm.VM.ToValue(event), realm.VM.ToValue(delay == networkDelay))
			})
		}
		loaded()
	}}, realm.Clock.Expect(delay))
}

// handlerScope is what the code of an on… attribute sees before the globals.
const handlerScope = "with (document) with (this.form ?? {}) with (this) {"

// compileHandler makes the function of an on… attribute.
func (loop *loop) compileHandler(handler handlerAttribute) goja.Value {
	realm, start := loop.realm, handler.span.Start
	start.Column -= len(handlerScope)
	script, problem := realm.Sources.Compile(engine.Source{
		Path: handler.span.File, Text: handlerScope + handler.code + "\n}", Language: trace.JavaScript, Kind: engine.EventHandler, Origin: start,
	})
	if problem != nil {
		// The browser says nothing until the event fires.
		return realm.Function("", func(goja.FunctionCall) goja.Value {
			panic(realm.NewError("SyntaxError", "%s", message.Plain(problem.Reason)))
		})
	}
	return realm.Sources.MustEvaluate(script)
}
