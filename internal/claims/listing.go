package claims

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// listing is a claim before it is judged: lines of a passage that list what the program prints.
type listing struct {
	passage *passage
	reading reading
	// items are the lines of the list, without their markers, and words what they say.
	items []item
	words []string
	// label is the text that introduces the list, and notes the remarks that go with it.
	label, notes string
	// lead is the prose of the passage since the list before, up to and with the label.
	lead string
	// trailsOff is set when the list ends in an ellipsis, and isLast when nothing follows it.
	trailsOff, isLast bool
	extent            extent
}

// item is one line of a list. Its text includes the remark, if it has one.
type item struct {
	line
	words  []string
	remark string
	// bare is the text without any remark.
	bare         string
	innerRemarks []innerRemark
}

// extent says how much of the output a listing covers.
type extent int

const (
	nothing extent = iota
	// excerpt leaves some logs out. It can be shown wrong, but not right.
	excerpt
	opening
	everything
)

// reading is one way to take a passage. Whether "1. a (b)" is a numbered line with a remark, and
// whether "result: 1" has a label, depends on what the program prints, so each way is tried.
type reading struct {
	spelling                spelling
	decorated, prefersLabel bool
}

var (
	marker    = lazy.Regexp(`^(?:(?://+|[*>#•-]|[-=]+>|→)(?:\s+|$)|//+)+`)
	numbering = lazy.Regexp(`^(?:#?\d+[.):]\s+|\(\d+\)\s+|\d+[、．])`)
	remark    = lazy.Regexp(`\s*[(（][^()（）]*[)）]\.?$|\s+(?://|#|<-+|←|--?|—|–)\s.*$`)
	note      = lazy.Regexp(`^(?:[(（].*[)）]|(?:\.\.\.|…).*|\W*undefined)$`) // A browser's console echoes undefined.
	ellipsis  = lazy.Regexp(`(?:\.\.\.|…)\W*$`)
)

// listings finds the claims of a passage. A line belongs to the first reading that makes it one.
func (judge *judge) listings(passage passage) []listing {
	if !judge.sharesWords(passage) {
		return nil
	}
	var found []listing
	taken := map[int]bool{}
	var excerpts []listing
	take := func(listing listing) {
		if !slices.ContainsFunc(listing.items, func(item item) bool { return taken[item.start.Line] }) {
			for _, item := range listing.items {
				taken[item.start.Line] = true
			}
			found = append(found, listing)
		}
	}
	for _, spelling := range []spelling{{marks: judge.marks}, {marks: judge.marks, anyCase: true}} {
		for _, reading := range []reading{{spelling, false, false}, {spelling, true, false}, {spelling, false, true}, {spelling, true, true}} {
			for _, list := range judge.lists(&passage, reading) {
				for _, listing := range judge.measureList(list) {
					if listing.extent == excerpt {
						excerpts = append(excerpts, listing)
					} else {
						take(listing)
					}
				}
			}
		}
	}
	for _, listing := range excerpts {
		take(listing)
	}
	return found
}

// sharesWords spares most ordinary comments any closer look.
func (judge *judge) sharesWords(passage passage) bool {
	anyCase := spelling{marks: judge.marks, anyCase: true}
	vocabulary, shared := judge.vocabulary(anyCase), 0
	for _, line := range passage.lines {
		for _, word := range anyCase.words(line.text, allWords) {
			if vocabulary.words[word] {
				shared++
			}
		}
	}
	return shared >= 2
}

// lists cuts a passage into runs of lines that hold nothing but printed words.
func (judge *judge) lists(passage *passage, reading reading) []listing {
	var lists []listing
	current := listing{passage: passage, reading: reading}
	startAnew := func(label string) {
		lead := label
		if len(current.items) > 0 {
			lists = append(lists, current)
		} else {
			lead = continueProse(current.lead, label)
		}
		current = listing{passage: passage, reading: reading, label: label, lead: lead}
	}
	for _, line := range passage.lines {
		line = line.from(len(marker().FindString(line.text)))
		label, item, isItem := judge.readLine(line, reading)
		switch {
		case isItem:
			if label != "" {
				startAnew(label)
			}
			current.items = append(current.items, item)
			current.trailsOff = ellipsis().MatchString(item.bare)
		case note().MatchString(line.text) || len(reading.spelling.words(line.text, 1)) == 0:
			current.notes += line.text + "\n"
			current.trailsOff = current.trailsOff || ellipsis().MatchString(line.text)
		default:
			startAnew(line.text)
		}
	}
	current.isLast = true
	startAnew("")
	return lists
}

// continueProse adds a line to a comment's prose. Comments often lack full stops, so a capital
// letter starts a sentence too.
func continueProse(prose, line string) string {
	const enough = 500
	prose = prose[max(0, len(prose)-enough):]
	if first, _ := utf8.DecodeRuneInString(line); !unicode.IsLower(first) && !strings.HasSuffix(prose, ",") && !strings.HasSuffix(prose, "，") {
		return prose + ". " + line
	}
	return prose + " " + line
}

