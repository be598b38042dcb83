package browser

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// tree is the nodes of all documents. They are x/net/html's, so that its parser and cascadia's selectors work
// on them. The objects that a program sees are made by js/dom, for one node at a time as it is met.
// A fragment is a document node other than a page's.
type tree struct {
	templates map[*html.Node]*html.Node
	objects   map[*html.Node]*goja.Object
	nodes     map[*goja.Object]*html.Node
	// hosts gives the element of each shadow root.
	hosts map[*html.Node]*html.Node
	// factory is the Client of js/native/tree.d.ts, once js/dom/document.js has been loaded.
	factory *goja.Object
}

// root returns the document. For a file of JavaScript it is built on first use, from the directives.
func (page *page) root() *html.Node {
	if page.document == nil {
		page.document = page.loop.parseDocument("<!doctype html><body>" + page.loop.user.markup + "<script></script>")
	}
	return page.document
}

// outermost returns a node's root, beyond any shadow roots.
func (tree *tree) outermost(node *html.Node) *html.Node {
	for next := node; next != nil; next = cmp.Or(next.Parent, tree.hosts[next]) {
		node = next
	}
	return node
}

// separateTemplates moves the content of each template under root into a fragment of its own.
func (tree *tree) separateTemplates(root *html.Node) {
	for _, node := range slices.Collect(root.Descendants()) {
		if node.DataAtom == atom.Template {
			content := tree.contentOf(node)
			for _, child := range slices.Collect(node.ChildNodes()) {
				node.RemoveChild(child)
				content.AppendChild(child)
			}
		}
	}
}

func (tree *tree) contentOf(template *html.Node) *html.Node {
	if tree.templates == nil {
		tree.templates = map[*html.Node]*html.Node{}
	}
	if tree.templates[template] == nil {
		tree.templates[template] = &html.Node{Type: html.DocumentNode}
	}
	return tree.templates[template]
}

// namedElement finds the element that the window has a property for.
func (page *page) namedElement(name string) *html.Node {
	if page.document == nil {
		return nil
	}
	for node := range page.document.Descendants() {
		id, _ := attribute(node, "id")
		if given, _ := attribute(node, "name"); name != "" && (id == name || given == name && (node.DataAtom == atom.Form || node.DataAtom == atom.Img)) {
			return node
		}
	}
	return nil
}

// The values of nodeType.
var nodeTypes = map[html.NodeType]int{html.ElementNode: 1, html.TextNode: 3, html.CommentNode: 8, html.DoctypeNode: 10, html.DocumentNode: 11}

const documentNodeType = 9

// wrap returns the object for a node, or null.
func (loop *loop) wrap(node *html.Node) goja.Value {
	realm, tree := loop.realm, &loop.tree
	if node == nil {
		return goja.Null()
	}
	if tree.factory == nil {
		realm.Libraries.Require("dom/document")
	}
	if object := tree.objects[node]; object != nil {
		return object
	}
	nodeType := nodeTypes[node.Type]
	if node.Type == html.DocumentNode && loop.pageOf(node).document == node {
		nodeType = documentNodeType
	}
	prototype := realm.Invoke(tree.factory, "prototypeFor", realm.VM.ToValue(nodeType), realm.VM.ToValue(kindOfTag[node.Data]), realm.VM.ToValue(node.Namespace))
	object := realm.VM.CreateObject(prototype.ToObject(realm.VM))
	tree.objects[node], tree.nodes[object] = object, node
	if slices.ContainsFunc(node.Attr, func(each html.Attribute) bool { return strings.HasPrefix(each.Key, "on") }) {
		realm.Invoke(tree.factory, "adoptHandlers", object)
	}
	return object
}

// tellDocument calls a function of the DOM's JavaScript, which has been loaded.
func (loop *loop) tellDocument(function string, arguments ...goja.Value) {
	loop.realm.Invoke(loop.tree.factory, function, arguments...)
}

func attribute(node *html.Node, name string) (string, bool) {
	if index := attributeIndex(node, name); index >= 0 {
		return node.Attr[index].Val, true
	}
	return "", false
}

func attributeIndex(node *html.Node, name string) int {
	return slices.IndexFunc(node.Attr, func(each html.Attribute) bool { return each.Key == name })
}

func hasAttribute(node *html.Node, name string) bool { return attributeIndex(node, name) >= 0 }

func removeAttribute(node *html.Node, name string) {
	node.Attr = slices.DeleteFunc(node.Attr, func(each html.Attribute) bool { return each.Key == name })
}

func textContent(node *html.Node) string {
	var text strings.Builder
	for descendant := range node.Descendants() {
		if descendant.Type == html.TextNode {
			text.WriteString(descendant.Data)
		}
	}
	return text.String()
}
