package claims

import (
	"regexp"
	"strings"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// outputWord, like every pattern for the words around a claim, is matched against lower case.
var outputWord = lazy.Regexp(`\b(outputs?|print(s|ed)?|log(s|ged)?|results?|order|answer|expected|actual|console|stdout|gives|shows|yields|produces|get|see)\b( (is|are|will be|should be))?|(输出|輸出|打印|结果|結果|顺序|順序|答案|出力)(为|是|如下)?`)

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
	colonAfter = lazy.Regexp(`^\s*[:：]`)
)

func endsInColon(text string) bool {
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// labelEnds returns the offsets at which a label that starts a line could end, those after a
// colon first.
func labelEnds(text string) []int {
	const longestLabel = 120
	// Only ASCII is lowered, so that offsets stay as they are.
	lowered := []byte(text[:min(len(text), longestLabel)])
	for index, character := range lowered {
		if 'A' <= character && character <= 'Z' {
			lowered[index] += 'a' - 'A'
		}
	}
	var ends []int
	for _, pattern := range []*regexp.Regexp{colon(), outputWord(), browserName(), nodeName()} {
		for _, match := range pattern.FindAllIndex(lowered, -1) {
			if pattern != colon() || isLabel(text[:match[0]]) {
				ends = append(ends, match[1]+len(colonAfter().FindString(text[match[1]:])))
			}
		}
	}
	return ends
}
