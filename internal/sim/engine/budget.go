package engine

import (
	"fmt"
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
	// MaxBeats is how often one interval may fire.
	MaxBeats = 10_000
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

type budgetState struct {
	steps         int
	librarySteps  int
	jobsSinceTask int
	// lastMark is the function or loop that reported last, and lastLoop the job's last loop.
	lastMark int64
	lastLoop MarkKind
	// lastCountedStep is when a counted loop last went round after an await.
	lastCountedStep int
}

func (realm *Realm) work() int {
	return stepsPerRealm + realm.steps + realm.librarySteps + stepsPerJob*realm.jobCount
}

// CountWork tells the exploration what the simulator's own JavaScript cost, which counts no steps.
func (realm *Realm) CountWork(steps int) { realm.librarySteps += steps }

func (realm *Realm) step(call goja.FunctionCall) goja.Value {
	code := call.Argument(0).ToInteger()
	realm.steps++
	if script, index := realm.mark(code); script != nil {
		realm.lastMark = code
		if kind := script.Marks[index].Kind; kind != FunctionMark {
			realm.lastLoop = kind
			if kind == CountedLoopMark && realm.current != nil && realm.current.API == trace.AwaitAPI {
				realm.lastCountedStep = realm.steps
			}
		} else {
			script.entered[index] = true
			realm.noteCallback(code)
		}
	}
	if realm.steps > maxSteps || realm.stopped {
		realm.stopAtLimit(trace.EndlessLoop, fmt.Sprintf("endless or very long loop: stopped after %s steps", grouped(maxSteps)))
	}
	return goja.Undefined()
}

// Charge counts work of the simulator's own, which has no hooks, as so many steps.
func (realm *Realm) Charge(steps int) {
	if realm.steps += steps; realm.steps > maxSteps {
		realm.stopAtLimit(trace.EndlessLoop, fmt.Sprintf("endless or very long loop: stopped after %s steps", grouped(maxSteps)))
	}
}

func (realm *Realm) noteCallback(code int64) {
	if job := realm.current; job != nil && job.record != nil && job.record.Callback.IsZero() && job.Queue != trace.Script {
		job.record.Callback = realm.markSite(code).span()
	}
}

func (realm *Realm) countJob() {
	realm.jobCount++
	if realm.jobCount > maxJobs {
		realm.stopAtLimit(trace.EndlessTasks, fmt.Sprintf("too many callbacks: stopped after %s", grouped(maxJobs)))
	}
}

func (realm *Realm) chargeJob(job *Job, isTask bool) {
	realm.Clock.Spend(jobCost)
	realm.lastLoop = FunctionMark
	realm.jobsSinceTask++
	if isTask {
		realm.jobsSinceTask, job.chain = 0, 0
	} else if job.chain > maxChain {
		realm.stopAtLimit(trace.EndlessTasks, fmt.Sprintf("too many callbacks: stopped after a chain of %s", grouped(maxChain)))
	}
}

func (realm *Realm) chargeTurn() {
	realm.Clock.Spend(turnCost)
	if realm.turn > maxTurns {
		realm.stopAtLimit(trace.EndlessTasks, fmt.Sprintf("the loop never runs dry: stopped after %s turns", grouped(maxTurns)))
	}
}

// StopEndlessInterval ends the run because the interval that made job has fired MaxBeats times.
func (realm *Realm) StopEndlessInterval(job *Job) {
	message := fmt.Sprintf("endless interval: stopped after %s beats", grouped(MaxBeats))
	realm.Stop(trace.Ending{End: trace.Limit, Cause: trace.EndlessInterval, Reason: trace.Verbatim(message), Span: job.Span()})
}

func (realm *Realm) stopAtLimit(cause trace.Cause, message string) {
	site := realm.markSite(realm.lastMark)
	// A loop that counts its awaits is long, but it has an end.
	isCounting := realm.lastCountedStep > 0 && realm.steps-realm.lastCountedStep < 10
	if job := realm.current; job != nil && realm.jobsSinceTask >= starvedAfter && !isCounting {
		cause, site = trace.StarvedLoop, job.site
		message = fmt.Sprintf("starved loop: the %s queue had not emptied after %s jobs", job.Queue, grouped(realm.jobsSinceTask))
	}
	if site == nil {
		site = realm.here()
	}
	realm.Stop(trace.Ending{End: trace.Limit, Cause: cause, Reason: trace.Verbatim(message), Span: site.span()})
}

func (realm *Realm) stopTooDeep(frames []goja.StackFrame) {
	message := fmt.Sprintf("recursion too deep: stopped at %s calls", grouped(maxStackDepth))
	realm.Stop(trace.Ending{End: trace.Limit, Cause: trace.DeepRecursion, Reason: trace.Verbatim(message), Span: realm.firstSite(frames, false).span()})
}

func grouped(number int) string {
	if number < 1000 {
		return fmt.Sprint(number)
	}
	return fmt.Sprintf("%s,%03d", grouped(number/1000), number%1000)
}
