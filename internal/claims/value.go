package claims

import (
	"math"
	"slices"
	"strings"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// This file reads a comment after a console call as a claim about what that call prints.

const scalarPattern = `-?\d+(?:\.\d+)?\b|(?:true|false|null|undefined|NaN|-?Infinity)\b|'[^'\n]*'|"[^"\n]*"|“[^”\n]*”`

var (
	scalar = lazy.Regexp(`^(?:` + scalarPattern + `)`)
	// literalPart is all that an array or an object of literals is made of.
	literalPart = lazy.Regexp(`^(?:[\s,:]+|` + scalarPattern + `|[\pL_$][\pL\pN_$]*\s*:|[\[\]{}])`)
	// afterLiteral matches the start of a remark, or the end of the comment.
	afterLiteral = lazy.Regexp(`^[;.。!]?[ \t]*(?:\n|[(（←，]|//|<-|(?:--?|[—–,])\s+\pL|\[!code)`)
	separator    = lazy.Regexp(`^(?:[ \t]*[,，、][ \t]*| +)`)
	decimal      = lazy.Regexp(`^\d+\.\d`)
	pointer      = lazy.Regexp(`^[\s:：=>→]*`)
)

// literalLength measures the literal that starts a text, and is zero if none does.
func literalLength(text string) int {
	if !strings.HasPrefix(text, "[") && !strings.HasPrefix(text, "{") {
		return len(scalar().FindString(text))
	}
	for length, depth := 0, 0; ; {
		part := literalPart().FindString(text[length:])
		switch length += len(part); part {
		case "":
			return 0
		case "[", "{":
			depth++
		case "]", "}":
			if depth--; depth == 0 {
				return length
			}
		}
	}
}

// literals returns the list of literals that starts at an offset, and whether at most a remark follows.
func (reading *reading) literals(offset int) (values []piece, isPlain bool) {
	offset += len(pointer().FindString(reading.text[offset:]))
	for end := offset; ; offset = end + len(separator().FindString(reading.text[end:])) {
		length := literalLength(reading.text[offset:])
		from, to := reading.within(offset, offset+length)
		if from >= to || offset == end && len(values) > 0 {
			rest := reading.text[end:]
			note := timeNote().FindStringIndex(rest)
			return values, afterLiteral().MatchString(rest) || note != nil && note[0] == 1 && rest[0] == ' ' && !strings.ContainsAny(rest[1:2], "0123456789")
		}
		end = offset + length
		values = append(values, piece{kind: unprinted, from: from, to: to, start: offset, end: end})
	}
}

// callBefore returns the one console call that a comment stands beside, or right under.
func (judge *judge) callBefore(passage *passage) (trace.Span, bool) {
	line := passage.lines[0].start.Line - judge.program.LineOffset
	if !passage.isBesideCode {
		line--
	}
	calls := judge.callsByLine[line]
	if len(calls) != 1 || !passage.isBesideCode && !passage.isUnderCode {
		return trace.Span{}, false
	}
	return calls[0], true
}

// constantCall captures the only argument of a call, if it is spelled out.
var constantCall = lazy.Regexp(`^[\w.]+\(\s*(` + scalarPattern + "|`[^`$]*`" + `)\s*\)$`)

// valueListing reads a comment as the values that the call before it prints. It reports true, with
// or without a listing, if the comment is about that call.
func (judge *judge) valueListing(reading *reading, lists []listing) ([]listing, bool) {
	call, found := judge.callBefore(reading.passage)
	if !found || len(reading.atoms) == 0 {
		return nil, false
	}
	source := judge.sourceOf(call)
	reading.callWords = wordsOf(split(strings.Join(stringsOf(source), " ")))
	isConstant := constantCall().MatchString(source)
	// Beside console.log(2), a number may as well give its turn.
	if isConstant && reading.atoms[0].kind == number && len(reading.atoms) == 1 {
		return nil, true
	}
	holds := func(list listing) bool {
		return slices.ContainsFunc(judge.printoutsOf(call), func(printout printout) bool { holds, _ := list.compare(printout); return holds })
	}
	literal, isPlain := reading.literalListing(call)
	if len(lists) > 0 && len(lists[0].rows) > 0 && lists[0].rows[0].start == 0 {
		list := lists[0]
		list.call, list.extent = call, excerpt
		if list.isChance = true; !list.hasStray && holds(list) && (!isPlain || list.values[len(list.values)-1].to >= literal.values[len(literal.values)-1].to) {
			return []listing{list}, true
		}
	}
	if remarked, isFound := reading.remarkedListing(call); isFound && len(literal.values) == 0 && holds(remarked) {
		return []listing{remarked}, true
	}
	switch {
	case len(literal.values) == 0:
		return nil, false
	case holds(literal):
		return []listing{literal}, true
	case !isPlain || isConstant || !reading.isBesideCode && (!reading.followsCode && literal.label == "" || len(reading.lines) > 1):
		return nil, false
	}
	literal.disputesValue, literal.doubt = true, judge.doubtOnLiteral(&literal)
	// A labelled list under the last call may be about the whole program.
	if !literal.doubt.IsZero() && !reading.isBesideCode && literal.isDeclared() {
		return nil, false
	}
	return []listing{literal}, true
}

// remarkedListing reads a comment that starts with a log, and goes on after a comma.
func (reading *reading) remarkedListing(call trace.Span) (listing, bool) {
	first := reading.pieces[0]
	found := listing{reading: reading, call: call, extent: excerpt, isChance: true}
	if first.kind != logged || !afterLiteral().MatchString(reading.text[first.end:]) {
		return found, false
	}
	found.add(row{kind: valueRow, tailStart: first.end, end: first.end + strings.IndexByte(reading.text[first.end:], '\n'), values: []piece{first}})
	return found, true
}

// literalListing reads the start of a comment as literals, with or without a label.
func (reading *reading) literalListing(call trace.Span) (listing, bool) {
	first := reading.lines[0].text
	starts := labelEnds(first)
	// In "2. prints: 'a'", the number is a step's.
	if len(starts) == 0 || !numbering().MatchString(first) || decimal().MatchString(first) {
		starts = slices.Insert(starts, 0, 0)
	}
	for _, labelEnd := range starts {
		if values, isPlain := reading.literals(labelEnd); len(values) > 0 {
			end := values[len(values)-1].end
			found := listing{reading: reading, label: first[:labelEnd], lead: first[:labelEnd], labelEnd: labelEnd, call: call, extent: excerpt}
			found.add(row{kind: valueRow, labelEnd: labelEnd, tailStart: end, end: end + strings.IndexByte(reading.text[end:], '\n'), values: values})
			return found, isPlain && (labelEnd == 0 || isPlainLabel(found.label))
		}
	}
	return listing{}, false
}

// doubtOnLiteral says why literals that a call does not print may be meant as something else.
func (judge *judge) doubtOnLiteral(list *listing) trace.Reason {
	printouts := judge.printoutsOf(list.call)
	if len(printouts) == 0 {
		return trace.Because("claim.not-reached", nil)
	}
	logs, first := printouts[0].outputs, list.atoms[list.values[0].from]
	claimed := wordsOf(list.atoms[list.values[0].from:list.values[len(list.values)-1].to])
	isComposite := func(text string) bool { return strings.ContainsAny(text, "[{") }
	isList := len(list.values) == len(logs)
	isAlwaysSame := len(list.values) == 1 && len(slices.Compact(slices.Clone(logs))) == 1
	hasArguments := len(logs) == 1 && len(claimed) == len(logs[0].words)
	switch {
	case !isList && !isAlwaysSame && !hasArguments:
		return trace.Because("claim.unreadable", nil)
	case len(list.values) == 1 && judge.mayBeTurn(list, first, logs[0]):
		return trace.Because("claim.turn", nil)
	case isComposite(list.textOf(list.values[0])) != isComposite(logs[0].text) && first.word != "undefined" && logs[0].text != "undefined":
		return trace.Because("claim.opaque", nil)
	case len(list.values) == 1 && !first.isInner && len(claimed) < len(logs[0].words) && isSubsequence(claimed, logs[0].words):
		return trace.Because("claim.partial", nil)
	case judge.isLoggedJustBefore(list, printouts[0]):
		return trace.Because("claim.other-call", nil)
	case !judge.isOwnValue(list, printouts[0]):
		return trace.Because("claim.outside", nil)
	}
	return judge.doubtOnValues(list)
}

// isLoggedJustBefore reports whether the claimed value is that of a log which the call's own
// arguments may have caused, as a getter's is.
func (judge *judge) isLoggedJustBefore(list *listing, own printout) bool {
	if own.indexes[0] == 0 {
		return false
	}
	previous, log := own.order.Logs[own.indexes[0]-1], own.order.Logs[own.indexes[0]]
	isNested := previous.Span.Start.Column > log.Span.Start.Column && previous.Job == log.Job && previous.Queue == log.Queue
	return isNested && slices.Contains(endsOf(list.atoms, list.values[0].from, judge.vocabulary.output(previous.Text).atoms, exactly), list.values[0].to)
}

var absent = lazy.Regexp(`\b(?:undefined|null|NaN)\b`)

// isOwnValue reports whether the block alone decides between the claimed value and the printed one.
// An example often takes for granted a cookie, an address or an object that it does not set up.
func (judge *judge) isOwnValue(list *listing, own printout) bool {
	printed, value := own.outputs[0], list.atoms[list.values[0].from:list.values[0].to]
	words, bench := wordsOf(value), judge.bench(trace.AutomaticKind)
	// A date rests on the author's time zone, and what a script finds at once in a page on that page.
	needsPage := len(bench.main) == 1 && bench.main[0].RunsPages() && judge.program.Language != trace.HTML
	if slices.Contains(judge.codeWords(), "date") || needsPage && own.order.Logs[own.indexes[0]].Queue == trace.Script {
		return false
	}
	isSpelledOut := !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(judge.codeWords(), word) })
	if isSpelledOut || len(words) == 1 && value[0].isPrimitive() && printed.atoms[len(printed.atoms)-1].kind == number && own.order.Logs[own.indexes[0]].Queue != trace.Script {
		return true
	}
	isPortable := len(bench.main) > 1 && len(groupByOutput(bench, bench.main, list.call)) == 1
	return isPortable && !absent().MatchString(printed.text)
}

