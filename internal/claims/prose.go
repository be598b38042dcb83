package claims

import (
	"slices"
	"strings"

	"loop-lsp/internal/document"
	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// answerHeading matches a heading that goes on with the program above it.
var answerHeading = lazy.Regexp(`(?i)^[^\pL]*(?:(?:the|expected|correct|actual|console|sample)\s+|正确|参考|运行|执行|输出|打印|代码)*` +
	`(?:outputs?|answers?|results?|solution|explanation|options|输出|结果|答案|解析|解答|选项)(?:[^\pL].{0,24}|[是为].{0,8}|\s*)$`)

// sectionStart returns some prose up to the heading of another topic.
func sectionStart(blocks []document.Prose) []document.Prose {
	const most = 40
	end := slices.IndexFunc(blocks, func(block document.Prose) bool {
		return block.IsHeading && !answerHeading().MatchString(strings.TrimSpace(block.Text))
	})
	if end < 0 {
		end = len(blocks)
	}
	return blocks[:min(end, most)]
}

// sectionEnd joins the prose before a fence, back to its heading.
func sectionEnd(blocks []document.Prose) string {
	text := ""
	for _, block := range slices.Backward(blocks) {
		const enough = 2000
		if text = block.Text + "\n" + text; block.IsHeading || len(text) > enough {
			break
		}
	}
	return text
}

func textOf(blocks []document.Prose) string {
	const enough = 4000
	text := ""
	for _, block := range blocks {
		if len(text) < enough {
			text += withoutMarkup(block.Text) + "\n\n"
		}
	}
	return text
}

const (
	codeSpan  = "`[^`\n]*`"
	inlineTag = `</?(?:b|i|a|em|strong|code|kbd|samp|span|mark|font)(?: [^<>\n]*)?>`
	blockTag  = `</?(?:[A-Z]\w*|details|summary|p|div|br|li|ul|ol|pre|img|blockquote|h\d|t[dhr]|table)(?:\s[^<>\n]*)?/?>`
)

var (
	markup = lazy.Regexp(codeSpan + `|` + inlineTag + `|` + blockTag + `|\]\([^)\n]*\)|&(?:\w+|#\d+);`)
	// title captures the name of a component, a tab or a container, which labels what is inside.
	title = lazy.Regexp(`\b(?:title|label|summary)="([^"]*)"`)
	// boundary matches what ends a sentence, and the quotations inside which nothing does.
	boundary = lazy.Regexp(codeSpan + `|“[^”]*”|"[^"]*"|\.\.+|\b(?:e\.g|i\.e|vs)\.|(` + blockTag + `)|([.!?]\s+|[。！？])`)
)

// withoutMarkup blanks tags and the addresses of links, and leaves every offset as it is.
func withoutMarkup(text string) string {
	return markup().ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == '`' {
			return match
		}
		if name := title().FindStringSubmatchIndex(match); name != nil {
			return blank(match[:name[2]]) + match[name[2]:name[3]] + blank(match[name[3]:])
		}
		return blank(match)
	})
}

// sentences cuts prose into lines that hold one sentence or list item each, or a part of one.
func (source *Document) sentences(blocks []document.Prose) []line {
	const most = 200
	var lines []line
	for _, block := range blocks {
		for number := range strings.Count(strings.TrimSuffix(block.Text, "\n"), "\n") + 1 {
			if len(lines) < most {
				lines = append(lines, cutSentences(line{text: source.text.Line(block.Line + number), start: trace.Position{Line: block.Line + number, Column: 1}}.unmarked())...)
			}
		}
	}
	return lines
}

func cutSentences(whole line) []line {
	const most = 100
	var lines []line
	add := func(start, end int) {
		part := line{text: whole.text[:end], start: whole.start}.from(start)
		if part.text != "" {
			lines = append(lines, part)
		}
	}
	start, isItem := 0, numbering().MatchString(whole.text) || optionKey().MatchString(whole.text)
	for _, match := range boundary().FindAllStringSubmatchIndex(whole.text, most) {
		switch {
		case match[2] >= 0:
			// "Show me" on a folded block says nothing about what is inside.
			if text := whole.text[start:match[0]]; !strings.HasPrefix(whole.text[match[0]:], "</summary") || isLabel(text) || asideIn(plain(text)) != "" {
				add(start, match[0])
			}
			if name := title().FindStringSubmatchIndex(whole.text[match[0]:match[1]]); name != nil {
				add(match[0]+name[2], match[0]+name[3])
			}
			start = match[1]
		case match[4] >= 0 && !isItem && !numbering().MatchString(strings.TrimSpace(whole.text[start:match[1]])):
			add(start, match[1])
			start = match[1]
		}
	}
	add(start, len(whole.text))
	return lines
}

// sentenceBefore returns the sentence that leads to a program, which may say what it prints.
func (source *Document) sentenceBefore(block document.Fence) []*passage {
	if len(block.Lead) == 0 {
		return nil
	}
	lines := source.sentences(block.Lead[len(block.Lead)-1:])
	if len(lines) == 0 || !endsInColon(lines[len(lines)-1].text) && !nextCode().MatchString(lines[len(lines)-1].text) {
		return nil
	}
	return []*passage{{kind: prose, lines: lines[len(lines)-1:], surroundings: sectionEnd(block.Lead) + block.Info, sequel: textOf(sectionStart(block.Trail)), isBefore: true}}
}

var nextCode = lazy.Regexp(`(?i)\b(?:following|next) (?:code|example|snippet|program|script)|\b(?:code|example|snippet|program|script) below|(?:下面|以下|如下|下列)的?(?:这[段个])?(?:代码|例子|示例|程序)`)

// isElsewhere reports whether a sentence between two programs may be about the other one.
func (listing *listing) isElsewhere() bool {
	if len(listing.rows) == 0 {
		return listing.isBefore || listing.leadsOn && listing.labelEnd == len(listing.text)-1
	}
	last, namesNext := listing.rows[len(listing.rows)-1], nextCode().MatchString(listing.label)
	if listing.isBefore {
		return !namesNext && last.isLoose
	}
	return namesNext || listing.leadsOn && last.end == len(listing.text)-1 && endsInColon(listing.text[:last.end])
}
