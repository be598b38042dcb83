package main

import (
	"bufio"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"

	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/report"
	"loop-lsp/internal/runner"
	"loop-lsp/internal/trace"
)

const runArguments = "[--model LIST] [--json] FILE"

func runCommand(arguments []string, stdin io.Reader, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("run", flag.ContinueOnError)
	models, moduleKind := modelsFlag(flags), moduleKindFlag(flags)
	asJSON := flags.Bool("json", false, "print one JSON object per program, each on a line")
	stdinName := flags.String("stdin-name", "stdin.js", "the file `NAME` that gives standard input its language and folder")
	operands, code, ok := parseArguments(flags, runArguments, arguments, stdout, stderr)
	if !ok {
		return code
	}
	if len(operands) != 1 {
		return usageError(stderr, flags, runArguments, "run takes one file, or - for standard input")
	}
	name := operands[0]
	filePath, text, err := readOperand(name, *stdinName, stdin)
	if err != nil {
		return failure(stderr, err)
	}
	programs, isMarkdown := document.Programs(filePath, "", text), document.IsMarkdown(filePath, "")
	if !slices.Contains(*models, model.Browser) {
		programs = slices.DeleteFunc(programs, func(program document.Program) bool { return program.Language == trace.HTML })
		if len(programs) == 0 && !isMarkdown {
			return usageError(stderr, flags, runArguments, "only the browser model runs HTML")
		}
	}
	if len(programs) == 0 {
		fmt.Fprintf(stderr, "%s: no js, ts or html block to run\n", message.Escape(name))
	}

	width, isTerminal := terminalWidth(stdout)
	tableOptions := report.TableOptions{Width: width, Colour: isTerminal && os.Getenv("NO_COLOR") == ""}
	output := bufio.NewWriter(stdout)
	encoder := json.NewEncoder(output)
	encoder.SetEscapeHTML(false)
	pool, root := runner.NewPool(1), document.FindRoot(filePath)
	defer pool.Close()
	for index, program := range programs {
		results, err := pool.SimulateAll(context.Background(), program.Request(trace.Model{}, *moduleKind), program.Models(*models), root)
		if err != nil {
			return failure(stderr, fmt.Errorf("%s: %w", name, err))
		}
		summary := report.New(results, report.OptionsFor(program))
		problem := summary.SyntaxError()
		switch {
		case *asJSON:
			_ = encoder.Encode(summary.Record(name, program, results)) // Flush reports a failed write.
		case isMarkdown:
			if index > 0 {
				fmt.Fprintln(output)
			}
			fmt.Fprintf(output, "%s:%d\n%s", message.Escape(name), program.LineOffset+1, summary.Table(tableOptions))
		case problem == nil:
			fmt.Fprint(output, summary.Table(tableOptions))
		}
		if err := output.Flush(); err != nil {
			return failure(stderr, err)
		}
		if problem != nil && !isMarkdown {
			place := report.Locate(name, program, problem.Span)
			fmt.Fprintln(stderr, message.Escape(fmt.Sprintf("%s: syntax error: %s", place, message.Plain(problem.Reason))))
			return exitFailure
		}
	}
	return exitSuccess
}

// readOperand reads a file, or standard input for "-", and returns its path and text.
func readOperand(name, stdinName string, stdin io.Reader) (filePath, text string, err error) {
	if name != "-" {
		text, err = document.ReadFile(name)
	} else if text, err = document.Read(stdin); err != nil {
		err = fmt.Errorf("standard input: %w", err)
	} else {
		name = stdinName
	}
	if err != nil {
		return "", "", err
	}
	filePath, err = document.AbsolutePath(name)
	return filePath, text, err
}
