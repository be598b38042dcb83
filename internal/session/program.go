package session

import (
	"context"
	"slices"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/trace"
)

// Program is one program in one version of a document. The spans of its results are in its own text.
// Results are shared, so no caller may change them.
type Program struct {
	document.Program
	request trace.Request
	models  []trace.Model
	record  *record
}

// Request returns the request for the program's orders, from which others can be made. It names no model.
func (program *Program) Request() trace.Request { return program.request }

// Files returns the program's view of the workspace.
func (program *Program) Files() trace.Files { return program.record.files }

// Results returns the orders of the program under each of its models, as many as the limits allow.
func (program *Program) Results(ctx context.Context) ([]trace.Result, error) {
	return program.explore(ctx, trace.AllOrders)
}

// explore returns results of a depth. For most programs those of the hints will do.
func (program *Program) explore(ctx context.Context, depth trace.Depth) ([]trace.Result, error) {
	request := program.request
	for request.Depth = trace.PositionsOnly; request.Depth < depth; request.Depth++ {
		if !program.record.hasTask(describe(request, program.models)) {
			continue
		}
		if results, err := program.Simulate(ctx, Soon, request, program.models); err != nil || allReach(results, depth) {
			return results, err
		}
	}
	return program.Simulate(ctx, Soon, request, program.models)
}

func allReach(results []trace.Result, depth trace.Depth) bool {
	return !slices.ContainsFunc(results, func(result trace.Result) bool { return !result.Reaches(depth) })
}

// Simulate answers any request about the program's text, and keeps the answer. The run goes on when
// ctx ends, for whoever asks next. It fails with ErrOutdated if the program changes first.
func (program *Program) Simulate(ctx context.Context, urgency Urgency, request trace.Request, models []trace.Model) ([]trace.Result, error) {
	record := program.record
	return start(record, describe(request, models), weigh, func(ctx context.Context) ([]trace.Result, error) {
		return record.run(ctx, urgency, request, models)
	}).Wait(ctx)
}

// Replay returns the means to run the program again: under another model, as another module kind, or
// in more detail. Details are for one hover or page, so they are not kept.
func (program *Program) Replay(ctx context.Context) func(trace.Model, trace.ModuleKind, trace.Detail, []trace.Choice) (trace.Result, error) {
	return program.replay(ctx, trace.UsualOrder)
}

// ReplayOrders is Replay for a caller that needs the orders, and not only the positions.
func (program *Program) ReplayOrders(ctx context.Context) compare.Replay {
	return program.replay(ctx, trace.AllOrders)
}

func (program *Program) replay(ctx context.Context, depth trace.Depth) compare.Replay {
	return func(model trace.Model, kind trace.ModuleKind, detail trace.Detail, choices []trace.Choice) (trace.Result, error) {
		request, models := program.request, []trace.Model{model}
		request.Detail, request.Choices, request.Depth = detail, choices, depth
		if kind != trace.AutomaticKind {
			request.ModuleKind = kind
		}
		var results []trace.Result
		var err error
		if detail == trace.Orders {
			results, err = program.Simulate(ctx, AtOnce, request, models)
		} else {
			results, err = program.record.run(ctx, AtOnce, request, models)
		}
		if err != nil {
			return trace.Result{}, err
		}
		return results[0], nil
	}
}

// Derive starts to work out something small about a program, unless that was done under the same key.
// The value outlives the results that it came from, which go when memory is short. It also outlives
// the program's place in its document, so it must hold no line number of that.
func Derive[Key comparable, Value any](program *Program, key Key, work func(context.Context) (Value, error)) Pending[Value] {
	type derived struct{ key Key }
	return start(program.record, derived{key}, func(Value) int { return 0 }, work)
}

// ProgramFrom returns the first program that ends on or after a line of its document, or nil.
func ProgramFrom(programs []*Program, line int) *Program {
	for _, program := range programs {
		if program.LastLine() >= line {
			return program
		}
	}
	return nil
}
