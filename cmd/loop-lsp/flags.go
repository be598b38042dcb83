package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/term"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/settings"
	"loop-lsp/internal/trace"
)

// parseArguments reads a command's flags, which may follow its operands. When it reports false it
// has printed the help or the mistake, and the command is to exit with the code.
func parseArguments(flags *flag.FlagSet, usage string, arguments []string, stdout, stderr io.Writer) (operands []string, code int, ok bool) {
	flags.SetOutput(io.Discard)
	var refusal trace.Reason
	flags.VisitAll(func(option *flag.Flag) { option.Value = watchedValue{option.Value, option.Name, &refusal} })
	for len(arguments) > 0 {
		switch err := flags.Parse(arguments); {
		case errors.Is(err, flag.ErrHelp):
			fmt.Fprintf(stdout, "%s\n\n", usageLine(flags, usage))
			flags.VisitAll(func(option *flag.Flag) {
				value, help := flag.UnquoteUsage(option)
				fmt.Fprintf(stdout, "  %-22s %s\n", spelled(option.Name)+" "+value, help)
			})
			return nil, exitSuccess, false
		case err != nil && refusal.IsZero():
			return nil, usageError(stderr, flags, usage, say(mistakeIn(flags, arguments))), false
		case err != nil:
			return nil, usageError(stderr, flags, usage, say(refusal)), false
		}
		rest := flags.Args()
		if used := len(arguments) - len(rest); len(rest) == 0 || used > 0 && arguments[used-1] == "--" {
			return append(operands, rest...), exitSuccess, true
		}
		operands, arguments = append(operands, rest[0]), rest[1:]
	}
	return operands, exitSuccess, true
}

// watchedValue keeps the reason for which a flag refuses a value. Package flag says it in English only.
type watchedValue struct {
	flag.Value
	name    string
	refusal *trace.Reason
}

func (value watchedValue) Set(text string) error {
	err := value.Value.Set(text)
	if err != nil {
		*value.refusal = trace.Because("cli.invalid-value", trace.With{
			"value": trace.Text(strconv.Quote(text)), "flag": trace.Code(spelled(value.name)), "why": message.Why(err),
		})
	}
	return err
}

func (value watchedValue) IsBoolFlag() bool {
	inner, mayBe := value.Value.(interface{ IsBoolFlag() bool })
	return mayBe && inner.IsBoolFlag()
}

// mistakeIn says why the parsing of some arguments stopped, where no flag refused its value.
func mistakeIn(flags *flag.FlagSet, arguments []string) trace.Reason {
	// Parsing takes the argument at fault, unless that is not even shaped like a flag.
	culprit := arguments[max(0, len(arguments)-len(flags.Args())-1)]
	name, _, _ := strings.Cut(strings.TrimLeft(culprit, "-"), "=")
	switch rest := flags.Args(); {
	case len(rest) == 0 && flags.Lookup(name) != nil:
		return trace.Because("cli.needs-value", trace.With{"flag": trace.Code(culprit)})
	case len(rest) > 0 && (flags.Lookup(name) != nil || !strings.HasPrefix(culprit, "-")):
		culprit = rest[0]
	}
	return trace.Because("cli.unknown-option", trace.With{"name": trace.Text(strconv.Quote(culprit))})
}

// spelled writes a flag's name with its dashes.
func spelled(name string) string { return "--"[:min(2, len(name))] + name }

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
				return message.Error(trace.Because("cli.unknown-model", trace.With{"models": names}))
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
			return message.Error(trace.Because("cli.unknown-module-kind", nil))
		}
		return nil
	})
	return &kind
}

// timingFlag adds --timing.
func timingFlag(flags *flag.FlagSet) *model.Timing {
	timing := model.Idle
	flags.Func("timing", flagHelp("PROFILE", trace.Because("cli.timing-flag", nil)), func(name string) error {
		if timing = model.Timing(name); !slices.Contains(model.Timings(), timing) {
			return errors.New(say(trace.Because("cli.unknown-timing", nil)))
		}
		return nil
	})
	return &timing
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
