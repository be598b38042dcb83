package engine

import (
	"time"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// The budgets of one run. They count work, so that the same program always stops at the same place.
const (
	maxSteps       = 2_000_000 // function entries and loop turns
	maxJobs        = 450_000
	maxPromises    = 320_000
	maxChain       = 120_000 // ticks and microtasks that each queue the next
	maxTurns       = 110_000
	maxLogs        = 110_000
	maxOutputBytes = 8 << 20
	maxStackDepth  = 2_000
	// MaxBeats is how often one interval may fire, and maxEqualBeats how often while nothing else is
	// waiting and its code has no branch by which to stop.
	MaxBeats      = 10_000
	maxEqualBeats = 500
	// starvedAfter jobs in a row without a task make a starved loop of any budget that runs out.
	starvedAfter = 10_000
)

// What work costs on V8: at least the first figure, and up to the second on an idle machine.
var (
	stepCost = Cost{time.Nanosecond, 30 * time.Nanosecond}
	jobCost  = Cost{50 * time.Nanosecond, 3 * time.Microsecond}
	turnCost = Cost{3 * time.Microsecond, 40 * time.Microsecond}
)

// A job costs the simulator about as much as this many steps, and a fresh realm this many.
const (
	stepsPerJob   = 24
	stepsPerRealm = 1_000
)

// pauseEvery is how many steps or jobs pass between two calls of Loader.Pause.
const pauseEvery = 256

// Budget counts the work of a run, and ends one that takes too much.
type Budget struct {
	realm         *Realm
	steps         int
	jobs          int
	librarySteps  int
	jobsSinceTask int
	// lastMark is the function or loop that reported last, and lastLoop the job's last loop.
	lastMark int64
	lastLoop MarkKind
	// lastCountedStep is when a counted loop last went round after an await.
	lastCountedStep int
	// equalBeats counts those since the last branch.
	equalBeats int
	// allowance is Options.MostWork.
	allowance int
}

func (budget *Budget) work() int {
	return stepsPerRealm + budget.steps + budget.librarySteps + stepsPerJob*budget.jobs
}

func (budget *Budget) isOverAllowance() bool {
	return budget.allowance > 0 && budget.work() > budget.allowance
}

// CountWork tells the exploration what the simulator's own JavaScript cost, which counts no steps.
func (budget *Budget) CountWork(steps int) { budget.librarySteps += steps }

func (budget *Budget) step(call goja.FunctionCall) goja.Value {
	realm := budget.realm
	code := call.Argument(0).ToInteger()
	budget.steps++
	if script, index := realm.Places.mark(code); script != nil {
		budget.lastMark = code
		if kind := script.Marks[index].Kind; kind != FunctionMark {
			budget.lastLoop = kind
			if kind == CountedLoopMark && realm.Jobs.current != nil && realm.Jobs.current.API == trace.AwaitAPI {
				budget.lastCountedStep = budget.steps
			}
		} else {
			script.entered[index] = true
			budget.enter(script, index)
			realm.Record.noteEntry(code)
		}
	}
	if budget.steps%pauseEvery == 0 {
		realm.Loader.Pause()
	}
	if budget.steps > maxSteps || realm.Record.stopped || budget.isOverAllowance() {
		budget.stopAtLimit(trace.EndlessLoop, trace.Because("limit.steps", trace.With{"count": trace.Count(maxSteps)}))
	}
	return goja.Undefined()
}

// Charge counts work of the simulator's own, which has no hooks, as so many steps.
func (budget *Budget) Charge(steps int) {
	if budget.steps += steps; budget.steps > maxSteps {
		budget.stopAtLimit(trace.EndlessLoop, trace.Because("limit.steps", trace.With{"count": trace.Count(maxSteps)}))
	}
}

func (budget *Budget) countJob() {
	if budget.jobs++; budget.jobs%pauseEvery == 0 {
		budget.realm.Loader.Pause()
	}
	if budget.jobs > maxJobs || budget.isOverAllowance() {
		budget.stopAtLimit(trace.EndlessTasks, trace.Because("limit.jobs", trace.With{"count": trace.Count(maxJobs)}))
	}
}

func (budget *Budget) chargeJob(job *Job, isTask bool) {
	budget.realm.Clock.Spend(jobCost)
	budget.lastLoop = FunctionMark
	budget.jobsSinceTask++
	if isTask {
		budget.jobsSinceTask, job.chain = 0, 0
	} else if job.chain > maxChain {
		budget.stopAtLimit(trace.EndlessTasks, trace.Because("limit.chain", trace.With{"count": trace.Count(maxChain)}))
	}
}

func (budget *Budget) chargeTurn() {
	budget.realm.Clock.Spend(turnCost)
	if budget.realm.Jobs.turn > maxTurns {
		budget.stopAtLimit(trace.EndlessTasks, trace.Because("limit.turns", trace.With{"count": trace.Count(maxTurns)}))
	}
}

// enter sees one of the user's functions begin or go on.
func (budget *Budget) enter(script *loadedScript, mark int) {
	if script.Marks[mark].Branches {
		budget.equalBeats = 0
	}
	budget.realm.Stretches.noteFunction(script, mark)
}

// AllowsBeat counts a beat of an interval, which is alone if the loop waits for nothing else.
func (budget *Budget) AllowsBeat(beats int, isAlone bool) bool {
	if budget.equalBeats++; !isAlone {
		budget.equalBeats = 0
	}
	return beats <= MaxBeats && budget.equalBeats <= maxEqualBeats
}

// StopEndlessInterval ends the run because the interval that made job has fired so many times.
func (budget *Budget) StopEndlessInterval(job *Job, beats int) {
	reason := trace.Because("limit.beats", trace.With{"count": trace.Count(beats)})
	budget.realm.Record.Stop(trace.Ending{End: trace.Limit, Cause: trace.EndlessInterval, Reason: reason, Span: job.Span()})
}

func (budget *Budget) stopAtLimit(cause trace.Cause, reason trace.Reason) {
	realm := budget.realm
	place := realm.Places.ofMark(budget.lastMark)
	// A loop that counts its awaits is long, but it has an end.
	isCounting := budget.lastCountedStep > 0 && budget.steps-budget.lastCountedStep < 10
	if job := realm.Jobs.current; job != nil && budget.jobsSinceTask >= starvedAfter && !isCounting {
		cause, place = trace.StarvedLoop, job.place
		reason = trace.Because("limit.starved", trace.With{"queue": trace.Text(job.Queue), "count": trace.Count(budget.jobsSinceTask)})
	}
	if place == nil {
		place = realm.Places.here()
	}
	realm.Record.Stop(trace.Ending{End: trace.Limit, Cause: cause, Reason: reason, Span: place.span()})
}

func (budget *Budget) stopTooDeep(frames []goja.StackFrame) {
	reason := trace.Because("limit.depth", trace.With{"count": trace.Count(maxStackDepth)})
	budget.realm.Record.Stop(trace.Ending{End: trace.Limit, Cause: trace.DeepRecursion, Reason: reason, Span: budget.realm.Places.first(frames, false).span()})
}
