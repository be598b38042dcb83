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
	var results []trace.Result
	err := runner.simulateEach(ctx, request, models, files, func([]trace.Log) {}, func(result trace.Result) { results = append(results, result) })
	if err != nil {
		return nil, err
	}
	return results, nil
}

// simulateEach tells of each result when it is known, and before that of the model's logs so far.
func (runner *InProcess) simulateEach(ctx context.Context, request trace.Request, models []trace.Model, files trace.Files, onLog func([]trace.Log), onResult func(trace.Result)) error {
	if len(request.Text) > trace.MaxSourceBytes {
		return document.ErrTooLarge
	}
	runner.mutex.Lock()
	defer runner.mutex.Unlock()
	loader := runner.cache.Loader(files)
	for _, model := range models {
		if err := ctx.Err(); err != nil {
			return err
		}
		if runner.closed.Load() {
			return ErrClosed
		}
		request.Model = model
		var logs []trace.Log
		result, panicked := simulateContained(request, loader, func(log trace.Log) {
			logs = append(logs, log)
			onLog(logs)
		}, func() []trace.Log { return logs })
		if panicked {
			runner.cache = analysis.NewCache()
		}
		onResult(result)
	}
	return nil
}

// Size implements Runner.
func (*InProcess) Size() int { return 1 }

// Close implements Runner.
func (runner *InProcess) Close() { runner.closed.Store(true) }
