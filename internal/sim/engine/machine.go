package engine

import (
	"math"
	"time"

	"loop-lsp/internal/trace"
)

// Machine is a typical machine. Where the exploration starts from the least that everything can
// cost, work here goes by the geometric mean of its bounds.
type Machine struct {
	// Phase is how far into a tick of the clock the loop first reads it, as for the first timer.
	Phase time.Duration
	// Wake is how late the loop wakes from a sleep.
	Wake time.Duration
	// Pace multiplies what work costs.
	Pace float64
}

// typical is the part of the clock that follows a Machine. It adds the time as any run adds delays,
// just before the readings, so that the run can be replayed from its choices.
type typical struct {
	machine *Machine
	// debt is how far the clock is behind the machine.
	debt      time.Duration
	delays    []trace.Choice
	isInPhase bool
}

// enterPhase holds the first reading back until the machine's phase. Counted from the start of the
// program, the phases of several machines would drift together or apart by what each did first.
func (clock *Clock) enterPhase() {
	if clock.machine != nil && clock.Granule > 0 && !clock.isInPhase {
		clock.isInPhase = true
		sinceTick := (clock.now + clock.debt) % clock.Granule
		clock.debt += (clock.machine.Phase - sinceTick + clock.Granule) % clock.Granule
	}
}

// coldCode is how much slower than that mean a short program is, whose code V8 has yet to optimise.
const coldCode = 3

// beyondLeast is how much more than its least something takes on the machine.
func (clock *typical) beyondLeast(cost Cost) time.Duration {
	mean := time.Duration(coldCode * clock.machine.Pace * math.Sqrt(float64(cost.Least)*float64(cost.Most)))
	return min(max(mean, cost.Least), cost.Most) - cost.Least
}

// maxSetUpPace keeps the slowest machine an idle one.
const maxSetUpPace = 1.5

// Typically charges a Machine for something whose usual time has been measured.
func (clock *typical) Typically(duration time.Duration) {
	if clock.machine != nil {
		clock.debt += time.Duration(float64(duration) * min(clock.machine.Pace, maxSetUpPace))
	}
}

func (clock *typical) owe(cost Cost) {
	if clock.machine != nil {
		clock.debt += clock.beyondLeast(cost)
	}
}

func (clock *typical) sleepOffDebt(wait time.Duration) {
	if clock.machine != nil {
		clock.debt = max(clock.debt-wait, clock.machine.Wake)
	}
}

func (clock *typical) settleDebt(point int) time.Duration {
	debt := clock.debt
	clock.debt = 0
	return clock.delay(point, debt)
}

func (clock *typical) typicalArrival(point int, cost Cost) time.Duration {
	if clock.machine == nil {
		return 0
	}
	return clock.delay(point, clock.beyondLeast(cost))
}

func (clock *typical) delay(point int, by time.Duration) time.Duration {
	if by > 0 {
		clock.delays = append(clock.delays, trace.Choice{Point: point, Option: int(by)})
	}
	return by
}
