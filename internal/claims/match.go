package claims

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// tolerance says how far a claimed value may be from the printed one.
type tolerance int

const (
	exactly tolerance = iota
	// roughly allows for what a real machine adds to a measured time.
	roughly
	// inShape allows any number or keyword for another.
	inShape
)

// matcher compares claimed atoms with printed ones.
type matcher struct {
	tolerance tolerance
	// steps bounds the search, which elisions make branch.
	steps int
}

// endsOf returns each index at which a log can end in a claim, when it starts at another.
func endsOf(claimed []atom, start int, printed []atom, tolerance tolerance) []int {
	var ends []int
	matcher := matcher{tolerance, 1000 + 100*len(printed)}
	matcher.walk(claimed, start, printed, func(end int) {
		if end > start && !slices.Contains(ends, end) {
			ends = append(ends, end)
		}
	})
	return ends
}

func (matcher *matcher) walk(claimed []atom, at int, printed []atom, found func(end int)) {
	for ; len(printed) > 0; at, printed = at+1, printed[1:] {
		if matcher.steps--; matcher.steps < 0 {
			return
		}
		if printed[0].isOptional {
			matcher.walk(claimed, at, printed[1:], found)
			// Inside a value, a console may give no more of an object than its class: [Promise, Promise].
			if at < len(claimed) && claimed[at].isInner && claimed[at].word == printed[0].word && len(printed) > 1 && printed[1].kind == object {
				matcher.walk(claimed, at+1, printed[2:], found)
			}
		}
		switch {
		case printed[0].kind == elision:
			// Some consoles show an array of holes as [].
			if at < len(claimed) && claimed[at].word == "[]" {
				matcher.walk(claimed, at+1, printed[1:], found)
			}
			for matcher.walk(claimed, at, printed[1:], found); at < len(claimed) && claimed[at].isInner; at++ {
				matcher.walk(claimed, at+1, printed[1:], found)
			}
			return
		case at == len(claimed):
			return
		case claimed[at].kind == elision:
			for ; len(printed) > 0 && printed[0].isInner; printed = printed[1:] {
				matcher.walk(claimed, at+1, printed[1:], found)
			}
			return
		case claimed[at].isOptional && (claimed[at].word == "object" || claimed[at].word == "array"):
			matcher.walk(claimed, at+1, printed, found)
		}
		if !matcher.same(claimed[at], printed[0]) {
			return
		}
	}
	found(at)
}

func (matcher *matcher) same(claimed, printed atom) bool {
	switch {
	case claimed.kind == object && printed.kind == object:
		return matcher.sameEntries(claimed.entries, printed.entries)
	case matcher.tolerance == inShape && claimed.isPrimitive() && printed.isPrimitive():
		return true
	case claimed.kind != number || printed.kind != number:
		return claimed.kind == printed.kind && claimed.word == printed.word
	}
	gap, slack := math.Abs(claimed.milliseconds-printed.milliseconds), 0.0
	if matcher.tolerance == roughly {
		const share, least = 0.15, 50
		if slack = share * printed.milliseconds; printed.isDuration {
			slack = max(slack, least)
		} else if printed.milliseconds < least {
			slack = 0
		}
	}
	return gap <= slack || claimed.word == printed.word && claimed.isDuration != printed.isDuration
}

func (matcher *matcher) sameEntries(claimed, printed [][]atom) bool {
	isElided := func(entry []atom) bool { return len(entry) == 1 && entry[0].kind == elision }
	left := slices.DeleteFunc(slices.Clone(printed), isElided)
	printedAll := len(left) == len(printed)
	matcher.steps += 10 * len(printed)
	for _, entry := range claimed {
		index := slices.IndexFunc(left, func(other []atom) bool {
			matches := false
			if !isElided(entry) && (entry[0].word == other[0].word || entry[0].kind != word || other[0].isOptional) {
				matcher.walk(entry, 0, other, func(end int) { matches = matches || end == len(entry) })
			}
			return matches
		})
		if index >= 0 {
			left = slices.Delete(left, index, index+1)
		} else if printedAll && !isElided(entry) {
			return false
		}
	}
	return len(left) == 0 || slices.ContainsFunc(claimed, isElided)
}

const quotes = "'\"`“”‘’「」"

func isQuoteOrSpace(character rune) bool {
	return unicode.IsSpace(character) || strings.ContainsRune(quotes, character)
}

// squeeze leaves what tells two logs with the same atoms apart.
func squeeze(text string) string { return strings.Join(strings.FieldsFunc(text, isQuoteOrSpace), "") }

// widen extends a range of a claim over the punctuation that a log starts and ends with.
func (log *output) widen(text string, start, end int) (int, int) {
	for _, character := range squeeze(log.text[log.atoms[len(log.atoms)-1].end:]) {
		rest, found := strings.CutPrefix(strings.TrimLeftFunc(text[end:], isQuoteOrSpace), string(character))
		if !found {
			break
		}
		end = len(text) - len(rest)
	}
	for _, character := range slices.Backward([]rune(squeeze(log.text[:log.atoms[0].start]))) {
		rest, found := strings.CutSuffix(strings.TrimRightFunc(text[:start], isQuoteOrSpace), string(character))
		if !found {
			break
		}
		start = len(rest)
	}
	return start, end
}

// enclose extends a range over the quotes around it, and over one that closes a quote inside it.
func enclose(text string, start, end int) (int, int) {
	for {
		before, beforeSize := utf8.DecodeLastRuneInString(text[:start])
		after, afterSize := utf8.DecodeRuneInString(text[end:])
		opens, closes := strings.ContainsRune(quotes, before), strings.ContainsRune(quotes, after)
		switch {
		case opens && closes && (before == after || before > unicode.MaxASCII):
			start, end = start-beforeSize, end+afterSize
		case strings.HasSuffix(text[:start], "<code>") && strings.HasPrefix(text[end:], "</code>"):
			start, end = start-len("<code>"), end+len("</code>")
		case closes && strings.Count(text[start:end], string(after))%2 == 1:
			end += afterSize
		case opens && strings.Count(text[start:end], string(before))%2 == 1:
			start -= beforeSize
		default:
			return start, end
		}
	}
}
