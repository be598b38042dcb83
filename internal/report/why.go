package report

import (
	"cmp"
	"fmt"
	"slices"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/trace"
)

// pair is two logs of a story, of which "that" is printed before "this".
type pair struct {
	story
	that, this string
}

// why gives the rule that puts one log after another, or nothing if the jobs are not known.
// It calls a log of the hovered call "this log", unless both are.
func (story story) why(earlier, later int, hovered trace.Span) string {
	pair := pair{story, story.quote(story.Logs[earlier].Text), story.quote(story.Logs[later].Text)}
	if story.Logs[earlier].Span != story.Logs[later].Span {
		switch hovered {
		case story.Logs[earlier].Span:
			pair.that = "this log"
		case story.Logs[later].Span:
			pair.this = "this log"
		}
	}
	before, job := story.jobOf(earlier), story.jobOf(later)
	switch {
	case before == nil || job == nil:
		return ""
	case before == job && job.Queue == trace.Script:
		return "Synchronous code runs straight through, and nothing can interrupt it."
	case before == job && (story.callsListeners(job) || job.Queue == trace.Process):
		return "Both run for " + story.name(job) + ", whose listeners are called one after another."
	case before == job:
		return "Both run in " + story.name(job) + ", which nothing can interrupt."
	case job.RanIndex < before.RanIndex && story.model == model.Browser && !isTask(before):
		return "The call stack empties after each listener of a real event, so microtasks run before the next listener."
	case job.RanIndex < before.RanIndex:
		return capitalise(story.name(before)) + " ran in the middle of " + story.name(job) + ", which then goes on."
	case isTask(job):
		return pair.whyTask(before, job)
	case isTask(before) || before.Follows != job.Follows:
		return pair.whyAfterTask(before, job)
	case before.Queue != job.Queue:
		return pair.whyAcrossQueues(before, job)
	}
	return capitalise(pair.whyInQueue(before, job))
}

// whyFirst says why no log comes before the first, and why the next that might have does not.
func (story story) whyFirst() string {
	job := story.jobOf(0)
	switch {
	case job == nil:
		return ""
	case job.Queue == trace.Script:
		return "The script runs before any callback, and this is the first log that it reaches."
	}
	const nearby = 20
	for index, log := range story.Logs[:min(len(story.Logs), nearby)] {
		if other := story.job(log.Job); other != nil && log.Span != story.Logs[0].Span && !descends(other, job, story.creator) {
			return "The script itself prints nothing, and " + story.log(log) + " comes later. " + story.why(0, index, story.Logs[0].Span)
		}
	}
	return "The script itself prints nothing, and " + story.name(job) + " is the first callback that does."
}

// whyAcrossQueues compares a tick and a microtask that run with no task between them.
func (pair pair) whyAcrossQueues(before, job *trace.Job) string {
	// The head of the chain that led to the later job, as it stood when the earlier one ran.
	waiting := job
	for trigger := pair.trigger(job); trigger != nil && trigger.RanIndex > before.RanIndex; trigger = pair.trigger(trigger) {
		waiting = trigger
	}
	trigger := pair.trigger(waiting)
	switch {
	case before.Queue == trace.NextTick && waiting.Queue == trace.NextTick:
		return capitalise(pair.this) + " waits for " + pair.name(waiting) + ", which is further back in the nextTick queue."
	case before.Queue == trace.NextTick:
		return "Node empties the nextTick queue before it runs promise jobs and other microtasks."
	case trigger != nil && trigger.Queue == trace.Script && pair.kind == trace.ESModule:
		return "An ES module's code itself runs as a microtask, so Node finishes the microtask queue before it turns to the nextTick queue."
	}
	return "Once Node has started on the microtask queue, it empties it before it goes back to the nextTick queue."
}

// whyInQueue compares two ticks, or two microtasks, that run with no task between them.
func (pair pair) whyInQueue(before, job *trace.Job) string {
	trigger, own, others := pair.trigger(job), len(pair.ticks(job)), len(pair.ticks(before))
	switch {
	case trigger == before && job.Creator == before.ID && job.API == trace.AwaitAPI:
		return "The " + pair.code("await") + pair.at(job.Span) + " pauses the function, and the rest of it goes to the back of the microtask queue."
	case trigger == before && job.Creator == before.ID:
		return fmt.Sprintf("%s puts a new callback at the back of the %s queue, and that queue is emptied before anything else runs.", pair.name(before), job.Queue)
	case descends(job, before, pair.trigger) && job.Queue == trace.Microtask:
		return pair.this + " waits for a promise that cannot settle until " + pair.name(before) + " has run."
	case descends(job, before, pair.trigger):
		return pair.this + " is queued only as a result of " + pair.name(before) + "."
	case own > others && others > 0:
		return fmt.Sprintf("Promise chains take turns, one step in each pass through the microtask queue: %s needs %s, and %s needs %d.", pair.that, passes(others), pair.this, own)
	case job.QueuedIndex > before.RanIndex && trigger != nil:
		return fmt.Sprintf("%s has already run when %s puts %s in the %s queue.", pair.that, pair.name(trigger), pair.this, job.Queue)
	}
	rule := fmt.Sprintf("The %s queue is first in, first out, and %s joined it first", job.Queue, pair.that)
	switch {
	case own == others && own > 1:
		return rule + fmt.Sprintf(": both need %s through it, and that chain is ahead.", passes(own))
	case trigger != nil && trigger != pair.trigger(before):
		return rule + ": " + pair.this + " was only added by " + pair.name(trigger) + "."
	}
	return rule + "."
}

