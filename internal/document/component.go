package document

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"loop-lsp/internal/trace"
)

// scriptBlock is a <script> of a Vue or Svelte file, with the byte offsets of its content.
type scriptBlock struct {
	start, end int
	language   trace.Language
	// isInstance marks Vue's <script setup>, which runs last, and isModule Svelte's <script module>, which runs first.
	isInstance, isModule bool
}

var blockLanguages = map[string]trace.Language{
	"": trace.JavaScript, "js": trace.JavaScript, "jsx": trace.JavaScript, "javascript": trace.JavaScript,
	"ts": trace.TypeScript, "typescript": trace.TypeScript, "tsx": trace.TSX,
}

// componentPrograms returns the script of a component. Two blocks share their names, so they make one
// program, unless the one that is written first runs last.
func componentPrograms(filePath, content string) []Program {
	blocks, text := scriptBlocks(content), NewText(content)
	var programs []Program
	for index, block := range blocks {
		start := text.Position(block.start)
		if index == 1 && !blocks[0].isInstance && !block.isModule {
			program, end := &programs[0], text.Position(blocks[0].end)
			// The semicolon takes the place of the start tag's ">", and keeps the two blocks apart.
			gap := strings.Repeat("\n", start.Line-end.Line) + strings.Repeat(" ", max(0, start.Column-2))
			if start.Line == end.Line {
				gap = strings.Repeat(" ", start.Column-end.Column-1)
			}
			program.Text += gap + ";" + content[block.start:block.end]
			if block.language != trace.JavaScript {
				program.Language = block.language
			}
			continue
		}
		programs = append(programs, Program{
			Path: filePath, Text: content[block.start:block.end], Language: block.language, ModuleKind: trace.ESModule,
			Component: true, LineOffset: start.Line - 1, ColumnOffsets: []int{start.Column - 1},
		})
	}
	return programs
}

// scriptBlocks finds the blocks that are the component's own, and not a part of its markup.
func scriptBlocks(content string) (blocks []scriptBlock) {
	const mostBlocks = 2
	tokenizer := html.NewTokenizer(strings.NewReader(content))
	offset, depth := 0, 0
	for len(blocks) < mostBlocks && tokenizer.Next() != html.ErrorToken {
		offset += len(tokenizer.Raw())
		token := tokenizer.Token()
		isStart := token.Type == html.StartTagToken
		switch {
		case !isStart && token.Type != html.EndTagToken:
			// HTML would read on to the end of a <textarea />.
			tokenizer.NextIsNotRawText()
		case token.Data == "template" || token.Data == "svelte:head":
			if isStart {
				depth++
			} else {
				depth = max(0, depth-1)
			}
		case token.Data == "script" && isStart:
			block, isCode := newScriptBlock(token.Attr)
			hasText := tokenizer.Next() == html.TextToken
			block.start, block.end = offset, offset+len(tokenizer.Raw())
			if offset = block.end; hasText && isCode && depth == 0 {
				blocks = append(blocks, block)
			}
		case token.Data != "style":
			// A component may be called <Title> or <Textarea>.
			tokenizer.NextIsNotRawText()
		}
	}
	return blocks
}

func newScriptBlock(list []html.Attribute) (block scriptBlock, isCode bool) {
	attributes := map[string]string{}
	for _, attribute := range list {
		attributes[attribute.Key] = attribute.Val
	}
	_, block.isInstance = attributes["setup"]
	_, block.isModule = attributes["module"]
	block.isModule = block.isModule || attributes["context"] == "module"
	written := cmp.Or(attributes["lang"], strings.TrimPrefix(strings.TrimPrefix(attributes["type"], "text/"), "module"))
	block.language, isCode = blockLanguages[strings.ToLower(written)]
	return block, isCode
}
