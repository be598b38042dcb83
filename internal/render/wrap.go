package render

import (
	"strings"

	"github.com/rivo/uniseg"

	"loop-lsp/internal/message"
)

// wrap escapes a line of a program's text and breaks it into a few of at most some cells, after a
// space where it can. The last is cut short if there is more.
func wrap(text string, width, mostLines int) []string {
	var lines []string
	rest := message.Shorten(text, (width+1)*mostLines)
	for len(lines) < mostLines-1 && uniseg.StringWidth(rest) > width {
		line := strings.TrimSuffix(message.Shorten(rest, width+1), "…")
		if uniseg.StringWidth(line) > width {
			line = strings.TrimSuffix(message.Shorten(rest, width), "…")
		}
		if space := strings.LastIndex(line, " "); space > len(line)/2 {
			line = line[:space+1]
		}
		lines, rest = append(lines, strings.TrimRight(line, " ")), rest[len(line):]
	}
	return append(lines, message.Shorten(rest, width))
}
