package render

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// MaxLabelLength is the most characters that every editor shows of a hint.
const MaxLabelLength = 30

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
	// Brief and Bare are the label for a crowded line: without its remarks, and then without names too.
	// Either may be empty.
	Brief, Bare string
	// IsOld is set for a hint that is kept from an earlier text.
	IsOld bool
	// Queue is the one that the call prints from, if all its models agree.
	Queue trace.Queue
}

// HintOptions says how labels are written.
type HintOptions struct {
	// AlwaysNameRuntimes writes `browser #3 · node #3` in place of `both #3`.
	AlwaysNameRuntimes bool
	// EverySite labels each site of a function, and OnlyLogs none but its logs. Otherwise those that
	// run out of reading order are labelled too.
	EverySite, OnlyLogs bool
}

// Hints returns the labels of the entry file, sorted by where they go.
func Hints(comparison *compare.Comparison, printer message.Printer, options HintOptions) []Hint {
	labeller := labeller{notation: newNotation(printer), HintOptions: options, shown: comparison.Shown}
	for _, view := range comparison.Views {
		if view.Model.Baseline == "" {
			labeller.peers++
		}
	}
	for _, view := range comparison.Main() {
		labeller.isCut = labeller.isCut || slices.ContainsFunc(view.Orders, func(order trace.Order) bool { return compare.IsCut(&order) })
	}
	var hints []Hint
	for _, call := range comparison.Calls() {
		if label := labeller.label(compare.LogSite(call)); label != "" {
			parts, _ := labeller.parts(compare.LogSite(call))
			brief, bare := labeller.shorter(parts)
			hints = append(hints, Hint{Span: call, Label: label, Brief: brief, Bare: bare, Queue: commonQueue(parts)})
		}
	}
	return hints
}

type labeller struct {
	notation
	HintOptions
	shown []*compare.View
	// peers counts the models that "both" or "all" stands for: those that are no variant, shown or not.
	peers int
	// isCut is set when a main model stops early in some order, so that no call is surely unreached.
	isCut bool
}

// part is one model's share of a label, or that of several peers that agree.
type part struct {
	name  string
	peers int
	compare.Placement
}

func (labeller *labeller) label(site trace.Site) string {
	parts, footnotes := labeller.parts(site)
	if !slices.ContainsFunc(parts, func(part part) bool { return part.IsReached() }) {
		return labeller.unprinted(parts, footnotes)
	}
	queue := commonQueue(parts)
	for count := len(footnotes); count > 0; count-- {
		if label := labeller.fit(slices.Concat(parts, footnotes[:count]), inFull, ""); label != "" {
			return label
		}
		queue = ""
	}
	if label := labeller.fit(parts, inFull, queue); label != "" {
		return label
	}
	return cmp.Or(labeller.fit(parts, asRanges, ""), labeller.fit(parts, withoutCount, ""), labeller.term(trace.Because("hint.order-differs", nil)))
}

// shorter returns the forms of a label for a crowded line, or nothing for a call that does not print.
func (labeller *labeller) shorter(parts []part) (brief, bare string) {
	if !slices.ContainsFunc(parts, func(part part) bool { return part.IsReached() }) {
		return "", ""
	}
	named, unnamed := make([]string, len(parts)), make([]string, len(parts))
	for index := range parts {
		const longest = len("#10 or #11")
		positions := labeller.positions(&parts[index].Placement, inFull)
		if positions == "" || utf8.RuneCountInString(positions) > longest {
			positions = labeller.positions(&parts[index].Placement, withoutCount)
		}
		named[index], unnamed[index] = parts[index].name+" "+positions, positions
	}
	if brief, bare = strings.Join(named, " · "), strings.Join(unnamed, " · "); !fits(brief) {
		brief = bare
	}
	return brief, bare
}

// parts returns the parts that a label always has, and those of the variants that differ.
func (labeller *labeller) parts(site trace.Site) (parts, footnotes []part) {
	for _, view := range labeller.shown {
		next := part{name: labeller.model(view.Model), Placement: *view.Placement(site)}
		switch {
		case view.Model.Baseline == "":
			parts = labeller.addPeer(parts, next)
		case view.Baseline == nil:
			parts = append(parts, next)
		case !view.RepeatsBaseline(site):
			footnotes = append(footnotes, next)
		}
	}
	return parts, footnotes
}

// addPeer lets a model share the part of another that agrees with it.
func (labeller *labeller) addPeer(parts []part, next part) []part {
	index := slices.IndexFunc(parts, func(known part) bool { return known.peers > 0 && known.Equals(&next.Placement) })
	if index < 0 || labeller.AlwaysNameRuntimes || !next.IsReached() {
		next.peers = 1
		return append(parts, next)
	}
	shared := &parts[index]
	if shared.peers++; shared.peers == labeller.peers {
		shared.name = labeller.everyModel(shared.peers)
	} else {
		shared.name += "," + next.name
	}
	shared.Unsure = shared.Unsure || next.Unsure
	if shared.Queue != next.Queue {
		shared.Queue = ""
	}
	return parts
}

// unprinted labels a call that prints only in a variant, in a rare order, or never.
func (labeller *labeller) unprinted(parts, footnotes []part) string {
	if labeller.isCut {
		return ""
	}
	label := labeller.notReached() + doubt(slices.ContainsFunc(parts, func(part part) bool { return part.Unsure }))
	for _, footnote := range footnotes {
		positions := labeller.positions(&footnote.Placement, inFull)
		if longer := label + " · " + footnote.name + " " + positions; positions != "" && fits(longer) {
			label = longer
		}
	}
	return label
}

// commonQueue names the queue of a call, if the models agree on it and on the positions.
func commonQueue(parts []part) trace.Queue {
	if len(parts) == 0 {
		return ""
	}
	for _, part := range parts[1:] {
		if part.Queue != parts[0].Queue || !part.Equals(&parts[0].Placement) {
			return ""
		}
	}
	return parts[0].Queue
}

// fit writes a label at one brevity, or nothing if it is too long.
func (labeller *labeller) fit(parts []part, brevity brevity, queue trace.Queue) string {
	texts := make([]string, len(parts))
	race := false
	for index := range parts {
		positions := labeller.positions(&parts[index].Placement, brevity)
		if positions == "" {
			return ""
		}
		texts[index] = parts[index].name + " " + positions
		race = race || parts[index].IsRace()
	}
	label, remark := strings.Join(texts, " · "), labeller.queue(queue)
	if race {
		remark = labeller.race()
	}
	switch longer := label + " " + remark; {
	case remark != "" && fits(longer):
		return longer
	case race && len(parts) == 1:
		return "" // Ranges leave room for the word.
	case fits(label):
		return label
	}
	return ""
}

func fits(label string) bool { return utf8.RuneCountInString(label) <= MaxLabelLength }
