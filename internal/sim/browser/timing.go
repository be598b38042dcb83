package browser

import (
	"time"

	"loop-lsp/internal/sim/engine"
)

// frameInterval is that of a 60 Hz display.
const frameInterval = time.Second / 60

// frameStarvation is how long a frame waits before it goes ahead of other tasks.
const frameStarvation = 100 * time.Millisecond

// loadingWork is how long the browser may have tasks of its own after a page has started.
const loadingWork = 15 * time.Millisecond

// parserBudget is how long the parser goes on, scripts included, before it lets other tasks run.
const parserBudget = 10 * time.Millisecond

// How long things take in Chromium on an idle machine. docs/models.md lists these bounds.
var (
	// wakeCost is why timers that were set together are noticed together.
	wakeCost     = between(0.1, 0.1)
	setTimerCost = between(0.001, 0.005)
	writeCost    = between(0.002, 0.03)
	// loadCost is the browser's own work between a page's script and the first task.
	loadCost = between(0.05, 3)

	// parserDelay lies between an external script and the end of parsing.
	parserDelay = between(0, 3)

	// firstFrameDelay applies while no animation is under way.
	firstFrameDelay = between(1.5, 20)
	idleDelay       = between(2, 50)
	// nextIdleDelay applies to a callback that is requested in an idle period.
	nextIdleDelay = between(1, 51)

	pauseBeforeClick = between(500, 500)
	// pauseInClick lies between moving the mouse, pressing its button and releasing it.
	pauseInClick = between(0, 200)

	// A file is one beside the page, and the network is any other address.
	fileDelay    = between(2, 50)
	networkDelay = between(5, 2000)
	// memoryDelay is for a data: or blob: address, and frameDelay for a frame that needs no file.
	memoryDelay = between(0.1, 10)
	frameDelay  = between(1, 50)
	// workerStartUp lies between the arrival of a worker's script and its first line.
	workerStartUp = between(0.5, 50)
	// bodyDelay lies between asking for a response's body and having it.
	bodyDelay = between(0.3, 10)
)

func between(least, most float64) engine.Cost {
	return engine.Cost{Least: engine.Duration(least), Most: engine.Duration(most)}
}
