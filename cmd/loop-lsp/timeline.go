package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/runner"
	"loop-lsp/internal/timeline"
	"loop-lsp/internal/trace"
)

const timelineArguments = "[-o OUT.html] FILE"

func timelineCommand(arguments []string, stdin io.Reader, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("timeline", flag.ContinueOnError)
	models, moduleKind := modelsFlag(flags), moduleKindFlag(flags)
	output := flags.String("o", "", "write the page to this `FILE`, or - for standard output (default NAME.timeline.html)")
	line := flags.Uint("line", 0, "in Markdown, take the block at or after this `LINE` (default the first)")
	stdinName := flags.String("stdin-name", "stdin.js", "the file `NAME` that gives standard input its language and folder")
	operands, code, ok := parseArguments(flags, timelineArguments, arguments, stdout, stderr)
	if !ok {
		return code
	}
	if len(operands) != 1 {
		return usageError(stderr, flags, timelineArguments, "timeline takes one file, or - for standard input")
	}
	name := operands[0]
	filePath, text, err := readOperand(name, *stdinName, stdin)
	if err != nil {
		return failure(stderr, err)
	}
	if *output == "" {
		*output = strings.TrimSuffix(path.Base(filePath), path.Ext(filePath)) + ".timeline.html"
	}
	if isSameFile(name, *output) {
		return usageError(stderr, flags, timelineArguments, "the page would overwrite "+name)
	}
	program, err := programFrom(document.Programs(filePath, "", text), int(*line))
	if err != nil {
		return failure(stderr, fmt.Errorf("%s: %w", name, err))
	}
	if program.Language == trace.HTML && !slices.Contains(*models, model.Browser) {
		return usageError(stderr, flags, timelineArguments, "only the browser model runs HTML")
	}
	page, err := drawTimeline(program, *models, *moduleKind)
	if err != nil {
		return failure(stderr, fmt.Errorf("%s: %w", name, err))
	}

	if *output == "-" {
		_, err = io.WriteString(stdout, page.HTML)
	} else if err = os.WriteFile(*output, []byte(page.HTML), 0o666); err == nil {
		fmt.Fprintln(stdout, message.Escape(*output))
	}
	if err != nil {
		return failure(stderr, err)
	}
	return exitSuccess
}

func isSameFile(name, otherName string) bool {
	this, err := os.Stat(name)
	that, otherErr := os.Stat(otherName)
	return err == nil && otherErr == nil && os.SameFile(this, that)
}

// programFrom returns the first program that ends on or after a line.
func programFrom(programs []document.Program, line int) (document.Program, error) {
	for _, program := range programs {
		if program.LineOffset+document.NewText(program.Text).LineCount() >= line {
			return program, nil
		}
	}
	if len(programs) == 0 {
		return document.Program{}, errors.New("no js, ts or html block to run")
	}
	return document.Program{}, fmt.Errorf("no code at or after line %d", line)
}

func drawTimeline(program document.Program, models []trace.Model, moduleKind trace.ModuleKind) (timeline.Page, error) {
	ctx, pool, root := context.Background(), runner.NewPool(1), document.FindRoot(program.Path)
	defer pool.Close()
	results, err := pool.SimulateAll(ctx, program.Request(trace.Model{}, moduleKind), program.Models(models), root)
	if err != nil {
		return timeline.Page{}, err
	}
	replay := func(model trace.Model, _ trace.ModuleKind, detail trace.Detail, choices []trace.Choice) (trace.Result, error) {
		request := program.Request(model, moduleKind)
		request.Detail, request.Choices = detail, choices
		return pool.Simulate(ctx, request, root)
	}
	return timeline.New(timeline.Source{Program: program, Results: results, Replay: replay, Files: root})
}
