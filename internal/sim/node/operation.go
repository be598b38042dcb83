package node

import (
	"slices"
	"time"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

const (
	defaultPoolThreads = 4
	maxPoolThreads     = 1024
	// coldPoolDelay is how much longer the first operation on the pool takes.
	coldPoolDelay = 450 * time.Microsecond
)

// poolStartCost is what the first use of the pool costs the main thread.
var poolStartCost = engine.Cost{Least: 350 * time.Microsecond, Most: time.Millisecond}

// work describes an operation that the poll phase reports.
type work struct {
	// steps is the number of turns it needs: readFile opens, stats, reads and closes.
	steps int
	// All steps together take between least and most on an idle machine. With most at zero it is
	// ready at once.
	least, usual, most time.Duration
	// Each step on the pool waits for a free thread. Only one that computes keeps others waiting.
	usesPool, computes bool
	// Operations with the same channel, if it is not empty, complete in order.
	channel string
	// rank orders the operations that are ready at once, lowest first.
	rank int
	// joinsPoll lets a poll phase that is under way deliver it, as it does a port's messages.
	joinsPoll bool
	// isUnreferenced lets the loop end without it.
	isUnreferenced bool
	// onlyReads is set when its end changes nothing but what its own callback is given.
	onlyReads bool
}

// estimate is a time that is known within bounds, counted from the program's start.
type estimate struct{ earliest, expected, latest time.Duration }

func exactly(at time.Duration) estimate { return estimate{at, at, at} }

func (one estimate) notBefore(other estimate) estimate {
	return estimate{max(one.earliest, other.earliest), max(one.expected, other.expected), max(one.latest, other.latest)}
}

// operation is work under way.
//
// The program sees only its last step. The others each take one turn and no waiting, and their time
// goes into the estimate of the last, since a slow early step looks the same as a slow last one.
// That keeps a readFile one choice instead of four.
type operation struct {
	task
	work
	// estimate is when the current step ends, or while it waits for a thread, when it was asked for.
	estimate
	stepsLeft int
	isWaiting bool
	// firstPoll is the first poll phase that can see the current step.
	firstPoll int
	// slack is the clock's when the operation was submitted.
	slack time.Duration
}

type operations struct {
	running []*operation
	polls   int
	// freeThreads and waiting are the thread pool, which starts at its first use.
	hasPool     bool
	freeThreads int
	waiting     engine.Fifo[*operation]
	warmAt      time.Duration
}

func (loop *loop) submit(callback task, description work) {
	all, clock := &loop.operations, &loop.realm.Clock
	description.steps = max(description.steps, 1)
	next := &operation{task: callback, work: description, stepsLeft: description.steps, firstPoll: all.polls + 1}
	if description.joinsPoll {
		next.firstPoll--
	}
	if description.usesPool && !all.hasPool {
		all.hasPool, all.freeThreads = true, loop.poolSize()
		clock.Spend(poolStartCost)
		all.warmAt = clock.Now() + coldPoolDelay
	}
	next.estimate, next.slack = exactly(clock.Now()), clock.Slack()
	if description.usesPool {
		next.estimate = next.notBefore(estimate{expected: all.warmAt, latest: all.warmAt})
	}
	all.running = append(all.running, next)
	all.requestStep(next)
	loop.realm.Jobs.Enqueue(callback.job)
	if next.isInstant() || next.computes || next.channel != "" || next.isUnreferenced {
		loop.realm.Stretches.Abandon()
	}
	loop.realm.Stretches.Await(callback.job, engine.Wait{
		Kind: engine.ForArrival, Cost: engine.Cost{Least: next.least, Most: next.most + coldPoolDelay}, Mutates: !next.onlyReads,
	})
}

func (all *operations) keepAlive() bool {
	return slices.ContainsFunc(all.running, func(running *operation) bool { return !running.isUnreferenced })
}

// poolSize reads UV_THREADPOOL_SIZE, which counts only if it is set before the pool's first use.
func (loop *loop) poolSize() int {
	if environment := loop.process.environment; environment != nil {
		if size := environment.Get("UV_THREADPOOL_SIZE"); size != nil {
			loop.realm.Record.Assume(trace.Because("node.pool-size", nil))
			return int(min(max(size.ToInteger(), 1), maxPoolThreads))
		}
	}
	return defaultPoolThreads
}

func (all *operations) requestStep(next *operation) {
	if next.usesPool && all.freeThreads == 0 {
		next.isWaiting = true
		all.waiting.Push(next)
	} else {
		all.startStep(next)
	}
}

func (all *operations) startStep(next *operation) {
	steps := time.Duration(next.steps)
	next.isWaiting = false
	next.estimate = estimate{next.earliest + next.least/steps, next.expected + next.usual/steps, next.latest + next.most/steps}
	if next.computes {
		all.freeThreads--
	}
}

// takeUnseenSteps moves each operation that has more than one step left on to the next.
func (all *operations) takeUnseenSteps(now time.Duration) {
	for _, running := range all.running {
		if running.stepsLeft > 1 && !running.isWaiting && running.firstPoll <= all.polls {
			running.stepsLeft--
			running.firstPoll = all.polls + 1
			running.estimate = running.notBefore(exactly(now))
			all.requestStep(running)
		}
	}
}

// finish removes an operation, and hands its thread to those that wait for one.
func (all *operations) finish(finished *operation, now time.Duration) {
	index := slices.Index(all.running, finished)
	if index == 0 {
		all.running = all.running[1:]
	} else {
		all.running = slices.Delete(all.running, index, index+1)
	}
	if !finished.computes {
		return
	}
	all.freeThreads++
	freed := estimate{min(finished.earliest, now), min(finished.expected, now), finished.latest}
	for all.freeThreads > 0 && all.waiting.Len() > 0 {
		next := all.waiting.Pop()
		next.estimate = next.notBefore(freed)
		all.startStep(next)
	}
	all.takeUnseenSteps(now)
}
