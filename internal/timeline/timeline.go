// Package timeline makes the page that steps through a program's run. The page is one file that
// loads nothing: its script, its style and the trace are all inside it.
//
// Hints need only a run's logs, so the jobs and steps are recorded here, by replaying each order.
// The sentences are package report's. The page's own script only draws, and knows no rule of any loop.
package timeline

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/report"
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
	Replay  report.Replay
	// Files gives the text of the files that the program imports.
	Files trace.Files
}

// Page is a finished timeline.
type Page struct {
	HTML string `json:"html"`
	// Data is the JSON inside the page. An editor's panel sends it to a page that is already open.
	Data string `json:"data"`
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
	html, err := render(string(encoded))
	return Page{HTML: html, Data: string(encoded)}, err
}

func newData(source Source) (*data, error) {
	summary := report.New(source.Results, report.OptionsFor(source.Program))
	if problem := summary.SyntaxError(); problem != nil {
		line := source.Program.ToDocument(problem.Span.Start).Line
		return nil, fmt.Errorf("syntax error on line %d: %s", line, message.Plain(problem.Reason))
	}
	builder := newBuilder(source.Program, source.Files)
	if source.Program.LineOffset > 0 {
		builder.Title += fmt.Sprintf(":%d", source.Program.LineOffset+1)
	}
	for _, model := range model.All() {
		index := slices.IndexFunc(source.Results, func(result trace.Result) bool { return result.Model == model })
		if index < 0 {
			continue
		}
		if err := builder.addRuns(summary, &source.Results[index], source.Replay); err != nil {
			return nil, err
		}
	}
	if len(builder.Runs) == 0 {
		return nil, errors.New("no model can run this program")
	}
	builder.compareRuns()
	builder.chooseOpening()
	return &builder.data, nil
}

// addRuns replays the orders of one model.
func (builder *builder) addRuns(summary *report.Report, result *trace.Result, replay report.Replay) error {
	var runs []run
	steps := 0
	for index := 0; index < min(len(result.Orders), maxOrders) && steps < maxModelSteps; index++ {
		replayed, err := replay(result.Model, trace.AutomaticKind, trace.Steps, result.Orders[index].Choices)
		if err != nil {
			return err
		}
		if len(replayed.Orders) == 0 {
			return errors.New("the program changed while it was being replayed")
		}
		order := &replayed.Orders[0]
		if order.End == trace.Limit && len(order.Steps) > maxEndlessSteps {
			order.Steps, order.StepsCut = order.Steps[:maxEndlessSteps], true
		}
		next := builder.draw(order, summary.Steps(result.Model, order))
		next.Model, next.Label = result.Model, report.OrderLabel(result, index)
		next.Hinted = slices.ContainsFunc(summary.Shown(), func(shown trace.Result) bool { return shown.Model == result.Model })
		if result.ModuleKind != trace.AutomaticKind {
			next.ModuleKind = report.KindName(result.Model, result.ModuleKind)
		}
		runs, steps = append(runs, next), steps+len(order.Steps)
	}
	for index := range runs {
		runs[index].Notes = summary.OrderNotes(result, index, len(runs))
	}
	builder.Runs = append(builder.Runs, runs...)
	return nil
}

// neverParts stands for two runs that print the same, as far as the page shows them.
const neverParts = -1

func (drawn *data) compareRuns() {
	for index := range drawn.Runs {
		drawn.Runs[index].Partings = slices.Repeat([]int{neverParts}, len(drawn.Runs))
		this := &drawn.Runs[index]
		for otherIndex, that := range drawn.Runs[:index] {
			log, parts := report.Parting(this.order, that.order)
			if parts && this.shows(log) && that.shows(log) {
				this.Partings[otherIndex], that.Partings[index] = log, log
			}
		}
	}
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
		// No model got far. Node's run comes closest to saying why.
		usual = []int{max(0, slices.IndexFunc(drawn.Runs, func(run run) bool { return run.Model == model.Node }))}
	}
	drawn.Opening = usual[:1]
	for _, other := range usual[1:] {
		// Node 10 is a footnote, which a reader asks for.
		if drawn.Runs[other].Model != model.Node10 && drawn.Runs[usual[0]].Partings[other] != neverParts {
			drawn.Opening = []int{usual[0], other}
		}
	}
}
