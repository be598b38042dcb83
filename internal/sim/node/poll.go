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
	// threadJitter is how far two threads of the pool commonly drift apart on short work.
	threadJitter = 60 * time.Microsecond
	// maxCandidates keeps a long queue cheap. Beyond it the exploration is cut short anyway.
	maxCandidates = 32
	// maxPendingPasses is libuv's guard against starving the other phases.
	maxPendingPasses = 8
	never            = time.Duration(math.MaxInt64 / 2)
)

// poll delivers the operations that have finished, and waits if the loop has nothing else to do.
func (loop *loop) poll() {
	loop.realm.Jobs.Enter(trace.PollPhase)
	all, clock := &loop.operations, &loop.realm.Clock
	all.polls++
	all.takeUnseenSteps(clock.Now())
	if loop.hasThreads {
		loop.realm.Threads.TakeMail()
	}
	for !loop.deliver() && loop.isAlive() && loop.busyWith() == nil {
		if hasMail := loop.block(); !hasMail {
			break
		}
	}
	// Since libuv 1.45, what the poll phase defers is run right after it.
	for pass := 0; loop.rules.TimersFollowPoll && pass < maxPendingPasses && loop.pending.Len() > 0; pass++ {
		loop.runPending()
	}
}

// deliver reports whether any operation had finished.
func (loop *loop) deliver() (delivered bool) {
	for finished := loop.nextFinished(); finished != nil; finished = loop.nextFinished() {
		delivered = true
		loop.operations.finish(finished, loop.realm.Clock.Now())
		loop.callFromLibuv(finished.task)
	}
	return delivered
}

// busyWith returns a job that keeps the poll phase from waiting, or nil.
func (loop *loop) busyWith() *engine.Job {
	if loop.immediates.referenced > 0 || loop.pending.Len() > 0 || loop.closing.Len() > 0 {
		return loop.readyJob()
	}
	for _, running := range loop.operations.running {
		if running.firstPoll > loop.operations.polls && !running.isWaiting {
			return running.job
		}
	}
	return nil
}

// block sleeps until a timer is due, or another thread sends something.
func (loop *loop) block() (hasMail bool) {
	if wake, hasTimer := loop.timers.wakeAt(); hasTimer {
		if hasMail = loop.awaitMail(wake.At); !hasMail {
			loop.realm.Clock.SleepUntil(wake)
		}
		return hasMail
	}
	if loop.awaitMail(never) {
		return true
	}
	holder := loop.holders[0]
	loop.realm.Record.Stop(trace.Ending{
		End: trace.Unmodelled, Cause: trace.WaitsForPeople, Span: holder.Span(),
		Reason: trace.Because("node.waits-for-outside", trace.With{"api": trace.Text(holder.API)}),
	})
	return false
}

func (running *operation) isInstant() bool { return running.most == 0 }

// deliverable lists the operations that this poll phase may report next, the likeliest first. Of
// those that are ready at once it holds only the first, as their order is fixed.
func (all *operations) deliverable() []*operation {
	var candidates []*operation
	var instant *operation
	var channels []string
	for _, running := range all.running {
		isFirstOnChannel := running.channel == "" || !slices.Contains(channels, running.channel)
		if isFirstOnChannel && running.channel != "" {
			channels = append(channels, running.channel)
		}
		switch {
		case !isFirstOnChannel || running.isWaiting || running.firstPoll > all.polls:
		case !running.isInstant():
			candidates = append(candidates, running)
		case instant == nil || running.rank < instant.rank:
			instant = running
		}
		if len(candidates) == maxCandidates {
			break
		}
	}
	if instant != nil {
		candidates = append(candidates, instant)
	}
	slices.SortStableFunc(candidates, func(left, right *operation) int { return cmp.Compare(left.expected, right.expected) })
	return candidates
}

// horizon says until when the poll phase may wait, and for whose sake it then moves on.
func (loop *loop) horizon(now time.Duration) (time.Duration, *engine.Job) {
	if rival := loop.busyWith(); rival != nil {
		return now, rival
	}
	if wake, hasTimer := loop.timers.wakeAt(); hasTimer {
		return max(wake.At, now), loop.timers.head().first().job
	}
	return never, nil
}

// overtakesOften reports whether an operation that is expected later than first commonly ends before
// it. Work on the pool shares one machine, so there the bounds, which span machines, are too wide.
func (running *operation) overtakesOften(first *operation) bool {
	if running.usesPool && first.usesPool {
		return running.expected-first.expected <= first.usual*2/3+threadJitter
	}
	return running.earliest <= first.latest
}

// nextFinished chooses the operation that completes next, or nil if the loop moves on first: at
// once if it has other work, else when a timer falls due.
func (loop *loop) nextFinished() *operation {
	candidates := loop.operations.deliverable()
	if len(candidates) == 0 {
		return nil
	}
	clock := &loop.realm.Clock
	now, first := clock.Now(), candidates[0]
	horizon, rival := loop.horizon(now)
	if wait := min(first.expected, horizon); wait > now && loop.awaitMail(wait) {
		return loop.nextFinished()
	}
	urgent := slices.MinFunc(candidates, func(left, right *operation) int { return cmp.Compare(left.latest, right.latest) })
	hasInstant := slices.ContainsFunc(candidates, (*operation).isInstant)

	options, usualJob := []*operation{nil}, rival
	if first.expected <= horizon {
		options[0], usualJob = first, first.job
	}
	var others []engine.Rivalry
	offer := func(option *operation, job *engine.Job, isRare bool) {
		options = append(options, option)
		others = append(others, engine.Rivalry{Kind: trace.Completion, First: job, Second: usualJob, Rare: isRare})
	}
	for _, candidate := range candidates {
		// The main thread may have been slower than in this run, which gave the operation more time.
		slowNow := now + max(clock.Slack()-candidate.slack, 0)
		limit := min(max(horizon, slowNow), urgent.latest+loop.realm.Timing.Stall)
		if hasInstant {
			limit = min(limit, slowNow)
		}
		if candidate != options[0] && candidate.earliest <= limit {
			offer(candidate, candidate.job, candidate != first && !candidate.overtakesOften(first))
		}
	}
	if options[0] != nil && rival != nil && !hasInstant && horizon < urgent.latest+loop.realm.Timing.SlowOperation {
		offer(nil, rival, horizon >= urgent.latest)
	}
	chosen := options[loop.realm.Choices.Choose(others...)]
	if chosen != nil {
		// One that overtakes another ends no later than that one would have.
		end := min(horizon, max(urgent.latest, now))
		clock.Wait(engine.Cost{Least: min(max(first.expected, now), end) - now, Most: end - now})
	}
	return chosen
}
