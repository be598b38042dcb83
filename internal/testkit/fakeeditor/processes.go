package fakeeditor

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// Process is the id of a process, whose state is read from Linux's /proc.
type Process int

// Process returns the server's own.
func (connection *Connection) Process() Process { return Process(connection.Command.Process.Pid) }

// Children returns the processes that this one started and has not collected.
func (process Process) Children() []Process {
	var children []Process
	folders, _ := filepath.Glob("/proc/[0-9]*")
	for _, folder := range folders {
		id, _ := strconv.Atoi(filepath.Base(folder))
		if fields := Process(id).stat(); fields != nil && fields[1] == strconv.Itoa(int(process)) {
			children = append(children, Process(id))
		}
	}
	return children
}

// IsRunning reports whether the process has yet to exit.
func (process Process) IsRunning() bool {
	fields := process.stat()
	return fields != nil && fields[0] != "Z"
}

// ProcessorTime returns the time that the process has used, in steps of 10 ms.
func (process Process) ProcessorTime() time.Duration {
	fields := process.stat()
	if fields == nil {
		return 0
	}
	// Its own time as user and in the kernel, and that of the children which have ended.
	total := 0
	for _, field := range fields[11:15] {
		ticks, _ := strconv.Atoi(field)
		total += ticks
	}
	return time.Duration(total) * 10 * time.Millisecond
}

// Memory returns the resident bytes now and at their peak.
func (process Process) Memory() (resident, peak int) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process))
	for line := range strings.Lines(string(status)) {
		_, _ = fmt.Sscanf(line, "VmRSS: %d", &resident)
		_, _ = fmt.Sscanf(line, "VmHWM: %d", &peak)
	}
	return resident << 10, peak << 10
}

// stat returns the fields after the command's name, which may hold spaces, or nil.
func (process Process) stat() []string {
	content, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", process))
	if err != nil {
		return nil
	}
	return strings.Fields(string(content[strings.LastIndexByte(string(content), ')')+1:]))
}
