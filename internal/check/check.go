// Package check judges the claims in many files at once, for a terminal or for CI.
package check

import (
	"context"
	"iter"

	"loop-lsp/internal/claims"
	"loop-lsp/internal/document"
	"loop-lsp/internal/model"
	"loop-lsp/internal/report"
	"loop-lsp/internal/runner"
	"loop-lsp/internal/trace"
	"loop-lsp/internal/walk"
)

// Claim is a judged claim as `loop-lsp check --json` prints it.
type Claim struct {
	report.Location
	Verdict claims.Verdict `json:"verdict"`
	Fails   bool           `json:"fails"`
	Message string         `json:"message"`
}

// File is the outcome for one target.
type File struct {
	Claims  []Claim
	Problem walk.Problem
}

// Checker checks files.
type Checker struct {
	pool       *runner.Pool
	openFiles  int
	moduleKind trace.ModuleKind
}

// New returns a checker that keeps a pool of some size busy.
func New(pool *runner.Pool, workers int, moduleKind trace.ModuleKind) Checker {
	// With two files for each worker, one is read and judged while the other runs.
	return Checker{pool: pool, openFiles: 2 * workers, moduleKind: moduleKind}
}

// Check yields the outcomes in the order of the targets.
func (checker Checker) Check(ctx context.Context, targets []walk.Target) iter.Seq[File] {
	return walk.InOrder(ctx, targets, checker.openFiles, checker.checkFile)
}

func (checker Checker) checkFile(ctx context.Context, target walk.Target) File {
	filePath, text, problem := target.Read()
	if !problem.IsZero() {
		return File{Problem: problem}
	}
	var file File
	source, root := claims.NewDocument(filePath, "", text), document.FindRoot(filePath)
	for _, program := range document.Programs(filePath, "", text) {
		if !source.MayHaveClaims(program) {
			continue
		}
		judged, err := checker.judge(ctx, source, program, root)
		if err != nil {
			file.Problem = target.Failure(err)
			break
		}
		for _, claim := range judged {
			file.Claims = append(file.Claims, Claim{
				Location: report.Location{File: target.Name, Line: claim.Span.Start.Line, Column: claim.Span.Start.Column},
				Verdict:  claim.Verdict, Fails: claim.Verdict.Fails(), Message: claim.Message,
			})
		}
	}
	return file
}

func (checker Checker) judge(ctx context.Context, source *claims.Document, program document.Program, root document.Root) ([]claims.Claim, error) {
	request := program.Request(trace.Model{}, checker.moduleKind)
	results, err := checker.pool.SimulateAll(ctx, request, program.Models(model.All()), root)
	if err != nil {
		return nil, err
	}
	return source.Judge(program, results, checker.pool.Replayer(ctx, request, root))
}
