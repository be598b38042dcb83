package explain

import (
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

var queueNames = map[trace.Queue]trace.Reason{
	trace.Script:    trace.Because("queue.sync", nil),
	trace.Microtask: trace.Because("queue.microtask", nil),
	trace.Timer:     trace.Because("queue.timer", nil),
	trace.NextTick:  trace.Because("queue.next-tick", nil),
	trace.Pending:   trace.Because("queue.pending", nil),
	trace.IO:        trace.Because("queue.io", nil),
	trace.Immediate: trace.Because("queue.immediate", nil),
	trace.Close:     trace.Because("queue.close", nil),
	trace.Process:   trace.Because("queue.process", nil),
	trace.Message:   trace.Because("queue.message", nil),
	trace.Network:   trace.Because("queue.network", nil),
	trace.Event:     trace.Because("queue.event", nil),
	trace.Task:      trace.Because("queue.task", nil),
	trace.Frame:     trace.Because("queue.frame", nil),
	trace.Idle:      trace.Because("queue.idle", nil),
	trace.Outside:   trace.Because("queue.outside", nil),
}

// Queue is the short name of a queue. One that the catalogue does not know keeps its own.
func Queue(queue trace.Queue) trace.Reason {
	if name, known := queueNames[queue]; known {
		return name
	}
	return trace.Verbatim(string(queue))
}

var phaseNames = map[trace.Phase]trace.Reason{
	trace.TimersPhase:  trace.Because("queue.timers-phase", nil),
	trace.PendingPhase: trace.Because("queue.pending-phase", nil),
	trace.PreparePhase: trace.Because("queue.prepare-phase", nil),
	trace.PollPhase:    trace.Because("queue.poll-phase", nil),
	trace.CheckPhase:   trace.Because("queue.check-phase", nil),
	trace.ClosePhase:   trace.Because("queue.close-phase", nil),
}

func phaseName(phase trace.Phase) trace.Reason {
	if name, known := phaseNames[phase]; known {
		return name
	}
	return trace.Verbatim(string(phase))
}

// Kind says how a file runs: "as CommonJS" or "as an ES module".
func Kind(model trace.Model, kind trace.ModuleKind) trace.Reason {
	switch {
	case kind == trace.ESModule:
		return trace.Because("name.as-module", nil)
	case model.RunsPages():
		return trace.Because("name.as-script", nil)
	}
	return trace.Because("name.as-commonjs", nil)
}

// Heading is what the start of a line about a model calls it.
func Heading(model trace.Model) trace.Reason {
	if model.Title == "" {
		return trace.Because("name.browser-heading", nil)
	}
	return message.Model(model)
}

// Log names a log by its text and place.
func Log(log trace.Log) trace.Reason {
	return trace.Because("name.log", trace.With{"text": message.Quote(log.Text), "at": message.At(log.Span)})
}

// Quoted names a log by its text alone.
func Quoted(log trace.Log) trace.Reason {
	return trace.Because("name.quoted-log", trace.With{"text": message.Quote(log.Text)})
}

// API names a call by what it calls and its place: "setTimeout (line 3)".
func API(name string, span trace.Span) trace.Reason {
	return trace.Because("name.call", trace.With{"api": trace.Code(name), "at": message.At(span)})
}

func callOf(job *trace.Job) trace.Reason {
	if job.IsBuiltIn {
		return trace.Because("name.built-in", trace.With{"at": message.At(job.Span)})
	}
	return API(job.API, job.Span)
}

func callback(api string, span trace.Span) trace.Reason {
	return trace.Because("name.callback", trace.With{"api": trace.Code(api), "at": message.At(span)})
}

func event(job *trace.Job) trace.Reason {
	return trace.Because("name.event", trace.With{"api": trace.Code(job.API), "at": message.At(job.Span)})
}

// timer leaves out the shortest delays, which the host may have changed from what was written.
func timer(delay float64, span trace.Span) trace.Reason {
	if delay <= 1 {
		return trace.Because("name.timer", trace.With{"at": message.At(span)})
	}
	return trace.Because("name.timer-with-delay", trace.With{"delay": message.Time(delay), "at": message.At(span)})
}

func timerOf(job *trace.Job) trace.Reason { return timer(job.Delay, job.Span) }

// deadline says when a timer is due, with any rule that changed its delay.
func deadline(job *trace.Job) trace.Reason {
	return trace.Because("name.deadline", trace.With{"time": message.Time(job.DueAt), "note": job.Note})
}

// scriptPlace tells the scripts of a page apart. A file has only one.
func (story story) scriptPlace(job *trace.Job) trace.Reason {
	if story.kind != trace.AutomaticKind {
		return trace.Reason{}
	}
	return message.At(job.Span)
}

// name says what a job is to the reader: "the setTimeout callback (line 3)".
func (story story) name(job *trace.Job) trace.Reason {
	api, at := trace.Code(job.API), message.At(job.Span)
	switch {
	case isCall(job):
		return trace.Because("name.function", nil)
	case job.Queue == trace.Outside:
		return trace.Because("name.answer", trace.With{"api": api, "at": at})
	case job.IsBuiltIn:
		return callOf(job)
	case job.PassesOn:
		return trace.Because("step.passing", trace.With{"call": callOf(job)})
	case job.Queue == trace.Script:
		return trace.Because("name.script", trace.With{"at": story.scriptPlace(job)})
	case job.Queue == trace.Process || job.Queue == trace.Event:
		return event(job)
	case job.Queue == trace.Network || job.Queue == trace.Task:
		return trace.Because("name.task", trace.With{"api": api, "at": at})
	case job.Queue == trace.Message:
		return trace.Because("name.message", trace.With{"api": api, "at": at})
	case isAwait(job):
		return trace.Because("name.continuation", trace.With{"api": api, "at": at})
	case job.API == trace.AdoptAPI:
		return trace.Because("name.adoption", trace.With{"at": at})
	case job.API == trace.ForwardAPI:
		return trace.Because("name.forwarding", trace.With{"at": at})
	}
	return callback(job.API, job.Span)
}

// nameApart names two jobs, of which the first runs first, that one call may have scheduled.
func (story story) nameApart(first, second *trace.Job) (trace.Reason, trace.Reason) {
	name := story.name(first)
	switch {
	case !name.Equal(story.name(second)):
		return name, story.name(second)
	case first.Delay != second.Delay:
		return timerOf(first), timerOf(second)
	}
	return name, trace.Because("name.another-callback", nil)
}
