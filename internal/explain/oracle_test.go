package explain

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"loop-lsp/internal/analysis"
	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/project"
	"loop-lsp/internal/sim"
	"loop-lsp/internal/testkit/generate"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// sample is a program that the reasons are tried on.
type sample struct {
	name    string
	program document.Program
	models  []trace.Model
}

var cache = analysis.NewCache()

func (sample sample) replay() compare.Replay {
	loader := cache.Loader(project.FindRoot(sample.program.Path))
	return func(model trace.Model, kind trace.ModuleKind, detail trace.Detail, choices []trace.Choice) (trace.Result, error) {
		request := sample.program.Request(model, kind)
		request.Detail, request.Choices = detail, choices
		return sim.Simulate(request, loader, nil), nil
	}
}

// written puts each statement on a line of its own, so that a line names one callback.
func written(name, text string, models ...trace.Model) sample {
	return sample{name, document.Programs("/project/a.js", "", strings.NewReplacer("{ ", "{\n", "; ", ";\n").Replace(text))[0], models}
}

func recordedCases(t *testing.T, folders string) (samples []sample) {
	t.Helper()
	for _, recorded := range simtest.Cases(t, "../../testdata/cases") {
		name := recorded.File
		if isWanted, _ := filepath.Match(folders, filepath.Base(filepath.Dir(name))); !isWanted {
			continue
		}
		path, _ := document.AbsolutePath(name)
		text, err := document.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		program := document.Programs(path, "", text)[0]
		samples = append(samples, sample{filepath.Base(name), program, slices.Collect(maps.Keys(recorded.Records))})
	}
	return samples
}

// leading returns the code of a reason's first sentence.
func leading(reason trace.Reason) string {
	for reason.Code == "general.sentences" {
		reason = reason.Arguments["most"].(trace.Reason)
	}
	return reason.Code
}

func TestTheLeadingRuleOfEachReasonIsBorneOutByTheSteps(t *testing.T) {
	samples := recordedCases(t, "*")
	for seed := range uint64(20) {
		samples = append(samples,
			written(fmt.Sprint("promises ", seed), generate.ForNode(false).Program(seed), model.Node),
			written(fmt.Sprint("old promises ", seed), generate.ForNode(true).Program(seed), model.Node10),
			written(fmt.Sprint("timers ", seed), generate.Timers.Program(seed), model.Node, model.Node10),
			written(fmt.Sprint("concurrent ", seed), generate.Concurrent.Program(seed), model.Browser, model.Node),
			written(fmt.Sprint("page ", seed), generate.Page.Program(seed), model.Browser))
	}
	checked, total := map[string]int{}, 0
	for _, sample := range samples {
		replay := sample.replay()
		for _, runtime := range sample.models {
			result, _ := replay(runtime, trace.AutomaticKind, trace.Steps, nil)
			// The steps of threads are interleaved, and have no one stack.
			if len(result.Orders) == 0 || result.Orders[0].StepsCut || slices.ContainsFunc(result.Orders[0].Jobs, func(job trace.Job) bool { return job.Thread > 0 }) {
				continue
			}
			story := story{runtime, result.ModuleKind, &result.Orders[0]}
			jobs := watch(story)
			for log := 1; log < len(jobs); log++ {
				a, b, reason := jobs[log-1], jobs[log], story.why(log-1, log, trace.Span{})
				holds := whatMustHold[leading(reason)]
				checked[leading(reason)]++
				total++
				if holds == nil || !slices.ContainsFunc(decidingPairs(a, b), func(pair [2]*moments) bool { return pair[0] != nil && pair[1] != nil && holds(pair[0], pair[1]) }) {
					t.Errorf("%s, %s: the steps do not bear out %s for %s: %s", sample.name, runtime, leading(reason), story.Logs[log].Text, message.Plain(reason))
				}
			}
		}
	}
	t.Logf("%d reasons, by %d of %d rules", total, len(checked), len(whatMustHold))
	if len(checked) < len(whatMustHold)*3/4 {
		t.Errorf("the programs bring up only %v", checked)
	}
}

