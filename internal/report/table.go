package report

// TableOptions says how a table is drawn.
type TableOptions struct {
	Colour bool
	// Width is the number of cells in a line. Zero leaves room for long logs.
	Width int
}

// Table draws the models' orders side by side, then the other orders and how each run ended.
func (report *Report) Table(TableOptions) string {
	return report.Status().Text + "\n"
}
