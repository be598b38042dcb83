package runner

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"sync"
	"time"

	"loop-lsp/internal/trace"
)

// threadGrace is the least time for which unwanted work may go on.
const threadGrace = 250 * time.Millisecond

// Crash is the error with which a host says why a thread died.
type Crash struct {
	// Cause is trace.TooMuchMemory, trace.DeepRecursion, or empty for a fault of the simulator's own.
	Cause trace.Cause
	Words string
}

func (crash Crash) Error() string { return crash.Words }

// thread is the handle that Threads has on one thread. No timer kills it, only the goroutine that has
// acquired it: the server may be busy for long, and a timer that fired late would hit the next program.
type thread struct {
	input sender
	// messages is closed once the link has failed, and then failure says why.
	messages chan workerMessage
	failure  error
	// hasStarted is set once the thread's first message, which says that it is ready, has been taken.
	hasStarted bool
	// startTime is how long that took. Killing work that would end sooner gains nothing, and on a slow
	// device every key would cost a new thread.
	startTime time.Duration
	kill      func()
}

func newThread(link io.ReadWriteCloser) *thread {
	killed, born := make(chan struct{}), time.Now()
	thread := &thread{input: newSender(link), messages: make(chan workerMessage), kill: sync.OnceFunc(func() {
		close(killed)
		_ = link.Close() // It may have died already.
	})}
	go func() {
		defer close(thread.messages)
		for decoder := gob.NewDecoder(link); ; {
			var message workerMessage
			if thread.failure = decoder.Decode(&message); thread.failure != nil {
				return
			}
			if thread.startTime == 0 {
				thread.startTime = max(time.Since(born), 1)
			}
			select {
			case thread.messages <- message:
			case <-killed:
			}
		}
	}()
	return thread
}

// awaitStart fails with the error of ctx, or with why the thread died.
func (thread *thread) awaitStart(ctx context.Context) error {
	if thread.hasStarted {
		return nil
	}
	select {
	case _, thread.hasStarted = <-thread.messages:
		if !thread.hasStarted {
			return thread.failure
		}
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// threadOutcome is what came of a batch. With fewer results than models the thread is of no more use,
// and the logs and the ending are those of the model that it was running.
type threadOutcome struct {
	results []trace.Result
	logs    []trace.Log
	ending  trace.Ending
	bloated bool
}

// run sends a batch and serves the thread until it has answered, died or run out of time.
func (thread *thread) run(ctx context.Context, batch *batch, files trace.Files, clock *threadClock) (outcome threadOutcome) {
	// A link that cannot be written to fails to read too.
	_ = thread.input.send(parentMessage{Batch: batch})
	cancelled := ctx.Done()
	var graceOver <-chan time.Time
	for len(outcome.results) < len(batch.Models) {
		since, guard := time.Now(), time.NewTimer(clock.left())
		select {
		case <-cancelled:
			cancelled, graceOver = nil, time.After(max(threadGrace, thread.startTime))
		case <-graceOver:
			return outcome
		case <-guard.C:
			if clock.count(time.Since(since)); clock.isUp() {
				outcome.ending = limitEnding(trace.TooMuchTime)
				return outcome
			}
		case message, isAlive := <-thread.messages:
			clock.count(time.Since(since))
			if !isAlive {
				outcome.ending = crashOfThread(thread.failure)
				return outcome
			}
			thread.take(message, &outcome, files, clock)
		}
		guard.Stop()
	}
	return outcome
}

func (thread *thread) take(message workerMessage, outcome *threadOutcome, files trace.Files, clock *threadClock) {
	outcome.logs, outcome.bloated = append(outcome.logs, message.Logs...), message.Memory > maxIdleMemory
	if len(message.Results) > 0 {
		shareNames(message.Results)
		outcome.results, outcome.logs = append(outcome.results, message.Results...), nil
		clock.longest = max(clock.longest, clock.elapsed-clock.started)
		clock.nextModel()
	}
	if message.Question != nil {
		answer := message.Question.answerFrom(files)
		clock.packageTime = min(clock.packageTime+time.Duration(message.Question.packageBytes(answer))*timePerPackageByte, mostPackageTime)
		_ = thread.input.send(parentMessage{Answer: answer})
	}
}

func crashOfThread(failure error) trace.Ending {
	if crash, _ := errors.AsType[Crash](failure); crash.Cause != "" {
		return limitEnding(crash.Cause)
	}
	return failureEnding(trace.Verbatim(failure.Error()))
}
