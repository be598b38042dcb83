//go:build unix

package runner

import (
	"os"
	"syscall"
	"time"
)

// standardInput is read through Go's poller. A blocking read would hold on to its thread, and the
// batch that it delivered would wait for another one to wake.
func standardInput() *os.File {
	if syscall.SetNonblock(syscall.Stdin, true) != nil {
		return os.Stdin
	}
	return os.NewFile(uintptr(syscall.Stdin), "stdin")
}

// processorTime returns how long this process has been running on any core.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for wrong arguments.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
