package node

import (
	"cmp"
	"math"
	"slices"
	"time"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

const (
	poolThreads = 4
	// rareSlowness is how much longer than its bound an operation takes in a rare order.
	rareSlowness = 15 * time.Millisecond
	never        = time.Duration(math.MaxInt64 / 2)
)

// work describes an operation that the poll phase reports.
type work struct {
	// steps is the number of turns it needs: readFile opens, stats, reads and closes.
	steps int
	// It takes between least and most on an idle machine. With most at zero it is ready at once.
	least, usual, most time.Duration
	usesPool           bool
	// Operations with the same channel, if it is not empty, complete in order.
	channel string
	// joinsPoll lets a poll phase that is under way deliver it, as it does a port's messages.
	joinsPoll bool
}

// operation is work under way. Its times count from the program's start.
type operation struct {
	task
	work
	earliest, expected, latest time.Duration
	// firstPoll is the first poll phase that can see it.
	firstPoll int
}

type operations struct {
	running []*operation
	polls   int
	// threads holds the operation that each thread of the pool got last.
	threads [poolThreads]*operation
}

func (loop *loop) submit(callback task, description work) {
	all, now := &loop.operations, loop.realm.Clock.Now()
	next := &operation{task: callback, work: description, earliest: now, expected: now, latest: now, firstPoll: all.polls + 1}
	if description.joinsPoll {
		next.firstPoll--
	}
	if description.usesPool {
		thread := all.freeThread(now)
		if before := all.threads[thread]; before != nil {
			next.earliest, next.expected, next.latest = max(now, before.earliest), max(now, before.expected), max(now, before.latest)
		}
		all.threads[thread] = next
	}
	next.earliest += description.least
	next.expected += description.usual
	next.latest += description.most
	all.running = append(all.running, next)
	loop.realm.Enqueue(callback.job)
}

func (all *operations) freeThread(now time.Duration) (thread int) {
	for index, last := range all.threads {
		if last == nil || last.latest <= now {
			return index
		}
		if last.expected < all.threads[thread].expected {
			thread = index
		}
	}
	return thread
}

// poll delivers the operations that have finished, and waits if the loop has nothing else to do.
func (loop *loop) poll() {
	loop.realm.Enter(trace.PollPhase)
	all, now := &loop.operations, loop.realm.Clock.Now()
	all.polls++
	for _, running := range all.running {
		if running.steps > 1 {
			running.steps--
			running.firstPoll = all.polls + 1
			running.latest = max(running.latest, now+running.most/time.Duration(running.steps+1))
		}
	}
	delivered := false
	for finished := loop.nextFinished(); finished != nil; finished = loop.nextFinished() {
		delivered = true
		all.running = slices.DeleteFunc(all.running, func(running *operation) bool { return running == finished })
		loop.callFromLibuv(finished.task)
	}
	if !delivered && loop.isAlive() && loop.busyWith() == nil {
		loop.block()
	}
	// Since libuv 1.45, what the poll phase defers is run right after it.
	if !loop.isLegacy && loop.pending.Len() > 0 {
		loop.runPending()
	}
}

// busyWith returns a job that keeps the poll phase from waiting, or nil.
func (loop *loop) busyWith() *engine.Job {
	if loop.immediates.referenced > 0 || loop.pending.Len() > 0 || loop.closing.Len() > 0 {
		return loop.readyJob()
	}
	for _, running := range loop.operations.running {
		if running.firstPoll > loop.operations.polls {
			return running.job
		}
	}
	return nil
}

func (loop *loop) block() {
	wake, hasTimer := loop.timers.wakeAt()
	if hasTimer {
		loop.realm.Clock.SleepUntil(wake)
		return
	}
	holder := loop.holders[0]
	loop.realm.Stop(trace.Ending{
		End: trace.Unmodelled, Cause: trace.WaitsForPeople, Span: holder.Span(),
		Message: holder.API + " keeps Node waiting for the outside world, which is not modelled",
	})
}

// deliverable lists the operations that this poll phase may report next, the likeliest first.
func (all *operations) deliverable() []*operation {
	var candidates []*operation
	var channels []string
	for _, running := range all.running {
		if running.firstPoll <= all.polls && !slices.Contains(channels, running.channel) {
			candidates = append(candidates, running)
		}
		if running.channel != "" && !slices.Contains(channels, running.channel) {
			channels = append(channels, running.channel)
		}
		// Beyond these the exploration is cut short anyway, and a long queue must stay cheap.
		if len(candidates) == 32 {
			break
		}
	}
	slices.SortStableFunc(candidates, func(left, right *operation) int { return cmp.Compare(left.expected, right.expected) })
	return candidates
}

// nextFinished chooses the operation that completes next, or nil if the loop moves on first: at
// once if it has other work, else when a timer falls due.
func (loop *loop) nextFinished() *operation {
	candidates := loop.operations.deliverable()
	if len(candidates) == 0 {
		return nil
	}
	now := loop.realm.Clock.Now()
	horizon, rival := now, loop.busyWith()
	if rival == nil {
		horizon = never
		if wake, hasTimer := loop.timers.wakeAt(); hasTimer {
			horizon, rival = max(wake.At, now), loop.timers.head().first().job
		}
	}
	urgent := slices.MinFunc(candidates, func(left, right *operation) int { return cmp.Compare(left.latest, right.latest) })

	var options []*operation
	var others []engine.Rivalry
	var usual *operation
	usualJob := rival
	if candidates[0].expected <= horizon {
		usual, usualJob = candidates[0], candidates[0].job
	}
	offer := func(option *operation, job *engine.Job, isRare bool) {
		options = append(options, option)
		others = append(others, engine.Rivalry{Kind: trace.Completion, First: job, Second: usualJob, Rare: isRare})
	}
	for _, candidate := range candidates {
		if candidate != usual && candidate.earliest <= min(horizon, max(urgent.latest, now)) && (candidate.most > 0 || usual == nil || usual.most > 0) {
			offer(candidate, candidate.job, false)
		}
	}
	if usual != nil && rival != nil && urgent.most > 0 && horizon < urgent.latest+rareSlowness {
		offer(nil, rival, horizon >= urgent.latest)
	}
	chosen := usual
	if choice := loop.realm.Choose(others...); choice > 0 {
		chosen = options[choice-1]
	}
	if chosen != nil {
		end := min(horizon, max(chosen.latest, now))
		wait := min(max(chosen.expected, now), end) - now
		loop.realm.Clock.Wait(engine.Cost{Least: wait, Most: end - now})
	}
	return chosen
}
