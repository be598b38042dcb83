// Package sarif writes results in SARIF 2.1.0, the format in which code scanning services take them.
// Its texts are finished sentences: it knows neither reasons nor languages.
package sarif

import (
	"encoding/json"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"loop-lsp/internal/trace"
)

// Log is one run of one command.
type Log struct {
	// Version is the product's.
	Version string
	// Rules describes the rules that the results name.
	Rules   []Rule
	Results []Result
	// Notices name what the command could not do. One of level Error marks the run as unsuccessful.
	Notices []Notice
}

// Rule is a kind of result.
type Rule struct {
	ID, Summary string
	// Help says what to do about such a result. It may be empty.
	Help string
}

// Level says how much a result or a notice matters.
type Level string

// The levels.
const (
	Error   Level = "error"
	Warning Level = "warning"
	Note    Level = "note"
)

// Result is one diagnostic.
type Result struct {
	Rule     string
	Level    Level
	Message  string
	Location Location
	Related  []Location
	// Flow holds the steps that lead to the result, in order.
	Flow []Location
}

// Notice is a remark on the run itself.
type Notice struct {
	Level    Level
	Message  string
	Location Location
}

// FileNotice says why a file was not worked on. That is an error unless it was only skipped.
func FileNotice(file, message string, wasSkipped bool) Notice {
	notice := Notice{Level: Error, Message: message, Location: Location{File: file}}
	if wasSkipped {
		notice.Level = Warning
	}
	return notice
}

// Location is a place in a file. Without a Start it is the whole file, and End may be zero too.
type Location struct {
	// File is a name of this system, absolute or relative to the working folder.
	File       string
	Start, End trace.Position
	Message    string
}

const schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

type object = map[string]any

// Write writes the log as one JSON document.
func (log Log) Write(writer io.Writer) error {
	driver := object{"name": "loop-lsp", "rules": encodeEach(log.Rules, encodeRule)}
	if log.Version != "" {
		driver["version"] = log.Version
	}
	run := object{
		"tool":       object{"driver": driver},
		"columnKind": "utf16CodeUnits",
		"results":    encodeEach(log.Results, log.encodeResult),
		"invocations": []object{{
			"executionSuccessful":        !slices.ContainsFunc(log.Notices, func(notice Notice) bool { return notice.Level == Error }),
			"toolExecutionNotifications": encodeEach(log.Notices, encodeNotice),
		}},
	}
	encoder := json.NewEncoder(writer)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(object{"$schema": schema, "version": "2.1.0", "runs": []object{run}})
}

// encodeEach never returns nil, since null would say that the run did not get as far as looking.
func encodeEach[T any](values []T, encode func(T) object) []object {
	objects := make([]object, len(values))
	for index, value := range values {
		objects[index] = encode(value)
	}
	return objects
}

func encodeRule(rule Rule) object {
	encoded := object{"id": rule.ID, "shortDescription": object{"text": rule.Summary}}
	if rule.Help != "" {
		encoded["help"] = object{"text": rule.Help}
	}
	return encoded
}

func (log Log) encodeResult(result Result) object {
	encoded := object{
		"ruleId": result.Rule, "level": result.Level, "message": encodeMessage(result.Message),
		"locations": []object{encodeLocation(result.Location)},
	}
	if index := slices.IndexFunc(log.Rules, func(rule Rule) bool { return rule.ID == result.Rule }); index >= 0 {
		encoded["ruleIndex"] = index
	}
	if related := encodeEach(result.Related, encodeLocation); len(related) > 0 {
		// The schema forbids equal items, which the numbers rule out.
		for index := range related {
			related[index]["id"] = index + 1
		}
		encoded["relatedLocations"] = related
	}
	if steps := encodeEach(result.Flow, func(step Location) object { return object{"location": encodeLocation(step)} }); len(steps) > 0 {
		encoded["codeFlows"] = []object{{"threadFlows": []object{{"locations": steps}}}}
	}
	return encoded
}

func encodeNotice(notice Notice) object {
	encoded := object{"level": notice.Level, "message": encodeMessage(notice.Message)}
	if notice.Location.File != "" {
		encoded["locations"] = []object{encodeLocation(notice.Location)}
	}
	return encoded
}

// linkStart would let a program's output, which messages quote, become a link in a viewer.
var linkStart = strings.NewReplacer("](", `\](`)

func encodeMessage(text string) object { return object{"text": linkStart.Replace(text)} }

func encodeLocation(location Location) object {
	physical := object{"artifactLocation": object{"uri": address(location.File)}}
	if location.Start.Line > 0 {
		region := object{"startLine": location.Start.Line, "startColumn": max(1, location.Start.Column)}
		if location.End.Compare(location.Start) > 0 {
			region["endLine"], region["endColumn"] = location.End.Line, max(1, location.End.Column)
		}
		physical["region"] = region
	}
	encoded := object{"physicalLocation": physical}
	if location.Message != "" {
		encoded["message"] = encodeMessage(location.Message)
	}
	return encoded
}

// address keeps a relative name relative, which is how a service finds the file in its own checkout.
func address(name string) string {
	path := filepath.ToSlash(filepath.Clean(name))
	if !filepath.IsAbs(name) {
		return (&url.URL{Path: path}).String()
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String()
}