// mayBeTurn reports whether a number may say when a call runs, or name a step.
func (judge *judge) mayBeTurn(list *listing, claimed atom, log *output) bool {
	isTurn := func(text string) bool {
		atoms := split(text)
		return len(atoms) > 0 && atoms[0].kind == number && atoms[0].start == 0 && !strings.ContainsAny(atoms[0].word, "-.") &&
			atoms[0].milliseconds >= 1 && atoms[0].milliseconds <= float64(2*len(judge.passages)+len(judge.calls))
	}
	if list.label != "" || !isTurn(list.textOf(list.values[0])) {
		return false
	}
	if last := log.atoms[len(log.atoms)-1]; !last.isPrimitive() {
		return true
	}
	// Steps are numbered from 1, each once. One number beside something other than a value shows it.
	var steps []float64
	for _, other := range judge.passages {
		if other.kind == comment && isTurn(other.lines[0].text) {
			steps = append(steps, split(other.lines[0].text)[0].milliseconds)
		}
	}
	slices.Sort(steps)
	return len(steps) > 1 && steps[0] == 1 && int(steps[len(steps)-1]) == len(steps) && len(slices.Compact(steps)) == int(slices.Max(steps)) && claimed.kind == number
}

// rounds reports whether a value is a log but for numbers that it gives to fewer places.
func (listing *listing) rounds(value piece, log *output) bool {
	return slices.EqualFunc(listing.atoms[value.from:value.to], log.atoms, func(claimed, printed atom) bool {
		return claimed.kind != object && claimed.word == printed.word || isRounded(claimed, printed)
	})
}

// isRounded reports whether a number is another to as many places as it gives.
func isRounded(claimed, printed atom) bool {
	_, places, _ := strings.Cut(claimed.word, ".")
	return claimed.kind == number && printed.kind == number && strings.Contains(printed.word, ".") &&
		math.Abs(claimed.milliseconds-printed.milliseconds) < math.Pow10(-min(len(places), 12))
}

// printoutsOf returns what a call prints in each order in which it does.
func (judge *judge) printoutsOf(call trace.Span) []printout {
	var found []printout
	for _, whole := range judge.vocabulary.printouts {
		if own := judge.vocabulary.printout(whole.order, call); len(own.outputs) > 0 {
			found = append(found, own)
		}
	}
	return found
}

func (judge *judge) prints(call trace.Span) bool { return len(judge.printoutsOf(call)) > 0 }

func (judge *judge) sourceOf(call trace.Span) string {
	return judge.program.Text[judge.code.Offset(call.Start):judge.code.Offset(call.End)]
}
