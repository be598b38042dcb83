package lint

import (
	"cmp"
	"context"
	"slices"

	"loop-lsp/internal/document"
	"loop-lsp/internal/findings"
	"loop-lsp/internal/session"
	"loop-lsp/internal/trace"
)

// Hunt is what calling the functions of a program showed. Its spans are in the program's own text.
type Hunt struct {
	Findings []findings.Finding
	// Functions counts those that were called.
	Functions int
	// Stop says why some or all were not seen to their end, and is nil if all were.
	Stop *Stop
}

// Stop is where a hunt fell short.
type Stop struct {
	trace.Ending
	// Function is empty if no function could be called.
	Function string
}

// Bugs calls each function of a program to look for bugs, after all work that a hint waits for.
func Bugs(ctx context.Context, program *session.Program) (Hunt, error) {
	if len(program.Models()) == 0 {
		return Hunt{}, nil
	}
	result, err := survey(ctx, program, nil)
	if err != nil {
		return Hunt{}, err
	}
	functions, stop := result.Functions, stopOf(result)
	if lines := document.NewText(program.Text).LineCount(); stop != nil && isGuard(stop.Cause) && lines > partLines {
		functions, stop, err = surveyInParts(ctx, program, lines)
	}
	return Hunt{Findings: findings.OfBugs(program.Program, functions), Functions: len(functions), Stop: stop}, err
}

func survey(ctx context.Context, program *session.Program, only []trace.Span) (trace.Result, error) {
	request := program.Request()
	request.Survey = &trace.Survey{Models: program.Models(), Bugs: true, Only: only}
	results, err := program.Simulate(ctx, session.Afterwards, request, program.Models()[:1])
	if err != nil {
		return trace.Result{}, err
	}
	return results[0], nil
}

// A program that is too much for one request is taken so many lines at a time. It is given up when
// so many parts are too much as well, as all are if loading it is.
const (
	partLines        = 100
	mostGuardedParts = 3
)

// surveyInParts keeps the guard around one request from costing a long file all its findings.
func surveyInParts(ctx context.Context, program *session.Program, lines int) (functions []trace.Function, stop *Stop, err error) {
	seen := map[trace.Span]bool{}
	for first, guarded := 1, 0; first <= lines && guarded < mostGuardedParts; first += partLines {
		part := trace.Span{File: program.Path, Start: trace.Position{Line: first, Column: 1}, End: trace.Position{Line: first + partLines}}
		result, err := survey(ctx, program, []trace.Span{part})
		if err != nil {
			return nil, nil, err
		}
		for _, function := range result.Functions {
			if !seen[function.Span] {
				seen[function.Span], functions = true, append(functions, function)
			}
		}
		partStop := stopOf(result)
		if partStop != nil && isGuard(partStop.Cause) {
			guarded++
		}
		stop = cmp.Or(stop, partStop)
	}
	return functions, stop, nil
}

func stopOf(result trace.Result) *Stop {
	if problem := result.SyntaxError; problem != nil {
		return &Stop{Ending: trace.Ending{End: trace.SyntaxError, Reason: problem.Reason, Span: problem.Span}}
	}
	if loading := result.Orders[0].Ending; len(result.Functions) == 0 && fallsShort(loading) {
		return &Stop{Ending: loading}
	}
	if index := slices.IndexFunc(result.Functions, func(function trace.Function) bool { return fallsShort(function.Unfinished) }); index >= 0 {
		return &Stop{Ending: result.Functions[index].Unfinished, Function: result.Functions[index].Name}
	}
	return nil
}

// fallsShort reports whether a run left code unseen. One that waits for the outside, as a server does, left none.
func fallsShort(ending trace.Ending) bool {
	return ending.End != "" && ending.End != trace.Done && ending.Cause != trace.WaitsForPeople
}
