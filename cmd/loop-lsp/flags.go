package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strconv"
	"strings"

	"loop-lsp/internal/message"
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

// flagHelp says the help of a flag, and marks the name of its value in it as package flag expects.
func flagHelp(value string, help trace.Reason) string {
	return strings.Replace(say(help), value, "`"+value+"`", 1)
}
