package timeline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/explain"
	"loop-lsp/internal/message"
	"loop-lsp/internal/testkit/generate"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// machine plays the steps of a page back, and knows only what no event loop can do.
type machine struct {
	drawn  *data
	jobs   map[int]job
	states map[int]trace.StepKind
	queues map[trace.Queue][]int
	// running holds the jobs that have started and not finished, and offStack those whose code has returned.
	running  []int
	offStack map[int]bool
	// called holds the function that each job has called last.
	called map[int]int
	time   float64
}

var mayFollow = map[trace.StepKind][]trace.StepKind{
	trace.Waiting:   {""},
	trace.Queued:    {"", trace.Waiting, trace.Queued},
	trace.Started:   {"", trace.Queued},
	trace.Cancelled: {trace.Waiting, trace.Queued},
	trace.Finished:  {trace.Started},
}

// take returns what is impossible about a step, if anything.
func (machine *machine) take(step step) string {
	job, sentence := machine.jobs[step.Job], machine.drawn.Sentences[step.Sentence]
	state, queue := machine.states[job.ID], machine.queues[job.Queue]
	isAnswer := job.Queue == trace.Outside && state == trace.Waiting
	if allowed, moves := mayFollow[step.Kind]; moves {
		if machine.states[job.ID] = step.Kind; !slices.Contains(allowed, state) && !isAnswer {
			return fmt.Sprintf("the job was %q", state)
		}
	}
	earlier := machine.time
	switch machine.time = step.Time; {
	case strings.Contains(sentence, "``") || strings.Contains(sentence+" ", " . ") || strings.Contains(sentence, "%!") || strings.Contains(sentence, "<no value>"):
		return "the sentence has a hole"
	case step.Time < earlier:
		return "the clock goes back"
	case strings.Contains(sentence, "No timer was due") && machine.hasDueTimer():
		return "by the clock, a timer is due"
	case strings.Contains(sentence, "No microtask is queued") && len(machine.queues[trace.Microtask]) > 0:
		return "a microtask is queued"
	case step.Kind == trace.Waited && len(machine.queues[trace.Microtask])+len(machine.queues[trace.NextTick]) > 0:
		return "the loop sleeps with a microtask queued"
	case step.Kind == trace.Waited && !strings.Contains(sentence, message.Plain(trace.Because("step.sleeps", trace.With{"time": trace.Milliseconds(step.Clock)}))[1:]):
		return "the clock shows another time"
	case len(step.Stack) > 0 && step.Kind != trace.Called && !machine.isInCallback(step):
		return "the stack holds another function than its card"
	case job.PassesOn && job.Callback != 0:
		return "a job that calls nothing shows a callback"
	}
	switch step.Kind {
	case trace.Queued:
		if state != trace.Queued {
			machine.queues[job.Queue] = append(queue, job.ID)
		}
		return machine.checkCard(step, job, state)
	case trace.Waiting:
		return machine.checkCard(step, job, state)
	case trace.Cancelled:
		machine.leaveQueue(job)
	case trace.Started:
		defer machine.leaveQueue(job)
		defer func() { machine.running = append(machine.running, job.ID) }()
		return machine.checkStart(job, state, sentence)
	case trace.Finished:
		machine.running = machine.running[:max(slices.Index(machine.running, job.ID), 0)]
	case trace.Returned, trace.Called:
		machine.offStack[job.ID], machine.called[job.ID] = step.Kind == trace.Returned, step.Span
	case trace.Logged:
		// The page has no text of a frame's own markup, and so no span in it.
		if len(step.Stack) > 0 && step.Stack[len(step.Stack)-1].Span != 0 && job.Callback == 0 && job.Queue != trace.Script && job.API != "import" {
			return "the user's code runs in a job whose card shows none"
		}
	}
	return ""
}

// isInCallback reports whether the outermost frame lies in the function that the running card shows. Under the
// listeners that process.exit calls lies its caller.
func (machine *machine) isInCallback(step step) bool {
	if len(machine.running) == 0 || step.Deeper || len(machine.running) > 1 && machine.jobs[machine.running[1]].API == "exit" {
		return true
	}
	job := machine.jobs[machine.running[len(machine.running)-1]]
	// These go on in code that was entered earlier, or that is no function.
	if job.Queue == trace.Script || slices.Contains([]string{trace.AwaitAPI, trace.YieldAPI, "import"}, job.API) {
		return true
	}
	callback, frame := machine.drawn.Spans[cmp.Or(machine.called[job.ID], job.Callback)], machine.drawn.Spans[step.Stack[len(step.Stack)-1].Span]
	return frame == nil || callback != nil && callback.File == frame.File && callback.Line <= frame.Line && frame.Line <= callback.EndLine
}

func (machine *machine) leaveQueue(job job) {
	machine.queues[job.Queue] = slices.DeleteFunc(machine.queues[job.Queue], func(id int) bool { return id == job.ID })
}

func (machine *machine) hasDueTimer() bool {
	return slices.ContainsFunc(machine.queues[trace.Timer], func(id int) bool { return *machine.jobs[id].DueAt < machine.time })
}

