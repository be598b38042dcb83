package claims

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"loop-lsp/internal/lazy"
)

// This file is all that reads an author's stance from their words. It is asked only about a list that
// has the program's logs and does not hold, and it can only excuse that list.
//
// An author may show an order for its own sake: a reader's guess, an exercise, or the output of a
// changed program. The patterns go by the grammar of the sentences around a list, and err towards
// finding such an aside, since that only costs a warning. testdata/stance.txt measures how often.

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
		// Reported as someone else's.
		`\b(?:says?|said|told|wrote|claims?|claimed|according|my|his|her|their|was)\b|^\W*(?:an?|one|some|many|most) .*\b(?:output|answer|order|print|list|show)|\b(?:an?|one) \w+ (?:answer|output|order)\b|` +
			`据说|给出的|有人|有[的些]|很多|声称|[书网]上|文章|我(?:一开始|最初|当时|的)|直觉`,
		// Of a changed program, or of another one. A gerund as subject is something done to the code.
		`\b` + changeVerbs + `\b|\bbecomes?\b|(?:^\W*|\b(?:after|by) )\w{2,}ing (?:an?|the|it|this|that|them|both|` + "`" + `)|` +
			`\b(?:different|another|other|modified) (?:program|code|script|snippet|example|file)|[改换变][成为]|修改|去掉|删[除掉]|加上|交换`,
		// Asked, set as an exercise, or in some other order than the output's.
		`^\W*(?:is|are|does|do|will|could|why|which|put|sort|arrange|choose|pick)\b|\b(?:source|written|call|registration|scheduling) order\b|\b(?:shuffled|scrambled)\b|吗|排序|排列`,
	}, "|"))
	// reporter captures the subject of "The slides give this output", which asserts it only if that is the program.
	reporter = lazy.Regexp(`^\W*(?:the|this|that|our) ((?:\w+ ){1,2})(?:gives?|gave|lists?|shows?|expected|ha(?:s|ve)) (?:this|the|these)\b`)
	itself   = lazy.Regexp(`\b(?:code|program|script|snippet|example|console|terminal|browser|node|function|loop|run|above|following)\b`)
	// consequence follows an instruction, which is a change to the code unless it is to run it.
	consequence = lazy.Regexp(`\band (?:you|we)\b`)
	// proposal opens a sentence that changes the code for the sentences after it.
	proposal = lazy.Regexp(`(?:^|[.!?]\s+)\W*(?:(?:now|next|then|but|so|let's|try|if|when|you|we),? )*(?:` + changeVerbs + `|suppose|imagine|what if)\b|[改换][成为]|去掉|假如|假设`)
	// condition opens a phrase that says where or when.
	condition = lazy.Regexp(`\b(?:in|inside|within|outside|when|after|before|once|with|under|on|for|from)\b|[时后前中里内下]`)
	// announcement ends a sentence that says what the list after it is.
	announcement = lazy.Regexp(`[:：?？]$`)

	// explanation is the part of a remark that gives a reason, or the order that a reader might have guessed.
	explanation = lazy.Regexp(`(?:\b(?:because|since)\b|因为|(?:\bnot|instead of|rather than|而?不是)\W*[\d` + "`'\"" + `]).*`)
	// retraction takes a list back, anywhere in the text after it: by a verdict on it, or by speaking of the real one.
	retraction = lazy.Regexp(strings.Join([]string{
		`\b(?:wrong|incorrect|mistaken|a (?:\w+ )?(?:mistake|myth|misconception|lie|bug|typo)|untrue|is false|backwards|swapped|reversed|other way)\b|[❌✗✘]`,
		negation + ` (?:\w+ )?(?:right|correct|true|quite|so\b|the case|what (?:\w+ ){0,3}(?:happens|prints|get|see)|the (?:\w+ )?(?:order|output))`,
		`\b(?:real|actual|true|correct|right) (?:order|output|result|answer)|\b(?:actually|really) (?:prints|logs|outputs|get|see)`,
		`(?:^|[^没不报出答])错(?:[^误]|误的(?:答案|顺序|结果|输出|说法))|是错误|有误|不对|不正确|不成立|并非|不是这样|误[解区]|反了|(?:实际|真[正实]|正确)的?(?:运行|执行)?(?:输出|结果|顺序|答案)`,
	}, "|"))
	// secondThought matches a next sentence that may take it back. Authors have too many words for that, so
	// it goes by grammar alone.
	secondThought = lazy.Regexp(strings.Join([]string{
		// A contrast or an amendment.
		`\b(?:but|however|though|except|actually|in (?:fact|reality|practice)|turns out)\b|^[^\pL\pN]*(?:yet|or|at least|nope|wait|sorry|oops|unfortunately|update|edit|correction)\b`,
		`但|然而|可是|不过|可惜|其实|却|更[正新]|抱歉|[实事][际实]`,
		// A question that takes yes or no, a wish, or word of another outcome.
		`^[^\pL\pN]*(?:(?:did|do|does|is|are|was|would|can) .*\?|if only\b)`,
		`\b(?:something (?:else|different)|disagrees?|otherwise|(?:different|another) (?:order|output|result|story))\b|(?:顺序|结果|输出)\p{Han}{0,3}(?:不一样|不同)`,
		// An exclamation of a few words.
		`^[^\pL\pN]*(?:(?:[a-z']+ ){0,2}[a-z']+|\p{Han}{1,5})[!！]`,
		// A denial in its first words, a doubt, or the author's own past.
		`^[^\pL\pN]*(?:[\pL']+\W+){0,2}?\pL*(?:\b(?:not|never|cannot)\b|n't|\bno[,.!])|^[^\pL\pN]*\p{Han}{0,4}[不非]`,
		`(?:right|it|really|sure)\?|真的|[对是]吧|^[^你]*吗|\bi (?:was|had|used to|thought)\b`,
		// A word to the reader or on the author, where an explanation would speak of the program.
		`^[^\pL\pN]*(?:i|(?:if )?you(?:'re| are| were| \w+ed| said| got| fell| thought))\b|^[^。]{0,8}(?:[你您答]|我[^们])`,
		// A statement about the list itself.
		`^[^\pL\pN]*(?:that(?: one)? (?:would|\w{2,}s)|(?:this|that) answer)\b`,
		`^[^\pL\pN]*(?:it|this|that|the above)(?: (?:order|output|listing|list|result|answer))?(?: (?:is|was)|'s) \w`,
		`^[^\pL\pN]*(?:这[个种]?|以上|上[面述]的?)(?:(?:顺序|结果|输出|答案)[是有并]|只?是)[^\s]`,
	}, "|"))
	// approval is such a statement that leaves the list as it is.
	approval = lazy.Regexp(`(?: is|'s) (?:why|how|all|due|what|exactly|correct|right|expected|the (?:event loop|reason|same))\b.*|^that (?:means|shows|explains|happens)\b.*|(?:if )?you got it right.*|你?答对.*|会答错.*|是由于.*|是(?:正确|对)的`)
	// aboutReaders says that others get the order wrong, which leaves the list as it is.
	aboutReaders = lazy.Regexp(`\b(?:gets?|got) (?:this|it)(?: one)? wrong`)

	expectation = lazy.Regexp(`\b(?:expected|should)\b|预期|期望|应该`)
	reality     = lazy.Regexp(`\b(?:actual(?:ly)?|in reality|got|received)\b|实际`)
)

