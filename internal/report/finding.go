package report

import (
	"fmt"
	"slices"

	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// Code names a kind of finding. Each has a setting that silences it.
type Code string

// The codes.
const (
	RaceCode       Code = "race"
	StarvationCode Code = "starvation"
	FatalErrorCode Code = "fatal-error"
	ClaimCode      Code = "claim"
	DirectiveCode  Code = "directive"
	MixedHostsCode Code = "mixed-hosts"
)

// Severity says how much a finding matters. The numbers are those that LSP uses.
type Severity int

// The severities.
const (
	Warning     Severity = 2
	Information Severity = 3
)

// Finding is a diagnostic. Its span is in the entry file, and related spans may be in others.
type Finding struct {
	Code     Code
	Severity Severity
	Span     trace.Span
	Message  string
	Related  []Related
}

// Related is another place that a finding is about.
type Related struct {
	Span    trace.Span
	Message string
}

// Findings returns the diagnostics of the program, of every code but ClaimCode, in the order of
// the text. None rests on an assumption or a rare order.
func (report *Report) Findings() []Finding {
	findings := slices.Concat(report.raceFindings(), report.starvation(), report.fatalError(), report.directives(), report.hostMix())
	findings = slices.DeleteFunc(findings, func(finding Finding) bool { return !report.isInEntry(finding.Span) })
	for index := range findings {
		findings[index].Related = slices.DeleteFunc(findings[index].Related, func(related Related) bool { return related.Span.IsZero() })
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return a.Span.Start.Compare(b.Span.Start) })
	return findings
}

// logRace is a point at which two orders of one model part.
type logRace struct {
	models       []trace.Model
	usual, other *trace.Order
	// first is what one order prints there, and second what the other does, if anything.
	first  trace.Log
	second *trace.Log
}

// races returns one race for each call at which orders part.
func (report *Report) races() []logRace {
	var races []logRace
	for _, view := range report.mainViews() {
		for _, other := range view.commonOrders()[1:] {
			race, found := report.raceBetween(view.usual(), other)
			if !found {
				continue
			}
			index := slices.IndexFunc(races, func(known logRace) bool { return known.first.Span == race.first.Span })
			if index < 0 {
				index, races = len(races), append(races, race)
			}
			if !slices.Contains(races[index].models, view.Model) {
				races[index].models = append(races[index].models, view.Model)
			}
		}
	}
	return races
}

func (report *Report) raceBetween(usual, other *trace.Order) (logRace, bool) {
	index, parts := parting(usual, other)
	race := logRace{usual: usual, other: other}
	switch {
	case !parts:
	case index == len(usual.Logs):
		race.first = other.Logs[index]
	case index == len(other.Logs):
		race.first = usual.Logs[index]
	default:
		// The race belongs to the log that is written first, whichever side a model usually takes.
		first, second := usual.Logs[index], other.Logs[index]
		if report.isInEntry(second.Span) && (!report.isInEntry(first.Span) || second.Span.Start.Compare(first.Span.Start) < 0) {
			first, second = second, first
		}
		race.first, race.second = first, &second
	}
	return race, parts
}

func (report *Report) raceFindings() []Finding {
	wording := report.plain()
	var findings []Finding
	for _, race := range report.races() {
		if len(race.usual.Assumptions)+len(race.other.Assumptions) > 0 {
			continue
		}
		finding := Finding{Code: RaceCode, Severity: Information, Span: race.first.Span}
		what := wording.quote(race.first.Text) + " is printed on some runs only"
		if race.second != nil {
			what = fmt.Sprintf("either %s or %s can come first", wording.quote(race.first.Text), wording.log(*race.second))
			finding.Related = []Related{{race.second.Span, "The log that it races."}}
		}
		finding.Message = fmt.Sprintf("Race in %s: %s. The output changes when %s.", Names(race.models), what, wording.raceReason(race.other))
		if len(race.other.Races) > 0 {
			for _, contender := range []trace.Contender{race.other.Races[0].First, race.other.Races[0].Second} {
				finding.Related = append(finding.Related, Related{contender.Span, message.Escape(contender.API) + " schedules one side of the race."})
			}
		}
		findings = append(findings, finding)
	}
	return findings
}

