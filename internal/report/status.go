package report

// Status says what happened to a program: Text for a status bar, and Detail for its tooltip.
type Status struct {
	Text   string
	Detail string
}

// Status sums up the program.
func (report *Report) Status() Status {
	return Status{Text: Count(len(report.Hints()), "log")}
}

// CombinedStatus sums up a document of any number of programs.
func CombinedStatus(reports []*Report) Status {
	if len(reports) == 1 {
		return reports[0].Status()
	}
	return Status{Text: Count(len(reports), "block")}
}
