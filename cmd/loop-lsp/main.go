// Command loop-lsp shows where each console.log lands in the browser's and Node's event loops. It is
// a language server, and has subcommands for terminals and CI.
package main

import (
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"loop-lsp/internal/runner"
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
	name, arguments, summary string
	run                      func(arguments []string, stdin io.Reader, stdout, stderr io.Writer) int
}

func commands() []command {
	return []command{
		{"run", runArguments, "print the orders side by side; - is standard input", runCommand},
		{"timeline", timelineArguments, "write a page that steps through the run", timelineCommand},
		{"check", checkArguments, "compare output claimed in comments and Markdown with the real order", checkCommand},
	}
}

func main() {
	runner.ServeIfAsked()
	os.Exit(dispatch(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func dispatch(arguments []string, stdin io.Reader, stdout, stderr io.Writer) int {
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
	fmt.Fprintf(stderr, "loop-lsp: unknown command %q\n\n", first)
	printUsage(stderr)
	return exitUsage
}

func printUsage(writer io.Writer) {
	fmt.Fprint(writer, "loop-lsp shows where each console.log lands in the browser's and Node's event loops.\n\nUsage:\n")
	line := func(call, summary string) { fmt.Fprintf(writer, "  loop-lsp %-34s %s\n", call, summary) }
	line("[--stdio]", "start the language server")
	for _, command := range commands() {
		line(command.name+" "+command.arguments, command.summary)
	}
	line("--version", "print the version")
	fmt.Fprint(writer, "\nEach command takes --help.\n")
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
