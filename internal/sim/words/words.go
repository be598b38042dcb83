// Package words holds sets of names, and finds the words in a name. No run can show what unknown
// code does, so a few conventions are read from what it is called.
package words

import (
	"slices"
	"strings"
	"unicode"
)

// Set is some names with white space between them, so that it can be a constant.
type Set string

// Has reports whether a name is in the set.
func (set Set) Has(name string) bool {
	if name == "" || strings.ContainsAny(name, " \t\n") {
		return false
	}
	for from := 0; ; {
		offset := strings.Index(string(set[from:]), name)
		if offset < 0 {
			return false
		}
		start, end := from+offset, from+offset+len(name)
		if (start == 0 || set[start-1] <= ' ') && (end == len(set) || set[end] <= ' ') {
			return true
		}
		from = end
	}
}

// Starts reports whether the first word of a name, such as the "get" of getUser, is in the set.
func (set Set) Starts(name string) bool {
	parts := Split(name)
	return len(parts) > 0 && set.Has(parts[0])
}

var withoutPunctuation = strings.NewReplacer(".", " ", "()", " ")

// InAny reports whether any word of a callee's text, such as db.withLock().run, is in the set.
func (set Set) InAny(text string) bool {
	return slices.ContainsFunc(Split(withoutPunctuation.Replace(text)), set.Has)
}

// Split cuts a name such as onRequestError or find_one into words in lower case.
func Split(name string) (parts []string) {
	start := 0
	flush := func(end int) {
		if word := strings.Trim(name[start:end], "_$#-: "); word != "" {
			parts = append(parts, strings.ToLower(word))
		}
		start = end
	}
	wasUpper := false
	for index, character := range name {
		if unicode.IsUpper(character) && !wasUpper || strings.ContainsRune("_-: ", character) {
			flush(index)
		}
		wasUpper = unicode.IsUpper(character)
	}
	flush(len(name))
	return parts
}
