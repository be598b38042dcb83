package claims

import (
	"slices"
	"strings"

	"loop-lsp/internal/lazy"
)

// parenthesis matches a remark, and not the arguments of a call.
var parenthesis = lazy.Regexp(`\s+\([^()]*\)|\s*（[^（）]*）`)

// innerRemark is a remark in the middle of a line, as in "timeout (a task), promise".
type innerRemark struct {
	text string
	// after is the key of the line up to the remark.
	after string
}

// cutInnerRemarks takes out of a list the parentheses that the program does not print.
func (judge *judge) cutInnerRemarks(list string, spelling spelling) (string, []innerRemark) {
	const most = 200
	var remarks []innerRemark
	kept, start := "", 0
	for _, match := range parenthesis().FindAllStringIndex(list, most) {
		if text := list[match[0]:match[1]]; !judge.vocabulary(spelling).hasAll(spelling.words(text, allWords)) {
			kept, start = kept+list[start:match[0]], match[1]
			remarks = append(remarks, innerRemark{text, spelling.key(kept)})
		}
	}
	return kept + list[start:], remarks
}

// withInnerRemarks gives each line the remark that follows it in a one-line list, and returns the
// remark that is left for the list as a whole.
func (item item) withInnerRemarks(lines []string, spelling spelling) ([]string, string) {
	remarks, closing := item.innerRemarks, item.remark
	if len(remarks) > 0 && parenthesis().FindString(closing) == closing && !isLabel(closing) && !admitsRace(closing) {
		remarks, closing = append(slices.Clone(remarks), innerRemark{closing, strings.Join(item.words, " ")}), ""
	}
	keys := make([]string, len(lines))
	for index, line := range lines {
		keys[index] = " " + spelling.key(line)
	}
	lines = slices.Clone(lines)
	for _, remark := range remarks {
		// The longest match tells "script end" from "end".
		best := -1
		for index, key := range keys {
			if key != "" && strings.HasSuffix(" "+remark.after, key) && (best < 0 || len(key) > len(keys[best])) {
				best = index
			}
		}
		if best >= 0 {
			lines[best], keys[best] = lines[best]+remark.text, ""
		}
	}
	return lines, closing
}

// remarks returns what is remarked on a list as a whole. On several lines, a remark is about its own.
func (listing *listing) remarks() string {
	text := listing.notes
	if len(listing.items) == 1 {
		for _, remark := range listing.items[0].innerRemarks {
			text += remark.text
		}
		text += listing.items[0].remark
	}
	return text
}
