package claims

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// listing is a claim before it is judged: rows of a reading that list what the program prints.
type listing struct {
	*reading
	rows           []row
	values, asides []piece
	// label is the text that introduces the list, and labelEnd its offset, or zero.
	label    string
	labelEnd int
	// lead is the prose of the passage since the list before, up to and with the label.
	lead string
	// notes holds the lines among the rows that have only asides.
	notes string
	// trailsOff is set when the list ends in an ellipsis, and hasStray when it has a line or a value
	// that the program does not explain.
	trailsOff, hasStray bool
	extent              extent
	// call is set when the list is about one console call.
	call trace.Span
	// disputesValue is set when it has a value that no order prints.
	disputesValue bool
	// doubt says why it is not held against the author. If isChance is set, it is most likely no
	// claim at all, and nothing is said about it unless it holds.
	doubt    trace.Reason
	isChance bool
	// isNarration marks logs that were picked out of a longer text, and isOption one of several lists
	// that the text does not choose between.
	isNarration, isOption bool
	// betterAnswer is the option of a quiz that holds, where the answer names another.
	betterAnswer string
	// turns is set for an order that is given by numbers beside the calls. It has no rows.
	turns []turn
}

// extent says how much of the output a listing covers.
type extent int

const (
	// nothing is for text that announces output, but cannot be read as this program's.
	nothing extent = iota
	// excerpt leaves some logs out.
	excerpt
	opening
	everything
)

// longestNote is the length of a line, such as "one second passes", that a list goes on after.
const longestNote = 40

var ellipsis = lazy.Regexp(`(?:\.\.\.|…)`)

// lists cuts a reading into runs of rows that hold values.
func (reading *reading) lists() []listing {
	var lists []listing
	current := listing{reading: reading}
	startAnew := func(start, end int) {
		text := reading.text[start:end]
		lead := text
		if len(current.rows) > 0 || reading.kind == comment && current.isDeclared() && declares().MatchString(current.label) {
			lists = append(lists, current)
		}
		if len(current.rows) == 0 {
			lead = continueProse(current.lead, text)
		}
		current = listing{reading: reading, label: text, labelEnd: end, lead: lead}
	}
	for _, row := range reading.rows() {
		text := reading.text[row.start:row.end]
		switch {
		case row.kind == noteRow:
			current.asides = append(current.asides, row.asides...)
			for _, aside := range row.asides {
				if aside.cost != errorCost {
					current.notes += reading.textOf(aside) + "\n"
				}
			}
			current.trailsOff = current.trailsOff || len(current.rows) > 0 && !timeNote().MatchString(text) && ellipsis().MatchString(text) && len(row.asides) == 0
		case row.kind == valueRow && (current.isAnnounced() || row.labelEnd > row.start || !slices.ContainsFunc(row.values, isUnprinted)):
			if row.labelEnd > row.start {
				startAnew(row.start, row.labelEnd)
			} else if len(current.rows) > 0 && row.isLoose && !current.rows[len(current.rows)-1].isLoose && !reading.isNumbered(row) {
				startAnew(row.start, row.start)
			}
			current.add(row)
		case len(current.rows) > 0 && (strings.HasPrefix(text, "...") || strings.HasPrefix(text, "…")):
			current.trailsOff = true
		case row.kind == textRow && len(current.rows) > 0 && len(text) <= longestNote && timeNote().MatchString(text) && len(readScope(text).models) == 0:
		case reading.kind == fence && !isLabel(text) && !endsInColon(text) && !admitsRace(text):
			// A comment in a block of output is the author's. Any other line is claimed.
			if current.hasStray = current.hasStray || !reading.lines[reading.lineAt(row.start)].isRemark; len(current.rows) == 0 {
				current.lead = continueProse(current.lead, text)
			}
		default:
			startAnew(row.start, row.end)
		}
	}
	startAnew(0, 0)
	return lists
}

func isUnprinted(value piece) bool { return value.kind == unprinted }

func (listing *listing) add(row row) {
	listing.rows = append(listing.rows, row)
	listing.values, listing.asides = append(listing.values, row.values...), append(listing.asides, row.asides...)
	listing.hasStray = listing.hasStray || row.hasStray
	rest := listing.text[min(row.end, row.values[len(row.values)-1].end):row.end]
	listing.trailsOff = ellipsis().MatchString(parenthesis().ReplaceAllString(rest, ""))
}