// asideCue returns the words by which the author does not say that the program, as it stands,
// prints the list. It is empty if they do say so.
func (listing *listing) asideCue() string {
	_, introduction := cutLastSentence(plain(listing.introduction))
	earlierLines, label := cutLastSentence(plain(listing.lead))
	before := plain(listing.earlier)
	switch listing.kind {
	case fence:
		before = strings.TrimSuffix(strings.TrimSpace(before), introduction)
	case prose:
		before += plain(listing.text[:listing.rows[0].start])
	}
	// "The queue then holds:" announces a list, but not of output.
	nearest := cmp.Or(label, introduction)
	if announcement().MatchString(nearest) && !isLabel(nearest) && !running().MatchString(nearest) {
		return nearest
	}
	cue := cmp.Or(
		conditionIn(nearest), proposal().FindString(before), proposal().FindString(earlierLines),
		asideIn(introduction), asideIn(label), asideIn(plain(listing.info)), asideIn(explanation().ReplaceAllString(plain(listing.remarks()), "")),
	)
	for _, later := range listing.laterWords() {
		later = aboutReaders().ReplaceAllString(strings.TrimSpace(plain(later)), "")
		next := later
		if end := sentenceEnd().FindStringIndex(later); end != nil {
			next = later[:end[1]]
		}
		if listing.kind != answer {
			cue = cmp.Or(cue, retraction().FindString(later), secondThought().FindString(approval().ReplaceAllString(explanation().ReplaceAllString(next, ""), "")))
		}
	}
	return strings.Trim(cue, " \n.,!?。，")
}

