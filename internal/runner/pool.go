package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

// ErrClosed is returned for work that Close interrupted or that came after it.
var ErrClosed = errors.New("the worker pool is closed")

// retireAfter is how long a spare worker is kept.
const retireAfter = 5 * time.Second

// Pool runs requests in workers, which it starts as they are needed. It is safe for concurrent use.
type Pool struct {
	// TimeBudget is the time that one program may take. It may be changed before the first request.
	TimeBudget time.Duration
	// slots holds a token for each busy worker.
	slots chan struct{}

	mutex sync.Mutex
	// idle is a stack, so that the worker with the warmest cache is used and the others retire.
	idle   []*process
	busy   map[*process]bool
	closed bool
}

// NewPool returns a pool that runs at most size programs at once.
func NewPool(size int) *Pool {
	return &Pool{TimeBudget: timeBudget, slots: make(chan struct{}, max(size, 1)), busy: map[*process]bool{}}
}

// Warm starts a worker ahead of the first request, which is also where a failure is reported.
func (pool *Pool) Warm() {
	if worker, err := pool.acquire(context.Background()); err == nil {
		pool.release(worker, true)
	}
}

// Simulate runs one request. Whatever the program does gives a result. An error means that the text
// is too large (document.ErrTooLarge), ctx was cancelled, or no worker could be had.
func (pool *Pool) Simulate(ctx context.Context, request trace.Request, files trace.Files) (trace.Result, error) {
	results, err := pool.SimulateAll(ctx, request, []trace.Model{request.Model}, files)
	if err != nil {
		return trace.Result{}, err
	}
	return results[0], nil
}

// SimulateAll is Simulate for each of the models, in their order, in place of request.Model. It
// calls files from the calling goroutine only.
func (pool *Pool) SimulateAll(ctx context.Context, request trace.Request, models []trace.Model, files trace.Files) ([]trace.Result, error) {
	if len(request.Text) > trace.MaxSourceBytes {
		return nil, document.ErrTooLarge
	}
	var results []trace.Result
	work := batch{Request: request, Budget: pool.TimeBudget}
	for len(results) < len(models) {
		worker, err := pool.acquire(ctx)
		if err != nil {
			return nil, err
		}
		work.Models = models[len(results):]
		started := time.Now()
		outcome := worker.run(ctx, &work, files)
		results = append(results, outcome.results...)
		finished := len(results) == len(models)
		pool.release(worker, finished)
		if finished {
			break
		}

		work.Budget -= min(time.Since(started), worker.timeUsed())
		switch model := models[len(results)]; {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case pool.isClosed():
			return nil, ErrClosed
		case outcome.stop != "":
			results = append(results, cutShort(model, limitEnding(outcome.stop), outcome.logs))
		case work.Careful:
			results = append(results, cutShort(model, worker.crashEnding(), outcome.logs))
		default:
			// The crash took the last logs with it, or was not the program's doing. Runs are
			// deterministic, so a careful second try settles both.
			work.Careful = true
		}
	}
	return results, nil
}

// Close ends every worker.
func (pool *Pool) Close() {
	pool.mutex.Lock()
	idle := pool.idle
	pool.idle, pool.closed = nil, true
	for worker := range pool.busy {
		worker.kill()
	}
	pool.mutex.Unlock()
	for _, worker := range idle {
		worker.retirement.Stop()
		worker.end()
	}
}

func (pool *Pool) isClosed() bool {
	pool.mutex.Lock()
	defer pool.mutex.Unlock()
	return pool.closed
}

func (pool *Pool) acquire(ctx context.Context) (*process, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case pool.slots <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	worker, err := pool.take()
	if err != nil {
		<-pool.slots
	}
	return worker, err
}

func (pool *Pool) take() (worker *process, err error) {
	pool.mutex.Lock()
	defer pool.mutex.Unlock()
	if pool.closed {
		return nil, ErrClosed
	}
	if last := len(pool.idle) - 1; last >= 0 {
		worker, pool.idle = pool.idle[last], pool.idle[:last]
		worker.retirement.Stop()
	} else if worker, err = startProcess(); err != nil {
		return nil, fmt.Errorf("cannot start a worker process: %w", err)
	}
	pool.busy[worker] = true
	return worker, nil
}

// release keeps a healthy worker for the next request, and ends any other.
func (pool *Pool) release(worker *process, healthy bool) {
	pool.mutex.Lock()
	delete(pool.busy, worker)
	keep := healthy && !pool.closed && !worker.killed.Load()
	if keep {
		pool.idle = append(pool.idle, worker)
		worker.retirement = time.AfterFunc(retireAfter, func() { pool.retire(worker) })
	}
	pool.mutex.Unlock()
	if !keep {
		worker.end()
	}
	<-pool.slots
}

// retire ends a worker that is still idle, unless it is the only one.
func (pool *Pool) retire(worker *process) {
	pool.mutex.Lock()
	index := slices.Index(pool.idle, worker)
	spare := index >= 0 && len(pool.idle)+len(pool.busy) > 1
	if spare {
		pool.idle = slices.Delete(pool.idle, index, index+1)
	}
	pool.mutex.Unlock()
	if spare {
		worker.end()
	}
}
