package runner

import (
	"os"
	"syscall"
	"time"
)

func standardInput() *os.File { return os.Stdin }

// processorTime returns how long this process has been running on any core.
func processorTime() time.Duration {
	var created, exited, kernel, user syscall.Filetime
	process, _ := syscall.GetCurrentProcess()
	_ = syscall.GetProcessTimes(process, &created, &exited, &kernel, &user) // It fails only for a wrong handle.
	ticks := func(spent syscall.Filetime) int64 { return int64(spent.HighDateTime)<<32 | int64(spent.LowDateTime) }
	return time.Duration(ticks(kernel)+ticks(user)) * 100 * time.Nanosecond
}
