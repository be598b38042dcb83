package claims

import (
	"regexp"
	"slices"
	"strings"

	"loop-lsp/internal/lazy"
)

// row is one line of a reading: perhaps a label, some values with asides among them, and a tail.
type row struct {
	kind rowKind
	// start and end are offsets. The label ends at labelEnd, and the tail starts at tailStart.
	start, labelEnd, tailStart, end int
	values, asides                  []piece
	// isLoose is set when the tail is a sentence that goes on from the values, and not a remark on them.
	isLoose bool
	// hasStray is set when the tail looks like one more value.
	hasStray bool
}

type rowKind int

const (
	// noteRow has nothing but asides. It does not end a list.
	noteRow rowKind = iota
	valueRow
	textRow
)

func (reading *reading) rows() []row {
	rows, pieces := make([]row, len(reading.lines)), reading.pieces
	for index, line := range reading.lines {
		start := reading.lineStarts[index]
		end := start + len(line.text)
		count := 0
		for count < len(pieces) && reading.atoms[pieces[count].from].start <= end {
			count++
		}
		rows[index], pieces = reading.row(start, end, pieces[:count]), pieces[count:]
	}
	return rows
}

var (
	// A dash or an arrow sets off a remark where a line has just one: "timer - a task".
	dash  = lazy.Regexp(`\s--?\s|[—–]+`)
	arrow = lazy.Regexp(`\s[-=]+>\s|→`)
	// moreValues starts a tail that goes on with the list.
	moreValues = lazy.Regexp("^[\\s,，、]*(?:(?:and|then|finally|和|然后) ?)*(?:[" + quotes + "\\[{\\d]|<code>|(?:[A-Za-z]{1,12}|\\p{Han}{1,4})[\\s.。]*$)")
)

func (reading *reading) row(start, end int, pieces []piece) row {
	found := row{start: start, labelEnd: start, tailStart: end, end: end}
	isStray := func(piece piece) bool { return piece.kind == stray }
	if first := slices.IndexFunc(pieces, piece.isValue); first < 0 {
		if found.asides = pieces; slices.ContainsFunc(pieces, func(piece piece) bool { return piece.kind != aside }) || endsInColon(reading.text[start:end]) && len(pieces) > 0 && !timeNote().MatchString(reading.text[start:end]) {
			found.kind, found.asides = textRow, nil
		}
		return found
	} else if pieces[0].kind == label {
		found.labelEnd, pieces = pieces[0].end, pieces[1:]
	} else if before := strings.TrimRight(reading.text[start:max(start, pieces[first].start)], " *[`"); (endsInColon(before) || reading.startsQuotedList(pieces[first:])) && slices.ContainsFunc(pieces[:first], isStray) {
		found.labelEnd, pieces = start+len(before), pieces[first:]
	}
	if firstStray := slices.IndexFunc(pieces, isStray); firstStray >= 0 {
		first := slices.IndexFunc(pieces[:firstStray], piece.isValue)
		if first < 0 {
			return row{kind: textRow, start: start, labelEnd: start, tailStart: end, end: end}
		}
		found.tailStart, found.isLoose = min(end, pieces[firstStray-1].end), true
		valueEnd := min(end, pieces[first].end)
		rest := reading.text[valueEnd:end]
		for _, pattern := range []*regexp.Regexp{dash(), arrow()} {
			if marks := pattern.FindAllStringIndex(rest, 2); found.isLoose && len(marks) == 1 && valueEnd+marks[0][1] <= pieces[firstStray].start {
				found.tailStart, found.isLoose = valueEnd+marks[0][0], false
			}
		}
		pieces = slices.DeleteFunc(slices.Clone(pieces), func(piece piece) bool { return reading.atoms[piece.from].start >= found.tailStart })
		// The first words of a sentence that goes on are easily taken for parts of logs.
		for last := len(pieces) - 1; found.isLoose && last > first && pieces[last].kind != logged && !reading.isQuoted(pieces[last]) && pieces[last].kind != unprinted; last-- {
			if pieces[last].kind == aside && !connective().MatchString(reading.textOf(pieces[last])) {
				break
			}
			pieces, found.tailStart = pieces[:last], min(end, pieces[last-1].end)
		}
		found.hasStray = found.isLoose && moreValues().MatchString(strings.TrimLeft(reading.text[found.tailStart:end], quotes+"]*"))
	}
	for _, piece := range pieces {
		if piece.isValue() {
			found.values = append(found.values, piece)
		} else {
			found.asides = append(found.asides, piece)
		}
	}
	if found.kind = valueRow; !reading.isListed(found) {
		found.kind = textRow
	}
	return found
}

// startsQuotedList reports whether some pieces start with two quoted logs, which need no label to be a list.
func (reading *reading) startsQuotedList(pieces []piece) bool {
	return len(pieces) > 1 && pieces[0].kind == logged && pieces[1].kind == logged && reading.isQuoted(pieces[0]) && reading.isQuoted(pieces[1])
}

// isListed tells a line of a list from a sentence that happens to start with a log's words.
func (reading *reading) isListed(row row) bool {
	text, last := reading.text[row.start:row.end], row.values[len(row.values)-1]
	hasLabel := row.labelEnd > row.start
	switch {
	case endsInColon(text) && last.end < row.end && !row.isLoose:
		return hasLabel && len(row.values) > 1
	case row.isLoose:
		return hasLabel || reading.kind == answer || reading.kind != fence && (reading.isQuoted(row.values[0]) || row.values[0].kind == logged && reading.isNumbered(row))
	}
	return true
}

func (reading *reading) isNumbered(row row) bool {
	return len(row.asides) > 0 && row.asides[0].start == row.start && numbering().MatchString(reading.textOf(row.asides[0]))
}