// decidingPairs lists the jobs that a rule may be about. Unless two logs share a drain, those may be the
// tasks that they stem from.
func decidingPairs(a, b *moments) [][2]*moments {
	if a == nil || b == nil || a == b || inOneDrain(a, b) && !isTask(a.Job) {
		return [][2]*moments{{a, b}}
	}
	return [][2]*moments{{a, b}, {a.task, b}, {a, b.cause()}, {a.task, b.cause()}, {a.cause(), b.cause()}}
}

var citedLine = regexp.MustCompile(`\(line (\d+)\)`)

// statedRaces calls check with each race that a hover of the sample states, and with the two orders.
func statedRaces(sample sample, check func(where string, call trace.Span, lines []int, usual, other story)) {
	replay := sample.replay()
	for _, runtime := range sample.models {
		result, _ := replay(runtime, trace.AutomaticKind, trace.Orders, nil)
		comparison := compare.New(sample.program, []trace.Result{result})
		for _, view := range comparison.Shown {
			for _, span := range comparison.Calls() {
				moving := view.MovingOrders(span)
				for _, other := range moving[:min(len(moving), 3)] {
					clause := message.Printer{Path: sample.program.Path}.Say(NewCall(comparison, span, replay).movingRace(view, other))
					var lines []int
					for _, match := range citedLine.FindAllStringSubmatch(clause, -1) {
						line, _ := strconv.Atoi(match[1])
						lines = append(lines, line)
					}
					where := fmt.Sprintf("%s, %s, line %d, when %s", sample.name, runtime, span.Start.Line, clause)
					check(where, span, lines, tell(view, replay, trace.Steps), tellOrder(view, other, replay, trace.Steps))
				}
			}
		}
	}
}

func TestWhatAStatedRaceNamesDoesChangePlaces(t *testing.T) {
	samples, count := recordedCases(t, "*-races"), 0
	for seed := range uint64(20) {
		samples = append(samples, written(fmt.Sprint("timers ", seed), generate.Timers.Program(seed), model.Node, model.Node10))
	}
	for seed := range uint64(6) {
		samples = append(samples, written(fmt.Sprint("concurrent ", seed), generate.Concurrent.Program(seed), model.Browser, model.Node))
	}
	for _, sample := range samples {
		statedRaces(sample, func(where string, _ trace.Span, lines []int, usual, other story) {
			ran := func(story story) (jobs []trace.Contender) {
				for _, step := range story.Steps {
					if job := story.job(step.Job); step.Kind == trace.Started && slices.Contains(lines, job.Span.Start.Line) {
						jobs = append(jobs, trace.Contender{Span: job.Span, Delay: job.Delay})
					}
				}
				return jobs
			}
			if count++; len(slices.Compact(lines)) > 1 && slices.Equal(ran(usual), ran(other)) {
				t.Errorf("%s: these run in the same order as usual", where)
			}
		})
	}
	if t.Log(count, "races"); count < 100 {
		t.Errorf("only %d races were stated", count)
	}
}

func TestARaceInAnotherPartOfTheProgramIsNeverBlamed(t *testing.T) {
	count := 0
	for seed := range uint64(12) {
		// The second part starts when the first is long over.
		text := "setTimeout(() => console.log('a'));\nsetImmediate(() => console.log('b'));\nsetTimeout(() => {\n" + generate.Timers.Program(seed) + "}, 1000);"
		statedRaces(written(fmt.Sprint("timers ", seed), text, model.Node, model.Node10), func(where string, call trace.Span, lines []int, _, _ story) {
			if count++; slices.ContainsFunc(lines, func(line int) bool { return line > 2 != (call.Start.Line > 2) }) {
				t.Errorf("%s: that is the other part", where)
			}
		})
	}
	if t.Log(count, "races"); count < 100 {
		t.Errorf("only %d races were stated", count)
	}
}
