package browser

import (
	"maps"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"github.com/dop251/goja"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"loop-lsp/internal/sim/engine"
)

// What the DOM costs the run: to load its JavaScript, and for each call of native/tree.
const (
	startSteps    = 6_000
	treeCallSteps = 9
)

// treeFunction is a function of native/tree whose first argument is a node.
type treeFunction = func(node *html.Node, call goja.FunctionCall) any

// newTreeModule is native/tree. It changes the tree as it is told: the checks, the mutation records
// and all else that the DOM standard adds are in js/dom.
func newTreeModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	tree := &loop.tree
	tree.objects, tree.nodes = map[*html.Node]*goja.Object{}, map[*goja.Object]*html.Node{}
	tree.hosts = map[*html.Node]*html.Node{}
	realm.Method(exports, "start", func(call goja.FunctionCall) goja.Value {
		realm.Budget.Charge(startSteps)
		tree.factory = call.Argument(0).ToObject(realm.VM)
		return nil
	})
	realm.Method(exports, "top", func(goja.FunctionCall) goja.Value { return loop.page.object() })
	realm.Method(exports, "chargeRecord", func(goja.FunctionCall) goja.Value { realm.Budget.Charge(libraryTaskSteps); return nil })
	_ = exports.Set("elementKinds", slices.Sorted(maps.Keys(elementKinds)))
	realm.Method(exports, "isNode", func(call goja.FunctionCall) goja.Value { return realm.VM.ToValue(tree.nodeOf(call.Argument(0)) != nil) })
	realm.Method(exports, "create", func(call goja.FunctionCall) goja.Value {
		node := &html.Node{Data: call.Argument(1).String()}
		for kind, number := range nodeTypes {
			if int64(number) == call.Argument(0).ToInteger() {
				node.Type = kind
			}
		}
		if node.Type == html.ElementNode {
			node.DataAtom, node.Namespace = atom.Lookup([]byte(node.Data)), call.Argument(2).String()
		}
		return loop.wrap(node)
	})
	functions := tree.readers()
	maps.Copy(functions, loop.queries())
	for name, write := range tree.writers() {
		functions[name] = func(node *html.Node, call goja.FunctionCall) any {
			write(node, call)
			return node
		}
	}
	for name, function := range functions {
		_ = exports.Set(name, func(call goja.FunctionCall) goja.Value {
			node := tree.nodeOf(call.Argument(0))
			if node == nil {
				panic(realm.NewError("TypeError", "Illegal invocation"))
			}
			realm.Budget.Charge(treeCallSteps)
			return loop.toValue(function(node, call))
		})
	}
	return exports
}

func (tree *tree) nodeOf(value goja.Value) *html.Node {
	object, _ := value.(*goja.Object)
	return tree.nodes[object]
}

func (loop *loop) toValue(result any) goja.Value {
	switch result := result.(type) {
	case *html.Node:
		return loop.wrap(result)
	case []*html.Node:
		objects := make([]any, len(result))
		for index, node := range result {
			objects[index] = loop.wrap(node)
		}
		return loop.realm.VM.NewArray(objects...)
	case goja.Value:
		return result
	case []any:
		return loop.realm.VM.NewArray(result...)
	}
	return loop.realm.VM.ToValue(result)
}

func (tree *tree) readers() map[string]treeFunction {
	return map[string]treeFunction{
		"parent":    func(node *html.Node, _ goja.FunctionCall) any { return node.Parent },
		"first":     func(node *html.Node, _ goja.FunctionCall) any { return node.FirstChild },
		"last":      func(node *html.Node, _ goja.FunctionCall) any { return node.LastChild },
		"next":      func(node *html.Node, _ goja.FunctionCall) any { return node.NextSibling },
		"previous":  func(node *html.Node, _ goja.FunctionCall) any { return node.PrevSibling },
		"children":  func(node *html.Node, _ goja.FunctionCall) any { return slices.Collect(node.ChildNodes()) },
		"content":   func(node *html.Node, _ goja.FunctionCall) any { return tree.contentOf(node) },
		"data":      func(node *html.Node, _ goja.FunctionCall) any { return node.Data },
		"namespace": func(node *html.Node, _ goja.FunctionCall) any { return node.Namespace },
		"text":      func(node *html.Node, _ goja.FunctionCall) any { return textContent(node) },
		"host":      func(node *html.Node, _ goja.FunctionCall) any { return tree.hosts[node] },
		"outermost": func(node *html.Node, _ goja.FunctionCall) any { return tree.outermost(node) },
		"root": func(node *html.Node, _ goja.FunctionCall) any {
			for node.Parent != nil {
				node = node.Parent
			}
			return node
		},
		"attribute": func(node *html.Node, call goja.FunctionCall) any {
			if value, isSet := attribute(node, call.Argument(1).String()); isSet {
				return value
			}
			return nil
		},
		"attributeNames": func(node *html.Node, _ goja.FunctionCall) any {
			names := []any{}
			for _, each := range node.Attr {
				names = append(names, each.Key)
			}
			return names
		},
	}
}

