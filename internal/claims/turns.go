package claims

import (
	"slices"
	"strconv"
	"strings"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/trace"
)

// This file reads an order that is given by numbering the calls:
//
//	setTimeout(() => console.log('timer')); // 2
//	console.log('script'); // 1

// turnNumber captures the number with which a comment starts, where no unit or further value follows.
var turnNumber = lazy.Regexp(`(?i)^(?:#|step |第|[(（])?([1-9]\d?)(?:$|[)）步个]|[.:：、,，]?(?: |$)[^\d]*$|[.:：、，]\D*$)`)

// turnWord captures an ordinal that is the whole of a comment, but for a verb.
var turnWord = lazy.Regexp(`(?i)^(?:(?:runs|executes|prints|logs|printed|logged) )?(first|second|third|fourth|fifth|sixth|[1-9](?:st|nd|rd|th))(?: *[(,—-].*)?$`)

var ordinals = []string{"first", "second", "third", "fourth", "fifth", "sixth"}

// turnIn returns the number that a comment gives and the offsets of its word or digits, or zero.
func turnIn(text string) (number, start, end int) {
	match := turnNumber().FindStringSubmatchIndex(text)
	if match == nil {
		match = turnWord().FindStringSubmatchIndex(text)
	}
	if match == nil {
		return 0, 0, 0
	}
	if note := timeNote().FindStringIndex(text); note != nil && note[0] <= match[2] {
		return 0, 0, 0
	}
	written := strings.ToLower(text[match[2]:match[3]])
	number, _ = strconv.Atoi(strings.TrimRight(written, "stndrh"))
	return max(number, slices.Index(ordinals, written)+1), match[2], match[3]
}

// turn is a number beside a call that prints once.
type turn struct {
	number  int
	written string
	span    trace.Span
	beside  *passage
	call    trace.Span
	log     *output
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
		number, start, end := turnIn(own.text)
		call, isAboutCall := judge.callBefore(passage)
		if number == 0 || !isAboutCall {
			continue
		}
		written, printed := own.text[start:end], judge.vocabulary.printout(usual.order, call).outputs
		if len(printed) != 1 || isTaken[number] || number > len(usual.outputs) {
			return nil
		}
		place := line{text: written, start: own.from(start).start}
		turns = append(turns, turn{number, written, trace.Span{File: passage.path, Start: place.start, End: place.end()}, passage, call, printed[0]})
		isTaken[number], areValues = true, areValues && printed[0].atoms[len(printed[0].atoms)-1].word == written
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
			edits = append(edits, Edit{turn.span, listing.turns[slices.IndexFunc(listing.turns, hasNumber(index+1))].written})
		}
	}
	return edits
}

func hasNumber(number int) func(turn) bool {
	return func(own turn) bool { return own.number == number }
}