func passes(count int) string {
	if count == 1 {
		return "1 pass"
	}
	return fmt.Sprintf("%d passes", count)
}

// whyAfterTask explains a tick or microtask that comes after a task, or after that task's own.
func (pair pair) whyAfterTask(before, job *trace.Job) string {
	origin, earlierTask := pair.origin(job), pair.host(before)
	switch {
	case origin == nil || earlierTask == nil:
		return ""
	case origin.RanIndex > earlierTask.RanIndex && before != earlierTask && earlierTask.Queue != trace.Script:
		earlier, later := pair.nameApart(earlierTask, origin)
		return fmt.Sprintf("%s runs right after %s, while %s has to wait for %s. %s", capitalise(pair.that), earlier, pair.this, later, pair.whyTask(earlierTask, origin))
	case origin.RanIndex > earlierTask.RanIndex:
		return capitalise(pair.this) + " has to wait for " + pair.name(origin) + ". " + pair.whyTask(before, origin)
	case origin != earlierTask && pair.model == model.Node10:
		return fmt.Sprintf("Node 10 runs %s before it empties the %s queue.", batchName(earlierTask), job.Queue)
	case origin != earlierTask:
		return fmt.Sprintf("%s is already waiting, but after an uncaught error the %s queue is not emptied until %s has run.", capitalise(pair.this), job.Queue, pair.name(earlierTask))
	}
	what := "A microtask"
	switch {
	case job.Queue == trace.NextTick:
		what = "A nextTick callback"
	case job.API == trace.AwaitAPI:
		what = "The code after " + pair.code("await") + " is a microtask, and"
	}
	switch {
	case origin.Queue == trace.Script:
		return what + " waits until the script has run to its end."
	case origin.Queue == trace.Process:
		return what + " waits until all listeners of " + pair.name(origin) + " have returned."
	case pair.callsListeners(origin):
		return what + " waits until the call stack is empty, which it is when the listener returns."
	case pair.model == model.Node10:
		return what + " waits until " + pair.name(origin) + " and the rest of its batch have run."
	}
	return what + " runs once " + pair.name(origin) + " is done, before the loop takes its next callback."
}

func batchName(job *trace.Job) string {
	switch job.Queue {
	case trace.Timer:
		return "all due timers of the same delay"
	case trace.Immediate:
		return "all waiting immediates"
	}
	return "a whole batch of callbacks"
}

// whyTask explains a task that comes after any job.
func (pair pair) whyTask(before, job *trace.Job) string {
	earlierTask := pair.host(before)
	if rule := processRules[job.API]; job.Queue == trace.Process && rule != "" {
		return rule
	}
	if isTask(before) {
		return pair.whyNextTask(before, job)
	}
	drain := "All microtasks run before the browser takes its next task."
	if pair.model != model.Browser {
		drain = "Node empties the nextTick and microtask queues before the loop goes on."
	}
	if earlierTask == nil || earlierTask.Queue == trace.Script && job.Queue != trace.Script {
		return drain
	}
	if origin := pair.origin(before); origin != nil && job.Creator != before.ID && origin.RanIndex < job.RanIndex {
		return drain + " " + capitalise(pair.that) + " stems from " + pair.name(origin) + ". " + pair.whyNextTask(origin, job)
	}
	return drain
}

var processRules = map[string]string{
	"exit":               "The exit event comes last, once the loop has stopped for good.",
	"beforeExit":         "The beforeExit event comes when the loop has nothing left to do.",
	"uncaughtException":  "Node calls the uncaughtException listener as soon as an error escapes a callback.",
	"unhandledRejection": "Node looks for unhandled rejections only once the nextTick and microtask queues are empty.",
}

