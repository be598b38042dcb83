package engine

import (
	"time"

	"loop-lsp/internal/trace"
)

// Cost is how long something takes on an idle machine.
type Cost struct{ Least, Most time.Duration }

func (cost Cost) times(factor float64) Cost {
	return Cost{time.Duration(float64(cost.Least) * factor), time.Duration(float64(cost.Most) * factor)}
}

// lateWake is how long after its deadline a sleeping loop may wake.
const lateWake = time.Millisecond

// Clock is virtual time.
//
// A run is always one concrete schedule. The usual run is the fastest machine: everything costs its
// least, and the loop wakes on time. Any other run adds delays just before some of the loop's
// readings of the clock. To know which delays are worth trying, each reading remembers the reading
// that it counts from and how much longer the gap between them could have been. A reading after a
// sleep counts from the start of the timer that was slept for, so the readings form a tree, and two
// times can swap only by what lies on their own branches. See CouldBeLate.
type Clock struct {
	// Granule is the resolution of the loop's readings, if they have one.
	Granule time.Duration

	realm        *Realm
	now          time.Duration
	chargedSteps int
	last         *moment
	// slack and slowSetUp describe the gap since the last reading, as they do in a moment.
	slack, slowSetUp time.Duration
	// longestStall is the most that any gap so far could take beyond its slack.
	longestStall time.Duration
	spin         spin
	// charged is all the work so far, but for a set-up.
	charged Cost
	// wokeAt is the end of the last sleep.
	wokeAt     time.Duration
	setUpDelay time.Duration
	typical
}

// moment is one reading of the clock by the loop.
type moment struct {
	point  int
	parent *moment
	// slack is how much longer the gap since the parent could have been, total the sum from the
	// root, and delay how much longer this run made it.
	slack, total, delay time.Duration
	// slowSetUp is set if the gap holds such a set-up: a rare order may exceed the slack by that much.
	slowSetUp time.Duration
	// sinceTick is the part of the time that the reading's resolution hid.
	sinceTick   time.Duration
	startsTimer bool
	// isBesideLoop is set for the end of something that the loop expects.
	isBesideLoop bool
}

// Instant is a time that remembers the reading it was counted from.
type Instant struct {
	At     time.Duration
	moment *moment
}

// Add returns a later instant, such as a timer's deadline.
func (instant Instant) Add(duration time.Duration) Instant {
	return Instant{instant.At + duration, instant.moment}
}

// IsBehind reports whether other counts from this reading or a later one, so that no delay can
// bring this one past it.
func (instant Instant) IsBehind(other Instant) bool {
	return other.moment.point >= instant.moment.point
}

// Now returns the time since the program started.
func (clock *Clock) Now() time.Duration {
	if steps := clock.realm.Budget.steps - clock.chargedSteps; steps > 0 {
		clock.chargedSteps += steps
		clock.Spend(stepCost.times(float64(steps)))
	}
	return clock.now
}

// Spend charges for work.
func (clock *Clock) Spend(cost Cost) {
	clock.charged = Cost{clock.charged.Least + cost.Least, clock.charged.Most + cost.Most}
	clock.pass(cost)
	clock.owe(cost)
}

func (clock *Clock) pass(cost Cost) {
	clock.now += cost.Least
	clock.slack += cost.Most - cost.Least
}

// Slack returns how much longer the work that led here could have taken.
func (clock *Clock) Slack() time.Duration { return clock.last.total + clock.slack }

// SpendOnSetUp is Spend for something that a runtime sets up once, and that explanations name. On a
// busy machine it takes up to loaded.
func (clock *Clock) SpendOnSetUp(cost Cost, typical, loaded time.Duration) {
	clock.pass(Cost{cost.Least + clock.setUpDelay, cost.Most})
	clock.Typically(typical - cost.Least)
	clock.realm.Stretches.SetUp, clock.realm.Stretches.SlowSetUp = cost.Most, loaded-cost.Most
	clock.slowSetUp = loaded - cost.Most
	clock.longestStall = max(clock.longestStall, clock.slowSetUp)
}

// Read is the loop reading its clock. Only here can a run be slower than the usual one.
func (clock *Clock) Read() Instant {
	point, option := clock.realm.Choices.nextPoint()
	now := clock.Now()
	clock.enterPhase()
	delay := time.Duration(max(option, 0)) + clock.settleDebt(point)
	clock.now = now + delay
	clock.last = &moment{
		point: point, parent: clock.last, delay: delay,
		slack: clock.slack, total: clock.last.total + clock.slack, slowSetUp: clock.slowSetUp,
	}
	clock.slack, clock.slowSetUp = 0, 0
	if clock.Granule > 0 {
		clock.last.sinceTick = clock.now % clock.Granule
	}
	return Instant{clock.now - clock.last.sinceTick, clock.last}
}

// readExactly is Read without the loop's resolution, to compare with another thread's clock.
func (clock *Clock) readExactly() Instant {
	instant := clock.Read()
	return instant.Add(instant.moment.sinceTick)
}

func (clock *Clock) expectExactly(cost Cost) Instant {
	instant := clock.Expect(cost)
	return instant.Add(clock.last.sinceTick)
}

func (clock *Clock) jumpTo(instant Instant) { clock.now, clock.last = instant.At, instant.moment }

