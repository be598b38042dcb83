package document

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// Fence is a fenced block of a Markdown file.
type Fence struct {
	// Program holds the block's text and its place. Its Language is empty unless it is a program.
	Program
	// Tag is the first word after the opening fence, in lower case, and Info all of that text.
	Tag, Info string
	// Closed is false for a block that runs to the end of the file, or of its list item or quote.
	Closed bool
	// Lead holds the paragraphs and headings between the previous block and this one.
	Lead []Prose
}

// Prose is the source of a paragraph, a heading or a piece of HTML.
type Prose struct {
	Text      string
	IsHeading bool
}

var fencePrograms = map[string]Program{
	"js": {Language: trace.JavaScript}, "javascript": {Language: trace.JavaScript}, "jsx": {Language: trace.JavaScript},
	"ts": {Language: trace.TypeScript}, "typescript": {Language: trace.TypeScript}, "tsx": {Language: trace.TSX},
	"mjs":  {Language: trace.JavaScript, ModuleKind: trace.ESModule},
	"cjs":  {Language: trace.JavaScript, ModuleKind: trace.CommonJS},
	"mts":  {Language: trace.TypeScript, ModuleKind: trace.ESModule},
	"cts":  {Language: trace.TypeScript, ModuleKind: trace.CommonJS},
	"html": {Language: trace.HTML},
}

// fenceTag finds the language in `js`, `JS title="a"`, `js{1,3}`, `js:a.js` and `{.js}`.
var fenceTag = lazy.Regexp(`^[{. ]*([\pL\pN]*)`)

// MarkdownPrograms returns a program for each fence that holds one.
func MarkdownPrograms(filePath, content string) []Program {
	var programs []Program
	for _, fence := range MarkdownFences(filePath, content) {
		if fence.Language != "" {
			programs = append(programs, fence.Program)
		}
	}
	return programs
}

// MarkdownFences returns the fenced blocks that are not empty. In their text every line ends in \n,
// whatever the document uses.
func MarkdownFences(filePath, content string) []Fence {
	// goldmark knows neither the mark nor a lone \r. Neither change moves anything inside a block.
	content = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(content, byteOrderMark))
	source, lines := []byte(content), NewText(content)
	tree := newBlockParser().Parse(text.NewReader(source))

	var fences []Fence
	var lead []Prose
	_ = ast.Walk(tree, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || node.Type() != ast.TypeBlock || node.Lines().Len() == 0 {
			return ast.WalkContinue, nil
		}
		if block, isFence := node.(*ast.FencedCodeBlock); isFence {
			fence := newFence(block, source, lines)
			fence.Path, fence.Lead, lead = filePath, lead, nil
			fences = append(fences, fence)
		} else {
			lead = append(lead, Prose{Text: string(node.Lines().Value(source)), IsHeading: node.Kind() == ast.KindHeading})
		}
		return ast.WalkContinue, nil
	})
	return fences
}

// newBlockParser returns a parser that leaves inline markup alone, since it cannot hold a block.
func newBlockParser() parser.Parser {
	parsers := parser.DefaultBlockParsers()
	for index, entry := range parsers {
		if entry.Value == parser.NewListParser() || entry.Value == parser.NewBlockquoteParser() {
			parsers[index].Value = shallowParser{entry.Value.(parser.BlockParser)}
		}
	}
	return parser.NewParser(parser.WithBlockParsers(parsers...))
}

// shallowParser stops lists and quotes from nesting without end, which takes goldmark quadratic time.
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

func newFence(block *ast.FencedCodeBlock, source []byte, lines *Text) Fence {
	var fence Fence
	if block.Info != nil {
		fence.Info = string(block.Info.Segment.Value(source))
	}
	fence.Tag = strings.ToLower(fenceTag().FindStringSubmatch(fence.Info)[1])
	fence.Program = fencePrograms[fence.Tag]
	fence.Excerpt = true
	var body strings.Builder
	for index := range block.Lines().Len() {
		segment := block.Lines().At(index)
		start := lines.Position(segment.Start)
		if index == 0 {
			fence.LineOffset = start.Line - 1
		}
		// Padding is what is left of a tab that the block's indentation used in part.
		fence.ColumnOffsets = append(fence.ColumnOffsets, start.Column-1-segment.Padding)
		body.WriteString(strings.Repeat(" ", segment.Padding))
		body.WriteString(strings.TrimSuffix(lines.String()[segment.Start:segment.Stop], "\n") + "\n")
	}
	fence.Text = body.String()
	fence.Closed = closingFence().MatchString(lines.Line(fence.LineOffset + block.Lines().Len() + 1))
	return fence
}

var closingFence = lazy.Regexp("^[ \t>]*(```+|~~~+)[ \t]*$")
