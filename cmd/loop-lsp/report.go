package main

import (
	"flag"
	"fmt"
	"io"
	"slices"
	"strconv"

	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// fileReport is what check and lint gather from their files.
type fileReport interface {
	WriteJSON(io.Writer) error
	WriteSARIF(output io.Writer, version string) error
}

// formatFlag adds --format, which is text, json or sarif, and --json.
func formatFlag(flags *flag.FlagSet) *string {
	format := "text"
	flags.Func("format", flagHelp("FORMAT", trace.Because("check.format-flag", nil)), func(name string) error {
		if format = name; !slices.Contains([]string{"text", "json", "sarif"}, name) {
			return message.Error(trace.Because("check.unknown-format", nil))
		}
		return nil
	})
	flags.BoolFunc("json", say(trace.Because("check.json-flag", nil)), func(value string) error {
		isSet, err := strconv.ParseBool(value)
		if format = "text"; isSet {
			format = "json"
		}
		return err
	})
	return &format
}

// endReport writes a report in a format. As text, all but its summary has been printed on the way.
func endReport(output io.Writer, format string, report fileReport, summary trace.Reason) error {
	switch format {
	case "json":
		return report.WriteJSON(output)
	case "sarif":
		return report.WriteSARIF(output, currentVersion())
	}
	_, err := fmt.Fprintln(output, say(summary))
	return err
}
