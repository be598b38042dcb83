// Package check judges the claims in many files at once, for a terminal or for CI.
package check

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"loop-lsp/internal/claims"
	"loop-lsp/internal/document"
	"loop-lsp/internal/model"
	"loop-lsp/internal/report"
	"loop-lsp/internal/runner"
	"loop-lsp/internal/trace"
)

// Target is a file to check.
type Target struct {
	Name string
	// wasFound is set for a file that the user did not name, but that lies in a folder they did.
	wasFound bool
	// err is set for a folder that could not be listed.
	err error
}

// Targets lists the files under some paths, each once. In a folder it takes the scripts, pages and
// Markdown files, and passes over node_modules, hidden folders and links to folders.
func Targets(paths []string) []Target {
	var targets []Target
	seen := map[string]bool{}
	add := func(target Target) {
		if absolute, _ := filepath.Abs(target.Name); !seen[absolute] {
			seen[absolute], targets = true, append(targets, target)
		}
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			add(Target{Name: path})
			continue
		}
		// The separator makes the walk follow a link that the user named.
		top := path + string(filepath.Separator)
		_ = filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				add(Target{Name: name, err: err})
			case entry.IsDir() && name != top && (entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")):
				return fs.SkipDir
			case !entry.IsDir() && document.IsSupported(filepath.ToSlash(name), ""):
				add(Target{Name: name, wasFound: true})
			}
			return nil
		})
	}
	return targets
}

// Claim is a judged claim as `loop-lsp check --json` prints it.
type Claim struct {
	report.Location
	Verdict claims.Verdict `json:"verdict"`
	Fails   bool           `json:"fails"`
	Message string         `json:"message"`
}

// File is the outcome for one target.
type File struct {
	Claims []Claim
	// Err says why the file was not checked. Skipped is set when that is no fault: a folder may
	// hold a bundle that is too large, or a link that leads nowhere.
	Err     error
	Skipped bool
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

// Check yields the outcomes in the order of the targets. It reads only a few files ahead, so its
// memory does not grow with their number.
func (checker Checker) Check(ctx context.Context, targets []Target) iter.Seq[File] {
	return func(yield func(File) bool) {
		// One slow file must not leave the other workers idle while its outcome is awaited.
		const lookAhead = 256
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		outcomes, slots := make(chan chan File, lookAhead), make(chan struct{}, checker.openFiles)
		go func() {
			defer close(outcomes)
			for _, target := range targets {
				outcome := make(chan File, 1)
				select {
				case outcomes <- outcome:
				case <-ctx.Done():
					return
				}
				slots <- struct{}{}
				go func() {
					outcome <- checker.checkFile(ctx, target)
					<-slots
				}()
			}
		}()
		for outcome := range outcomes {
			if !yield(<-outcome) {
				return
			}
		}
	}
}

func (checker Checker) checkFile(ctx context.Context, target Target) File {
	if target.err != nil {
		return File{Err: target.err}
	}
	text, err := document.ReadFile(target.Name)
	if err != nil {
		return File{Err: err, Skipped: target.wasFound && !errors.Is(err, fs.ErrPermission)}
	}
	filePath, err := document.AbsolutePath(target.Name)
	if err != nil {
		return File{Err: err}
	}
	if !document.IsSupported(filePath, "") {
		return File{Err: fmt.Errorf("%s: is not a JavaScript, TypeScript, HTML or Markdown file", target.Name)}
	}
	var file File
	source, root := claims.NewDocument(filePath, "", text), document.FindRoot(filePath)
	for _, program := range document.Programs(filePath, "", text) {
		if !source.MayHaveClaims(program) {
			continue
		}
		judged, err := checker.judge(ctx, source, program, root)
		if err != nil {
			file.Err = fmt.Errorf("%s: %w", target.Name, err)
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
