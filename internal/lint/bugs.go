package lint

import (
	"context"
	"slices"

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
	result, err := program.Survey(ctx, session.Afterwards, trace.Survey{Bugs: true})
	if err != nil {
		return Hunt{}, err
	}
	return Hunt{Findings: findings.OfBugs(program.Program, result.Functions), Functions: len(result.Functions), Stop: stopOf(result)}, nil
}

func stopOf(result trace.Result) *Stop {
	if problem := result.SyntaxError; problem != nil {
		return &Stop{Ending: trace.Ending{End: trace.SyntaxError, Reason: problem.Reason, Span: problem.Span}}
	}
	if len(result.Functions) == 0 && len(result.Orders) > 0 && fallsShort(result.Orders[0].Ending) {
		return &Stop{Ending: result.Orders[0].Ending}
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
