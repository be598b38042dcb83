package runner

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// Threads is the Runner for a host that has no subprocesses, but can start and kill threads that share
// no memory, as a browser can with Web Workers. Each thread runs ServeThread.
//
// WebAssembly cannot interrupt itself, so the guards stand outside: the time is kept here, and the
// host watches the memory and the stack. A thread is slow to start, so a spare one stands ready.
type Threads struct {
	start func() io.ReadWriteCloser
	// slots holds a token for each busy thread.
	slots chan struct{}

	mutex sync.Mutex
	// idle is a stack, with the thread that has run the most on top.
	idle   []*thread
	busy   map[*thread]bool
	closed bool
}

// NewThreads returns a runner that runs at most size programs at once. Closing what start returns must
// kill that thread, and reading from one that has died should fail with a Crash.
func NewThreads(size int, start func() io.ReadWriteCloser) *Threads {
	threads := &Threads{start: start, slots: make(chan struct{}, size), busy: map[*thread]bool{}}
	threads.idle = []*thread{newThread(start())}
	return threads
}

// Size implements Runner.
func (threads *Threads) Size() int { return cap(threads.slots) }

// SimulateAll implements Runner.
func (threads *Threads) SimulateAll(ctx context.Context, request trace.Request, models []trace.Model, files trace.Files) ([]trace.Result, error) {
	if len(request.Text) > trace.MaxSourceBytes {
		return nil, document.ErrTooLarge
	}
	var results []trace.Result
	clock := newThreadClock(len(models))
	for len(results) < len(models) {
		thread, err := threads.acquire(ctx)
		if err != nil {
			return nil, err
		}
		outcome := thread.run(ctx, &batch{Request: request, Models: models[len(results):]}, files, clock)
		results = append(results, outcome.results...)
		finished := len(results) == len(models)
		isOpen := threads.release(thread, finished && !outcome.bloated)
		switch {
		case finished:
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case !isOpen:
			return nil, ErrClosed
		default:
			results = append(results, cutShort(models[len(results)], outcome.ending, outcome.logs))
			clock.nextModel()
		}
	}
	return results, nil
}

// Close kills every thread.
func (threads *Threads) Close() {
	threads.mutex.Lock()
	defer threads.mutex.Unlock()
	threads.closed = true
	for thread := range threads.busy {
		thread.kill()
	}
	for _, thread := range threads.idle {
		thread.kill()
	}
	threads.idle = nil
}

// acquire returns a thread that has finished starting. That time is not the program's.
func (threads *Threads) acquire(ctx context.Context) (*thread, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case threads.slots <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	thread := threads.take()
	if thread == nil {
		<-threads.slots
		return nil, ErrClosed
	}
	switch err := thread.awaitStart(ctx); {
	case err == nil:
		return thread, nil
	case errors.Is(err, ctx.Err()):
		threads.release(thread, true)
		return nil, err
	case threads.release(thread, false):
		return nil, message.Error(trace.Because("runner.cannot-start", trace.With{"cause": message.Why(err)}))
	}
	return nil, ErrClosed
}

func (threads *Threads) take() (thread *thread) {
	threads.mutex.Lock()
	defer threads.mutex.Unlock()
	if threads.closed {
		return nil
	}
	if last := len(threads.idle) - 1; last >= 0 {
		thread, threads.idle = threads.idle[last], threads.idle[:last]
	} else {
		thread = newThread(threads.start())
	}
	threads.busy[thread] = true
	return thread
}

// release keeps a healthy thread and replaces any other. It reports whether the runner is still open.
func (threads *Threads) release(thread *thread, healthy bool) bool {
	threads.mutex.Lock()
	defer threads.mutex.Unlock()
	<-threads.slots
	delete(threads.busy, thread)
	if healthy && !threads.closed {
		threads.idle = append(threads.idle, thread)
	} else {
		thread.kill()
	}
	// The spare starts only now, so that it does not slow the first answer down.
	for !threads.closed && len(threads.idle)+len(threads.busy) < threads.Size() {
		threads.idle = slices.Insert(threads.idle, 0, newThread(threads.start()))
	}
	return !threads.closed
}
