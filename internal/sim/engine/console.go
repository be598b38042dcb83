package engine

import (
	"fmt"
	"math"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

type consoleState struct {
	outputBytes int
	// indentation comes from console.group.
	indentation string
}

// Output records one output call. The text has no last newline.
func (realm *Realm) Output(stream trace.Stream, text string) {
	order := &realm.outcome.Order
	realm.outputBytes += len(text)
	if len(order.Logs) == maxLogs || realm.outputBytes > maxOutputBytes || realm.stopped {
		realm.stopAtLimit(trace.TooMuchOutput, fmt.Sprintf("too much output: stopped at %s logs or %d MB", grouped(maxLogs), maxOutputBytes>>20))
	}
	realm.Host.BeforeOutput(stream)
	log := trace.Log{Text: text, Stream: stream, Span: realm.callSite(true).span(), Time: Milliseconds(realm.Clock.Now())}
	if log.Span.IsZero() {
		log.Span = realm.Here()
	}
	if job := realm.current; job != nil {
		log.Job, log.Queue = job.id, job.Queue
		realm.outcome.LogSchedule = mix(realm.outcome.LogSchedule, job.identity)
	}
	order.Logs = append(order.Logs, log)
	realm.recordStep(trace.Logged, realm.current)
	if realm.onLog != nil {
		realm.onLog(log)
	}
}

// Format is Node's util.format. Most logs hold only strings and numbers, and those need no JavaScript.
func (realm *Realm) Format(arguments ...goja.Value) string {
	words := make([]string, len(arguments))
	for index, argument := range arguments {
		word, ok := plainWord(argument)
		if !ok || index == 0 && len(arguments) > 1 && strings.Contains(word, "%") {
			return realm.Invoke(realm.Require("inspect"), "format", arguments...).String()
		}
		words[index] = word
	}
	return strings.Join(words, " ")
}

func plainWord(value goja.Value) (string, bool) {
	switch value.(type) {
	case *goja.Object, *goja.Symbol:
		return "", false
	}
	if goja.IsBigInt(value) || goja.IsNumber(value) && value.ToFloat() == 0 && math.Signbit(value.ToFloat()) {
		return "", false
	}
	return value.String(), true
}

func (realm *Realm) print(stream trace.Stream, arguments []goja.Value) {
	text := withoutFrames(realm.Format(arguments...))
	if realm.indentation != "" {
		text = realm.indentation + strings.ReplaceAll(text, "\n", "\n"+realm.indentation)
	}
	realm.Output(stream, text)
}

// newConsole makes the five printing methods. The others come from js/console.js on first use.
func newConsole(realm *Realm) goja.Value {
	console := realm.VM.NewObject()
	for _, method := range [...]struct {
		name   string
		stream trace.Stream
	}{{"log", trace.Stdout}, {"info", trace.Stdout}, {"debug", trace.Stdout}, {"warn", trace.Stderr}, {"error", trace.Stderr}} {
		realm.Method(console, method.name, func(call goja.FunctionCall) goja.Value {
			realm.print(method.stream, call.Arguments)
			return nil
		})
	}
	realm.Guard(console, "console", "console")
	realm.Extend(console, "console")
	exports := realm.VM.NewObject()
	_ = exports.Set("console", console)
	return exports
}
