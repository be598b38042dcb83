package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/explain"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// TableOptions says how a table is drawn.
type TableOptions struct {
	Colour bool
	// Width is the number of cells in a line. Zero leaves room for long logs.
	Width int
	// IsNarrow gives the runtimes that print the same one column, and wraps a long log where others cut it.
	IsNarrow bool
}

// The terminal styles, as SGR parameters.
const (
	bold   = "1"
	dim    = "2"
	yellow = "33"
	purple = "35"
)

const (
	defaultWidth = 240
	// endlessRows is how much of a run that never ends is worth reading.
	endlessRows = 20
	// listedOrders is the most other orders that a table gives for one model.
	listedOrders = 6
	gutter       = "   "
)

// table draws a comparison for a terminal.
//
//	   #  browser                 node
//	   1  start    L1 sync        start    L1 sync
//	*  2  promise  L4 microtask   timeout  L2 timer race
type table struct {
	notation
	TableOptions
	// marked is the call whose logs are pointed at, if any.
	marked trace.Span
	// names holds the headings that are not a model's own name, and places the words for each call.
	names  map[*compare.View]string
	places map[trace.Span]string
	output strings.Builder
}

// column is one model's usual order, cut to fit.
type column struct {
	// lines holds the lines of each log's text, and remarks its place and queue, by row.
	lines                  map[int][]string
	remarks                map[int]string
	variations             []compare.Variation
	textWidth, remarkWidth int
}

// Table draws the models' orders side by side, then the other orders and how each run ended.
// The replay finds the race behind each of those, and may be nil.
func Table(comparison *compare.Comparison, printer message.Printer, options TableOptions, replay compare.Replay) string {
	table := newTable(comparison, printer, options)
	views := comparison.Distinct()
	var notes []trace.Reason
	if columns := views; len(views) > 0 {
		if options.IsNarrow {
			columns = table.sharingColumns(comparison)
		}
		notes = table.drawRows(columns, 0, rowCount(columns))
	}
	for _, view := range comparison.Shown {
		if !slices.Contains(views, view) && comparison.LogCount() > 0 {
			notes = append(notes, trace.Because("table.as-baseline", trace.With{
				"variant": message.Model(view.Model), "baseline": message.Model(view.Baseline.Model), "log": explain.OtherText(view.Baseline.Usual(), view.Usual()),
			}))
		}
	}
	for _, view := range views {
		table.paragraph(table.otherOrders(view, replay))
	}
	table.paragraph(sayEach(table.printer, append(notes, explain.Caveats(comparison)...)))
	return table.output.String()
}

func newTable(comparison *compare.Comparison, printer message.Printer, options TableOptions) *table {
	printer = Printer(comparison.Program, printer.Language)
	return &table{notation: newNotation(printer), TableOptions: options, names: map[*compare.View]string{}, places: map[trace.Span]string{}}
}

// markedTable draws the usual orders for a hover, with a call's logs pointed at. Of a long order it
// draws the part around the first of them.
func markedTable(comparison *compare.Comparison, printer message.Printer, call trace.Span) string {
	const rows = 30
	table := newTable(comparison, printer, TableOptions{Width: hoverWidth})
	table.marked = call
	views := table.sharingColumns(comparison)
	end, first := rowCount(views), 0
	for _, view := range slices.Backward(views) {
		if index := slices.IndexFunc(view.Usual().Logs, func(log trace.Log) bool { return log.Span == call }); index >= 0 {
			first = index
		}
	}
	end = max(end, first+1)
	start := max(0, min(first-rows/3, end-rows))
	table.drawRows(views, start, min(end, start+rows))
	return table.output.String()
}

// sharingColumns returns the models to draw, with one for all the main ones if they agree. Outside a
// hover, that takes the same texts too.
func (table *table) sharingColumns(comparison *compare.Comparison) []*compare.View {
	views, main := comparison.Distinct(), comparison.Main()
	if len(main) < 2 {
		return views
	}
	last := main[len(main)-1]
	for _, view := range main[:len(main)-1] {
		if !view.AgreesWith(last) || table.marked.IsZero() && !slices.EqualFunc(view.Usual().Logs, last.Usual().Logs, func(a, b trace.Log) bool { return a.Text == b.Text }) {
			return views
		}
	}
	table.names[last] = table.sharedHeading(len(main))
	return slices.DeleteFunc(views, func(view *compare.View) bool { return view != last && view.Baseline == nil })
}

