// Package check judges the claims in many files at once, for a terminal or for CI.
package check

import (
	"context"
	"iter"

	"loop-lsp/internal/claims"
	"loop-lsp/internal/document"
	"loop-lsp/internal/session"
	"loop-lsp/internal/settings"
	"loop-lsp/internal/walk"
)

// File is the outcome for one target.
type File struct {
	// Name is the target's, and Path what the spans of the claims call it.
	Name, Path string
	// Claims are those of the file as it is left, with what was not judged among them. Fixed are
	// those that it had before.
	Claims, Fixed []claims.Claim
	Problem       walk.Problem
}

// Checker checks files.
type Checker struct {
	Session  *session.Session
	Settings settings.Settings
	// Fixes applies the preferred fix of each claim, and writes the file.
	Fixes bool
}

// Check yields the outcomes in the order of the targets.
func (checker Checker) Check(ctx context.Context, targets []walk.Target) iter.Seq[File] {
	// With two files for each worker, one is read and judged while the other runs.
	return walk.InOrder(ctx, targets, 2*checker.Session.Size(), checker.checkFile)
}

func (checker Checker) checkFile(ctx context.Context, target walk.Target) File {
	path, text, problem := target.Read()
	file := File{Name: target.Name, Path: path, Problem: problem}
	if !problem.IsZero() {
		return file
	}
	opened := checker.Session.Open()
	defer opened.Close()
	var err error
	if file.Claims, err = checker.judge(ctx, opened, path, text); err == nil && checker.Fixes {
		err = checker.fix(ctx, opened, &file, text)
	}
	if err != nil {
		file.Problem = target.Failure(err)
	}
	return file
}

// fix writes a file only after judging its new text, and only if that is better.
func (checker Checker) fix(ctx context.Context, opened *session.Document, file *File, text string) error {
	fixedText, fixed := claims.NewDocument(file.Path, "", text).Fixed(file.Claims)
	if len(fixed) == 0 {
		return nil
	}
	after, err := checker.judge(ctx, opened, file.Path, fixedText)
	if err != nil {
		return err
	}
	if countFindings(after) >= countFindings(file.Claims) || len(document.Programs(file.Path, "", fixedText)) != len(document.Programs(file.Path, "", text)) {
		return nil
	}
	if err := document.Rewrite(file.Name, text, fixedText); err != nil {
		return err
	}
	file.Claims, file.Fixed = after, fixed
	return nil
}

func countFindings(all []claims.Claim) int {
	count := 0
	for _, claim := range all {
		if _, found := claim.Finding(); found {
			count++
		}
	}
	return count
}

func (checker Checker) judge(ctx context.Context, opened *session.Document, path, text string) ([]claims.Claim, error) {
	programs, err := opened.Update(ctx, session.Source{Path: path, Text: text}, checker.Settings)
	if err != nil {
		return nil, err
	}
	var all []claims.Claim
	source := claims.NewDocument(path, "", text)
	for _, program := range programs {
		if !source.MayHaveClaims(program.Program) {
			continue
		}
		results, err := program.Results(ctx)
		if err != nil {
			return all, err
		}
		judged, err := source.Judge(program.Program, results, program.ReplayOrders(ctx))
		if err != nil {
			return all, err
		}
		all = append(all, judged...)
	}
	return all, nil
}
