//go:build js

// Command loop-lsp-web is the language server for a browser. The same WebAssembly module runs in
// several Web Workers: as the server in one, and as a simulator in the others. web/server starts them,
// and gives each the global `loopLspHost`, which worker.ts declares.
package main

import (
	"io"
	"os"
	"syscall/js"

	"loop-lsp/internal/lsp"
	"loop-lsp/internal/runner"
	"loop-lsp/internal/session"
)

// version is stamped by the build, with -ldflags "-X main.version=…".
var version = "devel"

// simulators lets an edit have its hints while the search for bugs, or an endless program, is running.
const simulators = 2

func main() {
	host := js.Global().Get("loopLspHost")
	parent := openLink(host.Get("connect"))
	if host.Get("role").String() == "simulator" {
		host.Call("limitMemory", runner.ThreadMemory)
		runner.TuneThread()
		runner.ServeThread(parent)
		return
	}
	threads := runner.NewThreads(simulators, func() io.ReadWriteCloser { return openLink(host.Get("startSimulator")) })
	lsp.Serve(session.New(threads), parent, parent, lsp.Options{Version: version, Log: os.Stderr})
}
