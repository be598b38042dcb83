package runner

import (
	"context"
	"sync"
	"sync/atomic"

	"loop-lsp/internal/analysis"
	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

// InProcess is the Runner for tests, and for a host that has no subprocesses and guards the whole
// process instead, as a page does with a Web Worker. Only the budgets that count work end a run here,
// and cancelling takes effect between two models.
type InProcess struct {
	closed atomic.Bool
	// mutex is held for a whole batch, since the cache serves one program at a time.
	mutex sync.Mutex
	cache *analysis.Cache
}

// NewInProcess returns a runner that runs one program at a time, on its caller's goroutine.
func NewInProcess() *InProcess { return &InProcess{cache: analysis.NewCache()} }

// SimulateAll implements Runner.
func (runner *InProcess) SimulateAll(ctx context.Context, request trace.Request, models []trace.Model, files trace.Files) ([]trace.Result, error) {
	if len(request.Text) > trace.MaxSourceBytes {
		return nil, document.ErrTooLarge
	}
	runner.mutex.Lock()
	defer runner.mutex.Unlock()
	loader := runner.cache.Loader(files)
	results := make([]trace.Result, len(models))
	for index, model := range models {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if runner.closed.Load() {
			return nil, ErrClosed
		}
		request.Model = model
		var logs []trace.Log
		var panicked bool
		results[index], panicked = simulateContained(request, loader, func(log trace.Log) { logs = append(logs, log) }, func() []trace.Log { return logs })
		if panicked {
			runner.cache = analysis.NewCache()
		}
	}
	return results, nil
}

// Size implements Runner.
func (*InProcess) Size() int { return 1 }

// Close implements Runner.
func (runner *InProcess) Close() { runner.closed.Store(true) }
