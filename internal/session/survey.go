package session

import (
	"context"
	"slices"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/trace"
)

// This file asks for a program's functions, and bounds what it costs when a guard stops that.

// Survey calls the program's functions. One that a guard stops costs the others nothing, and the
// answer has none if the time guard would stop the loading of the module.
func (program *Program) Survey(ctx context.Context, urgency Urgency, wanted trace.Survey) (trace.Result, error) {
	switch hang, err := program.hangOnLoading(ctx); {
	case err != nil:
		return trace.Result{}, err
	case hang != nil:
		return trace.Result{Orders: []trace.Order{{Ending: *hang}}}, nil
	}
	return program.surveyInParts(ctx, urgency, wanted)
}

// survey makes one request for the program's functions, under all its models. A page has none to call, but a
// hunt still loads it, to tell what stops that.
func (program *Program) survey(ctx context.Context, urgency Urgency, wanted trace.Survey) (trace.Result, error) {
	if len(program.models) == 0 || program.Language == trace.HTML && !wanted.Bugs {
		return trace.Result{}, nil
	}
	request := program.request
	wanted.Models, request.Survey = program.models, &wanted
	results, err := program.Simulate(ctx, urgency, request, program.models[:1])
	if err != nil {
		return trace.Result{}, err
	}
	return results[0], nil
}

// wasKilled reports whether a survey has no answer because its worker had to be stopped, or failed.
// A module whose own code does not load looks the same, and then has no functions to list either.
func wasKilled(result trace.Result) bool {
	return len(result.Functions) == 0 && len(result.Orders) > 0 && compare.IsCut(&result.Orders[0])
}

// hangOnLoading returns how the time guard ended the program's own run, if every survey would meet the
// same end, or else nil. A survey runs no imported code, so a program that has some may yet load.
func (program *Program) hangOnLoading(ctx context.Context) (*trace.Ending, error) {
	type hang struct{}
	return Derive(program, hang{}, func(ctx context.Context) (*trace.Ending, error) {
		results, err := program.explore(ctx, trace.PositionsOnly)
		if err != nil || hangOf(results...) == nil || !program.record.files.hasRead.Load() {
			return hangOf(results...), err
		}
		listed, err := program.survey(ctx, Soon, trace.Survey{Lists: true})
		return hangOf(listed), err
	}).Wait(ctx)
}

// hangOf returns the ending of a run that the time guard stopped, unless another model got to the end.
func hangOf(results ...trace.Result) (hang *trace.Ending) {
	for _, result := range results {
		switch {
		case len(result.Orders) == 0:
		case result.Orders[0].End == trace.Done:
			return nil
		case result.Orders[0].Cause == trace.TooMuchTime:
			hang = new(result.Orders[0].Ending)
		}
	}
	return hang
}

// Each request loads the module again, and each kill takes a guard's whole time.
const (
	mostParts = 24
	mostKills = 4
	// pieceLines cuts a long function, for the sake of those inside it, which no listing shows.
	pieceLines = 100
)

// surveyInParts is survey, but if that kills the worker it lists the functions and calls a few at a time.
// Those of a part that is killed too, or is given up, are unfinished.
func (program *Program) surveyInParts(ctx context.Context, urgency Urgency, wanted trace.Survey) (trace.Result, error) {
	whole, err := program.survey(ctx, urgency, wanted)
	if err != nil || !wasKilled(whole) {
		return whole, err
	}
	listed, err := program.survey(ctx, urgency, trace.Survey{Lists: true})
	if err != nil {
		return trace.Result{}, err
	}
	pieces := slices.DeleteFunc(piecesOf(listed.Functions), func(piece trace.Span) bool { return !wanted.Wants(piece) })
	merged, kills := whole, 0
	for wanted.Only = range slices.Chunk(pieces, max(1, (len(pieces)+mostParts-1)/mostParts)) {
		// A piece that is alone is the one that killed the worker.
		result := whole
		if len(pieces) > 1 && kills < mostKills {
			if result, err = program.survey(ctx, urgency, wanted); err != nil {
				return trace.Result{}, err
			}
		}
		if wasKilled(result) {
			kills++
			for _, function := range listed.Functions {
				if function.Unfinished = result.Orders[0].Ending; wanted.Wants(function.Span) {
					result.Functions = append(result.Functions, function)
				}
			}
		}
		merged.Functions = mergeFunctions(merged.Functions, result.Functions)
	}
	return merged, nil
}

func piecesOf(functions []trace.Function) (pieces []trace.Span) {
	for _, function := range functions {
		rest := function.Span
		for rest.End.Line > rest.Start.Line+pieceLines {
			cut := trace.Position{Line: rest.Start.Line + pieceLines}
			pieces, rest.Start = append(pieces, trace.Span{File: rest.File, Start: rest.Start, End: cut}), cut
		}
		pieces = append(pieces, rest)
	}
	return pieces
}

// mergeFunctions adds what one part found. A function in several parts keeps what any of them showed,
// and is unfinished if it was so in any.
func mergeFunctions(known, found []trace.Function) []trace.Function {
	for _, function := range found {
		index := slices.IndexFunc(known, func(other trace.Function) bool { return other.Span == function.Span })
		if index < 0 {
			known = append(known, function)
			continue
		}
		if earlier := known[index]; len(earlier.Paths)+len(earlier.Bugs) == 0 {
			known[index], function = function, earlier
		}
		if known[index].Unfinished.End == "" {
			known[index].Unfinished = function.Unfinished
		}
	}
	return known
}
