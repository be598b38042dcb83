package explain

import (
	"slices"

	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// whereabouts says where the loop was when a log was printed.
func (story story) whereabouts(index int) trace.Reason {
	log := story.Logs[index]
	if story.followsAnswer(story.jobOf(index)) {
		return trace.Because("origin.at-any-time", trace.With{"source": source(log.Queue)})
	}
	return trace.Because("origin.whereabouts", trace.With{"source": source(log.Queue), "moment": story.moment(story.jobOf(index)), "time": message.Time(log.Time)})
}

func (story story) moment(job *trace.Job) trace.Reason {
	if job == nil || job.Queue == trace.Script {
		return trace.Reason{}
	}
	switch host := story.host(job); {
	case host != nil && isCall(host):
		return trace.Because("origin.after-call", nil)
	case job.Phase == trace.ExitPhase:
		return trace.Because("origin.after-loop", nil)
	case host != nil && host.Queue == trace.Script:
		return trace.Because("origin.after-script", nil)
	case story.model.RunsPages() && job.Turn > 0:
		return trace.Because("origin.turn", trace.With{"turn": trace.Number(job.Turn)})
	case job.Phase == trace.MainPhase || job.Phase == "":
		return trace.Because("origin.before-loop", nil)
	case job.Turn > 0:
		return trace.Because("origin.phase-of-turn", trace.With{"phase": phaseName(job.Phase), "turn": trace.Number(job.Turn)})
	}
	return trace.Because("origin.phase", trace.With{"phase": phaseName(job.Phase)})
}

func source(queue trace.Queue) trace.Reason {
	switch queue {
	case "":
		return trace.Reason{}
	case trace.Script:
		return trace.Because("origin.synchronous", nil)
	case trace.Outside:
		return trace.Because("origin.outside", nil)
	case trace.Microtask, trace.NextTick:
		return trace.Because("origin.queue", trace.With{"queue": Queue(queue)})
	case trace.Frame:
		return trace.Because("origin.frame", nil)
	case trace.Process:
		return trace.Because("origin.process-event", nil)
	case trace.Task:
		return trace.Because("origin.scheduler-task", nil)
	case trace.Message, trace.Network, trace.Event:
		return trace.Because("origin.task", trace.With{"queue": Queue(queue)})
	}
	return trace.Because("origin.callback", trace.With{"queue": Queue(queue)})
}

// chain lists the calls that scheduled a job, outermost first: "script → setTimeout (line 2) → then (line 4)".
func (story story) chain(job *trace.Job) trace.Reason {
	const ends = 3
	var links []trace.Reason
	for job != nil {
		first, count := job, 0
		for ; job != nil && job.API == first.API && job.Span == first.Span; job = story.creator(job) {
			count++
		}
		link := callOf(first)
		switch {
		case first.API == trace.AdoptAPI && len(links) > 0 || first.API == trace.ForwardAPI:
			continue
		case first.API == trace.AdoptAPI:
			link = trace.Because("origin.thenable", trace.With{"at": message.At(first.Span)})
		case first.Queue == trace.Event && job != nil && job.Queue == trace.Event && job.Span == first.Span:
			job = nil // The moves of the mouse that lead up to a click.
		case isCall(first):
			link = story.name(first)
		case first.Queue == trace.Script:
			link = trace.Because("origin.script", trace.With{"at": story.scriptPlace(first)})
		case count > 1:
			link = trace.Because("origin.repeated", trace.With{"call": link, "times": trace.Number(count)})
		}
		links = append(links, link)
	}
	slices.Reverse(links)
	if len(links) > 2*ends+1 {
		links = slices.Concat(links[:ends], []trace.Reason{message.Ellipsis()}, links[len(links)-ends:])
	}
	return trace.Because("origin.chain", trace.With{"links": message.Join(links, func(most, last trace.Reason) trace.Reason {
		return trace.Because("origin.links", trace.With{"most": most, "last": last})
	})})
}

// settler says which callback settled the promise that a microtask waited for, unless that is a
// link of its chain anyway.
func (story story) settler(job *trace.Job) trace.Reason {
	if job.Queue != trace.Microtask {
		return trace.Reason{}
	}
	first := story.ticks(job)[0]
	switch origin := story.trigger(first); {
	case origin == nil || descends(job, origin, story.creator):
		return trace.Reason{}
	case first != job && first.API != trace.AdoptAPI && first.API != trace.ForwardAPI:
		return trace.Because("origin.earlier-settled-by", trace.With{"call": callOf(first), "job": story.name(origin)})
	default:
		return trace.Because("origin.settled-by", trace.With{"job": story.name(origin)})
	}
}

// tickCost says how many passes through the microtask queue a job took, and what took them.
func (story story) tickCost(job *trace.Job) trace.Reason {
	const most = 4
	ticks := story.ticks(job)
	if len(ticks) < 2 || story.followsAnswer(job) {
		return trace.Reason{}
	}
	var counts []int
	var causes []trace.Reason
	for rest := ticks; len(rest) > 0; {
		count, forAwait := adoption(rest)
		var cause trace.Reason
		switch {
		case forAwait:
			cause = trace.Because("origin.wrapping-await", trace.With{"at": message.At(rest[0].Span)})
		case count > 0:
			cause = trace.Because("origin.adoption", trace.With{"at": message.At(rest[0].Span)})
		default:
			count, cause = 1, callOf(rest[0])
		}
		if last := len(causes) - 1; last >= 0 && causes[last].Equal(cause) {
			counts[last] += count
		} else {
			counts, causes = append(counts, count), append(causes, cause)
		}
		rest = rest[count:]
	}
	if len(causes) == 1 {
		return trace.Because("origin.cost", trace.With{"ticks": trace.Number(len(ticks)), "cause": causes[0]})
	}
	var shares []trace.Reason
	if len(causes) > most {
		shares = append(shares, message.Ellipsis())
	}
	for index := max(0, len(causes)-most); index < len(causes); index++ {
		shares = append(shares, trace.Because("origin.share", trace.With{"ticks": trace.Number(counts[index]), "cause": causes[index]}))
	}
	return trace.Because("origin.costs", trace.With{"ticks": trace.Number(len(ticks)), "shares": message.Join(shares, func(most, last trace.Reason) trace.Reason {
		return trace.Because("origin.shares", trace.With{"most": most, "last": last})
	})})
}
