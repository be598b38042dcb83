package report

import (
	"slices"
	"strconv"
	"strings"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// Status says what happened to a program: Text for a status bar, and Detail for its tooltip.
// Both are plain text.
type Status struct {
	Text   string
	Detail string
}

// statusWidth is how much of a cause fits in a status bar.
const statusWidth = 48

// Status sums up the program: "7 logs · 1 race", "stopped: express is not modelled".
func (report *Report) Status() Status {
	wording := report.plain()
	if problem := report.SyntaxError(); problem != nil {
		return Status{Text: "syntax error" + wording.at(problem.Span), Detail: wording.sentence(message.Plain(problem.Reason))}
	}
	if len(report.views) == 0 {
		return Status{Text: "no model runs this file", Detail: "Only the browser model runs HTML."}
	}
	var parts, details []string
	if len(report.shown) > 0 {
		parts = append(parts, countOrNo(report.logCount(), "log"))
	}
	if races := len(report.races()); races > 0 {
		parts = append(parts, Count(races, "race"))
	}
	if difference := report.difference(); difference != "" {
		parts = append(parts, difference)
	}
	if stop := report.stop(); stop != "" {
		parts = append(parts, stop)
	}
	for _, view := range report.shown {
		detail := capitalise(Name(view.Model)) + " prints " + countOrNo(len(view.usual().Logs), "log")
		if orders := len(view.commonOrders()); orders > 1 {
			detail += ", in one of " + Count(orders, "order")
			if !view.Exhaustive {
				detail += " or more"
			}
		}
		details = append(details, detail+".")
	}
	details = append(details, wording.modelNotes(report.views)...)
	for _, assumption := range wording.assumptionNotes(everyLog) {
		details = append(details, "Assumed: "+assumption)
	}
	return Status{Text: strings.Join(parts, " · "), Detail: strings.Join(details, "\n")}
}

func countOrNo(number int, noun string) string {
	if number == 0 {
		return "no " + noun + "s"
	}
	return Count(number, noun)
}

// mainViews returns the shown models without Node 10, unless it stands in for Node.
func (report *Report) mainViews() []*view {
	return slices.DeleteFunc(slices.Clone(report.shown), report.isFootnote)
}

func (report *Report) logCount() int {
	count := 0
	for _, view := range report.mainViews() {
		count = max(count, len(view.usual().Logs))
	}
	return count
}

// difference says whether the models disagree.
func (report *Report) difference() string {
	views := report.mainViews()
	if len(views) > 1 {
		if _, differs := steadyParting(views[0], views[1]); differs {
			return "runtimes differ"
		}
	}
	if len(report.distinctViews()) > len(views) {
		return "Node 10 differs"
	}
	return ""
}

// stop gives the cause that best explains a run that did not finish.
func (report *Report) stop() string {
	views := report.mainViews()
	if len(views) == 0 {
		views = report.views
	}
	// Node comes first: where both stop, it has usually come further.
	for _, model := range []trace.Model{model.Node, model.Browser, model.Node10} {
		view := report.view(model)
		if !slices.Contains(views, view) || len(view.Orders) == 0 || view.dropped == usesForeignAPI {
			continue
		}
		switch usual := view.usual(); {
		case IsCut(usual):
			return "stopped: " + message.Shorten(message.Plain(usual.Reason), statusWidth)
		case usual.End == trace.Threw:
			return "threw: " + message.Shorten(message.Plain(usual.Reason), statusWidth)
		}
	}
	if len(report.shown) == 0 {
		return "stopped"
	}
	return ""
}

// CombinedStatus sums up a document of any number of programs: "3 blocks · 12 logs · 1 skipped".
func CombinedStatus(reports []*Report) Status {
	if len(reports) == 1 {
		return reports[0].Status()
	}
	const listed = 20
	logs, races, skipped := 0, 0, 0
	var details []string
	for _, report := range reports {
		logs += report.logCount()
		races += len(report.races())
		if len(report.shown) == 0 {
			skipped++
		}
		if len(details) < listed {
			start := trace.Span{File: report.options.Path, Start: trace.Position{Line: 1}}
			details = append(details, "Block at "+report.plain().place(start)+": "+report.Status().Text)
		}
	}
	parts := []string{countOrNo(len(reports), "code block")}
	if len(reports) > 0 {
		parts = append(parts, countOrNo(logs, "log"))
	}
	if races > 0 {
		parts = append(parts, Count(races, "race"))
	}
	if skipped > 0 {
		parts = append(parts, strconv.Itoa(skipped)+" skipped")
	}
	return Status{Text: strings.Join(parts, " · "), Detail: strings.Join(details, "\n")}
}
