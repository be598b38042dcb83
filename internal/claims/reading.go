package claims

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// reading is a passage cut into pieces. Whether "1. a (b)" is a numbered line with a remark, and
// whether "result: 1" has a label, depends on what the program prints. So every possible piece is
// proposed with a cost, and the reading is the cheapest way from the first atom to the last.
type reading struct {
	*passage
	vocabulary *vocabulary
	// text is the passage's lines with a break between them, and lineStarts where each is in it.
	text       string
	lineStarts []int
	atoms      []atom
	// proposals holds the pieces that could start at each atom.
	proposals [][]piece
	pieces    []piece
	// callWords holds the words of the strings in the console call that a comment is about.
	callWords []string
}

// piece is a run of atoms that is one thing.
type piece struct {
	kind pieceKind
	// from and to index atoms, and start and end are offsets that take in its quotes.
	from, to, start, end int
	// logs holds those that it can stand for.
	logs []*output
	cost int
}

type pieceKind int

const (
	// stray is a word that nothing explains.
	stray pieceKind = iota
	label
	// aside is a number, a remark, a note on time or an error message among the logs.
	aside

	// The remaining kinds are values: each stands in the place of a log.

	logged
	shortened
	// guessed is a log with other numbers, in a run that had to invent them.
	guessed
	// unprinted is a log with other numbers, or a string of the program's that no log has.
	unprinted
)

func (piece piece) isValue() bool { return piece.kind >= logged }

// The costs. What counts is their order, and that a few of one kind cost less than one of the next.
const (
	markedCost    = 5
	loggedCost    = 10
	wordedCost    = 11
	labelWordCost = 12
	roughCost     = 20
	shortenedCost = 30
	alteredCost   = 40
	errorCost     = 45
	literalCost   = 60
	strayCost     = 100
)

// longestPassage is the most atoms that are read of one passage.
const longestPassage = 5000

// join makes one text of a passage's lines.
func join(passage *passage) *reading {
	reading := &reading{passage: passage}
	var text strings.Builder
	for _, line := range passage.lines {
		reading.lineStarts = append(reading.lineStarts, text.Len())
		text.WriteString(line.text + "\n")
	}
	reading.text = text.String()
	return reading
}

func read(passage *passage, vocabulary *vocabulary) *reading {
	reading := join(passage)
	reading.vocabulary = vocabulary
	visible := reading.text
	if passage.kind == prose || passage.kind == answer {
		visible = withoutMarkup(visible)
	}
	reading.atoms = split(visible)
	reading.atoms = reading.withRepeats(reading.atoms[:min(len(reading.atoms), longestPassage)])
	reading.proposals = make([][]piece, len(reading.atoms))
	for index := range reading.atoms {
		reading.proposeLogs(index)
		reading.proposeOtherValues(index)
	}
	reading.proposeShortNames()
	// Most comments have nothing to do with the output, and are spared a closer look.
	if slices.ContainsFunc(reading.proposals, func(pieces []piece) bool { return len(pieces) > 0 }) {
		reading.proposeAsides()
		reading.proposeLabels()
	}
	reading.choose()
	return reading
}

func (reading *reading) propose(kind pieceKind, from, to, cost int, logs ...*output) {
	if from >= to {
		return
	}
	found := piece{kind: kind, from: from, to: to, start: reading.atoms[from].start, end: reading.atoms[to-1].end, logs: logs, cost: cost}
	proposals := reading.proposals[from]
	if index := slices.IndexFunc(proposals, func(other piece) bool { return other.to == to && other.cost == cost && other.kind == kind }); index >= 0 {
		proposals[index].logs = append(proposals[index].logs, logs...)
		return
	}
	// Of two ways to cut "a b, a, b", the one that keeps to the commas is better.
	if found.isValue() && strings.ContainsAny(reading.text[found.start:found.end], ",\n") && len(logs) > 0 && !strings.ContainsAny(logs[0].text, ",\n{[") {
		found.cost += loggedCost + 1
	}
	reading.proposals[from] = append(proposals, found)
}

