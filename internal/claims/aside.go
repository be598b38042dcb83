package claims

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loop-lsp/internal/lazy"
)

// This file holds what authors write among the logs of a list.

const (
	englishTime = `(?:(?:after|wait(?:s|ing)?|for|at|in|about|roughly|another|every)\s+|[~≈+]\s*)*(?:\d+(?:\.\d+)?\s*|(?:an?|one|two|three|four|five|ten|a few)[ -])` +
		`(?:ms|s|secs?|(?:milli)?seconds?)\b(?:\s+(?:later|pass(?:es)?|delay|pause|apart))?|after (?:an?|the|some) (?:\w+ )?(?:delay|while|moment|time)`
	chineseTime = `(?:在|再?等待?|[再又]?过了?|延[迟时]|每?间?隔|大?约|大概|第|\s)*(?:\d+(?:\.\d+)?\s*|[一二两三四五十几])(?:毫?秒钟?|m?s\b)\s*(?:左右)?(?:[之以]?后|时)?`
	atOnce      = `\b(?:immediately|right away)\b|立[即刻]|马上`
)

var (
	numbering   = lazy.Regexp(`(?m)^(?:#?\d+[.):、．）]|[(（]\d+[)）]|[①-⑳])`)
	parenthesis = lazy.Regexp(`\([^()\n]*\)|（[^（）\n]*）`)
	lineRemark  = lazy.Regexp(`(?m)(?:[ \t](?://|#|<-+)|←|⬅|👈).*$`)
	timeNote    = lazy.Regexp(`(?i)` + atOnce + `|` + chineseTime + `|` + englishTime)
	englishNote = lazy.Regexp(`(?i)` + englishTime)
	// connective may stand between the logs of a sentence: "prints a, then b and finally c".
	connective = lazy.Regexp(`(?i)\b(?:and|then|finally|first|next|last(?:ly)?|followed by|(?:it )?(?:prints|logs|outputs)|(?:is|are) (?:printed|logged))\b|` +
		`然后|接着|随后|之后|最后|首先|其次|依次|分别|以及|输出|打印出?|[再先才和与会是为]`)
	thrown = lazy.Regexp(`(?m)(?:\bUncaught\b|\b\w*Error\b|\bUnhandledPromiseRejection|报错)[^\n` + "`]*")

	// repeat captures a number that is printed several times, and how often.
	repeat = lazy.Regexp(`(?i)\b(?P<value>\d+)` + "[`'\"]?" + ` *\(? *(?:[x×] ?(?P<count>\d)\b|(?:(?:is |will be |gets )?(?:printed|logged|repeated) )?(?P<count>\d+|two|three|four|five|ten) times\b)|` +
		`(?P<count>\d+|[两三四五六十]) *[个次] *` + "[`'\"]?" + `(?P<value>\d+)`)
	counts = map[string]int{"two": 2, "three": 3, "four": 4, "five": 5, "ten": 10, "两": 2, "三": 3, "四": 4, "五": 5, "六": 6, "十": 10}
)

func (reading *reading) proposeAsides() {
	propose := func(pattern *regexp.Regexp, cost int) {
		for _, match := range pattern.FindAllStringIndex(reading.text, longestPassage) {
			from, to := reading.within(match[0], match[1])
			if from >= to {
				continue
			}
			found := piece{kind: aside, from: from, to: to, start: match[0], end: match[1], cost: cost}
			switch {
			case pattern == parenthesis() && slices.Contains(reading.lineStarts, match[0]):
				// A line of its own may as well be a log.
				found.cost = wordedCost
			case pattern == numbering() && strings.HasSuffix(reading.textOf(found), "、") && strings.Count(reading.lines[reading.lineAt(match[0])].text, "、") > 1:
				continue
			case pattern == connective() && !reading.mayConnect(found):
				continue
			}
			reading.proposals[from] = append(reading.proposals[from], found)
		}
	}
	propose(numbering(), markedCost)
	propose(parenthesis(), markedCost)
	propose(lineRemark(), markedCost)
	propose(timeNote(), wordedCost)
	propose(englishNote(), wordedCost)
	propose(connective(), wordedCost)
	if reading.vocabulary.throws {
		propose(thrown(), errorCost)
	}
}

// mayConnect reports false where a connective is more likely a label, or part of a log.
func (reading *reading) mayConnect(found piece) bool {
	index := reading.lineAt(found.start)
	own := reading.lines[index]
	first, _ := reading.within(reading.lineStarts[index], found.start)
	isLeading := reading.countLogged(first, found.from) == 0 && !timeNote().MatchString(reading.text[reading.lineStarts[index]:found.start])
	isLabelling := isLeading && printWord().MatchString(strings.ToLower(reading.textOf(found)))
	return (reading.kind != fence || own.isRemark) && !isLabelling && !slices.ContainsFunc(reading.proposals[found.from], isUnprinted)
}

// withRepeats spells out "3 three times" and "5 个 5".
func (reading *reading) withRepeats(atoms []atom) []atom {
	const most = 20
	for _, match := range slices.Backward(repeat().FindAllStringSubmatchIndex(reading.text, most)) {
		parts := map[string][2]int{}
		for index, name := range repeat().SubexpNames() {
			if match[2*index] >= 0 {
				parts[name] = [2]int{match[2*index], match[2*index+1]}
			}
		}
		written := strings.ToLower(reading.text[parts["count"][0]:parts["count"][1]])
		count, err := strconv.Atoi(written)
		if err != nil {
			count = counts[written]
		}
		reading.atoms = atoms
		from, to := reading.within(match[0], match[1])
		value, valueEnd := reading.within(parts["value"][0], parts["value"][1])
		if valueEnd == value+1 && count > 1 && count <= most && len(reading.vocabulary.containing(wordsOf(atoms[from:to]))) == 0 {
			atoms = slices.Replace(atoms, from, to, slices.Repeat(atoms[value:valueEnd], count)...)
		}
	}
	return atoms
}

var (
	firstly = lazy.Regexp(`(?i)^\W*(?:first|首?先)\W*$`)
	lastly  = lazy.Regexp(`(?i)^\W*(?:finally|last|lastly|最后)\W*$`)
	instant = lazy.Regexp(`(?i)` + atOnce)
)

// isInTimeOrder reports false for "b last, and a first" and "b after 2 s, a after 1 s", which do not
// name the logs in the order that they claim.
func (listing *listing) isInTimeOrder() bool {
	values, latest := listing.values, 0.0
	for _, aside := range listing.asides {
		text, time := listing.textOf(aside), latest
		if note := timeNote().FindString(text); instant().MatchString(note) {
			time = 0
		} else if amount := numeral().FindStringSubmatch(note[max(0, strings.IndexAny(note, "0123456789")):]); amount != nil {
			if time, _ = strconv.ParseFloat(amount[1], 64); amount[2] == "" {
				time *= 1000
			}
		}
		if len(values) > 1 && (time < latest || firstly().MatchString(text) && aside.from > values[1].from || lastly().MatchString(text) && aside.from < values[len(values)-2].from) {
			return false
		}
		latest = time
	}
	return true
}
