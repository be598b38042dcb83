package document

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// Comment is the inside of a comment, as byte offsets, without the marks that open and close it.
type Comment struct {
	Start, End int
	IsBlock    bool
}

// ScriptComments finds the comments of JavaScript or TypeScript. It passes over strings, templates
// and regular expressions. What it misreads, such as an apostrophe in JSX, costs only that line.
func ScriptComments(text string) []Comment {
	var comments []Comment
	// braces holds the open braces, true for those that a template opened.
	var braces []bool
	codeEnd := 0
	for offset := 0; offset < len(text); {
		rest := text[offset:]
		switch character := rest[0]; {
		case strings.HasPrefix(rest, "//"):
			end := offset + LineLength(rest)
			comments, offset = append(comments, Comment{Start: offset + 2, End: end}), end
			continue
		case strings.HasPrefix(rest, "/*"):
			length := strings.Index(rest[2:], "*/")
			if length < 0 {
				return comments
			}
			comments, offset = append(comments, Comment{Start: offset + 2, End: offset + 2 + length, IsBlock: true}), offset+length+4
			continue
		case character <= ' ':
			offset++
			continue
		case character == '"' || character == '\'' || character == '/' && expectsOperand(text[:codeEnd]):
			offset += literalLength(rest)
		case character == '`' || character == '}' && len(braces) > 0 && braces[len(braces)-1]:
			if character == '}' {
				braces = braces[:len(braces)-1]
			}
			length, opensBrace := templateLength(rest)
			if offset += length; opensBrace {
				braces = append(braces, true)
			}
		case character == '{':
			braces, offset = append(braces, false), offset+1
		case character == '}' && len(braces) > 0:
			braces, offset = braces[:len(braces)-1], offset+1
		default:
			offset++
		}
		codeEnd = offset
	}
	return comments
}

// LineLength measures the first line of a text, without its line break.
func LineLength(text string) int {
	if length := strings.IndexAny(text, "\r\n"); length >= 0 {
		return length
	}
	return len(text)
}

// expectsOperand reports whether a slash after some code opens a regular expression.
func expectsOperand(code string) bool {
	last, _ := utf8.DecodeLastRuneInString(code)
	if unicode.IsLetter(last) {
		return strings.HasSuffix(code, "return") || strings.HasSuffix(code, "case")
	}
	return code == "" || strings.ContainsRune("(,=:[!&|?{};>*%~^", last)
}

// literalLength measures the string or regular expression that starts a text.
func literalLength(text string) int {
	inClass := false
	for offset := 1; offset < len(text); offset++ {
		switch character := text[offset]; {
		case character == '\\':
			offset++
		case character == '\n' || character == '\r':
			return offset
		case text[0] == '/' && (character == '[' || character == ']'):
			inClass = character == '['
		case character == text[0] && !inClass:
			return offset + 1
		}
	}
	return len(text)
}

// templateLength measures a piece of a template, up to its end or its next `${`.
func templateLength(text string) (length int, opensBrace bool) {
	for offset := 1; offset < len(text); offset++ {
		switch {
		case text[offset] == '\\':
			offset++
		case text[offset] == '`':
			return offset + 1, false
		case strings.HasPrefix(text[offset:], "${"):
			return offset + 2, true
		}
	}
	return len(text), false
}

// PageComments finds the comments of a page and of its scripts.
func PageComments(text string) []Comment {
	var comments []Comment
	tokenizer := html.NewTokenizer(strings.NewReader(text))
	offset, inScript := 0, false
	for kind := tokenizer.Next(); kind != html.ErrorToken; kind = tokenizer.Next() {
		raw := text[offset : offset+len(tokenizer.Raw())]
		switch {
		case kind == html.TextToken && inScript:
			for _, found := range ScriptComments(raw) {
				comments = append(comments, Comment{offset + found.Start, offset + found.End, found.IsBlock})
			}
		case kind == html.CommentToken && strings.HasPrefix(raw, "<!--") && strings.HasSuffix(raw[len("<!--"):], "-->"):
			comments = append(comments, Comment{offset + len("<!--"), offset + len(raw) - len("-->"), true})
		}
		name, _ := tokenizer.TagName()
		offset, inScript = offset+len(raw), kind == html.StartTagToken && string(name) == "script"
	}
	return comments
}
