package claims

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"loop-lsp/internal/lazy"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// A fix moves the author's own values into the right places, so that separators, brackets, quotes
// and remarks stay as they are. It also adds whatever remark the new claim needs to be right.

// replacements returns a fix for each group's output, the one nearest to the claim first.
func (hearing *hearing) replacements(groups []outputGroup) []Fix {
	listing := hearing.listing
	if listing.kind == answer && listing.betterAnswer != "" && listing.answerSpan.End.Column == listing.answerSpan.Start.Column+1 {
		title := trace.Because("claim.change-answer", trace.With{"option": trace.Code(listing.betterAnswer)})
		return []Fix{{title, []Edit{{listing.answerSpan, listing.betterAnswer}}}}
	}
	var fixes []Fix
	nearest := 0
	for _, group := range groups {
		logs, distance := hearing.nearestOutput(hearing.bench.runs[group.models[0]])
		edits := hearing.rewrite(logs)
		written := listing.of(logs)
		holders := hearing.holders(written, hearing.bench, hearing.models, sometimes)
		// No remark can take back a runtime that the label names.
		if edits == nil || len(holders) == 0 || len(holders) < len(hearing.named.models) {
			continue
		}
		if remarks := hearing.remarksFor(written, hearing.bench, holders); len(remarks) > 0 {
			edits = append(edits, hearing.remarkEdit(hearing.writer().Say(message.Series(remarks...))))
		}
		fix := Fix{trace.Because("claim.replace", nil), edits}
		if len(holders) < len(hearing.models) {
			fix.Title = trace.Because("claim.replace-in", trace.With{"models": message.Models(holders)})
		}
		if fix = hearing.source.ifSafe(fix); fix.Edits == nil || slices.ContainsFunc(fixes, func(other Fix) bool { return other.Title.Equal(fix.Title) }) {
			continue
		}
		if len(fixes) == 0 || distance < nearest {
			fixes, nearest = slices.Insert(fixes, 0, fix), distance
		} else {
			fixes = append(fixes, fix)
		}
	}
	return fixes
}

// nearestOutput returns the output of the order that differs least from the claim, so that a racy
// part which the author had right stays as it is. The distance counts the pairs that change places.
func (hearing *hearing) nearestOutput(result *trace.Result) (logs []*output, distance int) {
	listing := hearing.listing
	for index := range result.Orders {
		printed := hearing.vocabulary.printout(&result.Orders[index], listing.call).outputs
		if listing.extent == opening {
			printed = printed[:min(len(printed), len(listing.values))]
		}
		if result.Orders[index].Rare || len(printed) > longestFix {
			continue
		}
		assigned, swaps := assign(listing.values, printed), 0
		for at, value := range assigned {
			for _, later := range assigned[at:] {
				if value < 0 || 0 <= later && later < value {
					swaps++
				}
			}
		}
		if logs == nil || swaps < distance {
			logs, distance = printed, swaps
		}
	}
	return logs, distance
}

// of returns the listing as it would read with some logs for its values.
func (own listing) of(logs []*output) *listing {
	written := *own.reading
	written.atoms, own.values, own.disputesValue = nil, nil, false
	for _, log := range logs {
		own.values = append(own.values, piece{kind: logged, from: len(written.atoms), to: len(written.atoms) + len(log.atoms), logs: []*output{log}})
		written.atoms = append(written.atoms, log.atoms...)
	}
	if own.reading = &written; own.extent == excerpt && own.call.IsZero() {
		own.extent = everything
	}
	return &own
}

// remarksFor returns what must be said of a listing that holds in some models for it to be right.
func (hearing *hearing) remarksFor(listing *listing, bench *bench, holders []trace.Model) []trace.Reason {
	var remarks []trace.Reason
	if !slices.Equal(holders, hearing.models) {
		remarks = append(remarks, trace.Because("claim.remark-in", trace.With{"models": message.Models(holders)}))
	}
	if len(hearing.holders(listing, bench, holders, always)) < len(holders) && !hearing.listing.admitsRace() {
		remarks = append(remarks, trace.Because("claim.remark-varies", nil))
	}
	return remarks
}

