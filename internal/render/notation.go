package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/explain"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// notation writes positions: "#4 or #5", "#2… ×100". It is made of terms, not of sentences, and
// looks each up once, so that thousands of labels cost no more of the catalogue than one.
type notation struct {
	printer message.Printer
	terms   map[string]string
}

func newNotation(printer message.Printer) notation { return notation{printer, map[string]string{}} }

// term says a reason that has no arguments.
func (notation notation) term(reason trace.Reason) string {
	term, known := notation.terms[reason.Code]
	if !known {
		term = notation.printer.Say(reason)
		if len(reason.Arguments) == 0 {
			notation.terms[reason.Code] = term
		}
	}
	return term
}

func (notation notation) queue(queue trace.Queue) string { return notation.term(explain.Queue(queue)) }
func (notation notation) race() string                   { return notation.term(trace.Because("hint.race", nil)) }
func (notation notation) notReached() string {
	return notation.term(trace.Because("hint.not-reached", nil))
}

// model is what a label or a column calls a model. Node's are known by their names in any language.
func (notation notation) model(model trace.Model) string {
	if model.Title == "" && model.RunsPages() && model.Baseline == "" {
		return notation.term(trace.Because("hint.browser", nil))
	}
	return model.Name
}

// everyModel stands for all of the models that are compared, where they agree.
func (notation notation) everyModel(count int) string {
	if count == 2 {
		return notation.term(trace.Because("hint.both", nil))
	}
	return notation.term(trace.Because("hint.all", nil))
}

// brevity says how far positions are shortened.
type brevity int

const (
	inFull       brevity = iota // #4 or #5, #2,4,6
	asRanges                    // #4–9, #2… ×100
	withoutCount                // #2…
)

// positions writes where a site lands. It is empty when that is too much to give in full.
func (notation notation) positions(placement *compare.Placement, brevity brevity) string {
	if !placement.IsReached() {
		return notation.absence(placement.Outcomes[0].Order)
	}
	if placement.Spread != (compare.Spread{}) {
		return notation.spread(placement, brevity)
	}
	if placement.IsCountOpen {
		brevity = withoutCount
	}
	var printing []compare.Outcome
	var otherwise trace.Reason
	for _, outcome := range placement.Outcomes {
		switch {
		case len(outcome.Positions) > 0:
			printing = append(printing, outcome)
		case compare.IsCut(outcome.Order):
			otherwise = trace.Because("hint.later", nil)
		default:
			otherwise = trace.Because("hint.never", nil)
		}
	}
	slices.SortFunc(printing, func(a, b compare.Outcome) int { return slices.Compare(a.Positions, b.Positions) })
	if brevity != inFull {
		return summarise(printing, brevity, doubt(placement.Unsure || !otherwise.IsZero()))
	}
	text := ""
	for index, outcome := range printing {
		list := ""
		switch {
		case outcome.IsEndless() && len(printing) == 1:
			list = listPositions(outcome.Positions[:3]) + "…"
		case len(outcome.Positions) > compare.FewLogs:
			return ""
		default:
			list = listPositions(outcome.Positions)
		}
		switch index {
		case 0:
			text = list
		case len(printing) - 1:
			text = notation.either(text, list)
		default:
			text += ", " + list
		}
	}
	text += doubt(placement.Unsure)
	if !otherwise.IsZero() {
		text = notation.either(text, notation.term(otherwise))
	}
	return text
}

// spread writes a race that is known by its range.
func (notation notation) spread(placement *compare.Placement, brevity brevity) string {
	extent, count, doubt := placement.Extent(), len(placement.Outcomes[0].Positions), doubt(placement.Unsure)
	switch {
	case count == 1 && extent.Last == extent.First+1 && brevity == inFull:
		return notation.either(listPositions([]int{extent.First}), listPositions([]int{extent.Last})) + doubt
	case brevity == withoutCount:
		return fmt.Sprintf("#%d…%s", extent.First, doubt)
	case count == 1:
		return "#" + numberRange(extent.First, extent.Last) + doubt
	}
	return fmt.Sprintf("#%d…%s ×%d", extent.First, doubt, count)
}

func (notation notation) either(first, second string) string {
	return first + " " + notation.term(trace.Because("hint.or", nil)) + " " + second
}

func doubt(unsure bool) string {
	if unsure {
		return "?"
	}
	return ""
}

// absence says why a call prints nothing in one model.
func (notation notation) absence(order *trace.Order) string {
	switch {
	case order.End == trace.Unmodelled:
		return notation.term(trace.Because("hint.unknown", nil))
	case order.End == trace.Limit:
		return notation.term(trace.Because("hint.cut-off", nil))
	case order.Exited:
		return notation.term(trace.Because("hint.exited", nil))
	}
	return notation.notReached()
}

// summarise gives the range of a call that prints once, or the start and count of one that repeats.
func summarise(printing []compare.Outcome, brevity brevity, doubt string) string {
	first, last := printing[0].Positions[0], 0
	fewest, most := len(printing[0].Positions), 0
	endless := false
	for _, outcome := range printing {
		first, last = min(first, slices.Min(outcome.Positions)), max(last, slices.Max(outcome.Positions))
		fewest, most = min(fewest, len(outcome.Positions)), max(most, len(outcome.Positions))
		endless = endless || outcome.IsEndless()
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
