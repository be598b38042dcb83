package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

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
	output strings.Builder
}

// column is one model's usual order, cut to fit.
type column struct {
	view *view
	// lines holds the lines of each log's text, and remarks its place and queue.
	lines                  [][]string
	remarks                []string
	variations             []variation
	textWidth, remarkWidth int
}

// Table draws the models' orders side by side, then the other orders and how each run ended.
func (report *Report) Table(options TableOptions) string {
	table := &table{wording: report.plain(), TableOptions: options}
	views := report.distinctViews()
	var notes []string
	if len(views) > 0 {
		notes = table.drawRows(views)
	}
	if len(views) < len(report.shown) {
		notes = append(notes, "Node 10 prints the same order as Node.")
	}
	notes = append(notes, table.modelNotes()...)
	for _, assumption := range table.assumptionNotes(everyLog) {
		notes = append(notes, "Assumed: "+assumption)
	}
	for _, view := range views {
		table.paragraph(table.otherOrders(view))
	}
	table.paragraph(notes)
	return table.output.String()
}

// distinctViews returns the shown models, without Node 10 if it does as Node does.
func (report *Report) distinctViews() []*view {
	return slices.DeleteFunc(slices.Clone(report.shown), func(view *view) bool {
		return report.isFootnote(view) && view.agreesWith(report.view(trace.Node))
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

// drawRows draws the usual orders, and returns the notes that they need.
func (table *table) drawRows(views []*view) (notes []string) {
	rows, longest := 0, 0
	for _, view := range views {
		count := len(view.usual().Logs)
		longest = max(longest, count)
		if view.usual().End == trace.Limit {
			count = min(count, endlessRows)
		}
		rows = max(rows, count)
	}
	if rows == 0 {
		return []string{"Nothing is printed."}
	}
	numberWidth := len(strconv.Itoa(rows))
	room := (cmp.Or(table.Width, defaultWidth) - numberWidth - len("*   ") + len(gutter)) / len(views)
	columns := make([]column, len(views))
	heading := fmt.Sprintf("  %*s  ", numberWidth, "#")
	for index, view := range views {
		columns[index] = table.layOut(view, rows, room-len(gutter))
		heading += table.cell(bold, string(view.Model), columns[index].textWidth+2+columns[index].remarkWidth) + gutter
	}
	table.line(heading)
	differing := differingRows(views, rows)
	for row := range rows {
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

func (table *table) layOut(view *view, rows, room int) column {
	const narrowest = 12
	column := column{view: view, variations: view.variations(), textWidth: len(view.Model)}
	logs := view.usual().Logs[:min(rows, len(view.usual().Logs))]
	for index, log := range logs {
		remark := string(log.Queue) + [...]string{steady: "", unsure: " ?", racing: " race"}[column.variations[index]]
		if !log.Span.IsZero() {
			remark = strings.Replace(table.place(log.Span), "line ", "L", 1) + " " + remark
		}
		column.remarks = append(column.remarks, remark)
		column.remarkWidth = max(column.remarkWidth, uniseg.StringWidth(remark))
	}
	for _, log := range logs {
		lines := strings.Split(log.Text, "\n")
		for index, line := range lines {
			lines[index] = Shorten(line, max(narrowest, room-2-column.remarkWidth))
			column.textWidth = max(column.textWidth, uniseg.StringWidth(lines[index]))
		}
		column.lines = append(column.lines, lines)
	}
	return column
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
			if row < len(column.lines) && line < len(column.lines[row]) {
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