// ReadForTimer is Read for the start of a timer.
func (clock *Clock) ReadForTimer() Instant {
	instant := clock.Read()
	instant.moment.startsTimer = true
	if watch := &clock.realm.Watch; watch.Experiment != nil {
		instant.At += time.Duration(watch.lateness() * float64(watch.TimerLateness)).Truncate(time.Millisecond)
	}
	return instant
}

// Expect returns when something that starts now, beside the loop, will be over. A run may make that
// later without holding the loop up.
func (clock *Clock) Expect(cost Cost) Instant {
	start := clock.Read()
	point, option := clock.realm.Choices.nextPoint()
	delay, slack := time.Duration(max(option, 0)), cost.Most-cost.Least
	delay += time.Duration(clock.realm.Watch.lateness()*float64(slack)) + clock.typicalArrival(point, cost)
	end := &moment{point: point, parent: start.moment, delay: delay, slack: slack, total: start.moment.total + slack, isBesideLoop: true}
	return Instant{start.At + cost.Least + delay, end}
}

// SleepUntil is the loop waiting for a deadline. It does nothing if that has passed.
func (clock *Clock) SleepUntil(deadline Instant) {
	wait := deadline.At - clock.Now()
	if wait <= 0 {
		return
	}
	// Slow work before the sleep could have run past the deadline.
	overrun, slowSetUp := clock.slack-wait, clock.slowSetUp
	if overrun+clock.last.total+clock.longestStall > lateWake {
		for _, gap := range clock.realm.Choices.branch(clock.last, deadline.moment) {
			if gap.isBesideLoop {
				// A late arrival holds nothing up. At worst, the work that follows it begins just before the deadline.
				overrun += min(max(gap.slack-gap.delay, 0), wait+clock.now-clock.wokeAt)
				break
			}
			overrun += max(gap.slack-gap.delay, 0)
			slowSetUp = max(slowSetUp, min(gap.slowSetUp, gap.slowSetUp+gap.slack-gap.delay))
		}
	}
	clock.now, clock.last, clock.wokeAt = deadline.At, deadline.moment, deadline.At
	clock.slack = max(overrun, lateWake)
	clock.slowSetUp = max(slowSetUp+overrun-clock.slack, 0)
	clock.spin = spin{}
	clock.sleepOffDebt(wait)
	clock.realm.Record.step(trace.Waited, nil)
}

// Wait is the loop waiting for something other than a timer.
func (clock *Clock) Wait(cost Cost) {
	clock.pass(cost)
	if cost.Least > 0 {
		clock.spin = spin{}
		clock.realm.Record.step(trace.Waited, nil)
	}
}

// spin follows a program that keeps reading the clock from the same one or two places.
type spin struct {
	places   [2]*Place
	readings int
	// since and slack are the clock's when the readings began.
	since, slack time.Duration
}

// Observe is the program reading the clock. A reading takes time, and more of it the longer a
// busy-wait has gone on, so that a long wait ends at once. The steps are powers of ten counted from
// the start of the wait, so a wait of a round length ends exactly.
func (clock *Clock) Observe() time.Duration {
	if running := clock.realm.Stretches.running(); running != nil {
		running.ReadsClock = true
	}
	if clock.realm.Watch.Experiment != nil {
		// Nothing replays an experiment, so a machine's time need not wait for a reading by the loop.
		clock.Now()
		clock.now, clock.debt = clock.now+clock.debt, 0
	}
	realm, spin := clock.realm, &clock.spin
	realm.Record.outcome.ReadClock = true
	now, place := clock.Now(), realm.Places.here()
	if place != spin.places[0] && place != spin.places[1] {
		spin.readings, spin.since, spin.slack = 0, now, clock.slack
	}
	spin.places = [2]*Place{place, spin.places[0]}
	spin.readings++
	// A wait that spans jobs is told from ordinary time stamps only by its length.
	isWaiting := realm.Budget.lastLoop == OpenLoopMark && spin.readings > 20 || realm.Budget.lastLoop == FunctionMark && spin.readings > 1000
	if !isWaiting {
		clock.Spend(Cost{30 * time.Nanosecond, time.Microsecond})
		return now
	}
	waited, step := now-spin.since, 100*time.Microsecond
	if waited >= 10*time.Millisecond {
		for step = time.Millisecond; waited >= 1000*step; {
			step *= 10
		}
	}
	clock.now = spin.since + waited.Truncate(step) + step
	clock.charged = Cost{clock.charged.Least + clock.now - now, clock.charged.Most + clock.now - now}
	// The wait ends by the clock, however slow its turns were.
	clock.slack = min(clock.slack, spin.slack)
	return clock.now
}

// Reveal notes that the program has been handed a time, which may then be in its logs.
func (clock *Clock) Reveal() { clock.realm.Record.outcome.ReadClock = true }

// Epoch is the date at which every program starts.
func Epoch() time.Time { return time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC) }

// Date is Observe as a date.
func (clock *Clock) Date() time.Time {
	clock.realm.Record.NoteOutsideInfluence()
	return clock.epoch().Add(clock.Observe())
}

func (clock *Clock) epoch() time.Time {
	if experiment := clock.realm.Watch.Experiment; experiment != nil {
		return Epoch().Add(experiment.DateShift)
	}
	return Epoch()
}
