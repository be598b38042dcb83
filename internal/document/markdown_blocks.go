package document

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"loop-lsp/internal/lazy"
)

// newBlockParser returns a parser that leaves inline markup alone, since it cannot hold a block. It
// departs from CommonMark where site generators do: a fence counts inside tags and components, and
// under tabs and admonitions, however it is indented.
func newBlockParser(isMDX bool) parser.Parser {
	parsers := parser.DefaultBlockParsers()
	for index, entry := range parsers {
		switch entry.Value {
		case parser.NewListParser(), parser.NewBlockquoteParser():
			parsers[index].Value = shallowParser{entry.Value.(parser.BlockParser)}
		case parser.NewHTMLBlockParser():
			parsers[index].Value = rawHTMLParser{entry.Value.(parser.BlockParser)}
		}
	}
	const beforeIndentedCode = 450
	return parser.NewParser(parser.WithBlockParsers(append(parsers, util.Prioritized(shallowParser{bodyParser{isMDX}}, beforeIndentedCode))...))
}

// shallowParser stops blocks from nesting without end, which takes goldmark quadratic time.
type shallowParser struct{ parser.BlockParser }

// deepestBlock allows ten levels of lists, each of which is two blocks.
const deepestBlock = 20

func (shallow shallowParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	depth := 0
	for ancestor := parent; ancestor != nil; ancestor = ancestor.Parent() {
		depth++
	}
	if depth > deepestBlock {
		return nil, parser.NoChildren
	}
	return shallow.BlockParser.Open(parent, reader, context)
}

// rawHTMLParser opens only the HTML whose inside is not Markdown. Any other tag is part of a
// paragraph, which a fence can interrupt.
type rawHTMLParser struct{ parser.BlockParser }

var rawHTML = lazy.Regexp(`(?i)^\s*<(?:[!?]|(?:script|pre|style|textarea)(?:[\s>]|$))`)

func (raw rawHTMLParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if line, _ := reader.PeekLine(); !rawHTML().Match(line) {
		return nil, parser.NoChildren
	}
	return raw.BlockParser.Open(parent, reader, context)
}

// body is the indented inside of a component, a tab or an admonition.
type body struct {
	ast.BaseBlock
	indent int
}

var bodyKind = ast.NewNodeKind("Body")

func (body *body) Kind() ast.NodeKind            { return bodyKind }
func (body *body) Dump(source []byte, level int) { ast.DumpHelper(body, source, level, nil, nil) }

// bodyParser reads as Markdown what CommonMark would take for indented code. MDX has no such code.
type bodyParser struct{ isMDX bool }

// bodyOpener matches a line with an opening tag, an MkDocs tab or an admonition.
var bodyOpener = lazy.Regexp(`^\s*(?:<[A-Za-z].*>\s*$|(?:===[+!]*|!!!|\?\?\?\+?)\s)`)

func (bodyParser) Trigger() []byte                             { return nil }
func (bodyParser) CanInterruptParagraph() bool                 { return true }
func (bodyParser) CanAcceptIndentedLine() bool                 { return true }
func (bodyParser) Close(ast.Node, text.Reader, parser.Context) {}

func (bodies bodyParser) Open(parent ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	indent, _ := util.IndentWidth(line, reader.LineOffset())
	if indent < 4 || util.IsBlank(line) || !bodies.isMDX && !opensBody(parent.LastChild(), reader.Source()) {
		return nil, parser.NoChildren
	}
	skipIndent(reader, indent)
	return &body{indent: indent}, parser.HasChildren
}

func opensBody(previous ast.Node, source []byte) bool {
	if previous == nil || previous.Kind() != ast.KindParagraph {
		return previous != nil && previous.Kind() == bodyKind
	}
	// Only the last line is read, since a paragraph is asked again for each indented line of its own.
	last := previous.Lines().At(previous.Lines().Len() - 1)
	return bodyOpener().Match(last.Value(source))
}

func (bodyParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, _ := reader.PeekLine()
	if util.IsBlank(line) {
		reader.AdvanceToEOL()
	} else if !skipIndent(reader, node.(*body).indent) {
		return parser.Close
	}
	return parser.Continue | parser.HasChildren
}

// skipIndent reports false, and stays where it is, if the line is indented less.
func skipIndent(reader text.Reader, indent int) bool {
	line, _ := reader.PeekLine()
	offset, padding := util.IndentPosition(line, reader.LineOffset(), indent)
	if offset >= 0 {
		reader.AdvanceAndSetPadding(offset, padding)
	}
	return offset >= 0
}