// conditionIn returns a parenthesis of a label that says more than the runtime, the time or that the
// order may vary: "Output (inside an I/O callback)". What it says cannot be checked.
func conditionIn(label string) string {
	for _, remark := range parenthesis().FindAllString(label, -1) {
		rest := remark
		for _, known := range []*regexp.Regexp{nodeName(), browserName(), moduleName(), commonJSName(), timeNote(), admission(), denial()} {
			rest = known.ReplaceAllString(rest, " ")
		}
		if condition().MatchString(rest) && !isFiller(rest) {
			return remark
		}
	}
	return ""
}

func asideIn(sentence string) string {
	if consequence().MatchString(sentence) && !running().MatchString(sentence) {
		return consequence().FindString(sentence)
	}
	if subject := reporter().FindStringSubmatch(sentence); subject != nil && !itself().MatchString(subject[1]) {
		return subject[0]
	}
	if cue := cmp.Or(oldVersion().FindString(sentence), formerly().FindString(sentence)); cue != "" {
		return cue
	}
	// Whether the order may vary is another matter than whether it is printed.
	for _, idiom := range []*regexp.Regexp{denial(), admission()} {
		sentence = idiom.ReplaceAllString(sentence, "")
	}
	// The placeholder keeps what follows an idiom from reading as the start of the sentence.
	return notAsserted().FindString(harmless().ReplaceAllString(sentence, "so"))
}

// isWish reports whether a list is what its author expected, beside text on what really happens.
func (listing *listing) isWish(passages []*passage) bool {
	words := plain(listing.ownWords())
	return expectation().MatchString(words) && !reality().MatchString(words) && slices.ContainsFunc(passages, func(passage *passage) bool {
		return slices.ContainsFunc(passage.lines, func(line line) bool { return reality().MatchString(plain(line.text)) })
	})
}

const (
	negation  = `(?:\b(?:not|never|no|cannot)|n't)`
	raceWords = `var(?:y|ies)|race|racy|random(?:ly)?|non-?deterministic|unpredictable|possibl[ey]|swapped`
)

var (
	// admission says that the order is not fixed.
	admission = lazy.Regexp(`\b(?:` + raceWords + `|either|usually|typically|sometimes|(?:may|might|can|could) (?:be|differ|change|swap|print))\b|` +
		negation + ` (?:guaranteed|always|deterministic|fixed)|(?m:^\W*or\W*$)|可能|不确定|不一定|不固定|随机|或者`)
	// denial says that it is, in words that would otherwise admit the opposite.
	denial = lazy.Regexp(negation + `\s+(?:(?:a|any|be|ever|really|actually|longer)\s+)*(?:` + raceWords + `|changes?|differs?|swaps?)\b|不可能|(?:不是|不会|并非|没有)随机`)
)

// admitsRace reports whether text says that the order may vary.
func admitsRace(text string) bool {
	return admission().MatchString(denial().ReplaceAllString(plain(text), ""))
}

// admitsRace lets the words nearby speak for a listing, unless its own deny the race.
func (listing *listing) admitsRace() bool {
	if own := listing.ownWords(); denial().MatchString(plain(own)) {
		return admitsRace(own)
	}
	return admitsRace(listing.nearbyWords()) || slices.ContainsFunc(listing.laterWords(), admitsRace)
}