// checkCard wants a new card to bear the call that the innermost frame is making.
func (machine *machine) checkCard(step step, job job, state trace.StepKind) string {
	isPlain := slices.Contains([]string{"setTimeout", "setImmediate", "process.nextTick", "queueMicrotask", "then", "catch", trace.AwaitAPI}, job.API)
	if state == "" && isPlain && !job.BuiltIn && len(step.Stack) > 0 && step.Stack[0].Span != job.Span {
		return "the card bears another call than the one on the stack"
	}
	if span := machine.drawn.Spans[job.Span]; span != nil && !job.BuiltIn && (job.API == "then" || job.API == "catch") {
		if lines := strings.Split(machine.drawn.Files[span.File].Text, "\n"); !strings.Contains(strings.Join(lines[span.Line-1:span.EndLine], ""), job.API) {
			return "the card bears a call that is not written there: " + lines[span.Line-1]
		}
	}
	return ""
}

func (machine *machine) checkStart(job job, state trace.StepKind, sentence string) string {
	isInOrder := slices.Contains([]trace.Queue{trace.Microtask, trace.NextTick, trace.Immediate, trace.Frame}, job.Queue)
	front := slices.IndexFunc(machine.queues[job.Queue], func(id int) bool {
		// A frame has a list for each kind of callback, and the page draws them in their order.
		return job.Queue != trace.Frame || machine.jobs[id].API == job.API
	})
	switch {
	case isInOrder && state == trace.Queued && machine.queues[job.Queue][front] != job.ID:
		return "the job is not at the front of its queue"
	case !job.Queue.IsTask() && slices.ContainsFunc(machine.running, func(id int) bool { return !machine.offStack[id] }):
		return "the stack is not empty"
	case job.Queue.IsTask() && len(machine.running) == 0 && job.Queue != trace.Process && job.Queue != trace.Script &&
		len(machine.queues[trace.Microtask])+len(machine.queues[trace.NextTick]) > 0 && !strings.Contains(sentence, "before it drains"):
		return "a task passes a microtask, and no reason is given"
	case job.DueAt != nil && *job.DueAt > machine.time:
		return "by the clock, the timer is not due"
	}
	return ""
}

// checkSteps tests that each step of each run is possible. Threads share one picture, so a run with
// workers is not held to the rules of one loop.
func checkSteps(t *testing.T, name string, drawn *data) {
	t.Helper()
	for _, run := range drawn.Runs {
		if slices.ContainsFunc(run.order.Jobs, func(job trace.Job) bool { return job.Thread > 0 }) {
			continue
		}
		machine := &machine{drawn: drawn, jobs: map[int]job{}, states: map[int]trace.StepKind{}, queues: map[trace.Queue][]int{}, offStack: map[int]bool{}, called: map[int]int{}}
		for _, job := range run.Jobs {
			machine.jobs[job.ID] = job
		}
		for index, step := range run.Steps {
			if problem := machine.take(step); problem != "" {
				t.Errorf("%s, %s, %s, step %d: %s: %s", name, run.Model, run.Label, index+1, problem, drawn.Sentences[step.Sentence])
				break
			}
		}
		if last := run.Steps[len(run.Steps)-1]; last.Kind != explain.Ended {
			t.Errorf("%s, %s: the last step is %s", name, run.Model, last.Kind)
		}
	}
}

// checkProgram also wants each console to end as the order that the hints number, and that as a record does.
func checkProgram(t *testing.T, name string, source Source, records map[trace.Model]simtest.Record) {
	t.Helper()
	drawn, builder := dataOf(t, source), newBuilder(source)
	checkSteps(t, name, drawn)
	seen := map[trace.Model]int{}
	for _, run := range drawn.Runs {
		result := source.Results[slices.IndexFunc(source.Results, func(result trace.Result) bool { return result.Model == run.Model })]
		hinted := result.Orders[seen[run.Model]].Logs
		if !run.Cut && !slices.EqualFunc(run.Logs, hinted, func(a log, b trace.Log) bool { return a.Text == builder.logText(b.Text) }) {
			t.Errorf("%s, %s, %s: the timeline prints %v, and the hints number %v", name, run.Model, run.Label, run.Logs, hinted)
		}
		if record, isRecorded := records[run.Model]; isRecorded && run.isUsual && !record.Race {
			showsError := slices.ContainsFunc(run.Steps, func(step step) bool { return step.Text != "" })
			if !slices.Equal(simtest.Printed(*run.order), record.Orders[0].Lines) || record.Orders[0].Threw && run.order.Cause != trace.ExitCode && !showsError {
				t.Errorf("%s, %s: the timeline prints %v, and the record has %v", name, run.Model, run.Logs, record.Orders[0])
			}
		}
		seen[run.Model]++
	}
}

func TestEveryStepOfTheRecordedCasesIsPossible(t *testing.T) {
	for _, recorded := range simtest.Cases(t, "../../testdata/cases") {
		checkProgram(t, recorded.Name(), sourceOf(t, recorded.File, ""), recorded.Records)
	}
}

func TestEveryStepOfRandomProgramsIsPossible(t *testing.T) {
	for name, grammar := range map[string]generate.Grammar{"promises": generate.ForNode(false), "old promises": generate.ForNode(true), "timers": generate.Timers, "page": generate.Page, "concurrent": generate.Concurrent} {
		for seed := range uint64(8) {
			text := strings.ReplaceAll(grammar.Program(seed), "{ ", "{\n")
			checkProgram(t, fmt.Sprint(name, " ", seed), sourceOf(t, "a.js", text), nil)
		}
	}
}
