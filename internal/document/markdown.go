package document

import (
	"path"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// Fence is a fenced block of a Markdown file.
type Fence struct {
	// Program holds the block's text and its place. Its Language is empty unless it is a program.
	Program
	// Info is the text after the opening fence.
	Info string
	// Closed is false for a block that runs to the end of the file, or of its list item or quote.
	Closed bool
	// Opening is where the backticks that open it are.
	Opening trace.Position
	// Lead holds the prose between the previous block and this one, and Trail that up to the next.
	Lead, Trail []Prose
}

// Prose is the source of a paragraph, a heading or a piece of HTML. Comments are left out.
type Prose struct {
	Text string
	// Line is the number of its first line.
	Line      int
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
	tree := newBlockParser(strings.EqualFold(path.Ext(filePath), ".mdx")).Parse(text.NewReader(source))

	var fences []Fence
	var prose []Prose
	_ = ast.Walk(tree, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || node.Type() != ast.TypeBlock || node.Lines().Len() == 0 {
			return ast.WalkContinue, nil
		}
		if block, isFence := node.(*ast.FencedCodeBlock); isFence {
			fence := newFence(block, source, lines)
			fence.Path, fence.Lead, prose = filePath, prose, nil
			fences = append(fences, fence)
		} else if written := string(node.Lines().Value(source)); !strings.HasPrefix(strings.TrimSpace(written), "<!--") {
			prose = append(prose, Prose{Text: written, Line: lines.Position(node.Lines().At(0).Start).Line, IsHeading: node.Kind() == ast.KindHeading})
		}
		return ast.WalkContinue, nil
	})
	for index := len(fences) - 1; index >= 0; index-- {
		fences[index].Trail, prose = prose, fences[index].Lead
	}
	return fences
}

func newFence(block *ast.FencedCodeBlock, source []byte, lines *Text) Fence {
	var fence Fence
	if block.Info != nil {
		fence.Info = string(block.Info.Segment.Value(source))
	}
	fence.Program = fencePrograms[strings.ToLower(fenceTag().FindStringSubmatch(fence.Info)[1])]
	fence.Excerpt = true
	if fence.ModuleKind == trace.AutomaticKind && fence.Language != "" && fence.Language != trace.HTML {
		fence.ModuleKind = titledKind(fence.Info)
	}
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
	if fence.Text = body.String(); fence.Language != "" {
		fence.Text = withoutRemovedLines(fence.Text)
	}
	opening := lines.Line(fence.LineOffset)
	fence.Opening = trace.Position{Line: fence.LineOffset, Column: Width(opening[:max(0, strings.IndexAny(opening, "`~"))]) + 1}
	fence.Closed = closingFence().MatchString(lines.Line(fence.LineOffset + block.Lines().Len() + 1))
	return fence
}

var closingFence = lazy.Regexp("^[ \t>]*(```+|~~~+)[ \t]*$")

var (
	moduleTitle   = lazy.Regexp(`(?i)\.m[jt]s\b`)
	commonJSTitle = lazy.Regexp(`(?i)\.c[jt]s\b`)
)

// titledKind returns the module kind of the file that a fence names: `title="a.mjs"`, `[a.cjs]`, `js:a.mjs`.
func titledKind(info string) trace.ModuleKind {
	switch module, commonJS := moduleTitle().MatchString(info), commonJSTitle().MatchString(info); {
	case module && !commonJS:
		return trace.ESModule
	case commonJS && !module:
		return trace.CommonJS
	}
	return trace.AutomaticKind
}

// removal captures the code before a comment with Shiki's mark of a removed line, and the mark's count.
var removal = lazy.Regexp(`^(.*?)(?://|/\*|<!--)(.*?)\[!code --(?::(\d+))?\]`)

// withoutRemovedLines empties the lines that a block shows as removed. A mark counts from its own
// line, or from the next if it stands alone.
func withoutRemovedLines(code string) string {
	if !strings.Contains(code, "[!code --") {
		return code
	}
	lines, left := strings.Split(code, "\n"), 0
	for index, line := range lines {
		if mark := removal().FindStringSubmatch(line); mark != nil {
			count, _ := strconv.Atoi(mark[3])
			if count = min(max(count, 1), len(lines)); strings.Trim(mark[1]+mark[2], " \t{") == "" {
				count++
			}
			left = max(left, count)
		}
		if left > 0 {
			lines[index], left = "", left-1
		}
	}
	return strings.Join(lines, "\n")
}
