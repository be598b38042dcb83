package explain

import (
	"slices"

	"loop-lsp/internal/trace"
)

// moments says when a job did what, as indexes of steps. The reasons are made without the steps, so
// these are a second witness.
type moments struct {
	*trace.Job
	made, queued, started, finished int
	// maker was running when the job was asked for, and queuer when it joined its queue.
	maker, queuer *moments
	// task is the last one to start before the job, or the job itself.
	task *moments
}

// watch plays the steps of an order, and returns the job of each log.
func watch(story story) (logs []*moments) {
	jobs := map[int]*moments{}
	var running []*moments
	var task *moments
	for index, step := range story.Steps {
		job := jobs[step.Job]
		var current *moments
		if len(running) > 0 {
			current = running[len(running)-1]
		}
		if job == nil && story.job(step.Job) != nil {
			job = &moments{Job: story.job(step.Job), made: index, queued: index, finished: len(story.Steps), maker: current, queuer: current}
			jobs[step.Job] = job
		}
		switch step.Kind {
		case trace.Queued:
			job.queued, job.queuer = index, current
		case trace.Started:
			if isTask(job.Job) {
				task = job
			}
			job.started, job.task, running = index, task, append(running, job)
		case trace.Finished:
			job.finished, running = index, running[:max(0, slices.Index(running, job))]
		case trace.Logged:
			logs = append(logs, job)
		}
	}
	return logs
}

// cause returns the task that set a job off.
func (job *moments) cause() *moments {
	for job != nil && !isTask(job.Job) {
		job = job.queuer
	}
	return job
}

// follows reports whether a job would not have run without another.
func (job *moments) follows(other *moments) bool {
	if job == nil {
		return false
	}
	creator := job.maker
	if creator == nil && job.Creator == other.ID {
		return true // An interval is set again just after its callback.
	}
	return job == other || creator.follows(other) || job.queuer != creator && job.queuer.follows(other)
}

// passes counts the microtasks that ran one after another for a job to run.
func (job *moments) passes() int {
	if job == nil || job.Queue != trace.Microtask {
		return 0
	}
	return 1 + job.queuer.passes()
}

func inQueues(a, b *moments, first, second trace.Queue) bool {
	return a.Queue == first && b.Queue == second
}
func inOneDrain(a, b *moments) bool     { return a != b && a.task == b.task && !isTask(b.Job) }
func queuedInOrder(a, b *moments) bool  { return a.Queue == b.Queue && a.queued < b.queued }
func waitedTogether(a, b *moments) bool { return b.queued < a.started }
func areTimers(a, b *moments) bool      { return a != b && inQueues(a, b, trace.Timer, trace.Timer) }
func ledTo(a, b *moments) bool          { return a != b && b.follows(a) }
func cameInOrder(a, b *moments) bool    { return a.started < b.started }

func firstIn(a, b *moments) bool {
	return inOneDrain(a, b) && queuedInOrder(a, b) && waitedTogether(a, b)
}

func setOffBy(a, b *moments) bool { return isTask(a.Job) && !isTask(b.Job) && b.cause() == a }

func heldBack(a, b *moments) bool {
	return isTask(a.Job) && !isTask(b.Job) && b.cause() != nil && b.cause().started < a.started && b.task.started >= a.started
}

