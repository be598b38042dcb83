package runner

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"loop-lsp/internal/trace"
)

// threadGrace is how long unwanted work may go on. Most of it ends sooner than a new thread starts.
const threadGrace = 250 * time.Millisecond

// Crash is the error with which a host says why a thread died.
type Crash struct {
	// Cause is trace.TooMuchMemory, trace.DeepRecursion, or empty for a fault of the simulator's own.
	Cause trace.Cause
	Words string
}

func (crash Crash) Error() string { return crash.Words }

// thread is the handle that Threads has on one thread.
type thread struct {
	link    io.Closer
	input   sender
	decoder *gob.Decoder
	// started is closed once the thread is ready, or startFailure is set.
	started      chan struct{}
	startFailure error
	killed       atomic.Bool
}

func newThread(link io.ReadWriteCloser) *thread {
	thread := &thread{link: link, input: newSender(link), decoder: gob.NewDecoder(link), started: make(chan struct{})}
	go func() {
		defer close(thread.started)
		thread.startFailure = thread.decoder.Decode(&workerMessage{})
	}()
	return thread
}

func (thread *thread) kill() {
	if !thread.killed.Swap(true) {
		_ = thread.link.Close() // It may have died already.
	}
}

// threadOutcome is what came of a batch. With fewer results than models the thread is gone, and the
// logs and the ending are those of the model that it was running.
type threadOutcome struct {
	results []trace.Result
	logs    []trace.Log
	ending  trace.Ending
	bloated bool
}

// run sends a batch and serves the thread until it has answered, died or run out of time.
func (thread *thread) run(ctx context.Context, batch *batch, files trace.Files, clock *threadClock) (outcome threadOutcome) {
	finished := make(chan struct{})
	defer close(finished)
	defer context.AfterFunc(ctx, func() {
		select {
		case <-finished:
		case <-time.After(threadGrace):
			thread.kill()
		}
	})()

	err := thread.input.send(parentMessage{Batch: batch})
	for err == nil && len(outcome.results) < len(batch.Models) {
		var message workerMessage
		if err = clock.limit(thread.kill, func() error { return thread.decoder.Decode(&message) }); err != nil {
			break
		}
		outcome.logs, outcome.bloated = append(outcome.logs, message.Logs...), message.Bloated
		if len(message.Results) > 0 {
			shareNames(message.Results)
			outcome.results, outcome.logs = append(outcome.results, message.Results...), nil
			clock.nextModel()
		}
		if message.Question != nil {
			answer := message.Question.answerFrom(files)
			clock.packageTime = min(clock.packageTime+time.Duration(message.Question.packageBytes(answer))*timePerPackageByte, mostPackageTime)
			err = thread.input.send(parentMessage{Answer: answer})
		}
	}
	switch crash, _ := errors.AsType[Crash](err); {
	case err == nil:
	case crash.Cause != "":
		outcome.ending = limitEnding(crash.Cause)
	case thread.killed.Load():
		outcome.ending = limitEnding(trace.TooMuchTime)
	default:
		outcome.ending = failureEnding(trace.Verbatim(err.Error()))
	}
	return outcome
}

// threadClock shares the time of one program between its models. It runs only while a thread is
// waited for, so a slow answer from the editor about a file costs the program nothing.
type threadClock struct {
	modelsLeft int
	// started is the part of elapsed that went before the running model, and longest the most that one
	// of those took which ended by itself.
	elapsed, started, longest time.Duration
	packageTime               time.Duration
	struck                    bool
}

// limit waits, and calls kill when the running model's time is up.
func (clock *threadClock) limit(kill func(), wait func() error) error {
	end := deadline(timeBudget, clock.started, clock.longest, clock.modelsLeft-1) + clock.packageTime
	guard, since := time.AfterFunc(end-clock.elapsed, kill), time.Now()
	err := wait()
	clock.struck = !guard.Stop()
	clock.elapsed += time.Since(since)
	return err
}

func (clock *threadClock) nextModel() {
	if !clock.struck {
		clock.longest = max(clock.longest, clock.elapsed-clock.started)
	}
	clock.started = clock.elapsed
	clock.modelsLeft--
}
