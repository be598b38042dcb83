package unknown

import (
	"slices"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// An operation may answer at once, between any two microtasks, or in a task of its own. The usual
// run answers the oldest as soon as the loop is idle. Every other moment is an opening, and is worth
// a run only if something happened between it and the real answer. That is known only afterwards,
// and it is why a function that awaits one thing after another takes a single run.

// opening is a choice at which an operation could have answered, or could have waited.
type opening struct {
	point, option int
	operation     *Operation
	// events and logs count those before it. The events of the job numbered job do not count against it.
	events, logs, job int
	// isDelay is set if the option lets the host's next task go first.
	isDelay bool
}

func (world *World) isExploring() bool {
	return world.scenario.isCalling() && world.plan.Scenario == OneCall && !world.plan.Watches
}

// choose opens a choice between the usual way and answering one of some operations, which it returns.
func (world *World) choose(operations []*Operation, mayDelay *Operation) (chosen *Operation, isDelayed bool) {
	if len(operations) == 0 && mayDelay == nil {
		return nil, false
	}
	point, option := world.realm.Choices.Open()
	switch {
	case option > len(operations):
		return nil, mayDelay != nil
	case option > 0:
		return operations[option-1], false
	}
	base := opening{point: point, events: world.eventCount(), logs: world.realm.Record.LogCount(), job: world.realm.Jobs.Current().ID()}
	for index, operation := range operations {
		base.option, base.operation = index+1, operation
		world.operations.openings = append(world.operations.openings, base)
	}
	if mayDelay != nil {
		base.option, base.operation, base.isDelay = len(operations)+1, mayDelay, true
		world.operations.openings = append(world.operations.openings, base)
	}
	return nil, false
}

// offerAtOnce lets a new promise be one that has settled already.
func (world *World) offerAtOnce(operation *Operation) {
	if !world.isExploring() || operation.job == nil {
		return
	}
	if chosen, _ := world.choose([]*Operation{operation}, nil); chosen != nil {
		world.giveUp(chosen)
		world.settle(chosen)
	}
}

// BeforeMicrotask is part of engine.Caller.
func (world *World) BeforeMicrotask() {
	world.noteFinishes()
	for world.isExploring() && len(world.operations.pending) > 0 {
		promised := slices.DeleteFunc(world.ready(), func(operation *Operation) bool { return operation.promise == nil })
		chosen, _ := world.choose(promised, nil)
		if chosen == nil {
			return
		}
		world.giveUp(chosen)
		job := world.realm.Jobs.NewAt(trace.Microtask, chosen.job.API, chosen.job.Span())
		world.realm.Jobs.Enqueue(job)
		world.realm.Jobs.Run(job, func() { world.settle(chosen) })
	}
}

// answerNext answers one operation, and reports whether it did.
func (world *World) answerNext() bool {
	ready := world.ready()
	if len(ready) == 0 {
		return false
	}
	next := ready[0]
	switch {
	case world.isExploring():
		var mayDelay *Operation
		if world.host.IsBusy() {
			mayDelay = next
		}
		chosen, isDelayed := world.choose(ready[1:], mayDelay)
		if isDelayed {
			return false
		} else if chosen != nil {
			next = chosen
		}
	case !world.scenario.isCalling():
	case world.plan.Prefers == NewestAnswer:
		next = ready[len(ready)-1]
	case world.plan.Prefers == Timers && world.host.IsBusy():
		return false
	case world.plan.Scenario == SecondFirst && len(world.Calls) > 1:
		if index := slices.IndexFunc(ready, func(operation *Operation) bool { return operation.Actor == secondCall }); index >= 0 {
			next = ready[index]
		} else if world.timers.waitsFor(secondCall) && !world.Calls[1].hasAnswers() {
			return false
		}
	}
	world.answer(next)
	return true
}

// runCost is what a run of a function counts against the exploration's budget, beside its steps.
const runCost = 8_000

// proposeSchedules gives the exploration the openings that could change the order.
func (world *World) proposeSchedules(from int) {
	outcome := world.Outcome
	events := outcome.Order.Events
	for _, missed := range world.operations.openings {
		end := missed.operation.answeredAt
		if end < 0 || missed.isDelay {
			end = len(events)
		}
		between := events[min(missed.events, len(events)):min(end, len(events))]
		index := slices.IndexFunc(between, func(event trace.SiteEvent) bool {
			if missed.isDelay {
				return event.Queue.IsTask() && event.Queue != trace.Outside || event.Queue == trace.Microtask && world.UsesHost
			}
			return event.Job != missed.job
		})
		if missed.point < from || index < 0 {
			continue
		}
		race := trace.Race{Kind: trace.Completion, First: contenderOf(missed.operation), Second: world.rivalAt(missed, between[index])}
		if missed.isDelay {
			race.First, race.Second = race.Second, race.First
		}
		outcome.Alternatives = append(outcome.Alternatives, engine.Alternative{
			Choices: []trace.Choice{{Point: missed.point, Option: -missed.option}}, Point: missed.point, Logs: missed.logs, Race: race, Stall: missed.point,
		})
	}
	// Runs that answer within the same tasks, and pass the same sites, have the same future.
	for _, event := range events {
		outcome.Schedule = mix(outcome.Schedule, uint64(event.Span.Start.Line)<<20|uint64(event.Span.Start.Column))
	}
	outcome.Work += runCost
}

func contenderOf(operation *Operation) trace.Contender {
	return trace.Contender{API: operation.Probe.Text, Span: operation.Probe.Locate()}
}

// rivalAt names what an opening's operation races: the operation that answered next, the timer that
// it could wait for, or else the code that ran next.
func (world *World) rivalAt(missed opening, next trace.SiteEvent) trace.Contender {
	if missed.isDelay {
		if timer := world.timers.firstAfter(missed.events); timer != nil {
			return trace.Contender{API: timer.probe.Text, Span: timer.probe.Locate(), Delay: timer.delay}
		}
	} else {
		var rival *Operation
		for _, other := range world.Operations {
			isEarlier := other.answeredAt >= missed.events && (other.stretch < missed.operation.stretch || missed.operation.answeredAt < 0)
			if isEarlier && (rival == nil || other.stretch < rival.stretch) {
				rival = other
			}
		}
		if rival != nil && rival.answeredAt == missed.events {
			return contenderOf(rival)
		}
	}
	return trace.Contender{API: string(next.Kind), Span: next.Span}
}
