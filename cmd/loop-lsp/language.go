package main

import (
	"flag"
	"slices"
	"strings"

	"github.com/jeandeaual/go-locale"

	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// printer words all that the commands say.
var printer message.Printer

func say(reason trace.Reason) string { return printer.Say(reason) }

// systemLanguage is a variable so that tests do not depend on the machine's.
var systemLanguage = func() message.Language {
	name, _ := locale.GetLocale() // Without a locale, it is English.
	return message.ForLocale(name)
}

// languageFor looks for --lang before the flags are read, since their help and their mistakes are
// in that language too.
func languageFor(arguments []string) message.Language {
	for index, argument := range slices.Backward(arguments) {
		name, value, hasValue := strings.Cut(argument, "=")
		if !hasValue && index+1 < len(arguments) {
			value = arguments[index+1]
		}
		isFlag := (name == "--lang" || name == "-lang") && !slices.Contains(arguments[:index], "--")
		if language := message.Language(value); isFlag && slices.Contains(message.Languages(), language) {
			return language
		}
	}
	return systemLanguage()
}

// languageFlag adds --lang, and returns the language of JSON. A program reads that, so it is
// English whatever the system's locale is, unless the flag is given.
func languageFlag(flags *flag.FlagSet) *message.Language {
	language := message.English
	var names trace.AnyOf
	for _, known := range message.Languages() {
		names = append(names, trace.Code(known))
	}
	flags.Func("lang", flagHelp("LANG", trace.Because("cli.lang-flag", trace.With{"languages": names})), func(name string) error {
		if language = message.Language(name); !slices.Contains(message.Languages(), language) {
			return message.Error(trace.Because("cli.unknown-language", trace.With{"languages": names}))
		}
		return nil
	})
	return &language
}

// languageOf returns the language of a report in a format.
func languageOf(format string, ofJSON message.Language) message.Language {
	if format == "text" {
		return printer.Language
	}
	return ofJSON
}
