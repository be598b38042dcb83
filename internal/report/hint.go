package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// MaxLabelLength is the most characters that every editor shows of a hint.
const MaxLabelLength = 30

// longestList is the most positions of one call that a label lists.
const longestList = 6

const notReached = "not reached"

// Hint is the label of one console call. It goes at the end of the span.
//
//	console.log('a')      both #3 microtask
//	console.log('b')      browser #4 · node #6
//	console.log('c')      both #4 · node10 #5
//	console.log('t')      node #4 or #5 race
//	console.log('r')      both #2? timer
//	console.log(i)        both #2,4,6 timer
type Hint struct {
	Span  trace.Span
	Label string
}

// Hints returns the labels of the entry file, sorted by where they go.
func (report *Report) Hints() []Hint {
	var hints []Hint
	for _, call := range report.placedCalls() {
		if label := report.label(call); label != "" {
			hints = append(hints, Hint{Span: call, Label: label})
		}
	}
	return hints
}

func (report *Report) placedCalls() []trace.Span {
	if len(report.shown) == 0 {
		return nil
	}
	return slices.SortedFunc(maps.Keys(report.shown[0].placements), func(a, b trace.Span) int {
		return cmp.Or(a.End.Compare(b.End), a.Start.Compare(b.Start))
	})
}

// labelPart is one model's share of a label, or that of the models that agree.
type labelPart struct {
	name string
	placement
}

// brevity says how far positions are shortened.
type brevity int

const (
	inFull       brevity = iota // #4 or #5, #2,4,6
	asRanges                    // #4–9, #2… ×100
	withoutCount                // #2…
)

func (report *Report) label(call trace.Span) string {
	parts, footnote := report.labelParts(call)
	if !slices.ContainsFunc(parts, func(part labelPart) bool { return part.prints() }) {
		return report.unprintedLabel(parts, footnote)
	}
	queue := commonQueue(parts)
	if len(footnote) > 0 {
		if label := fitLabel(slices.Concat(parts, footnote), inFull, ""); label != "" {
			return label
		}
		queue = ""
	}
	return cmp.Or(fitLabel(parts, inFull, queue), fitLabel(parts, asRanges, ""), fitLabel(parts, withoutCount, ""), "order differs")
}

// labelParts returns the parts that a label always has, and Node 10's where it differs.
func (report *Report) labelParts(call trace.Span) (parts, footnote []labelPart) {
	for _, view := range report.shown {
		part := labelPart{name: view.Model.Name, placement: *view.placements[call]}
		switch {
		case report.isFootnote(view):
			if !part.equals(report.view(model.Node).placements[call]) {
				footnote = []labelPart{part}
			}
		case view.Model == model.Node && len(parts) == 1 && !report.options.AlwaysNameRuntimes &&
			part.prints() && part.equals(&parts[0].placement):
			parts[0].name = "both"
			parts[0].unsure = parts[0].unsure || part.unsure
			if parts[0].queue != part.queue {
				parts[0].queue = ""
			}
		default:
			parts = append(parts, part)
		}
	}
	return parts, footnote
}

// unprintedLabel labels a call that prints only in Node 10, in a rare order, or never.
func (report *Report) unprintedLabel(parts, footnote []labelPart) string {
	for _, view := range report.shown {
		for index := range view.Orders {
			if IsCut(&view.Orders[index]) && !report.isFootnote(view) {
				return ""
			}
		}
	}
	label := notReached
	if slices.ContainsFunc(parts, func(part labelPart) bool { return part.unsure }) {
		label += "?"
	}
	if len(footnote) > 0 {
		if longer := label + " · node10 " + footnote[0].text(inFull); fits(longer) {
			return longer
		}
	}
	return label
}

// commonQueue names the queue of a call, if the models agree on it and on the positions.
func commonQueue(parts []labelPart) trace.Queue {
	for _, part := range parts[1:] {
		if part.queue != parts[0].queue || !part.equals(&parts[0].placement) {
			return ""
		}
	}
	return parts[0].queue
}

// fitLabel writes a label at one brevity, or nothing if it is too long.
func fitLabel(parts []labelPart, brevity brevity, queue trace.Queue) string {
	texts := make([]string, len(parts))
	race := false
	for index, part := range parts {
		positions := part.text(brevity)
		if positions == "" {
			return ""
		}
		texts[index] = part.name + " " + positions
		race = race || part.isRace()
	}
	label := strings.Join(texts, " · ")
	switch {
	case race && fits(label+" race"):
		return label + " race"
	case race && len(parts) == 1:
		return "" // Ranges leave room for the word.
	case !race && queue != "" && fits(label+" "+string(queue)):
		return label + " " + string(queue)
	case fits(label):
		return label
	}
	return ""
}

func fits(label string) bool { return utf8.RuneCountInString(label) <= MaxLabelLength }

// text writes a placement's positions. It is empty when they are too many to give in full.
func (placement *placement) text(brevity brevity) string {
	if !placement.prints() {
		return placement.absence()
	}
	var printing []outcome
	missing := ""
	for _, outcome := range placement.outcomes {
		switch {
		case len(outcome.positions) > 0:
			printing = append(printing, outcome)
		case IsCut(outcome.order):
			missing = " or later"
		default:
			missing = " or never"
		}
	}
	slices.SortFunc(printing, func(a, b outcome) int { return slices.Compare(a.positions, b.positions) })
	doubt := ""
	if placement.unsure {
		doubt = "?"
	}
	if brevity != inFull {
		return summarise(printing, brevity, doubt, missing != "")
	}
	lists := make([]string, len(printing))
	for index, outcome := range printing {
		switch {
		case outcome.isEndless() && len(printing) == 1:
			lists[index] = listPositions(outcome.positions[:3]) + "…"
		case len(outcome.positions) > longestList:
			return ""
		default:
			lists[index] = listPositions(outcome.positions)
		}
	}
	return joinWords(lists, "or") + doubt + missing
}

// absence says why a call prints nothing in one model.
func (placement *placement) absence() string {
	order := placement.outcomes[0].order
	switch {
	case order.End == trace.Unmodelled:
		return "unknown"
	case order.End == trace.Limit:
		return "cut off"
	case order.Exited:
		return "exited"
	}
	return notReached
}

// summarise gives the range of a call that prints once, or the start and count of one that repeats.
func summarise(printing []outcome, brevity brevity, doubt string, sometimesMissing bool) string {
	first, last := printing[0].positions[0], 0
	fewest, most := len(printing[0].positions), 0
	endless := false
	for _, outcome := range printing {
		first, last = min(first, slices.Min(outcome.positions)), max(last, slices.Max(outcome.positions))
		fewest, most = min(fewest, len(outcome.positions)), max(most, len(outcome.positions))
		endless = endless || outcome.isEndless()
	}
	if sometimesMissing {
		doubt = "?"
	}
	switch {
	case most == 1 && (first == last || brevity == asRanges):
		return "#" + numberRange(first, last) + doubt
	case most == 1 || endless || brevity == withoutCount:
		return fmt.Sprintf("#%d…%s", first, doubt)
	}
	return fmt.Sprintf("#%d…%s ×%s", first, doubt, numberRange(fewest, most))
}

func numberRange(low, high int) string {
	if low == high {
		return strconv.Itoa(low)
	}
	return fmt.Sprintf("%d–%d", low, high)
}

func listPositions(positions []int) string {
	texts := make([]string, len(positions))
	for index, position := range positions {
		texts[index] = strconv.Itoa(position)
	}
	return "#" + strings.Join(texts, ",")
}
