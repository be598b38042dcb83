package report

import (
	"fmt"
	"slices"
	"strings"

	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// story is a model's usual order, replayed with the jobs that led to its logs.
type story struct {
	wording
	model trace.Model
	kind  trace.ModuleKind
	*trace.Order
}

// tell replays the usual order of a result. Without jobs, if that fails, the story has only the logs.
func (wording wording) tell(result *trace.Result, replay Replay, detail trace.Detail) story {
	usual := &result.Orders[0]
	story := story{wording: wording, model: result.Model, kind: result.ModuleKind, Order: usual}
	// A run that had to be killed would be again, and leave no jobs.
	if replay == nil || usual.Cause == trace.TooMuchTime || usual.Cause == trace.TooMuchMemory {
		return story
	}
	again, err := replay(result.Model, result.ModuleKind, detail, usual.Choices)
	if err == nil && len(again.Orders) > 0 &&
		slices.EqualFunc(again.Orders[0].Logs, usual.Logs, func(a, b trace.Log) bool { return a.Span == b.Span }) {
		story.Order = &again.Orders[0]
	}
	return story
}

// job returns the job with an ID, or nil.
func (story story) job(id int) *trace.Job {
	if index, found := slices.BinarySearchFunc(story.Jobs, id, func(job trace.Job, id int) int { return job.ID - id }); found {
		return &story.Jobs[index]
	}
	return nil
}

func (story story) jobOf(log int) *trace.Job { return story.job(story.Logs[log].Job) }

// isTask tells a job that the loop runs from the ticks and microtasks that run between those.
func isTask(job *trace.Job) bool { return job.Queue != trace.Microtask && job.Queue != trace.NextTick }

// trigger returns the job that queued a job. It ran earlier, so no walk along triggers is endless.
func (story story) trigger(job *trace.Job) *trace.Job {
	if trigger := story.job(job.Trigger); trigger != nil && trigger.RanIndex < job.RanIndex {
		return trigger
	}
	return nil
}

func (story story) creator(job *trace.Job) *trace.Job {
	if job.Creator < job.ID {
		return story.job(job.Creator)
	}
	return nil
}

// origin returns the task that set off a tick or microtask, or the job itself if it is a task.
func (story story) origin(job *trace.Job) *trace.Job {
	for job != nil && !isTask(job) {
		job = story.trigger(job)
	}
	return job
}

// callsListeners reports whether a task dispatches an event, with microtasks after each listener.
func (story story) callsListeners(job *trace.Job) bool {
	return story.model == model.Browser && (job.Queue == trace.Event || job.Queue == trace.Message)
}

// host returns the task after which a tick or microtask ran, or the job itself if it is a task.
func (story story) host(job *trace.Job) *trace.Job {
	if isTask(job) {
		return job
	}
	return story.job(job.Follows)
}

// descends reports whether a job would not have run without an ancestor, by one kind of link.
func descends(job, ancestor *trace.Job, parent func(*trace.Job) *trace.Job) bool {
	for job != nil && job != ancestor {
		job = parent(job)
	}
	return job != nil
}

// name says what a job is to the reader: "the setTimeout callback (line 3)".
func (story story) name(job *trace.Job) string {
	at := story.at(job.Span)
	switch {
	case job.Queue == trace.Script && story.kind == "":
		return "the script" + at
	case job.Queue == trace.Script:
		return "the script"
	case job.Queue == trace.Process || job.Queue == trace.Event:
		return "the " + story.code(job.API) + " event" + at
	case job.Queue == trace.Network || job.Queue == trace.Task:
		return "the " + story.code(job.API) + " task" + at
	case job.Queue == trace.Message:
		return "the message from " + story.code(job.API) + at
	case job.API == trace.AwaitAPI || job.API == trace.YieldAPI:
		return "the code after " + story.code(job.API) + at
	case job.API == trace.AdoptAPI:
		return "the job that calls the inner promise's " + story.code("then") + at
	case job.API == trace.ForwardAPI:
		return "the job that passes on the inner promise's result" + at
	}
	return "the " + story.code(job.API) + " callback" + at
}

// nameApart names two jobs, of which the first runs first, that one call may have scheduled.
func (story story) nameApart(first, second *trace.Job) (string, string) {
	name := story.name(first)
	switch {
	case name != story.name(second):
		return name, story.name(second)
	case first.Delay != second.Delay:
		return story.timerName(first.Delay, first.Span), story.timerName(second.Delay, second.Span)
	}
	return name, "another such callback"
}

// whereabouts says where the loop was when a log was printed.
func (story story) whereabouts(index int) string {
	log, job := story.Logs[index], story.jobOf(index)
	parts := []string{queueName(log.Queue)}
	if job != nil && job.Queue != trace.Script {
		host := story.host(job)
		switch {
		case story.model != model.Browser && job.Phase == trace.ExitPhase:
			parts = append(parts, "after the loop")
		case host != nil && host.Queue == trace.Script:
			parts = append(parts, "right after the script")
		case story.model == model.Browser && job.Turn > 0:
			parts = append(parts, fmt.Sprintf("loop turn %d", job.Turn))
		case job.Phase == trace.MainPhase || job.Phase == "":
			parts = append(parts, "before the loop starts")
		default:
			phase := string(job.Phase) + " phase"
			if job.Turn > 0 {
				phase += fmt.Sprintf(" of loop turn %d", job.Turn)
			}
			parts = append(parts, phase)
		}
	}
	return strings.Join(slices.DeleteFunc(append(parts, "at "+milliseconds(log.Time)), func(part string) bool { return part == "" }), ", ")
}

func queueName(queue trace.Queue) string {
	switch queue {
	case "":
		return ""
	case trace.Script:
		return "synchronous code"
	case trace.Microtask, trace.NextTick:
		return string(queue) + " queue"
	case trace.Frame:
		return "animation frame"
	case trace.Process:
		return "process event"
	case trace.Task:
		return "scheduler task"
	case trace.Message, trace.Network, trace.Event:
		return string(queue) + " task"
	}
	return string(queue) + " callback"
}

// chain lists the calls that scheduled a job, outermost first: "script → setTimeout (line 2) → then (line 4)".
func (story story) chain(job *trace.Job) string {
	const ends = 3
	var links []string
	for job != nil {
		first, count := job, 0
		for ; job != nil && job.API == first.API && job.Span == first.Span; job = story.creator(job) {
			count++
		}
		link := story.code(first.API) + story.at(first.Span)
		switch {
		case first.API == trace.AdoptAPI && len(links) > 0 || first.API == trace.ForwardAPI:
			continue
		case first.API == trace.AdoptAPI:
			link = "resolving a promise with a thenable" + story.at(first.Span)
		case first.Queue == trace.Event && job != nil && job.Queue == trace.Event && job.Span == first.Span:
			job = nil // The moves of the mouse that lead up to a click.
		case first.Queue == trace.Script:
			link = strings.TrimPrefix(story.name(first), "the ")
		case count > 1:
			link += fmt.Sprintf(" ×%d", count)
		}
		links = append(links, link)
	}
	slices.Reverse(links)
	if len(links) > 2*ends+1 {
		links = slices.Concat(links[:ends], []string{"…"}, links[len(links)-ends:])
	}
	return strings.Join(links, " → ")
}

// settler says which callback settled the promise that a microtask waited for, unless that is a
// link of its chain anyway.
func (story story) settler(job *trace.Job) string {
	if job.Queue != trace.Microtask {
		return ""
	}
	first := story.ticks(job)[0]
	origin := story.trigger(first)
	if origin == nil || descends(job, origin, story.creator) {
		return ""
	}
	waiter := "It"
	if first != job && first.API != trace.AdoptAPI && first.API != trace.ForwardAPI {
		waiter = "Before it, " + story.code(first.API) + story.at(first.Span)
	}
	return waiter + " waits for a promise that is settled by " + story.name(origin) + "."
}

// ticks returns the microtasks that had to run one after another for a job to run, itself last.
func (story story) ticks(job *trace.Job) []*trace.Job {
	var ticks []*trace.Job
	for ; job != nil && job.Queue == trace.Microtask; job = story.trigger(job) {
		ticks = append(ticks, job)
	}
	slices.Reverse(ticks)
	return ticks
}

// adoption counts the first ticks that go on one promise taking over another's result. An await
// that cannot use its operand as it is starts with those, and then its own tick is counted too.
func adoption(ticks []*trace.Job) (count int, isAwait bool) {
	if ticks[0].API != trace.AdoptAPI && ticks[0].API != trace.ForwardAPI {
		return 0, false
	}
	for count = 1; count < len(ticks) && ticks[count].API == trace.ForwardAPI; {
		count++
	}
	if count < len(ticks) && ticks[count].API == trace.AwaitAPI && ticks[count].Span == ticks[0].Span {
		return count + 1, true
	}
	return count, false
}

// tickCost says how many passes through the microtask queue a job took, and what took them.
func (story story) tickCost(job *trace.Job) string {
	const most = 4
	ticks := story.ticks(job)
	if len(ticks) < 2 {
		return ""
	}
	var counts []int
	var causes []string
	for rest := ticks; len(rest) > 0; {
		at := story.at(rest[0].Span)
		count, isAwait := adoption(rest)
		cause := "resolving a promise with another promise" + at
		switch {
		case isAwait:
			cause = story.code("await") + at + ", which first wraps its value in a new promise"
		case count == 0:
			count, cause = 1, story.code(rest[0].API)+at
		}
		if last := len(causes) - 1; last >= 0 && causes[last] == cause {
			counts[last] += count
		} else {
			counts, causes = append(counts, count), append(causes, cause)
		}
		rest = rest[count:]
	}
	total := fmt.Sprintf("%d ticks (passes through the microtask queue)", len(ticks))
	if len(causes) == 1 {
		return total + " for " + causes[0] + "."
	}
	var costs []string
	if len(causes) > most {
		costs = []string{"…"}
	}
	for index := max(0, len(causes)-most); index < len(causes); index++ {
		costs = append(costs, fmt.Sprintf("%d for %s", counts[index], causes[index]))
	}
	return total + ": " + strings.Join(costs, "; ") + "."
}