func (tree *tree) writers() map[string]func(*html.Node, goja.FunctionCall) {
	return map[string]func(*html.Node, goja.FunctionCall){
		"insert": func(parent *html.Node, call goja.FunctionCall) {
			parent.InsertBefore(tree.nodeOf(call.Argument(1)), tree.nodeOf(call.Argument(2)))
		},
		"remove": func(node *html.Node, _ goja.FunctionCall) {
			node.Parent.RemoveChild(node)
		},
		"setHost": func(root *html.Node, call goja.FunctionCall) {
			tree.hosts[root] = tree.nodeOf(call.Argument(1))
		},
		"setData": func(node *html.Node, call goja.FunctionCall) {
			node.Data = call.Argument(1).String()
		},
		// A value of null removes the attribute.
		"setAttribute": func(node *html.Node, call goja.FunctionCall) {
			name, value := call.Argument(1).String(), call.Argument(2)
			switch index := attributeIndex(node, name); {
			case goja.IsNull(value):
				removeAttribute(node, name)
			case index >= 0:
				node.Attr[index].Val = value.String()
			default:
				node.Attr = append(node.Attr, html.Attribute{Key: name, Val: value.String()})
			}
		},
	}
}

// queries give null for a selector that cascadia cannot parse, which only matches can tell apart.
func (loop *loop) queries() map[string]treeFunction {
	parsed := map[string]cascadia.Matcher{}
	withSelector := func(query func(*html.Node, cascadia.Matcher) any) treeFunction {
		return func(node *html.Node, call goja.FunctionCall) any {
			loop.realm.Budget.Charge(treeCallSteps)
			text := call.Argument(1).String()
			if parsed[text] == nil {
				selector, err := cascadia.ParseGroup(text)
				if err != nil {
					return nil
				}
				parsed[text] = selector
			}
			return query(node, parsed[text])
		}
	}
	return map[string]treeFunction{
		"selectAll":   withSelector(func(root *html.Node, selector cascadia.Matcher) any { return cascadia.QueryAll(root, selector) }),
		"selectFirst": withSelector(func(root *html.Node, selector cascadia.Matcher) any { return cascadia.Query(root, selector) }),
		"matches":     withSelector(func(node *html.Node, selector cascadia.Matcher) any { return selector.Match(node) }),
		"closest": withSelector(func(node *html.Node, selector cascadia.Matcher) any {
			for node != nil && (node.Type != html.ElementNode || !selector.Match(node)) {
				node = node.Parent
			}
			return node
		}),
		// everMatched looks at the elements outside the document too.
		"everMatched": withSelector(func(_ *html.Node, selector cascadia.Matcher) any {
			for node := range loop.tree.objects {
				if node.Type == html.ElementNode && selector.Match(node) {
					return true
				}
			}
			return false
		}),
		// parse gives a fragment of the markup, read as the content of an element.
		"parse": func(context *html.Node, call goja.FunctionCall) any {
			loop.realm.Budget.Charge(10*treeCallSteps + len(call.Argument(1).String())/8)
			nodes, err := html.ParseFragment(strings.NewReader(call.Argument(1).String()), context)
			if err != nil {
				loop.stopOnMarkup(err)
			}
			fragment := &html.Node{Type: html.DocumentNode}
			for _, node := range nodes {
				fragment.AppendChild(node)
			}
			loop.tree.separateTemplates(fragment)
			return fragment
		},
	}
}
