package claims

import (
	"slices"
	"strings"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// This file decides which lists are claims. One that holds is a claim wherever it stands. One that
// does not is held against its author only if its form leaves no doubt that it is meant as the output.

func (judge *judge) allListings() []listing {
	var found []listing
	turns := judge.turns()
	if len(turns) > 0 {
		found = append(found, judge.turnListing(turns))
	}
	for _, passage := range judge.passages {
		if !slices.ContainsFunc(turns, func(turn turn) bool { return turn.beside == passage }) {
			found = append(found, judge.listings(passage)...)
		}
	}
	return found
}

// listings finds the claims of a passage.
func (judge *judge) listings(passage *passage) []listing {
	reading := read(passage, judge.vocabulary)
	var found []listing
	lists := reading.lists()
	for _, list := range lists {
		found = append(found, judge.measureList(list)...)
	}
	if passage.kind == comment && !slices.ContainsFunc(found, func(found listing) bool {
		return found.extent > excerpt && !found.disputesValue && len(found.values) > 1
	}) {
		if value, isAboutCall := judge.valueListing(reading, lists); isAboutCall {
			return value
		}
	}
	if whole := (listing{reading: reading}); len(found) == 0 && passage.kind != comment && passage.kind != prose && whole.isDeclared() {
		whole.doubt = trace.Because("claim.unreadable", nil)
		found = []listing{whole}
	}
	if passage.kind == answer {
		judge.compareOptions(&found[0])
		return found[:1]
	}
	if passage.kind == prose && !slices.ContainsFunc(found, func(found listing) bool { return found.extent > excerpt }) {
		if told, isTold := reading.narration(); isTold {
			return []listing{told}
		}
	}
	return found
}

func (judge *judge) measureList(list listing) []listing {
	if list.measureOrder() {
		return []listing{list}
	}
	// A browser's console echoes undefined after each input.
	quiet := list.only(slices.DeleteFunc(slices.Clone(list.rows), func(row row) bool { return list.text[row.start:row.end] == "undefined" }))
	if quiet.hasStray = list.hasStray; len(quiet.values) > 1 && quiet.measureOrder() {
		return []listing{quiet}
	}
	if several := list.severalOrders(); len(several) > 0 {
		return several
	}
	if judge.measureRest(&list) {
		return []listing{list}
	}
	return nil
}

// measureOrder reports whether the list has the logs of some order, or its first ones, in any sequence.
func (listing *listing) measureOrder() bool {
	count := len(listing.values)
	listing.extent = nothing
	for _, printout := range listing.vocabulary.printouts {
		total := len(printout.outputs)
		whole := *listing
		whole.extent = everything
		holds, _ := whole.compare(printout)
		isRearranged := count > 0 && count <= total && countAssigned(listing.values, printout.outputs[:count]) == count
		switch {
		case !printout.isPrefix && (holds || isRearranged && count == total):
			listing.extent = everything
		case isRearranged && count > 1 && (listing.trailsOff || printout.isPrefix && (listing.isAnnounced() || count == total)):
			listing.extent = max(listing.extent, opening)
		}
	}
	if listing.extent == nothing {
		return false
	}
	isAnnounced := listing.isAnnounced()
	has := func(kind pieceKind) bool {
		return slices.ContainsFunc(listing.values, func(value piece) bool { return value.kind == kind })
	}
	switch {
	// A name or two above some code, such as "setTimeout, setImmediate", are its title.
	case !isAnnounced && count <= 2 && (listing.isTitle || has(shortened) || has(guessed) || count == 1 && listing.kind == prose && listing.label != ""):
		return false
	// Beside one call of several, a log is that call's, even where a runtime prints no other.
	case count == 1 && listing.isBesideCode:
		return false
	case count == 1 && listing.kind == prose && !listing.isQuoted(listing.values[0]) && listing.rows[0].isLoose && !listing.endsClause():
		return false
	// Without a label, "timeout (a task), promise (a microtask)" is a legend.
	case !isAnnounced && (has(shortened) || has(guessed) || listing.isWordy() || listing.kind == prose && listing.label != ""):
		listing.isChance = true
	case len(listing.rows) > 1 && slices.ContainsFunc(listing.rows, func(row row) bool { return row.isLoose && !listing.isNumbered(row) }):
		listing.isChance = true
	case listing.kind == prose && (listing.isElsewhere() || !speaksOfPrinting(listing.label)):
		listing.isChance = true
	case !listing.isInTimeOrder() || listing.isPair():
		listing.doubt = trace.Because("claim.no-order", nil)
	}
	return true
}

// endsClause reports whether a comma follows the values of a labelled list.
func (listing *listing) endsClause() bool {
	rest := listing.text[listing.values[len(listing.values)-1].end:]
	return listing.isDeclared() && (strings.HasPrefix(rest, ", ") || strings.HasPrefix(rest, "，"))
}

// isWordy reports whether there are words between the values of a line, or a sentence after them.
func (listing *listing) isWordy() bool {
	return slices.ContainsFunc(listing.rows, func(row row) bool {
		return row.isLoose || slices.ContainsFunc(row.asides, func(aside piece) bool {
			return row.values[0].from < aside.from && aside.from < row.values[len(row.values)-1].from
		})
	})
}

var (
	conjunction = lazy.Regexp(`(?i)^[\s,，]*(?:and|和|与|以及)\s*$`)
	sequence    = lazy.Regexp(`(?i)\border\b|respectively|顺序|依次|先后`)
)

// isPair reports whether a sentence only says that both of two logs are printed.
func (listing *listing) isPair() bool {
	values := listing.values
	return len(values) == 2 && values[0].end <= values[1].start &&
		conjunction().MatchString(listing.text[values[0].end:values[1].start]) && !sequence().MatchString(listing.ownWords())
}

// severalOrders finds lists that give the whole output more than once, or beside other lines.
func (whole listing) severalOrders() []listing {
	var found []listing
	if len(whole.vocabulary.printouts) == 0 {
		return nil
	}
	total, first, count := len(whole.vocabulary.printouts[0].outputs), 0, 0
	for index, row := range whole.rows {
		if count += len(row.values); len(row.values) >= total {
			first, count = index, len(row.values)
		}
		if count >= total {
			part := whole.only(whole.rows[first : index+1])
			if part.trailsOff = false; count > 1 && part.measureOrder() {
				found = append(found, part)
			} else if index > first {
				return nil
			}
			first, count = index+1, 0
		}
	}
	// Lines that are left over after several lines are part of the list, and make it another.
	if len(found) > 0 && len(found[0].rows) > 1 && count > 0 {
		return nil
	}
	for index := range found {
		if len(found) > 1 && whole.kind == prose && len(readScope(found[index].ownWords()).models) == 0 {
			found[index].isOption, found[index].doubt = true, trace.Because("claim.option", nil)
		}
	}
	return found
}

// measureRest takes a list that has other logs than any order, and reports whether to speak of it.
func (judge *judge) measureRest(list *listing) bool {
	count, printouts := len(list.values), list.vocabulary.printouts
	isDeclared := list.isDeclared() && (list.kind != prose || !list.isElsewhere() && speaksOfPrinting(list.label))
	if list.kind == comment && !endsInColon(list.label) && (count == 0 || list.rows[0].isLoose || list.rows[0].labelEnd == list.rows[0].start && len(list.label) > longestNote/2) {
		isDeclared = false
	}
	isExact := count > 0 && !slices.ContainsFunc(list.values, func(value piece) bool { return value.kind != logged })
	// "3, 3, 3" may stand for three logs of "i is 3", but only where that holds.
	isShort := count > 1 && list.kind == comment && list.isAnnounced() && !slices.ContainsFunc(list.values, func(value piece) bool { return value.kind > shortened })
	if (isExact || isShort) && !list.hasStray {
		list.extent = excerpt
		if slices.ContainsFunc(printouts, func(printout printout) bool { holds, _ := list.compare(printout); return holds }) {
			if list.kind == comment {
				return list.isAnnounced() || list.followsCode && !list.isWordy() && list.label == ""
			}
			list.extent, list.doubt = nothing, trace.Because("claim.partial", nil)
			return isDeclared && (list.kind != prose || endsInColon(list.label))
		}
		if isExact && list.isAnnounced() && (list.kind != prose || isDeclared) && !list.isWordy() && slices.ContainsFunc(printouts, func(printout printout) bool {
			return !printout.isPrefix && 2*count >= len(printout.outputs) && countAssigned(list.values, printout.outputs) == count
		}) {
			return true
		}
	}
	list.extent, list.doubt = nothing, trace.Because("claim.unreadable", nil)
	if !isDeclared || list.kind == prose && (count == 0 || list.rows[0].isLoose) && !endsInColon(list.label) {
		return false
	}
	if judge.coversOutput(list) {
		list.extent, list.disputesValue, list.doubt = everything, true, judge.doubtOnValues(list)
	}
	return list.kind != prose || count > 0
}

var operator = lazy.Regexp(`^ *(?:[+*/×]|=+) *$`)

// coversOutput reports whether a declared list, though it has other values, stands for the whole output.
func (judge *judge) coversOutput(list *listing) bool {
	count := len(list.values)
	if count == 0 || list.hasStray || list.trailsOff || list.isFurther || len(list.vocabulary.printouts) == 0 ||
		slices.ContainsFunc(list.values, func(value piece) bool { return value.kind == shortened }) ||
		slices.ContainsFunc(list.rows, func(row row) bool { return row.isLoose && (count == 1 || len(list.rows) > 1) }) {
		return false
	}
	// "3 + 12 = 15" is a sum, and no list.
	for index, value := range list.values[1:] {
		if previous := list.values[index]; previous.end < value.start && operator().MatchString(list.text[previous.end:value.start]) {
			return false
		}
	}
	if slices.ContainsFunc(list.values, judge.isFromSilentCall(list)) {
		return true
	}
	// Beside a call, one value may as well be what the call returns.
	total := len(list.vocabulary.printouts[0].outputs)
	return count >= total && (count > 1 || !list.isBesideCode) && (count == total || list.kind != answer && countAssigned(list.values, list.vocabulary.printouts[0].outputs) == total)
}

// isFromSilentCall returns a test for the value that a console call would print, if it were reached.
func (judge *judge) isFromSilentCall(list *listing) func(piece) bool {
	return func(value piece) bool {
		words := wordsOf(list.atoms[value.from:value.to])
		return value.kind == unprinted && slices.ContainsFunc(judge.calls, func(call trace.Span) bool {
			return !judge.prints(call) && slices.ContainsFunc(stringsOf(judge.sourceOf(call)), func(text string) bool {
				spelled := list.vocabulary.output(text).words
				return len(spelled) > 0 && isSubsequence(spelled, words)
			})
		})
	}
}

var (
	declaration = lazy.Regexp(`(?m)^(?:async )?function\*? +([\w$]+)`)
	// gap matches code that is left to the reader or to a compiler: a body with only a comment in it, a
	// comment that starts with an ellipsis, or a decorator.
	gap = lazy.Regexp(`\{\s*(?:/\*[^\n]*\*/\s*|//[^\n]*\n\s*)+\}|/[/*]\s*(?:\.\.\.|…)|(?m:^\s*@\w)`)
)

// doubtOnValues says why an author may have meant other values than the block prints as it stands.
func (judge *judge) doubtOnValues(list *listing) trace.Reason {
	if gap().MatchString(judge.program.Text) {
		return trace.Because("claim.gap", nil)
	}
	declared := map[string]bool{}
	for _, match := range declaration().FindAllStringSubmatch(judge.program.Text, -1) {
		if declared[match[1]] {
			return trace.Because("claim.several-examples", trace.With{"name": trace.Code(match[1])})
		}
		declared[match[1]] = true
	}
	bench := judge.bench(trace.AutomaticKind)
	for _, model := range bench.main {
		result := bench.runs[model]
		usual := list.vocabulary.printout(&result.Orders[0], list.call)
		if list.call.IsZero() && usual.order.End == trace.Threw {
			return trace.Because("claim.throws", nil)
		}
		if list.call.IsZero() && (len(result.Reachable) < len(result.ConsoleCalls) || len(usual.order.IdleListeners) > 0) {
			return trace.Because("claim.not-called", nil)
		}
		for index, value := range assign(list.values, usual.outputs) {
			if value < 0 && len(list.values) == len(usual.outputs) && list.rounds(list.values[index], usual.outputs[index]) {
				return trace.Because("claim.rounded", nil)
			}
			if text := usual.outputs[index].text; value < 0 && (opaque().MatchString(text) || strings.Contains(text, "\n") && !strings.ContainsAny(text[:1], "[{")) {
				return trace.Because("claim.opaque", nil)
			}
		}
	}
	return trace.Reason{}
}

var reversal = lazy.Regexp(`(?i)\b(?:after|before|not|if|would)\b|n't|之前|[先晚早]于|不是|不会|如果`)

// narration finds prose that walks through the logs, each in quotes, in the order of some run.
func (reading *reading) narration() (listing, bool) {
	var values []piece
	for _, value := range reading.pieces {
		if value.kind == logged && reading.isQuoted(value) {
			values = append(values, value)
		}
	}
	for _, printout := range reading.vocabulary.printouts {
		total := len(printout.outputs)
		for first := 0; first+total <= len(values) && !printout.isPrefix; first++ {
			found := listing{reading: reading, values: values[first : first+total], extent: everything, isChance: true, isNarration: true}
			start, end := reading.lineStarts[reading.lineAt(found.values[0].start)], found.values[total-1].end
			end += strings.IndexByte(reading.text[end:], '\n')
			text := reading.text[start:end]
			for _, value := range found.values {
				text = text[:value.start-start] + blank(text[value.start-start:value.end-start]) + text[value.end-start:]
			}
			text = explanation().ReplaceAllString(strings.ToLower(text), "")
			// In one sentence, "b comes after a" names them the other way round.
			isPlain := total > 2 && strings.Contains(text, "\n") || !reversal().MatchString(timeNote().ReplaceAllString(text, ""))
			if holds, _ := found.compare(printout); holds && isPlain && outputWord().MatchString(text) {
				found.label = reading.text[start:found.values[0].start]
				found.rows = []row{{start: start, end: end, tailStart: found.values[total-1].end, values: found.values}}
				return found, true
			}
		}
	}
	return listing{}, false
}
