package explain

import (
	"slices"

	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// whyNextTask compares two tasks.
func (story story) whyNextTask(before, job *trace.Job) trace.Reason {
	switch {
	case isCall(before):
		return trace.Because("why.task-after-call", nil)
	case before.Queue == trace.Outside && !descends(job, before, story.creator):
		return trace.Because("why.unknown-time", trace.With{"call": callOf(before)})
	case before.Queue == trace.Script && job.Queue == trace.Script:
		return trace.Because("why.next-script", nil)
	case before.Queue == trace.Script && job.Queue == trace.Timer && job.Delay <= 1:
		return trace.Because("why.timer-after-script", nil)
	case before.Queue == trace.Script:
		return trace.Because("why.task-after-script", nil)
	case before.Span == job.Span && before.API == job.API && job.API == "setInterval":
		return trace.Because("why.interval", trace.With{"delay": message.Delay(job.Delay)})
	case descends(job, before, story.creator):
		return story.whyScheduledLater(before, job)
	case job.Queue == trace.Timer && before.Queue == trace.Timer:
		return story.whyNextTimer(before, job)
	case before.Queue == trace.Process:
		return trace.Because("why.process-event", trace.With{"event": trace.Code(before.API)})
	case story.model.RunsPages():
		return story.whyInPage(before, job)
	}
	return story.whyInNode(before, job)
}

// whyScheduledLater explains a task that the earlier one led to.
func (story story) whyScheduledLater(before, job *trace.Job) trace.Reason {
	earlier, later := story.name(before), story.name(job)
	switch {
	case before.Queue == trace.Immediate && job.Queue == trace.Immediate:
		return trace.Because("why.scheduled-for-next-turn", trace.With{"before": earlier, "job": later})
	case before.Queue == trace.Frame && job.Queue == trace.Frame && before.Turn == job.Turn:
		// A later stage of the same frame takes it.
	case before.Queue == trace.Frame && job.Queue == trace.Frame:
		return trace.Because("why.scheduled-for-next-frame", trace.With{"before": earlier, "job": later})
	case job.Queue == trace.Frame:
		return trace.Because("why.scheduled-for-frame", trace.With{"before": earlier, "job": later})
	case job.Queue == trace.Immediate:
		return trace.Because("why.scheduled-for-check", trace.With{"before": earlier, "job": later})
	case job.Queue == trace.Timer:
		return trace.Because("why.scheduled-for-deadline", trace.With{"before": earlier, "job": later, "deadline": deadline(job)})
	}
	return trace.Because("why.scheduled", trace.With{"before": earlier, "job": later})
}

func (story story) whyNextTimer(before, job *trace.Job) trace.Reason {
	setter, inPage := story.creator(job), story.model.RunsPages()
	switch {
	case before.Delay == job.Delay && before.API == "setInterval" && setter != nil && setter.Span == before.Span && inPage:
		return trace.Because("why.interval-set-before", nil)
	case before.Delay == job.Delay && before.DueAt > job.DueAt && job.API == "setInterval" && !inPage:
		return trace.Because("why.interval-set-after", nil)
	case before.Delay == job.Delay:
		return trace.Because("why.same-delay", trace.With{"note": differingNote(before, job)})
	case before.Delay < job.Delay && before.DueAt < job.DueAt && before.Creator == job.Creator:
		// That 0 ms becomes 1 ms decides nothing here, and would set Node's reason apart from the browser's.
		delay, note := before.Delay, differingNote(before, job)
		if before.Note.Equal(trace.Because("node.zero-delay", nil)) {
			delay, note = 0, job.Note
		}
		return trace.Because("why.shorter-delay", trace.With{
			"before": message.At(before.Span), "first": message.Delay(delay), "job": message.At(job.Span), "second": message.Delay(job.Delay), "note": note,
		})
	case before.DueAt < job.DueAt && message.Time(before.DueAt) != message.Time(job.DueAt):
		return trace.Because("why.deadlines", trace.With{"before": timerOf(before), "first": deadline(before), "job": timerOf(job), "second": deadline(job)})
	case before.DueAt > job.DueAt && !inPage:
		return trace.Because("why.timer-lists", trace.With{"first": message.Delay(before.Delay), "second": message.Delay(job.Delay)})
	case before.DueAt > job.DueAt && before.Delay == 0:
		return trace.Because("why.zero-delay", nil)
	}
	return trace.Because("why.same-deadline", trace.With{"time": message.Time(job.DueAt), "before": timerOf(before)})
}

// differingNote returns the rule that changed the delay of one of two timers, unless it applied to both.
func differingNote(before, job *trace.Job) trace.Reason {
	switch {
	case before.Note.Equal(job.Note):
		return trace.Reason{}
	case job.Note.IsZero():
		return before.Note
	}
	return job.Note
}

// loopPhases lists the phases in which Node runs callbacks, in the order of the loop.
var loopPhases = []trace.Phase{trace.TimersPhase, trace.PendingPhase, trace.PollPhase, trace.CheckPhase, trace.ClosePhase}

// phaseDistance counts the phases that the loop passes on its way from one to the next time it is in another.
func phaseDistance(from, to trace.Phase) int {
	return (slices.Index(loopPhases, to) - slices.Index(loopPhases, from) - 1 + len(loopPhases)) % len(loopPhases)
}

func (story story) whyInNode(before, job *trace.Job) trace.Reason {
	creator, setter, earlier := story.creator(job), story.creator(before), story.name(before)
	inLoop := slices.Contains(loopPhases, before.Phase) && slices.Contains(loopPhases, job.Phase)
	switch {
	case before.Queue == trace.Immediate && job.Queue == trace.Immediate && before.Turn == job.Turn:
		return trace.Because("why.immediates", nil)
	case before.Queue == trace.Immediate && job.Queue == trace.Immediate:
		return trace.Because("why.immediate-next-turn", nil)
	case inLoop && creator != nil && before.Phase != job.Phase && creator.RanIndex < before.RanIndex && slices.Contains(loopPhases, creator.Phase) &&
		job.Delay <= 1 && job.Queue != trace.IO && phaseDistance(creator.Phase, before.Phase) < phaseDistance(creator.Phase, job.Phase):
		return trace.Because("why.phase-on-the-way", trace.With{
			"job": story.name(job), "before": earlier, "start": phaseName(creator.Phase), "first": phaseName(before.Phase), "second": phaseName(job.Phase),
		})
	case job.Queue == trace.Timer && (job.DueAt > before.RanAt || job.Delay > 1 && before.Turn < job.Turn):
		return trace.Because("why.not-yet-due", trace.With{"job": timerOf(job), "deadline": deadline(job), "before": earlier})
	case before.Queue == trace.Timer && setter != nil && setter.Phase == before.Phase && setter.Turn == before.Turn:
		return trace.Because("why.joins-timers-phase", trace.With{"before": timerOf(before)})
	case job.Queue == trace.IO && before.Queue == trace.IO && job.Span == before.Span:
		return trace.Because("why.completions", nil)
	case job.Queue == trace.IO && before.Queue == trace.IO:
		return trace.Because("why.finishes-first", trace.With{"call": callOf(before)})
	case job.Queue == trace.IO && creator != nil && before.Turn > creator.Turn && job.Turn > creator.Turn+1:
		return trace.Because("why.background-work", trace.With{"api": trace.Code(job.API), "turns": trace.Number(job.Turn - creator.Turn), "before": earlier})
	case before.Queue == trace.Timer && job.Queue == trace.Immediate:
		return message.Sentences(trace.Because("why.timer-before-immediate", trace.With{"before": timerOf(before)}), story.slowFirstWrite(before))
	case inLoop && before.Phase != job.Phase:
		return trace.Because("why.phases", trace.With{"before": earlier, "first": phaseName(before.Phase), "second": phaseName(job.Phase)})
	}
	return trace.Because("why.ready-first", trace.With{"before": earlier})
}

// slowFirstWrite says so if a log is what made the shortest timer due, where readers expect a race.
func (story story) slowFirstWrite(timer *trace.Job) trace.Reason {
	const leastWriteTime = 1
	first := story.Logs[0]
	if timer.Delay > leastWriteTime || timer.QueuedAt >= leastWriteTime || first.Job == timer.ID || first.Time > timer.RanAt {
		return trace.Reason{}
	}
	return trace.Because("why.slow-first-write", trace.With{"at": message.At(first.Span)})
}

func (story story) whyInPage(before, job *trace.Job) trace.Reason {
	earlier := story.name(before)
	switch {
	case job.Queue == trace.Timer && job.DueAt > before.RanAt:
		return trace.Because("why.due-later", trace.With{"job": timerOf(job), "deadline": deadline(job), "before": earlier})
	case job.Queue == trace.Frame && before.Queue == trace.Frame && before.Turn == job.Turn && before.API != job.API:
		return trace.Because("why.frame-stages", nil)
	case job.Queue == trace.Frame && before.Queue == trace.Frame && before.Turn == job.Turn:
		return trace.Because("why.frames", nil)
	case job.Queue == trace.Frame:
		return trace.Because("why.frame-waits", nil)
	case job.Queue == trace.Idle && before.Queue == trace.Idle:
		return trace.Because("why.idle-callbacks", nil)
	case job.Queue == trace.Idle:
		return trace.Because("why.idle-waits", nil)
	case before.Queue == trace.Frame:
		return trace.Because("why.frame-finishes", nil)
	case job.Queue == trace.Network && job.QueuedIndex > before.RanIndex:
		return trace.Because("why.no-response-yet", trace.With{"before": earlier})
	case job.QueuedIndex > before.RanIndex:
		return trace.Because("why.not-yet-queued", trace.With{"job": story.name(job), "before": earlier})
	case !before.Note.IsZero() && before.Queue == trace.Task && !before.Note.Equal(job.Note):
		return trace.Because("why.higher-priority", trace.With{"before": earlier, "note": before.Note})
	case before.QueuedIndex < job.QueuedIndex:
		return trace.Because("why.oldest-first", trace.With{"before": earlier})
	case !job.Note.IsZero() && job.Queue == trace.Task:
		return trace.Because("why.lower-priority", trace.With{"job": story.name(job), "note": job.Note})
	}
	return trace.Because("why.task-sources", trace.With{"before": earlier})
}