// writer words what a fix puts into the text. That is in the author's language, whatever the reader's is.
func (hearing *hearing) writer() message.Printer {
	words := cmp.Or(strings.TrimSpace(hearing.listing.ownWords()), hearing.listing.nearbyWords())
	if strings.ContainsFunc(words, func(character rune) bool { return unicode.Is(unicode.Han, character) }) {
		return message.Printer{Language: message.Chinese}
	}
	return message.Printer{}
}

// slots returns where each value is, with the remark that belongs to it.
func (listing *listing) slots() []trace.Span {
	var slots []trace.Span
	for _, row := range listing.rows {
		hasInnerRemark := false
		for index, value := range row.values {
			end := value.end
			remark := slices.IndexFunc(row.asides, func(aside piece) bool {
				return aside.start >= end && strings.TrimSpace(listing.text[end:aside.start]) == "" && parenthesis().FindString(listing.textOf(aside)) == listing.textOf(aside)
			})
			switch isLast := index == len(row.values)-1; {
			case len(listing.rows) > 1 && len(row.values) == 1 && strings.ContainsFunc(listing.text[min(end, row.end):row.end], isWordly):
				end = row.end
			// The last remark of a line is on the whole list, unless the others have one too.
			case remark >= 0 && (!isLast || hasInnerRemark && !isLabel(listing.textOf(row.asides[remark])) && !admitsRace(listing.textOf(row.asides[remark]))):
				end, hasInnerRemark = row.asides[remark].end, true
			}
			slots = append(slots, listing.reading.span(value.start, end))
		}
	}
	return slots
}

func isWordly(character rune) bool { return len(split(string(character))) > 0 }

// rewrite returns the edits that make a listing say some logs, or nil if they cannot be written there.
func (hearing *hearing) rewrite(logs []*output) []Edit {
	listing, slots, source := hearing.listing, hearing.listing.slots(), hearing.source
	if len(listing.turns) > 0 {
		return listing.renumbering(logs)
	}
	for index := 1; index < len(slots); index++ {
		if slots[index].Start.Compare(slots[index-1].End) < 0 {
			return nil
		}
	}
	if len(logs) == 0 || len(slots) == 0 || listing.hasStray {
		return nil
	}
	var edits []Edit
	last := slots[len(slots)-1]
	for index, value := range assign(listing.values, logs) {
		text, isWritable := listing.spell(logs[index])
		if value >= 0 {
			text = source.textAt(slots[value])
		} else if !isWritable {
			return nil
		}
		if index >= len(slots) {
			edits = append(edits, Edit{trace.Span{File: last.File, Start: last.End, End: last.End}, hearing.separator(slots, index+1) + text})
		} else if text != source.textAt(slots[index]) {
			edits = append(edits, Edit{slots[index], text})
		}
	}
	if len(logs) < len(slots) {
		edits = append(edits, Edit{trace.Span{File: last.File, Start: slots[len(logs)-1].End, End: last.End}, ""})
	}
	return edits
}

var (
	lineBreak = lazy.Regexp(`\s*\n\s*`)
	// plainText means nothing in Markdown or MDX.
	plainText = lazy.Regexp(`^[\pL\pN ,:'"=-]*$`)
)

func oneLine(text string) string { return lineBreak().ReplaceAllString(strings.TrimSpace(text), " ") }

// spell writes a log that the author left out, in the quotes that they use.
func (listing *listing) spell(log *output) (string, bool) {
	text, example := oneLine(strings.ReplaceAll(log.text, "\t", " ")), listing.textOf(listing.values[0])
	if message.Escape(text) != text || len(log.text) == longestLog {
		return "", false
	}
	isLiteral := literalLength(text) == len(text)
	opening := example[:len(example)-len(strings.TrimLeft(example, quotes))]
	closing := example[len(strings.TrimRight(example, quotes)):]
	switch {
	case listing.kind != comment && listing.kind != fence && (strings.Contains(opening, "`") || !plainText().MatchString(text)):
		return "`" + text + "`", !strings.ContainsAny(text, "`|")
	case opening != "" && closing != "" && !isLiteral && !strings.ContainsAny(text, opening+closing):
		return opening + text + closing, true
	case !listing.call.IsZero() && !isLiteral && !strings.ContainsAny(text, "'[{"):
		return "'" + text + "'", true
	}
	return text, true
}

var (
	itemNumber    = lazy.Regexp(`\d+`)
	onlySeparator = lazy.Regexp(`^[^\pL\pN]+$`)
)

