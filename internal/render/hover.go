package render

import (
	"cmp"
	"strings"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/explain"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// hoverWidth is how many cells a block can have before VS Code's hover scrolls sideways.
const hoverWidth = 66

// Hover is the explanation of the call in Span.
type Hover struct {
	Span trace.Span
	Text string
}

// HoverAt explains the console call or idle listener at a position. If the replay is nil or fails,
// the hover has the positions without the reasons.
func HoverAt(comparison *compare.Comparison, printer message.Printer, position trace.Position, replay compare.Replay) (Hover, bool) {
	printer = within(comparison.Program, printer)
	span := comparison.CallAt(position)
	if span.IsZero() {
		listener, found := comparison.IdleListenerAt(position)
		if !found || position.Line != listener.Span.Start.Line || !comparison.IsInEntry(listener.Span) {
			return Hover{}, false
		}
		return Hover{Span: listener.Span, Text: printer.Say(explain.HowToFire(listener))}, true
	}
	hover := &hover{notation: newNotation(printer), span: span, call: explain.NewCall(comparison, span, replay)}
	if printing := comparison.Printing(span); len(printing) == 0 {
		hover.add(hover.call.Silence()...)
	} else {
		hover.addOutput(printing[0].PrintingOrder(span))
		hover.addPositions(comparison.Views)
		hover.add(hover.call.Position()...)
		hover.addBlock(markedTable(comparison, printer, span))
	}
	return Hover{Span: span, Text: strings.Join(hover.paragraphs, "\n\n")}, true
}

// hover writes the explanation of one call, paragraph by paragraph.
type hover struct {
	notation
	span       trace.Span
	call       *explain.Call
	paragraphs []string
}

func (hover *hover) add(points ...explain.Point) {
	for _, point := range points {
		var lines []string
		switch {
		case point.Text.IsZero() && len(point.Items) == 0:
			continue
		case point.Text.IsZero() && point.Title.IsZero():
		case point.Text.IsZero():
			lines = append(lines, hover.printer.Say(trace.Because("hover.list", trace.With{"title": point.Title})))
		case point.Title.IsZero():
			lines = append(lines, hover.printer.Say(point.Text))
		default:
			lines = append(lines, hover.printer.Say(trace.Because("hover.paragraph", trace.With{"title": point.Title, "text": point.Text})))
		}
		for _, item := range point.Items {
			lines = append(lines, "- "+hover.printer.Say(item))
		}
		hover.paragraphs = append(hover.paragraphs, strings.Join(lines, "\n"))
	}
}

func (hover *hover) addBlock(text string) {
	text = strings.TrimRight(text, "\n")
	if hover.printer.Markdown {
		fence := message.FenceFor(text, 3)
		text = fence + "text\n" + text + "\n" + fence
	}
	hover.paragraphs = append(hover.paragraphs, text)
}

// addOutput shows what the call prints: one log in full, or the start of several.
func (hover *hover) addOutput(order *trace.Order) {
	const quotes, lines, linesOfEach = 4, 8, 3
	indexes := compare.LogsOf(order, hover.span)
	first := order.Logs[indexes[0]]
	alert, stderr := trace.Flag(first.Stream == trace.Alert), trace.Flag(first.Stream == trace.Stderr)
	var quoted []trace.Reason
	for _, index := range indexes[:min(len(indexes), quotes)] {
		quoted = append(quoted, explain.Quoted(order.Logs[index]))
	}
	if len(indexes) > quotes {
		quoted = append(quoted, message.Ellipsis())
	}
	switch texts := message.Series(quoted...); {
	case order.End == trace.Limit && len(indexes) > compare.FewLogs:
		hover.add(explain.Point{Text: trace.Because("hover.prints-endlessly", trace.With{"alert": alert, "stderr": stderr, "texts": texts})})
	case len(indexes) > 1:
		hover.add(explain.Point{Text: trace.Because("hover.prints-often", trace.With{"alert": alert, "stderr": stderr, "times": trace.Number(len(indexes)), "texts": texts})})
	case string(message.Quote(first.Text)) == first.Text:
		hover.add(explain.Point{Text: trace.Because("hover.prints", trace.With{"alert": alert, "stderr": stderr, "text": texts})})
	default:
		var shown []string
		for line := range strings.SplitSeq(first.Text, "\n") {
			if len(shown) >= lines {
				shown = append(shown, "…")
				break
			}
			shown = append(shown, wrap(line, hoverWidth, linesOfEach)...)
		}
		hover.add(explain.Point{Text: trace.Because("hover.prints", trace.With{"alert": alert, "stderr": stderr, "text": trace.Reason{}})})
		hover.addBlock(strings.Join(shown, "\n"))
	}
}

// addPositions gives a line to each model.
func (hover *hover) addPositions(views []*compare.View) {
	var point explain.Point
	for _, view := range views {
		if view.Dropped == compare.NotDropped {
			point.Items = append(point.Items, hover.position(view))
		} else if note := explain.Dropped(view); !note.IsZero() {
			point.Items = append(point.Items, trace.Because("hover.dropped", trace.With{"model": explain.Heading(view.Model), "note": note}))
		}
	}
	hover.add(point)
}

func (hover *hover) position(view *compare.View) trace.Reason {
	model, placement, logs := explain.Heading(view.Model), view.Placement(compare.LogSite(hover.span)), compare.LogsOf(view.Usual(), hover.span)
	var positions trace.Argument = trace.Reason{}
	if placement.IsReached() {
		positions = message.Written(cmp.Or(hover.positions(placement, inFull), hover.positions(placement, asRanges)))
	}
	switch repeats := trace.Flag(len(logs) > 1); {
	case view.RepeatsBaseline(compare.LogSite(hover.span)):
		return trace.Because("hover.as-baseline", trace.With{"model": model, "positions": positions, "baseline": message.Model(view.Baseline.Model)})
	case len(logs) > 0 && placement.IsRace():
		return trace.Because("hover.racing-position", trace.With{
			"model": model, "positions": positions, "usual": trace.Number(logs[0] + 1), "where": hover.call.Whereabouts(view), "repeats": repeats,
			"even": trace.Flag(view.IsEven),
		})
	case len(logs) > 0:
		return trace.Because("hover.position", trace.With{"model": model, "positions": positions, "where": hover.call.Whereabouts(view), "repeats": repeats})
	case placement.IsReached():
		return trace.Because("hover.usually-silent", trace.With{"even": trace.Flag(view.IsEven), "model": model, "positions": positions})
	}
	return trace.Because("hover.silent", trace.With{"model": model, "ending": explain.Ending(view.Model, view.Usual())})
}
