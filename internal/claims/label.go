package claims

import (
	"regexp"
	"strings"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// outputWord, like every pattern for the words around a claim, is matched against lower case.
var outputWord = lazy.Regexp(`\b(outputs?|print(s|ed)?|log(s|ged)?|results?|order|answer|expected|actual|console|stdout|gives|shows|yields|produces|get|see)\b( (is|are|out|will be|should be))?|(输出|輸出|打印|结果|結果|顺序|順序|答案|得到|显示|出力)(为|是|如下|出了?|了)?`)

// outputPhrase goes on from such a word to its verb: "the output of this loop is".
var outputPhrase = lazy.Regexp(`\b(?:outputs?|results?|order)\b[^.,:;]{1,50}?\b(?:is|are|be)\b|(?:输出|打印|结果|顺序)[^，。：；]{1,12}?[是为]`)

var (
	sentenceEnd = lazy.Regexp(`[.!?]\s+|[。！？]`)
	typography  = strings.NewReplacer("*", "", "_", "", "’", "'")
)

// plain returns prose in lower case, without the emphasis that would split "does **not** vary".
func plain(prose string) string { return typography.Replace(strings.ToLower(prose)) }

// cutLastSentence splits prose before its last sentence.
func cutLastSentence(prose string) (earlier, last string) {
	start := 0
	if ends := sentenceEnd().FindAllStringIndex(strings.TrimRight(prose, " \n.!?。！？"), -1); len(ends) > 0 {
		start = ends[len(ends)-1][1]
	}
	return prose[:start], strings.TrimSpace(prose[start:])
}

// isLabel reports whether text speaks of output or names where it comes from.
func isLabel(text string) bool {
	scope := readScope(text)
	return outputWord().MatchString(strings.ToLower(text)) || len(scope.models) > 0 || scope.kind != trace.AutomaticKind
}

var (
	colon      = lazy.Regexp(`[:：]`)
	colonAfter = lazy.Regexp(`^[\s*_]*[:：]`)
)

var (
	// declares matches the start of a comment that can only be about output.
	declares = lazy.Regexp(`(?i)^\W*(?:(?:expected |console )?outputs?|prints|logs|(?:输出|打印)(?:结果)?)\s*[:：]`)
	// subject matches what makes a label about some part of a program, or about something else.
	subject = lazy.Regexp("(?i)[`'\"“(（]|\\b(?:of|first|second|third|last|line|each|also|return\\w*|value|compil\\w+|transpil\\w+|like|similar)\\b|console\\.|=|第|每|返回|的值|编译|转[译换码]|类似")
)

var (
	printWord = lazy.Regexp(`\b(?:outputs?|print(?:s|ed)?|log(?:s|ged)|console|answer)\b|输出|輸出|打印|答案`)
	// plainOrder matches a label that leaves no room for another order than that of the output.
	plainOrder = lazy.Regexp(`^(?:[^\pL]|so|the|is|will be|final|correct|actual|execution|order|result|you|we|will|ll|get|see|this|gives|in|browser|node|js|` +
		`所以|因此|最终|最后|正确|实际|执行|运行|代码|上[面述]|的|顺序|结果|是|为|如下|就|应该)*$`)
)

// speaksOfPrinting reports whether a sentence is about output. In prose, many things have an order or a result.
func speaksOfPrinting(sentence string) bool {
	return printWord().MatchString(plain(sentence)) || plainOrder().MatchString(plain(sentence))
}

// isPlainLabel reports whether text says that the output follows, and little else.
func isPlainLabel(text string) bool {
	const longest = 60
	text = strings.Trim(plain(withoutMarkup(text)), " #=!?:：")
	text = strings.NewReplacer(`title="`, "", "looks like this", "", "output of", "output").Replace(strings.TrimSuffix(text, `"`))
	return len(text) <= longest && outputWord().MatchString(text) && !subject().MatchString(parenthesis().ReplaceAllString(strings.TrimPrefix(text, `"`), ""))
}

func endsInColon(text string) bool {
	text = strings.TrimRight(text, "*_ ")
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// labelEnds returns the offsets at which a label that starts a line could end, those after a
// colon first.
func labelEnds(text string) []int {
	const longestLabel = 300
	// Only ASCII is lowered, so that offsets stay as they are.
	lowered := []byte(text[:min(len(text), longestLabel)])
	for index, character := range lowered {
		if 'A' <= character && character <= 'Z' {
			lowered[index] += 'a' - 'A'
		}
	}
	var ends []int
	for _, pattern := range []*regexp.Regexp{colon(), outputWord(), outputPhrase(), browserName(), nodeName()} {
		for _, match := range pattern.FindAllIndex(lowered, -1) {
			if pattern != colon() || isLabel(text[:match[0]]) {
				ends = append(ends, match[1]+len(colonAfter().FindString(text[match[1]:])))
			}
		}
	}
	return ends
}
