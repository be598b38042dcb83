package model

import "time"

// Timing names how slow a machine the bounds allow for.
type Timing string

// The profiles. The zero Timing is Idle.
const (
	Idle   Timing = "idle"
	Loaded Timing = "loaded"
)

// Timings lists the profiles, the default first.
func Timings() []Timing { return []Timing{Idle, Loaded} }

// Bounds are the limits of a rare order.
type Bounds struct {
	// Stall is how long the process may stand still.
	Stall time.Duration
	// SlowFirstWrite is how long Node's first console write may take, which loads modules.
	SlowFirstWrite time.Duration
	// SlowOperation is how far beyond its own bounds I/O may go in Node.
	SlowOperation time.Duration
}

// Bounds returns those of the profile.
func (timing Timing) Bounds() Bounds {
	if timing == Loaded {
		// Node 24 took up to 84 ms for a first write on two slow, busy cores.
		return Bounds{Stall: 6 * time.Millisecond, SlowFirstWrite: 90 * time.Millisecond, SlowOperation: 15 * time.Millisecond}
	}
	return Bounds{Stall: 6 * time.Millisecond, SlowFirstWrite: 40 * time.Millisecond, SlowOperation: 15 * time.Millisecond}
}
