package node

import (
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// output is what the threads share about the process's standard streams.
type output struct {
	// places are the calls whose text may be printed later, or by another thread.
	places []trace.Span
	// inventedName gives inventedText, which is no assumption until a log shows it.
	inventedName, inventedText string
	underWay                   []*poolWrite
}

// poolWrite is text that a thread of the pool writes, at any time before its callback.
type poolWrite struct {
	job     *engine.Job
	since   time.Duration
	publish func()
}

// How long the pool takes to write to a standard stream, usually and at most.
const (
	usualPoolWrite   = 500 * time.Microsecond
	slowestPoolWrite = 2 * time.Millisecond
)

// raceWithPool lets the pool's writes get in before a log of the loop's own.
func (loop *loop) raceWithPool() {
	realm := loop.realm
	for len(loop.output.underWay) > 0 {
		write := loop.output.underWay[0]
		elapsed := realm.Clock.Now() - write.since
		isFirst, other := elapsed > usualPoolWrite, engine.Rivalry{Kind: trace.Completion, First: write.job, Second: realm.Jobs.Current()}
		if isFirst {
			other.First, other.Second = other.Second, other.First
		}
		if elapsed < slowestPoolWrite+loop.realm.Timing.Stall && realm.Choices.Choose(other) > 0 {
			isFirst = !isFirst
		}
		if !isFirst {
			return
		}
		loop.output.land(write)
	}
}

func (shared *output) land(write *poolWrite) {
	if index := slices.Index(shared.underWay, write); index >= 0 {
		// The order among the pool's own writes is that of their callbacks.
		others := slices.Delete(shared.underWay, index, index+1)
		shared.underWay = nil
		write.publish()
		shared.underWay = others
	}
}

func (loop *loop) noteShown(text string) {
	if shared := loop.output; shared.inventedText != "" && strings.Contains(text, shared.inventedText) {
		loop.realm.Record.Assume(trace.Because("node.invented-value", trace.With{"name": trace.Text(shared.inventedName)}))
	}
}

// newOutputModule is js/native/output.d.ts.
func newOutputModule(realm *engine.Realm) goja.Value {
	loop, exports := loopOf(realm), realm.VM.NewObject()
	shared := loop.output
	realm.Method(exports, "place", func(goja.FunctionCall) goja.Value {
		shared.places = append(shared.places, realm.Console.Place())
		return realm.VM.ToValue(len(shared.places) - 1)
	})
	realm.Method(exports, "record", func(call goja.FunctionCall) goja.Value {
		text := call.Argument(1).String()
		loop.noteShown(text)
		realm.Console.OutputAt(shared.places[call.Argument(2).ToInteger()], trace.Stream(call.Argument(0).String()), text)
		return nil
	})
	realm.Method(exports, "writeOnPool", func(call goja.FunctionCall) goja.Value {
		place, stream, text := realm.Console.Place(), trace.Stream(call.Argument(0).String()), call.Argument(1).String()
		write := &poolWrite{realm.Jobs.New(trace.IO, "fs.write"), realm.Clock.Now(), func() {
			loop.noteShown(text)
			realm.Console.OutputAt(place, stream, text)
		}}
		// Its log can fall inside a task.
		realm.Stretches.Abandon()
		shared.underWay = append(shared.underWay, write)
		return realm.Function("land", func(goja.FunctionCall) goja.Value {
			shared.land(write)
			return nil
		})
	})
	var take goja.Value
	realm.Method(exports, "divert", func(call goja.FunctionCall) goja.Value {
		take = call.Argument(0)
		return nil
	})
	realm.Method(exports, "assumeIfShown", func(call goja.FunctionCall) goja.Value {
		shared.inventedName, shared.inventedText = call.Argument(0).String(), call.Argument(1).String()
		return nil
	})
	realm.Console.Divert = func(stream trace.Stream, text string) bool {
		loop.noteShown(text)
		return take != nil && realm.MustCall(take, nil, realm.VM.ToValue(string(stream)), realm.VM.ToValue(text)).ToBoolean()
	}
	return exports
}
