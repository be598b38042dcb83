package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/rivo/uniseg"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/explain"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// How much of a call is worth reading.
const (
	listedPaths = 4
	listedSteps = 60
	listedRaces = 3
)

// FunctionTable draws the steps of one call of a function, path by path.
//
//	One call of save():
//	  1  L2  calls db.put          sync
//	  2  L2  goes on after await   microtask
func FunctionTable(function *compare.Function, printer message.Printer, options TableOptions, replay compare.Replay) string {
	table := newTable(&compare.Comparison{Program: function.Program}, printer, options)
	for index, path := range function.Paths[:min(len(function.Paths), listedPaths)] {
		when := explain.Conditions(path.Conditions)
		heading := trace.Because("function.other-path", trace.With{"when": when})
		if index == 0 || when.IsZero() {
			heading = trace.Because("function.heading", trace.With{"function": explain.FunctionName(function.Function), "when": when})
		}
		table.paragraph([]string{table.paint(bold, table.printer.Say(heading))})
		table.drawPath(path, function.Unfinished.End == "", replay)
	}
	var notes []trace.Reason
	if more := len(function.Paths) - listedPaths; more > 0 {
		notes = append(notes, trace.Because("function.more-paths", trace.With{"count": trace.Number(more)}))
	}
	notes = message.AppendNew(notes, explain.Unfinished(function.Function))
	notes = append(slices.DeleteFunc(notes, trace.Reason.IsZero), explain.CallAssumptions(function.Function)...)
	if len(function.Paths) > 0 {
		for _, view := range function.Paths[0].Main() {
			for _, assumed := range explain.Assumed(view.Usual()) {
				notes = message.AppendNew(notes, assumed)
			}
		}
	}
	table.paragraph(sayEach(table.printer, notes))
	return table.output.String()
}

// drawPath draws the usual order once for all the models that share it.
func (table *table) drawPath(path compare.Path, saysEnding bool, replay compare.Replay) {
	groups := sameSteps(path)
	for _, views := range groups {
		view := views[0]
		if len(groups) > 1 {
			table.line("  " + table.printer.Say(trace.Because("function.in-models", trace.With{"models": message.Models(compare.Models(views))})))
		}
		table.drawSteps(view.Usual(), trace.Site{}, 0, listedSteps)
		var notes []trace.Reason
		if ending := explain.CallEnding(view.Model, view.Usual()); saysEnding && !ending.IsZero() {
			notes = append(notes, ending)
		}
		others, when := view.CommonOrders()[1:], explain.DecidingRaces(view, replay)
		for _, other := range others[:min(len(others), listedRaces)] {
			notes = message.AppendNew(notes, trace.Because("function.other-order", trace.With{"when": when(other)}))
		}
		if len(others) > listedRaces {
			notes = append(notes, trace.Because("function.more-orders", trace.With{"count": trace.Number(len(others) - listedRaces)}))
		}
		if !view.Exhaustive {
			notes = append(notes, trace.Because("table.search-stopped", trace.With{"count": trace.Number(view.Runs)}))
		}
		for _, note := range notes {
			table.line("  " + table.printer.Say(note))
		}
	}
}

// sameSteps groups the models of a path by the sites that they usually pass. Where none is shown,
// the one that got furthest still has steps.
func sameSteps(path compare.Path) (groups [][]*compare.View) {
	views := path.Shown
	if len(views) == 0 && len(path.Views) > 0 {
		views = []*compare.View{slices.MaxFunc(path.Views, func(a, b *compare.View) int { return len(a.Usual().Events) - len(b.Usual().Events) })}
	}
	for _, view := range views {
		index := slices.IndexFunc(groups, func(group []*compare.View) bool {
			return slices.EqualFunc(group[0].Usual().Events, view.Usual().Events, func(a, b trace.SiteEvent) bool { return a.Site == b.Site })
		})
		if index < 0 {
			index, groups = len(groups), append(groups, nil)
		}
		groups[index] = append(groups[index], view)
	}
	return groups
}

// drawSteps draws some events of an order. It names the queue wherever another job begins.
func (table *table) drawSteps(order *trace.Order, marked trace.Site, start, count int) {
	// The rest of a line is the number, the place and the queue.
	widest := max(20, min(48, cmp.Or(table.Width, defaultWidth)-len("  10  L100     microtask")))
	events := order.Events[start:min(len(order.Events), start+count)]
	places, texts := make([]string, len(events)), make([]string, len(events))
	placeWidth, textWidth := 0, 0
	for index, event := range events {
		places[index], texts[index] = table.place(event.Span), message.Shorten(table.printer.Say(explain.CallStep(order, event)), widest)
		placeWidth, textWidth = max(placeWidth, uniseg.StringWidth(places[index])), max(textWidth, uniseg.StringWidth(texts[index]))
	}
	for index, event := range events {
		mark, queue := " ", ""
		if event.Site == marked {
			mark = "▸"
		}
		if index == 0 || event.Job != events[index-1].Job {
			queue = table.paint(dim, table.queue(event.Queue))
		}
		number := fmt.Sprintf("%s %*d  ", mark, len(strconv.Itoa(start+len(events))), start+index+1)
		table.line(number + table.cell(dim, places[index], placeWidth+2) + table.cell("", texts[index], textWidth) + gutter + queue)
	}
	if more := len(order.Events) - start - len(events); more > 0 {
		table.line("  " + table.printer.Say(trace.Because("function.more-steps", trace.With{"count": trace.Number(more)})))
	}
}

// CallNames lists what `--call` takes for some functions of a program: a name, or else a line.
func CallNames(functions []trace.Function, lineOffset int) trace.AnyOf {
	var names trace.AnyOf
	seen := map[string]bool{}
	for _, function := range functions {
		line, name := trace.Number(function.Span.Start.Line+lineOffset), trace.Code(function.Name)
		switch {
		case function.IsAnonymous:
			names = append(names, trace.Because("function.on-line", trace.With{"line": line, "name": name}))
		case seen[function.Name]:
			names = append(names, trace.Because("function.same-name", trace.With{"line": line, "name": name}))
		default:
			names, seen[function.Name] = append(names, name), true
		}
	}
	return names
}
