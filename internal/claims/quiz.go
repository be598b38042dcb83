package claims

import (
	"slices"
	"strings"
	"unicode"

	"loop-lsp/internal/document"
	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// option is one of the outputs that a quiz offers. Only the one that its answer names is a claim.
type option struct {
	key   string
	lines []line
	// keyLine is the line that starts it, and owner the fence that holds it, if one does.
	keyLine line
	owner   *passage
}

var (
	optionKey = lazy.Regexp(`^(?:\[[ xX]\]\s*)?[*_]*(?:[Oo]ption |选项)?[(（]?([A-Ha-h]|[1-9])(?:[*_]*[:)）、．：]|[*_]*\.)[*_]*(?:\s+|$)|^[*_]*([A-H])[.、．：）:]`)
	// nextKey finds a further option on the same line.
	nextKey = lazy.Regexp(`\s[*_]*[(（]?[B-H][.:)）、．：]`)
	// answerKey captures the option that an answer names, where no list goes on from it.
	answerKey = lazy.Regexp(`(?:(?i:\banswer|\bcorrect(?: option| choice)?|\bsolution)\b|答案|故?选择?)(?:[^\pL\pN]|(?i:is|option|b>|strong>)|是|为|选项?)*?([A-Ha-h]|[1-9])` +
		`(?:[*_]*[)）、．]|[*_` + "`" + `)）]*(?:[ \t]*(?:\n|[.。:：(（<]|[—–-] )|[,，] ?\pL{2})| ` + "`" + `)|\b([A-H])[*_]* ?(?:is (?:the )?(?:correct|right)|是?正确)`)
	ticked = lazy.Regexp(`^\[[xX]\]|[✅✔✓☑]`)
	box    = lazy.Regexp(`^\[[ xX]\]\s*`)
)

// withAnswer takes the options of a quiz out of some passages, and puts in the one that is its answer.
func withAnswer(passages []*passage) []*passage {
	options := findOptions(passages)
	if len(options) < 2 {
		return passages
	}
	chosen, span, stated := findAnswer(passages, options)
	// Without an answer, numbered lines are a list, and in a comment lettered ones may be logs.
	if chosen < 0 && (unicode.IsDigit(rune(options[0].key[0])) || !slices.ContainsFunc(passages, func(found *passage) bool {
		return found.kind == prose && slices.Contains(found.lines, options[0].keyLine)
	})) {
		return passages
	}
	passages = slices.DeleteFunc(passages, func(found *passage) bool {
		found.lines = slices.DeleteFunc(found.lines, func(own line) bool {
			return slices.Contains(stated, own) || slices.ContainsFunc(options, func(option option) bool { return option.keyLine == own })
		})
		return len(found.lines) == 0 || slices.ContainsFunc(options, func(option option) bool { return option.owner == found })
	})
	if chosen < 0 {
		return passages
	}
	found := &passage{kind: answer, path: span.File, lines: options[chosen].lines, answerSpan: span, options: options}
	for _, own := range stated {
		// What follows the key repeats the option, or explains it.
		if own.start.Line == span.Start.Line && own.start.Compare(span.Start) <= 0 {
			found.introduction = own.text[:document.NewText(own.text).Offset(trace.Position{Line: 1, Column: span.Start.Column - own.start.Column + 1})]
		}
	}
	return append(passages, found)
}

// findOptions returns the first run of lines with the keys A, B and so on, or else with numbers or boxes.
func findOptions(passages []*passage) []option {
	for _, first := range "Aa1[" {
		var options []option
		for index, found := range passages {
			for at, own := range found.lines {
				expected := string(first + rune(len(options)))
				key := optionKey().FindStringSubmatch(own.text)
				if first == '[' && box().MatchString(own.text) {
					key = []string{box().FindString(own.text), expected, ""}
				}
				if found.kind == fence || found.isBefore || key == nil || key[1]+key[2] != expected || len(options) > 8 {
					continue
				}
				rest := own.from(len(key[0]))
				switch {
				case rest.text != "":
					options = append(options, cutOptions(expected, own, rest)...)
				case at == len(found.lines)-1 && index+1 < len(passages) && passages[index+1].kind == fence:
					options = append(options, option{expected, passages[index+1].lines, own, passages[index+1]})
				}
			}
		}
		if len(options) > 1 {
			return options
		}
	}
	return nil
}

// cutOptions returns the options that share a line.
func cutOptions(key string, whole, rest line) []option {
	following := string(rune(key[0] + 1))
	if next := nextKey().FindStringIndex(rest.text); next != nil && strings.Contains(rest.text[next[0]:next[1]], following) && rest.text[next[1]:] != "" {
		own := line{text: rest.text[:next[0]], start: rest.start}.from(0)
		return append([]option{{key: key, lines: []line{own}, keyLine: whole}}, cutOptions(following, whole, rest.from(next[1]))...)
	}
	return []option{{key: key, lines: []line{rest}, keyLine: whole}}
}

// findAnswer returns the index of the option that the text after them names, where it does, and all
// the lines that name one. A later answer corrects an earlier.
func findAnswer(passages []*passage, options []option) (chosen int, span trace.Span, stated []line) {
	last := options[len(options)-1].keyLine.start
	chosen = -1
	for _, found := range passages {
		if found.kind == fence {
			continue
		}
		later := *found
		later.lines = slices.DeleteFunc(slices.Clone(found.lines), func(own line) bool { return own.start.Compare(last) <= 0 })
		joined := join(&later)
		for _, match := range answerKey().FindAllStringSubmatchIndex(joined.text, -1) {
			start := max(match[2], match[4])
			index := slices.IndexFunc(options, func(option option) bool { return strings.EqualFold(option.key, joined.text[start:start+1]) })
			_, sentence := cutLastSentence(plain(joined.text[joined.lineStarts[joined.lineAt(match[0])]:start]))
			if index < 0 || asideIn(sentence) != "" {
				continue
			}
			if stated = append(stated, later.lines[joined.lineAt(start)]); index != chosen {
				chosen, span = index, joined.span(start, start+1)
			}
		}
	}
	if chosen >= 0 {
		return chosen, span, stated
	}
	isTicked := func(option option) bool { return ticked().MatchString(option.keyLine.text) }
	if index := slices.IndexFunc(options, isTicked); index >= 0 && !slices.ContainsFunc(options[index+1:], isTicked) {
		own := &options[index].lines[0]
		own.text = strings.TrimRight(own.text, "✅✔✓☑\uFE0F ")
		return index, trace.Span{File: passages[0].path, Start: own.start, End: own.end()}, nil
	}
	return -1, trace.Span{}, nil
}

// compareOptions finds the option that holds, which settles an answer that names another.
func (judge *judge) compareOptions(stated *listing) {
	for _, other := range stated.options {
		offered := *stated.passage
		offered.lines = other.lines
		for _, list := range read(&offered, judge.vocabulary).lists() {
			if list.measureOrder() && !list.hasStray && !slices.Equal(other.lines, stated.lines) && judge.holdsToday(&list) {
				stated.betterAnswer = other.key
			}
		}
	}
	if stated.betterAnswer != "" && (stated.extent <= excerpt || stated.isPair()) && len(stated.values) > 0 && !stated.hasStray && !stated.rows[0].isLoose {
		stated.extent, stated.doubt = everything, trace.Reason{}
	}
}