// sharedHeading is everyModel for a column. A label's word leads into a position, and may not stand alone.
func (table *table) sharedHeading(count int) string {
	if count == 2 {
		return table.term(trace.Because("table.both", nil))
	}
	return table.term(trace.Because("table.all", nil))
}

func (table *table) paint(style, text string) string {
	if !table.Colour || style == "" || text == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// cell paints a text and pads it to a width.
func (table *table) cell(style, text string, width int) string {
	return table.paint(style, text) + strings.Repeat(" ", max(0, width-uniseg.StringWidth(text)))
}

func (table *table) line(text string) { table.output.WriteString(strings.TrimRight(text, " ") + "\n") }

func (table *table) paragraph(lines []string) {
	if len(lines) > 0 && table.output.Len() > 0 {
		table.line("")
	}
	for _, line := range lines {
		table.line(line)
	}
}

// rowCount counts the rows that are worth drawing.
func rowCount(views []*compare.View) int {
	rows := 0
	for _, view := range views {
		count := len(view.Usual().Logs)
		if view.Usual().End == trace.Limit {
			count = min(count, endlessRows)
		}
		rows = max(rows, count)
	}
	return rows
}

// drawRows draws the usual orders from one row up to another, and returns the notes that they need.
func (table *table) drawRows(views []*compare.View, start, rows int) (notes []trace.Reason) {
	longest := 0
	for _, view := range views {
		longest = max(longest, len(view.Usual().Logs))
	}
	if longest == 0 && slices.ContainsFunc(views, func(view *compare.View) bool { return compare.IsCut(view.Usual()) }) {
		return []trace.Reason{trace.Because("table.stops-at-once", nil)}
	}
	if longest == 0 {
		return []trace.Reason{trace.Because("table.nothing-printed", nil)}
	}
	numberWidth := len(strconv.Itoa(rows))
	room := (cmp.Or(table.Width, defaultWidth) - numberWidth - len("*   ") + len(gutter)) / len(views)
	columns := make([]column, len(views))
	heading := fmt.Sprintf("  %*s  ", numberWidth, "#")
	for index, view := range views {
		columns[index] = table.layOut(view, start, rows, room-len(gutter))
		name := cmp.Or(table.names[view], table.model(view.Model))
		heading += table.cell(bold, table.textLines(trace.Log{Text: name})[0], columns[index].textWidth+2+columns[index].remarkWidth) + gutter
	}
	table.line(heading)
	differing := compare.DifferingRows(views, rows)
	if start > 0 {
		table.line("  " + table.printer.Say(trace.Because("table.rows-before", trace.With{"rows": trace.Number(start)})))
	}
	for row := start; row < rows; row++ {
		table.drawRow(columns, row, numberWidth, differing[row])
	}
	if longest > rows {
		table.line("  " + table.printer.Say(trace.Because("table.rows-after", trace.With{"rows": trace.Number(longest - rows)})))
	}
	if slices.Contains(differing, true) {
		notes = append(notes, trace.Because("table.differ", trace.With{"mark": message.Written(table.paint(yellow, "*"))}))
	}
	return notes
}

func (table *table) layOut(view *compare.View, start, rows, room int) column {
	const roomForRemarks = 32
	narrowest, linesOfEach := 12, 1
	if table.IsNarrow {
		narrowest, linesOfEach = 6, 6
	}
	column := column{lines: map[int][]string{}, remarks: map[int]string{}, variations: view.Variations(), textWidth: uniseg.StringWidth(table.model(view.Model))}
	logs := view.Usual().Logs
	rows = min(rows, len(logs))
	for row := start; row < rows; row++ {
		remark := [...]string{compare.Steady: "", compare.Unsure: " ?", compare.Racing: " " + table.race()}[column.variations[row]]
		if room >= roomForRemarks {
			remark = " " + table.queue(logs[row].Queue) + remark
		}
		column.remarks[row] = strings.TrimSpace(table.place(logs[row].Span) + remark)
		column.remarkWidth = max(column.remarkWidth, uniseg.StringWidth(column.remarks[row]))
	}
	for row := start; row < rows; row++ {
		for _, line := range table.textLines(logs[row]) {
			for _, piece := range wrap(line, max(narrowest, room-2-column.remarkWidth), linesOfEach) {
				column.lines[row], column.textWidth = append(column.lines[row], piece), max(column.textWidth, uniseg.StringWidth(piece))
			}
		}
	}
	return column
}

// place says in few cells where a call is: "L4", or "util.js:4" in another file.
func (table *table) place(span trace.Span) string {
	place, known := table.places[span]
	switch {
	case known:
		return place
	case span.IsZero() || span.File != table.printer.Path:
		place = table.printer.Write(span)
	default:
		place = table.printer.Say(trace.Because("table.line", trace.With{"line": trace.Number(span.Start.Line + table.printer.LineOffset)}))
	}
	table.places[span] = place
	return place
}

// textLines returns the lines that a log takes up. In a hover that is one.
func (table *table) textLines(log trace.Log) []string {
	switch {
	case table.marked.IsZero():
		return strings.Split(log.Text, "\n")
	case log.Span == table.marked:
		return []string{"▸ " + log.Text}
	}
	return []string{"  " + log.Text}
}

func (table *table) drawRow(columns []column, row, numberWidth int, differs bool) {
	mark, textStyle := " ", ""
	if differs {
		mark, textStyle = table.paint(yellow, "*"), yellow
	}
	start := fmt.Sprintf("%s %*d  ", mark, numberWidth, row+1)
	for line, more := 0, true; more; line++ {
		more = false
		for _, column := range columns {
			text, remark, remarkStyle := "", "", dim
			if line < len(column.lines[row]) {
				text, more = column.lines[row][line], more || line+1 < len(column.lines[row])
				if line == 0 {
					remark = column.remarks[row]
				}
				if column.variations[row] == compare.Racing {
					remarkStyle = purple
				}
			}
			start += table.cell(textStyle, text, column.textWidth+2) + table.cell(remarkStyle, remark, column.remarkWidth) + gutter
		}
		table.line(start)
		start = strings.Repeat(" ", numberWidth+len("*   "))
	}
}

// otherOrders lists what else a model can print, and the race behind each order.
func (table *table) otherOrders(view *compare.View, replay compare.Replay) []string {
	others, say, when := view.Orders[1:], table.printer.Say, explain.DecidingRaces(view, replay)
	if len(others) == 0 {
		return nil
	}
	lines := []string{table.paint(bold, say(trace.Because("table.other-orders", trace.With{"model": message.Model(view.Model)})))}
	for index := range min(len(others), listedOrders) {
		other := &others[index]
		lines = append(lines,
			"  "+table.paint(purple, say(explain.Departure(view.Usual(), other))),
			"    "+say(trace.Because("table.when", trace.With{"rare": trace.Flag(other.Rare), "when": when(other)})))
		switch ending := explain.Ending(view.Model, other); {
		case other.End == view.Usual().End:
		case ending.IsZero():
			lines = append(lines, "    "+say(trace.Because("table.then-finishes", nil)))
		default:
			lines = append(lines, "    "+say(trace.Because("table.then", trace.With{"ending": ending})))
		}
	}
	if view.Ranges != nil {
		return append(lines, "  "+say(trace.Because("table.unlisted", nil)))
	}
	if len(others) > listedOrders {
		lines = append(lines, "  "+say(trace.Because("table.more-orders", trace.With{"count": trace.Number(len(others) - listedOrders)})))
	}
	if !view.Exhaustive {
		lines = append(lines, "  "+say(trace.Because("table.search-stopped", trace.With{"count": trace.Number(view.Runs)})))
	}
	return lines
}
