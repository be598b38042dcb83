package report

import (
	"fmt"
	"slices"

	"loop-lsp/internal/trace"
)

// why gives the rule that puts one log after another, or nothing if the jobs are not known. Its
// sentences call the later log "this" and the earlier one "that".
func (story story) why(earlier, later int) string {
	before, job := story.jobOf(earlier), story.jobOf(later)
	switch {
	case before == nil || job == nil:
		return ""
	case before == job && job.Queue == trace.Script:
		return "Synchronous code runs straight through, and nothing can interrupt it."
	case before == job:
		return "Both run in " + story.name(job) + ", which nothing can interrupt."
	case job.RanIndex < before.RanIndex && job.Queue == trace.Event:
		return "The call stack empties after each listener of a real event, so microtasks run before the next listener."
	case job.RanIndex < before.RanIndex:
		return capitalise(story.name(before)) + " ran in the middle of " + story.name(job) + ", which now goes on."
	case isTask(job):
		return story.whyTask(before, job)
	case isTask(before) || before.Follows != job.Follows:
		return story.whyAfterTask(before, job)
	}
	return story.whyInDrain(before, job)
}

// whyFirst says why no log comes before one.
func (story story) whyFirst(index int) string {
	job := story.jobOf(index)
	switch {
	case job == nil:
		return ""
	case job.Queue == trace.Script:
		return "The script runs before any callback, and this is the first log that it reaches."
	}
	return "The script itself prints nothing, and " + story.name(job) + " is the first callback that does."
}

// whyInDrain compares two ticks or microtasks that run with no task between them.
func (story story) whyInDrain(before, job *trace.Job) string {
	switch {
	case before.Queue == trace.NextTick && job.Queue == trace.Microtask:
		return "Node empties the nextTick queue before it runs promise jobs and other microtasks."
	case before.Queue == trace.Microtask && job.Queue == trace.NextTick:
		if trigger := story.trigger(job); trigger != nil && trigger.Queue == trace.Script && story.kind == trace.ESModule {
			return "An ES module's code itself runs as a microtask, so Node finishes the microtask queue before it turns to the nextTick queue."
		}
		return "Once Node has started on the microtask queue, it empties it before it goes back to the nextTick queue."
	case job.QueuedIndex < before.RanIndex:
		rule := fmt.Sprintf("The %s queue is first in, first out, and that callback joined it first", job.Queue)
		if own, others := len(story.ticks(job)), len(story.ticks(before)); own > others && others > 0 {
			return rule + fmt.Sprintf(": it needs %s through the queue, and this one %d.", passes(others), own)
		}
		if trigger := story.trigger(job); job.Queue == trace.NextTick && trigger != nil && trigger != story.trigger(before) {
			return rule + ": this one was only added by " + story.name(trigger) + "."
		}
		return rule + "."
	case story.trigger(job) == before && job.Creator == before.ID:
		if job.API == trace.AwaitAPI {
			return story.code("await") + story.at(job.Span) + " pauses the function, and the rest of it goes to the back of the microtask queue."
		}
		return fmt.Sprintf("That callback put this one at the back of the %s queue, which is emptied before anything else runs.", job.Queue)
	case descends(job, before, story.trigger) && job.Queue == trace.Microtask:
		return "This one waits for a promise that cannot settle until that callback has run."
	case descends(job, before, story.trigger):
		return "This one is queued only as a result of that callback."
	}
	if trigger := story.trigger(job); trigger != nil {
		return "This one joins the " + string(job.Queue) + " queue only after that one has run, when " + story.name(trigger) + " gets its turn."
	}
	return ""
}

func passes(count int) string {
	if count == 1 {
		return "1 pass"
	}
	return fmt.Sprintf("%d passes", count)
}