// only returns the listing of some of its rows.
func (listing listing) only(rows []row) listing {
	listing.rows, listing.values, listing.asides, listing.hasStray = nil, nil, nil, false
	for _, row := range rows {
		listing.add(row)
	}
	return listing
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

// isAnnounced reports whether its place or its label says that a list is output.
func (listing *listing) isAnnounced() bool {
	return listing.kind == fence || listing.kind == answer || isLabel(listing.label)
}

// isDeclared reports whether a label says that the list is the output, and says little else.
func (listing *listing) isDeclared() bool {
	if listing.kind == fence && !outputWord().MatchString(strings.ToLower(listing.label)) {
		_, introduction := cutLastSentence(listing.introduction)
		return isPlainLabel(introduction) || isPlainLabel(listing.info) || strings.HasPrefix(listing.label, "$ ")
	}
	return listing.kind == answer || isPlainLabel(listing.label)
}

func (listing *listing) span() trace.Span {
	switch {
	case listing.kind == answer:
		return listing.answerSpan
	case len(listing.turns) > 0:
		// One number stands for all, since a span over them would cover the code between.
		return listing.turns[0].span
	case len(listing.values) > 0:
		return listing.reading.span(listing.values[0].start, listing.values[len(listing.values)-1].end)
	case listing.label != "" && listing.kind != fence:
		return listing.reading.span(listing.labelEnd-len(listing.label), listing.labelEnd)
	}
	return listing.reading.span(0, len(listing.text)-1)
}

// remarks returns what is remarked on a list as a whole. On several lines, a remark is about its own.
func (listing *listing) remarks() string {
	text := listing.notes
	if len(listing.rows) == 1 {
		only := listing.rows[0]
		for _, aside := range only.asides {
			if aside.cost != errorCost {
				text += " " + listing.textOf(aside)
			}
		}
		// In "a (in the browser) or b (in Node)", the tail is about another list.
		if !only.isLoose || len(readScope(text).models) == 0 {
			text += " " + listing.text[only.tailStart:only.end]
		}
	}
	return text
}

// ownWords returns what the author wrote about this very list, in lower case.
func (listing *listing) ownWords() string {
	text := listing.label + "\n" + listing.remarks()
	if len(readScope(text).models) == 0 {
		_, introduction := cutLastSentence(listing.introduction)
		text = introduction + " " + listing.info + "\n" + text
	}
	return strings.ToLower(text)
}

// nearbyWords returns all that the author wrote before the list and beside it, in lower case.
func (listing *listing) nearbyWords() string {
	const nearby = 10
	text := listing.surroundings + "\n" + listing.ownWords()
	if len(listing.rows) == 0 {
		return strings.ToLower(text)
	}
	first, last := listing.lineAt(listing.rows[0].start), listing.lineAt(listing.rows[len(listing.rows)-1].start)
	for _, line := range slices.Concat(listing.lines[max(0, first-nearby):first], listing.lines[last+1:min(len(listing.lines), last+nearby)]) {
		text += "\n" + line.text
	}
	for _, row := range listing.rows {
		text += "\n" + listing.text[min(row.end, row.values[len(row.values)-1].end):row.end]
	}
	return strings.ToLower(text)
}

// laterWords returns the start of what the author wrote after the list: in its passage, and after that.
func (listing *listing) laterWords() []string {
	const enough = 600
	rest := ""
	if len(listing.rows) > 0 {
		rest = listing.text[max(listing.rows[len(listing.rows)-1].end, listing.values[len(listing.values)-1].end):]
	}
	return []string{rest[:min(len(rest), enough)], listing.sequel[:min(len(listing.sequel), enough)]}
}

// compare reports whether a printout is what is listed, and the index of the log that settles the
// matter. That is past the last log when it rests on nothing more being printed.
func (listing *listing) compare(printout printout) (holds bool, decidingLog int) {
	// The values are joined, since "a b a b" can be cut in more ways than the reading's.
	var atoms []atom
	valueAt := map[int]piece{}
	for _, value := range listing.values {
		valueAt[len(atoms)], atoms = value, append(atoms, listing.atoms[value.from:value.to]...)
	}
	reached := []int{0}
	for index, log := range printout.outputs {
		var next []int
		if listing.extent == excerpt {
			next = slices.Clone(reached)
		}
		for _, at := range reached {
			if value, starts := valueAt[at]; starts && value.kind != unprinted && slices.Contains(value.logs, log) {
				next = append(next, at+value.to-value.from)
			}
			if !log.hasTwin || !listing.call.IsZero() {
				next = append(next, listing.endsOf(atoms, at, log, printout.order.ReadsClock)...)
			}
		}
		slices.Sort(next)
		switch reached = slices.Compact(next); {
		case len(reached) == 0:
			return false, printout.indexes[index]
		case listing.extent != everything && reached[len(reached)-1] == len(atoms):
			return true, printout.indexes[index]
		}
	}
	if !listing.call.IsZero() && len(printout.indexes) > 0 && !printout.isPrefix {
		return false, printout.indexes[len(printout.indexes)-1]
	}
	return slices.Contains(reached, len(atoms)), len(printout.order.Logs)
}

// endsOf lets a comment on a call leave out the words with which the call starts its log.
func (listing *listing) endsOf(atoms []atom, at int, log *output, readsClock bool) []int {
	tolerance := exactly
	if readsClock {
		tolerance = roughly
	}
	ends := endsOf(atoms, at, log.atoms, tolerance)
	for index := 1; index < len(log.atoms) && slices.Contains(listing.callWords, log.atoms[index-1].word); index++ {
		ends = append(ends, endsOf(atoms, at, log.atoms[index:], tolerance)...)
	}
	return ends
}

// assign gives each of some logs a value that stands for it, as an index, or else -1.
func assign(values []piece, logs []*output) []int {
	assigned := slices.Repeat([]int{-1}, len(logs))
	free := map[*output][]int{}
	for index, log := range logs {
		free[log] = append(free[log], index)
	}
	// Those that can stand for the fewest logs choose first.
	turns := make([]int, len(values))
	for index := range turns {
		turns[index] = index
	}
	slices.SortStableFunc(turns, func(a, b int) int { return cmp.Compare(len(values[a].logs), len(values[b].logs)) })
	for _, turn := range turns {
		var chosen *output
		for _, log := range values[turn].logs {
			if values[turn].kind != unprinted && len(free[log]) > 0 && (chosen == nil || free[log][0] < free[chosen][0]) {
				chosen = log
			}
		}
		if chosen != nil {
			assigned[free[chosen][0]], free[chosen] = turn, free[chosen][1:]
		}
	}
	return assigned
}

// countAssigned counts the values that stand for one of some logs each.
func countAssigned(values []piece, logs []*output) int {
	return len(slices.DeleteFunc(assign(values, logs), func(index int) bool { return index < 0 }))
}
