package report

import (
	"fmt"
	"slices"

	"loop-lsp/internal/trace"
)

// side is one of two runs that a hover compares.
type side struct {
	// where completes "…prints this": "in Node", "as an ES module".
	where string
	view  *view
	story func() story
}

func (explanation *explanation) side(view *view) side {
	return side{where: "in " + Name(view.Model), view: view, story: func() story { return explanation.story(view) }}
}

// addDifferences says where the browser and Node part, and what Node 10 or the other module kind
// would change.
func (explanation *explanation) addDifferences() {
	views := explanation.mainViews()
	if len(views) > 1 {
		first, second := explanation.side(views[0]), explanation.side(views[1])
		explanation.compare("The browser and "+Name(views[1].Model)+" part", first, second, true)
	}
	last := views[len(views)-1]
	if node10 := explanation.view(trace.Node10); node10 != last && slices.Contains(explanation.shown, node10) {
		explanation.compare("Node 10 parts from Node", explanation.side(last), explanation.side(node10), false)
	}
	explanation.addOtherKind(last)
}

// compare explains the first point at which two usual orders differ. The first side's reason is
// left out where the hover has dwelt on that side already.
func (explanation *explanation) compare(title string, first, second side, bothReasons bool) {
	index, parts := parting(first.view.usual(), second.view.usual())
	// Where one side has a race that the other settles, the other possible orders say it all.
	if !parts || first.view.hasOrder(second.view.usual()) || second.view.hasOrder(first.view.usual()) {
		return
	}
	title = fmt.Sprintf("%s at #%d", title, index+1)
	if !explanation.movesCall(first.view.usual(), second.view.usual()) {
		explanation.add(title, "this log keeps its place.")
		return
	}
	reasons := []string{explanation.branch(second, first, index)}
	if bothReasons || index == len(second.view.usual().Logs) {
		reasons = append([]string{explanation.branch(first, second, index)}, reasons...)
	}
	explanation.addList(title, reasons)
}

func (explanation *explanation) movesCall(this, that *trace.Order) bool {
	own := explanation.logsIn(this)
	others := arrange(that.Logs, explanation.logsIn(that), textsAt(this.Logs, own))
	return !newOutcome(this, own).agreesWith(newOutcome(that, others))
}

// branch says what one side prints where two orders part, and why the other side's log is not there.
func (explanation *explanation) branch(own, other side, index int) string {
	order, otherOrder := own.view.usual(), other.view.usual()
	where := capitalise(own.where)
	if index == len(order.Logs) {
		if note := explanation.endNote(own.view.Model, order); note != "" {
			return where + ", " + note
		}
		return where + ", nothing more is printed."
	}
	if index == len(otherOrder.Logs) {
		return where + ", " + explanation.log(order.Logs[index]) + " is still printed."
	}
	rival := pairLogs(otherOrder.Logs, order.Logs)[index]
	if rival == unmatched {
		return where + ", " + explanation.log(otherOrder.Logs[index]) + " is never printed."
	}
	return fmt.Sprintf("%s, %s comes after %s. %s", where, explanation.log(order.Logs[rival]), explanation.log(order.Logs[index]), own.story().why(index, rival))
}

// addOtherKind says what would change if the file ran as the other module kind, if it can.
func (explanation *explanation) addOtherKind(own *view) {
	usual := own.usual()
	if own.ModuleKind == trace.AutomaticKind || explanation.replay == nil || usual.End == trace.Limit && usual.Cause != trace.EndlessInterval {
		return
	}
	kind := OtherKind(own.ModuleKind)
	result, err := explanation.replay(own.Model, kind, trace.Orders, nil)
	if err != nil || len(result.Orders) == 0 || result.Orders[0].End != usual.End || result.Orders[0].Message != usual.Message {
		return
	}
	other := &view{Result: result}
	index, parts := parting(usual, other.usual())
	if !parts || own.hasOrder(other.usual()) || !explanation.movesCall(usual, other.usual()) {
		return
	}
	outcome := "this log is not printed."
	if indexes := explanation.logsIn(other.usual()); len(indexes) > 0 {
		outcome = "this log is " + listPositions(newOutcome(other.usual(), indexes[:min(len(indexes), longestList)]).positions) + " in " + Name(own.Model) + "."
	}
	otherSide := explanation.side(other)
	otherSide.where = "there"
	explanation.add(capitalise(KindName(own.Model, kind)), outcome, explanation.branch(otherSide, explanation.side(own), index))
}
