package runner

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// retireAfter is how long a spare worker is kept.
const retireAfter = 5 * time.Second

// Pool is the Runner that guards its caller. It runs requests in workers, subprocesses of this
// binary that it starts as they are needed.
//
// One-line accidents defeat goja's Interrupt and Go's recover: `'x'.repeat(2 ** 40)` is a fatal
// error, and a huge BigInt literal hangs the compiler. A Pool keeps workers warm and turns the death
// of one into an ordinary result. A worker opens no file: it asks its parent, which owns the root
// and the unsaved buffers.
type Pool struct {
	// TimeBudget is the time that one program may take. It may be changed before the first request.
	TimeBudget time.Duration
	// slots holds a token for each busy worker.
	slots chan struct{}
	// parentMemory returns what this process holds.
	parentMemory func() uint64

	mutex sync.Mutex
	// idle is a stack, so that the worker with the warmest cache is used and the others retire.
	idle   []*process
	busy   map[*process]bool
	closed bool
}

// NewPool returns a pool that runs at most size programs at once.
func NewPool(size int) *Pool {
	return &Pool{
		TimeBudget: timeBudget, slots: make(chan struct{}, max(size, 1)), busy: map[*process]bool{},
		parentMemory: func() uint64 {
			held, _ := ownMemory()
			return held
		},
	}
}

// Size implements Runner.
func (pool *Pool) Size() int { return cap(pool.slots) }

// Warm starts a worker ahead of the first request, which is also where a failure is reported.
func (pool *Pool) Warm() {
	if worker, err := pool.acquire(context.Background()); err == nil {
		pool.release(worker, true)
	}
}

// SimulateAll implements Runner.
func (pool *Pool) SimulateAll(ctx context.Context, request trace.Request, models []trace.Model, files trace.Files) ([]trace.Result, error) {
	if len(request.Text) > trace.MaxSourceBytes {
		return nil, document.ErrTooLarge
	}
	var results []trace.Result
	work := batch{Request: request, Budget: pool.TimeBudget, SideBySide: true}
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

		wasCrowded := outcome.stop == crowded || outcome.stop == trace.TooMuchMemory && work.SideBySide && len(work.Models) > 1
		if work.SideBySide = false; !wasCrowded {
			work.Budget -= min(time.Since(started), worker.timeUsed())
		}
		switch model := models[len(results)]; {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case pool.isClosed():
			return nil, ErrClosed
		case wasCrowded:
			// Another model may have taken the time or the memory, so this one tries again alone, at no cost.
		case outcome.stop != "":
			results = append(results, cutShort(model, limitEnding(outcome.stop), outcome.logs))
		case work.Careful:
			results = append(results, cutShort(model, worker.crashEnding(), outcome.logs))
		default:
			// The crash took the last logs with it, or was not the program's doing. Runs are
			// deterministic, so a careful second try settles both. Whatever killed this worker from
			// outside may have killed the idle ones too, so that try gets a new one.
			work.Careful = true
			pool.endIdle()
		}
	}
	return results, nil
}

// Close ends every worker.
func (pool *Pool) Close() {
	pool.mutex.Lock()
	pool.closed = true
	for worker := range pool.busy {
		worker.kill()
	}
	pool.mutex.Unlock()
	pool.endIdle()
}

func (pool *Pool) endIdle() {
	pool.mutex.Lock()
	idle := pool.idle
	pool.idle = nil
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
		return nil, message.Error(trace.Because("runner.cannot-start", trace.With{"cause": message.Why(err)}))
	}
	pool.busy[worker] = true
	return worker, nil
}

// release keeps a healthy worker for the next request, and ends any other.
func (pool *Pool) release(worker *process, healthy bool) {
	pool.mutex.Lock()
	delete(pool.busy, worker)
	ended := []*process{worker}
	if healthy && !pool.closed && !worker.killed.Load() {
		pool.idle = append(pool.idle, worker)
		worker.retirement = time.AfterFunc(retireAfter, func() { pool.retire(worker) })
		ended = pool.takeSurplus()
	}
	pool.mutex.Unlock()
	for _, worker := range ended {
		worker.end()
	}
	<-pool.slots
}

// takeSurplus removes idle workers until the rest fit in their room, or one precious worker is all
// that is left. The caller holds the mutex.
func (pool *Pool) takeSurplus() (surplus []*process) {
	var memory uint64
	for _, worker := range pool.idle {
		memory += worker.memory
	}
	room := idleRoom(pool.parentMemory())
	for memory > room && (len(pool.idle) > 1 || !pool.idle[0].isPrecious()) {
		worker := slices.MinFunc(pool.idle, byWorth)
		worker.retirement.Stop()
		pool.idle = slices.DeleteFunc(pool.idle, func(other *process) bool { return other == worker })
		surplus, memory = append(surplus, worker), memory-worker.memory
	}
	return surplus
}

// byWorth puts precious workers last, and else the largest first.
func byWorth(a, b *process) int {
	switch {
	case a.isPrecious() == b.isPrecious():
		return cmp.Compare(b.memory, a.memory)
	case a.isPrecious():
		return 1
	}
	return -1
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