func (reading *reading) proposeLogs(from int) {
	first, vocabulary := reading.atoms[from], reading.vocabulary
	candidates := slices.Concat(vocabulary.byFirstWord[first.word], vocabulary.byFirstWord[""])
	if firstWord(first) == "" && first.kind != number {
		candidates = vocabulary.printed
	}
	twinWidth := map[int]int{}
	twins := map[int][]*output{}
	for _, log := range candidates {
		for _, to := range endsOf(reading.atoms, from, log.atoms, exactly) {
			if !log.hasTwin {
				cost := loggedCost
				// "2 seconds" is more likely a note on time than the log 2.
				if first.isDuration && len(log.atoms) == 1 && !log.atoms[0].isDuration {
					cost = roughCost
				}
				reading.propose(logged, from, to, cost, log)
				continue
			}
			// The widest twin that is spelled out wins, so that "done!" is not "done".
			start, end := log.widen(reading.text, first.start, reading.atoms[to-1].end)
			switch width := len(squeeze(log.text)); {
			case squeeze(reading.text[start:end]) != squeeze(log.text) || width < twinWidth[to]:
			case width > twinWidth[to]:
				twinWidth[to], twins[to] = width, []*output{log}
			default:
				twins[to] = append(twins[to], log)
			}
		}
	}
	for _, to := range slices.Sorted(maps.Keys(twins)) {
		reading.propose(logged, from, to, loggedCost, twins[to]...)
	}
}

func (reading *reading) proposeOtherValues(from int) {
	vocabulary := reading.vocabulary
	altered := unprinted
	if vocabulary.isInexact {
		altered = guessed
	}
	for _, log := range vocabulary.similar() {
		for _, to := range endsOf(reading.atoms, from, log.atoms, inShape) {
			switch {
			case log.hasTwin:
			case vocabulary.isInexact && slices.Contains(endsOf(reading.atoms, from, log.atoms, roughly), to):
				reading.propose(logged, from, to, roughCost, log)
			default:
				reading.propose(altered, from, to, alteredCost, log)
			}
		}
	}
	for _, literal := range vocabulary.unprinted {
		for _, to := range endsOf(reading.atoms, from, literal.atoms, exactly) {
			reading.propose(unprinted, from, to, literalCost)
		}
	}
	if slices.Contains(keywords, reading.atoms[from].word) {
		reading.propose(unprinted, from, from+1, literalCost)
	}
}

// listItem matches what stands between separators, and spacedItem what stands between spaces.
var (
	listItem   = lazy.Regexp("[^\n,，、;；|→>()（）" + quotes + "]+")
	spacedItem = lazy.Regexp(`[^\s,，、;；|→>()（）:：` + quotes + "]+")
	afterLabel = lazy.Regexp(`[:：.] *([^\n,，、;；|→>()（）:：` + quotes + "]+)")
)

// tag matches a log that starts with its name in brackets: "[A] first".
var tag = lazy.Regexp(`^\[[\pL\pN ]+\] *\pL[^\[{]*$`)

func (reading *reading) proposeShortNames() {
	const longestName = 12
	for _, match := range slices.Concat(
		listItem().FindAllStringIndex(reading.text, longestPassage), spacedItem().FindAllStringIndex(reading.text, longestPassage),
		afterLabel().FindAllStringSubmatchIndex(reading.text, longestPassage),
	) {
		from, to := reading.within(match[len(match)-2], match[len(match)-1])
		if from >= to || to-from > longestName || slices.ContainsFunc(reading.proposals[from], func(other piece) bool { return other.to == to && other.kind <= shortened }) {
			continue
		}
		// What is inside a value does not name it.
		words := wordsOf(reading.atoms[from:to])
		logs := slices.DeleteFunc(reading.vocabulary.containing(words), func(log *output) bool {
			outer := slices.DeleteFunc(slices.Clone(log.atoms), func(own atom) bool { return own.isInner || own.kind == object })
			return log.hasTwin || len(outer) < len(log.atoms) && !tag().MatchString(log.text) && !isSubsequence(words, wordsOf(outer))
		})
		if len(logs) > 0 {
			reading.propose(shortened, from, to, shortenedCost, logs...)
		}
	}
}

// within returns the atoms that lie between two offsets.
func (reading *reading) within(start, end int) (from, to int) {
	return sort.Search(len(reading.atoms), func(index int) bool { return reading.atoms[index].start >= start }),
		sort.Search(len(reading.atoms), func(index int) bool { return reading.atoms[index].end > end })
}

