package main

import (
	"fmt"
	"io"

	"loop-lsp/internal/trace"
)

// fileReport is what check and lint gather from their files.
type fileReport interface {
	WriteJSON(io.Writer) error
	WriteSARIF(output io.Writer, version string) error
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