// whyAfterTask explains a tick or microtask that comes after a task, or after that task's own.
func (story story) whyAfterTask(before, job *trace.Job) string {
	origin, earlierTask := story.origin(job), story.host(before)
	switch {
	case origin == nil || earlierTask == nil:
		return ""
	case origin.RanIndex > earlierTask.RanIndex:
		return "This one has to wait for " + story.name(origin) + ". " + story.whyTask(before, origin)
	case origin != earlierTask && story.model == trace.Node10:
		return fmt.Sprintf("Node 10 runs %s before it empties the %s queue.", batchName(earlierTask), job.Queue)
	case origin != earlierTask:
		return fmt.Sprintf("%s queued this one, but the %s queue was not emptied until after %s.", capitalise(story.name(origin)), job.Queue, story.name(earlierTask))
	}
	what := "A microtask"
	switch {
	case job.Queue == trace.NextTick:
		what = "A nextTick callback"
	case job.API == trace.AwaitAPI:
		what = "The code after " + story.code("await") + " is a microtask, and"
	}
	switch {
	case origin.Queue == trace.Script:
		return what + " waits until the script has run to its end."
	case origin.Queue == trace.Event:
		return what + " waits until the call stack is empty, which it is when the listener returns."
	case story.model == trace.Node10:
		return what + " waits until " + story.name(origin) + " and the rest of its batch have run."
	}
	return what + " runs as soon as " + story.name(origin) + " has returned, before the loop takes its next callback."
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
func (story story) whyTask(before, job *trace.Job) string {
	earlierTask := story.host(before)
	if rule := processRules[job.API]; job.Queue == trace.Process && rule != "" {
		return rule
	}
	if isTask(before) {
		return story.whyNextTask(before, job)
	}
	drain := "All microtasks run before the browser takes its next task."
	if story.model != trace.Browser {
		drain = "Node empties the nextTick and microtask queues before the loop goes on."
	}
	if earlierTask == nil || earlierTask.Queue == trace.Script && job.Queue != trace.Script {
		return drain
	}
	if origin := story.origin(before); origin != nil && job.Creator != before.ID && origin.RanIndex < job.RanIndex {
		return drain + " That log stems from " + story.name(origin) + ". " + story.whyNextTask(origin, job)
	}
	return drain
}

var processRules = map[string]string{
	"exit":               "The exit event comes last, when no other callback can run any more.",
	"beforeExit":         "The beforeExit event comes when the loop has nothing left to do.",
	"uncaughtException":  "Node calls this listener as soon as an error escapes a callback.",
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
		return "This one is not even scheduled until " + story.name(before) + " runs" + story.laterTurn(before, job) + "."
	case story.model == trace.Browser:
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
	case job.Queue == trace.Timer:
		return ", and is then due at " + story.deadline(job)
	}
	return ""
}

// deadline says when a timer is due, with any rule that changed its delay.
func (story story) deadline(job *trace.Job) string {
	if job.Note != "" {
		return milliseconds(job.DueAt) + " (" + story.sentence(job.Note) + ")"
	}
	return milliseconds(job.DueAt)
}

func (story story) whyNextTimer(before, job *trace.Job) string {
	switch {
	case before.Delay == job.Delay && before.DueAt <= job.DueAt:
		rule := "Timers with the same delay fire in the order in which they were set"
		if before.Note != job.Note {
			rule += " (" + story.sentence(before.Note+job.Note) + ")"
		}
		return rule + "."
	case before.DueAt < job.DueAt && milliseconds(before.DueAt) != milliseconds(job.DueAt):
		return fmt.Sprintf("That timer is due first: at %s, and this one at %s.", story.deadline(before), story.deadline(job))
	case before.DueAt > job.DueAt && story.model != trace.Browser:
		return fmt.Sprintf("Both timers are overdue. Node keeps a list for each delay, and finishes the %g ms list before it starts on the %g ms list.", before.Delay, job.Delay)
	case before.DueAt > job.DueAt && before.Delay == 0:
		return "Chromium queues a 0 ms timer at once, ahead of overdue timers that it has not yet queued."
	}
	return "Both timers fall due at about " + milliseconds(job.DueAt) + ", and that one is first in line."
}

// loopPhases lists the phases in which Node runs callbacks, in the order of the loop.
var loopPhases = []trace.Phase{trace.TimersPhase, trace.PendingPhase, trace.PollPhase, trace.CheckPhase, trace.ClosePhase}