// separator returns what to put before a further value, which has a number in the list.
func (hearing *hearing) separator(slots []trace.Span, number int) string {
	listing, last := hearing.listing, slots[len(slots)-1]
	lastRow := listing.rows[len(listing.rows)-1]
	if len(lastRow.values) == 1 && (len(listing.rows) > 1 || listing.kind == fence) && lastRow.labelEnd == lastRow.start {
		return hearing.source.text.LineBreak() + itemNumber().ReplaceAllString(hearing.source.lineBefore(last.Start), strconv.Itoa(number))
	}
	if len(lastRow.values) > 1 {
		first := slots[len(slots)-len(lastRow.values):]
		if between := hearing.source.textAt(trace.Span{Start: first[0].End, End: first[1].Start}); onlySeparator().MatchString(between) {
			return between
		}
	}
	return ", "
}

// remarkFix adds remarks that say when a claim holds.
func (hearing *hearing) remarkFix(remarks ...trace.Reason) []Fix {
	if len(remarks) == 0 {
		return nil
	}
	remark := hearing.writer().Say(message.Series(remarks...))
	return []Fix{{trace.Because("claim.add-remark", trace.With{"remark": message.Written(remark)}), []Edit{hearing.remarkEdit(remark)}}}
}

var (
	closers   = lazy.Regexp("^[\\]" + quotes + "]*")
	labelEnd  = lazy.Regexp(`[*_]*[:：][*_\s]*$`)
	itemStart = lazy.Regexp(`[#(]?\d.*`)
	notIndent = lazy.Regexp(`[^\s>]`)
)

// remarkEdit puts a remark where it is read as being about the whole list, and never into a fence of output.
func (hearing *hearing) remarkEdit(remark string) Edit {
	listing, source := hearing.listing, hearing.source
	enclosed := hearing.writer().Say(trace.Because("claim.enclosed", trace.With{"remark": message.Written(remark)}))
	insert := func(at trace.Position, text string) Edit {
		return Edit{trace.Span{File: source.path, Start: at, End: at}, text}
	}
	if len(listing.turns) > 0 {
		return insert(listing.lines[len(listing.lines)-1].end(), enclosed)
	}
	lastRow, lastValue := listing.rows[len(listing.rows)-1], listing.values[len(listing.values)-1]
	newLine := func(at trace.Position) string {
		return source.text.LineBreak() + notIndent().ReplaceAllString(source.lineBefore(at), " ")
	}
	switch {
	case listing.kind == answer && listing.answerSpan.Start != listing.lines[0].start:
		return insert(listing.answerSpan.End, enclosed)
	case listing.kind == fence:
		for number := listing.opening.Line - 1; number >= max(1, listing.opening.Line-2); number-- {
			text := source.text.Line(number)
			if end := labelEnd().FindStringIndex(text); end != nil && listing.introduction != "" {
				return insert(line{text: text[:end[0]], start: trace.Position{Line: number, Column: 1}}.end(), enclosed)
			} else if strings.Trim(text, " \t>") != "" {
				break
			}
		}
		heading := hearing.writer().Say(trace.Because("claim.label-with-remark", trace.With{"remark": message.Written(remark)}))
		return insert(listing.opening, heading+strings.TrimRight(newLine(listing.opening), " \t")+newLine(listing.opening))
	case len(listing.rows) == 1:
		end := lastValue.end + len(closers().FindString(listing.text[lastValue.end:]))
		if remarked := parenthesis().FindStringIndex(listing.text[end:]); remarked != nil && remarked[0] <= 1 {
			end += remarked[1]
		}
		return insert(listing.reading.span(end, end).End, enclosed)
	case isLabel(listing.label):
		end := listing.labelEnd - len(labelEnd().FindString(listing.label))
		return insert(listing.reading.span(end, end).End, enclosed)
	}
	row := listing.reading.span(lastRow.start, max(lastRow.end, lastValue.end))
	if listing.kind == prose {
		return insert(row.End, strings.TrimRight(newLine(row.Start), " \t")+newLine(row.Start)+strings.TrimSpace(enclosed))
	}
	return insert(row.End, source.text.LineBreak()+strings.Replace(itemStart().ReplaceAllString(source.lineBefore(row.Start), ""), "/*", "  ", 1)+strings.TrimSpace(enclosed))
}
