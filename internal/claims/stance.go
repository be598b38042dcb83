package claims

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"loop-lsp/internal/lazy"
)

// An author may show an order for its own sake: a reader's guess, an exercise, or the output of a
// changed program. The patterns here go by the grammar of the sentence that introduces a list, and
// err towards finding such an aside, since that only costs a warning.

const (
	runVerbs    = `(?:run|running|execut(?:e|ing)|open(?:ing)?|past(?:e|ing)|sav(?:e|ing))`
	changeVerbs = `(?:(?:chang|replac|remov|mov|delet|rewrit|mak|us)(?:e|ing)|swap(?:ping)?|drop(?:ping)?|wrap(?:ping)?|(?:add|switch|modify|turn|convert|reorder|(?:un)?comment)(?:ing)?)`
)

var (
	// harmless holds the idioms that look like an aside and assert the output all the same.
	harmless = lazy.Regexp(`\bas (?:(?:you|we|one)\b[\w' ]*?)?(?:expect|guess|think|imagine|predict)\w*|` +
		`\b(?:(?:if|when|once) (?:you|we|i) |after |by )?` + runVerbs + `\b|\b(?:following|resulting|(?:every|no|some)thing)\b|` +
		`\b(?:with|using) ` + "`?" + `(?:node|chrom|(?:this|the above) code)|如你所[想料]|(?:如果|若)(?:你|我们)?(?:运行|执行)`)
	running = lazy.Regexp(`\b` + runVerbs + `\b|运行|执行`)

	notAsserted = lazy.Regexp(strings.Join([]string{
		// Denied.
		negation + `\b|\b(?:wrong|incorrect|mistaken?|instead|rather than)\b|[❌✗✘]|不是|不会|并非|而非|错误的`,
		// Supposed.
		`\b(?:if|unless|suppose|imagine|assuming|otherwise|without|would|were it)\b|'d\b|^\W*(?:with|using)\b|如果|假如|假设|若|否则`,
		// Believed or wished for.
		`\b(?:think|thought|guess\w*|assume[sd]?|believe[sd]?|expect(?:s|ing)?|predict\w*|seems?|naive\w*|intuiti\w+|at first|glance|want(?:ed)?|desired|hoped?|ideally)\b|` +
			`\b(?:people|beginners|common answer|it (?:looks|appears) (?:like|as if|that) (?:the|it|we|you))\b|以为|认为|觉得|猜|乍一?看|看起来|希望|想要`,
		// Of a changed program, or of another one. A gerund as subject is something done to the code.
		`\b` + changeVerbs + `\b|\bbecomes?\b|(?:^\W*|\b(?:after|by) )\w{2,}ing (?:an?|the|it|this|that|them|both|` + "`" + `)|` +
			`\b(?:different|another|other|modified) (?:program|code|script|snippet|example|file)|[改换变][成为]|修改|去掉|删[除掉]|加上|交换`,
		// Asked, set as an exercise, or in some other order than the output's.
		`^\W*(?:is|are|does|do|will|could|why|which|put|sort|arrange|choose|pick)\b|\b(?:source|written|call|registration|scheduling) order\b|\b(?:shuffled|scrambled)\b|吗|排序|排列`,
	}, "|"))
	// consequence follows an instruction, which is a change to the code unless it is to run it.
	consequence = lazy.Regexp(`\band (?:you|we)\b`)
	// proposal opens a sentence that changes the code for the sentences after it.
	proposal = lazy.Regexp(`(?:^|[.!?]\s+)\W*(?:(?:now|next|then|but|so|let's|try|if|when|you|we),? )*(?:` + changeVerbs + `|suppose|imagine|what if)\b|[改换][成为]|去掉|假如|假设`)
	// announcement ends a sentence that says what the list after it is.
	announcement = lazy.Regexp(`[:：?？]$`)

	expectation = lazy.Regexp(`\b(?:expected|should)\b|预期|期望|应该`)
	reality     = lazy.Regexp(`\b(?:actual(?:ly)?|in reality|got|received)\b|实际`)
)

// isAsserted reports whether the author says that the program, as it stands, prints the list.
func (listing *listing) isAsserted() bool {
	earlierProse, introduction := cutLastSentence(plain(listing.passage.lead))
	earlierComment, label := cutLastSentence(plain(listing.lead))
	if proposal().MatchString(earlierProse) || proposal().MatchString(earlierComment) {
		return false
	}
	// "The queue then holds:" announces a list, but not of output.
	nearest := cmp.Or(label, introduction)
	if announcement().MatchString(nearest) && !isLabel(nearest) && !running().MatchString(nearest) {
		return false
	}
	return !slices.ContainsFunc([]string{introduction, label, plain(listing.passage.info), plain(listing.remarks())}, isAside)
}

func isAside(sentence string) bool {
	if consequence().MatchString(sentence) && !running().MatchString(sentence) ||
		oldVersion().MatchString(sentence) || formerly().MatchString(sentence) {
		return true
	}
	// Whether the order may vary is another matter than whether it is printed.
	for _, idiom := range []*regexp.Regexp{denial(), admission()} {
		sentence = idiom.ReplaceAllString(sentence, "")
	}
	// The placeholder keeps what follows an idiom from reading as the start of the sentence.
	return notAsserted().MatchString(harmless().ReplaceAllString(sentence, "so"))
}

func (listing *listing) isExpectation() bool {
	words := plain(listing.ownWords())
	return expectation().MatchString(words) && !reality().MatchString(words)
}

// tellsReality reports whether an author gives the actual output, which makes "expected" a wish.
func tellsReality(passages []passage, listings []listing) bool {
	return slices.ContainsFunc(listings, func(listing listing) bool { return !listing.isExpectation() }) ||
		slices.ContainsFunc(passages, func(passage passage) bool {
			return reality().MatchString(plain(passage.lead)) ||
				slices.ContainsFunc(passage.lines, func(line line) bool { return reality().MatchString(plain(line.text)) })
		})
}