// phaseDistance counts the phases that the loop passes on its way from one to the next time it is in another.
func phaseDistance(from, to trace.Phase) int {
	return (slices.Index(loopPhases, to) - slices.Index(loopPhases, from) - 1 + len(loopPhases)) % len(loopPhases)
}

func (story story) whyInNode(before, job *trace.Job) string {
	creator := story.creator(job)
	inLoop := slices.Contains(loopPhases, before.Phase) && slices.Contains(loopPhases, job.Phase)
	switch {
	case before.Queue == trace.Immediate && job.Queue == trace.Immediate && before.Turn == job.Turn:
		return "Immediates run in the order in which they were set."
	case before.Queue == trace.Immediate && job.Queue == trace.Immediate:
		return "This immediate was set after that one's check phase had begun, so it waits for a later turn of the loop."
	case inLoop && creator != nil && before.Phase != job.Phase && creator.RanIndex < before.RanIndex && slices.Contains(loopPhases, creator.Phase) &&
		job.Delay <= 1 && job.Queue != trace.IO && phaseDistance(creator.Phase, before.Phase) < phaseDistance(creator.Phase, job.Phase):
		return fmt.Sprintf("This one was scheduled in the %s phase. From there the loop reaches the %s phase, which runs %s, before it comes round to the %s phase.",
			creator.Phase, before.Phase, story.name(before), job.Phase)
	case job.Queue == trace.Timer && (job.DueAt > before.RanAt || job.Delay > 1 && before.Turn < job.Turn):
		return fmt.Sprintf("This timer is not due until %s, and the loop reaches %s before it sees that.", story.deadline(job), story.name(before))
	case job.Queue == trace.IO && before.Queue == trace.IO:
		return "I/O callbacks run in the order in which their operations finish, and " + story.code(before.API) + story.at(before.Span) + " finishes first."
	case job.Queue == trace.IO && creator != nil && job.Turn > before.Turn && job.Turn > creator.Turn+1:
		return fmt.Sprintf("%s works in the background and needs %s of the loop, so %s gets in first.", story.code(job.API), Count(job.Turn-creator.Turn, "turn"), story.name(before))
	case inLoop && before.Phase != job.Phase:
		return fmt.Sprintf("%s runs in the %s phase, and the loop gets to the %s phase after that.", capitalise(story.name(before)), before.Phase, job.Phase)
	}
	return capitalise(story.name(before)) + " is ready first."
}

func (story story) whyInBrowser(before, job *trace.Job) string {
	switch {
	case job.Queue == trace.Timer && job.DueAt > before.RanAt:
		return fmt.Sprintf("This timer is not due until %s, and %s is ready before that.", story.deadline(job), story.name(before))
	case job.Queue == trace.Frame && before.Queue == trace.Frame:
		return "Frame callbacks run in the order in which they were requested."
	case job.Queue == trace.Frame:
		return "A frame callback waits for the browser's next rendering step, which comes about every 16 ms."
	case job.Queue == trace.Idle && before.Queue == trace.Idle:
		return "Idle callbacks run in the order in which they were requested."
	case job.Queue == trace.Idle:
		return "An idle callback runs only when no task is waiting."
	case job.Queue == trace.Network && job.QueuedIndex > before.RanIndex:
		return "The response has not yet arrived when " + story.name(before) + " runs."
	case before.QueuedIndex < job.QueuedIndex && job.QueuedIndex < before.RanIndex:
		return "Tasks run oldest first, and " + story.name(before) + " was queued first."
	case job.QueuedIndex > before.RanIndex:
		return capitalise(story.name(job)) + " is not queued until " + story.name(before) + " has run."
	case before.Queue == trace.Frame:
		return "The browser renders a frame before it takes this task."
	case before.Note != "" && before.Queue == trace.Task:
		return capitalise(story.name(before)) + " overtakes older tasks (" + story.sentence(before.Note) + ")."
	case job.Note != "" && job.Queue == trace.Task:
		return "This task lets newer ones pass (" + story.sentence(job.Note) + ")."
	}
	return "Each source of tasks has its own queue, and the browser takes " + story.name(before) + " first."
}
