package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"loop-lsp/internal/message"
	"loop-lsp/internal/session"
	"loop-lsp/internal/timeline"
	"loop-lsp/internal/trace"
)

const timelineArguments = "[--call NAME] [-o OUT.html] FILE"

func timelineCommand(arguments []string, stdin io.Reader, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("timeline", flag.ContinueOnError)
	input := newInput(flags, timelineArguments)
	defer input.session.Close()
	output := flags.String("o", "", flagHelp("FILE", trace.Because("cli.output-flag", nil)))
	line := flags.Uint("line", 0, flagHelp("LINE", trace.Because("cli.line-flag", nil)))
	if code, ok := input.parse(arguments, stdout, stderr); !ok {
		return code
	}
	return input.withPrograms(stdin, stderr, func(ctx context.Context, programs []*session.Program) int {
		if *output == "" {
			*output = strings.TrimSuffix(path.Base(input.path), path.Ext(input.path)) + ".timeline.html"
		}
		program := session.ProgramFrom(programs, int(*line))
		switch {
		case isSameFile(input.name, *output):
			return usageError(stderr, flags, timelineArguments, say(trace.Because("cli.would-overwrite", trace.With{"file": trace.Code(input.name)})))
		case len(programs) == 0:
			return failure(stderr, input.fault(errNoProgram))
		case program == nil:
			return failure(stderr, input.fault(message.Error(trace.Because("cli.no-code-from", trace.With{"line": trace.Number(*line)}))))
		case input.lacksModel(program):
			return input.refusePage(stderr)
		}
		page, err := drawTimeline(ctx, programs, program, *input.call)
		if err != nil {
			return failure(stderr, input.fault(err))
		}
		return saveTimeline(page, *output, stdout, stderr)
	})
}

// saveTimeline writes a page to a file, or to stdout for "-", and says whose text is in it.
func saveTimeline(page timeline.Page, name string, stdout, stderr io.Writer) int {
	var err error
	if name == "-" {
		_, err = io.WriteString(stdout, page.HTML)
	} else if err = os.WriteFile(name, []byte(page.HTML), 0o666); err == nil {
		fmt.Fprintln(stdout, message.Escape(name))
	}
	if err != nil {
		return failure(stderr, err)
	}
	var files trace.AllOf
	for _, file := range page.Files {
		files = append(files, trace.Code(file))
	}
	fmt.Fprintln(stderr, say(trace.Because("timeline.embedded", trace.With{"files": files})))
	return exitSuccess
}

// drawTimeline draws a program's run or, given a name, a call of a function in it or a later one.
func drawTimeline(ctx context.Context, programs []*session.Program, program *session.Program, name string) (timeline.Page, error) {
	if name == "" {
		return program.Timeline(ctx, printer.Language)
	}
	program, function, err := session.Call(ctx, programs[slices.Index(programs, program):], name)
	if err != nil {
		return timeline.Page{}, err
	}
	return program.CallTimeline(ctx, function, function.Paths[0], printer.Language)
}

func isSameFile(name, otherName string) bool {
	this, err := os.Stat(name)
	that, otherErr := os.Stat(otherName)
	return err == nil && otherErr == nil && os.SameFile(this, that)
}