// whyNextTask compares two tasks.
func (story story) whyNextTask(before, job *trace.Job) string {
	switch {
	case before.Queue == trace.Script && job.Queue == trace.Script:
		return "Each script runs to its end before the next one starts."
	case before.Queue == trace.Script && job.Queue == trace.Timer && job.Delay <= 1:
		return "A timer waits until the script has run to its end, however short its delay."
	case before.Queue == trace.Script:
		return "The loop runs no callback until the script has run to its end."
	case before.Span == job.Span && before.API == job.API && job.API == "setInterval":
		return fmt.Sprintf("An interval fires again every %g ms.", job.Delay)
	case job.Queue == trace.Timer && before.Queue == trace.Timer && !descends(job, before, story.creator):
		return story.whyNextTimer(before, job)
	case descends(job, before, story.creator):
		return capitalise(story.name(job)) + " is not scheduled until " + story.name(before) + " runs" + story.laterTurn(before, job) + "."
	case before.Queue == trace.Process:
		return "Node emits " + story.code(before.API) + " before it goes on with the loop."
	case story.model == model.Browser:
		return story.whyInBrowser(before, job)
	}
	return story.whyInNode(before, job)
}

func (story story) laterTurn(before, job *trace.Job) string {
	switch {
	case before.Queue == trace.Immediate && job.Queue == trace.Immediate:
		return ", and an immediate that is set in the check phase waits for the next turn of the loop"
	case before.Queue == trace.Frame && job.Queue == trace.Frame:
		return ", and a callback that is requested during a frame waits for the next frame"
	case job.Queue == trace.Frame:
		return ", and then waits for the next rendering step"
	case job.Queue == trace.Immediate:
		return ", and then waits for the check phase"
	case job.Queue == trace.Timer:
		return ", and is then due at " + story.deadline(job)
	}
	return ""
}

// deadline says when a timer is due, with any rule that changed its delay.
func (story story) deadline(job *trace.Job) string {
	if message.Plain(job.Note) != "" {
		return milliseconds(job.DueAt) + " (" + story.sentence(message.Plain(job.Note)) + ")"
	}
	return milliseconds(job.DueAt)
}

func (story story) whyNextTimer(before, job *trace.Job) string {
	setter := story.creator(job)
	switch {
	case before.Delay == job.Delay && before.API == "setInterval" && setter != nil && setter.Span == before.Span && story.model == model.Browser:
		return "The browser sets an interval's next beat before it runs the callback, and so ahead of the timers that the callback sets."
	case before.Delay == job.Delay && before.DueAt > job.DueAt && job.API == "setInterval" && story.model != model.Browser:
		return "Node puts an interval back in its list only after its callback has run, behind the timers that the callback set."
	case before.Delay == job.Delay:
		rule := "Timers with the same delay fire in the order in which they were set"
		if message.Plain(before.Note) != message.Plain(job.Note) {
			rule += " (" + story.sentence(cmp.Or(message.Plain(job.Note), message.Plain(before.Note))) + ")"
		}
		return rule + "."
	case before.DueAt < job.DueAt && milliseconds(before.DueAt) != milliseconds(job.DueAt):
		return fmt.Sprintf("Timers fire by deadline: %s is due at %s, and %s at %s.", story.timerName(before.Delay, before.Span), story.deadline(before), story.timerName(job.Delay, job.Span), story.deadline(job))
	case before.DueAt > job.DueAt && story.model != model.Browser:
		return fmt.Sprintf("Both timers are overdue. Node keeps a list for each delay, and finishes the %g ms list before it starts on the %g ms list.", before.Delay, job.Delay)
	case before.DueAt > job.DueAt && before.Delay == 0:
		return "Chromium queues a 0 ms timer at once, ahead of overdue timers that it has not yet queued."
	}
	return "Both timers fall due at about " + milliseconds(job.DueAt) + ", and " + story.timerName(before.Delay, before.Span) + " is first in line."
}

// loopPhases lists the phases in which Node runs callbacks, in the order of the loop.
var loopPhases = []trace.Phase{trace.TimersPhase, trace.PendingPhase, trace.PollPhase, trace.CheckPhase, trace.ClosePhase}

// phaseDistance counts the phases that the loop passes on its way from one to the next time it is in another.
func phaseDistance(from, to trace.Phase) int {
	return (slices.Index(loopPhases, to) - slices.Index(loopPhases, from) - 1 + len(loopPhases)) % len(loopPhases)
}

