//go:build js

package main

import (
	"bytes"
	"io"
	"sync"
	"syscall/js"

	"loop-lsp/internal/runner"
	"loop-lsp/internal/trace"
)

// link is a stream of bytes to another worker. What arrives is kept until it is read, since a call
// from JavaScript must not wait.
type link struct {
	far       js.Value
	callbacks []js.Func

	mutex    sync.Mutex
	changed  *sync.Cond
	received bytes.Buffer
	// ended is what Read returns after the last byte.
	ended error
}

// openLink calls a function of the host that has the type Connect of worker.ts.
func openLink(connect js.Value) *link {
	link := &link{}
	link.changed = sync.NewCond(&link.mutex)
	onData := js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		data := make([]byte, arguments[0].Length())
		js.CopyBytesToGo(data, arguments[0])
		link.change(func() { link.received.Write(data) })
		return nil
	})
	onCrash := js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		link.end(runner.Crash{Cause: trace.Cause(arguments[0].Get("cause").String()), Words: arguments[0].Get("words").String()})
		return nil
	})
	link.far, link.callbacks = connect.Invoke(onData, onCrash), []js.Func{onData, onCrash}
	return link
}

func (link *link) change(apply func()) {
	link.mutex.Lock()
	defer link.mutex.Unlock()
	apply()
	link.changed.Broadcast()
}

func (link *link) end(reason error) {
	link.change(func() {
		if link.ended == nil {
			link.ended = reason
		}
	})
}

func (link *link) Read(buffer []byte) (int, error) {
	link.mutex.Lock()
	defer link.mutex.Unlock()
	for link.received.Len() == 0 {
		if link.ended != nil {
			return 0, link.ended
		}
		link.changed.Wait()
	}
	return link.received.Read(buffer)
}

func (link *link) Write(data []byte) (int, error) {
	copied := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(copied, data)
	link.far.Call("send", copied)
	return len(data), nil
}

// Close kills the worker at the far end.
func (link *link) Close() error {
	link.far.Call("close")
	for _, callback := range link.callbacks {
		callback.Release()
	}
	link.end(io.ErrClosedPipe)
	return nil
}
