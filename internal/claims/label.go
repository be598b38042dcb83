package claims

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// The words around a claim, in English and Chinese. Each pattern is matched against lower case.
var (
	outputWord = lazy.Regexp(`\b(outputs?|print(s|ed)?|log(s|ged)?|results?|order|answer|expected|actual|console|stdout|gives|shows|yields|produces|get|see)\b( (is|are|will be|should be))?|(输出|輸出|打印|结果|結果|顺序|順序|答案|出力)(为|是|如下)?`)

	nodeName    = lazy.Regexp(`(before |prior to |pre-|below |after |old(?:er)? |legacy |旧版本?的?\s*|低版本的?\s*)?\bnode(?:\.?js)?(?:\s*\(?(?:versions?\s*|版本\s*)?(<=|<|≤|>=|>|≥|before|below)?\s*v?(\d+)(?:\.[\dx]+)*\s*(?:版本)?\s*(\+|之前|以前|以下|之后|以后|(?:and|or) (?:later|newer|above|up))?|\b)`)
	browserName = lazy.Regexp(`\bbrowsers?\b|\bchrom(?:e|ium)\s*v?(\d*)|浏览器|瀏覽器`)
	otherName   = lazy.Regexp(`\b(firefox|safari|deno|bun|internet explorer|ie\s?\d*)\b`)

	moduleName   = lazy.Regexp(`\besm\b|\b(es\d*|ecmascript) ?modules?\b|\bmjs\b|\bas a module\b|\bes\d*\s*模块`)
	commonJSName = lazy.Regexp(`\bcommon ?js\b|\bcjs\b|\bclassic script\b`)

	admitsRace = lazy.Regexp(`\b(var(y|ies)|either|race|racy|random(ly)?|non-?deterministic|unpredictable|possibl[ey]|usually|typically|sometimes|not guaranteed|swap(ped)?|(may|might|can|could) (be|differ|change|print))\b|(?m:^\W*or\W*$)|可能|不确定|不一定|不固定|随机|或者`)

	// hypothetical introduces an order that the author does not say is the real one.
	hypothetical = lazy.Regexp(`\b(might|may|would|could|naively|probably|people|beginners)( have)? (expect|think|guess|assume)|'d (expect|think)|\bif (we|you) (change|replace|remove|swap|move|add|use|comment)|\b(wrong|incorrect|instead of|rather than|not|isn't|want(ed)?|desired|(source|written|call|registration|scheduling) order)\b|以为|错误的|不是|改成|改为|换成|去掉`)

	sentenceEnd = lazy.Regexp(`[.!?]\s+|[。！？]`)
	// contrast matches the part of a sentence that names the runtime it is not about.
	contrast = lazy.Regexp(`(?s)\bunlike [^,]*|^.*(\b(but|while|whereas)\b|而|但|不同)`)
)

func lastSentence(prose string) string {
	sentences := sentenceEnd().Split(strings.TrimRight(prose, " \n.!?。！？"), -1)
	return sentences[len(sentences)-1]
}

// scope is what the words around a claim say that it is about.
type scope struct {
	models []trace.Model
	kind   trace.ModuleKind
	// unmodelled is set when they name a runtime that there is no model of.
	unmodelled bool
}

func readScope(text string) scope {
	text = strings.ToLower(text)
	var scope scope
	for _, match := range browserName().FindAllStringSubmatch(text, -1) {
		// Chrome 73 made await faster, and the model is of today's.
		if version, err := strconv.Atoi(match[1]); err == nil && version < 73 {
			scope.unmodelled = true
		}
		scope.models = append(scope.models, trace.Browser)
	}
	for _, match := range nodeName().FindAllStringSubmatch(text, -1) {
		scope.models = append(scope.models, nodeModel(match[1]+match[2]+match[4], match[3]))
	}
	slices.Sort(scope.models)
	scope.models = slices.Compact(scope.models)
	scope.unmodelled = scope.unmodelled || len(scope.models) == 0 && otherName().MatchString(text)
	switch module, commonJS := moduleName().MatchString(text), commonJSName().MatchString(text); {
	case module && !commonJS:
		scope.kind = trace.ESModule
	case commonJS && !module:
		scope.kind = trace.CommonJS
	}
	return scope
}

var (
	earlier = lazy.Regexp(`before|prior|pre-|below|<|≤|前|下`)
	later   = lazy.Regexp(`after|>|≥|\+|后|later|newer|above|up`)
	old     = lazy.Regexp(`old|legacy|旧|低`)
)

// nodeModel picks the model for a version of Node. Node 11 is where the loop changed.
func nodeModel(qualifier, version string) trace.Model {
	number, err := strconv.Atoi(version)
	switch {
	case err != nil && old().MatchString(qualifier),
		err == nil && number <= 10 && !later().MatchString(qualifier),
		err == nil && number <= 12 && earlier().MatchString(qualifier):
		return trace.Node10
	}
	return trace.Node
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
