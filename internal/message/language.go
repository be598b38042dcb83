package message

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Language names a folder of the catalogue. The zero value is English.
type Language string

// The languages of the catalogue.
const (
	// English is the language that every sentence is first written in.
	English Language = "en"
	// Chinese is Simplified Chinese.
	Chinese Language = "zh"
)

// Languages lists them all.
func Languages() []Language { return []Language{English, Chinese} }

// ForLocale returns the language for a locale such as zh-CN or zh_CN.UTF-8, or else English.
func ForLocale(locale string) Language {
	if end := strings.IndexAny(locale, "-_.@"); end >= 0 {
		locale = locale[:end]
	}
	for _, language := range Languages() {
		if strings.EqualFold(locale, string(language)) {
			return language
		}
	}
	return English
}

// Chinese has no spaces, except where it meets Latin letters, digits or code. An entry cannot know
// which of the two a placeholder will give, as with 浏览器 and Node. So each action of a template is
// put between seams, and each seam becomes a space or nothing once its neighbours are known. A
// program's text has its control characters escaped, and so has no seams.
const seam = "\x00"

var withSeams = strings.NewReplacer("{{", seam+"{{", "}}", "}}"+seam)

func closeSeams(text string) string {
	var closed strings.Builder
	var last rune
	for part := range strings.SplitSeq(text, seam) {
		if part == "" {
			continue
		}
		first, _ := utf8.DecodeRuneInString(part)
		if unicode.Is(unicode.Han, last) && isLatin(first) || isLatin(last) && unicode.Is(unicode.Han, first) {
			closed.WriteByte(' ')
		}
		closed.WriteString(part)
		last, _ = utf8.DecodeLastRuneInString(part)
	}
	return closed.String()
}

// isLatin reports whether a character is narrow and is read, as the stars of Markdown are not.
func isLatin(character rune) bool { return ' ' < character && character <= '~' && character != '*' }