// whatMustHold gives, for each rule, what the steps must show of two jobs for it to put a before b.
var whatMustHold = map[string]func(a, b *moments) bool{
	"why.same-script":       func(a, b *moments) bool { return a == b && a.Queue == trace.Script },
	"why.same-callback":     func(a, b *moments) bool { return a == b },
	"why.same-event":        func(a, b *moments) bool { return a == b && isTask(a.Job) },
	"why.threads":           func(a, b *moments) bool { return a.Thread != b.Thread },
	"why.between-listeners": func(a, b *moments) bool { return b.started < a.started && a.finished < b.finished && !isTask(a.Job) },
	"why.nested":            func(a, b *moments) bool { return b.started < a.started && a.finished < b.finished },

	"why.ticks-first": func(a, b *moments) bool { return inOneDrain(a, b) && inQueues(a, b, trace.NextTick, trace.Microtask) },
	"why.behind-tick": func(a, b *moments) bool {
		return inOneDrain(a, b) && a.Queue == trace.NextTick && b.queued > a.finished
	},
	"why.microtasks-finish": func(a, b *moments) bool { return inOneDrain(a, b) && inQueues(a, b, trace.Microtask, trace.NextTick) },
	"why.module-is-microtask": func(a, b *moments) bool {
		return inOneDrain(a, b) && a.task.Queue == trace.Script && b.Queue == trace.NextTick
	},
	"why.first-in":          firstIn,
	"why.added-later":       func(a, b *moments) bool { return firstIn(a, b) && a.queuer != b.queuer },
	"why.chain-ahead":       func(a, b *moments) bool { return firstIn(a, b) && a.passes() == b.passes() },
	"why.chains-take-turns": func(a, b *moments) bool { return inOneDrain(a, b) && a.passes() < b.passes() },
	"why.await-pauses":      func(a, b *moments) bool { return b.maker == a && b.API == trace.AwaitAPI },
	"why.queued-by-earlier": func(a, b *moments) bool { return b.maker == a && b.queuer == a && inOneDrain(a, b) },
	"why.promise-waits":     func(a, b *moments) bool { return ledTo(a, b) && !waitedTogether(a, b) },
	"why.queued-as-result":  ledTo,
	"why.queued-after":      func(a, b *moments) bool { return !waitedTogether(a, b) },

	"why.after-script":    func(a, b *moments) bool { return setOffBy(a, b) && a.Queue == trace.Script },
	"why.after-task":      func(a, b *moments) bool { return setOffBy(a, b) && b.task == a },
	"why.after-listener":  setOffBy,
	"why.after-listeners": func(a, b *moments) bool { return setOffBy(a, b) && b.started > a.finished },
	"why.after-batch":     setOffBy,
	"why.timer-batch": func(a, b *moments) bool {
		return b.cause() != nil && areTimers(a, b.cause()) && a.Delay == b.cause().Delay && heldBack(a, b)
	},
	"why.immediate-batch": func(a, b *moments) bool { return a.Queue == trace.Immediate && heldBack(a, b) },
	"why.held-by-error":   heldBack,
	"why.drains":          func(a, b *moments) bool { return !isTask(a.Job) && isTask(b.Job) && a.finished < b.started },

	"why.exit":                func(_, b *moments) bool { return b.API == "exit" },
	"why.before-exit":         func(_, b *moments) bool { return b.API == "beforeExit" },
	"why.uncaught-exception":  func(_, b *moments) bool { return b.API == "uncaughtException" },
	"why.unhandled-rejection": func(_, b *moments) bool { return b.API == "unhandledRejection" },
	"why.process-event":       func(a, _ *moments) bool { return a.Queue == trace.Process },

	"why.next-script":              func(a, b *moments) bool { return inQueues(a, b, trace.Script, trace.Script) && a.finished < b.started },
	"why.timer-after-script":       func(a, b *moments) bool { return inQueues(a, b, trace.Script, trace.Timer) },
	"why.task-after-script":        func(a, b *moments) bool { return a.Queue == trace.Script && isTask(b.Job) && a.finished < b.started },
	"why.interval":                 func(a, b *moments) bool { return areTimers(a, b) && a.Span == b.Span && b.made > a.queued },
	"why.scheduled":                ledTo,
	"why.scheduled-for-next-turn":  func(a, b *moments) bool { return ledTo(a, b) && b.Turn > a.Turn },
	"why.scheduled-for-next-frame": func(a, b *moments) bool { return ledTo(a, b) && b.Turn > a.Turn },
	"why.scheduled-for-frame":      func(a, b *moments) bool { return ledTo(a, b) && b.Phase == trace.RenderPhase },
	"why.scheduled-for-check":      func(a, b *moments) bool { return ledTo(a, b) && b.Phase == trace.CheckPhase },
	"why.scheduled-for-deadline":   func(a, b *moments) bool { return ledTo(a, b) && b.Queue == trace.Timer },

	"why.same-delay":          func(a, b *moments) bool { return areTimers(a, b) && a.Delay == b.Delay && a.queued < b.queued },
	"why.shorter-delay":       func(a, b *moments) bool { return areTimers(a, b) && a.Delay < b.Delay && a.DueAt < b.DueAt },
	"why.deadlines":           func(a, b *moments) bool { return areTimers(a, b) && a.DueAt < b.DueAt },
	"why.same-deadline":       func(a, b *moments) bool { return areTimers(a, b) && max(a.DueAt-b.DueAt, b.DueAt-a.DueAt) <= 1 },
	"why.timer-lists":         func(a, b *moments) bool { return areTimers(a, b) && a.Delay != b.Delay && b.DueAt <= a.RanAt },
	"why.zero-delay":          func(a, b *moments) bool { return areTimers(a, b) && a.Delay == 0 && b.DueAt <= a.RanAt },
	"why.interval-set-before": func(a, b *moments) bool { return areTimers(a, b) && a.API == "setInterval" && a.queued < b.queued },
	"why.interval-set-after":  func(a, b *moments) bool { return areTimers(a, b) && b.API == "setInterval" && a.queued < b.queued },

	"why.immediates": func(a, b *moments) bool { return a.Queue == trace.Immediate && queuedInOrder(a, b) },
	"why.immediate-next-turn": func(a, b *moments) bool {
		return queuedInOrder(a, b) && b.maker != nil && b.maker.Phase == trace.CheckPhase
	},
	"why.phase-on-the-way": func(a, b *moments) bool {
		return a.Phase != b.Phase && b.made < a.started && (b.maker == nil || a.Turn <= b.maker.Turn+1)
	},
	"why.not-yet-due":            func(a, b *moments) bool { return b.Queue == trace.Timer && (b.DueAt > a.RanAt || a.Turn < b.Turn) },
	"why.joins-timers-phase":     func(a, _ *moments) bool { return a.Queue == trace.Timer && (a.maker == nil || a.maker.Turn == a.Turn) },
	"why.completions":            func(a, b *moments) bool { return inQueues(a, b, trace.IO, trace.IO) },
	"why.finishes-first":         func(a, b *moments) bool { return inQueues(a, b, trace.IO, trace.IO) },
	"why.background-work":        func(a, b *moments) bool { return b.Queue == trace.IO && cameInOrder(a, b) },
	"why.timer-before-immediate": func(a, b *moments) bool { return inQueues(a, b, trace.Timer, trace.Immediate) && a.Turn == b.Turn },
	"why.phases":                 func(a, b *moments) bool { return a.Phase != b.Phase && cameInOrder(a, b) },
	"why.ready-first":            cameInOrder,

	"why.due-later":       func(a, b *moments) bool { return b.Queue == trace.Timer && b.DueAt > a.RanAt },
	"why.frames":          func(a, b *moments) bool { return a.Queue == trace.Frame && a.API == b.API && queuedInOrder(a, b) },
	"why.frame-stages":    func(a, b *moments) bool { return inQueues(a, b, trace.Frame, trace.Frame) && a.Turn == b.Turn },
	"why.frame-waits":     func(a, b *moments) bool { return b.Queue == trace.Frame && (a.Queue != trace.Frame || a.Turn < b.Turn) },
	"why.frame-finishes":  func(a, b *moments) bool { return a.Queue == trace.Frame && b.Queue != trace.Frame },
	"why.idle-callbacks":  func(a, b *moments) bool { return a.Queue == trace.Idle && queuedInOrder(a, b) },
	"why.idle-waits":      func(a, b *moments) bool { return b.Queue == trace.Idle && a.Queue != trace.Idle },
	"why.no-response-yet": func(a, b *moments) bool { return b.Queue == trace.Network && !waitedTogether(a, b) },
	"why.not-yet-queued":  func(a, b *moments) bool { return !waitedTogether(a, b) },
	"why.oldest-first":    func(a, b *moments) bool { return a.queued < b.queued },
	"why.higher-priority": func(a, b *moments) bool { return a.Queue == trace.Task && waitedTogether(a, b) },
	"why.lower-priority":  func(a, b *moments) bool { return b.Queue == trace.Task && b.queued < a.queued },
	"why.task-sources":    func(a, b *moments) bool { return b.queued < a.queued },
}
