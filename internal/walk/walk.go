// Package walk takes a command through many files: it lists them, reads them, works on several at
// once, and hands back the outcomes in a fixed order.
package walk

import (
	"context"
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// Target is a file to work on.
type Target struct {
	// Name is how the user would write it.
	Name string
	// wasFound is set for a file that the user did not name, but that lies in a folder they did.
	wasFound bool
	// err is set for a folder that could not be listed.
	err error
}

// WasFound reports whether the user named only a folder that holds the file.
func (target Target) WasFound() bool { return target.wasFound }

// Filter reports whether to take a file, or to enter a folder, that was found inside a named folder.
type Filter func(name string, isFolder bool) bool

// Targets lists the files under some paths, each once. In a folder it takes the files that can hold
// programs, and passes over node_modules, hidden folders, links to folders, and whatever the filter
// refuses. The filter may be nil.
func Targets(paths []string, filter Filter) []Target {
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
			case name == top:
			case entry.IsDir():
				if entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".") || filter != nil && !filter(name, true) {
					return fs.SkipDir
				}
			case document.IsSupported(filepath.ToSlash(name), "") && (filter == nil || filter(name, false)):
				add(Target{Name: name, wasFound: true})
			}
			return nil
		})
	}
	return targets
}

// Problem says why a target was not worked on. The zero value is no problem.
type Problem struct {
	// Reason is a whole line, with the target's name in it.
	Reason trace.Reason
	// Skipped is set when that is no fault: a folder may hold a bundle that is too large, or a link
	// that leads nowhere. The same in a file that the user named is one.
	Skipped bool
}

// IsZero reports whether there is no problem.
func (problem Problem) IsZero() bool { return problem.Reason.IsZero() }

// Read returns a target's path, as a trace.Request has it, and its text.
func (target Target) Read() (path, text string, problem Problem) {
	if target.err != nil {
		return "", "", target.Failure(target.err)
	}
	text, err := document.ReadExactly(target.Name)
	if err != nil {
		problem = target.Failure(err)
		if target.wasFound && !errors.Is(err, fs.ErrPermission) {
			problem = Problem{Reason: trace.Because("walk.skipped", trace.With{"problem": problem.Reason}), Skipped: true}
		}
		return "", "", problem
	}
	if path, err = document.AbsolutePath(target.Name); err != nil {
		return "", "", target.Failure(err)
	}
	if !document.IsSupported(path, "") {
		return "", "", Problem{Reason: trace.Because("walk.unsupported", trace.With{"file": trace.Code(target.Name)})}
	}
	return path, text, Problem{}
}

// Failure describes an error that arose with a target.
func (target Target) Failure(err error) Problem {
	file := trace.Code(target.Name)
	switch {
	case errors.Is(err, document.ErrTooLarge):
		return Problem{Reason: trace.Because("walk.too-large", trace.With{"file": file, "megabytes": trace.Number(trace.MaxSourceBytes >> 20)})}
	case errors.Is(err, document.ErrEncoding):
		return Problem{Reason: trace.Because("walk.encoding", trace.With{"file": file})}
	case errors.Is(err, document.ErrChanged):
		return Problem{Reason: trace.Because("walk.changed", trace.With{"file": file})}
	case errors.Is(err, document.ErrNotRegular):
		return Problem{Reason: trace.Because("walk.not-regular", trace.With{"file": file})}
	case errors.Is(err, trace.ErrIsDirectory):
		return Problem{Reason: trace.Because("walk.directory", trace.With{"file": file})}
	case errors.Is(err, fs.ErrNotExist):
		return Problem{Reason: trace.Because("walk.missing", trace.With{"file": file})}
	case errors.Is(err, fs.ErrPermission):
		return Problem{Reason: trace.Because("walk.forbidden", trace.With{"file": file})}
	}
	// The outer errors only add the name.
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return Problem{Reason: trace.Because("walk.failed", trace.With{"file": file, "error": message.Why(err)})}
}

// InOrder visits some targets at once, and yields the outcomes in the order of the targets. It
// works only so far ahead, so its memory does not grow with their number.
func InOrder[Outcome any](ctx context.Context, targets []Target, atOnce int, visit func(context.Context, Target) Outcome) iter.Seq[Outcome] {
	return func(yield func(Outcome) bool) {
		// One slow file must not leave the other workers idle while its outcome is awaited.
		const lookAhead = 256
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		outcomes, slots := make(chan chan Outcome, lookAhead), make(chan struct{}, atOnce)
		go func() {
			defer close(outcomes)
			for _, target := range targets {
				outcome := make(chan Outcome, 1)
				select {
				case outcomes <- outcome:
				case <-ctx.Done():
					return
				}
				slots <- struct{}{}
				go func() {
					outcome <- visit(ctx, target)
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