// alwaysEnds reports whether every order ends for one of the causes, with nothing assumed.
func (view *view) alwaysEnds(causes ...trace.Cause) bool {
	return !slices.ContainsFunc(view.Orders, func(order trace.Order) bool {
		return !slices.Contains(causes, order.Cause) || len(order.Assumptions) > 0 || order.ForeignAPI != ""
	})
}

// unprinted points at the calls that never print in a model.
func (report *Report) unprinted(view *view, message string) []Related {
	const most = 5
	var related []Related
	for _, call := range report.placedCalls() {
		if len(related) < most && !view.placements[call].prints() {
			related = append(related, Related{call, message})
		}
	}
	return related
}

func (report *Report) starvation() []Finding {
	var starved []*view
	var models []trace.Model
	for _, view := range report.mainViews() {
		if view.alwaysEnds(trace.StarvedLoop) {
			starved, models = append(starved, view), append(models, view.Model)
		}
	}
	if len(starved) == 0 {
		return nil
	}
	return []Finding{{
		Code: StarvationCode, Severity: Warning, Span: starved[0].usual().Span,
		Message: fmt.Sprintf("In %s, this starves the event loop: each callback queues another, and no timer, event or I/O callback runs until the queue is empty.", Names(models)),
		Related: report.unprinted(starved[0], "This log never gets its turn."),
	}}
}

// fatalError finds an error that Node dies of and the browser survives.
func (report *Report) fatalError() []Finding {
	views := report.mainViews()
	if len(views) < 2 || !views[1].alwaysEnds(trace.UncaughtError, trace.UnhandledRejection) {
		return nil
	}
	browser, node := views[0].usual(), views[1].usual()
	what := "unhandled rejection"
	if node.Cause == trace.UncaughtError {
		what = "uncaught error"
		// With nothing left to print, the error ends the program in the browser too.
		if len(browser.Logs) <= len(node.Logs) {
			return nil
		}
	}
	if len(browser.Assumptions) > 0 || browser.End == trace.Unmodelled {
		return nil
	}
	name := Name(views[1].Model)
	return []Finding{{
		Code: FatalErrorCode, Severity: Warning, Span: node.Span,
		Message: fmt.Sprintf("This %s ends %s, while the browser carries on: %s", what, name, report.plain().sentence(message.Plain(node.Reason))),
		Related: slices.DeleteFunc(report.unprinted(views[1], name+" exits before this log."), func(related Related) bool {
			return !views[0].placements[related.Span].prints()
		}),
	}}
}

func (report *Report) directives() []Finding {
	var findings []Finding
	for _, view := range report.views {
		for _, problem := range view.DirectiveProblems {
			if !slices.ContainsFunc(findings, func(known Finding) bool { return known.Span == problem.Span }) {
				findings = append(findings, Finding{Code: DirectiveCode, Severity: Warning, Span: problem.Span, Message: report.plain().sentence(message.Plain(problem.Reason))})
			}
		}
	}
	return findings
}

// hostMix says where each host stops in a program that needs APIs of both.
func (report *Report) hostMix() []Finding {
	views := report.mainViews()
	if !report.mixedHosts || len(views) < 2 {
		return nil
	}
	wording := report.plain()
	var findings []Finding
	for index, view := range views {
		otherView := views[1-index]
		own, other := view.foreignOrder(), otherView.foreignOrder()
		findings = append(findings, Finding{
			Code: MixedHostsCode, Severity: Warning, Span: own.ForeignSpan,
			Message: fmt.Sprintf("%s has no %s and throws here. %s has no %s%s, so neither runs the whole program.",
				capitalise(Name(view.Model)), message.Escape(own.ForeignAPI), capitalise(Name(otherView.Model)), message.Escape(other.ForeignAPI), wording.at(other.ForeignSpan)),
			Related: []Related{{other.ForeignSpan, capitalise(Name(otherView.Model)) + " throws here."}},
		})
	}
	return findings
}
