package claims

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"loop-lsp/internal/lazy"
)

// atom is the unit in which a claim is compared with a log. Punctuation and spacing make none, so
// `"promise 1" -> [1,2]` and `Promise1, [ 1, 2 ]` have the same atoms.
type atom struct {
	kind atomKind
	// word is in lower case. A number's leaves out its unit.
	word string
	// milliseconds is set for a number with a unit of time, and entries for an object.
	milliseconds float64
	isDuration   bool
	entries      [][]atom
	// isInner is set inside brackets, and isOptional on the name of a class, which consoles differ on.
	isInner, isOptional bool
	// start and end are byte offsets.
	start, end int
}

type atomKind int

const (
	word atomKind = iota
	number
	object
	// elision stands for part of an object or an array.
	elision
)

var keywords = []string{"undefined", "null", "true", "false", "nan", "infinity"}

func (atom atom) isPrimitive() bool {
	return atom.kind == number || slices.Contains(keywords, atom.word)
}

var (
	numeral = lazy.Regexp(`^(-?\d+(?:\.\d+)?)(?:( ?(?:ms|milliseconds)\b| ?毫秒)|(s\b| ?seconds\b| ?秒))?`)
	// abbreviation is what an author or a console writes for something inside a value.
	abbreviation = lazy.Regexp(`^(?:\.\.\.(?: \d+ more items?)?|…|\[(?:Object|Array|Circular|Getter|Setter|\w*Function|class)\b[^\]]*\]|<\d+ empty \w+>|Array[(\[]\d+[)\]])`)
	className    = lazy.Regexp(`^[A-Z]\w* *[{\[]`)
)

// splitter cuts a text into atoms.
type splitter struct {
	text  string
	atoms []atom
	open  []bracket
}

// bracket is an open bracket, with the indexes of the atoms that start its entries.
type bracket struct {
	character rune
	offset    int
	starts    []int
}

// split returns the atoms of a text, without what only a console adds to it.
func split(text string) []atom {
	splitter := splitter{text: withoutLayout(text)}
	for offset := 0; offset < len(text); {
		offset += splitter.read(offset)
	}
	return splitter.atoms
}

// read takes what starts at an offset, and returns its length.
func (splitter *splitter) read(offset int) int {
	const deepest = 32
	rest := splitter.text[offset:]
	character, length := utf8.DecodeRuneInString(rest)
	add := func(found atom, length int) int {
		found.start, found.end = offset, offset+length
		splitter.atoms = append(splitter.atoms, found)
		return length
	}
	if len(splitter.open) > 0 && strings.ContainsRune(".…[<A", character) {
		if short := abbreviation().FindString(rest); short != "" {
			return add(atom{kind: elision}, len(short))
		}
	}
	switch {
	case strings.HasPrefix(rest, "[object Object]"):
		return add(atom{kind: object, entries: [][]atom{{{kind: elision}}}}, len("[object Object]"))
	case character == '{' || character == '[':
		if len(splitter.open) < deepest {
			splitter.open = append(splitter.open, bracket{character, offset, []int{len(splitter.atoms)}})
		}
	case character == '}' || character == ']':
		splitter.close(character, offset)
	case character == ',' && len(splitter.open) > 0:
		innermost := &splitter.open[len(splitter.open)-1]
		innermost.starts = append(innermost.starts, len(splitter.atoms))
	case '0' <= character && character <= '9' || character == '-' && isSign(splitter.text, offset):
		parts := numeral().FindStringSubmatch(rest)
		found := atom{kind: number, word: parts[1], isDuration: parts[0] != parts[1]}
		if found.milliseconds, _ = strconv.ParseFloat(parts[1], 64); parts[3] != "" {
			found.milliseconds *= 1000
		}
		return add(found, len(parts[0]))
	case isSpelled(character):
		length = len(rest) - len(strings.TrimLeftFunc(rest, isSpelled))
		return add(atom{word: norm.NFC.String(strings.ToLower(rest[:length])), isOptional: unicode.IsUpper(character) && className().MatchString(rest)}, length)
	case unicode.In(character, unicode.Han, unicode.Number) || unicode.Is(unicode.So, character) && !unicode.Is(arrows, character):
		return add(atom{word: string(character)}, length)
	}
	return length
}

// close folds the entries of an object into one atom, since their order does not count.
func (splitter *splitter) close(character rune, offset int) {
	if len(splitter.open) == 0 {
		return
	}
	opened := splitter.open[len(splitter.open)-1]
	splitter.open = splitter.open[:len(splitter.open)-1]
	first := opened.starts[0]
	for index := first; index < len(splitter.atoms); index++ {
		splitter.atoms[index].isInner = true
	}
	switch {
	case opened.character == '{' && character == '}':
		folded := atom{kind: object, start: opened.offset, end: offset + 1}
		ends := append(opened.starts[1:], len(splitter.atoms))
		for index, start := range opened.starts {
			if start < ends[index] {
				folded.entries = append(folded.entries, slices.Clone(splitter.atoms[start:ends[index]]))
			}
		}
		splitter.atoms = append(splitter.atoms[:first], folded)
	case first == len(splitter.atoms):
		splitter.atoms = append(splitter.atoms, atom{word: "[]", start: opened.offset, end: offset + 1})
	}
}

// isSpelled reports whether a character is part of a word. Chinese has no spaces, so each of its
// characters is a word.
func isSpelled(character rune) bool {
	return (unicode.IsLetter(character) || unicode.Is(unicode.Mn, character) && !unicode.Is(unicode.Variation_Selector, character)) && !unicode.Is(unicode.Han, character)
}

// isSign tells the minus of "a, -1" from the hyphens of "a-1" and "a--1".
func isSign(text string, offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:offset])
	return offset+1 < len(text) && '0' <= text[offset+1] && text[offset+1] <= '9' && before != '-' && !isSpelled(before) && !unicode.IsNumber(before)
}

var arrows = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x2190, Hi: 0x21FF, Stride: 1}, {Lo: 0x25B6, Hi: 0x25BF, Stride: 1}, {Lo: 0x2794, Hi: 0x27BF, Stride: 1}, {Lo: 0x2B00, Hi: 0x2B0F, Stride: 1},
}}

// wordsOf lists the words of some atoms, those inside objects too.
func wordsOf(atoms []atom) []string {
	var words []string
	for _, atom := range atoms {
		if atom.word != "" {
			words = append(words, atom.word)
		}
		for _, entry := range atom.entries {
			words = append(words, wordsOf(entry)...)
		}
	}
	return words
}

func isSubsequence(words, whole []string) bool {
	for _, word := range whole {
		if len(words) > 0 && words[0] == word {
			words = words[1:]
		}
	}
	return len(words) == 0
}
