package report

import (
	"fmt"
	"slices"
	"strings"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// Hover is the explanation of the call in Span.
type Hover struct {
	Span trace.Span
	Text string
}

// explanation writes the hover of one call, paragraph by paragraph.
type explanation struct {
	wording
	call       trace.Span
	replay     Replay
	stories    map[*view]story
	paragraphs []string
}

// Hover explains the console call or idle listener at a position, in Markdown or as plain text.
// It replays each model once, and one of them as the other module kind. If that fails, the hover
// has the positions without the reasons.
func (report *Report) Hover(position trace.Position, replay Replay, markdown bool) (Hover, bool) {
	explanation := &explanation{wording: wording{report, markdown}, replay: replay, stories: map[*view]story{}}
	explanation.call = report.callAt(position)
	listener, isListener := report.IdleListenerAt(position)
	switch {
	case explanation.call.IsZero() && isListener && position.Line == listener.Span.Start.Line && report.isInEntry(listener.Span):
		return Hover{Span: listener.Span, Text: explanation.howToFire(listener)}, true
	case explanation.call.IsZero():
		return Hover{}, false
	case len(explanation.printingViews()) == 0:
		explanation.explainSilence()
	default:
		explanation.explainPosition()
	}
	return Hover{Span: explanation.call, Text: strings.Join(explanation.paragraphs, "\n\n")}, true
}

// callAt returns the innermost console call around a position, or the zero span.
func (report *Report) callAt(position trace.Position) trace.Span {
	calls := report.placedCalls()
	for _, view := range report.views {
		calls = append(calls, view.ConsoleCalls...)
	}
	var innermost trace.Span
	for _, call := range calls {
		if call.Contains(position) && call.Start.Compare(innermost.Start) > 0 {
			innermost = call
		}
	}
	return innermost
}

func (explanation *explanation) add(title string, sentences ...string) {
	sentences = slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
	if len(sentences) == 0 {
		return
	}
	if title != "" {
		sentences = append([]string{explanation.strong(title + ":")}, sentences...)
	}
	explanation.paragraphs = append(explanation.paragraphs, strings.Join(sentences, " "))
}

func (explanation *explanation) addList(title string, items []string) {
	if len(items) == 0 {
		return
	}
	list := "- " + strings.Join(items, "\n- ")
	if title != "" {
		list = explanation.strong(title+":") + "\n" + list
	}
	explanation.paragraphs = append(explanation.paragraphs, list)
}

func (explanation *explanation) addBlock(text string) {
	text = strings.TrimRight(text, "\n")
	if explanation.markdown {
		fence := fenceFor(text, 3)
		text = fence + "text\n" + text + "\n" + fence
	}
	explanation.paragraphs = append(explanation.paragraphs, text)
}

func (explanation *explanation) story(view *view) story {
	if _, told := explanation.stories[view]; !told {
		explanation.stories[view] = explanation.tell(&view.Result, explanation.replay, trace.Causes)
	}
	return explanation.stories[view]
}

// logsIn returns the indexes of the logs that the call prints in an order.
func (explanation *explanation) logsIn(order *trace.Order) []int {
	var indexes []int
	for index := range order.Logs {
		if order.Logs[index].Span == explanation.call {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

// printingOrder returns the first order of a model in which the call prints, or nil.
func (explanation *explanation) printingOrder(view *view) *trace.Order {
	for index := range view.Orders {
		if len(explanation.logsIn(&view.Orders[index])) > 0 {
			return &view.Orders[index]
		}
	}
	return nil
}

func (explanation *explanation) printingViews() []*view {
	return slices.DeleteFunc(slices.Clone(explanation.shown), func(view *view) bool {
		return view.placements[explanation.call] == nil || explanation.printingOrder(view) == nil
	})
}

func (explanation *explanation) explainPosition() {
	printing := explanation.printingViews()
	explanation.addText(explanation.printingOrder(printing[0]))
	explanation.addPositions()
	// The reasons come from the models of today in which the call usually prints.
	told := slices.DeleteFunc(slices.Clone(printing), func(view *view) bool {
		return len(explanation.logsIn(view.usual())) == 0 || explanation.isFootnote(view) && view != printing[0]
	})
	if len(told) > 0 {
		explanation.addReasons(told)
		explanation.addChain(told[len(told)-1])
	}
	explanation.addOtherOrders()
	explanation.addDifferences()
	explanation.addDoubts()
	explanation.addBlock(explanation.markedTable(explanation.call))
}

// addText shows what the call prints: one log in full, or the start of several.
func (explanation *explanation) addText(order *trace.Order) {
	const quotes, lines, width = 4, 8, 100
	indexes := explanation.logsIn(order)
	text := order.Logs[indexes[0]].Text
	verb := map[trace.Stream]string{trace.Stdout: "Prints", trace.Stderr: "Prints to stderr", trace.Alert: "Alerts"}[order.Logs[indexes[0]].Stream]
	switch {
	case len(indexes) > 1:
		texts := make([]string, min(len(indexes), quotes))
		for position := range texts {
			texts[position] = explanation.quote(order.Logs[indexes[position]].Text)
		}
		if len(indexes) > quotes {
			texts = append(texts, "…")
		}
		times := fmt.Sprintf("%d times:", len(indexes))
		if order.End == trace.Limit && len(indexes) > longestList {
			times = "again and again:"
		}
		explanation.add("", verb, times, strings.Join(texts, ", "))
	case message.Shorten(text, quotedWidth) == text:
		explanation.add("", verb, explanation.quote(text))
	default:
		shown := strings.SplitN(text, "\n", lines+1)
		for index, line := range shown {
			if shown[index] = message.Shorten(line, width); index == lines {
				shown[index] = "…"
			}
		}
		explanation.add("", verb)
		explanation.addBlock(strings.Join(shown, "\n"))
	}
}

// addPositions gives a line to each model.
func (explanation *explanation) addPositions() {
	var items []string
	for _, view := range explanation.views {
		name := heading(view.Model)
		if view.dropped != notDropped {
			if note := explanation.dropNote(view); note != "" {
				items = append(items, name+": "+note)
			}
			continue
		}
		placement := view.placements[explanation.call]
		positions := placement.text(inFull)
		if positions == "" {
			positions = placement.text(asRanges)
		}
		indexes := explanation.logsIn(view.usual())
		switch {
		case explanation.isFootnote(view) && placement.equals(explanation.view(model.Node).placements[explanation.call]):
			if placement.prints() {
				name += " " + positions
			}
			items = append(items, name+": as in Node")
		case len(indexes) > 0:
			detail := explanation.story(view).whereabouts(indexes[0])
			if len(indexes) > 1 {
				detail += " the first time"
			}
			if placement.isRace() {
				detail = fmt.Sprintf("a race; usually #%d, %s", indexes[0]+1, detail)
			}
			items = append(items, explanation.strong(name+" "+positions)+": "+detail)
		case placement.prints():
			items = append(items, explanation.strong(name+" "+positions)+": a race; usually it is not printed")
		default:
			items = append(items, strings.TrimSpace(explanation.strong(name+": not printed.")+" "+capitalise(explanation.endNote(view.Model, view.usual()))))
		}
	}
	explanation.addList("", items)
}

// addReasons says why the call's first log follows the log before it.
func (explanation *explanation) addReasons(views []*view) {
	var titles, reasons []string
	why := "Why "
	for _, view := range views {
		story, index := explanation.story(view), explanation.logsIn(view.usual())[0]
		title, reason := "first", ""
		if index > 0 {
			title, reason = "after "+explanation.log(story.Logs[index-1]), story.why(index-1, index, explanation.call)
		} else {
			reason = story.whyFirst()
		}
		if view.placements[explanation.call].isRace() {
			why = "Why usually "
		}
		titles, reasons = append(titles, title), append(reasons, reason)
	}
	if slices.Equal(views, explanation.mainViews()) && titles[0] == titles[len(titles)-1] && reasons[0] == reasons[len(reasons)-1] {
		explanation.add(why+titles[0], reasons[0])
		return
	}
	for index, view := range views {
		explanation.add(why+titles[index]+" in "+Name(view.Model), reasons[index])
	}
}

func (explanation *explanation) addChain(view *view) {
	story := explanation.story(view)
	if job := story.jobOf(explanation.logsIn(view.usual())[0]); job != nil && job.Queue != trace.Script && (job.Creator != 0 || !job.Span.IsZero()) {
		explanation.add("Scheduled by", story.chain(job)+".", story.settler(job))
		explanation.add("Cost", story.tickCost(job))
	}
}

// addOtherOrders lists the orders that move the call, each with its race.
func (explanation *explanation) addOtherOrders() {
	const most = 3
	var items []string
	for _, view := range explanation.shown {
		placement := view.placements[explanation.call]
		if explanation.isFootnote(view) && placement.equals(explanation.view(model.Node).placements[explanation.call]) {
			continue
		}
		moving := explanation.movingOrders(view)
		for _, other := range moving[:min(len(moving), most)] {
			name := heading(view.Model)
			if other.Rare {
				name += ", rarely"
			}
			items = append(items, fmt.Sprintf("%s: %s, when %s.", name, explanation.excerpt(view.usual(), other), explanation.raceReason(other)))
		}
		if len(moving) > most {
			items = append(items, fmt.Sprintf("%s: %s.", heading(view.Model), Count(len(moving)-most, "more order")))
		}
	}
	explanation.addList("Other possible orders", items)
}

// movingOrders returns the first order for each other place that the call's logs can take.
func (explanation *explanation) movingOrders(view *view) []*trace.Order {
	usual := view.usual()
	reference := textsAt(usual.Logs, explanation.logsIn(usual))
	var seen []outcome
	var orders []*trace.Order
	for index := range view.Orders {
		order := &view.Orders[index]
		this := newOutcome(order, arrange(order.Logs, explanation.logsIn(order), reference))
		if !slices.ContainsFunc(seen, this.agreesWith) {
			seen, orders = append(seen, this), append(orders, order)
		}
	}
	return orders[1:]
}

// addDoubts says what was assumed or left undone.
func (explanation *explanation) addDoubts() {
	explanation.addList("Assumed", explanation.assumptionNotes(func(view *view) int {
		if indexes := explanation.logsIn(view.usual()); len(indexes) > 0 {
			return indexes[len(indexes)-1]
		}
		return everyLog(view)
	}))
	var notes noteList
	for _, view := range explanation.mainViews() {
		indexes := explanation.logsIn(view.usual())
		if len(indexes) == 0 {
			continue
		}
		if IsCut(view.usual()) && view.usual().Cause != trace.WaitsForPeople {
			notes.add(view.Model, explanation.endNote(view.Model, view.usual()))
		}
		if !view.Exhaustive && indexes[len(indexes)-1] >= view.CertainLogs {
			notes.add(view.Model, "not every order was explored, so this log may have other positions.")
		}
	}
	explanation.add("", notes.sentences()...)
}
