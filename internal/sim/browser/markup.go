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

// markup is the source of a page. For a srcdoc attribute, span is where it lies in a longer file.
type markup struct {
	file, text string
	span       trace.Span
}

// markupCode is the code in the markup of all pages, by the element that holds it.
type markupCode struct {
	scripts  map[*html.Node]*scriptElement
	handlers map[*html.Node][]handlerAttribute
	// documents holds each srcdoc attribute as it is written.
	documents map[*html.Node]markup
	// started is the standard's "already started" flag.
	started map[*html.Node]bool
	// nameless counts the texts that have no file.
	nameless int
}

func (code *markupCode) start(script *html.Node) {
	if code.started == nil {
		code.started = map[*html.Node]bool{}
	}
	code.started[script] = true
}

func (code *markupCode) handlerOf(node *html.Node, event string) (handlerAttribute, bool) {
	for _, handler := range code.handlers[node] {
		if handler.event == event {
			return handler, true
		}
	}
	return handlerAttribute{}, false
}

// attributePattern matches an attribute of a start tag. Its groups are the name and the value, which
// is in the first, second or third depending on its quotes.
var attributePattern = regexp.MustCompile(`([^\s/>=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?`)

func spanIn(file string, text *document.Text, start, end int) trace.Span {
	return trace.Span{File: file, Start: text.Position(start), End: text.Position(end)}
}

// locate gives the span of some of the markup.
func (source markup) locate(text *document.Text, start, end int) trace.Span {
	span := spanIn(source.file, text, start, end)
	if first := source.span.Start; first.Line > 0 {
		for _, position := range []*trace.Position{&span.Start, &span.End} {
			if position.Line == 1 {
				position.Column += first.Column - 1
			}
			position.Line += first.Line - 1
		}
	}
	return span
}

func (loop *loop) parseDocument(text string) *html.Node {
	root, err := html.Parse(strings.NewReader(text))
	if err != nil {
		loop.stopOnMarkup(err)
	}
	loop.tree.separateTemplates(root)
	return root
}

func (loop *loop) stopOnMarkup(err error) {
	loop.realm.Record.StopBecause(trace.Because("browser.bad-markup", trace.With{"complaint": trace.Text(err.Error())}))
}

// readMarkup parses the whole page and takes the tree apart again, for parse to insert node by node.
func (page *page) readMarkup(source markup) {
	loop, code := page.loop, &page.loop.code
	numbered, places := numberTags(source.text)
	if code.scripts == nil {
		code.scripts, code.handlers, code.documents = map[*html.Node]*scriptElement{}, map[*html.Node][]handlerAttribute{}, map[*html.Node]markup{}
	}
	page.document = loop.parseDocument(numbered)
	text := document.NewText(source.text)
	for node := range page.document.Descendants() {
		// A script's text comes with the script.
		if node.Parent.DataAtom != atom.Script {
			page.unparsed = append(page.unparsed, insertion{node.Parent, node})
		}
		if number, isNumbered := attribute(node, placeAttribute); isNumbered {
			removeAttribute(node, placeAttribute)
			if index, err := strconv.Atoi(number); err == nil && index >= 0 && index < len(places) {
				page.readTag(node, places[index], source, text, len(places) == 1)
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
			if inScript || token.DataAtom == atom.Iframe || slices.ContainsFunc(token.Attr, func(each html.Attribute) bool { return strings.HasPrefix(each.Key, "on") }) {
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

// readTag notes the code in a start tag. A syntax error in a script stops only that script, unless
// the page has no other code: then there is nothing to run, as for a file of JavaScript.
func (page *page) readTag(node *html.Node, place tagPlace, source markup, text *document.Text, isOnlyCode bool) {
	loop, code := page.loop, &page.loop.code
	for _, match := range attributePattern.FindAllStringSubmatchIndex(source.text[place.start:place.end], -1) {
		name := strings.ToLower(source.text[place.start+match[2] : place.start+match[3]])
		value := slices.DeleteFunc(match[4:], func(offset int) bool { return offset < 0 })
		if len(value) == 0 {
			continue
		}
		start, end := place.start+value[0], place.start+value[1]
		if event, isHandler := strings.CutPrefix(name, "on"); isHandler {
			decoded, _ := attribute(node, name)
			code.handlers[node] = append(code.handlers[node], handlerAttribute{event, decoded, source.locate(text, start, end)})
		} else if name == "srcdoc" {
			code.documents[node] = markup{source.file, source.text[start:end], source.locate(text, start, end)}
		}
	}
	if node.DataAtom != atom.Script {
		return
	}
	script := loop.newScriptElement(node, source.locate(text, place.start, place.end))
	if script == nil {
		return
	}
	code.scripts[node] = script
	inline := engine.Source{
		Path: source.file, Text: source.text[place.end:place.textEnd], Language: trace.JavaScript, Kind: script.kind(),
		Origin: source.locate(text, place.end, place.end).Start,
	}
	switch {
	case script.isExternal || script.isImportMap:
	case isOnlyCode && page.frame == nil:
		script.compiled = loop.realm.Sources.CompileEntry(inline)
	default:
		script.compiled, script.problem = page.compile(inline)
	}
}

// insertParsed is the parser inserting a node. The DOM's JavaScript hears of it only if it is loaded,
// or if the node has code of its own or does something by itself.
func (page *page) insertParsed(next insertion) {
	loop, node := page.loop, next.node
	if node.Parent == nil {
		next.parent.AppendChild(node)
	}
	isActive := len(loop.code.handlers[node]) > 0 || node.DataAtom == atom.Iframe || node.DataAtom == atom.Details && hasAttribute(node, "open")
	if isActive || loop.tree.factory != nil {
		object := loop.wrap(node)
		loop.tellDocument("noteParsed", object)
	}
	if address, hasSource := attribute(node, "src"); hasSource && node.DataAtom == atom.Img {
		page.loadImage(node, address, true)
	} else if relation, _ := attribute(node, "rel"); relation == "stylesheet" && node.DataAtom == atom.Link {
		address, _ = attribute(node, "href")
		page.loadStyleSheet(address)
	}
}

// handlerScope is what the code of an on… attribute sees before the globals.
const handlerScope = "with (document) with (this.form ?? {}) with (this) {"

// compileHandler makes the function of an on… attribute.
func (page *page) compileHandler(handler handlerAttribute) goja.Value {
	realm, start := page.loop.realm, handler.span.Start
	start.Column -= len(handlerScope)
	script, problem := page.compile(engine.Source{
		Path: handler.span.File, Text: handlerScope + handler.code + "\n}", Language: trace.JavaScript, Kind: engine.EventHandler, Origin: start,
	})
	if problem != nil {
		// The browser says nothing until the event fires.
		return realm.Function("", func(goja.FunctionCall) goja.Value {
			panic(realm.NewError("SyntaxError", "%s", message.Plain(problem.Reason)))
		})
	}
	function, _ := page.evaluate(script)
	return function
}
