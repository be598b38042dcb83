package claims

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// mention is what one naming of Node says about its release.
//
// Reading an old release into a sentence makes a right claim wrong, and missing it does too. So
// whatever is not plainly one release may be an older one, and a claim may then hold in either.
type mention struct {
	model                  trace.Model
	mayBeOlder, hasVersion bool
}

// today stands for a version that is later than any.
const today = math.MaxInt

// modelOf returns the model that speaks for a major version on a host: the earliest variant that is
// not older than the version, or else the host's own model.
func modelOf(host model.Host, version int) trace.Model {
	var chosen trace.Model
	earliest := today
	for _, candidate := range model.All() {
		major, _, _ := strings.Cut(candidate.Release, ".")
		release, _ := strconv.Atoi(major)
		switch {
		case candidate.Host != host:
		case !isVariant(candidate) && chosen.Name == "":
			chosen = candidate
		case isVariant(candidate) && version <= release && release < earliest:
			chosen, earliest = candidate, release
		}
	}
	return chosen
}

// isVariant reports whether a model is an old release, which a reader would not use today.
func isVariant(candidate trace.Model) bool { return candidate.Baseline != "" }

// The words that turn a version into a range.
const (
	belowWords = `before|prior to|pre-|until|till|below|(?:older|earlier|lower|less) than|<|之前|以前|低于`
	upToWords  = `up to|through|<=|≤|(?:and|or) (?:earlier|older|lower|below|before)|以下`
	fromWords  = `after|since|from|as of|starting (?:with|in|at)|above|(?:newer|later|higher|greater) than|>=?|≥|\+|(?:and|or) (?:later|newer|higher|above|up)|onwards?|之后|以后|以上|高于|开始|起`
	rangeWords = upToWords + `|` + belowWords + `|` + fromWords
)

var (
	// nodeName captures a range, a range, the major version and a range. Node had no versions 1 to 3.
	nodeName = lazy.Regexp(`(?:(` + rangeWords + `)\s*)?\bnode(?:\.?js)?(?:\s*\(?(?:versions?\s*|版本\s*)?(` + rangeWords +
		`)?\s*v?(0\.\d+|[4-9]|[1-9]\d)(?:\.[\dx]+)*\b\s*(?:版本)?\s*[及或]?(` + rangeWords + `)?|\b)`)
	below = lazy.Regexp(`^(?:` + belowWords + `)$`)
	from  = lazy.Regexp(`^(?:` + fromWords + `)$`)

	// notVersion matches from a number on when it is a file's name, a count or the engine.
	notVersion = lazy.Regexp(`^\d+(?:[\w./-]*\.[cm]?[jt]sx?\b|\s*(?:(?:more )?times\b|ms\b|seconds\b|[次遍])|\s*(?:engine|引擎))`)
	// bareV8 is the engine as often as it is the version.
	bareV8 = lazy.Regexp(`v8\s*$`)
	// filler is all that a line may say beside "Node 10" to mean it plainly. Other words may be a
	// comparison, another version or a command.
	filler = lazy.Regexp(`\b(?:in|on|with|under|using|for|of|it|this|that|the|a|code|program|script|you|we|will|only|is|run|running|` +
		`versions?|browsers?|chrome|and|text|txt)\b|运行|执行|环境|版本|如下|[在中下的里]|[^\pL\pN$%` + "`]")

	// oldVersion speaks of an earlier release without giving its number.
	oldVersion = lazy.Regexp(`\b(?:old|older|earlier|previous|prior|legacy) (?:versions?|releases?|node|browsers?|engines?)|[旧老低]版|早期`)
	// formerly does so too, but only in a claim's own sentence: elsewhere it may be about the callbacks.
	formerly = lazy.Regexp(`\b(?:before (?:that|this|then)|previously|formerly|used to|back then|in the past)\b|(?:^|[此那，,])\s*[之以]前|此前|曾经|过去`)
)

func nodeMentions(text string) []mention {
	var mentions []mention
	for line := range strings.Lines(text) {
		for _, match := range nodeName().FindAllStringSubmatchIndex(line, -1) {
			group := func(number int) string { return line[max(0, match[2*number]):max(0, match[2*number+1])] }
			major, _, _ := strings.Cut(group(3), ".")
			version, err := strconv.Atoi(major)
			if err != nil || notVersion().MatchString(line[match[6]:]) {
				mentions = append(mentions, mention{model: modelOf(model.NodeHost, today)})
				continue
			}
			isPlain := isFiller(line[:match[0]]) && isFiller(line[match[1]:]) && !bareV8().MatchString(group(0))
			rangeWord := cmp.Or(group(4), group(2), group(1))
			// The "from" of "output from Node 10" and the ">" of a prompt open no range.
			if before := group(1); (before == "from" || before == ">") && group(4) == "" {
				rangeWord, isPlain = "", false
			}
			mentions = append(mentions, mentionOf(version, rangeWord, isPlain))
		}
	}
	return mentions
}

func isFiller(text string) bool {
	const longest = 200
	return len(text) <= longest && filler().ReplaceAllString(outputWord().ReplaceAllString(text, " "), "") == ""
}

func mentionOf(version int, rangeWord string, isPlain bool) mention {
	if below().MatchString(rangeWord) {
		version--
	}
	switch named := modelOf(model.NodeHost, version); {
	case from().MatchString(rangeWord), rangeWord == "" && !isVariant(named):
		return mention{model: modelOf(model.NodeHost, today), hasVersion: true}
	case isVariant(named) && isPlain:
		return mention{model: named, mayBeOlder: true, hasVersion: true}
	}
	return mention{model: modelOf(model.NodeHost, today), mayBeOlder: true, hasVersion: true}
}
