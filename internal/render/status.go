package render

import (
	"slices"
	"strings"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/explain"
	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// Status says what happened to a document: Text for a status bar, and Detail for its tooltip.
// Both are plain text.
type Status struct {
	Text   string
	Detail string
}

// Summary is what a status says of one program. It is small, and keeps nothing of the results.
type Summary struct {
	// LineOffset is the program's, and can be set again when the program moves in its document.
	LineOffset int

	path           string
	parts, details []trace.Reason
	// stop is the ending that best explains a run that did not finish.
	stop        trace.Ending
	logs, races int
	skipped     bool
}

// Summarise gathers the facts of a status.
func Summarise(comparison *compare.Comparison) Summary {
	summary := Summary{
		LineOffset: comparison.Program.LineOffset, path: comparison.Program.Path,
		logs: comparison.LogCount(), races: len(comparison.Races()), skipped: len(comparison.Shown) == 0,
	}
	switch problem := comparison.SyntaxError(); {
	case problem != nil:
		summary.parts = []trace.Reason{trace.Because("status.syntax-error", trace.With{"at": message.At(problem.Span)})}
		summary.details = []trace.Reason{problem.Reason}
		return summary
	case len(comparison.Views) == 0:
		summary.parts, summary.details = []trace.Reason{trace.Because("status.no-model", nil)}, []trace.Reason{trace.Because("status.only-pages", nil)}
		return summary
	}
	summary.stop = stop(comparison)
	if !summary.skipped {
		summary.parts = []trace.Reason{countLogs(summary.logs), countRaces(summary.races), difference(comparison)}
	} else if summary.stop.End == "" {
		summary.parts = []trace.Reason{trace.Because("status.stopped", nil)}
	}
	summary.details = append(outputs(comparison.Shown), explain.Caveats(comparison)...)
	return summary
}

// WithFunctions adds what came of calling a program's functions. Of a program that prints nothing by
// itself they are the whole story, and the import that stopped its own run is no news.
func (summary Summary) WithFunctions(functions []trace.Function, hints int, options HintOptions) Summary {
	const listed = 5
	count := trace.Count(len(functions))
	parts := []trace.Reason{trace.Because("function.count", trace.With{"count": count})}
	details := []trace.Reason{trace.Because("function.called", trace.With{"count": count})}
	unfinished := slices.DeleteFunc(slices.Clone(functions), func(function trace.Function) bool { return function.Unfinished.End == "" })
	switch {
	case hints > 0:
		parts = append(parts, trace.Because("function.hints", trace.With{"count": trace.Count(hints)}))
	case summary.logs > 0:
		return summary
	case len(unfinished) == 0 && !options.OnlyLogs:
		parts, details = append(parts, trace.Because("function.in-order", nil)), append(details, trace.Because("function.nothing-to-show", nil))
	}
	if len(unfinished) > 0 {
		parts = append(parts, trace.Because("function.unfinished-count", trace.With{"functions": trace.Count(len(unfinished))}))
	}
	for _, function := range unfinished[:min(len(unfinished), listed)] {
		details = append(details, explain.Unfinished(function))
	}
	if summary.logs == 0 {
		summary.parts, summary.details, summary.stop, summary.skipped = nil, nil, trace.Ending{}, false
	}
	summary.parts, summary.details = slices.Concat(summary.parts, parts), slices.Concat(summary.details, details)
	return summary
}

// WithoutFunctions adds why no function could be called, unless that is what stopped the program's own run.
func (summary Summary) WithoutFunctions(why trace.Reason, stop trace.Ending) Summary {
	if !why.IsZero() && !stop.Reason.Equal(summary.stop.Reason) {
		summary.details = append(slices.Clip(summary.details), trace.Because("function.cannot-call", trace.With{"why": why}))
	}
	return summary
}

func countLogs(count int) trace.Reason {
	if count == 0 {
		return trace.Because("status.no-logs", nil)
	}
	return trace.Because("status.logs", trace.With{"count": trace.Number(count)})
}

func countRaces(count int) trace.Reason {
	if count == 0 {
		return trace.Reason{}
	}
	return trace.Because("status.races", trace.With{"count": trace.Number(count)})
}

// outputs says how much each model prints, and nothing where that is only the status again.
func outputs(views []*compare.View) []trace.Reason {
	var reasons []trace.Reason
	isNews := false
	for _, view := range views {
		model, logs, orders := message.Model(view.Model), len(view.Usual().Logs), len(view.CommonOrders())
		isNews = isNews || orders > 1 || logs != len(views[0].Usual().Logs)
		switch {
		case view.Baseline != nil && logs == len(view.Baseline.Usual().Logs) && orders == len(view.Baseline.CommonOrders()):
		case orders > 1:
			reasons = append(reasons, trace.Because("status.prints-in-orders", trace.With{"model": model, "logs": countLogs(logs), "orders": trace.Number(orders), "incomplete": trace.Flag(!view.Exhaustive)}))
		default:
			reasons = append(reasons, trace.Because("status.prints", trace.With{"model": model, "logs": countLogs(logs)}))
		}
	}
	if isNews || len(views) == 0 {
		return reasons
	}
	return []trace.Reason{trace.Because("status.simulated", trace.With{"models": message.Models(compare.Models(views))})}
}

// difference says whether the models disagree.
func difference(comparison *compare.Comparison) trace.Reason {
	if comparison.MainModelsDiffer() {
		return trace.Because("status.runtimes-differ", nil)
	}
	variants := slices.DeleteFunc(comparison.Distinct(), func(view *compare.View) bool { return view.Baseline == nil })
	if len(variants) == 0 {
		return trace.Reason{}
	}
	return trace.Because("status.variants-differ", trace.With{"models": message.Models(compare.Models(variants)), "count": trace.Number(len(variants))})
}

// stop returns the ending that best explains a run that did not finish, or the zero one.
func stop(comparison *compare.Comparison) trace.Ending {
	views := comparison.Main()
	if len(views) == 0 {
		views = slices.Clone(comparison.Views)
	}
	slices.SortStableFunc(views, func(a, b *compare.View) int { return model.ByReach(a.Model, b.Model) })
	for _, view := range views {
		if len(view.Orders) > 0 && view.Dropped != compare.UsesForeignAPI && view.Usual().End != trace.Done {
			return view.Usual().Ending
		}
	}
	return trace.Ending{}
}

// StatusOf sums up a document of any number of programs: "7 logs · 1 race", "stopped: express is
// not modelled", "3 code blocks · 12 logs · 1 skipped".
func StatusOf(printer message.Printer, summaries ...Summary) Status {
	const listed = 20
	printer = message.Printer{Language: printer.Language}
	switch len(summaries) {
	case 0:
		return Status{Text: printer.Say(trace.Because("status.no-blocks", nil))}
	case 1:
		printer = summaries[0].within(printer)
		return Status{Text: summaries[0].text(printer), Detail: strings.Join(sayEach(printer, summaries[0].details), "\n")}
	}
	logs, races, skipped := 0, 0, 0
	var cutOff []Summary
	for _, summary := range summaries {
		switch logs, races = logs+summary.logs, races+summary.races; {
		case summary.stop.End == trace.Limit:
			cutOff = append(cutOff, summary)
		case summary.skipped:
			skipped++
		}
	}
	parts := []trace.Reason{trace.Because("status.blocks", trace.With{"count": trace.Number(len(summaries))}), countLogs(logs), countRaces(races)}
	if len(cutOff) > 0 {
		first := trace.Text(cutOff[0].within(printer).Say(cutOff[0].cause(printer)))
		parts = append(parts, trace.Because("status.blocks-stopped", trace.With{"blocks": trace.Number(len(cutOff)), "cause": first}))
	}
	if skipped > 0 {
		parts = append(parts, trace.Because("status.skipped", trace.With{"blocks": trace.Number(skipped)}))
	}
	// Of many blocks, those that were cut off must not be the ones left out.
	var details []string
	for index, summary := range summaries {
		if index < listed || summary.stop.End == trace.Limit && len(details) < 2*listed {
			printer, start := summary.within(printer), trace.Span{File: summary.path, Start: trace.Position{Line: 1}}
			details = append(details, printer.Say(trace.Because("status.block", trace.With{"place": start, "status": trace.Text(summary.text(printer))})))
		}
	}
	return Status{Text: printer.Say(statusLine(parts)), Detail: strings.Join(details, "\n")}
}

func (summary Summary) within(printer message.Printer) message.Printer {
	printer.Path, printer.LineOffset = summary.path, summary.LineOffset
	return printer
}

// limitNames gives a limit in a few words. The tooltip has its figures.
var limitNames = map[trace.Cause]trace.Reason{
	trace.EndlessLoop:     trace.Because("status.endless-loop", nil),
	trace.StarvedLoop:     trace.Because("status.starved-loop", nil),
	trace.EndlessInterval: trace.Because("status.endless-interval", nil),
	trace.EndlessTasks:    trace.Because("status.endless-tasks", nil),
	trace.DeepRecursion:   trace.Because("status.deep-recursion", nil),
	trace.TooMuchOutput:   trace.Because("status.too-much-output", nil),
	trace.TooMuchData:     trace.Because("status.too-much-data", nil),
	trace.TooMuchMemory:   trace.Because("status.too-much-memory", nil),
	trace.TooMuchTime:     trace.Because("status.too-much-time", nil),
}

// cause says why the run stopped, in as much as fits in a status bar. Its line is never cut off.
func (summary Summary) cause(printer message.Printer) trace.Reason {
	const width = 40
	reason, isNamed := limitNames[summary.stop.Cause]
	if !isNamed {
		reason = summary.stop.Reason
	}
	return explain.Cause(trace.Verbatim(message.Shorten(printer.Say(reason), width)), summary.stop.Span)
}

func (summary Summary) text(printer message.Printer) string {
	var stop trace.Reason
	switch summary.stop.End {
	case trace.Limit, trace.Unmodelled:
		stop = trace.Because("status.stopped-by", trace.With{"cause": summary.cause(printer)})
	case trace.Threw:
		stop = trace.Because("status.threw", trace.With{"cause": summary.cause(printer)})
	}
	return printer.Say(statusLine(append(slices.Clip(summary.parts), stop)))
}

func statusLine(parts []trace.Reason) trace.Reason {
	return message.Join(parts, func(most, last trace.Reason) trace.Reason {
		return trace.Because("status.parts", trace.With{"most": most, "last": last})
	})
}
