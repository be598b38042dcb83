package lsp

import (
	"context"
	"fmt"

	"loop-lsp/internal/document"
	"loop-lsp/internal/report"
	"loop-lsp/internal/trace"
)

// simulation is one program's run under the chosen models. It outlives edits that leave the program
// alone, whether or not it has finished, so in Markdown only the changed block runs again.
type simulation struct {
	request trace.Request
	files   *trackedFiles
	cancel  context.CancelFunc

	finished chan struct{}
	results  []trace.Result
	failure  error

	// explored holds the runs under other models or module kinds, which claims ask for after every
	// edit. The server's mutex guards it.
	explored map[variant]trace.Result
}

// hasFailed reports whether no worker could be had, which is worth another try.
func (simulation *simulation) hasFailed() bool {
	return isClosed(simulation.finished) && simulation.failure != nil
}

type variant struct {
	model trace.Model
	kind  trace.ModuleKind
}

// simulationKey holds everything that a result depends on, but for the files that it read.
type simulationKey struct {
	path, root, text, models string
	language                 trace.Language
	kind                     trace.ModuleKind
}

// simulations holds those of one document. The server's mutex guards it.
type simulations struct {
	byKey map[simulationKey]*simulation
	// turns bounds how many run at once, so that one document never takes the whole pool. It also
	// makes a burst of edits run only the last.
	turns chan struct{}
}

func newSimulations(manyPrograms bool) *simulations {
	width := 1
	if manyPrograms {
		width = poolSize / 2
	}
	return &simulations{turns: make(chan struct{}, width)}
}

// keepOnly cancels and forgets all others.
func (simulations *simulations) keepOnly(kept map[simulationKey]*simulation) {
	for key, simulation := range simulations.byKey {
		if kept[key] != simulation {
			simulation.cancel()
		}
	}
	simulations.byKey = kept
}

// simulate returns a simulation for each program of a snapshot, or none if it is superseded.
func (server *server) simulate(snapshot *snapshot, sources []document.Program) []*simulation {
	server.mutex.Lock()
	defer server.mutex.Unlock()
	if snapshot.ctx.Err() != nil {
		return nil
	}
	var found []*simulation
	kept := map[simulationKey]*simulation{}
	for _, source := range sources {
		request, models := source.Request(trace.Model{}, snapshot.settings.Kind()), source.Models(snapshot.settings.Models)
		key := simulationKey{request.Path, snapshot.root, request.Text, fmt.Sprint(models), request.Language, request.ModuleKind}
		if kept[key] == nil {
			kept[key] = snapshot.simulations.byKey[key]
		}
		if kept[key] == nil || kept[key].hasFailed() {
			kept[key] = server.startSimulation(snapshot, request, models)
		}
		found = append(found, kept[key])
	}
	snapshot.simulations.keepOnly(kept)
	return found
}

func (server *server) startSimulation(snapshot *snapshot, request trace.Request, models []trace.Model) *simulation {
	ctx, cancel := context.WithCancel(server.ctx)
	simulation := &simulation{
		request:  request,
		files:    &trackedFiles{server: server, root: snapshot.root, paths: map[string]bool{}},
		cancel:   cancel,
		finished: make(chan struct{}),
		explored: map[variant]trace.Result{},
	}
	turns := snapshot.simulations.turns
	go func() {
		defer close(simulation.finished)
		defer server.contain(func(err error) { simulation.failure = err })
		select {
		case turns <- struct{}{}:
			defer func() { <-turns }()
			simulation.results, simulation.failure = server.pool.SimulateAll(ctx, request, models, simulation.files)
		case <-ctx.Done():
			simulation.failure = ctx.Err()
		}
	}()
	return simulation
}

// replay returns the means to run a program again, in more detail or as another module kind.
func (server *server) replay(ctx context.Context, program *program) report.Replay {
	simulation := program.simulation
	replay := server.pool.Replayer(ctx, simulation.request, simulation.files)
	return func(model trace.Model, kind trace.ModuleKind, detail trace.Detail, choices []trace.Choice) (trace.Result, error) {
		if detail != trace.Orders {
			return replay(model, kind, detail, choices)
		}

		server.mutex.Lock()
		result, known := simulation.explored[variant{model, kind}]
		server.mutex.Unlock()
		if known {
			return result, nil
		}
		result, err := replay(model, kind, detail, choices)
		if err == nil {
			server.mutex.Lock()
			simulation.explored[variant{model, kind}] = result
			server.mutex.Unlock()
		}
		return result, err
	}
}
