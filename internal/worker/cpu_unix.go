//go:build unix

package worker

import (
	"syscall"
	"time"
)

// processorTime returns how long this process has been running on any core.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for wrong arguments.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
