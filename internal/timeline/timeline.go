// Package timeline makes the page that steps through a program's run. The page is one file that
// loads nothing: its script, its style and the trace are all inside it.
//
// Hints need only a run's logs, so the jobs and steps are recorded here, by replaying each order.
// The reasons are package explain's. The page's own script only draws, and knows no rule of any loop.
package timeline

import (
	"encoding/json"
	"errors"
	"slices"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/explain"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// A model's later orders are left out once it has this many, or this many steps.
const (
	maxOrders     = 8
	maxModelSteps = trace.MaxSteps
)

// maxEndlessSteps cuts a run that never ends sooner than others, since it only repeats itself.
const maxEndlessSteps = 10_000

// Source is a program that has been simulated, and the means to run it again.
type Source struct {
	Program document.Program
	Results []trace.Result
	Replay  compare.Replay
	// Files gives the text of the files that the program imports.
	Files    trace.Files
	Language message.Language
	// Subject is set when the results are those of a call of a function.
	Subject *explain.Subject
}

// Page is a finished timeline.
type Page struct {
	HTML string `json:"html"`
	// Data is the JSON inside the page. An editor's panel sends it to a page that is already open.
	Data string `json:"data"`
	// Files names the files whose text the page holds, from the program's folder.
	Files []string `json:"-"`
}

// New replays a program and draws its timeline.
func New(source Source) (Page, error) {
	drawn, err := newData(source)
	if err != nil {
		return Page{}, err
	}
	// Marshal escapes <, > and &, so no text of the program's can end the element that holds it.
	encoded, err := json.Marshal(drawn)
	if err != nil {
		return Page{}, err
	}
	html, err := fill(string(encoded), message.Printer{Language: source.Language}.Say(trace.Because("page.needs-script", nil)))
	page := Page{HTML: html, Data: string(encoded)}
	for _, file := range drawn.Files {
		page.Files = append(page.Files, file.Name)
	}
	return page, err
}

func newData(source Source) (*data, error) {
	comparison := compare.New(source.Program, source.Results)
	builder := newBuilder(source)
	if problem := comparison.SyntaxError(); problem != nil {
		line := trace.Number(source.Program.ToDocument(problem.Span.Start).Line)
		return nil, builder.failure(trace.Because("timeline.syntax-error", trace.With{"line": line, "problem": problem.Reason}))
	}
	for _, view := range comparison.Views {
		if err := builder.addRuns(view, source.Replay); err != nil {
			return nil, err
		}
	}
	if len(builder.Runs) == 0 {
		return nil, builder.failure(trace.Because("timeline.no-model", nil))
	}
	builder.compareRuns()
	builder.chooseOpening()
	return &builder.data, nil
}

func (builder *builder) failure(reason trace.Reason) error {
	return errors.New(builder.printer.Say(reason))
}

// addRuns replays the orders of one model.
func (builder *builder) addRuns(view *compare.View, replay compare.Replay) error {
	result := &view.Result
	var runs []run
	steps := 0
	for index := 0; index < min(len(result.Orders), maxOrders) && steps < maxModelSteps; index++ {
		replayed, err := replay(result.Model, trace.AutomaticKind, trace.Steps, result.Orders[index].Choices)
		if err != nil {
			return err
		}
		if len(replayed.Orders) == 0 {
			return builder.failure(trace.Because("timeline.changed", nil))
		}
		order := &replayed.Orders[0]
		if order.End == trace.Limit && len(order.Steps) > maxEndlessSteps {
			order.Steps, order.StepsCut = order.Steps[:maxEndlessSteps], true
		}
		next := builder.draw(order, explain.Steps(builder.printer.Path, result.Model, order))
		next.Model, next.Label = result.Model, builder.printer.Say(explain.OrderLabel(result, index))
		next.kind, next.isUsual = result.ModuleKind, index == 0
		next.Hinted = view.Dropped == compare.NotDropped
		if result.ModuleKind != trace.AutomaticKind {
			next.ModuleKind = builder.printer.Say(explain.Kind(result.Model, result.ModuleKind))
		}
		runs, steps = append(runs, next), steps+len(order.Steps)
	}
	for index := range runs {
		when := explain.DecidingRace(runs[0].replayed(), runs[index].replayed(), &result.Orders[index])
		for _, note := range explain.OrderNotes(result, index, len(runs), when, builder.subject) {
			runs[index].Notes = append(runs[index].Notes, builder.withoutFolder(builder.printer.Say(note)))
		}
	}
	if len(runs) > 0 {
		builder.Runs, builder.Models = append(builder.Runs, runs...), append(builder.Models, builder.model(view.Model))
	}
	return nil
}

// neverParts stands for two runs that print the same, as far as the page shows them.
const neverParts = -1

func (builder *builder) compareRuns() {
	for index := range builder.Runs {
		this := &builder.Runs[index]
		this.Partings, this.Differences = slices.Repeat([]int{neverParts}, len(builder.Runs)), make([]string, len(builder.Runs))
		for otherIndex, that := range builder.Runs[:index] {
			log, parts := this.parting(&that)
			if !parts {
				continue
			}
			this.Partings[otherIndex], that.Partings[index] = log, log
			// The notes of any other order give its race.
			if this.isUsual && that.isUsual {
				why := builder.withoutFolder(builder.stepPrinter.Say(explain.Divergence(that.replayed(), this.replayed(), log)))
				this.Differences[otherIndex], that.Differences[index] = why, why
			}
		}
	}
}

func (run *run) replayed() explain.Run {
	return explain.Run{Model: run.Model, Kind: run.kind, Order: run.order}
}

// parting returns the first log at which the consoles of two runs differ, be it only in its text.
func (run *run) parting(other *run) (int, bool) {
	log, parts := compare.Parting(run.order, other.order)
	for index := range min(len(run.Logs), len(other.Logs)) {
		if (!parts || index < log) && run.Logs[index].Text != other.Logs[index].Text {
			return index, true
		}
	}
	return log, parts && run.shows(log) && other.shows(log)
}

// shows reports whether the steps go as far as a log, or as far as the end that takes its place.
func (run *run) shows(log int) bool { return log < len(run.Logs) || !run.Cut }

// chooseOpening starts with the first model that the hints speak of, beside one that differs from it.
func (drawn *data) chooseOpening() {
	var usual []int
	for index, run := range drawn.Runs {
		if run.Hinted && (index == 0 || drawn.Runs[index-1].Model != run.Model) {
			usual = append(usual, index)
		}
	}
	if len(usual) == 0 {
		// No model got far. One without a page has usually come closest to saying why.
		usual = []int{max(0, slices.IndexFunc(drawn.Runs, func(run run) bool { return !run.Model.RunsPages() }))}
	}
	drawn.Opening = usual[:1]
	for _, other := range usual[1:] {
		// A variant is a footnote, which a reader asks for.
		first := &drawn.Runs[usual[0]]
		// Two texts may differ only by a time or by how a host formats a value.
		_, isReordered := compare.Parting(first.order, drawn.Runs[other].order)
		if drawn.Runs[other].Model.Baseline == "" && first.Partings[other] != neverParts && (isReordered || first.Differences[other] != "") {
			drawn.Opening = []int{usual[0], other}
			return
		}
	}
}
