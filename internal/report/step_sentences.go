package report

import (
	"fmt"
	"slices"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// The sentences of the timeline. Each states only what the steps so far show: which queues hold
// something, and what ran last.

// queueTitle names a queue after "the".
func queueTitle(queue trace.Queue) string {
	if queue == trace.Frame {
		return "list for the next frame"
	}
	return string(queue) + " queue"
}

// subject names a job in a sentence.
func (narrator *narrator) subject(job *trace.Job) string {
	at := narrator.at(job.Span)
	switch {
	case job.Queue == trace.Timer:
		return fmt.Sprintf("the %g ms timer%s", job.Delay, at)
	case job.API == trace.AwaitAPI || job.API == trace.YieldAPI:
		return "the code after the " + narrator.code(job.API) + at
	case job.API == trace.ForwardAPI:
		return "the step that passes its result on" + at
	case job.Queue == trace.Event || job.Queue == trace.Process:
		return "the " + narrator.code(job.API) + " event" + at
	}
	return "the " + narrator.code(job.API) + " callback" + at
}

func (narrator *narrator) startsWaiting(job *trace.Job) string {
	call := narrator.code(job.API) + narrator.at(job.Span)
	switch {
	case job.API == trace.AwaitAPI && narrator.model == model.Node10:
		return call + " pauses the function. Node 10 wraps even a promise in a new one, which stays pending until it has followed the first."
	case job.API == trace.AwaitAPI || job.API == trace.YieldAPI:
		return call + " pauses the function. The promise is still pending, so the rest of the function waits outside any queue."
	case job.Queue == trace.Network:
		return call + " waits for data, outside JavaScript. Nothing is queued until it arrives."
	case job.API == "import" && job.Span.IsZero():
		return "a module has a top-level `await`, so whatever imports it has to wait."
	case job.API == trace.ForwardAPI:
		return "the promise being followed is still pending, so there is no result to pass on yet."
	}
	return call + " attaches a callback to a promise that is still pending. Nothing is queued until it settles."
}

func (narrator *narrator) joinsQueue(job *trace.Job, step trace.Step) string {
	call, queue := narrator.code(job.API)+narrator.at(job.Span), "the "+queueTitle(job.Queue)
	if ahead := narrator.sizes[job.Queue]; ahead > 0 && (job.Queue == trace.Microtask || job.Queue == trace.NextTick) {
		queue += fmt.Sprintf(", behind %s", Count(ahead, "other"))
	}
	note := ""
	if message.Plain(job.Note) != "" {
		note = " (" + capitalise(trimFullStop(message.Escape(message.Plain(job.Note)))) + ".)"
	}
	switch {
	case job.Queue == trace.Timer && len(step.Stack) == 0 && narrator.isRepeat(job):
		return fmt.Sprintf("the interval%s is set again, to fall due at %s.%s", narrator.at(job.Span), milliseconds(job.DueAt), note)
	case job.Queue == trace.Timer && job.Delay == 0:
		return fmt.Sprintf("%s sets a 0 ms timer. It is due at once, but its callback is a task and has to wait its turn.%s", call, note)
	case job.Queue == trace.Timer:
		return fmt.Sprintf("%s sets a %g ms timer, due at %s. Its callback runs then or later.%s", call, job.Delay, milliseconds(job.DueAt), note)
	case job.Queue == trace.Event:
		return fmt.Sprintf("the browser queues %s as a task.%s", narrator.subject(job), note)
	case narrator.waiting[job.ID] && job.Queue == trace.Microtask:
		return fmt.Sprintf("a promise settles, so %s joins %s.", narrator.subject(job), queue)
	case job.API == trace.AwaitAPI || job.API == trace.YieldAPI:
		return fmt.Sprintf("%s pauses the function, even though its value is ready. The rest of it joins %s.", call, queue)
	case job.API == trace.AdoptAPI:
		return fmt.Sprintf("a promise is resolved with another promise or thenable%s. Following it takes a microtask of its own.", narrator.at(job.Span))
	case job.API == trace.ForwardAPI:
		return "the promise being followed has already settled. Passing its result on takes one more microtask."
	case job.Queue == trace.Microtask && slices.Contains([]string{"then", "catch", "finally"}, job.API):
		return fmt.Sprintf("%s finds its promise already settled, so the callback joins %s.", call, queue)
	case job.API == "MutationObserver":
		return fmt.Sprintf("the DOM changes%s, so the microtask that tells its observers joins %s.", narrator.at(job.Span), queue)
	case job.Queue == trace.Network && narrator.model == model.Browser:
		return fmt.Sprintf("the data for %s has arrived, so the browser queues a task to deliver it.%s", call, note)
	case job.Queue == trace.IO || job.Queue == trace.Network:
		return fmt.Sprintf("%s starts work outside JavaScript. Its callback can run once that work is done.%s", call, note)
	case job.Span.IsZero():
		return fmt.Sprintf("%s puts %s in %s.%s", Name(narrator.model), narrator.subject(job), queue, note)
	}
	return fmt.Sprintf("%s puts a callback in %s.%s", call, queue, note)
}

func (narrator *narrator) isRepeat(job *trace.Job) bool {
	creator := narrator.jobs[job.Creator]
	return creator != nil && creator.Queue == trace.Timer && creator.Span == job.Span
}

func (narrator *narrator) started(job *trace.Job) string {
	subject := narrator.subject(job)
	switch job.Queue {
	case trace.Script:
		return "the script" + narrator.scriptPlace(job) + " starts. Whatever it queues has to wait until it leaves the call stack."
	case trace.Microtask:
		return narrator.microtaskAction(job) + " " + narrator.whyMicrotask()
	case trace.NextTick:
		return subject + " runs. " + narrator.whyTick()
	case trace.Timer:
		return subject + " is due, so its callback runs." + narrator.whyTask(job)
	case trace.Immediate:
		return subject + " runs, as the check phase takes immediates in the order they were set." + narrator.whyTask(job)
	case trace.IO, trace.Network:
		if job.Callback.IsZero() {
			return "the result of " + narrator.code(job.API) + narrator.at(job.Span) + " is delivered."
		}
		return "its work is done, so " + subject + " runs."
	case trace.Task:
		return subject + " runs. Posted tasks go by priority, and then oldest first."
	case trace.Frame:
		return subject + " runs, just before the browser paints."
	case trace.Idle:
		return subject + " runs, now that no task is ready."
	case trace.Process:
		return "Node emits " + subject + ", and its listeners run."
	case trace.Event:
		if job.Callback.IsZero() {
			return "the browser dispatches " + subject + "."
		}
		return "the browser dispatches " + subject + ", and its listeners run one after another."
	}
	return fmt.Sprintf("%s leaves the %s and runs.%s", subject, queueTitle(job.Queue), narrator.whyTask(job))
}

// scriptPlace tells the scripts of a page apart.
func (narrator *narrator) scriptPlace(job *trace.Job) string {
	if job.Span.File == narrator.options.Path && job.Span.Start.Line <= 1 {
		return ""
	}
	return narrator.at(job.Span)
}

func (narrator *narrator) microtaskAction(job *trace.Job) string {
	at := narrator.at(job.Span)
	switch {
	case job.API == trace.AwaitAPI || job.API == trace.YieldAPI:
		return "the function resumes after its " + narrator.code(job.API) + at + "."
	case job.API == trace.AdoptAPI:
		return "this microtask calls `then` on the promise being followed" + at + "."
	case job.API == trace.ForwardAPI:
		return "this microtask settles the outer promise" + at + "."
	case job.Callback.IsZero():
		return "the microtask of " + narrator.code(job.API) + at + " runs."
	}
	return narrator.subject(job) + " runs."
}

func (narrator *narrator) whyMicrotask() string {
	ticksWait := narrator.sizes[trace.NextTick] > 0
	switch last := narrator.finished.Queue; {
	case ticksWait && last == trace.Script:
		return "An ES module is itself run as a microtask, so that queue drains before the nextTick queue."
	case ticksWait && last == trace.Microtask:
		return "The microtask queue drains completely before Node goes back to the nextTick queue."
	case last == trace.Microtask:
		return "Microtasks run oldest first until none is left" + narrator.aheadOfTasks() + "."
	case last == trace.NextTick:
		return "The nextTick queue is empty, so it is the microtasks' turn."
	case len(narrator.running) > 0:
		return "Microtasks run as soon as the call stack is empty, even in the middle of a task."
	}
	return "The call stack is empty, so microtasks run" + narrator.aheadOfTasks() + "."
}

func (narrator *narrator) whyTick() string {
	switch last := narrator.finished.Queue; {
	case last == trace.Microtask:
		return "The microtask queue is empty, so Node turns to the nextTick queue."
	case narrator.sizes[trace.Microtask] > 0:
		return "Node drains the nextTick queue before the microtask queue."
	case last == trace.NextTick:
		return "Ticks run oldest first until none is left" + narrator.aheadOfTasks() + "."
	}
	return "The call stack is empty, so Node drains the nextTick queue" + narrator.aheadOfTasks() + "."
}

// aheadOfTasks names a queue that is being kept waiting.
func (narrator *narrator) aheadOfTasks() string {
	for _, queue := range []trace.Queue{trace.Timer, trace.Immediate, trace.Message} {
		if narrator.sizes[queue] > 0 {
			return ", ahead of any " + string(queue)
		}
	}
	return ""
}

func (narrator *narrator) whyTask(job *trace.Job) string {
	jumpsAhead := narrator.sizes[trace.Microtask]+narrator.sizes[trace.NextTick] > 0
	switch late := job.RanAt - job.DueAt; {
	case jumpsAhead && narrator.model == model.Node10:
		return " Node 10 finishes the batch before it drains ticks and microtasks."
	case job.Queue == trace.Timer && late >= 20:
		return fmt.Sprintf(" It is %s late, because a timer cannot interrupt running code.", milliseconds(late))
	}
	return ""
}

func (narrator *narrator) returned(job *trace.Job) string {
	subject := "the callback"
	switch {
	case job.Queue == trace.Script:
		subject = "the script"
	case job.Queue == trace.Microtask && (job.Callback.IsZero() || job.API == trace.AwaitAPI):
		subject = "the microtask"
	case job.Queue == trace.Event || job.Queue == trace.Network:
		subject = "the task"
	}
	if len(narrator.running) > 0 && narrator.sizes[trace.Microtask] == 0 {
		return subject + " ends, and the task around it goes on."
	}
	var waiting []string
	for _, queue := range []struct {
		name trace.Queue
		noun string
	}{{trace.NextTick, "tick"}, {trace.Microtask, "microtask"}} {
		if size := narrator.sizes[queue.name]; size > 0 {
			waiting = append(waiting, Count(size, queue.noun))
		}
	}
	if len(waiting) == 0 {
		return subject + " leaves the call stack. No microtask is queued, so the loop can move on."
	}
	return subject + " leaves the call stack empty, with " + joinWords(waiting, "and") + " queued."
}

func (narrator *narrator) logged(step trace.Step) string {
	log := narrator.order.Logs[step.Log]
	if log.Span.IsZero() {
		return fmt.Sprintf("log #%d is printed:", step.Log+1)
	}
	return fmt.Sprintf("%s prints log #%d:", narrator.place(log.Span), step.Log+1)
}

var phaseEntries = map[trace.Phase]string{
	trace.TimersPhase:  "the timers phase, which runs the timers that are due",
	trace.PendingPhase: "the pending phase, which runs deferred I/O callbacks",
	trace.PreparePhase: "the prepare phase, which is for Node's own use",
	trace.PollPhase:    "the poll phase, which takes finished I/O or waits",
	trace.CheckPhase:   "the check phase, which runs immediates",
	trace.ClosePhase:   "the close phase, which runs close events",
}

func (narrator *narrator) entered(step trace.Step) string {
	switch step.Phase {
	case trace.MainPhase:
		return ""
	case trace.ExitPhase:
		return "nothing keeps the loop alive, so Node prepares to exit."
	case trace.TaskPhase:
		if len(narrator.steps) == 0 {
			return ""
		}
		return "the loop comes round and looks for one task to run."
	case trace.RenderPhase:
		return "a frame is due, so the browser turns to rendering."
	case trace.IdlePhase:
		return "no task is ready, so the browser has idle time to hand out."
	}
	sentence := "the loop enters " + phaseEntries[step.Phase] + "."
	if turns := step.Turn - max(narrator.turn, 1); turns > 1 {
		sentence = fmt.Sprintf("after going round %d times with no callback to run, the loop reaches %s.", turns, phaseEntries[step.Phase])
	} else if len(narrator.passed) > 0 {
		sentence = "with nothing to run in the phases between, the loop reaches " + phaseEntries[step.Phase] + "."
	}
	if slices.Contains(narrator.passed, trace.TimersPhase) && narrator.sizes[trace.Timer] > 0 && step.Phase != trace.TimersPhase {
		sentence += " No timer was due when it looked."
	}
	return sentence
}

func (narrator *narrator) waited(step trace.Step) string {
	return fmt.Sprintf("nothing is ready to run, so the loop sleeps until %s.", milliseconds(step.Time))
}

func (narrator *narrator) ended() string {
	order := narrator.order
	ending := narrator.plain().endNote(narrator.model, order)
	switch {
	case order.StepsCut:
		return fmt.Sprintf("The timeline is cut short here: it holds the first %d events of the run, and the program goes on.", len(order.Steps))
	case ending != "" && (narrator.model != model.Browser || IsCut(order)):
		return capitalise(ending)
	}
	sentence := "Nothing is left to run, so Node exits."
	switch {
	case ending != "":
		return "Nothing is left to run. There was an uncaught error on the way: " + narrator.plain().cause(order.Ending) + "."
	case narrator.model == model.Browser:
		sentence = "Nothing is left to run. The page waits for the next event."
	case len(narrator.queued) > 0:
		sentence = "Nothing that is left keeps the loop alive, so Node exits."
	}
	if len(narrator.waiting) > 0 {
		sentence += " What is still waiting never runs."
	}
	return sentence
}
