package node

import (
	"time"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// What a console write costs. The first one sets the stream up.
var writeCost = engine.Cost{Least: 4 * time.Microsecond, Most: 100 * time.Microsecond}

func (loop *loop) BeforeOutput(trace.Stream) {
	loop.raceWithPool()
	if loop.process.hasWritten {
		loop.realm.Clock.Spend(writeCost)
	} else {
		loop.process.hasWritten = true
		first := loop.rules.FirstWrite
		loop.realm.Clock.SpendOnSetUp(engine.Cost{Least: first.Least, Most: first.Long}, first.Typical, loop.realm.Timing.SlowFirstWrite)
	}
}

// coldPart is code of Node's own that V8 compiles when it is first used. That takes a good part of a
// millisecond, and so decides how often the clock ticks among a script's timers.
type coldPart int

const (
	timerCode coldPart = iota
	immediateCode
	tickCode
	coldParts
)

var typicalWarmUps = [coldParts]time.Duration{
	timerCode: 300 * time.Microsecond, immediateCode: 170 * time.Microsecond, tickCode: 300 * time.Microsecond,
}

// typicalNewList is what the first timer of each delay costs beyond the others.
const typicalNewList = 45 * time.Microsecond

func (loop *loop) warm(part coldPart) {
	if !loop.isWarm[part] {
		loop.isWarm[part] = true
		loop.realm.Clock.Typically(typicalWarmUps[part])
	}
}
