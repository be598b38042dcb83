package claims

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// terminalStyle matches the colours that a program may print, and that nobody copies into a claim.
var terminalStyle = lazy.Regexp("\x1b\\[[0-9;]*m")

// splitWords cuts text into runs of letters, runs of digits and single pictures, and drops the
// rest. So `"promise 1" -> [1,2]` and `promise1, [ 1, 2 ]` have the same words. Each of the marks is
// a word too. It stops at a limit.
func splitWords(text, marks string, limit int) []string {
	if strings.Contains(text, "\x1b") {
		text = terminalStyle().ReplaceAllString(text, "")
	}
	var words []string
	start, current := 0, separator
	for offset, character := range text {
		class := classify(character)
		if class == separator && strings.ContainsRune(marks, character) {
			class = picture
		}
		if class == current && class != picture {
			continue
		}
		if current != separator {
			if words = append(words, text[start:offset]); len(words) >= limit {
				return words
			}
		}
		start, current = offset, class
		if class == digit && endsInSign(text[:offset]) {
			start--
		}
	}
	if current != separator {
		words = append(words, text[start:])
	}
	return words
}

// endsInSign tells the minus of "a, -1" from the hyphens of "a-1" and "a--1".
func endsInSign(text string) bool {
	before, found := strings.CutSuffix(text, "-")
	last, _ := utf8.DecodeLastRuneInString(before)
	return found && (before == "" || last != '-' && classify(last) == separator)
}

type characterClass int

const (
	separator characterClass = iota
	letter
	digit
	picture
)

var arrows = &unicode.RangeTable{R16: []unicode.Range16{{Lo: 0x2190, Hi: 0x21FF, Stride: 1}, {Lo: 0x2794, Hi: 0x27BF, Stride: 1}, {Lo: 0x2B00, Hi: 0x2B0F, Stride: 1}}}

func classify(character rune) characterClass {
	switch {
	case unicode.IsLetter(character):
		return letter
	case unicode.IsNumber(character):
		return digit
	case unicode.Is(unicode.So, character) && !unicode.Is(arrows, character):
		return picture
	}
	return separator
}

// allWords is the limit of splitWords for text of an author's, which is bounded already.
const allWords = trace.MaxSourceBytes

// printout is the start of what one order prints, as words.
type printout struct {
	order *trace.Order
	words []string
	// logs holds the index of the log that each word is from.
	logs []int
	// isPrefix is set when the program prints more than this.
	isPrefix bool
}

// spelling is how words are compared.
type spelling struct {
	anyCase bool
	// marks is the punctuation that counts, because nothing else tells two logs apart.
	marks string
}

// spacedArrow stands between logs, even where a hyphen is a mark.
var spacedArrow = lazy.Regexp(`\s[-=]+>\s`)

func (spelling spelling) words(text string, limit int) []string {
	if spelling.marks != "" {
		text = spacedArrow().ReplaceAllString(text, " ")
	}
	words := splitWords(text, spelling.marks, limit)
	if spelling.anyCase {
		for index, word := range words {
			words[index] = strings.ToLower(word)
		}
	}
	return words
}

// key identifies a line of output by its words.
func (spelling spelling) key(text string) string {
	return strings.Join(spelling.words(text, allWords), " ")
}

// tellingMarks returns the punctuation of those logs that have the same words, such as "a+" and "a-".
func tellingMarks(results []trace.Result, limit int) string {
	var marks []rune
	seen := map[string]string{}
	for _, result := range results {
		for _, order := range result.Orders {
			for _, log := range order.Logs[:min(len(order.Logs), limit)] {
				text := terminalStyle().ReplaceAllString(log.Text[:min(len(log.Text), limit)], "")
				key, squeezed := spelling{}.key(text), strings.Join(strings.Fields(text), "")
				if twin := seen[key]; twin == "" {
					seen[key] = squeezed
				} else if squeezed != "" && twin != squeezed {
					for _, character := range twin + squeezed {
						if classify(character) == separator && !slices.Contains(marks, character) {
							marks = append(marks, character)
						}
					}
				}
			}
		}
	}
	return string(marks)
}

// countMissing counts the words that the other list lacks, or has fewer times.
func countMissing(words, others []string) int {
	counts := make(map[string]int, len(others))
	for _, word := range others {
		counts[word]++
	}
	missing := 0
	for _, word := range words {
		if counts[word]--; counts[word] < 0 {
			missing++
		}
	}
	return missing
}

func isSubsequence(words, whole []string) bool {
	for _, word := range whole {
		if len(words) > 0 && words[0] == word {
			words = words[1:]
		}
	}
	return len(words) == 0
}

func (own printout) equals(other printout) bool {
	return own.isPrefix == other.isPrefix && slices.Equal(own.words, other.words)
}
