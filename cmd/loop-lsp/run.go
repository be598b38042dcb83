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

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/render"
	"loop-lsp/internal/runner"
	"loop-lsp/internal/session"
	"loop-lsp/internal/trace"
)

const runArguments = "[--model LIST] [--call NAME] [--json] FILE"

func runCommand(arguments []string, stdin io.Reader, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("run", flag.ContinueOnError)
	input := newInput(flags, runArguments)
	asJSON := flags.Bool("json", false, say(trace.Because("cli.run-json-flag", nil)))
	if code, ok := input.parse(arguments, stdout, stderr); !ok {
		return code
	}
	ctx, work, name := context.Background(), session.New(runner.NewPool(1)), input.name
	defer work.Close()
	programs, err := input.open(ctx, work, stdin)
	if err != nil {
		return failure(stderr, err)
	}
	isMarkdown := document.IsMarkdown(input.path, "")
	if !isMarkdown && slices.ContainsFunc(programs, input.lacksModel) {
		return input.refusePage(stderr)
	}
	if programs = slices.DeleteFunc(programs, input.lacksModel); len(programs) == 0 {
		fmt.Fprintln(stderr, say(message.Why(inFile(name, errNoProgram))))
	}

	width, isTerminal := terminalWidth(stdout)
	tableOptions := render.TableOptions{Width: width, Colour: isTerminal && os.Getenv("NO_COLOR") == "" && enableColours(stdout.(*os.File))}
	output := bufio.NewWriter(stdout)
	encoder := json.NewEncoder(output)
	encoder.SetEscapeHTML(false)
	if *input.call != "" {
		_, function, err := session.Call(ctx, programs, *input.call)
		if err != nil {
			return failure(stderr, inFile(name, err))
		}
		if *asJSON {
			_ = encoder.Encode(render.FunctionRecord(function, message.Printer{Language: *input.ofJSON}, name))
		} else {
			fmt.Fprint(output, render.FunctionTable(function, printer, tableOptions))
		}
		if err := output.Flush(); err != nil {
			return failure(stderr, err)
		}
		return exitSuccess
	}
	for index, program := range programs {
		compared := program.Compare
		if *asJSON {
			compared = program.CompareOrders
		}
		comparison, err := compared(ctx)
		if err != nil {
			return failure(stderr, inFile(name, err))
		}
		problem := comparison.SyntaxError()
		switch {
		case *asJSON:
			_ = encoder.Encode(render.RecordOf(comparison, message.Printer{Language: *input.ofJSON}, name)) // Flush reports a failed write.
		case isMarkdown:
			if index > 0 {
				fmt.Fprintln(output)
			}
			fmt.Fprintf(output, "%s:%d\n%s", message.Escape(name), program.LineOffset+1, render.Table(comparison, printer, tableOptions))
		case problem == nil:
			fmt.Fprint(output, render.Table(comparison, printer, tableOptions))
			if err := listFunctions(ctx, output, program, comparison); err != nil {
				return failure(stderr, inFile(name, err))
			}
		}
		if err := output.Flush(); err != nil {
			return failure(stderr, err)
		}
		if problem != nil && !isMarkdown {
			place := render.Locate(name, program.Program, problem.Span)
			fmt.Fprintln(stderr, say(trace.Because("cli.syntax-error", trace.With{"place": trace.Code(place.String()), "problem": problem.Reason})))
			return exitFailure
		}
	}
	return exitSuccess
}

// listFunctions says what else there is to see in a program that prints nothing, or stops.
func listFunctions(ctx context.Context, output io.Writer, program *session.Program, comparison *compare.Comparison) error {
	if comparison.LogCount() > 0 && !slices.ContainsFunc(comparison.Main(), func(view *compare.View) bool { return view.Usual().End == trace.Unmodelled }) {
		return nil
	}
	functions, err := program.Callable(ctx)
	if len(functions) > 0 {
		fmt.Fprintf(output, "\n%s\n", say(trace.Because("function.callable", trace.With{"names": render.CallNames(functions, program.LineOffset)})))
	}
	return err
}
