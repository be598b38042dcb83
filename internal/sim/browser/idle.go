package browser

import (
	"time"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// longestIdlePeriod is the standard's.
const longestIdlePeriod = 50 * time.Millisecond

type idleCallbacks struct {
	requests map[int64]*idleRequest
	lastID   int64
	// period is when the next idle period starts. Callbacks share it until one of them has run.
	period    engine.Instant
	isAwaited bool
	// lastRan is the job of the last callback, and periods counts the periods so far.
	lastRan *engine.Job
	periods int
}

// idleRequest has a task for the idle period and perhaps one for its timeout. The first to run wins.
type idleRequest struct{ idle, timeout *task }

// newIdleModule is native/idle.
func newIdleModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	loop.idle.requests = map[int64]*idleRequest{}
	realm.Method(exports, "requestIdleCallback", loop.requestIdleCallback)
	realm.Method(exports, "cancelIdleCallback", func(call goja.FunctionCall) goja.Value {
		if request := loop.forgetIdleRequest(call.Argument(0).ToInteger()); request != nil {
			realm.Jobs.Cancel(request.idle.job)
		}
		return nil
	})
	return exports
}

func (loop *loop) requestIdleCallback(call goja.FunctionCall) goja.Value {
	realm, idle := loop.realm, &loop.idle
	callback, job := loop.callbackArgument("requestIdleCallback", call), realm.Jobs.New(trace.Idle, "requestIdleCallback")
	idle.lastID++
	id := idle.lastID
	run := func(didTimeout bool) func() {
		return func() {
			loop.forgetIdleRequest(id)
			if !didTimeout {
				// scheduler.yield inherits this priority.
				idle.lastRan, job.Context = job, realm.VM.ToValue("background")
				idle.isAwaited = idle.isAwaited && idle.period.At > realm.Clock.Now()
			}
			loop.invoke(callback, nil, loop.newIdleDeadline(didTimeout))
		}
	}
	realm.Jobs.Enqueue(job)
	request := &idleRequest{idle: loop.expect(&task{job: job, steps: run(false), priority: idlePriority}, loop.nextIdlePeriod(job))}
	if options, ok := call.Argument(1).(*goja.Object); ok {
		if timeout := toInt32(engine.Get(options, "timeout").ToFloat()); timeout > 0 {
			request.timeout = &task{job: job, steps: run(true), deadline: realm.Clock.ReadForTimer().Add(time.Duration(timeout) * time.Millisecond)}
			loop.tasks.add(&loop.tasks.waiting, request.timeout)
		}
	}
	idle.requests[id] = request
	return realm.VM.ToValue(id)
}

func (loop *loop) nextIdlePeriod(job *engine.Job) engine.Instant {
	idle, delay := &loop.idle, idleDelay
	if idle.isAwaited {
		return idle.period
	}
	if idle.periods++; idle.periods > engine.MaxBeats {
		loop.stopEndless(job.Span(), trace.Because("browser.endless-idle", trace.With{"count": trace.Count(engine.MaxBeats)}))
	}
	if idle.lastRan == loop.realm.Jobs.Current() {
		delay = nextIdleDelay
	}
	idle.period, idle.isAwaited = loop.realm.Clock.Expect(delay), true
	return idle.period
}

func (loop *loop) forgetIdleRequest(id int64) *idleRequest {
	request := loop.idle.requests[id]
	if request != nil {
		delete(loop.idle.requests, id)
		request.idle.leaveQueue()
		request.timeout.leaveQueue()
		loop.idle.isAwaited = loop.idle.isAwaited && len(loop.idle.requests) > 0
	}
	return request
}

// newIdleDeadline makes the callback's argument. The period ends at the next timer or frame.
func (loop *loop) newIdleDeadline(didTimeout bool) goja.Value {
	realm := loop.realm
	end := realm.Clock.Now()
	if !didTimeout {
		end += longestIdlePeriod
		for _, other := range loop.tasks.waiting.tasks {
			if other.job.Queue == trace.Timer || other == loop.frames.next {
				end = min(end, other.deadline.At)
			}
		}
	}
	deadline := realm.VM.NewObject()
	_ = deadline.Set("didTimeout", didTimeout)
	realm.Method(deadline, "timeRemaining", func(goja.FunctionCall) goja.Value {
		if !didTimeout {
			realm.Record.Assume(trace.Because("browser.idle-period", nil))
		}
		return realm.VM.ToValue(engine.Milliseconds(max(end-realm.Clock.Observe(), 0).Truncate(100 * time.Microsecond)))
	})
	return deadline
}