func (reading *reading) proposeLabels() {
	for index, line := range reading.lines {
		start := reading.lineStarts[index]
		from, lineEnd := reading.within(start, start+len(line.text))
		if !reading.hasValue(from, lineEnd) {
			continue
		}
		for _, end := range labelEnds(line.text) {
			_, to := reading.within(start, start+end)
			// A label leads to a value, and holds no list of its own.
			logs := reading.countLogged(from, max(from, to-1))
			if from >= to || logs > 1 || !reading.hasValue(to, lineEnd) {
				continue
			}
			cost := loggedCost + labelWordCost*(to-from-1)
			if endsInColon(line.text[:end]) && len(colon().FindAllString(line.text[:end], 2)) == 1 {
				cost = markedCost + labelWordCost*logs
			}
			reading.proposals[from] = append(reading.proposals[from], piece{kind: label, from: from, to: to, start: start, end: start + end, cost: cost})
		}
	}
}

// hasValue reports whether a value could start at one of some atoms.
func (reading *reading) hasValue(from, to int) bool {
	return slices.ContainsFunc(reading.proposals[min(from, to):to], func(pieces []piece) bool { return slices.ContainsFunc(pieces, piece.isValue) })
}

// countLogged counts those of some atoms at which a log could start.
func (reading *reading) countLogged(from, to int) int {
	count := 0
	for _, pieces := range reading.proposals[from:to] {
		if slices.ContainsFunc(pieces, func(other piece) bool { return other.kind == logged }) {
			count++
		}
	}
	return count
}

// choose finds the cheapest pieces that cover the atoms.
func (reading *reading) choose() {
	count := len(reading.atoms)
	costs, best := make([]int, count+1), make([]piece, count)
	for from := count - 1; from >= 0; from-- {
		best[from] = piece{from: from, to: from + 1, start: reading.atoms[from].start, end: reading.atoms[from].end}
		costs[from] = strayCost + costs[from+1]
		for _, proposal := range reading.proposals[from] {
			if cost := proposal.cost + costs[proposal.to]; cost < costs[from] {
				costs[from], best[from] = cost, proposal
			}
		}
	}
	for from := 0; from < count; from = best[from].to {
		chosen := best[from]
		if chosen.isValue() {
			if len(chosen.logs) > 0 && chosen.kind != shortened {
				chosen.start, chosen.end = chosen.logs[0].widen(reading.text, chosen.start, chosen.end)
			}
			chosen.start, chosen.end = enclose(reading.text, chosen.start, chosen.end)
		}
		// "state: idle" is one value, though "state" alone could be short for "state: busy".
		if last := len(reading.pieces) - 1; last >= 0 && reading.completes(reading.pieces[last], chosen) {
			chosen.kind, chosen.logs, chosen.from, chosen.start = unprinted, nil, reading.pieces[last].from, reading.pieces[last].start
			reading.pieces = reading.pieces[:last]
		}
		reading.pieces = append(reading.pieces, chosen)
	}
}

func (reading *reading) completes(first, second piece) bool {
	isMixed := first.kind == shortened && second.kind == unprinted || first.kind == unprinted && second.kind == shortened
	return isMixed && first.end <= second.start && strings.Trim(reading.text[first.end:second.start], " :：=") == ""
}

// lineAt returns the index of the line that an offset is on.
func (reading *reading) lineAt(offset int) int {
	return sort.SearchInts(reading.lineStarts, offset+1) - 1
}

// span returns where a range of the text is in the document.
func (reading *reading) span(start, end int) trace.Span {
	position := func(offset int) trace.Position {
		index := reading.lineAt(offset)
		line := reading.lines[index]
		line.text = line.text[:min(len(line.text), offset-reading.lineStarts[index])]
		return line.end()
	}
	return trace.Span{File: reading.path, Start: position(start), End: position(end)}
}

func (reading *reading) textOf(piece piece) string { return reading.text[piece.start:piece.end] }

func (reading *reading) isQuoted(piece piece) bool {
	text := reading.textOf(piece)
	return strings.IndexAny(text, quotes) == 0 || strings.HasPrefix(text, "<code>")
}