func (story story) whyInNode(before, job *trace.Job) string {
	creator, setter := story.creator(job), story.creator(before)
	inLoop := slices.Contains(loopPhases, before.Phase) && slices.Contains(loopPhases, job.Phase)
	switch {
	case before.Queue == trace.Immediate && job.Queue == trace.Immediate && before.Turn == job.Turn:
		return "Immediates run in the order in which they were set."
	case before.Queue == trace.Immediate && job.Queue == trace.Immediate:
		return "An immediate that is set once the check phase has begun waits for the next turn of the loop."
	case inLoop && creator != nil && before.Phase != job.Phase && creator.RanIndex < before.RanIndex && slices.Contains(loopPhases, creator.Phase) &&
		job.Delay <= 1 && job.Queue != trace.IO && phaseDistance(creator.Phase, before.Phase) < phaseDistance(creator.Phase, job.Phase):
		return fmt.Sprintf("%s is scheduled in the %s phase. From there the loop reaches the %s phase, which runs %s, before it comes round to the %s phase.",
			capitalise(story.name(job)), creator.Phase, before.Phase, story.name(before), job.Phase)
	case job.Queue == trace.Timer && (job.DueAt > before.RanAt || job.Delay > 1 && before.Turn < job.Turn):
		return fmt.Sprintf("%s is due at %s, and the loop gets to %s before it finds the timer due.", capitalise(story.timerName(job.Delay, job.Span)), story.deadline(job), story.name(before))
	case before.Queue == trace.Timer && setter != nil && setter.Phase == before.Phase && setter.Turn == before.Turn:
		return capitalise(story.timerName(before.Delay, before.Span)) + " falls due while the timers phase is still running, and joins it."
	case job.Queue == trace.IO && before.Queue == trace.IO && job.Span == before.Span:
		return "I/O callbacks run in the order in which their operations finish."
	case job.Queue == trace.IO && before.Queue == trace.IO:
		return "I/O callbacks run in the order in which their operations finish, and " + story.code(before.API) + story.at(before.Span) + " finishes first."
	case job.Queue == trace.IO && creator != nil && before.Turn > creator.Turn && job.Turn > creator.Turn+1:
		return fmt.Sprintf("%s works in the background and needs %s of the loop, so %s gets in first.", story.code(job.API), Count(job.Turn-creator.Turn, "turn"), story.name(before))
	case before.Queue == trace.Timer && job.Queue == trace.Immediate:
		return capitalise(story.timerName(before.Delay, before.Span)) + " is already due when the loop reads its clock, and the timers phase comes before the check phase." +
			story.slowFirstWrite(before)
	case inLoop && before.Phase != job.Phase:
		return fmt.Sprintf("%s runs in the %s phase, and the loop gets to the %s phase after that.", capitalise(story.name(before)), before.Phase, job.Phase)
	}
	return capitalise(story.name(before)) + " is ready first."
}

// slowFirstWrite says so if a log is what made the shortest timer due, where readers expect a race.
func (story story) slowFirstWrite(timer *trace.Job) string {
	const leastWriteTime = 1
	first := story.Logs[0]
	if timer.Delay > leastWriteTime || timer.QueuedAt >= leastWriteTime || first.Job == timer.ID || first.Time > timer.RanAt {
		return ""
	}
	return " Node's first console write" + story.at(first.Span) + " comes in between and takes at least 1 ms. Without it, the two would race."
}

func (story story) whyInBrowser(before, job *trace.Job) string {
	switch {
	case job.Queue == trace.Timer && job.DueAt > before.RanAt:
		return fmt.Sprintf("%s is not due until %s, and %s is ready before that.", capitalise(story.timerName(job.Delay, job.Span)), story.deadline(job), story.name(before))
	case job.Queue == trace.Frame && before.Queue == trace.Frame:
		return "Frame callbacks run in the order in which they were requested."
	case job.Queue == trace.Frame:
		return "A frame callback waits for the browser's next rendering step, which comes about every 16 ms."
	case job.Queue == trace.Idle && before.Queue == trace.Idle:
		return "Idle callbacks run in the order in which they were requested."
	case job.Queue == trace.Idle:
		return "An idle callback runs only when no task is waiting."
	case before.Queue == trace.Frame:
		return "The browser runs all the callbacks of a frame before it takes its next task."
	case job.Queue == trace.Network && job.QueuedIndex > before.RanIndex:
		return "The response has not yet arrived when " + story.name(before) + " runs."
	case job.QueuedIndex > before.RanIndex:
		return capitalise(story.name(job)) + " is not queued until " + story.name(before) + " has run."
	case message.Plain(before.Note) != "" && before.Queue == trace.Task && message.Plain(before.Note) != message.Plain(job.Note):
		return capitalise(story.name(before)) + " goes ahead of other tasks (" + story.sentence(message.Plain(before.Note)) + ")."
	case before.QueuedIndex < job.QueuedIndex:
		return "Tasks run oldest first, and " + story.name(before) + " was queued first."
	case message.Plain(job.Note) != "" && job.Queue == trace.Task:
		return capitalise(story.name(job)) + " lets newer tasks pass (" + story.sentence(message.Plain(job.Note)) + ")."
	}
	return "Each source of tasks has its own queue, and the browser takes " + story.name(before) + " first."
}
