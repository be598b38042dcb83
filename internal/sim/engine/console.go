package engine

import (
	"math"
	"strings"

	"github.com/dop251/goja"

	"loop-lsp/internal/trace"
)

// Console turns output calls into logs.
type Console struct {
	realm *Realm
	// Divert sees what a console method prints, and reports whether the host has taken it over.
	Divert func(stream trace.Stream, text string) bool
	// Relay is set in a thread whose output goes through another. That calls write when it gets there.
	Relay       func(write func())
	outputBytes int
	// indentation comes from console.group.
	indentation string
}

// Output records one output call. The text has no last newline.
func (console *Console) Output(stream trace.Stream, text string) {
	console.OutputAt(console.Place(), stream, text)
}

// Place returns the call that output belongs to now. That is not the one inside a forwarding helper.
func (console *Console) Place() trace.Span {
	if span := console.realm.Places.ofCall(true).span(); !span.IsZero() {
		return span
	}
	return console.realm.Places.Here()
}

// OutputAt is Output for a call that was made earlier.
func (console *Console) OutputAt(span trace.Span, stream trace.Stream, text string) {
	realm := console.realm
	order := &realm.Record.outcome.Order
	console.outputBytes += len(text)
	if len(order.Logs) == maxLogs || console.outputBytes > maxOutputBytes || realm.Record.stopped {
		realm.Budget.stopAtLimit(trace.TooMuchOutput, trace.Because("limit.output", trace.With{"count": trace.Count(maxLogs), "megabytes": trace.Number(maxOutputBytes >> 20)}))
	}
	realm.Host.BeforeOutput(stream)
	log := trace.Log{Text: text, Stream: stream, Span: span, Thread: realm.Threads.number}
	if job := realm.Jobs.current; job != nil {
		log.Job, log.Queue = job.id, job.Queue
		realm.Record.outcome.LogSchedule = mix(realm.Record.outcome.LogSchedule, job.identity)
	}
	if console.Relay == nil {
		realm.Record.log(log)
	} else {
		console.Relay(func() { realm.Record.log(log) })
	}
}

// Format joins the arguments of a console call. Most logs hold only strings and numbers, and those need no JavaScript.
func (console *Console) Format(arguments ...goja.Value) string {
	words := make([]string, len(arguments))
	for index, argument := range arguments {
		word, ok := plainWord(argument)
		if !ok || index == 0 && len(arguments) > 1 && strings.Contains(word, "%") {
			return console.realm.Invoke(console.realm.Libraries.Require("inspect"), "format", arguments...).String()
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

func (console *Console) print(stream trace.Stream, arguments []goja.Value) {
	text := withoutFrames(console.Format(arguments...))
	if console.indentation != "" {
		text = console.indentation + strings.ReplaceAll(text, "\n", "\n"+console.indentation)
	}
	if console.Divert == nil || !console.Divert(stream, text) {
		console.Output(stream, text)
	}
}

// newConsole makes the five printing methods. The others come from js/console.js on first use.
func newConsole(realm *Realm) goja.Value {
	console := realm.VM.NewObject()
	for _, method := range [...]struct {
		name   string
		stream trace.Stream
	}{{"log", trace.Stdout}, {"info", trace.Stdout}, {"debug", trace.Stdout}, {"warn", trace.Stderr}, {"error", trace.Stderr}} {
		realm.Method(console, method.name, func(call goja.FunctionCall) goja.Value {
			realm.Console.print(method.stream, call.Arguments)
			return nil
		})
	}
	realm.StandIns.Guard(console, "console", "console")
	realm.Libraries.Extend(console, "console")
	exports := realm.VM.NewObject()
	_ = exports.Set("console", console)
	return exports
}
