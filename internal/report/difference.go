package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// addDifferences says where the browser and Node part, and what Node 10 or the other module kind
// would change.
func (explanation *explanation) addDifferences() {
	views := explanation.mainViews()
	first, last := views[0], views[len(views)-1]
	if index, differs := steadyParting(first, last); differs {
		title := fmt.Sprintf("The browser and %s part at #%d", Name(last.Model), index+1)
		if explanation.movesCall(first, last) {
			explanation.addList(title, []string{
				"In the browser, " + explanation.branch(first, last, index),
				"In " + Name(last.Model) + ", " + explanation.branch(last, first, index),
			})
		} else {
			explanation.add(title, "this log keeps its place.")
		}
	}
	if node10 := explanation.view(model.Node10); slices.Contains(explanation.shown, node10) {
		if index, differs := steadyParting(last, node10); differs && explanation.movesCall(last, node10) {
			explanation.add(fmt.Sprintf("Node 10 parts from Node at #%d", index+1), explanation.branch(node10, last, index))
		}
	}
	explanation.addOtherKind(last)
}

// steadyParting returns where two usual orders part. It reports false if one is merely the other
// side of the other's race, which the list of other possible orders explains.
func steadyParting(this, that *view) (int, bool) {
	index, parts := parting(this.usual(), that.usual())
	return index, parts && !this.hasOrder(that.usual()) && !that.hasOrder(this.usual())
}

func (explanation *explanation) movesCall(thisView, thatView *view) bool {
	this, that := thisView.usual(), thatView.usual()
	own := explanation.logsIn(this)
	others := arrange(that.Logs, explanation.logsIn(that), textsAt(this.Logs, own))
	return !newOutcome(this, own).agreesWith(newOutcome(that, others))
}

// branch says what one run prints where two part, and why the other's log is not in that place.
func (explanation *explanation) branch(own, other *view, index int) string {
	order, otherOrder := own.usual(), other.usual()
	ending := explanation.endNote(own.Model, order)
	switch {
	case index == len(order.Logs):
		return cmp.Or(ending, "nothing more is printed.")
	case index == len(otherOrder.Logs):
		return explanation.log(order.Logs[index]) + " is still printed."
	}
	story, rival := explanation.story(own), pairLogs(otherOrder.Logs, order.Logs)[index]
	if rival == unmatched {
		return strings.TrimSpace(explanation.log(otherOrder.Logs[index]) + " is never printed. " + capitalise(ending))
	}
	text := explanation.log(order.Logs[index]) + " comes before " + explanation.log(order.Logs[rival]) + ". " + story.why(index, rival, trace.Span{})
	ticks := story.ticks(story.jobOf(rival))
	for start := range ticks {
		if _, isAwait := adoption(ticks[start:]); isAwait && own.Model == model.Node10 {
			return text + " Node 10's " + story.code("await") + story.at(ticks[start].Span) + " wraps even a promise in a new one, which takes 2 of those passes."
		}
	}
	return strings.TrimSpace(text)
}

// addOtherKind says what would change if the file ran as the other module kind, if it can.
func (explanation *explanation) addOtherKind(own *view) {
	usual := own.usual()
	if own.ModuleKind == trace.AutomaticKind || explanation.replay == nil || usual.End == trace.Limit && usual.Cause != trace.EndlessInterval {
		return
	}
	kind := OtherKind(own.ModuleKind)
	result, err := explanation.replay(own.Model, kind, trace.Orders, nil)
	if err != nil || len(result.Orders) == 0 || result.Orders[0].End != usual.End || message.Plain(result.Orders[0].Reason) != message.Plain(usual.Reason) {
		return
	}
	other := &view{Result: result}
	index, differs := steadyParting(own, other)
	if !differs || !explanation.movesCall(own, other) {
		return
	}
	outcome := "this log is not printed"
	if indexes := explanation.logsIn(other.usual()); len(indexes) > longestList {
		outcome = fmt.Sprintf("this log starts at #%d", indexes[0]+1)
	} else if len(indexes) > 0 {
		outcome = "this log is " + listPositions(newOutcome(other.usual(), indexes).positions)
	}
	explanation.add(capitalise(KindName(own.Model, kind)), outcome+" in "+Name(own.Model)+", because", explanation.branch(other, own, index))
}
