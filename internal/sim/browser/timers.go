package browser

import (
	"math"
	"time"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// A timer that is nested more deeply than maxNestingLevel waits at least clampedDelay.
const (
	maxNestingLevel = 6
	clampedDelay    = 4 * time.Millisecond
)

type timers struct {
	active map[int64]*timer
	// fired keeps the jobs of the timeouts that have run, since clearing one of those could have come in time.
	fired  map[int64]*engine.Job
	lastID int64
	// nestingLevel is that of the running timer. It lasts through that timer's microtasks.
	nestingLevel, deepest int
}

type timer struct {
	id           int64
	task         *task
	handler      goja.Value
	arguments    []goja.Value
	delay        time.Duration
	note         trace.Reason
	nestingLevel int
	repeats      bool
	beats        int
}

// newTimersModule is native/timers. Timeouts and intervals share their numbers, so either function
// clears either kind.
func newTimersModule(realm *engine.Realm) goja.Value {
	loop := loopOf(realm)
	loop.timers.active, loop.timers.fired = map[int64]*timer{}, map[int64]*engine.Job{}
	realm.Stretches.Wake = wakeCost.Most
	return realm.LazyExports(map[string]engine.Native{
		"setTimeout":    func(call goja.FunctionCall) goja.Value { return loop.setTimer("setTimeout", call) },
		"setInterval":   func(call goja.FunctionCall) goja.Value { return loop.setTimer("setInterval", call) },
		"clearTimeout":  loop.clearTimer,
		"clearInterval": loop.clearTimer,
	})
}

func (loop *loop) setTimer(api string, call goja.FunctionCall) goja.Value {
	realm := loop.realm
	if len(call.Arguments) == 0 {
		panic(realm.NewError("TypeError", "Failed to execute '%s' on 'Window': 1 argument required, but only 0 present.", api))
	}
	added := &timer{
		handler: call.Argument(0), arguments: engine.Rest(call, 2), repeats: api == "setInterval",
		nestingLevel: loop.timers.nestingLevel,
	}
	if !engine.IsFunction(added.handler) {
		added.handler, added.arguments = realm.VM.Get("eval"), []goja.Value{realm.VM.ToValue(added.handler.String())}
	}
	requested := call.Argument(1).ToFloat()
	added.delay = time.Duration(max(toInt32(requested), 0)) * time.Millisecond
	if requested > math.MaxInt32 {
		added.note = trace.Because("browser.delay-overflows", nil)
	}
	loop.timers.lastID++
	added.id = loop.timers.lastID
	loop.timers.active[added.id] = added
	added.nest()
	loop.timers.deepest = max(loop.timers.deepest, added.nestingLevel)
	if !(requested >= engine.Milliseconds(clampedDelay)) && added.nestingLevel+loop.timers.deepest > maxNestingLevel {
		// After a join, the nesting level is that of whichever input came last.
		realm.Stretches.AbandonAfterJoin()
	}
	realm.Clock.Spend(setTimerCost)
	loop.startTimer(added, realm.Jobs.New(trace.Timer, api), engine.Instant{})
	return realm.VM.ToValue(added.id)
}

func toInt32(number float64) int32 {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return 0
	}
	return int32(int64(math.Mod(number, 1<<32)))
}

func (nested *timer) nest() {
	nested.nestingLevel++
	if nested.nestingLevel > maxNestingLevel && nested.delay < clampedDelay {
		nested.delay, nested.note = clampedDelay, trace.Because("browser.nested-timer", nil)
	}
}

// startTimer queues a timer's next task. An interval counts from its last deadline, if it had one,
// and skips the beats that it has missed.
func (loop *loop) startTimer(started *timer, job *engine.Job, lastDeadline engine.Instant) {
	clock := &loop.realm.Clock
	started.task = &task{job: job, repeats: started.repeats, steps: func() { loop.fire(started) }}
	job.SetNote(started.note)
	if started.delay == 0 {
		job.SetDeadline(0, clock.Now())
		loop.post(started.task)
		loop.realm.Stretches.Await(job, engine.Wait{Kind: engine.ForTurn, Lane: engine.Lane{Queue: trace.Timer}})
		return
	}
	var deadline engine.Instant
	if lastDeadline.At == 0 {
		deadline = clock.ReadForTimer().Add(started.delay)
	} else {
		deadline = lastDeadline.Add((clock.Now() - lastDeadline.At).Truncate(started.delay) + started.delay)
	}
	job.SetDeadline(started.delay, deadline.At)
	loop.postAt(started.task, deadline)
	wait := engine.Wait{Kind: engine.ForDeadline, Cost: engine.Cost{Least: started.delay, Most: started.delay}, Repeats: lastDeadline.At > 0}
	if !wait.Repeats {
		wait.Lane = engine.Lane{Queue: trace.Timer, Delay: started.delay}
	}
	loop.realm.Stretches.Await(job, wait)
}

// fire runs a timer. An interval is re-armed before its callback.
func (loop *loop) fire(due *timer) {
	loop.timers.nestingLevel = due.nestingLevel
	if due.repeats {
		if due.beats++; !loop.realm.Budget.AllowsBeat(due.beats, !loop.tasks.hasWork()) {
			loop.noteIdleListeners()
			loop.realm.Budget.StopEndlessInterval(due.task.job, due.beats-1)
		}
		due.nest()
		loop.timers.deepest = max(loop.timers.deepest, due.nestingLevel)
		loop.startTimer(due, loop.realm.Jobs.Repeat(due.task.job), due.task.deadline)
	} else {
		delete(loop.timers.active, due.id)
		loop.timers.fired[due.id] = due.task.job
	}
	loop.invoke(due.handler, loop.realm.VM.GlobalObject(), due.arguments...)
}

func (loop *loop) clearTimer(call goja.FunctionCall) goja.Value {
	if cleared := loop.timers.active[call.Argument(0).ToInteger()]; cleared != nil {
		delete(loop.timers.active, cleared.id)
		loop.cancel(cleared.task)
	} else if fired := loop.timers.fired[call.Argument(0).ToInteger()]; fired != nil {
		loop.realm.Stretches.Withdraw(fired)
	}
	return nil
}
