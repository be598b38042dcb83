package main

import (
	"context"
	"flag"
	"io"
	"slices"

	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/runner"
	"loop-lsp/internal/session"
	"loop-lsp/internal/settings"
	"loop-lsp/internal/trace"
	"loop-lsp/internal/walk"
)

var errNoProgram = message.Error(trace.Because("cli.no-program", nil))

// input is the operand and the flags of a command that takes one document.
type input struct {
	session   *session.Session
	flags     *flag.FlagSet
	usage     string
	settings  *settings.Settings
	stdinName *string
	call      *string
	// ofJSON is the language of JSON.
	ofJSON *message.Language
	// name is the operand, which parse sets, and path the document's, which open sets.
	name, path string
}

// newInput starts the worker first, which takes longer than all else that a command does before it needs one.
// The caller closes the session.
func newInput(flags *flag.FlagSet, usage string) *input {
	pool := runner.NewPool(1)
	pool.Warm()
	chosen := settingsFlags(flags)
	modelsFlag(flags, chosen)
	return &input{
		session: session.New(pool), flags: flags, usage: usage, settings: chosen, ofJSON: languageFlag(flags),
		stdinName: flags.String("stdin-name", "stdin.js", flagHelp("NAME", trace.Because("cli.stdin-name-flag", nil))),
		call:      flags.String("call", "", flagHelp("NAME", trace.Because("function.call-flag", nil))),
	}
}

// parse is parseArguments for exactly one operand.
func (input *input) parse(arguments []string, stdout, stderr io.Writer) (code int, ok bool) {
	operands, code, ok := parseArguments(input.flags, input.usage, arguments, stdout, stderr)
	if !ok {
		return code, false
	}
	if len(operands) != 1 {
		mistake := trace.Because("cli.takes-one-file", trace.With{"command": trace.Code(input.flags.Name())})
		return usageError(stderr, input.flags, input.usage, say(mistake)), false
	}
	input.name = operands[0]
	return exitSuccess, true
}

// withPrograms opens the document, and returns the exit code of some work on its programs.
func (input *input) withPrograms(stdin io.Reader, stderr io.Writer, work func(context.Context, []*session.Program) int) int {
	ctx := context.Background()
	programs, err := input.open(ctx, stdin)
	if err != nil {
		return failure(stderr, err)
	}
	return work(ctx, programs)
}

// open reads the file, or standard input for "-", and returns its programs.
func (input *input) open(ctx context.Context, stdin io.Reader) (_ []*session.Program, err error) {
	name, shown, text := input.name, input.name, ""
	if name == "-" {
		name, shown = *input.stdinName, say(trace.Because("cli.standard-input", nil))
		text, err = document.Read(stdin)
	} else {
		text, err = document.ReadFile(name)
	}
	if err != nil {
		return nil, message.Error(walk.Target{Name: shown}.Failure(err).Reason)
	}
	if input.path, err = document.AbsolutePath(name); err != nil {
		return nil, err
	}
	return input.session.Open().Update(ctx, session.Source{Path: input.path, Text: text}, *input.settings)
}

func (input *input) isMarkdown() bool { return document.IsMarkdown(input.path, "") }

// fault puts the name of the document before an error.
func (input *input) fault(err error) error {
	return message.Error(trace.Because("cli.in-file", trace.With{"file": trace.Code(input.name), "problem": message.Why(err)}))
}

// lacksModel reports whether a program is a page, and none of the models asked for opens one.
func (input *input) lacksModel(program *session.Program) bool {
	return program.Language == trace.HTML && !slices.ContainsFunc(input.settings.Models, trace.Model.RunsPages)
}

func (input *input) refusePage(stderr io.Writer) int {
	able := slices.DeleteFunc(model.All(), func(runtime trace.Model) bool { return !runtime.RunsPages() })
	mistake := trace.Because("cli.no-model-for-html", trace.With{"models": settings.ModelNames(able), "count": trace.Count(len(able))})
	return usageError(stderr, input.flags, input.usage, say(mistake))
}
