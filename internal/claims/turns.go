package claims

import (
	"slices"
	"strconv"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// This file reads an order that is given by numbering the calls:
//
//	setTimeout(() => console.log('timer')); // 2
//	console.log('script'); // 1

// turnNumber captures the number with which a comment starts, where no unit or further value follows.
var turnNumber = lazy.Regexp(`(?i)^(?:#|step |第|[(（])?([1-9]\d?)(?:$|[)）步个]|[.:：、,，]?(?: |$)[^\d]*$|[.:：、，]\D*$)`)

// turn is a number beside a call that prints once.
type turn struct {
	number int
	span   trace.Span
	beside *passage
	call   trace.Span
	log    *output
}

// turns returns the numbers in the order of the text, if they number all of the logs from 1, each once.
func (judge *judge) turns() []turn {
	if len(judge.vocabulary.printouts) == 0 {
		return nil
	}
	usual := judge.vocabulary.printouts[0]
	var turns []turn
	isTaken, areValues := map[int]bool{}, true
	for _, passage := range judge.passages {
		if passage.kind != comment || !passage.isBesideCode {
			continue
		}
		own := passage.lines[0]
		match := turnNumber().FindStringSubmatchIndex(own.text)
		call, isAboutCall := judge.callBefore(passage)
		if match == nil || !isAboutCall {
			continue
		}
		if note := timeNote().FindStringIndex(own.text); note != nil && note[0] <= match[2] {
			continue
		}
		digits, printed := own.text[match[2]:match[3]], judge.vocabulary.printout(usual.order, call).outputs
		number, _ := strconv.Atoi(digits)
		if len(printed) != 1 || isTaken[number] || number > len(usual.outputs) {
			return nil
		}
		place := line{text: digits, start: own.from(match[2]).start}
		turns = append(turns, turn{number, trace.Span{File: passage.path, Start: place.start, End: place.end()}, passage, call, printed[0]})
		isTaken[number], areValues = true, areValues && printed[0].atoms[len(printed[0].atoms)-1].word == digits
	}
	if len(turns) < 2 || len(turns) != len(usual.outputs) || usual.isPrefix || areValues {
		return nil
	}
	return turns
}

// turnListing lists the logs in the order of their numbers.
func (judge *judge) turnListing(turns []turn) listing {
	whole := *turns[len(turns)-1].beside
	whole.lines = nil
	logs := make([]*output, len(turns))
	mayBeValues, areInTextOrder := false, true
	for index, turn := range turns {
		whole.lines, logs[turn.number-1] = append(whole.lines, turn.beside.lines[0]), turn.log
		areInTextOrder = areInTextOrder && turn.number == index+1
		mayBeValues = mayBeValues || len(turn.log.atoms) == 1 && turn.log.atoms[0].isPrimitive() && !constantCall().MatchString(judge.sourceOf(turn.call))
	}
	reading := join(&whole)
	reading.vocabulary = judge.vocabulary
	found := listing{reading: reading, extent: everything, turns: turns, notes: reading.text}.of(logs)
	// Numbers that count down the page may only name the calls, for the text to refer to.
	if found.isChance = areInTextOrder; mayBeValues {
		found.doubt = trace.Because("claim.turn", nil)
	}
	return *found
}

// renumbering returns the edits that give each call its place among some logs.
func (listing *listing) renumbering(logs []*output) []Edit {
	var edits []Edit
	free := slices.Clone(logs)
	for _, turn := range listing.turns {
		index := slices.Index(free, turn.log)
		if index < 0 || len(logs) != len(listing.turns) {
			return nil
		}
		if free[index] = nil; index+1 != turn.number {
			edits = append(edits, Edit{turn.span, strconv.Itoa(index + 1)})
		}
	}
	return edits
}
