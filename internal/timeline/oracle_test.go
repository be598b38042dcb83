package timeline

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loop-lsp/internal/explain"
	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/generate"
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
	time     float64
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
		return machine.checkStart(job, state)
	case trace.Finished:
		machine.running = machine.running[:max(slices.Index(machine.running, job.ID), 0)]
	case trace.Returned, trace.Called:
		machine.offStack[job.ID] = step.Kind == trace.Returned
	case trace.Logged:
		if len(step.Stack) > 0 && job.Callback == 0 && job.Queue != trace.Script && job.API != "import" {
			return "the user's code runs in a job whose card shows none"
		}
	}
	return ""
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
	if state == "" && isPlain && len(step.Stack) > 0 && step.Stack[0].Span != job.Span {
		return "the card bears another call than the one on the stack"
	}
	return ""
}

func (machine *machine) checkStart(job job, state trace.StepKind) string {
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
		machine := &machine{drawn: drawn, jobs: map[int]job{}, states: map[int]trace.StepKind{}, queues: map[trace.Queue][]int{}, offStack: map[int]bool{}}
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

// checkProgram also wants each console to end as the order that the hints number, which other tests
// hold to the record.
func checkProgram(t *testing.T, name string, source Source) {
	t.Helper()
	drawn, builder := dataOf(t, source), newBuilder(source)
	checkSteps(t, name, drawn)
	seen := map[trace.Model]int{}
	for _, run := range drawn.Runs {
		result := source.Results[slices.IndexFunc(source.Results, func(result trace.Result) bool { return result.Model == run.Model })]
		hinted := result.Orders[seen[run.Model]].Logs
		seen[run.Model]++
		if !run.Cut && !slices.EqualFunc(run.Logs, hinted, func(a log, b trace.Log) bool { return a.Text == builder.logText(b.Text) }) {
			t.Errorf("%s, %s, %s: the timeline prints %v, and the hints number %v", name, run.Model, run.Label, run.Logs, hinted)
		}
	}
}

func TestEveryStepOfTheRecordedCasesIsPossible(t *testing.T) {
	records, err := filepath.Glob("../../testdata/cases/*/*.orders.json")
	if check(t, err); len(records) == 0 {
		t.Fatal("no recorded cases")
	}
	for _, record := range records {
		name := strings.TrimSuffix(record, ".orders.json")
		checkProgram(t, filepath.Base(name), sourceOf(t, name, ""))
	}
}

func TestEveryStepOfRandomProgramsIsPossible(t *testing.T) {
	for seed := range uint64(30) {
		checkProgram(t, fmt.Sprint("seed ", seed), sourceOf(t, "a.js", generate.ForNode(seed%2 == 0).Program(seed)))
	}
}

func runOf(drawn *data, wanted trace.Model) run {
	return drawn.Runs[slices.IndexFunc(drawn.Runs, func(run run) bool { return run.Model == wanted })]
}

func TestOnlyTheCallbacksThatAreCalledAreShown(t *testing.T) {
	drawn := dataOf(t, sourceOf(t, "a.js", "function a() {} function b() {} function c() {}\nPromise.reject().then(a).catch(b).finally(c)"))
	var cards []string
	for _, job := range drawn.Runs[0].Jobs {
		if job.Queue == trace.Microtask && !job.PassesOn && job.API != trace.AdoptAPI && job.API != trace.ForwardAPI {
			cards = append(cards, job.API+" "+job.Function)
		}
	}
	if got := strings.Join(cards, ", "); got != "catch b, finally c" {
		t.Errorf("the callbacks are %s", got)
	}
}

func TestAFunctionKeepsItsFrameAndItsName(t *testing.T) {
	drawn := dataOf(t, sourceOf(t, "a.js", "(async function main() { await 0 })(); setTimeout(function tick() { console.log(1) })"))
	var stacks []string
	for _, step := range drawn.Runs[0].Steps {
		if len(step.Stack) > 0 {
			stacks = append(stacks, fmt.Sprint(step.Stack[0].Name, len(step.Stack)))
		}
	}
	if got := strings.Join(stacks, " "); got != "main2 1 tick1" {
		t.Errorf("the innermost frames and the depths are %s", got)
	}
}

func TestATimerThatWinsARaceIsDueAsItsPhaseBegins(t *testing.T) {
	drawn := dataOf(t, sourceOf(t, "testdata/race.js", ""))
	for _, run := range drawn.Runs {
		for index, step := range run.Steps {
			if step.Kind == trace.Entered && step.Phase == trace.TimersPhase && step.Time < 1 {
				t.Errorf("%s, %s: step %d runs the timers that are due at %v ms", run.Model, run.Label, index+1, step.Time)
			}
		}
	}
}

func TestRunsThatPrintAnotherValueDifferAndSayWhy(t *testing.T) {
	drawn := dataOf(t, sourceOf(t, "a.js", "let x = 0;\n(async () => { await Promise.resolve(); x++ })();\nPromise.resolve().then(() => console.log('x is', x));"))
	current, old := runOf(drawn, model.Node), slices.IndexFunc(drawn.Runs, func(run run) bool { return run.Model == model.Node10 })
	if why := current.Differences[old]; current.Partings[old] != 0 || !strings.Contains(why, "wraps even a promise") {
		t.Errorf("they differ at %d, because %q", current.Partings[old], why)
	}
}
