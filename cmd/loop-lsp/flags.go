package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/settings"
	"loop-lsp/internal/trace"
)

// printer words all that the commands say.
var printer message.Printer

func say(reason trace.Reason) string { return printer.Say(reason) }

// parseArguments reads a command's flags, which may follow its operands. When it reports false it
// has printed the help or the mistake, and the command is to exit with the code.
func parseArguments(flags *flag.FlagSet, usage string, arguments []string, stdout, stderr io.Writer) (operands []string, code int, ok bool) {
	flags.SetOutput(io.Discard)
	for len(arguments) > 0 {
		switch err := flags.Parse(arguments); {
		case errors.Is(err, flag.ErrHelp):
			fmt.Fprintf(stdout, "%s\n\n", usageLine(flags, usage))
			flags.VisitAll(func(option *flag.Flag) {
				value, help := flag.UnquoteUsage(option)
				dashes := "--"[:min(2, len(option.Name))]
				fmt.Fprintf(stdout, "  %-22s %s\n", dashes+option.Name+" "+value, help)
			})
			return nil, exitSuccess, false
		case err != nil:
			return nil, usageError(stderr, flags, usage, err.Error()), false
		}
		rest := flags.Args()
		if used := len(arguments) - len(rest); len(rest) == 0 || used > 0 && arguments[used-1] == "--" {
			return append(operands, rest...), exitSuccess, true
		}
		operands, arguments = append(operands, rest[0]), rest[1:]
	}
	return operands, exitSuccess, true
}

func usageLine(flags *flag.FlagSet, usage string) string {
	return say(trace.Because("cli.usage-of-command", trace.With{"command": trace.Code("loop-lsp " + flags.Name() + " " + usage)}))
}

func usageError(stderr io.Writer, flags *flag.FlagSet, usage, mistake string) int {
	fmt.Fprintf(stderr, "loop-lsp: %s\n%s\n", message.Escape(mistake), usageLine(flags, usage))
	return exitUsage
}

func failure(stderr io.Writer, err error) int {
	fmt.Fprintln(stderr, "loop-lsp:", say(message.Why(err)))
	return exitFailure
}

// inFile puts the name of a file before an error.
func inFile(name string, err error) error {
	return message.Error(trace.Because("cli.in-file", trace.With{"file": trace.Code(name), "problem": message.Why(err)}))
}

// flagHelp says the help of a flag, and marks the name of its value in it as package flag expects.
func flagHelp(value string, help trace.Reason) string {
	return strings.Replace(say(help), value, "`"+value+"`", 1)
}

// modelsFlag adds --model. The list holds every model until the flag is given.
func modelsFlag(flags *flag.FlagSet) *[]trace.Model {
	models := model.All()
	names := settings.ModelNames(models)
	flags.Func("model", flagHelp("LIST", trace.Because("cli.model-flag", trace.With{"models": names})), func(list string) error {
		models = nil
		for name := range strings.SplitSeq(list, ",") {
			runtime, isKnown := model.Named(strings.TrimSpace(name))
			if !isKnown {
				return errors.New(say(trace.Because("cli.unknown-model", trace.With{"models": names})))
			}
			if !slices.Contains(models, runtime) {
				models = append(models, runtime)
			}
		}
		return nil
	})
	return &models
}

// moduleKindFlag adds --module-kind.
func moduleKindFlag(flags *flag.FlagSet) *trace.ModuleKind {
	kind := trace.AutomaticKind
	flags.Func("module-kind", flagHelp("KIND", trace.Because("cli.module-kind-flag", nil)), func(name string) error {
		switch kind = trace.ModuleKind(name); kind {
		case "auto":
			kind = trace.AutomaticKind
		case trace.CommonJS, trace.ESModule:
		default:
			return errors.New(say(trace.Because("cli.unknown-module-kind", nil)))
		}
		return nil
	})
	return &kind
}

// terminalWidth returns the width of the terminal behind a writer, and false if there is none.
func terminalWidth(writer io.Writer) (int, bool) {
	file, isFile := writer.(*os.File)
	if !isFile || os.Getenv("TERM") == "dumb" {
		return 0, false
	}
	width, _, err := term.GetSize(int(file.Fd()))
	return width, err == nil
}
