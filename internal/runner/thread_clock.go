package runner

import "time"

// threadClock shares the time of one program between its models. It runs only while a thread is
// waited for, so a slow answer from the editor about a file costs the program nothing.
type threadClock struct {
	modelsLeft int
	// started is the part of elapsed that went before the running model, and longest the most that one
	// of those took which ended by itself.
	elapsed, started, longest time.Duration
	packageTime               time.Duration
	// load is how many times longer than its work a thread takes. It is 1 until isUp has measured it.
	load       time.Duration
	isMeasured bool
}

func newThreadClock(models int) *threadClock { return &threadClock{modelsLeft: models, load: 1} }

func (clock *threadClock) count(waited time.Duration) { clock.elapsed += waited / clock.load }

// left returns how much longer the running model may be waited for.
func (clock *threadClock) left() time.Duration {
	return (deadline(timeBudget, clock.started, clock.longest, clock.modelsLeft-1) + clock.packageTime - clock.elapsed) * clock.load
}

// isUp is asked when no time is left. It first takes off the time in which the machine was busy with something else.
func (clock *threadClock) isUp() bool {
	if clock.isMeasured {
		return true
	}
	clock.load, clock.isMeasured = time.Duration(measureLoad()), true
	clock.elapsed, clock.started, clock.longest = clock.elapsed/clock.load, clock.started/clock.load, clock.longest/clock.load
	return clock.load == 1
}

func (clock *threadClock) nextModel() {
	clock.started = clock.elapsed
	clock.modelsLeft--
}

// measureLoad stands in for the processor time of a thread, which no browser tells. It reads the clock
// over and over, and takes each jump for a while in which something else ran. Tests replace it.
var measureLoad = func() int {
	// Some browsers' clocks tick only once in a millisecond.
	const sample, jump, mostLoad = 200 * time.Millisecond, 1500 * time.Microsecond, 10
	start := time.Now()
	now, ran := start, time.Duration(1)
	for now.Sub(start) < sample {
		before := now
		if now = time.Now(); now.Sub(before) < jump {
			ran += now.Sub(before)
		}
	}
	return int(min(max(now.Sub(start)/ran, 1), mostLoad))
}
