package lsp

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

// parentInterval is how often the server looks whether its client is still there.
const parentInterval = time.Second

// endWithProcess ends the server when its client's process has ended. A closed input usually tells
// sooner, but another child of the client's can keep that open. An id that names no process from the
// start belongs to another machine or container, and is ignored.
func (server *server) endWithProcess(id int) {
	if id <= 0 {
		return
	}
	process, err := os.FindProcess(id)
	if err != nil {
		return
	}
	// Windows has no signals, but lets anyone wait for a process.
	if runtime.GOOS == "windows" {
		go func() {
			if _, err := process.Wait(); err == nil {
				server.abandon()
			}
		}()
		return
	}
	hasEnded := func() bool { return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone) }
	if hasEnded() {
		return
	}
	go func() {
		for !hasEnded() && server.ctx.Err() == nil {
			time.Sleep(parentInterval)
		}
		server.abandon()
	}()
}
