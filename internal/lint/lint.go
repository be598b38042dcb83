// Package lint looks for bugs: in one program for an editor, and in many files at once for a terminal
// or for CI.
package lint

import (
	"context"
	"iter"
	"slices"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/explain"
	"loop-lsp/internal/findings"
	"loop-lsp/internal/session"
	"loop-lsp/internal/settings"
	"loop-lsp/internal/trace"
	"loop-lsp/internal/walk"
)

// File is the outcome for one target.
type File struct {
	Name      string
	Findings  []Finding
	Functions int
	// Problem is Skipped for a file that could be read but not finished. That may still have findings.
	Problem walk.Problem
	// ProblemIn is the program whose lines the problem names.
	ProblemIn document.Program
}

// Finding is a finding with the program that its spans are in.
type Finding struct {
	findings.Finding
	Program document.Program
}

// Linter lints files.
type Linter struct {
	Session  *session.Session
	Settings settings.Settings
	// Disabled holds the codes to leave out.
	Disabled []findings.Code
}

// Lint yields the outcomes in the order of the targets.
func (linter Linter) Lint(ctx context.Context, targets []walk.Target) iter.Seq[File] {
	// With two files for each worker, one is read while the other runs.
	return walk.InOrder(ctx, targets, 2*linter.Session.Size(), linter.lintFile)
}

func (linter Linter) lintFile(ctx context.Context, target walk.Target) File {
	path, text, problem := target.Read()
	file := File{Name: target.Name, Problem: problem}
	if !problem.IsZero() {
		return file
	}
	if target.WasFound() && isMinified(path, text) {
		file.Problem = walk.Problem{Reason: trace.Because("lint.minified", trace.With{"file": trace.Code(file.Name)}), Skipped: true}
		return file
	}
	opened := linter.Session.Open()
	defer opened.Close()
	programs, err := opened.Update(ctx, session.Source{Path: path, Text: text}, linter.Settings)
	for index := 0; err == nil && index < len(programs); index++ {
		err = linter.lintProgram(ctx, programs[index], &file)
	}
	if err != nil {
		file.Problem = target.Failure(err)
	}
	return file
}

func (linter Linter) lintProgram(ctx context.Context, program *session.Program, file *File) error {
	results, err := program.Results(ctx)
	if err != nil {
		return err
	}
	hunt, err := Bugs(ctx, program)
	if err != nil {
		return err
	}
	all := append(findings.Of(compare.New(program.Program, results)), hunt.Findings...)
	findings.Sort(all)
	for _, finding := range all {
		if !slices.Contains(linter.Disabled, finding.Code) {
			file.Findings = append(file.Findings, Finding{finding, program.Program})
		}
	}
	file.Functions += hunt.Functions
	if hunt.Stop == nil {
		hunt.Stop = guardedRun(results)
	}
	if hunt.Stop != nil && file.Problem.IsZero() {
		file.Problem, file.ProblemIn = walk.Problem{Reason: hunt.Stop.reason(trace.Code(file.Name)), Skipped: true}, program.Program
	}
	return nil
}

// guardedRun returns where a guard cut the program's own run short, or nil.
func guardedRun(results []trace.Result) *Stop {
	for _, result := range results {
		for _, order := range result.Orders {
			if order.Cause.IsGuard() {
				return &Stop{Ending: order.Ending}
			}
		}
	}
	return nil
}

func (stop *Stop) reason(file trace.Code) trace.Reason {
	cause := explain.Cause(stop.Reason, stop.Span)
	switch {
	case stop.End == trace.SyntaxError:
		return trace.Because("lint.syntax-error", trace.With{"file": file, "cause": cause})
	case stop.Function != "":
		return trace.Because("lint.function-stopped", trace.With{"file": file, "function": trace.Code(stop.Function), "cause": cause})
	case stop.Cause.IsGuard():
		return trace.Because("lint.stopped", trace.With{"file": file, "cause": cause})
	}
	return trace.Because("lint.not-loaded", trace.With{"file": file, "cause": cause})
}
