// Command loop-lsp shows where each console.log lands in the browser's and Node's event loops. It is
// a language server, and has subcommands for terminals and CI.
package main

import (
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strconv"
	"strings"

	"loop-lsp/internal/runner"
	"loop-lsp/internal/trace"
)

// version is stamped by a release build, with -ldflags "-X main.version=…".
var version string

// The exit codes that all commands share.
const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

type command struct {
	name, arguments string
	summary         trace.Reason
	run             func(arguments []string, stdin io.Reader, stdout, stderr io.Writer) int
}

func commands() []command {
	return []command{
		{"run", runArguments, trace.Because("cli.run-summary", nil), runCommand},
		{"timeline", timelineArguments, trace.Because("cli.timeline-summary", nil), timelineCommand},
		{"check", checkArguments, trace.Because("cli.check-summary", nil), checkCommand},
		{"lint", lintArguments, trace.Because("lint.command-summary", nil), lintCommand},
	}
}

func main() {
	runner.ServeIfAsked()
	os.Exit(dispatch(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func dispatch(arguments []string, stdin io.Reader, stdout, stderr io.Writer) int {
	printer.Language = languageFor(arguments)
	if len(arguments) == 0 {
		return serveCommand(arguments, stdin, stdout, stderr)
	}
	first := arguments[0]
	for _, command := range commands() {
		if command.name == first {
			return command.run(arguments[1:], stdin, stdout, stderr)
		}
	}
	switch {
	case first == "--help" || first == "-help" || first == "-h" || first == "help":
		printUsage(stdout)
		return exitSuccess
	case first == "--version" || first == "-version" || first == "version":
		fmt.Fprintln(stdout, "loop-lsp", currentVersion())
		return exitSuccess
	case strings.HasPrefix(first, "-"):
		return serveCommand(arguments, stdin, stdout, stderr)
	}
	return misuse(stderr, trace.Because("cli.unknown-command", trace.With{"name": trace.Text(strconv.Quote(first))}))
}

// misuse reports a mistake that was made before any command was named.
func misuse(stderr io.Writer, mistake trace.Reason) int {
	fmt.Fprintf(stderr, "loop-lsp: %s\n\n", say(mistake))
	printUsage(stderr)
	return exitUsage
}

func printUsage(writer io.Writer) {
	fmt.Fprintf(writer, "%s\n\n%s\n", say(trace.Because("cli.purpose", nil)), say(trace.Because("cli.usage", nil)))
	line := func(call string, summary trace.Reason) {
		fmt.Fprintf(writer, "  loop-lsp %s\n      %s\n", call, say(summary))
	}
	line("[--stdio]", trace.Because("cli.serve-summary", nil))
	for _, command := range commands() {
		line(command.name+" "+command.arguments, command.summary)
	}
	line("--version", trace.Because("cli.version-summary", nil))
	fmt.Fprintf(writer, "\n%s\n", say(trace.Because("cli.more-help", nil)))
}

// currentVersion falls back on what the go command recorded about the checkout.
func currentVersion() string {
	if version != "" {
		return version
	}
	if build, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(build.Main.Version, "v") {
		return strings.TrimPrefix(build.Main.Version, "v")
	}
	return "devel"
}
