package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// TableOptions says how a table is drawn.
type TableOptions struct {
	Colour bool
	// Width is the number of cells in a line. Zero leaves room for long logs.
	Width int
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

// table draws a report for a terminal.
//
//	   #  browser                 node
//	   1  start    L1 sync        start    L1 sync
//	*  2  promise  L4 microtask   timeout  L2 timer race
type table struct {
	wording
	TableOptions
	// marked is the call whose logs are pointed at, if any.
	marked trace.Span
	// firstName stands in for the name of the first column.
	firstName string
	output    strings.Builder
}

// column is one model's usual order, cut to fit.
type column struct {
	// lines holds the lines of each log's text, and remarks its place and queue, by row.
	lines                  map[int][]string
	remarks                map[int]string
	variations             []variation
	textWidth, remarkWidth int
}

// Table draws the models' orders side by side, then the other orders and how each run ended.
func (report *Report) Table(options TableOptions) string {
	table := &table{wording: report.plain(), TableOptions: options}
	views := report.distinctViews()
	var notes []string
	if len(views) > 0 {
		notes = table.drawRows(views, 0, rowCount(views))
	}
	if len(views) < len(report.shown) && report.logCount() > 0 {
		notes = append(notes, "Node 10 prints the same order as Node.")
	}
	notes = append(notes, table.modelNotes(report.views)...)
	for _, assumption := range table.assumptionNotes(everyLog) {
		notes = append(notes, "Assumed: "+assumption)
	}
	for _, view := range views {
		table.paragraph(table.otherOrders(view))
	}
	table.paragraph(notes)
	return table.output.String()
}

// markedTable draws the usual orders for a hover, with a call's logs pointed at. Of a long order it
// draws the part around the first of them.
func (report *Report) markedTable(call trace.Span) string {
	const width, rows = 66, 30
	table := &table{wording: report.plain(), TableOptions: TableOptions{Width: width}, marked: call}
	views := report.distinctViews()
	if len(views) > 1 && views[0].Model == model.Browser && !report.isFootnote(views[1]) && views[0].agreesWith(views[1]) {
		views, table.firstName = views[1:], "both"
	}
	end, first := rowCount(views), 0
	for _, view := range slices.Backward(views) {
		if index := slices.IndexFunc(view.usual().Logs, func(log trace.Log) bool { return log.Span == call }); index >= 0 {
			first = index
		}
	}
	end = max(end, first+1)
	start := max(0, min(first-rows/3, end-rows))
	table.drawRows(views, start, min(end, start+rows))
	return table.output.String()
}

// distinctViews returns the shown models, without Node 10 if it does as Node does.
func (report *Report) distinctViews() []*view {
	return slices.DeleteFunc(slices.Clone(report.shown), func(view *view) bool {
		return report.isFootnote(view) && view.agreesWith(report.view(model.Node))
	})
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
func rowCount(views []*view) int {
	rows := 0
	for _, view := range views {
		count := len(view.usual().Logs)
		if view.usual().End == trace.Limit {
			count = min(count, endlessRows)
		}
		rows = max(rows, count)
	}
	return rows
}

// drawRows draws the usual orders from one row up to another, and returns the notes that they need.
func (table *table) drawRows(views []*view, start, rows int) (notes []string) {
	longest := 0
	for _, view := range views {
		longest = max(longest, len(view.usual().Logs))
	}
	if longest == 0 && slices.ContainsFunc(views, func(view *view) bool { return IsCut(view.usual()) }) {
		return []string{"The simulation stops before the first log."}
	}
	if longest == 0 {
		return []string{"Nothing is printed."}
	}
	numberWidth := len(strconv.Itoa(rows))
	room := (cmp.Or(table.Width, defaultWidth) - numberWidth - len("*   ") + len(gutter)) / len(views)
	columns := make([]column, len(views))
	heading := fmt.Sprintf("  %*s  ", numberWidth, "#")
	for index, view := range views {
		columns[index] = table.layOut(view, start, rows, room-len(gutter))
		name := view.Model.Name
		if index == 0 {
			name = cmp.Or(table.firstName, name)
		}
		heading += table.cell(bold, table.textLines(trace.Log{Text: name})[0], columns[index].textWidth+2+columns[index].remarkWidth) + gutter
	}
	table.line(heading)
	differing := differingRows(views, rows)
	if start > 0 {
		table.line(fmt.Sprintf("  … %d before", start))
	}
	for row := start; row < rows; row++ {
		table.drawRow(columns, row, numberWidth, differing[row])
	}
	if longest > rows {
		table.line(fmt.Sprintf("  … and %d more", longest-rows))
	}
	if slices.Contains(differing, true) {
		notes = append(notes, table.paint(yellow, "*")+" The runtimes differ here.")
	}
	return notes
}

func (table *table) layOut(view *view, start, rows, room int) column {
	const narrowest, roomForRemarks = 12, 32
	column := column{lines: map[int][]string{}, remarks: map[int]string{}, variations: view.variations(), textWidth: len(view.Model.Name)}
	logs := view.usual().Logs
	rows = min(rows, len(logs))
	for row := start; row < rows; row++ {
		remark := [...]string{steady: "", unsure: " ?", racing: " race"}[column.variations[row]]
		if room >= roomForRemarks {
			remark = " " + string(logs[row].Queue) + remark
		}
		if !logs[row].Span.IsZero() {
			remark = strings.Replace(table.place(logs[row].Span), "line ", "L", 1) + remark
		}
		column.remarks[row] = strings.TrimSpace(remark)
		column.remarkWidth = max(column.remarkWidth, uniseg.StringWidth(column.remarks[row]))
	}
	for row := start; row < rows; row++ {
		lines := table.textLines(logs[row])
		for index, line := range lines {
			lines[index] = message.Shorten(line, max(narrowest, room-2-column.remarkWidth))
			column.textWidth = max(column.textWidth, uniseg.StringWidth(lines[index]))
		}
		column.lines[row] = lines
	}
	return column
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

// differingRows marks the rows at which the usual orders print different logs.
func differingRows(views []*view, rows int) []bool {
	differing := make([]bool, rows)
	first := views[0].usual()
	for _, view := range views[1:] {
		other := view.usual()
		pairs := pairLogs(first.Logs, other.Logs)
		for row := range differing {
			if row < len(pairs) {
				differing[row] = differing[row] || isMoved(row, pairs[row], other)
			} else {
				differing[row] = differing[row] || row < len(other.Logs) && !IsCut(first)
			}
		}
	}
	return differing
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
				if column.variations[row] == racing {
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
func (table *table) otherOrders(view *view) []string {
	others := view.Orders[1:]
	var lines []string
	if len(others) > 0 {
		lines = append(lines, table.paint(bold, capitalise(Name(view.Model))+" can also print"))
	}
	for index := range min(len(others), listedOrders) {
		other := &others[index]
		often := "when "
		if other.Rare {
			often = "rarely, when "
		}
		lines = append(lines, "  "+table.paint(purple, table.excerpt(view.usual(), other)), "    "+often+table.raceReason(other)+".")
		if other.End != view.usual().End {
			lines = append(lines, "    Then "+cmp.Or(table.endNote(view.Model, other), "the program finishes."))
		}
	}
	if len(others) > listedOrders {
		lines = append(lines, "  … and "+Count(len(others)-listedOrders, "more order")+".")
	}
	if !view.Exhaustive && len(view.Orders) > 1 {
		lines = append(lines, fmt.Sprintf("  There may be others: the search stopped after %s.", Count(view.Runs, "run")))
	}
	return lines
}
