package render

import (
	"cmp"
	"slices"
	"strings"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/explain"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// FunctionHover explains some marks of a function that lie in one place, the innermost first. The
// replay may be nil, as for HoverAt.
func FunctionHover(function *compare.Function, marks []Mark, printer message.Printer, replay compare.Replay) (string, bool) {
	site := marks[0].Site
	path, isPassed := function.PathTo(site)
	if !isPassed {
		return "", false
	}
	printer = within(function.Program, printer)
	hover := &hover{notation: newNotation(printer), span: site.Span, call: explain.NewCall(path.Comparison, site.Span, replay)}
	printing := path.Printing(site.Span)
	isLog := site.Kind == trace.LogSite && len(printing) > 0
	if isLog {
		hover.addOutput(printing[0].PrintingOrder(site.Span))
		hover.addPositionsInCall(function.Function, printing)
		hover.add(explain.InCall(hover.call)...)
	}
	for _, departure := range function.Departures() {
		if slices.ContainsFunc(marks, func(mark Mark) bool { return mark.Site == departure.Site }) {
			hover.add(explain.SiteDeparture(function, departure)...)
		}
	}
	order := orderThrough(path, site)
	hover.addBlock(stepsAround(path, order, site, printer))
	hover.add(explain.Point{Title: trace.Because("function.on-path", nil), Items: explain.ConditionList(path.Conditions)})
	hover.add(explain.Point{Title: trace.Because("hover.assumed", nil), Items: explain.AssumedInCall(function.Function, order)})
	return strings.Join(hover.paragraphs, "\n\n"), true
}

// addPositionsInCall gives a line to the models that agree. It names no time or turn of the loop,
// which depend on the unknowns.
func (hover *hover) addPositionsInCall(function trace.Function, views []*compare.View) {
	var point explain.Point
	for site := compare.LogSite(hover.span); len(views) > 0; {
		placement := views[0].Placement(site)
		agrees := func(view *compare.View) bool { return view.Placement(site).Equals(placement) }
		agreeing := slices.DeleteFunc(slices.Clone(views), func(view *compare.View) bool { return !agrees(view) })
		point.Items = append(point.Items, trace.Because("function.position", trace.With{
			"positions": message.Written(cmp.Or(hover.positions(placement, inFull), hover.positions(placement, asRanges))),
			"function":  explain.FunctionName(function), "models": message.Models(compare.Models(agreeing)), "race": trace.Flag(placement.IsRace()),
		}))
		views = slices.DeleteFunc(slices.Clone(views), agrees)
	}
	hover.add(point)
}

// orderThrough returns the first order of a path that passes a site.
func orderThrough(path compare.Path, site trace.Site) *trace.Order {
	for _, view := range path.Main() {
		for _, order := range view.CommonOrders() {
			if slices.ContainsFunc(order.Events, func(event trace.SiteEvent) bool { return event.Site == site }) {
				return order
			}
		}
	}
	return nil
}

// stepsAround draws the steps of an order near a site, which is pointed at.
func stepsAround(path compare.Path, order *trace.Order, site trace.Site, printer message.Printer) string {
	const rows = 14
	table := newTable(path.Comparison, printer, TableOptions{})
	index := slices.IndexFunc(order.Events, func(event trace.SiteEvent) bool { return event.Site == site })
	table.drawSteps(order, site, max(0, min(index-rows*2/3, len(order.Events)-rows)), rows)
	return table.output.String()
}

// HowToFire says how the program's own run can be made to call a listener.
func HowToFire(comparison *compare.Comparison, printer message.Printer, listener trace.Listener) string {
	return within(comparison.Program, printer).Say(explain.HowToFire(listener))
}
