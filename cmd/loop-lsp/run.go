package main

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/message"
	"loop-lsp/internal/render"
	"loop-lsp/internal/session"
	"loop-lsp/internal/trace"
)

const runArguments = "[--model LIST] [--call NAME] [--json] FILE"

func runCommand(arguments []string, stdin io.Reader, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("run", flag.ContinueOnError)
	input := newInput(flags, runArguments)
	defer input.session.Close()
	asJSON := flags.Bool("json", false, say(trace.Because("cli.run-json-flag", nil)))
	if code, ok := input.parse(arguments, stdout, stderr); !ok {
		return code
	}
	return input.withPrograms(stdin, stderr, func(ctx context.Context, programs []*session.Program) int {
		return printOrders(ctx, input, programs, *asJSON, stdout, stderr)
	})
}

func printOrders(ctx context.Context, input *input, programs []*session.Program, asJSON bool, stdout, stderr io.Writer) int {
	if !input.isMarkdown() && slices.ContainsFunc(programs, input.lacksModel) {
		return input.refusePage(stderr)
	}
	if programs = slices.DeleteFunc(programs, input.lacksModel); len(programs) == 0 {
		fmt.Fprintln(stderr, say(message.Why(input.fault(errNoProgram))))
	}

	width, isTerminal := terminalWidth(stdout)
	output := orderWriter{
		Writer: bufio.NewWriter(stdout), input: input, asJSON: asJSON,
		table: render.TableOptions{Width: width, Colour: isTerminal && os.Getenv("NO_COLOR") == "" && enableColours(stdout.(*os.File))},
	}
	if *input.call != "" {
		return output.flushAfter(output.writeCall(ctx, programs), stderr)
	}
	for index, program := range programs {
		if index > 0 && input.isMarkdown() && !asJSON {
			fmt.Fprintln(output)
		}
		problem, err := output.writeProgram(ctx, program)
		if code := output.flushAfter(err, stderr); code != exitSuccess {
			return code
		}
		if problem != nil && !input.isMarkdown() {
			place := render.Locate(input.name, program.Program, problem.Span)
			fmt.Fprintln(stderr, say(trace.Because("cli.syntax-error", trace.With{"place": trace.Code(place.String()), "problem": problem.Reason})))
			return exitFailure
		}
	}
	return exitSuccess
}

// orderWriter writes tables, or else a line of JSON for each program. A failed write shows in flushAfter.
type orderWriter struct {
	*bufio.Writer
	input  *input
	asJSON bool
	table  render.TableOptions
}

// flushAfter reports an error of the work so far, or else one of writing it out, and returns the exit code.
func (output orderWriter) flushAfter(err error, stderr io.Writer) int {
	if err != nil {
		return failure(stderr, output.input.fault(err))
	}
	if err := output.Flush(); err != nil {
		return failure(stderr, err)
	}
	return exitSuccess
}

func (output orderWriter) writeCall(ctx context.Context, programs []*session.Program) error {
	input := output.input
	program, function, err := session.Call(ctx, programs, *input.call)
	if err != nil {
		return err
	}
	if replay := program.ReplayCall(ctx, function.Function); output.asJSON {
		_ = render.WriteJSON(output, render.FunctionRecord(function, message.Printer{Language: *input.ofJSON}, input.name, replay))
	} else {
		fmt.Fprint(output, render.FunctionTable(function, printer, output.table, replay))
	}
	return nil
}

// writeProgram also returns the syntax error of a program that has one.
func (output orderWriter) writeProgram(ctx context.Context, program *session.Program) (*trace.Problem, error) {
	compared := program.Compare
	if output.asJSON {
		compared = program.CompareOrders
	}
	comparison, err := compared(ctx)
	if err != nil {
		return nil, err
	}
	input, problem, replay := output.input, comparison.SyntaxError(), program.Replay(ctx)
	switch {
	case output.asJSON:
		_ = render.WriteJSON(output, render.RecordOf(comparison, message.Printer{Language: *input.ofJSON}, input.name, replay))
	case input.isMarkdown():
		fmt.Fprintf(output, "%s:%d\n%s", message.Escape(input.name), program.LineOffset+1, render.Table(comparison, printer, output.table, replay))
	case problem == nil:
		fmt.Fprint(output, render.Table(comparison, printer, output.table, replay))
		err = listFunctions(ctx, output, program, comparison)
	}
	return problem, err
}

// listFunctions says what else there is to see in a program that prints nothing, or stops.
func listFunctions(ctx context.Context, output io.Writer, program *session.Program, comparison *compare.Comparison) error {
	if comparison.LogCount() > 0 && comparison.RanThrough() {
		return nil
	}
	functions, err := program.Callable(ctx)
	if len(functions) > 0 {
		fmt.Fprintf(output, "\n%s\n", say(trace.Because("function.callable", trace.With{"names": render.CallNames(functions, program.LineOffset)})))
	}
	return err
}