// readLine takes a line as an item, with or without a label in front.
func (judge *judge) readLine(line line, reading reading) (label string, found item, isItem bool) {
	found, isItem = judge.readItem(line, reading, nil)
	isPrintedLine := isItem && judge.vocabulary(reading.spelling).lines[strings.Join(found.words, " ")]
	switch {
	case !isPrintedLine && endsInColon(line.text):
		return "", item{}, false
	case isPrintedLine || isItem && !reading.prefersLabel:
		return "", found, true
	}
	ends, known := judge.labelEnds[line.text]
	if !known {
		ends = labelEnds(line.text)
		judge.labelEnds[line.text] = ends
	}
	if !reading.prefersLabel {
		ends = slices.Sorted(slices.Values(ends))
	}
	for _, end := range ends {
		rest := line.from(end)
		rest = rest.from(len(marker().FindString(rest.text)))
		if labelled, ok := judge.readItem(rest, reading, connectives); ok {
			return line.text[:end], labelled, true
		}
		if rest.text == "" {
			return "", item{}, false
		}
	}
	return "", found, isItem
}

// connectives may stand between the logs of a list that has a label: "prints a, then b and c".
var connectives = []string{"then", "and", "finally", "然后"}

// readItem takes a line as an item if it has only printed words, and those to ignore.
func (judge *judge) readItem(line line, reading reading, ignored []string) (item, bool) {
	vocabulary := judge.vocabulary(reading.spelling)
	found := item{line: line, bare: line.text}
	if reading.decorated && !vocabulary.lines[reading.spelling.key(line.text)] {
		found.line = line.from(len(numbering().FindString(line.text)))
		if found.bare = found.text; !vocabulary.lines[reading.spelling.key(found.text)] {
			found.remark = remark().FindString(found.text)
			found.bare, found.innerRemarks = judge.cutInnerRemarks(strings.TrimSuffix(found.text, found.remark), reading.spelling)
		}
	}
	found.words = reading.spelling.words(found.bare, allWords)
	found.words = slices.DeleteFunc(found.words, func(word string) bool { return !vocabulary.words[word] && slices.Contains(ignored, word) })
	return found, len(found.words) > 0 && vocabulary.hasAll(found.words)
}

// measureList returns a list if it is a claim, or else those of its lines that are one each.
func (judge *judge) measureList(list listing) []listing {
	whole := judge.measure(list)
	if whole.extent > excerpt {
		return []listing{whole}
	}
	var listings []listing
	for index := range list.items {
		single := list
		single.items, single.isLast, single.trailsOff = list.items[index:index+1], false, false
		if single = judge.measure(single); single.extent == everything {
			listings = append(listings, single)
		}
	}
	if len(listings) == 0 && whole.extent == excerpt {
		return []listing{whole}
	}
	return listings
}

// measure works out how much of some order's output a list covers.
func (judge *judge) measure(list listing) listing {
	list.words, list.extent = nil, nothing
	for _, item := range list.items {
		list.words = append(list.words, item.words...)
	}
	count := len(list.words)
	if count < 2 {
		return list
	}
	announced := list.passage.isFence || isLabel(list.label)
	// Without a label, "timeout (a task), promise (a microtask)" is a legend.
	if !announced && slices.ContainsFunc(list.items, func(item item) bool { return len(item.innerRemarks) > 0 }) {
		return list
	}
	for _, printout := range judge.vocabulary(list.reading.spelling).printouts {
		total := len(printout.words)
		// One log has no order to get wrong.
		if count > total || printout.logs[count-1] == printout.logs[0] {
			continue
		}
		endsWithLog := count == total || printout.logs[count] != printout.logs[count-1]
		isRearranged := endsWithLog && countMissing(list.words, printout.words[:count]) == 0
		switch {
		case isRearranged && count == total && !printout.isPrefix:
			// Two names above the code, such as "setTimeout, setImmediate", are its title.
			if announced || !list.passage.isHeader || len(printout.order.Logs) > 2 {
				list.extent = everything
			}
		case isRearranged && (list.trailsOff || announced && compare.IsCut(printout.order)):
			list.extent = max(list.extent, opening)
		case announced && list.isLast && !printout.isPrefix && count*2 > total && countMissing(list.words, printout.words) == 0:
			list.extent = max(list.extent, excerpt)
		}
	}
	return list
}

func (listing *listing) span(filePath string) trace.Span {
	return trace.Span{File: filePath, Start: listing.items[0].start, End: listing.items[len(listing.items)-1].end()}
}

// ownWords returns what the author wrote about this very list, in lower case.
func (listing *listing) ownWords() string {
	text := listing.label + "\n" + listing.remarks()
	if listing.passage.isFence && len(readScope(text).models) == 0 {
		_, introduction := cutLastSentence(listing.passage.lead)
		text = introduction + " " + listing.passage.info + "\n" + text
	}
	return strings.ToLower(text)
}

// nearbyWords returns all that the author wrote around the list, in lower case.
func (listing *listing) nearbyWords() string {
	var text strings.Builder
	text.WriteString(listing.passage.surroundings + "\n" + listing.ownWords())
	const nearby = 10
	first, last := listing.items[0].start.Line, listing.items[len(listing.items)-1].start.Line
	lines := listing.passage.lines
	top := lines[0].start.Line
	for _, line := range slices.Concat(lines[max(0, first-top-nearby):first-top], lines[last-top+1:min(len(lines), last-top+nearby)]) {
		text.WriteString("\n" + line.text)
	}
	for _, item := range listing.items {
		text.WriteString("\n" + item.remark)
	}
	return strings.ToLower(text.String())
}
